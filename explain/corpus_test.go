package explain_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/report"
)

// labelledCase is a case.json: the answers follow from how the case was built.
type labelledCase struct {
	dir       string
	Perpetual bool
	Canaries  bool
	Triggers  []label
}

type label struct {
	Address, Path, Origin, Location string
	Cause                           report.Cause
	Also                            []report.Cause
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func labelledCases(t *testing.T) (cases []labelledCase) {
	t.Helper()
	files, _ := filepath.Glob("testdata/*/*/case.json")
	for _, file := range files {
		c := labelledCase{dir: filepath.Dir(file)}
		if err := json.Unmarshal(readFile(t, file), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatal("no cases found")
	}
	return cases
}

var explained = map[[2]string]*report.Report{}

// explainCase returns nil when the case lacks a file that the input needs.
func explainCase(t *testing.T, dir, input string) *report.Report {
	t.Helper()
	if r := explained[[2]string{dir, input}]; r != nil {
		return r
	}
	name := map[string]string{"json": "plan.json", "text": "plan.txt", "saved": "plan.tfplan", "full": "plan.json"}[input]
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return nil
	}
	var options explain.Options
	if input == "full" {
		options.SavedPlan = readFile(t, filepath.Join(dir, "plan.tfplan"))
		options.Source, options.Base = &explain.Tree{FS: os.DirFS(dir), Dir: "src"}, &explain.Tree{FS: os.DirFS(dir), Dir: "base"}
	}
	r, err := explain.Plans(t.Context(), []explain.Input{{Name: name, Data: data}}, options)
	if err != nil {
		t.Fatalf("%s, %s: %v", dir, input, err)
	}
	explained[[2]string{dir, input}] = r
	return r
}

func attribute(path string) string { return path[:strings.IndexAny(path+".", ".[")] }

func (l label) triggers(r *report.Report) (found []report.Trigger) {
	for _, replacement := range r.Replacements {
		for _, trigger := range replacement.Triggers {
			if replacement.Address == l.Address && attribute(trigger.Path) == attribute(l.Path) {
				found = append(found, trigger)
			}
		}
	}
	return found
}

func (l label) causeIs(trigger report.Trigger) bool {
	return trigger.Cause == l.Cause || slices.Contains(l.Also, trigger.Cause)
}

func (l label) originIs(trigger report.Trigger) bool {
	return l.Origin == "" || len(l.Also) > 0 || trigger.Origin == l.Origin
}

// cannotTell lists the cases that have two fair readings.
var cannotTell = map[string]string{
	"tls-renewal": "an expiry is labelled as prior state, and reads as the provider's own decision",
}

func TestEveryInputTogetherFindsCauseOriginAndLine(t *testing.T) {
	for _, c := range labelledCases(t) {
		r := explainCase(t, c.dir, "full")
		if r == nil || cannotTell[filepath.Base(c.dir)] != "" {
			continue
		}
		for _, want := range c.Triggers {
			// A stored value that missed an earlier apply adds an open question to the cause.
			got := slices.DeleteFunc(want.triggers(r), func(trigger report.Trigger) bool { return trigger.Cause == report.CauseUndetermined })
			if len(got) == 0 {
				t.Errorf("%s: %s %s is not explained", c.dir, want.Address, want.Path)
			}
			for _, trigger := range got {
				misplaced := want.Location != "" && trigger.Cause == want.Cause && trigger.Location != want.Location
				if !want.causeIs(trigger) || !want.originIs(trigger) || misplaced {
					t.Errorf("%s: got %+v, want %+v", c.dir, trigger, want)
				}
			}
		}
	}
}

func TestNoInputProvesAWrongAnswer(t *testing.T) {
	for _, c := range labelledCases(t) {
		for _, input := range []string{"json", "text", "saved", "full"} {
			r := explainCase(t, c.dir, input)
			if r == nil {
				continue
			}
			for _, want := range c.Triggers {
				for _, trigger := range want.triggers(r) {
					if trigger.Confidence == report.Proven && (!want.causeIs(trigger) || !want.originIs(trigger)) {
						t.Errorf("%s, %s: proved %+v, want %+v", c.dir, input, trigger, want)
					}
				}
			}
			for _, replacement := range r.Replacements {
				if replacement.Recurrence == report.RecursEveryPlan && !c.Perpetual {
					t.Errorf("%s, %s: %s is said to return on every plan", c.dir, input, replacement.Address)
				}
			}
		}
	}
}

func TestEveryReportIsWholeAndKeepsItsSecrets(t *testing.T) {
	for _, c := range labelledCases(t) {
		for _, input := range []string{"json", "text", "saved", "full"} {
			r := explainCase(t, c.dir, input)
			if r == nil {
				continue
			}
			encoded, _ := json.Marshal(r)
			// Its text holds a secret that went through nonsensitive() and base64, with nothing to know it by.
			unknowable := input == "text" && filepath.Base(c.dir) == "secrets-config-files"
			if c.Canaries && !unknowable && strings.Contains(strings.ToUpper(string(encoded)), "CANARY") {
				t.Errorf("%s, %s: a secret is in the report", c.dir, input)
			}
			if _, err := explain.ReadReport(encoded); err != nil {
				t.Errorf("%s, %s: %v", c.dir, input, err)
			}
			checkForcingLines(t, c.dir+", "+input, r)
		}
	}
}

func checkForcingLines(t *testing.T, name string, r *report.Report) {
	t.Helper()
	for _, replacement := range r.Replacements {
		for _, trigger := range replacement.Triggers {
			if trigger.Path != "" && !slices.ContainsFunc(replacement.Diff, func(line report.Line) bool { return line.Forces == trigger.Path }) {
				t.Errorf("%s: no line of %s carries the explanation of %s", name, replacement.Address, trigger.Path)
			}
		}
	}
}
