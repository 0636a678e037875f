package browsertest

import (
	"os"
	"strings"
	"testing"

	"cursus/internal/testenv"
)

var everyKindOfPage = []string{
	"", "bases/", "premiers-pas/", "en/first-steps/", "a-propos/", "search/?q=modules", "glossary/", "bases/print/", "404.html",
}

const violations = `axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}).then(report =>
	report.violations.flatMap(rule => rule.nodes.map(node => rule.id + " " + node.target + " " + node.failureSummary)).join("\n"))`

// visit opens each kind of page, then what only shows after a reader acts, and calls check on each.
func (b *tab) visit(check func(state string)) {
	b.t.Helper()
	b.open("premiers-pas/")
	b.eval("localStorage.clear()")
	for _, path := range everyKindOfPage {
		b.open(path)
		if path == "search/?q=modules" {
			b.expect(resultTitles, "Modules|Premiers pas")
		}
		check("/" + path)
	}
	b.open("premiers-pas/")
	b.answer(1, 1)
	b.answer(2, 1, 3)
	b.click(".finish button")
	b.click(".callout-danger summary")
	check("an answered quiz")
	b.open("bases/")
	b.expect(shown(".review"), "true")
	check("a hub with progress")
	b.search("modules")
	b.expect(resultTitles, "Modules|Premiers pas")
	check("the search dialog")
	b.open("examen/")
	b.startExam(timed)
	b.pick(1)
	b.click(".exam-flag")
	check("an exam being sat")
	b.click(".exam-finish")
	check("the offer to mark it")
	b.click(".exam-mark")
	check("its result")
	b.click(".exam-back")
	b.expect(shown(".exam-attempts"), "true")
	check("an exam's introduction")
}

func TestNoAccessibilityViolation(t *testing.T) {
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	testenv.Need(t, err == nil, "axe-core, from npm ci")
	b := newTab(t).withExam()
	for _, scheme := range []string{"light", "dark"} {
		for _, width := range []int64{375, 1280} {
			b.prefer(scheme)
			b.resize(width)
			b.visit(func(state string) {
				b.eval(string(axe) + "; document.getAnimations().forEach(a => a.finish()); scrollTo(0, 0); true")
				if found := b.eval(violations); found != "" {
					t.Errorf("%s, %s, %d px:\n%s", state, scheme, width, found)
				}
			})
		}
	}
}

func TestNoPageScrollsSideways(t *testing.T) {
	b := newTab(t).withExam()
	b.resize(320)
	b.visit(func(state string) {
		if extra := b.eval(each("html, dialog", "e.scrollWidth - e.clientWidth")); strings.Trim(extra, "0|") != "" {
			t.Errorf("%s overflows by %s px", state, extra)
		}
	})
	b.open("premiers-pas/")
	b.expect(each(".table-frame", "e.scrollWidth > e.clientWidth"), "true")
}
