package importer

import (
	"encoding/xml"
	"html"
	"slices"
	"strings"
)

// sitemapFile lists the old site's URLs, so that the rule url-lost keeps them alive.
const sitemapFile = "live-sitemap.xml"

func (m *migration) sitemap() string {
	var out strings.Builder
	out.WriteString(xml.Header + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
	for _, sitePath := range m.liveURLs() {
		out.WriteString("  <url><loc>" + html.EscapeString(m.cfg.Base.URL(sitePath)) + "</loc></url>\n")
	}
	return out.String() + "</urlset>\n"
}

func (m *migration) liveURLs() []string { return slices.Compact(slices.Sorted(slices.Values(m.live))) }
