package intake_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/intake"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/explain/testdata"
)

var limits = plan.Limits{Bytes: 256 << 20, Depth: 200}

func read(tb testing.TB, input string) []*plan.Plan {
	tb.Helper()
	result, err := intake.Read(tb.Context(), "", []byte(input), intake.NewBudget(limits))
	if err != nil {
		tb.Fatalf("refused: %v", err)
	}
	return result.Plans
}

func readOne(tb testing.TB, input string) *plan.Plan {
	tb.Helper()
	plans := read(tb, input)
	if len(plans) != 1 {
		tb.Fatalf("got %d plans, want 1", len(plans))
	}
	return plans[0]
}

// sample returns a file of a case, or "" if the case has none of that name.
func sample(tb testing.TB, name, file string) string {
	tb.Helper()
	data, err := os.ReadFile(testdata.Path(name, file))
	if err != nil && !os.IsNotExist(err) {
		tb.Fatal(err)
	}
	return string(data)
}

// misread lists the cases that a reader gets wrong in one form.
var misread = map[string]string{
	"failed-type-gone": "its text is only an error, which joins the plan before it",
}

func casesWith(tb testing.TB, files ...string) []string {
	tb.Helper()
	var names []string
	for _, name := range testdata.Names("case.json") {
		if misread[name] == "" && !slices.ContainsFunc(files, func(file string) bool { return sample(tb, name, file) == "" }) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		tb.Fatalf("no case has %v", files)
	}
	return names
}

// actions lists what a plan does, in words that every format can give.
func actions(p *plan.Plan) []string {
	var lines []string
	for _, c := range p.Changes {
		if c.Action() != report.ActionNone || c.PreviousAddress != "" || c.Importing {
			lines = append(lines, fmt.Sprint(c.Address, " ", c.Action(), " from=", c.PreviousAddress, " import=", c.Importing))
		}
	}
	slices.Sort(lines)
	return lines
}

// everything spells out all that a reader found.
func everything(p *plan.Plan) []string {
	lines := []string{fmt.Sprint("errored=", p.Errored, " incomplete=", p.Incomplete, " ", p.Diagnostics)}
	for _, c := range slices.Concat(p.Changes, p.Drift) {
		lines = append(lines, fmt.Sprint(c.Address, c.Actions, c.Reason, c.ReplacePaths), fmt.Sprint(c.Before.Value()), fmt.Sprint(c.After.Value()))
	}
	for _, o := range p.Outputs {
		lines = append(lines, fmt.Sprint(o.Name, o.Actions, o.Before.Value(), o.After.Value()))
	}
	return lines
}

func TestTextAgreesWithJSON(t *testing.T) {
	for _, name := range casesWith(t, "plan.txt", "plan.json") {
		t.Run(name, func(t *testing.T) {
			comparePlans(t, readOne(t, sample(t, name, "plan.txt")), readOne(t, sample(t, name, "plan.json")))
		})
	}
}

// The files are one plan by Terraform 1.11.4, of 179 replacements whose values
// are random trees of strings that look like plan syntax.
func TestTextAgreesWithJSONOnRandomValues(t *testing.T) {
	text, errText := os.ReadFile("testdata/random-values.txt.gz")
	json, errJSON := os.ReadFile("testdata/random-values.json.gz")
	if errText != nil || errJSON != nil {
		t.Fatal(errText, errJSON)
	}
	comparePlans(t, readOne(t, string(text)), readOne(t, string(json)))
}

func comparePlans(t *testing.T, text, json *plan.Plan) {
	t.Helper()
	if diff := cmp.Diff(actions(json), actions(text)); diff != "" {
		t.Fatalf("actions (-json +text):\n%s", diff)
	}
	if text.Incomplete || text.Errored != json.Errored {
		t.Errorf("incomplete %v, errored %v: %v", text.Incomplete, text.Errored, text.Notes)
	}
	for _, shown := range text.Changes {
		compareChange(t, shown, json.Changes[slices.IndexFunc(json.Changes, func(c *plan.Change) bool { return c.Address == shown.Address })])
	}
}

func compareChange(t *testing.T, shown, whole *plan.Change) {
	t.Helper()
	if whole.Reason != "" && shown.Action() != report.ActionForget && shown.Reason != whole.Reason || shown.Order() != whole.Order() || shown.Instance != whole.Instance {
		t.Errorf("%s: got %q %q %v, want %q %q %v", shown.Address, shown.Reason, shown.Order(), shown.Instance, whole.Reason, whole.Order(), whole.Instance)
	}
	for _, path := range shown.ReplacePaths {
		if len(whole.ReplacePaths) > 0 && !slices.ContainsFunc(whole.ReplacePaths, func(p value.Path) bool { return strings.HasPrefix(anyIndex(p), anyIndex(path)) }) {
			t.Errorf("%s: %s is not among %v", shown.Address, path, whole.ReplacePaths)
		}
	}
	if !isPartOf(shown.Before.Value(), whole.Before.Value()) {
		t.Errorf("%s before:\n%v\nis not part of\n%v", shown.Address, shown.Before.Value(), whole.Before.Value())
	}
	if !isPartOf(shown.After.Value(), whole.After.Value()) {
		t.Errorf("%s after:\n%v\nis not part of\n%v", shown.Address, shown.After.Value(), whole.After.Value())
	}
}

// anyIndex leaves out positions, which text cannot give when it hides blocks.
func anyIndex(path value.Path) string { return string(address.Name(path.String()).Keyless()) }

// isPartOf allows for what text hides: members, secrets, the order of a set,
// the layout of JSON and the last line end of a heredoc.
func isPartOf(shown, whole value.Value) bool {
	shownJSON, isJSON := shown.Embedded()
	switch {
	case shown.Kind == value.Withheld, shown.IsEmpty() && whole.IsEmpty():
		return true
	case isJSON:
		wholeJSON, _ := whole.Embedded()
		return isPartOf(shownJSON, wholeJSON)
	case shown.Kind != whole.Kind:
		return false
	}
	for _, field := range shown.Fields() {
		if !isPartOf(field.Value, whole.Get(field.Name)) {
			return false
		}
	}
	for _, item := range shown.Items() {
		if !slices.ContainsFunc(whole.Items(), func(candidate value.Value) bool { return isPartOf(item, candidate) }) {
			return false
		}
	}
	return strings.TrimSuffix(shown.Text, "\n") == strings.TrimSuffix(whole.Text, "\n")
}

func TestStreamAgreesWithText(t *testing.T) {
	for _, name := range casesWith(t, "plan.txt", "plan.jsonl") {
		t.Run(name, func(t *testing.T) {
			text, stream := readOne(t, sample(t, name, "plan.txt")), readOne(t, "Terraform v1.9.8\non linux_amd64\n"+sample(t, name, "plan.jsonl"))
			if diff := cmp.Diff(actions(text), actions(stream)); diff != "" {
				t.Errorf("actions (-text +stream):\n%s", diff)
			}
			if diff := cmp.Diff(text.Diagnostics, stream.Diagnostics); diff != "" {
				t.Errorf("errors (-text +stream):\n%s", diff)
			}
			if !stream.NoAttributes || stream.Incomplete || stream.Errored != text.Errored {
				t.Errorf("no attributes %v, incomplete %v, errored %v", stream.NoAttributes, stream.Incomplete, stream.Errored)
			}
		})
	}
}
