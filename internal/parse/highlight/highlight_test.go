package highlight

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"cursus/internal/parse/transcript"
	"cursus/internal/testenv"
)

func highlighted(lang, code string, marked func(int) bool) string {
	tokens := Tokens(lang, code)
	if entries := transcript.Read(lang, code); entries != nil {
		tokens = Shell(entries)
	}
	var out bytes.Buffer
	Compact(code, tokens).WriteHTML(&out, code, marked, nil)
	return out.String()
}

var spans = regexp.MustCompile(`<span class="([a-z0-9 -]+)">|</span>`)

func TestClasses(t *testing.T) {
	for _, c := range []struct{ lang, code, want string }{
		{"bash", "export A=\"x $B\" # c\n", `[nb export] [nv A][o =][s2 "x ][nv $B][s2 "] [c1 # c]` + "\n"},
		{"sh", "tofu plan -out=a#b \\\n  -json 2>&1 | jq '.a'\n", "[nb tofu] plan [na -out]=a#b [se \\]\n  [na -json] [o 2>&]1 [o |] [nb jq] [s1 '.a']\n"},
		{"bash", "if true; then cat <<'E'\n$a # b\nE\nfi\n", "[k if] [nb true][o ;] [k then] [nb cat] [sh <<'E']\n[sh $a # b\nE]\n[k fi]\n"},
		{"shell", "# first\n$ terraform console\n> 1 + 1\n2\n", "[c go # first\n][gp $ ][nb terraform] console\n[gp gp-input > ]1 + 1\n[go 2\n]"},
		{"console", "me@h:~$ a |\n> b $(c)\n", "[gp me@h:~$ ][nb a] [o |]\n[gp gp-more > ][nb b] [o $(][nb c][o )]\n"},
		{"json", "{\"a\": 1}\n", `[p {][nt "a"][p :] [mi 1][p }]` + "\n"},
		{"unknown", "<a>\n", "<a>\n"},
	} {
		got := strings.ReplaceAll(highlighted(c.lang, c.code, func(int) bool { return false }), "</span>", "]")
		if got = html.UnescapeString(spans.ReplaceAllString(got, "[$1 ")); got != c.want {
			t.Errorf("%s %q\n got %q\nwant %q", c.lang, c.code, got, c.want)
		}
	}
}

func keepsText(lang, code string) bool {
	out := highlighted(lang, code, func(line int) bool { return line%2 == 0 })
	return utf8.ValidString(out) && html.UnescapeString(spans.ReplaceAllString(out, "")) == code && strings.Count(out, "<span") == strings.Count(out, "</span>")
}

func TestHighlightingKeepsTheText(t *testing.T) {
	testenv.SeedProperties()
	pieces := rapid.SampledFrom([]string{"$ ", "> ", "\n", "\n", " ", "\\", "é", "'", `"`, "$", "${", "}", "<<E", "E", "#", "=", "a", "-b", "&amp;", "(", "terraform console", ": "})
	rapid.Check(t, func(t *rapid.T) {
		code := strings.Join(rapid.SliceOf(pieces).Draw(t, "code"), "") + "\n"
		for _, lang := range []string{"bash", "console", "yaml", "json", "python", ""} {
			if !keepsText(lang, code) {
				t.Fatalf("as %q, %q changed", lang, code)
			}
		}
	})
}

func FuzzShell(f *testing.F) {
	f.Add("$ cat <<E \"$a\\é\" | b -c='d'\nE\n")
	f.Fuzz(func(t *testing.T, code string) {
		if utf8.ValidString(code) && (!keepsText("bash", code+"\n") || !keepsText("console", code+"\n")) {
			t.Errorf("%q changed", code)
		}
	})
}

func BenchmarkShell(b *testing.B) {
	const code = "$ terraform init\n$ terraform apply -auto-approve \\\n  -var 'n=1' | tail -n 2\nApply complete!\nn = 1\n"
	b.ReportAllocs()
	for b.Loop() {
		Shell(transcript.Read("console", code))
	}
}
