package diag

import (
	"strings"
	"testing"

	"cursus/internal/source"
)

func TestTextPointsAtTheCharacter(t *testing.T) {
	file := source.New("content/fr/x.md", "un\nL'été\t\x1b[0m où\n")
	got := RuleID("link-broken").At(file, file.RestOfLine(strings.Index(file.Text, "où")), "first\n::error::second", "mend it").As(Error).String()
	want := "content/fr/x.md:2:12: error: first ::error::second [link-broken]\n  | L'été  [0m où\n  |            ^^\n  hint: mend it\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLongLinesAreCutAroundTheCaret(t *testing.T) {
	file := source.New("x.md", strings.Repeat("é", 500)+"X"+strings.Repeat("é", 500))
	line, caret := Table.At(file, file.RestOfLine(strings.Index(file.Text, "X")), "", "").Snippet()
	if runes := []rune(line); len(runes) > 170 || runes[0] != '…' || runes[strings.Index(caret, "^")] != 'X' {
		t.Errorf("got\n%s\n%s", line, caret)
	}
}

func TestGitHubEscapes(t *testing.T) {
	var out strings.Builder
	err := WriteGitHub(&out, []Finding{Table.In("a,b:c%.md", "100%\r\n::error::a, b", "hint").As(Warning), Quiz.In("z.md", "m", "").As(Error)}, "site")
	if want := "::error file=site/z.md,line=1,col=1,title=quiz::site/z.md:1:1: m\n::warning file=site/a%2Cb%3Ac%25.md,line=1,col=1,title=table::site/a,b:c%25.md:1:1: 100%25%0D%0A::error::a, b%0Ahint\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestDidYouMean(t *testing.T) {
	for word, want := range map[string]string{"titel": `did you mean "title"?`, "TAG": `did you mean "tags"?`, "colour": "none", "dote": `did you mean "date"?`} {
		if got := DidYouMean(word, []string{"title", "tags", "note", "date"}, "none"); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
