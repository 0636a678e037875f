package legacy

import (
	"strings"
)

// synonyms lists, for keys of Cursus, those that mean the same in other tools, the best first.
// A key such as series or next means something else there, and goes under params.
var synonyms = []string{
	"title", "description summary excerpt", "date publishdate pubdate published", "updated lastmod modified",
	"weight sidebar_position nav_order order", "tags", "translation_key", "image featured_image",
	"level", "duration", "cost", "objectives", "noindex", "canonical canonical_url",
}

// CarryKeys moves to the new front matter the keys that every tool has, and holds the page if one hid it.
// A reader calls it once it has taken the keys that are its tool's own.
func (s *Site) CarryKeys(p *Page) {
	p.takeHidingKeys()
	s.takeExpiry(p)
	s.keepSchedule(p)
	for _, line := range synonyms {
		names := strings.Fields(line)
		for _, name := range names {
			if p.Front[names[0]] == nil && p.Keys.Get(name).Exists() {
				p.Set(names[0], p.Keys.Take(name).Plain())
			}
		}
	}
	for _, key := range scheduleKeys {
		p.Keys.Take(key)
	}
	for _, key := range []string{"date", "updated"} {
		if p.Front[key] != nil {
			p.Front[key] = Day(p.Text(key))
		}
	}
}
