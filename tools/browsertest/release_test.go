package browsertest

import (
	"fmt"
	"testing"
)

// openFirstRelease serves a site that overrides every public template with the first release's copy,
// to a learner who has that release's saved progress.
func openFirstRelease(t *testing.T) *tab {
	t.Helper()
	b := newTab(t)
	b.load("../../internal/cli/testdata/first_release.txtar")
	b.open("")
	b.eval(fmt.Sprintf("%s = %q", storage, b.sources["progress.json"].Data))
	return b
}

func TestFirstReleaseProgressOpensWhole(t *testing.T) {
	b := openFirstRelease(t)
	b.open("bases/")
	b.expect(doneOnMap, "bases/02")
	b.expect(text("[data-score]"), "Score : 1 sur 2")
	b.expect(text(".review legend"), "1 Que fait plan ?")
	b.open("en/bases/first-steps/")
	b.expect(each(".option input", "e.checked"), "true|false|true|false|true")
}

func TestFirstReleaseTemplatesStillWork(t *testing.T) {
	b := openFirstRelease(t)
	b.open("bases/premiers-pas/")
	b.click(".term")
	b.expect(reads("Un greffon"), "true")
	b.click(".quiz-foot button")
	b.answer(1, 2)
	b.expect(text(question(1)+" [role=status]"), "C’est exact. Rien ne change encore.")
	b.click(".finish button")
	b.expect(doneOnMap, "bases/01|bases/02")
	b.search("count")
	b.expect(resultTitles, "Boucles")
	b.open("")
	b.expect(text(".meter"), "Terminé : 2 sur 2")
	b.open("bases/print/")
	b.expect(text(".answers .answer-line"), "B Il annonce|A apply|C destroy")
}
