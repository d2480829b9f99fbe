package explain_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/explain/testdata"
)

var update = flag.Bool("update", false, "rewrite the recorded reports, and the manual's figures on accuracy")

// input is a choice among the files of a case.
type input struct {
	name, file          string
	saved, source, base bool
	// pasted puts the sources above the file, as a bug report does.
	pasted bool
}

var inputs = []input{
	{name: "full", file: "plan.json", saved: true, source: true, base: true},
	{name: "json+source", file: "plan.json", source: true},
	{name: "json+saved", file: "plan.json", saved: true},
	{name: "saved", file: "plan.tfplan"},
	{name: "json", file: "plan.json"},
	{name: "text", file: "plan.txt"},
	{name: "paste", file: "plan.txt", pasted: true},
	{name: "log", file: "plan.jsonl"},
}

// labelledCase is a case.json. Its answers follow from how the case was built; docs/development.md has the format.
type labelledCase struct {
	Tool                string
	Triggers, Changes   []label
	Perpetual, Canaries bool
	Shows               []string
	Renames             map[string]string
	Failure             *struct{ Address, Origin string }
	KnownMisses         map[string][]measure `json:"known_misses"`

	name, dir string
	// reports explains the case once, with each input whose files it has.
	reports func() (map[string]*report.Report, error)
}

type label struct {
	Address, Path, Origin, Location, File string
	Cause                                 report.Cause
	Kind                                  report.Kind
	Also                                  []report.Cause
	Perpetual                             bool
}

var loadCases = sync.OnceValues(func() (cases []*labelledCase, err error) {
	for _, name := range testdata.Names("case.json") {
		c := &labelledCase{name: name, dir: testdata.Path(name)}
		c.reports = sync.OnceValues(c.explain)
		data, err := os.ReadFile(filepath.Join(c.dir, "case.json"))
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data, c); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
})

func (c *labelledCase) explain() (map[string]*report.Report, error) {
	reports := map[string]*report.Report{}
	return reports, c.eachCall(func(input string, given []explain.Input, options explain.Options) (err error) {
		reports[input], err = explain.Plans(context.Background(), given, options)
		return err
	})
}

// eachCall gives the arguments for each input whose files the case has.
func (c *labelledCase) eachCall(call func(input string, given []explain.Input, options explain.Options) error) error {
	files := os.DirFS(c.dir)
	for _, in := range inputs {
		data, err := fs.ReadFile(files, in.file)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if in.pasted && err == nil {
			data, err = bugReport(files, data)
		}
		var options explain.Options
		if in.saved && err == nil {
			options.SavedPlan, err = fs.ReadFile(files, "plan.tfplan")
		}
		if err != nil {
			return err
		}
		if in.source {
			options.Source = &explain.Tree{FS: files, Dir: "src"}
		}
		if in.base {
			options.Base = &explain.Tree{FS: files, Dir: "base"}
		}
		if err := call(in.name, []explain.Input{{Name: in.file, Data: data}}, options); err != nil {
			return fmt.Errorf("%s, %s: %w", c.name, in.name, err)
		}
	}
	return nil
}

// bugReport pastes the root module's files, and nothing of the modules that it calls.
func bugReport(files fs.FS, plan []byte) ([]byte, error) {
	names, err := fs.Glob(files, "src/*.tf")
	var sources []byte
	for _, name := range names {
		data, unreadable := fs.ReadFile(files, name)
		sources, err = append(sources, data...), errors.Join(err, unreadable)
	}
	return fmt.Appendf(nil, "We have:\n\n```hcl\n%s```\n\nThe plan:\n\n```\n%s```\n", sources, plan), err
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func labelledCases(t *testing.T) []*labelledCase {
	t.Helper()
	cases, err := loadCases()
	check(t, err)
	return cases
}

// eachReport visits the reports of a case in the order of the inputs.
func (c *labelledCase) eachReport(t *testing.T, visit func(input string, r *report.Report)) {
	t.Helper()
	reports, err := c.reports()
	check(t, err)
	for _, in := range inputs {
		if r := reports[in.name]; r != nil {
			visit(in.name, r)
		}
	}
}

// eachCase runs a parallel subtest for each case.
func eachCase(t *testing.T, test func(t *testing.T, c *labelledCase)) {
	for _, c := range labelledCases(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

func explainCase(t *testing.T, name, input string) *report.Report {
	t.Helper()
	cases := labelledCases(t)
	reports, err := cases[slices.IndexFunc(cases, func(c *labelledCase) bool { return c.name == name })].reports()
	check(t, err)
	return reports[input]
}

func TestEveryReportIsWhole(t *testing.T) {
	eachCase(t, func(t *testing.T, c *labelledCase) {
		c.eachReport(t, func(input string, r *report.Report) {
			if _, err := explain.ReadReport(storedForm(t, r)); err != nil {
				t.Errorf("%s: %v", input, err)
			}
			for _, replacement := range r.Replacements {
				for _, trigger := range replacement.Triggers {
					explains := func(line report.Line) bool { return line.Forces == trigger.Path }
					if trigger.Path != "" && input != "log" && !slices.ContainsFunc(replacement.Diff, explains) {
						t.Errorf("%s: no line of %s carries the explanation of %s", input, replacement.Address, trigger.Path)
					}
				}
			}
		})
	})
}
