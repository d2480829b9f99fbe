package intake_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/intake"
	"github.com/whyplan/whyplan/explain/internal/plan"
)

func refusalOf(tb testing.TB, input string, budget *intake.Budget) *plan.Refusal {
	tb.Helper()
	result, err := intake.Read(tb.Context(), "", []byte(input), budget)
	var refusal *plan.Refusal
	if !errors.As(err, &refusal) {
		tb.Fatalf("got %d plans and error %v, want a refusal", len(result.Plans), err)
	}
	return refusal
}

func TestWhatIsNoPlan(t *testing.T) {
	const secret = "hunter2"
	json, text := sample(t, "drift", "plan.json"), sample(t, "drift", "plan.txt")
	for name, test := range map[string]struct{ input, code string }{
		"nothing":               {"\ufeff \n", "empty"},
		"prose":                 {"Why does " + secret + " want to destroy my database?", "not-a-plan"},
		"another tool's error":  {"npm run " + secret + "\nError: Cannot find module 'x'\n", "not-a-plan"},
		"configuration":         {"resource \"demo_db\" \"a\" {\n  password = \"" + secret + "\"\n}\n", "configuration"},
		"state":                 {`{"version":4,"terraform_version":"1.9.8","lineage":"` + secret + `"}`, "state-file"},
		"state in a fence":      {"```\n" + `{"format_version":"1.0","values":{"x":"` + secret + `"}}` + "\n```", "state-file"},
		"state as text":         {"# demo_db.a:\nresource \"demo_db\" \"a\" {\n    id = \"" + secret + "\"\n}\n", "state-file"},
		"encrypted":             {`{"meta":{},"encrypted_data":"` + secret + `"}`, "encrypted-plan"},
		"other JSON":            {`[{"name":"` + secret + `"}]`, "other-json"},
		"cut-off JSON":          {json[:len(json)/2], "cut-off"},
		"cut-off second plan":   {json + json[:len(json)/2], "cut-off"},
		"end of JSON":           {json[len(json)/8:], "cut-off"},
		"cut-off gzip":          {gzipped(json)[:200], "cut-off"},
		"cut off in the legend": {strings.Split(text, "  # ")[0], "cut-off"},
		"cut off in refresh":    {"demo_db.a: Refreshing state... [id=" + secret + "]", "cut-off"},
		"only the totals":       {"Plan: 3 to add, 0 to change, 3 to destroy.", "cut-off"},
		"failure with no error": {"Planning failed. Terraform encountered an error while generating this plan.", "cut-off"},
		"lines with no marker":  {`~ password = "a" -> "` + secret + `"`, "fragment"},
		"stream with no plan":   {`{"@level":"info","type":"version","terraform":"1.9.8"}`, "json-stream"},
		"saved by 0.11":         {"tfplan\x02\xff" + secret, "old-saved-plan"},
		"screenshot":            {"\x89PNG\r\n\x1a\n" + secret, "image"},
		"binary":                {"\x7fELF\x02\x01\x01\x00" + secret, "binary"},
		"link":                  {"https://ci.example.com/" + secret, "link"},
	} {
		t.Run(name, func(t *testing.T) {
			refusal := refusalOf(t, test.input, intake.NewBudget(limits))
			if refusal.Code != test.code || refusal.Remedy == "" || strings.Contains(refusal.Problem+refusal.Remedy, secret) {
				t.Errorf("got %+v, want code %s", *refusal, test.code)
			}
		})
	}
}

func TestSavedPlanIsHandedOn(t *testing.T) {
	saved := sample(t, "drift", "plan.tfplan")
	result, err := intake.Read(t.Context(), "", []byte(gzipped(saved)), intake.NewBudget(limits))
	if err != nil || string(result.Saved) != saved {
		t.Errorf("got %d bytes and error %v, want the %d of the zip", len(result.Saved), err, len(saved))
	}
}

func TestBudgetIsShared(t *testing.T) {
	text := sample(t, "drift", "plan.txt")
	budget := intake.NewBudget(plan.Limits{Bytes: int64(2 * len(text)), Depth: 200})
	for _, input := range []string{text, gzipped(text)} {
		if _, err := intake.Read(t.Context(), "", []byte(input), budget); err != nil {
			t.Fatal(err)
		}
	}
	if code := refusalOf(t, text, budget).Code; code != plan.TooLarge {
		t.Errorf("got code %s for the input past the limit", code)
	}
}

func TestLimitsCostLittleMemory(t *testing.T) {
	const limit = 1 << 20
	const opening = "# a_b.c must be replaced\n-/+ resource \"a_b\" \"c\" {\n"
	fill := func(start, part string) string { return start + strings.Repeat(part, (limit-len(start))/len(part)) }
	for name, input := range map[string]string{
		"gzip bomb":       strings.Repeat(gzipped(strings.Repeat("\n", limit)), 1000),
		"deep JSON":       fill(`{"format_version":"1.2","resource_changes":[{"change":{"after":`, "["),
		"deep arrays":     fill("", "["),
		"deep text":       opening + strings.Repeat("a {\n", 1000),
		"hidden elements": opening + "a = [\n" + strings.Repeat("# (999 unchanged elements hidden)\n~ {\n~ a = 1 -> 2 # forces replacement\n},\n", 1000),
		"deep key of old": fill("-/+ a_b.c (new resource required)\n  a", ".a")[:limit-10] + `: "x"`,
		"many values":     fill(opening+"a = [\n", "1,\n"),
		"many errors":     strings.Repeat("│ Error: x\n╵\n", 30_000),
		"many messages":   fill("", `{"@level":1}`),
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			refusal := refusalOf(t, input, intake.NewBudget(plan.Limits{Bytes: limit, Depth: 200}))
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; refusal.Code != plan.TooLarge || allocated > 80<<20 {
				t.Errorf("got code %s after allocating %d MiB", refusal.Code, allocated>>20)
			}
		})
	}
}

func TestTooManyUnits(t *testing.T) {
	if code := refusalOf(t, eachLine("[u{n}] ")(strings.Repeat("\n", 10_001)), intake.NewBudget(limits)).Code; code != plan.TooLarge {
		t.Errorf("got code %s", code)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, file := range []string{"plan.txt", "plan.jsonl"} {
		if _, err := intake.Read(ctx, "", []byte(sample(t, "grant-drift", file)), intake.NewBudget(limits)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

// A reader who sees no warning will take the report for the whole plan.
func TestCutOffTextNeverLooksComplete(t *testing.T) {
	for _, name := range casesWith(t, "plan.txt") {
		text := sample(t, name, "plan.txt")
		for end := strings.LastIndex(text, "\nPlan: "); end > 0; end = strings.LastIndexByte(text[:end], '\n') {
			result, err := intake.Read(t.Context(), "", []byte(text[:end]), intake.NewBudget(limits))
			if err == nil && !result.Plans[0].Incomplete {
				t.Fatalf("%s looks complete when cut at byte %d", name, end)
			}
		}
	}
}
