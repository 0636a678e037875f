package diag

import (
	"fmt"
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

func TestAFindingThatRepeatsIsGrouped(t *testing.T) {
	var findings []Finding
	for i := range 30 {
		name := fmt.Sprintf("%02d.md", i)
		findings = append(findings, Markup.In(name, "same", "").As(Warning), Quiz.In(name, "same", "").As(Error), Table.In("one.md", "same", "").As(Warning))
		findings[len(findings)-1].Line = i + 1
	}
	var out strings.Builder
	if err := WriteText(&out, Sorted(findings)); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{"[markup]": 1, "[quiz]": 1, "[table]": 30, "the same in 29 more places": 2, " 20.md:1:1": 2, " 29.md:1:1": 1, "and 9 more": 1} {
		if got := strings.Count(out.String(), text); got != want {
			t.Errorf("%q is there %d times, want %d, in\n%s", text, got, want, &out)
		}
	}
	if got, want := CountsByRule(findings[:len(findings)-1]), "30 markup, 30 quiz, 29 table"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
