package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cursus/internal/check/translation"
	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/parse/markdown"
	"cursus/internal/parse/tf"
	"cursus/internal/site"
)

// TranslationDrift is the rule by which twins have parted.
var TranslationDrift = register(Rule{
	ID: "translation-drift", Severity: diag.Warning,
	Doc:  "Twins differ in their HCL or commands (comments and translated text aside), answer keys, outline, `versions`, `requires`, level, duration or place in the series.",
	Site: checkDrift,
})

func checkDrift(pass *Pass) {
	for _, p := range pass.PlacedPages() {
		if original := translation.Original(pass.Config, pass.Inventory, p); original != p {
			pass.Once([2]*content.Page{p.Page, original.Page}, func(pass *Pass) { pair{pass, p, original}.compare() })
		}
	}
	for _, language := range pass.Site.Languages {
		for _, series := range language.Series {
			seriesOrder(pass, series)
		}
	}
}

// pair is two translations. Their differences are reported on page, and name the place in twin.
type pair struct {
	*Pass
	page, twin *site.Page
}

func (p pair) differ(offset, twinOffset int, what, here, there string) {
	finding := p.Finding(p.page.Source, p.page.Source.RestOfLine(offset),
		fmt.Sprintf("%s differs from %s:%d: here %s, there %s", what, p.twin.Source.Path, p.twin.Source.Line(twinOffset), here, there),
		"bring the one that is behind up to date; if they are meant to differ, put <!-- cursus-ignore translation-drift --> above")
	finding.Mutual = true
	p.Add(finding.WithRelated(p.twin.Source, p.twin.Source.RestOfLine(twinOffset), "its twin"))
}

// compare does not count a missing section's snippets and questions as differences of their own.
func (p pair) compare() {
	p.facts()
	sameOutline := p.outline()
	p.snippets(sameOutline)
	p.commands(sameOutline)
	p.answers(sameOutline)
}

func (p pair) facts() {
	for _, key := range []string{"versions", "requires", "level", "duration"} {
		if here, there := fact(p.page.Meta, key), fact(p.twin.Meta, key); here != there {
			p.differ(p.page.Meta.Spans[key].Start, p.twin.Meta.Spans[key].Start, key, cmp.Or(here, "none"), cmp.Or(there, "none"))
		}
	}
}

// fact spells the value of a front matter key the same way in every language.
func fact(meta content.Meta, key string) string {
	switch d := meta.Duration; {
	case key == "level":
		return meta.Level
	case key == "versions":
		return listVersions(meta.Versions)
	case key == "requires":
		return listVersions(meta.Requires)
	case d.Max > d.Min:
		return fmt.Sprintf("%d–%d min", d.Min, d.Max)
	case d.Min > 0:
		return fmt.Sprintf("%d min", d.Min)
	}
	return ""
}

func listVersions(list []content.Version) string {
	entries := make([]string, len(list))
	for i, v := range list {
		entries[i] = strings.ToLower(v.Name) + " " + strings.ReplaceAll(v.Value, " ", "")
	}
	slices.Sort(entries)
	return strings.Join(entries, " and ")
}

// firstDifference returns where two runs of unequal length part.
func firstDifference[T any](a, b []T, same func(T, T) bool) (i int) {
	for i < len(a) && i < len(b) && same(a[i], b[i]) {
		i++
	}
	return i
}

// section is a heading, with what helps to recognise it in another language.
type section struct {
	markdown.Heading
	fences int
	shape  uint64
}

func sectionsOf(page *site.Page) []section {
	doc := page.Doc
	sections := make([]section, len(doc.Headings))
	for i, h := range doc.Headings {
		sections[i].Heading = h
	}
	for i, f := range doc.Fences {
		after, _ := slices.BinarySearchFunc(sections, f.Span.Start, func(s section, offset int) int { return s.Span.Start - offset })
		if after > 0 {
			sections[after-1].fences++
		}
		if after > 0 && page.Code[i].HCL != nil {
			sections[after-1].shape += page.Code[i].HCL.Shape
		}
	}
	return sections
}

