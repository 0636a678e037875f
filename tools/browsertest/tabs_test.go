package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"

	"cursus/internal/testenv"
)

const engineTabs = `
=== "Terraform"
    '''sh
    terraform init
    '''

=== "OpenTofu"
    Une ligne de plus.

    '''sh
    tofu init
    '''

`

var (
	selectedTabs = visible("[role=tab][aria-selected=true]", "e.innerText")
	shownCode    = visible(".tab pre", "e.innerText.trim()")
)

func TestTabsKeepInStepAndAreRemembered(t *testing.T) {
	b := newTab(t)
	b.addLesson("autre", engineTabs)
	b.addLesson("onglets", engineTabs+filler+"## Bas\n"+engineTabs+"===! \"Linux\"\n    a\n===+ \"macOS\"\n    b\n\n"+filler)
	b.open("onglets/")
	b.expect(selectedTabs, "Terraform|Terraform|macOS")
	b.expect(shownCode, "terraform init|terraform init")

	const lower = "#bas + .tabs [role=tab]:last-child"
	b.eval(query(lower) + `.scrollIntoView({block: "center"})`)
	top := "Math.round(" + query(lower) + ".getBoundingClientRect().top / 3)"
	before := b.eval(top)
	b.click(lower)
	b.expect(shownCode, "tofu init|tofu init")
	b.expect(top, before)

	for _, c := range [][2]string{{kb.ArrowRight, "Terraform"}, {kb.ArrowLeft, "OpenTofu"}, {kb.Home, "Terraform"}, {kb.End, "OpenTofu"}} {
		b.press(c[0])
		b.expect("document.activeElement.innerText", c[1])
		b.expect(selectedTabs, c[1]+"|"+c[1]+"|macOS")
	}
	b.press(kb.Tab)
	b.expect("document.activeElement.role + document.activeElement.innerText.includes('tofu')", "tabpaneltrue")

	b.open("autre/")
	b.expect(selectedTabs, "OpenTofu")
	b.expect(`localStorage.getItem("cursus:tabs")`, `{"version":1,"labels":["opentofu"]}`)
}

func TestALinkOrASearchOpensATab(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.addLesson("onglets", "[Voir](#chiffrer)\n\n"+filler+engineTabs+"    ### Chiffrer\n\n    === \"A\"\n        a\n    === \"B\"\n        Une passphrase.\n\n"+filler)
	b.open("onglets/#chiffrer")
	b.expect(selectedTabs, "OpenTofu|A")
	b.expect(inView("#chiffrer"), "true")

	b.open("")
	b.search("passphrase")
	b.expect(resultLinks, "onglets/#chiffrer")
	b.press(kb.Enter)
	b.expect(selectedTabs, "OpenTofu|B")
	b.expect(inView("mark.found"), "true")

	b.search("opentofu") // which only a label says
	b.expect(resultLinks, "onglets/")
	b.press(kb.Enter)
	b.expect(visible("mark.found", "e.innerText"), "OpenTofu")
	b.expect(inView("mark.found"), "true")

	b.open("onglets/")
	b.expect(selectedTabs, "Terraform")
	b.click(".prose a")
	b.expect(selectedTabs, "OpenTofu|A")
	b.expect(inView("#chiffrer"), "true")
}

func TestTabsStackWithoutTheirScript(t *testing.T) {
	testenv.Long(t)
	const stacked = "Terraform|terraform init|OpenTofu|tofu init"
	all := each(".tab-label, .tab pre", "e.checkVisibility({visibilityProperty: true}) && e.innerText.trim()")
	b := newTab(t)
	b.missing = true
	b.addLesson("onglets", engineTabs)
	restore := b.withhold("js/tabs.js")
	b.open("onglets/")
	b.expect(all, stacked)

	restore()
	b.open("onglets/")
	b.expect(selectedTabs, "Terraform")
	b.onPaper()
	b.expect(all, stacked)
	b.expect(selectedTabs, "")

	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{})
	b.withoutScripts()
	b.open("onglets/")
	b.expect(all, stacked)
}
