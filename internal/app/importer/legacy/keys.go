package legacy

import (
	"slices"
	"strings"
	"time"

	"cursus/internal/parse/content"
)

// synonyms lists, for keys of Cursus, those that mean the same in other tools, the best first.
// A key such as series or next means something else there, and goes under params.
var synonyms = []string{
	"title", "description summary excerpt", "date publishdate pubdate", "updated lastmod modified",
	"weight sidebar_position nav_order order", "tags", "translation_key", "image featured_image",
	"level", "duration", "cost", "objectives", "noindex", "canonical canonical_url",
}

var expiring = Cause{"Pages were set to expire, which Cursus does not do", "Hold each of them on its day."}

// CarryKeys moves to the new front matter the keys that every tool has, and holds the page if one hid it.
// A reader calls it once it has taken the keys that are its tool's own.
func (s *Site) CarryKeys(p *Page) {
	p.HoldFor(HiddenBy(p.Keys))
	for _, field := range p.Keys.Fields() {
		if isHiding, _ := hides(field); isHiding {
			p.Keys.Take(field.Key())
		}
	}
	for _, key := range []string{"expirydate", "unpublishdate"} {
		switch expiry := p.Keys.Take(key); {
		case expiry.Text() == "":
		case Day(expiry.Text()) > s.Today && IsDay(Day(expiry.Text())):
			p.Note(expiring, Day(expiry.Text()))
		default:
			p.HoldFor("it had expired")
		}
	}
	// The later of these days is the one that kept a page back.
	for _, key := range []string{"publishdate", "pubdate", "published"} {
		if day := Day(p.Keys.Get(key).Text()); day != "" && (day > s.Today || !IsDay(day)) && day > Day(p.Keys.Get("date").Text()) {
			p.Set("date", day)
		}
	}
	for _, line := range synonyms {
		names := strings.Fields(line)
		for _, name := range names {
			if p.Front[names[0]] == nil && p.Keys.Get(name).Exists() {
				p.Set(names[0], p.Keys.Take(name).Plain())
			}
		}
	}
	for _, key := range []string{"publishdate", "pubdate", "published"} {
		p.Keys.Take(key)
	}
	for _, key := range []string{"date", "updated"} {
		if p.Front[key] != nil {
			p.Front[key] = Day(p.Text(key))
		}
	}
}

// HiddenBy returns the reason, if a key of the front matter kept its page from the public.
func HiddenBy(keys Value) (reason string) {
	for _, field := range keys.Fields() {
		switch _, hidden := hides(field); {
		case !hidden:
		case content.NormalKey(field.Key()) == "password":
			return "it was behind a password"
		default:
			return strings.TrimSpace("it had " + field.Key() + ": " + field.Text())
		}
	}
	return ""
}

// hides reports whether a key is one that hides a page, and whether this value does. Doubt hides.
func hides(field Value) (isHiding, hidden bool) {
	switch key := content.NormalKey(field.Key()); {
	case slices.Contains([]string{"draft", "hold", "publishhold", "private", "hidden", "unlisted", "headless", "protected"}, key):
		return true, !field.IsFalse()
	case key == "password":
		return true, field.Text() != ""
	case slices.Contains([]string{"published", "publish", "public", "visible"}, key):
		return !IsDay(Day(field.Text())), !field.IsTrue() && !IsDay(Day(field.Text()))
	case slices.Contains([]string{"status", "statut", "visibility"}, key):
		return true, !field.Is("publish", "published", "publie", "public", "live", "stable", "new", "deprecated")
	}
	return false, false
}

// Day cuts the time from an ISO date. Any other text stays as it is.
func Day(text string) string {
	if day := text[:min(len(text), len(time.DateOnly))]; IsDay(day) {
		return day
	}
	return text
}

// IsDay reports whether text is YYYY-MM-DD.
func IsDay(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}
