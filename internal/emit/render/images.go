package render

import (
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"image"
	_ "image/gif" // for image.DecodeConfig, as are the next three
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	_ "golang.org/x/image/webp"

	"cursus/internal/emit/social"
	"cursus/internal/site"
)

// sizeAttributes returns an image's width and height, which keep the page from jumping as it loads.
// A format that cannot be measured simply has none.
func sizeAttributes(sources fs.FS, name string) string {
	file, err := sources.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	var width, height float64
	if strings.EqualFold(path.Ext(name), ".svg") {
		width, height = svgSize(file)
	} else if config, _, err := image.DecodeConfig(file); err == nil {
		width, height = float64(config.Width), float64(config.Height)
	}
	if width < 1 || height < 1 {
		return ""
	}
	return fmt.Sprintf(` width="%.0f" height="%.0f"`, width, height)
}

func svgSize(file io.Reader) (width, height float64) {
	var root struct {
		Width   string `xml:"width,attr"`
		Height  string `xml:"height,attr"`
		ViewBox string `xml:"viewBox,attr"`
	}
	if xml.NewDecoder(file).Decode(&root) != nil {
		return 0, 0
	}
	pixels := func(text string) float64 {
		size, _ := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64)
		return size
	}
	width, height = pixels(root.Width), pixels(root.Height)
	if box := strings.Fields(strings.ReplaceAll(root.ViewBox, ",", " ")); (width == 0 || height == 0) && len(box) == 4 {
		return pixels(box[2]), pixels(box[3])
	}
	return width, height
}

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
