package markdown

import (
	"encoding/json"
	"flag"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

var specFile = flag.String("spec", "", "the CommonMark examples as JSON (default: the copy in goldmark's module)")

type specExample struct {
	Markdown, HTML string
	Example        int
}

func specExamples(t *testing.T) (examples []specExample) {
	if *specFile == "" {
		dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
		if err != nil {
			t.Fatal(err)
		}
		*specFile = filepath.Join(strings.TrimSpace(string(dir)), "_test", "spec.json")
	}
	data, err := os.ReadFile(*specFile)
	if err == nil {
		err = json.Unmarshal(data, &examples)
	}
	if err != nil || len(examples) < 600 {
		t.Fatalf("read %d examples: %v", len(examples), err)
	}
	return examples
}

var codeFrame = regexp.MustCompile(`(?s)<figure class="code[^>]*><pre[^>]*>(<code[^>]*>)(.*?)</code></pre></figure>`)
var codeSpans = regexp.MustCompile(`</?span[^>]*>`)

// normal removes the frame and colours of code, and spells tags, entities and URLs one way.
func normal(text string) string {
	text = codeFrame.ReplaceAllStringFunc(text, func(block string) string {
		m := codeFrame.FindStringSubmatch(block)
		return "<pre>" + m[1] + codeSpans.ReplaceAllString(m[2], "") + "</code></pre>"
	})
	var out strings.Builder
	for z := html.NewTokenizer(strings.NewReader(text)); z.Next() != html.ErrorToken; {
		token := z.Token()
		if token.Type == html.SelfClosingTagToken {
			token.Type = html.StartTagToken
		}
		for i, a := range token.Attr {
			if plain, err := url.PathUnescape(a.Val); err == nil {
				token.Attr[i].Val = plain
			}
		}
		out.WriteString(token.String())
	}
	return strings.TrimSpace(out.String())
}

var (
	bareURL = regexp.MustCompile(`https?://\S+\.\S|\w@\w`)
	rawHTML = regexp.MustCompile(`<[A-Za-z/!?]`)
)

// The examples that differ must be those that an extension or the allow-list is there to change.
func TestCommonMark(t *testing.T) {
	examples := specExamples(t)
	for _, unsafe := range []bool{true, false} {
		differences := map[string][]int{}
		for _, e := range examples {
			doc := parse(e.Markdown, Options{Title: "keeps each H1 in the body", UnsafeHTML: unsafe})
			got := normal(fill(doc, doc.Body))
			linked := slices.ContainsFunc(doc.Links, func(l Link) bool { return !strings.Contains(e.HTML, `href="`+l.Dest) })
			switch {
			case got == normal(e.HTML):
			case linked && bareURL.MatchString(e.Markdown):
				differences["bare URL"] = append(differences["bare URL"], e.Example)
			case strings.Contains(e.HTML, "<!--") && !strings.Contains(got, "<!--"):
				differences["comment"] = append(differences["comment"], e.Example)
			case rawHTML.MatchString(e.Markdown) && (!unsafe || strings.Contains(e.Markdown, "<a ") || strings.Contains(e.Markdown, "<img ")):
				differences["raw HTML"] = append(differences["raw HTML"], e.Example)
			default:
				t.Errorf("example %d, unsafe_html %v: %q\n got %q\nwant %q", e.Example, unsafe, e.Markdown, got, normal(e.HTML))
			}
		}
		same := len(examples)
		for _, list := range differences {
			same -= len(list)
		}
		t.Logf("unsafe_html %v: %d of %d as specified; the others: %v", unsafe, same, len(examples), differences)
	}
}
