package preview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cursus/internal/app/translate"
	"cursus/tools/browsertest"
)

const twinFile = "content/en/bases/one.md"

// record does what `translate --done` does, to the site as the preview has it.
func (d *desk) record() {
	d.t.Helper()
	_, err := translate.Record(d.dir, d.builder.refresh().result, translate.Selection{Paths: []string{oneFile}})
	d.must(err)
}

func TestTheBoardFollowsTheLock(t *testing.T) {
	d := newDesk(t)
	d.write(twinFile, "# One\n\nIn English.\n")
	d.write("content/fr/bases/_index.md", "# Les bases\n")
	d.watch()
	d.expect("/_status/", 200, "unrecorded", "Les bases", "<li>hub</li>", "3 lessons published")
	d.record()
	d.await("the new lock to be noticed", func() bool { return len(d.builder.latest().result.Translations.Lock) == 1 })
	d.write(oneFile, "# One\n\nOther facts.\n")
	d.expect("/_status/", 200, "behind its twin", "ahead of its twin", "translation-stale", "!unrecorded")
	d.record()
	d.await("the changed lock to be noticed", func() bool { return len(d.builder.latest().result.Translations.Lags) == 0 })
}

func TestSideBySideMarksChangesAndScrollsInStep(t *testing.T) {
	lesson := func(names string, paragraphs ...int) (text string) {
		for i, name := range strings.Fields(names) {
			text += "## " + name + "\n\n" + strings.Repeat("A paragraph.\n\n", paragraphs[i])
		}
		return text
	}
	labels := func(frame int, want string) string {
		return fmt.Sprintf(`[...frames[%d].document.querySelectorAll("[data-cursus-label]")].map(h => h.id + getComputedStyle(h, "::before").content).join() == %q`, frame, want)
	}
	level := func(french, english string) string {
		return fmt.Sprintf(`frames[0].scrollY > 0 && Math.abs(frames[0].%s.getBoundingClientRect().top - frames[1].%s.getBoundingClientRect().top) < 3`, french, english)
	}
	tab := browsertest.Start(t)
	d := newDesk(t)
	d.write(oneFile, lesson("un deux trois", 10, 60, 60))
	d.write(twinFile, lesson("one two three", 50, 30, 60))
	d.watch().record()
	d.must(chromedp.Do(tab, chromedp.Navigate(d.address.origin+"/_status/twins?id=bases/one")))
	d.write(oneFile, lesson("neuf un deux trois", 20, 10, 61, 60))
	d.awaitScript(tab, labels(0, `neuf"Added here",deux"Changed here"`)+" && "+labels(1, `two"Changed in its twin"`))

	d.awaitScript(tab, `(document.querySelectorAll("#changes button")[1].click(), `+level("deux", "two")+")")
	d.awaitScript(tab, `(frames[1].three.scrollIntoView({behavior: "instant"}), `+level("trois", "three")+")")

	d.record()
	d.awaitScript(tab, labels(0, "")+" && "+labels(1, "")+` && !document.querySelector("#changes button")`)
}
