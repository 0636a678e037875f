package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"cursus/internal/testenv"
)

func TestALinkedTypeIsStillCode(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.replace("content/fr/bases/debut/01.md", `resource "terraform_data" "web"`, `resource "aws_instance" "web"`)
	b.publish()
	b.open("premiers-pas/")
	b.expect(query(".chroma a")+".title", "Documentation du provider (aws 5.100.0)")
	b.expect(query(".chroma")+`.textContent.split("\n")[0]`, `resource "aws_instance" "web" {`)

	b.eval(query(".chroma") + ".focus()")
	b.press("\t")
	b.expect(`document.activeElement.closest("pre") != `+query(".chroma"), "true")

	var left, right, y float64
	at := b.eval(query(".chroma a") + `.scrollIntoView({block: "center"}); { const r = ` + query(".chroma a") +
		`.getBoundingClientRect(); [r.left + r.width / 3, r.right + 1, r.y + r.height / 2].join(" ") }`)
	if _, err := fmt.Sscan(at, &left, &right, &y); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.MouseEvent("mousePressed", left, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", left+20, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseMoved", right, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", right, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.expect("String(getSelection())", "instance")
}
