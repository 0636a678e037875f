package browsertest

import (
	"testing"

	"cursus/internal/testenv"
)

func TestLanguageSwitchKeepsTheSectionAndTheQuery(t *testing.T) {
	b := newTab(t)
	const filler = "Words.\n\nMore.\n\nMore.\n\nMore.\n\nMore.\n\nMore.\n\nMore.\n\nMore.\n\nMore.\n\nMore.\n\n"
	body := func(first, second string) string {
		return filler + "## " + first + "\n\n" + filler + filler + "## " + second + "\n\n" + filler + filler
	}
	b.addFile("content/fr/bases/long.md", []byte(body("Début", "Étape finale")))
	b.addFile("content/en/bases/long.md", []byte(body("Start", "Last step")+"### Only here\n"))
	b.publish()

	b.open("long/#début")
	b.eval(`document.getElementById("étape-finale").scrollIntoView()`)
	b.eval(query(".languages [lang=en]") + ".click()") // b.click would scroll first
	b.expectPage("en/long/#last-step")

	b.resize(375)
	b.follow(".languages [lang=fr]", "long/#étape-finale")
	b.eval(`document.getElementById("début").scrollIntoView()`)
	b.eval(query(".bar-toc") + ".click()")
	b.follow(".toc-languages a", "en/long/#start")

	b.open("search/?q=modules")
	b.search("state")
	b.follow(".languages [lang=en]", "en/search/")
	b.expect(query(".search input")+".value", "state")
	b.expect(resultTitles, "First steps")
}

func TestNotFoundSpeaksTheLanguageOfItsAddress(t *testing.T) {
	b := newTab(t)
	b.missing = true
	b.open("english/")
	b.expect(text("main :is(h1, h2)"), "Page introuvable|Page not found")
	b.open("en/no/such/page/")
	b.expect(text(".search-open span, main :is(h1, h2)"), "Search|Page not found|Page introuvable")
	b.expect("document.documentElement.lang + location.pathname", "en/cours/en/no/such/page/")
	b.search("state")
	b.expect(text(".search-status"), "1 page found")
}

func TestLanguageSwitch(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.open("premiers-pas/")
	b.follow(".languages [lang=en]", "en/first-steps/")
	b.expect(text("h1, .search-open span"), "Search|First steps")
	b.follow(".languages [lang=fr]", "premiers-pas/")
	b.open("boucles/")
	b.follow(".languages [lang=en]", "en/debut/")
}
