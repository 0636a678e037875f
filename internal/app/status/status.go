// Package status sums up, for editors, where each lesson stands in each language.
package status

import (
	"cmp"
	"slices"
	"time"

	"cursus/internal/check"
	"cursus/internal/diag"
	"cursus/internal/pipeline"
	"cursus/internal/site"
)

// Board is every lesson, with twins next to each other. Its JSON fields are public.
type Board struct {
	Today   string   `json:"today"`
	Lessons []Lesson `json:"lessons"`
}

// Lesson is one lesson in one language.
type Lesson struct {
	ID           string   `json:"id"`
	Language     string   `json:"language"`
	File         string   `json:"file"`
	Title        string   `json:"title"`
	URL          string   `json:"url"`   // a site path
	State        string   `json:"state"` // published, scheduled, held or unreadable
	Held         bool     `json:"held"`
	Reason       string   `json:"reason"`
	Verified     string   `json:"verified"`
	VerifiedDays *int     `json:"verified_days"` // nil if it never was
	Executed     []string `json:"executed"`      // the engines whose stamp still matches
	Translation  string   `json:"translation"`   // ok, drift, missing or held; empty in a site of one language
	Errors       int      `json:"errors"`
	Warnings     int      `json:"warnings"`
}

var stateNames = map[site.State]string{site.Published: "published", site.Scheduled: "scheduled", site.Held: "held", site.Sealed: "unreadable"}

// Of sums up a run. Findings are counted in held lessons too.
func Of(r *pipeline.Result) Board {
	byFile, drifted := map[string][]diag.Finding{}, map[string]bool{}
	for _, f := range r.Report(check.Scope{IncludeHeld: true}).Findings {
		byFile[f.File] = append(byFile[f.File], f)
		if f.Rule == check.TranslationDrift {
			for _, place := range f.Places() {
				drifted[place.File] = true
			}
		}
	}
	board := Board{Today: r.Today.Format(time.DateOnly), Lessons: []Lesson{}}
	for _, p := range inOrder(r.Inventory) {
		lesson := Lesson{
			ID: p.ID, Language: p.Lang, File: p.Source.Path, Title: p.Title, URL: p.Path,
			State: stateNames[p.Hold.State], Held: p.Hold.State != site.Published, Reason: p.Hold.Reason, Executed: []string{},
			Translation: translation(r, p, drifted[p.Source.Path]),
		}
		if p.Hold.State == site.Scheduled {
			lesson.Reason = "until " + p.Hold.Until.Format(time.DateOnly)
		}
		if day := p.Meta.Verified; !day.IsZero() {
			lesson.Verified, lesson.VerifiedDays = day.Format(time.DateOnly), new(check.DaysSince(day, r.Today))
		}
		for _, stamp := range p.Meta.Executed {
			if p.Proves(stamp) {
				lesson.Executed = append(lesson.Executed, stamp.Engine+" "+stamp.Version)
			}
		}
		lesson.Errors, lesson.Warnings = diag.Count(byFile[p.Source.Path])
		board.Lessons = append(board.Lessons, lesson)
	}
	return board
}

// inOrder lists lessons in reading order, each followed by its twins.
func inOrder(inventory *site.Inventory) (lessons []*site.Page) {
	place := map[string]int{}
	for _, p := range inventory.Lessons {
		place[p.ID] = cmp.Or(place[p.ID], len(place)+1)
	}
	return slices.SortedStableFunc(slices.Values(inventory.Lessons), func(a, b *site.Page) int { return place[a.ID] - place[b.ID] })
}

func translation(r *pipeline.Result, p *site.Page, drifted bool) string {
	twins := r.Inventory.Twins(p)
	switch others := len(r.Site.Config.Languages) - 1; {
	case others == 0:
		return ""
	case len(twins) < others:
		return "missing"
	case drifted:
		return "drift"
	case slices.ContainsFunc(twins, func(twin *site.Page) bool { return twin.Hold.State != site.Published }):
		return "held"
	}
	return "ok"
}
