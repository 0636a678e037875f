package check

import (
	"fmt"
	"unicode/utf8"

	"cursus/internal/diag"
	"cursus/internal/site"
)

const maxTitle = 70

func (c *checker) titlesAndDescriptions() {
	type use struct{ lang, key, text string }
	first := map[use]*site.Page{}
	check := func(p *site.Page, key, text string, limit int) {
		offset := p.Meta.Offsets[key]
		other := first[use{p.Lang, key, text}]
		switch length := utf8.RuneCountInString(text); {
		case other != nil:
			c.report(diag.SEO, p, offset, fmt.Sprintf("the %s is the same as that of %s", key, other.Source.Path),
				fmt.Sprintf("give each page its own %s, so that readers can tell them apart in search results", key))
		case length > limit:
			c.report(diag.SEO, p, offset, fmt.Sprintf("the %s has %d characters, and search results cut it short", key, length), fmt.Sprintf("shorten it to %d", limit))
		}
		if other == nil && isDue(p) {
			first[use{p.Lang, key, text}] = p
		}
	}
	for _, due := range []bool{true, false} { // a draft is blamed for a duplicate, not what it copies
		for _, p := range c.inventory.Pages {
			if isDue(p) != due || p.Sealed || p.Unplaced() || p.Meta.NoIndex || p.Canonical != "" {
				continue
			}
			if p.Meta.Title == "" && p.Doc.Title == "" && !p.IsHome() {
				c.report(diag.SEO, p, 0, "this page has no title, so its file name stands in", "add title to the front matter, or start the page with a # heading")
			} else {
				check(p, "title", p.Title, maxTitle)
			}
			if p.Description == "" {
				c.report(diag.SEO, p, 0, "this page has no description, and no paragraph to take one from", "add description to the front matter, in a sentence or two")
			} else {
				check(p, "description", p.Description, site.MaxDescription)
			}
		}
	}
}
