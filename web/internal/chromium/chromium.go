// Package chromium starts a real browser for tests.
package chromium

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience ends a test that waits for something that never appears.
const patience = 3 * time.Minute

// Tab opens a tab in a new browser with an empty profile, and closes both when
// the test ends. The browser is $CHROMIUM, or else chromium on the PATH.
func Tab(tb testing.TB) context.Context {
	tb.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		Missing(tb, "Chromium is not installed: put chromium on the PATH, or set CHROMIUM")
	}
	ctx, expire := context.WithTimeout(context.Background(), patience)
	tb.Cleanup(expire)
	ctx, quit := chromedp.NewExecAllocator(ctx, options(path)...)
	tb.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	tb.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)); err != nil {
		tb.Fatalf("starting %s: %v", path, err)
	}
	return ctx
}

// Missing skips a test that lacks a tool, or fails it in CI.
func Missing(tb testing.TB, message string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatal(message)
	}
	tb.Skip(message)
}

func options(path string) []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		// Chromium's sandbox refuses to start as root.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
}