func (p pair) outline() (same bool) {
	if slices.EqualFunc(p.page.Doc.Headings, p.twin.Doc.Headings, func(a, b markdown.Heading) bool { return a.Level == b.Level }) {
		return true
	}
	here, there := sectionsOf(p.page), sectionsOf(p.twin)
	i := firstDifference(here, there, func(a, b section) bool {
		return a.Level == b.Level && (len(here) == len(there) || a.fences == b.fences && a.shape == b.shape)
	})
	describe := func(sections []section, page *site.Page) (int, string) {
		if i >= len(sections) {
			return endOf(page), fmt.Sprintf("the page ends after %d headings", len(sections))
		}
		return sections[i].Span.Start, fmt.Sprintf("heading %d of %d is the H%d %q", i+1, len(sections), sections[i].Level, sections[i].Text)
	}
	offset, hereText := describe(here, p.page)
	twinOffset, thereText := describe(there, p.twin)
	p.differ(offset, twinOffset, "the outline", hereText, thereText)
	return false
}

func endOf(p *site.Page) int { return len(strings.TrimRight(p.Source.Text, "\n")) }

type hclFence struct {
	*markdown.Fence
	HCL *tf.Snippet
}

func hclFences(page *site.Page) (fences []hclFence) {
	for i, code := range page.Code {
		if code.HCL != nil {
			fences = append(fences, hclFence{&page.Doc.Fences[i], code.HCL})
		}
	}
	return fences
}

func drift(a, b hclFence) (tf.Difference, bool) {
	if a.HCL.Shape == b.HCL.Shape || isBroken(a.Fence, a.HCL) || isBroken(b.Fence, b.HCL) { // which is reported
		return tf.Difference{}, false
	}
	return tf.Drift(a.Code, b.Code)
}

func (p pair) snippets(sameOutline bool) {
	here, there := hclFences(p.page), hclFences(p.twin)
	if len(here) == len(there) {
		for i, fence := range here {
			if d, differs := drift(fence, there[i]); differs {
				p.differ(fence.FileOffset(d.OffsetA), there[i].FileOffset(d.OffsetB), "the HCL", code(d.A), code(d.B))
			}
		}
		return
	}
	if sameOutline {
		i := firstDifference(here, there, func(a, b hclFence) bool { _, differs := drift(a, b); return !differs })
		offset := func(fences []hclFence, page *site.Page) int {
			if i < len(fences) {
				return fences[i].Span.Start
			}
			return endOf(page)
		}
		p.differ(offset(here, p.page), offset(there, p.twin), "the number of HCL snippets", fmt.Sprint(len(here)), fmt.Sprint(len(there)))
	}
}

func code(text string) string {
	if text == "" {
		return "nothing"
	}
	return "`" + text + "`"
}

type answer struct {
	offset  int
	letters string
	options int
}

func answersOf(doc *markdown.Doc) (answers []answer) {
	for _, quiz := range doc.Quizzes {
		for i, letters := range quiz.Answers() {
			answers = append(answers, answer{quiz.Questions[i].Offset, letters, len(quiz.Questions[i].Options)})
		}
	}
	return answers
}

func (p pair) answers(sameOutline bool) {
	here, there := answersOf(p.page.Doc), answersOf(p.twin.Doc)
	if len(here) != len(there) {
		offset := func(page *site.Page) int {
			if len(page.Doc.Quizzes) > 0 {
				return page.Doc.Quizzes[0].Offset
			}
			return endOf(page)
		}
		if sameOutline {
			p.differ(offset(p.page), offset(p.twin), "the number of quiz questions", fmt.Sprint(len(here)), fmt.Sprint(len(there)))
		}
		return
	}
	for i, a := range here {
		// A question with no answer has its own error.
		if b := there[i]; a.letters != "" && b.letters != "" && (a.letters != b.letters || a.options != b.options) {
			p.differ(a.offset, b.offset, fmt.Sprintf("the answer to question %d", i+1),
				fmt.Sprintf("%s of %d options", a.letters, a.options), fmt.Sprintf("%s of %d", b.letters, b.options))
		}
	}
}
