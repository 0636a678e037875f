package browsertest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp/kb"

	"cursus/internal/testenv"
)

// addLesson publishes a French lesson at name/. Three apostrophes stand for a fence's backticks.
func (s *site) addLesson(name, body string) {
	s.t.Helper()
	s.addFile("content/fr/suite/"+name+".md", []byte(strings.ReplaceAll(body, "'''", "```")))
	s.publish()
}

func (s *site) addFile(name string, data []byte) { s.sources[name] = &fstest.MapFile{Data: data} }

func (s *site) addImage(name string, width, height int) {
	s.t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		s.t.Fatal(err)
	}
	s.addFile("content/fr/suite/"+name, out.Bytes())
}

func (s *site) fromNPM(name string) []byte {
	s.t.Helper()
	data, err := os.ReadFile("../../node_modules/" + name)
	testenv.Need(s.t, err == nil, name+", from npm ci")
	return data
}

// pickTheme presses the masthead's switch until it gives that theme.
func (b *tab) pickTheme(theme string) {
	b.t.Helper()
	for current := "document.documentElement.dataset.theme"; b.eval(current) != theme; {
		b.expect(query(".theme-switch")+".title != ''", "true") // its script has arrived
		b.click(".theme-switch")
	}
}

// visible gives an expression of e for each match that shows.
func visible(selector, expression string) string {
	return each(selector, "e.checkVisibility() ? "+expression+" : ''") + `.split("|").filter(Boolean).join("|")`
}

func TestTabsFiguresAndDiagramsAreAccessible(t *testing.T) {
	b := newTab(t)
	axe := b.fromNPM("axe-core/axe.min.js")
	b.addFile(ownMermaid, b.fromNPM(pinnedMermaid))
	b.addImage("large.png", 2000, 500)
	b.addLesson("tout", "# Tout\n\n"+engineTabs+"![Un plan](large.png \"Légende\")\n\n"+flowchart+brokenDiagram)
	for theme, width := range map[string]int64{"light": 1280, "dark": 320} {
		b.resize(width)
		b.open("tout/?highlight=tofu")
		b.pickTheme(theme)
		check := func(ready string) {
			b.expect(shown(ready), "true")
			b.eval(string(axe) + "; document.getAnimations().forEach(a => a.finish()); scrollTo(0, 0); true")
			if found := b.eval(violations); found != "" {
				t.Errorf("%s, %s:\n%s", ready, theme, found)
			}
			b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		}
		check(".diagram-failed")
		b.click(".diagram-zoom")
		check(".zoom svg:is([data-only=" + theme + "] *)")
		b.press(kb.Escape)
	}
}

func TestAPlainLessonLoadsNoMediaScript(t *testing.T) {
	b := newTab(t)
	b.addLesson("tout", engineTabs+flowchart)
	b.open("premiers-pas/")
	b.expect(shown(".question-foot"), "true")
	b.expect(`performance.getEntriesByType("resource").map(e => e.name).filter(name =>
		!name.startsWith(location.origin) || /tabs|figures|zoom|diagrams|mermaid|highlight|panel/.test(name)).join()`, "")
}
