package browsertest

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cursus/internal/testenv"
)

func TestAPhoneGetsAScaledCopyAndCanZoom(t *testing.T) {
	b := newTab(t)
	b.addImage("large.png", 3000, 1000)
	b.addImage("a, b.png", 1000, 500)
	b.addImage("icon.png", 20, 20)
	b.addLesson("figures", "![Un plan](large.png \"Le plan : en entier\")\n\n![Moyenne](<a, b.png>){ height=100 } ![Icône](icon.png) [![Liée](large.png){ width=50% }](/)")
	b.resize(375)
	b.open("figures/")
	b.expect(each(".prose img", `e.naturalWidth > 0 && e.currentSrc.replace(/.*[-\/]/, "") + " " + e.width + "×" + e.height`),
		"720.png 343×114|720.png 200×100|icon.png 20×20|720.png 172×57")
	b.expect(text("figcaption"), "Le plan : en entier")
	b.expect(each(".zoomable", "e.ariaLabel"), "Agrandir : Un plan|Agrandir : Moyenne")

	zoomed := each(".zoom img", `e.naturalWidth + " at " + Math.round(e.width / 100)`)
	b.click(".figure img")
	b.expect(zoomed, "3000 at 9")
	b.click(".zoom .icon-plus")
	b.expect(zoomed, "3000 at 13")
	b.click(".zoom .icon-cross")
	b.expect(shown(".zoom"), "false")

	b.expect("document.activeElement.alt", "Un plan")
	b.press(kb.Enter)
	b.expect(zoomed, "3000 at 9")
	b.press(kb.ArrowRight)
	b.expect(query(".zoom-view")+".scrollLeft > 0", "true")
	b.press("-")
	b.expect(zoomed, "3000 at 6")
	b.press(kb.Escape)
	b.expect("document.activeElement.alt", "Un plan")
}

func TestImagesFollowTheTheme(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.addImage("day.png", 20, 20)
	b.addImage("night.png", 20, 20)
	b.addLesson("figures", "![a](day.png#only-light) ![a](night.png#only-dark) ![a](day.png#gh-light-mode-only) ![a](night.png#gh-dark-mode-only)\n\n"+
		`<picture><source media="(prefers-color-scheme: dark)" srcset="night.png"><img src="day.png" alt="a"></picture>`)
	names := `e.currentSrc.match(/day|night/)?.[0]`
	b.open("figures/")
	b.pickTheme("dark")
	b.expect(visible(".prose img", names), "night|night|night")
	b.pickTheme("auto")
	b.expect(visible(".prose img", names), "day|day|day")
	b.prefer("dark")
	b.expect(visible(".prose img", names), "night|night|night")
	b.pickTheme("light")
	b.expect(visible(".prose img", names), "day|day|day")
	b.pickTheme("dark")
	b.onPaper()
	b.expect(visible(".prose img", names), "day|day|day")
}

func TestAVideoPlays(t *testing.T) {
	testenv.Long(t)
	video, err := os.ReadFile("testdata/demo.webm")
	if err != nil {
		t.Fatal(err)
	}
	b := newTab(t)
	b.addFile("content/fr/suite/demo.webm", video)
	b.addFile("content/fr/suite/demo.vtt", []byte("WEBVTT\n\n00:00.000 --> 00:05.000\nBonjour\n"))
	b.addLesson("video", "![Une démo](demo.webm){ captions=demo.vtt width=320 muted loop }")
	b.open("video/")
	b.expect(each("video", `e.videoWidth + " " + e.textTracks[0].cues?.[0]?.text`), "64 Bonjour")
	b.eval(query("video") + ".focus()")
	b.press(" ")
	b.expect(query("video")+".played.length > 0", "true")
}
