package markdown

import (
	"encoding/json"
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

type specExample struct {
	Markdown, HTML string
	Example        int
}

func specExamples(t *testing.T) (examples []specExample) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "_test", "spec.json"))
	if err == nil {
		err = json.Unmarshal(data, &examples)
	}
	if err != nil || len(examples) < 600 {
		t.Fatalf("read %d examples: %v", len(examples), err)
	}
	return examples
}

var captioned = regexp.MustCompile(`<figure class="figure">(.*)<figcaption>.*</figcaption></figure>`)

// normal spells tags, entities and URLs one way, and takes a figure for the paragraph that it was.
func normal(text string) string {
	text = captioned.ReplaceAllString(text, "<p>$1</p>")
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

// departures are the examples that differ on purpose, by unsafe_html: a bare URL becomes a link (608, 611
// and 612), a comment goes, and raw HTML is filtered, balanced and has its links rewritten.
var departures = map[bool][]int{
	true: {21, 31, 177, 179, 183, 187, 308, 309, 344, 475, 476, 477, 608, 611, 612, 625, 626, 630, 631, 642, 643},
	false: {
		21, 31, 148, 150, 151, 155, 156, 157, 158, 163, 165, 169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 187,
		201, 308, 309, 344, 475, 476, 477, 491, 494, 524, 536, 608, 611, 612, 613, 614, 615, 616, 617, 623, 625, 626, 627, 628, 629, 630, 631, 642, 643,
	},
}

func TestCommonMark(t *testing.T) {
	examples := specExamples(t)
	for unsafe, want := range departures {
		var differing []int
		for _, e := range examples {
			doc := parse(e.Markdown, Options{Title: "keeps each H1 in the body", UnsafeHTML: unsafe})
			got := normal(fill(doc, doc.Body))
			if got != normal(e.HTML) {
				differing = append(differing, e.Example)
			}
			if got != normal(e.HTML) && !slices.Contains(want, e.Example) {
				t.Errorf("example %d, unsafe_html %v: %q\n got %q\nwant %q", e.Example, unsafe, e.Markdown, got, normal(e.HTML))
			}
		}
		if !slices.Equal(differing, want) {
			t.Errorf("with unsafe_html %v, the examples that differ are %#v", unsafe, differing)
		}
	}
}
