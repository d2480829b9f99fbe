package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
)

func (v reviewer) lists(want ...string) {
	v.Helper()
	got := ask[[]string](v, `[...document.querySelectorAll(".resource")].filter(r => r.checkVisibility()).map(r => r.dataset.address)`)
	if d := cmp.Diff(strings.Join(want, "\n"), strings.Join(got, "\n")); d != "" {
		v.Error(d)
	}
}

// search presses the search key, types, and waits for the URL to follow.
func (v reviewer) search(text string) {
	v.Helper()
	// chromedp.KeyEvent would type the slash even though the page cancels it.
	if _, err := chromedp.Call(v.tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"}); err != nil {
		v.Fatal(err)
	}
	v.do(chromedp.KeyEvent(text))
	v.await(fmt.Sprintf(`new URLSearchParams(location.search).get("q") === %q`, text))
}

func TestBrowserFiltersLiveInTheURL(t *testing.T) {
	const table, logs, queue = "module.store.aws_dynamodb_table.receipts", "module.store.aws_cloudwatch_log_group.audit", "aws_sqs_queue.events"
	v := browse(t, false)
	v.open("/samples/data-source-unknown")
	v.search("SQS tags")
	v.lists(queue)
	v.do(chromedp.Reload())
	v.lists(queue)
	v.sees("#filter-state", "showing 1 of")

	v.click("#filter-state button")
	v.await(`location.search === ""`)
	v.do(chromedp.SendKeys(chromedp.CSS(`select[name="action"]`), "Up"))
	v.await(`location.search === "?action=update"`)
	v.lists(queue)

	for query, want := range map[string][]string{
		"module=root&action=update":        {queue},
		"module=module.store&q=log_group":  {logs},
		"cause=data_source_unknown&q=dyna": {table},
		"cause=config":                     nil,
		"q=no-such-thing":                  nil,
	} {
		v.open("/samples/data-source-unknown?" + query)
		v.lists(want...)
	}
}

func TestBrowserFiltersByCauseAndCost(t *testing.T) {
	v := browse(t, true)
	v.upload(browseCase(t, "literal-edited/plan.json"), browseCase(t, "aws-set-block/plan.json"), browseCase(t, "grant-drift/plan.json"))
	link := ask[string](v, "location.pathname")
	v.open(link + "?cause=prior_state")
	v.lists("postgresql_grant.tables")
	v.open(link + "?cost=data_loss")
	v.lists("aws_dynamodb_table.orders")
}

func TestBrowserKeys(t *testing.T) {
	v := browse(t, false)
	v.open("/samples/config")
	v.do(chromedp.KeyEvent("j"))
	v.sees(":focus", "Cause 1")
	v.do(chromedp.KeyEvent("jjk"))
	first := ask[string](v, `document.querySelector(".resource").dataset.address`)
	v.sees(":focus", first)
	v.seesAtOnce(":focus")

	v.search("private[1]")
	v.do(chromedp.KeyEvent(kb.Enter + "j"))
	v.sees(":focus", "private[1]")
}

func TestBrowserFindsAFoldedInstance(t *testing.T) {
	var changes []string
	for i := range 100 {
		changes = append(changes, fmt.Sprintf(`{"address":"random_pet.name[%d]","mode":"managed","type":"random_pet","name":"name","index":%[1]d,
			"change":{"actions":["delete","create"],"before":{"length":2},"after":{"length":3},"replace_paths":[["length"]]}}`, i))
	}
	v := browse(t, true)
	v.paste(`{"format_version":"1.2","planned_values":{},"resource_changes":[` + strings.Join(changes, ",") + `]}`)
	v.lists("random_pet.name[0]")
	v.sees(".list", "and 99 more instances of random_pet.name")

	v.search("[57]")
	v.lists("random_pet.name[57]")

	// A link to something that the filter hides lifts the filter.
	ask[string](v, `location.hash = document.querySelector('[data-address$="[80]"]').id`)
	v.await(`location.search === ""`)
	v.seesAtOnce(":target .row.forces")
}
