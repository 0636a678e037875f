// Package check makes the checks that no earlier stage does, and decides which findings an editor sees.
package check

import (
	"io/fs"
	"time"

	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/site"
)

type checker struct {
	cfg       *config.Config
	inventory *site.Inventory
	today     time.Time
	findings  []diag.Finding
}

// Check runs the checks that depend on several pages, or on the day. sources is the site's folder.
func Check(s *site.Site, inventory *site.Inventory, sources fs.FS, today time.Time) ([]diag.Finding, error) {
	c := &checker{cfg: s.Config, inventory: inventory, today: today}
	for _, p := range inventory.Pages {
		if p.Sealed || p.Unplaced() {
			continue
		}
		c.verified(p)
		c.requiredVersions(p)
		c.translations(p)
	}
	c.titlesAndDescriptions()
	for _, language := range s.Languages {
		for _, series := range language.Series {
			c.seriesOrder(series)
		}
	}
	err := c.lostURLs(sources)
	return c.findings, err
}

func (c *checker) report(rule *diag.Rule, p *site.Page, offset int, message, hint string) {
	c.findings = append(c.findings, rule.At(p.Source, p.Source.RestOfLine(offset), message, hint))
}

// isDue reports whether a page is published, or will be with no further edit.
func isDue(p *site.Page) bool { return p.Hold.State <= site.Scheduled }
