package textplan_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFragments(t *testing.T) {
	for name, test := range map[string]struct {
		text, note string
		want       []string
	}{
		"one line": {`~ location = "west" -> (known after apply) # forces replacement`, "placeholder",
			[]string{`unnamed.resource replace; location: "west" -> ?`}},
		"one line in a sentence": {"All I get is `+ mode = \"x\" # forces replacement` and no more.", "placeholder",
			[]string{`unnamed.resource replace; mode: null -> "x"`}},
		"lines from grep": {"  ~ zone = \"a\" -> \"b\" # forces replacement\n  ~ zone = \"c\" -> \"d\" # forces replacement", "placeholder",
			[]string{`unnamed.resource replace; zone: "a" -> "b"`, `unnamed.resource["unnamed 2"] replace; zone: "c" -> "d"`}},
		"from the middle of a block": {`          ~ size = 1 -> 2
        }
      ~ zone = "a" -> "b" # forces replacement
    }`, "placeholder", []string{`unnamed.resource replace; zone: "a" -> "b"`}},
		"no header": {`-/+ resource "demo_grant" "read" {
      ~ id         = "x" -> (known after apply)
      ~ privileges = [ # forces replacement
          + "SELECT",
        ]
    }`, "its module and its instance key", []string{`demo_grant.read replace; privileges: [] -> ["SELECT"]`}},
		"only a header": {`# demo_db.a must be replaced`, "Lines of a replaced resource are missing", []string{`demo_db.a replace`}},
		"elisions and lost brackets": {`# module.***.demo_db.a must be replaced
-/+ resource "demo_db" "other" {
      ~ disk {
          ~ size = 1 -> 2
...
      ~ key = "***" -> "***" # forces replacement
  # demo_db.b will be created`, "Lines of a replaced resource are missing", []string{`module.***.demo_db.a replace; key: "***" -> "***"`, `demo_db.b create`}},
		"damaged by Markdown": {"demo_db.a must be replaced\n-/+ resource “demo_db” “a” {\n`~ zone = \"a\" -> \"b\" # forces replacement`\n~ name = “**abc**” -> “**ABC**” # forces replacement\n}", "no Plan: line",
			[]string{`demo_db.a replace; zone: "a" -> "b"; name: "abc" -> "ABC"`}},
		"starting on the fence": {"```# demo_db.a must be replaced\n-/+ resource \"demo_db\" \"a\" {\n~ zone = \"a\" -> \"b\" # forces replacement\n}```", "no Plan: line",
			[]string{`demo_db.a replace; zone: "a" -> "b"`}},
		"signs lost in a web view": {"demo_db.a must be replaced\nresource \"demo_db\" \"a\" {\nzone = \"a\" -> \"b\" # forces replacement\n}", "no Plan: line",
			[]string{`demo_db.a replace; zone: "a" -> "b"`}},
		"fewer changes than the totals": {strings.Replace(replacement(""), "1 to add", "4 to add", 1), "counts 4 to add, 0 to change and 1 to destroy, but it shows 1 to add",
			[]string{`demo_db.a replace`}},
		"cut off in a heredoc": {"  # demo_db.a must be replaced\n-/+ resource \"demo_db\" \"a\" {\n      ~ body = <<-EOT # forces replacement\n          - a\n\n  # demo_db.b must be replaced", "missing",
			[]string{`demo_db.a replace; body: "a\n\n"… -> "\n"…`, `demo_db.b replace`}},
	} {
		t.Run(name, func(t *testing.T) {
			p := read(t, test.text)
			check(t, "changes", test.want, forcing(p.Changes))
			var notes string
			for _, note := range p.Notes {
				notes += note.String()
			}
			if !p.Incomplete || !strings.Contains(notes, test.note) {
				t.Errorf("incomplete is %v, and the notes are %q, want %q", p.Incomplete, notes, test.note)
			}
		})
	}
}

func TestTextAroundAPlanAddsNothing(t *testing.T) {
	whole := replacement("\n      ~ zone = \"a\" -> \"b\" # forces replacement")
	p := read(t, `demo_db.a must be replaced although nothing changed

Plan: 1 to add, 0 to change, 1 to destroy.

My configuration:

resource "demo_db" "a" {
  zone = "b"
}

- demo_db.b
- size = 3

Why do I get ~ zone = "a" -> "b" # forces replacement here?

`+whole+`
Plan: 1 to add, 0 to change, 1 to destroy.
Error: Cannot find module 'left-pad'
Error: Process completed with exit code 2.
`)
	check(t, "changes", []string{`demo_db.a replace; zone: "a" -> "b"`}, forcing(p.Changes))
	check(t, "errored, incomplete", []bool{false, false}, []bool{p.Errored, p.Incomplete})
}

func TestOldGrammar(t *testing.T) {
	p := read(t, `Terraform will perform the following actions:

  - demo_rule.gone

 <= module.db.data.demo_secret.login
      id:              <computed>

-/+ module.db.demo_server.main.1 (new resource required)
      id:              "s-1" => <computed> (forces new resource)
      login:           "adm" => "${data.demo_secret.login.value}" (forces new resource)
      password:        <sensitive> => <sensitive> (attribute changed)
      policy:          "${aws:username}" => "${aws:userid}"
      tags.%:          "1" => "1"
      tags.a.b/c:      "x" => "y" (forces new resource)
      disk.#:          "1" => "1"
      disk.0.size:     "8" => "9" (forces new resource)
      zones.#:         "2" => "1" (forces new resource)
      zones.1234567:   "a" => "a" (forces new resource)
      zones.7654321:   "b" => "" (forces new resource)
      rule.#:          "1" => "1"
      rule.111111.port: "80" => "0" (forces new resource)
      rule.~22222.port: "" => "81" (forces new resource)
      same.#:          "1" => "1"
      same.3333333:    "k" => "k" (forces new resource)

-/+ demo_server.bad (tainted) (new resource required)
      id:              "s-2" => <computed> (forces new resource)

Plan: 2 to add, 0 to change, 3 to destroy.
`)
	check(t, "changes", []string{
		"demo_rule.gone delete", "module.db.data.demo_secret.login read",
		`module.db.demo_server.main[1] replace; login: "adm" -> ?; tags["a.b/c"]: "x" -> "y"; disk[0].size: "8" -> "9"; zones: ["a" "b"] -> ["a"]; rule: [{port="80"}] -> [{port="81"}]`,
		"demo_server.bad replace",
	}, forcing(p.Changes))
	server := p.Changes[2]
	check(t, "references", map[string][]string{"login": {"data.demo_secret.login.value"}}, server.References)
	check(t, "values", `<after> "${aws:userid}"`, show(server.After.Value().Get("password"))+" "+show(server.After.Value().Get("policy")))
	check(t, "the rest", "0.11 replace_because_tainted false", fmt.Sprint(p.ToolVersion, " ", p.Changes[3].Reason, " ", p.Incomplete))
}

func TestOldFragment(t *testing.T) {
	p := read(t, "id:  \"x\" => <computed> (forces new resource)\nami: \"a\" => \"b\" (forces new resource)")
	check(t, "changes", []string{`unnamed.resource replace; ami: "a" -> "b"`}, forcing(p.Changes))
}
