package explain_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/report"
)

const onePlan = `{"format_version":"1.2","resource_changes":[{"address":"x_y.z","change":{"actions":["delete","create"],
	"before":{"name":"old"},"after":{"name":"new"},"replace_paths":[["name"]]}}]}`

func explainSource(t testing.TB, source, base string) (*report.Report, error) {
	t.Helper()
	tree := func(text string) *explain.Tree {
		return &explain.Tree{FS: fstest.MapFS{"main.tf": {Data: []byte(text)}}}
	}
	return explain.Plans(t.Context(), []explain.Input{{Data: []byte(onePlan)}}, explain.Options{Source: tree(source), Base: tree(base)})
}

func doubling(seed, format string) string {
	text := "locals {\nl0 = " + seed + "\n"
	for i := range 60 {
		text += fmt.Sprintf("l%d = %s\n", i+1, strings.ReplaceAll(format, "@", fmt.Sprintf("local.l%d", i)))
	}
	return text + "}\n"
}

func named(expression string) string { return `resource "x_y" "z" { name = ` + expression + " }\n" }

func TestCostlySourcesAreCutShort(t *testing.T) {
	for name, source := range map[string]string{
		"strings":  doubling(`"x"`, `"${@}${@}"`) + named("local.l60"),
		"tuples":   doubling(`"x"`, `[@, @]`) + named("jsonencode(local.l60)"),
		"equality": doubling(`"x"`, `{ a = @, b = @ }`) + named("local.l60 == local.l60"),
		"squares":  doubling(`9`, `@ * @`) + named(`"n${local.l60}"`),
		"loops":    named(`[for a in range(999) : [for b in range(999) : [for c in range(999) : "${a}${b}${c}"]]]`),
		"template": named(`"%{for a in range(999)}%{for b in range(999)}%{for c in range(999)}x%{endfor}%{endfor}%{endfor}"`),
		"width":    named(`format("%999999999s", "x")`),
		"exponent": named(`"n${"1e999999999" + 1}${1e999999999}"`),
		"product":  named(`setproduct(range(999), range(999), range(999))`),
		"cycle":    "locals {\na = local.b\nb = [local.a, local.a]\n}\n" + named("local.a"),
		"type":     `variable "v" { type = object({ a = optional(any, [for a in "x" : 1e999999999 + 1]) }) }` + "\n" + named("var.v.a"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r, err := explainSource(t, source, named(`"old"`))
		runtime.ReadMemStats(&after)
		if err != nil || len(r.Replacements[0].Triggers) == 0 || r.Replacements[0].Triggers[0].Location == "" {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 1024 {
			t.Errorf("%s: allocated %d MiB in all", name, allocated)
		}
	}
}

func TestAFunctionThatIsNotAvailableLowersTheConfidence(t *testing.T) {
	for function, want := range map[string]report.Confidence{"lower": report.Proven, "provider::x::lower": report.Likely} {
		source := func(text string) string { return "locals { a = \"" + text + "\" }\n" + named(function+"(local.a)") }
		r, err := explainSource(t, source("NEW"), source("OLD"))
		if err != nil {
			t.Fatal(err)
		}
		if got := r.Replacements[0].Triggers[0]; got.Origin != "local.a" || got.Confidence != want {
			t.Errorf("%s: got %+v", function, got)
		}
	}
}

func FuzzSources(f *testing.F) {
	for _, expression := range []string{
		`merge({ a = "new" }, {}...)["a"]`, `[for k, v in { a = "new" } : v if k != ""][0]`, `try(local.x[*].y, coalesce(null, "new"))`,
		`element(flatten([["new"], []]), 3)`, `lookup({ a = 1 }, "b", true ? "new" : x_y.z.id)`, `one(toset(module.m[*].o))`,
	} {
		f.Add(expression, `"old"`)
	}
	f.Fuzz(func(t *testing.T, source, base string) {
		if r, err := explainSource(t, named(source), named(base)); err == nil && len(r.Replacements) != 1 {
			t.Errorf("got %d replacements", len(r.Replacements))
		}
	})
}

// wide gives a map of nodes behind a module, and a consumer for each that picks
// its node out of the whole collection.
func wide(size int, pick string) (plan, root string) {
	var changes, nodes []string
	for i := range size {
		nodes = append(nodes, fmt.Sprintf("n%04d = {}", i))
		changes = append(changes, fmt.Sprintf(`{"address":"module.node[\"n%04d\"].x_y.z","change":{"actions":["delete","create"],"replace_paths":[["name"]],
			"before":{"id":"v%04[1]d","name":"old"},"after":{"name":"new"},"after_unknown":{"id":true}}},
			{"address":"x_y.reader[%[1]d]","change":{"actions":["delete","create"],"replace_paths":[["node"]],
			"before":{"node":"v%04[1]d"},"after":{},"after_unknown":{"node":true}}}`, i))
	}
	return `{"format_version":"1.2","resource_changes":[` + strings.Join(changes, ",") + `]}`,
		"locals {\nname = \"new\"\nnodes = {" + strings.Join(nodes, ",") + "}\nids = { for k, m in module.node : k => m.id }\n}\n" +
			"module \"node\" {\nsource = \"./node\"\nfor_each = local.nodes\nname = local.name\n}\n" +
			"resource \"x_y\" \"reader\" {\ncount = length(local.nodes)\nnode = " + pick + "\n}\n"
}

func explainWide(t *testing.T, size int, pick string) *report.Report {
	t.Helper()
	plan, root := wide(size, pick)
	source := fstest.MapFS{
		"main.tf":      {Data: []byte(root)},
		"node/main.tf": {Data: []byte("variable \"name\" {}\n" + named("var.name") + "output \"id\" { value = x_y.z.id }\n")},
	}
	r, err := explain.Plans(t.Context(), []explain.Input{{Data: []byte(plan)}}, explain.Options{Source: &explain.Tree{FS: source}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestManyInstancesThatPickFromOneCollectionStayWithinTheBound(t *testing.T) {
	r := explainWide(t, 1000, "element(values(local.ids), count.index)")
	if len(r.Roots) != 1 || r.Roots[0].Origin != "local.name" || len(r.Plans[0].Notes) > 0 {
		t.Errorf("got %q and notes %v", r.Verdict, r.Plans[0].Notes)
	}
}

func TestRunningOutOfWorkIsNotTakenForAnImpureFunction(t *testing.T) {
	r := explainWide(t, 300, "[for i, id in values(local.ids) : [for other in local.ids : id][0] if i == count.index || length(range(i + count.index)) < 0][0]")
	if len(r.Plans[0].Notes) == 0 {
		t.Fatal("the bound was not reached")
	}
	for _, root := range r.Roots {
		if root.Origin != "local.name" && root.Cause != report.CauseUndetermined {
			t.Errorf("got %s at %s", root.Kind, root.Origin)
		}
	}
}
