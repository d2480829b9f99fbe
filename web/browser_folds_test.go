package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/static"
)

const (
	wayOut = `</noscript><b/id=out>&lt;<!--`

	// These are closed, and behind "and 100 more causes".
	lateResource = `[data-address="aws_instance.w110"]`
	lateCause    = `.root:has(` + lateResource + `)`
	unbuiltFolds = `document.querySelectorAll("main noscript").length`
)

// manyCauses is a plan of 120 replacements, each with a cause of its own: too
// many for the page to build its closed folds. Only a diff shows the serial.
func manyCauses() string {
	var changes, blocks []string
	for i := range 120 {
		image, label := fmt.Sprint("ami-new", i), "team"
		if i == 110 {
			image, label = wayOut, wayOut
		}
		identity := fmt.Sprintf(`"address":"aws_instance.w%d","mode":"managed","type":"aws_instance","name":"w%[1]d"`, i)
		blocks = append(blocks, fmt.Sprintf(`{%s,"expressions":{"ami":{"constant_value":%q}}}`, identity, image))
		changes = append(changes, fmt.Sprintf(`{%s,"change":{"actions":["delete","create"],"replace_paths":[["ami"]],"after_unknown":{"serial":true},
			"before":{"ami":"ami-old%d","serial":"sn-%[2]d-x","tags":{%[3]q:"a","key%[2]dx":"a"}},"after":{"ami":%[4]q,"tags":{%[3]q:"b","key%[2]dx":"b"}}}}`, identity, i, label, image))
	}
	return fmt.Sprintf(`{"format_version":"1.2","planned_values":{},"resource_changes":[%s],"configuration":{"root_module":{"resources":[%s]}}}`,
		strings.Join(changes, ","), strings.Join(blocks, ","))
}

// largeReport gives the link of manyCauses, on a server of its own.
func largeReport(t *testing.T, tab newTab) (v reviewer, link string) {
	v = tab(hosts["plain server"](t))
	v.paste(manyCauses())
	return v, ask[string](v, "location.pathname")
}

func TestBrowserBuildsFoldsWhenTheyOpen(t *testing.T) {
	withAndWithoutCache(t, map[string]func(*testing.T, newTab){"Back": backRestoresUnbuiltFolds})
	for name, test := range map[string]func(*testing.T, newTab){
		"as without scripts": builtFoldsEqualThoseWithoutScripts,
		"search":             searchReadsUnbuiltFolds,
		"anchors and copies": anchorsBuildTheirFolds,
		"in the tab":         tabReportBuildsItsFolds,
		"browser's search":   browserSearchBuildsEveryFold,
		"blocked script":     blockedScriptIsNamed,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func(h *host) reviewer { return reviewer{t, usualBrowser.Tab(t), h.url} })
		})
	}
}

// openLateResource goes there by clicks alone, and checks what it shows.
func (v reviewer) openLateResource() {
	v.Helper()
	for _, fold := range []string{".findings > .more", lateCause, lateResource} {
		v.click(fold + " > summary")
	}
	v.sees(lateCause+" .lead", wayOut)
	v.sees(lateResource+" .row.forces", wayOut, "forces replacement")
	if ask[bool](v, `!!document.getElementById("out")`) {
		v.Error("a value became an element")
	}
}

func builtFoldsEqualThoseWithoutScripts(t *testing.T, tab newTab) {
	const text = `document.querySelector(".plan").innerText.replace(/\nCopy$/gm, "")`
	v, link := largeReport(t, tab)
	file := "file://" + browseWrite(t, "report.html", v.download(htmlLink, "whyplan-report.html"))
	for _, address := range []string{v.site + link, file} {
		plain := tab(&host{})
		plain.withoutScripts()
		plain.open(address)
		plain.openLateResource()
		plain.openEveryFold()
		want := ask[string](plain, text)

		scripted := tab(&host{})
		scripted.open(address)
		// The first six causes start open.
		if got := ask[int](scripted, unbuiltFolds); got != 120+114 {
			t.Errorf("%s: %d folds are not built", address, got)
		}
		scripted.openLateResource()
		if got := ask[int](scripted, unbuiltFolds); got != 120+114-2 {
			t.Errorf("%s: %d folds are not built once two are open", address, got)
		}
		scripted.openEveryFold()
		if d := cmp.Diff(want, ask[string](scripted, text)); d != "" {
			t.Errorf("%s: %.2000s", address, d)
		}
	}
}

