//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/chromedp/chromedp"
)

const (
	mostPageReady = time.Second
	mostPageKey   = 50 * time.Millisecond
)

// pageVisit is what pageScript gives; times are in milliseconds.
type pageVisit struct {
	FirstScreen float64   `json:"firstScreen"`
	Ready       float64   `json:"ready"`
	Elements    int       `json:"elements"`
	Keys        []float64 `json:"keys"`
}

// pageScript times a page that has loaded. It types each search key by key, and deletes
// it again. A key's time runs until a frame with its result has been drawn.
const pageScript = `async (...searches) => {
	const frame = () => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
	const firstScreen = await new Promise(resolve => new PerformanceObserver(paints => resolve(paints.getEntries().at(-1).startTime))
		.observe({ type: "largest-contentful-paint", buffered: true }));
	const ready = Math.max(firstScreen, performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd);
	const elements = document.querySelectorAll("*").length;
	const box = document.querySelector("#report-filter input"), keys = [];
	for (const text of searches) {
		for (let key = 1; key <= 2 * text.length; key++) {
			await frame();
			const start = performance.now(), before = location.search;
			box.value = text.slice(0, Math.min(key, 2 * text.length - key));
			box.dispatchEvent(new Event("input", { bubbles: true }));
			do await frame(); while (location.search === before);
			keys.push(performance.now() - start);
			if (key === text.length && !document.querySelector(".resource:not([hidden])")) throw new Error(text + " finds nothing");
		}
	}
	return { firstScreen, ready, elements, keys };
}`

// page opens the links of two reports with 1,000 replacements: of one cause, and of as many causes.
func (b *bench) page() error {
	chromium, _ := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if chromium == "" {
		return errors.New("the page cannot be measured without Chromium; put chromium on the PATH, or set CHROMIUM")
	}
	roots := generated{"roots", 1_000}
	if err := b.generate(roots); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	site, err := b.serve()
	if err != nil {
		return err
	}
	defer site.stop()
	// Chromium's sandbox refuses to start as root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, release := chromedp.NewExecAllocator(ctx, options...)
	defer release()
	browser, quit := chromedp.NewContext(allocator)
	defer quit()
	if err := chromedp.Do(browser); err != nil {
		return fmt.Errorf("starting %s: %w", chromium, err)
	}

	b.row("the page\telements\tfirst screen, s\tready, s\tmedian key, ms\tslowest key, ms")
	// The second search is for text that only closed folds hold. Each plan has a key that leaves just under 35 matches, the most that open folds.
	for _, plan := range []struct {
		name, file string
		searches   []string
	}{
		{"estate 10000", b.input("estate", large), []string{"stack[570].aws_subnet", "var.cidrs[570]"}},
		{roots.String(), b.planOf(roots), []string{"aws_instance.w570", "instance/i-e5", "i-b i-c"}},
	} {
		link, err := site.share(plan.file)
		if err != nil {
			return fmt.Errorf("sharing %s: %w", plan.name, err)
		}
		visits := make([]pageVisit, b.rounds)
		for i := range visits {
			if visits[i], err = visitPage(browser, link, plan.searches); err != nil {
				return fmt.Errorf("opening %s: %w", plan.name, err)
			}
		}
		b.pageRow(plan.name, visits)
	}
	return nil
}

// pageRow takes the median of each figure, and of each key, over the visits.
func (b *bench) pageRow(name string, visits []pageVisit) {
	typical := func(figure func(pageVisit) float64) float64 {
		var all []float64
		for _, visit := range visits {
			all = append(all, figure(visit))
		}
		return median(all)
	}
	keys := make([]float64, len(visits[0].Keys))
	for i := range keys {
		keys[i] = typical(func(v pageVisit) float64 { return v.Keys[i] })
	}
	firstScreen := typical(func(v pageVisit) float64 { return v.FirstScreen / 1e3 })
	ready := typical(func(v pageVisit) float64 { return v.Ready / 1e3 })
	b.row("%s\t%d\t%.2f\t%s\t%.2f\t%s", name, visits[0].Elements, firstScreen, b.within(ready, mostPageReady.Seconds()),
		median(keys), b.within(slices.Max(keys), mostPageKey.Seconds()*1e3))
}

func visitPage(browser context.Context, link string, searches []string) (pageVisit, error) {
	tab, closeTab := chromedp.NewContext(browser)
	defer closeTab()
	if err := chromedp.Do(tab, chromedp.EmulateViewport(1280, 800), chromedp.Navigate(link)); err != nil {
		return pageVisit{}, err
	}
	list, err := json.Marshal(searches)
	if err != nil {
		return pageVisit{}, err
	}
	return chromedp.Run(tab, chromedp.Evaluate[pageVisit](fmt.Sprintf("(%s)(...%s)", pageScript, list), chromedp.EvalAwaitPromise))
}

func (s *server) share(plan string) (link string, err error) {
	var answer bytes.Buffer
	if status, err := s.post("/api/v1/reports", plan, &answer); err != nil || status != http.StatusCreated {
		return "", cmp.Or(err, fmt.Errorf("the server answered %d", status))
	}
	var receipt struct{ URL string }
	err = json.Unmarshal(answer.Bytes(), &receipt)
	return receipt.URL, err
}
