package render

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"cursus/internal/emit/social"
	"cursus/internal/site"
)

// addCard adds the social image of a series or, for a home, of its language.
func (r *renderer) addCard(hub *site.Page) {
	s, entry := r.sites[hub.Language], r.entries[hub]
	subtitle := entry.Description
	if series := r.maps[hub.Series]; series != nil {
		subtitle, _ = s.T("lessons", series.Count) // the embedded theme has it
	}
	fingerprint := sha256.Sum256(fmt.Appendf(nil, "%q", []string{hub.Lang, s.SiteTitle, entry.Title, subtitle}))
	r.cards[hub] = fmt.Sprintf("/assets/social/%x.png", fingerprint[:6])
	r.add(r.cards[hub], func() ([]byte, error) { return social.Card(s.SiteTitle, entry.Title, subtitle) })
}

// socialImage returns the absolute URL of the page's image, else of that of the nearest hub that has one.
func (r *renderer) socialImage(p *site.Page) string {
	base := r.site.Config.Base
	for ; ; p = p.Parent {
		switch href := p.Image.Href; {
		case p.Image.File != nil:
			return base.Origin + href
		case strings.HasPrefix(href, "http"):
			return href
		case r.cards[p] != "":
			return base.URL(r.cards[p])
		}
	}
}
