package source_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func TestFallsBackToWhatIsLeft(t *testing.T) {
	const n = 5_000
	times, local := strings.Repeat, func(expression string) string { return "locals {\n  a = " + expression + "\n}\n" }
	const deep, large, invalid = "too deep", "their size", "invalid syntax"
	for name, test := range map[string]struct{ text, want string }{
		"syntax.tf":      {local(`"CANARY" CANARY`), invalid},
		"unclosed.tf":    {"locals {\n a = \"CANARY\"", invalid},
		"twice.tf":       {"variable \"v\" {}\nvariable \"v\" {}", "declared twice"},
		"brackets.tf":    {local(times("[", n) + times("]", n)), deep},
		"blocks.tf":      {times("a {\n", n) + times("}\n", n), deep},
		"negations.tf":   {local("(" + times("!\n", n) + "true)"), deep},
		"sums.tf":        {local("{for k in x : k =>\n" + times("1\n+\n", n) + "1}"), deep},
		"nested-sums.tf": {local(times("(", 50) + "1" + times(times("+1", 100)+")", 50)), deep},
		"conditions.tf":  {local(times(`a ? "b" : `, n) + "1"), deep},
		"splats.tf":      {local("a" + times("[*]", n)), deep},
		"templates.tf":   {local(times(`"${`, n) + "1" + times(`}"`, n)), deep},
		"directives.tf":  {local(`"` + times("%{if a}", n) + times("%{endif}", n) + `"`), deep},
		"lost-braces.tf": {times("a {\n b = x::}()\n", 4*n), invalid},
		"one-block.tf":   {"z {\n" + times("a {\n b = x::}()\n", 4*n) + "}", large},
		"digits.tf":      {local(times("1", n)), large},
		"comments.tf":    {times("/* ", 100*n), large},
		"heredoc.tf":     {local("<<EOT\n" + times("a\n", 10*n) + "EOT"), large},
		"tokens.tf":      {local("[" + times("1,", 200*n) + "]"), large},
		"bytes.tf":       {times(" ", 9<<20), large},
		"arrays.tf.json": {`{"locals": {"a": ` + times("[", n) + times("]", n) + "}}", deep},
		"string.tf.json": {`{"locals": {"a": "${` + times("-", n) + `1}"}}`, deep},
		"cut.tf.json":    {`{"locals": {"a": "CANARY`, invalid},
	} {
		revision, notes := files{name: test.text, "main.tf": "locals { kept = 1 }"}.load(t, ".")
		if !strings.Contains(notes, test.want+": "+name) || strings.Contains(notes, "CANARY") {
			t.Errorf("%s: note %q", name, notes)
		}
		if !revision.Root.Damaged || revision.Root.Locals["kept"] == nil {
			t.Errorf("%s: the rest of the module was not kept as damaged", name)
		}
	}
}

func TestTakesLongFilesThatAreNotDeep(t *testing.T) {
	var text strings.Builder
	for i := range 2_000 {
		fmt.Fprintf(&text, "resource \"a_b\" \"r%d\" {\n  a = var.x[0] ? -1 : 2\n}\n", i)
	}
	text.WriteString("locals {\n  list = [" + strings.Repeat("a.b[0],", 2_000) + "]\n  map = {\n" + strings.Repeat("\"k\" : a.b\n", 2_000) + "}\n")
	text.WriteString("  script = <<EOT\n" + strings.Repeat("echo ${var.x} /tmp/*\n", 2_000) + "EOT\n  huge = 1e999999999\n}\n")
	revision, notes := files{"main.tf": text.String()}.load(t, ".")
	equal(t, notes, "")
	equal(t, quote(revision.Root.Resources["a_b.r1999"].Body.Place), `main.tf:5998 resource "a_b" "r1999"`)
	equal(t, revision.Root.Locals["huge"].Constant, value.Value{})
}

func countModules(module *config.Module) int {
	if module == nil {
		return 0
	}
	count := 1
	for _, call := range module.Calls {
		count += countModules(call.Module)
	}
	return count
}

func TestBoundsModuleCalls(t *testing.T) {
	revision, notes := files{"main.tf": `module "m" { source = "./m" }`, "m/main.tf": `module "up" { source = "../" }`}.load(t, ".")
	if !strings.Contains(notes, "calls itself: module.m.module.up") || countModules(revision.Root) != 2 {
		t.Errorf("a cycle gives %d modules and %q", countModules(revision.Root), notes)
	}
	doubling := files{}
	for i := range 40 {
		doubling[strconv.Itoa(i)+"/main.tf"] = fmt.Sprintf("module \"a\" { source = \"../%d\" }\nmodule \"b\" { source = \"../%[1]d\" }", i+1)
	}
	revision, notes = doubling.load(t, "0")
	if !strings.Contains(notes, "too many module calls") || countModules(revision.Root) > 20_000 {
		t.Errorf("a doubling tree gives %d modules", countModules(revision.Root))
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("resource \"a\" \"b\" {\n dynamic \"d\" {\n for_each = [for x in var.y : \"${x}\"]\n content { a = -1 }\n }\n depends_on = [\"a.c\"]\n}")
	f.Add("variable \"v\" {\n type = \"list\"\n default = {a = <<E\nx\nE\n}\n}\nmodule \"m\" { source = \"./\" }")
	f.Add(`{"resource": {"a": {"b": {"n": "\n${f(\"x\")[*].y}%{for a in b}${a}%{endfor}", "depends_on": ["a.c"], "dynamic": {"d": {"for_each": [], "content": {}}}}}}}`)
	f.Add(`{"variable": {"v": {"type": "object({a = optional(string)})"}}, "locals": [{"a": 1e5}], "output": {"o": {"value": null}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		tree := files{"a.tf": text, "b.tf.json": text, "terraform.tfvars.json": text}
		first, _ := tree.load(t, ".")
		second, _ := tree.load(t, ".")
		first.Root.Damaged, second.Root.Damaged = false, false
		if notes := plain(source.Overlay(&plan.Plan{Config: first}, second)); strings.Contains(notes, "do not match") {
			t.Errorf("the sources differ from themselves: %s", notes)
		}
	})
}

// BenchmarkLoad shows growth: the time for each resource should stay level.
func BenchmarkLoad(b *testing.B) {
	for _, size := range []int{1_000, 10_000} {
		var text strings.Builder
		for i := range size {
			fmt.Fprintf(&text, "resource \"a_b\" \"r%d\" {\n  name = \"${var.prefix}-%[1]d\"\n  tags = { team = \"core\" }\n}\n", i)
		}
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				revision, _ := files{"main.tf": text.String()}.load(b, ".")
				if len(revision.Root.Resources) != size {
					b.Fatal("resources are missing")
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/resource")
		})
	}
}
