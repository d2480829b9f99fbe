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
