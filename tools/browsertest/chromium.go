// Package browsertest drives the theme in Chromium or Firefox, and starts Chromium for other packages' tests.
package browsertest

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"cursus/internal/testenv"
)

// patience only ends a test that hangs.
const patience = 5 * time.Minute

// Start returns the chromedp context of a tab in a new headless Chromium, which ends with the test.
// Without Chromium on PATH it skips the test, or fails it when CI is true.
func Start(t testing.TB) context.Context {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		// Chrome comes first: on Ubuntu 24.04, AppArmor denies a bare Chromium its sandbox.
		chromedp.ExecPath(testenv.Program(t, "google-chrome", "chromium", "chromium-browser")),
		chromedp.Headless,
		chromedp.DisableGPU,
		chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to start as root without it
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-dev-shm-usage", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-sync", true),
	}
	ctx, stopClock := context.WithTimeout(context.Background(), patience)
	t.Cleanup(stopClock)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return ctx
}
