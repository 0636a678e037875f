package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cursus/internal/testenv"
)

func TestDefinitionClosesBehindTheFocusAndFitsALandscapePhone(t *testing.T) {
	b := newTab(t)
	b.replace("content/fr/glossary.toml", "[provider]", "[ressources]\ndefinition = \""+strings.Repeat("Une longue définition. ", 30)+"\"\n[provider]")
	b.publish()
	b.must(b.browser.resize(568, 320))
	b.open("premiers-pas/")
	open := text(":popover-open strong")
	b.click(".term")
	b.press(kb.Tab)
	b.expect(open, "provider")
	b.press(kb.Tab)
	b.expect(text(":focus"), "ressources")
	b.expect(open, "")
	b.press(kb.Enter)
	b.expect(open, "ressources")
	b.expect(each(":popover-open", "(r => r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)(e.getBoundingClientRect())"), "true")
}

func TestGlossaryTermShowsItsDefinition(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.resize(320)
	b.open("premiers-pas/")
	b.click(".term")
	b.expect(reads("Un greffon"), "true")
	b.expect(each(".definition", "e.offsetLeft >= 0 && e.offsetLeft + e.offsetWidth <= innerWidth"), "true")
	b.press(kb.Escape)
	b.expect(reads("Un greffon"), "false")
	b.click(".term")
	b.click(".definition a")
	b.expect(text(":target dt"), "provider")
}

func TestTermStaysWithItsElisionAndItsPunctuation(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.replace("content/fr/glossary.toml", "[provider]", "[\"état\"]\ndefinition = \"Un fichier.\"\n[provider]")
	b.replace(firstLesson, "Un provider crée", "Lisez l’état, vite.\n\nUn provider crée")
	b.publish()
	b.open("premiers-pas/")
	b.expect(text("button.term"), "état|provider")
	// In a column of no width, each word has a line.
	b.expect(`(p => (p.style.cssText = "width: 0; overflow-wrap: normal", Math.round(p.offsetHeight / parseFloat(getComputedStyle(p).lineHeight))))(document.querySelector(".term").closest("p"))`, "3")
}
