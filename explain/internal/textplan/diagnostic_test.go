package textplan_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/plan"
)

const framedError = `╷
│ Error: Invalid count argument
│ 
│   with module.app.demo_rule.a["x y"],
│   on app/main.tf line 12, in resource "demo_rule" "a":
│   12:   count = demo_db.main.id == "hunter2" ? 1 : 0 # ask Sam
│     ├────────────────
│     │ var.token is "hunter2"
│ 
│ The "count" value depends on resource attributes that cannot be
│ determined until apply.
╵
`

func TestErrorInEveryForm(t *testing.T) {
	want := []plan.Diagnostic{{
		Summary: "Invalid count argument", Detail: `The "count" value depends on resource attributes that cannot be determined until apply.`,
		Address: `module.app.demo_rule.a["x y"]`, Location: "app/main.tf:12", References: "demo_db.main.id var.token",
	}}
	bare := regexp.MustCompile(`(?m)^[╷╵]\n|^│ `).ReplaceAllString(framedError, "")
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for name, text := range map[string]string{
		"framed":                   framedError,
		"without corners":          strings.NewReplacer("╷\n", "", "╵\n", "").Replace(framedError),
		"framed in ASCII":          strings.NewReplacer("╷\n", "", "╵\n", "", "│", "|", "├", "|", "─", "-").Replace(framedError),
		"bare":                     bare,
		"bare, in a log":           "Planning failed. Terraform encountered an error.\n\n" + bare + "\n\nTOKEN=hunter2\n",
		"bare, with no blank line": strings.ReplaceAll(bare, "\n\n", "\n"),
		"framed, on one line":      "It says " + squeezed(framedError) + " Any idea?",
		"bare, on one line":        squeezed(bare),
	} {
		t.Run(name, func(t *testing.T) {
			p := read(t, text)
			check(t, "errors", want, p.Diagnostics)
			check(t, "errored, incomplete", []bool{true, false}, []bool{p.Errored, p.Incomplete})
		})
	}
}

func TestDetailIsNotTakenForAnAddressOrAFile(t *testing.T) {
	p := read(t, "Error: Login failed\n\nwith password=hunter2,\non host db with key hunter2 line 3\n")
	check(t, "errors", []plan.Diagnostic{{Summary: "Login failed", Detail: "with password=hunter2, on host db with key hunter2 line 3"}}, p.Diagnostics)
}

func TestOldErrors(t *testing.T) {
	p := read(t, `Error: Error running plan: 2 error(s) occurred:

* module.db.demo_db.a: 1 error(s) occurred:

* module.db.demo_db.a: demo_db.a: the plan would destroy this resource
* demo_rule.b: demo_rule.b: value of 'count' cannot be computed
`)
	check(t, "errors", []plan.Diagnostic{
		{Summary: "the plan would destroy this resource", Address: "module.db.demo_db.a"},
		{Summary: "value of 'count' cannot be computed", Address: "demo_rule.b"},
	}, p.Diagnostics)
}

func TestErrorInTheMiddleOfAResource(t *testing.T) {
	p := read(t, replacement("\n"+framedError+`      ~ zone = "a" -> "b" # forces replacement`))
	check(t, "changes", []string{`demo_db.a replace; zone: "a" -> "b"`}, forcing(p.Changes))
	check(t, "errors", 1, len(p.Diagnostics))
}

func TestErrorOfAnApplyDoesNotFailThePlan(t *testing.T) {
	p := read(t, replacement("")+"demo_db.a: Destroying... [id=x]\n"+framedError)
	check(t, "errors", 1, len(p.Diagnostics))
	check(t, "errored", false, p.Errored)
}
