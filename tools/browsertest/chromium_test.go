package browsertest

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

type chromium struct{ ctx context.Context }

// The tests share one Chromium, in which each has its own storage and cache.
var (
	sharedChromium context.Context
	stopChromium   = func() {}
)

func TestMain(m *testing.M) {
	m.Run()
	stopChromium()
}

func startChromium(t *testing.T, report func(string)) chromium {
	t.Helper()
	if sharedChromium == nil {
		sharedChromium, stopChromium = launch(t)
	}
	ctx, closeTab := chromedp.NewContext(withPatience(t, sharedChromium), chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	err := chromedp.Listen(ctx, func(event any) {
		if problem := problemIn(event); problem != "" {
			report(problem)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return chromium{ctx}
}

func problemIn(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(e.ExceptionDetails)
		return string(details)
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			return "console.error was called"
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			return e.Entry.Text + " " + e.Entry.URL
		}
	}
	return ""
}

func (c chromium) another() (driver, error) {
	ctx, _ := chromedp.NewContext(c.ctx) // it ends with the first
	return chromium{ctx}, chromium{ctx}.navigate("about:blank")
}

func (c chromium) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromium) evaluate(script string) (any, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[any](script, chromedp.EvalAwaitPromise))
}

func (c chromium) clickAt(x, y float64) error { return chromedp.Do(c.ctx, chromedp.MouseClickXY(x, y)) }

func (c chromium) press(keys string, options ...chromedp.KeyOption) error {
	return chromedp.Do(c.ctx, chromedp.KeyEvent(keys, options...))
}

func (c chromium) resize(width, height int64) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(width, height))
}

func (c chromium) beforeEachPage(script string) error {
	_, err := chromedp.Call(c.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	return err
}

// devTools returns the tab's chromedp context. A test that needs it is for Chromium alone.
func (b *tab) devTools() context.Context {
	b.t.Helper()
	c, ok := b.browser.(chromium)
	if !ok {
		b.t.Skip("needs Chromium's DevTools protocol")
	}
	return c.ctx
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.devTools(), steps...))
}

// profile names the test's own part of the browser.
func (b *tab) profile() cdp.BrowserContextID {
	return chromedp.FromContext(b.devTools()).BrowserContextID
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	result, err := chromedp.Call(b.devTools(), command, params)
	b.must(err)
	return result
}
