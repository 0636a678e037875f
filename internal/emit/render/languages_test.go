package render

import (
	"fmt"
	"strings"
	"testing"

	"cursus/internal/parse/markdown"
)

func TestMatchHeadings(t *testing.T) {
	headings := func(outline string) (list []markdown.Heading) {
		for _, h := range strings.Fields(outline) {
			list = append(list, markdown.Heading{Level: int(h[0] - '0'), ID: h[1:]})
		}
		return list
	}
	for _, c := range []struct{ here, there, want string }{
		{"2a 3b 2c", "2x 3y 2z", "map[a:x b:y c:z]"},
		{"2a 3b 2c", "2x 2z 3y", "map[a:x c:z]"},
		{"2a 2b 2faq", "2x 2faq", "map[faq:faq]"},
		{"2a", "", "map[]"},
	} {
		if got := fmt.Sprint(matchHeadings(headings(c.here), headings(c.there))); got != c.want {
			t.Errorf("%s to %s: got %s, want %s", c.here, c.there, got, c.want)
		}
	}
}
