package check

import (
	"fmt"
	"slices"
	"strings"

	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/site"
)

func (c *checker) translations(p *site.Page) {
	if !isDue(p) {
		return
	}
	twins := c.inventory.Twins(p)
	var missing []string
	for _, language := range c.cfg.Languages {
		if language.Code != p.Lang && !slices.ContainsFunc(twins, func(twin *site.Page) bool { return twin.Lang == language.Code }) {
			missing = append(missing, language.Name)
		}
	}
	if p.Kind == content.Lesson && missing != nil {
		c.report(diag.TranslationMissing, p, 0, "this lesson has no version in "+strings.Join(missing, " or "),
			fmt.Sprintf("translate it at the same path, or give its twin translation_key = %q; a held twin counts", p.ID))
	}
	// Each twin is compared with the one in the earliest language.
	if i := slices.IndexFunc(twins, isDue); i >= 0 && c.comesBefore(twins[i], p) {
		pair{c, p, twins[i]}.compare()
	}
}

func (c *checker) comesBefore(a, b *site.Page) bool {
	place := func(p *site.Page) int {
		return slices.IndexFunc(c.cfg.Languages, func(l config.Language) bool { return l.Code == p.Lang })
	}
	return place(a) < place(b)
}

// seriesOrder reports, for each earlier language, the first lesson that its twins put elsewhere.
func (c *checker) seriesOrder(series *site.Series) {
	type step struct{ lesson, twin *site.Page }
	last, reported := map[string]step{}, map[string]bool{}
	for _, p := range series.Lessons {
		for _, twin := range p.Translations {
			if !isDue(p) || !isDue(twin) || twin.Kind != content.Lesson || !c.comesBefore(twin, p) || reported[twin.Lang] {
				continue
			}
			before := last[twin.Lang]
			last[twin.Lang] = step{p, twin}
			if before.twin == nil || before.twin.Series == twin.Series && before.twin.Number < twin.Number {
				continue
			}
			reported[twin.Lang] = true
			there := "it comes before"
			if before.twin.Series != twin.Series {
				there = "it is in another series than"
			}
			pair{c, p, twin}.differ(orderOffset(p), orderOffset(twin), "the order",
				fmt.Sprintf("it comes after %q", before.lesson.Title), fmt.Sprintf("%s %q", there, before.twin.Title))
		}
	}
}

func orderOffset(p *site.Page) int {
	return max(p.Meta.Offsets["weight"], p.Meta.Offsets["prev"], p.Meta.Offsets["next"])
}
