package browsertest

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"
)

// driver is what a reader can do in Chromium and in Firefox alike.
type driver interface {
	another() (driver, error) // a second tab
	navigate(url string) error
	evaluate(script string) (any, error)
	clickAt(x, y float64) error
	press(keys string, options ...chromedp.KeyOption) error
	resize(width, height int64) error
	beforeEachPage(script string) error
}

// startBrowser starts Chromium, or Firefox if CURSUS_BROWSER says so. report gets each error in its console.
func startBrowser(t *testing.T, report func(problem string)) driver {
	t.Helper()
	if os.Getenv("CURSUS_BROWSER") == "firefox" {
		return startFirefox(t, report)
	}
	return startChromium(t, report)
}