func searchReadsUnbuiltFolds(t *testing.T, tab newTab) {
	v, link := largeReport(t, tab)
	for query, want := range map[string]string{
		"tags.key77x":                  "aws_instance.w77",
		`tags["key78x"]`:               "aws_instance.w78",
		"sn-79-x":                      "aws_instance.w79",
		"gives aws_instance.w80.ami a": "aws_instance.w80",
		wayOut:                         "aws_instance.w110",
	} {
		v.open(link + "?q=" + url.QueryEscape(query))
		v.lists(want)
	}
	// Of the eleven causes that match, all are listed and the first three are opened.
	v.search("aws_instance.w9")
	v.lists("aws_instance.w9", "aws_instance.w90", "aws_instance.w91")
	// A closed cause is drawn once it is near the screen.
	v.run(`document.querySelector('[data-address="aws_instance.w99"]').closest(".root").scrollIntoView()`)
	v.await(`document.querySelector(".plan").innerText.includes("aws_instance.w99")`)
	v.search("permalink")
	v.sees("#filter-state", "showing 0 of")

	v.search("sn-110-x")
	v.click(lateResource + " > summary")
	v.sees(lateResource+" .effects", "sn-110-x")
}

func anchorsBuildTheirFolds(t *testing.T, tab newTab) {
	v, link := largeReport(t, tab)
	id := ask[string](v, "document.querySelector(`"+lateResource+"`).id")
	v.open("/")
	v.open(link + "#" + id)
	v.seesAtOnce(lateResource+" > summary", lateResource+" .row.forces")

	v.click(".losses .more > summary")
	v.click(".losses .more li:nth-child(50) .blame")
	v.await(`document.querySelector(":target[open]")`) // The page follows an anchor a task after the click.
	v.seesAtOnce(":target .lead")
	_, err := chromedp.CallBrowser(v.tab, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
	})
	check(t, err)
	v.click(":target .copy")
	v.await(`document.querySelector(":target .copy").innerText === "Copied"`)
	if copied := ask[string](v, `navigator.clipboard.readText()`); copied != `ami = "ami-old59"` {
		t.Errorf("the clipboard holds %q", copied)
	}
	v.click(`:target a[href^="#manual-"]`)
	v.sees("#manual-dialog[open]", "How whyplan knows")
}

func backRestoresUnbuiltFolds(t *testing.T, tab newTab) {
	const place = `JSON.stringify([scrollY, [...document.querySelectorAll(".plan details[open] > summary")].map(s => s.textContent)])`
	v, link := largeReport(t, tab)
	v.open(link)
	v.openLateResource()
	v.click(lateResource + " .effects > summary")
	want := ask[string](v, place)
	v.leave(func() { v.run(`document.querySelector('.masthead a[href*="causes"]').click()`) })
	v.back()
	v.await(fmt.Sprintf("%s === %q", place, want))
	v.reload()
	v.await(fmt.Sprintf("%s === %q", place, want))
	v.sees(lateResource+" .effects", "sn-110-x")
}

func tabReportBuildsItsFolds(t *testing.T, tab newTab) {
	v := tab(serveStaticSite(t))
	plan := browseWrite(t, "plan.json", manyCauses())
	v.upload(plan)
	command := exec.CommandContext(t.Context(), buildWhyplan(t), "explain", "--format", "html", "plan.json")
	command.Dir, command.Env = filepath.Dir(plan), []string{}
	want, err := command.Output()
	check(t, err)
	if d := cmp.Diff(string(want), v.download(htmlLink, "whyplan-report.html")); d != "" {
		t.Errorf("the download is not the command line's report: %.2000s", d)
	}
	if got := ask[int](v, `document.querySelectorAll(".detail").length`); got > 0 {
		t.Errorf("%d closed diffs are built", got)
	}
	v.openLateResource()
	v.sees(lateCause+" .missing", "the saved plan", "the base folder")
}

func browserSearchBuildsEveryFold(t *testing.T, tab newTab) {
	v, _ := largeReport(t, tab)
	call(v, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "f", Modifiers: 2})
	if got := ask[int](v, `document.querySelectorAll(".detail, .sides").length`); got != 240 {
		t.Errorf("after Ctrl+F, %d of 240 folds are built", got)
	}
}

func blockedScriptIsNamed(t *testing.T, tab newTab) {
	server := hosts["plain server"](t)
	v := tab(server)
	v.paste(manyCauses())
	link := ask[string](v, "location.pathname")
	server.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		blocked := strings.HasSuffix(r.URL.Path, static.Script)
		if blocked {
			http.NotFound(w, r)
		}
		return blocked
	})
	call(v, network.ClearBrowserCache, cdp.Empty{})
	v.open(link)
	v.click(".resource > summary")
	if got := ask[string](v, `getComputedStyle(document.querySelector(".resource"), "::after").content`); !strings.Contains(got, "script") {
		t.Errorf("a fold that cannot be built says %s", got)
	}
}
