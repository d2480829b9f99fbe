package savedplan_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/whyplan/whyplan/explain/internal/jsonplan"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/savedplan"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/textplan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/explain/testdata"
)

var limits = plan.Limits{Bytes: 256 << 20, Depth: 200}

func file(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func saved(t testing.TB, dir string) *plan.Plan {
	t.Helper()
	p, err := savedplan.Read(t.Context(), file(t, dir+"/plan.tfplan"), limits)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func shown(t testing.TB, dir string) *plan.Plan {
	t.Helper()
	p, _, err := jsonplan.Read(t.Context(), file(t, dir+"/plan.json"), limits)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func printed(t testing.TB, dir string) *plan.Plan {
	t.Helper()
	plans, err := textplan.Read(t.Context(), file(t, dir+"/plan.txt"), limits)
	if err != nil || len(plans) != 1 {
		t.Fatalf("%d plans, error %v", len(plans), err)
	}
	return plans[0]
}

// eachCase runs a test on every real plan that comes as JSON and as a saved plan.
func eachCase(t *testing.T, test func(t *testing.T, dir string)) {
	found := testdata.Glob("plan.json")
	if len(found) < 50 {
		t.Fatalf("only %d cases", len(found))
	}
	for _, name := range found {
		if _, err := os.Stat(filepath.Dir(name) + "/plan.tfplan"); err == nil {
			t.Run(filepath.Base(filepath.Dir(name)), func(t *testing.T) { test(t, filepath.Dir(name)) })
		}
	}
}

func TestGivesTheModelOfTheJSON(t *testing.T) {
	options := gocmp.Options{
		cmpopts.EquateEmpty(),
		cmpopts.IgnoreFields(plan.Plan{}, "Workspace", "Evidence", "MarksIncomplete", "Previous", "Requested", "Config", "Notes", "Variables", "Tool"),
		gocmp.Transformer("decode", func(l value.Lazy) string {
			unmarked := value.Lazy{JSON: l.JSON, UnknownMask: l.UnknownMask}
			return fmt.Sprint(unmarked.Value())
		}),
		cmpopts.SortSlices(func(a, b *plan.Change) bool { return a.Address+a.Deposed < b.Address+b.Deposed }),
		cmpopts.SortSlices(func(a, b *plan.Object) bool { return a.Address+a.Deposed < b.Address+b.Deposed }),
		cmpopts.SortSlices(func(a, b *plan.Output) bool { return a.Name < b.Name }),
		cmpopts.SortSlices(func(a, b plan.Attribute) bool { return a.Address.At(a.Path) < b.Address.At(b.Path) }),
		cmpopts.SortSlices(func(a, b value.Path) bool { return a.String() < b.String() }),
		cmpopts.IgnoreUnexported(plan.Change{}),
		cmpopts.SortSlices(cmp.Less[string]),
	}
	eachCase(t, func(t *testing.T, dir string) {
		want, got := shown(t, dir), saved(t, dir)
		if diff := gocmp.Diff(want, got, options); diff != "" {
			t.Errorf("-JSON +saved:\n%s", diff)
		}
		if want.Tool != "" && got.Tool != want.Tool {
			t.Errorf("tool %q, want %q", got.Tool, want.Tool)
		}
		for name, v := range want.Variables { // The JSON has converted defaults to their types.
			if v.IsScalar() && !value.Alike(v, got.Variables[name]) || got.Variables[name].Kind == value.Absent {
				t.Errorf("var.%s is %v, want %v", name, got.Variables[name], v)
			}
		}
		if !got.MarksIncomplete || !got.Config.Root.FromSource || len(got.Notes) > 0 && !got.Errored {
			t.Errorf("marks incomplete %v, notes %v", got.MarksIncomplete, got.Notes)
		}
	})
}

func TestSourcesMatchEveryFormOfTheirPlan(t *testing.T) {
	eachCase(t, func(t *testing.T, dir string) {
		for form, p := range map[string]*plan.Plan{"JSON": shown(t, dir), "saved": saved(t, dir), "text": printed(t, dir)} {
			sources, notes, err := source.Load(t.Context(), source.Checkout{FS: os.DirFS(dir), Dir: "src"}, limits)
			if err != nil {
				t.Fatal(err)
			}
			notes = slices.DeleteFunc(append(notes, source.Overlay(p, sources)...), func(note prose.Text) bool {
				return note[0].Text == "The sources lack " // No case keeps what init installed.
			})
			if len(notes) > 0 || p.Config.Root != sources.Root {
				t.Errorf("%s: the sources were not taken: %v", form, notes)
			}
		}
	})
}

func TestMergesWithEveryFormOfItself(t *testing.T) {
	eachCase(t, func(t *testing.T, dir string) {
		json, text := shown(t, dir), printed(t, dir)
		errors := len(text.Diagnostics)
		for _, p := range []*plan.Plan{json, text} {
			if err := savedplan.Merge(p, saved(t, dir)); err != nil {
				t.Fatal(p.Evidence, err)
			}
			if !p.Config.Root.FromSource || !slices.Contains(p.Evidence, report.EvidenceSavedPlan) {
				t.Errorf("%v: the evidence was not added", p.Evidence)
			}
		}
		if json.MarksIncomplete || !text.MarksIncomplete || len(text.Diagnostics) != errors {
			t.Error("the JSON must keep its marks, and the text its errors")
		}
	})
}
