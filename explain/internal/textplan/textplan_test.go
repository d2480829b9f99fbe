package textplan_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/textplan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

var limits = plan.Limits{Bytes: 256 << 20, Depth: 200}

func read(t *testing.T, text string) *plan.Plan {
	t.Helper()
	plans, err := textplan.Read(t.Context(), []byte(text), limits)
	plans = slices.DeleteFunc(plans, func(p *plan.Plan) bool { return p.Stage == plan.Applied })
	if err != nil || len(plans) != 1 {
		t.Fatalf("got %d plans and error %v, want one plan", len(plans), err)
	}
	return plans[0]
}

// show writes a value briefly: ? is unknown, <...> withheld, and … follows what
// is partial.
func show(v value.Value) string {
	var parts []string
	for _, item := range v.Items() {
		parts = append(parts, show(item))
	}
	for _, field := range v.Fields() {
		parts = append(parts, field.Name+"="+show(field.Value))
	}
	text := map[value.Kind]string{
		value.Absent: "absent", value.Null: "null", value.Unknown: "?", value.Withheld: "<" + v.Text + ">", value.Bool: v.Text, value.Number: v.Text,
		value.String: strconv.Quote(v.Text), value.List: "[" + strings.Join(parts, " ") + "]", value.Object: "{" + strings.Join(parts, " ") + "}",
	}[v.Kind]
	if v.Partial {
		text += "…"
	}
	return text
}

// forcing lists each change, with the values of the paths that force it.
func forcing(changes []*plan.Change) []string {
	var lines []string
	for _, c := range changes {
		line := string(c.Address) + " " + string(c.Action())
		for _, path := range c.ReplacePaths {
			line += fmt.Sprintf("; %s: %s -> %s", path, show(c.Before.Value().At(path)), show(c.After.Value().At(path)))
		}
		lines = append(lines, line)
	}
	return lines
}

func check[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func replacement(body string) string {
	return "  # demo_db.a must be replaced\n-/+ resource \"demo_db\" \"a\" {" + body + "\n    }\n\nPlan: 1 to add, 0 to change, 1 to destroy.\n"
}

func TestBody(t *testing.T) {
	for name, test := range map[string]struct{ body, want string }{
		"no marker": {`
      + key = {}`, ``},
		"the marker's words in a value": {`
      ~ note = "a # forces replacement" -> "b -> c"
      ~ zone = "a\t\"x\"" -> "é" # forces replacement`, `; zone: "a\t\"x\"" -> "é"`},
		"added, removed and exact numbers": {`
      + mode = "x" # forces replacement
      - size = -1.5 -> null # forces replacement
      ~ big  = 9007199254740992 -> 9007199254740993 # forces replacement`, `; mode: null -> "x"; size: -1.5 -> null; big: 9007199254740992 -> 9007199254740993`},
		"marker twice": {`
      ~ arn = "p" # forces replacement -> (known after apply) # forces replacement`, `; arn: "p" -> ?`},
		"marker on the closing bracket": {`
      ~ zones = [
          - "a",
            "b",
        ] # forces replacement`, `; zones: ["a" "b"] -> ["b"]`},
		"collection that becomes unknown": {`
      ~ ids = [
          - "a",
        ] -> (known after apply) # forces replacement`, `; ids: ["a"] -> ?`},
		"change of type": {`
      ~ one = "x" -> [ # forces replacement
          + "x",
        ]
      ~ two = [
          - 1,
        ] -> {
          + n = 1
        } # forces replacement`, `; one: "x" -> ["x"]; two: [1] -> {n=1}`},
		"map key": {`
      ~ labels = {
          + "a b" = "1" # forces replacement
            # (2 unchanged elements hidden)
        }`, `; labels["a b"]: absent -> "1"`},
		"index after hidden elements": {`
      ~ rules = [
            # (2 unchanged elements hidden)
          ~ {
              ~ port = 80 -> 81 # forces replacement
            },
        ]`, `; rules[2].port: 80 -> 81`},
		"members of a set": {`
      - disk { # forces replacement
          - size = 1 -> null # forces replacement
        }
      + disk { # forces replacement
          + size = 2
        }

        # (1 unchanged block hidden)`, `; disk: [{size=1}]… -> [{size=2}]…`},
		"nested and labelled blocks": {`
      ~ spec {
          ~ node "blue" {
              ~ image = "a" -> "b" # forces replacement
            }
        }`, `; spec[0].node.blue.image: "a" -> "b"`},
		"unknown block": {`
      ~ ttl (known after apply) # forces replacement
      - ttl {
          - on = false -> null
        }`, `; ttl: [{on=false}] -> ?`},
		"sensitive": {`
      ~ old = (sensitive) # forces replacement
      + new = (sensitive value) # forces replacement
      ~ auth { # forces replacement
          # At least one attribute in this block is (or was) sensitive,
          # so its contents will not be displayed.
        }`, `; old: <before> -> <after>; new: null -> <after>; auth: [<before>] -> [<after>]`},
		"heredoc that looks like a plan": {`
      ~ body = <<-EOT # forces replacement
            - item
          - old
          + new
            }
            EOT
            # a_b.c must be replaced
        EOT`, `; body: "- item\nold\n}\nEOT\n# a_b.c must be replaced\n" -> "- item\nnew\n}\nEOT\n# a_b.c must be replaced\n"`},
		"heredoc of 0.12 that goes": {`
      - body = <<~EOT
            a

            b
        EOT -> null # forces replacement`, `; body: "a\n\nb\n" -> null`},
		"carriage return in a heredoc": {`
      ~ body = <<-EOT # forces replacement
          - run
          + run` + "\r" + `
        EOT`, `; body: "run\n" -> "run\r\n"`},
		"heredoc in diff style": {`
!       body = <<-EOT # forces replacement
            steps:
-               lint
              keep: 1
-             run: a
+             run: b
        EOT`, `; body: "steps:\n  - lint\n  keep: 1\n  run: a\n" -> "steps:\n  - lint\n  keep: 1\n  run: b\n"`},
		"jsonencode": {`
      ~ policy = jsonencode(
          ~ {
              ~ Statement = [
                  + "a",
                ]
              - aws:Source = "x"
                # (1 unchanged attribute hidden)
            } # forces replacement
        )`, `; policy: "{\"Statement\":[],\"aws:Source\":\"x\"}"… -> "{\"Statement\":[\"a\"]}"…`},
		"only the layout of JSON": {`
      ~ policy = jsonencode( # whitespace changes force replacement
            {
                a = 1
            }
        )`, `; policy: "{\"a\":1}"… -> "{ \"a\":1}"…`},
		"wrapped by a console": {`
      ~ name = "a-very-lo
ng-name" -> (known after
apply) # forces
replacement
      ~ zone = "a" -> "b"
# forces replacement`, `; name: "a-very-long-name" -> ?; zone: "a" -> "b"`},
	} {
		t.Run(name, func(t *testing.T) {
			want := []string{"demo_db.a replace" + test.want}
			p := read(t, replacement(test.body))
			check(t, "changes", want, forcing(p.Changes))
			check(t, "incomplete", false, p.Incomplete)
			check(t, "changes with CRLF", want, forcing(read(t, strings.ReplaceAll(replacement(test.body), "\n", "\r\n")).Changes))
		})
	}
}

func TestHeaders(t *testing.T) {
	for _, test := range []struct{ header, sign, want string }{
		{`module.m["a b"].demo_db.a[0] is tainted, so it must be replaced`, "-/+", `module.m["a b"].demo_db.a[0] [delete create] replace_because_tainted`},
		{`demo_db.a will be replaced, as requested`, "+/-", `demo_db.a [create delete] replace_by_request`},
		{`demo_db.a will be replaced due to changes in replace_triggered_by`, "-/+", `demo_db.a [delete create] replace_by_triggers`},
		{`demo_db.a must be replaced, but the existing object will not be destroyed`, "+/.", `demo_db.a [create forget] replace_because_cannot_update`},
		{`demo_db.a must be replaced - older instance will not be destroyed (lifecycle.destroy = false)`, "./+", `demo_db.a [forget create] replace_because_cannot_update`},
		{"demo_db.a must be replaced\n  # (moved from demo_db.b)\n  # (imported from \"x\")", "!", `demo_db.a [delete create] replace_because_cannot_update from demo_db.b imported`},
		{"demo_db.a (deposed object 1a2b) will be destroyed\n  # (left over from a partially-failed replacement of this instance)", "-", `demo_db.a [delete] deposed 1a2b`},
		{"demo_db.a[2] will be destroyed\n  # (because index [2] is out of range for count)", "-", `demo_db.a[2] [delete] delete_because_count_index`},
		{"demo_db.a[\"k\"] will be destroyed\n  # (because key [\"k\"] is not in for_each map)", "-", `demo_db.a["k"] [delete] delete_because_each_key`},
		{"demo_db.a will be destroyed\n  # (because resource uses count or for_each)", "-", `demo_db.a [delete] delete_because_wrong_repetition`},
		{"module.m.demo_db.a will be destroyed\n  # (because module.m is not in configuration)", "-", `module.m.demo_db.a [delete] delete_because_no_module`},
		{"demo_db.a will be destroyed\n  # (because demo_db.b was moved to demo_db.a, which is not in configuration)", "-", `demo_db.a [delete] delete_because_no_move_target`},
		{"demo_db.a will be removed from the OpenTofu state but will not be destroyed", ".", `demo_db.a [forget]`},
		{"data.demo_db.a will be read during apply\n  # (config will be reloaded to verify a check block)", "<=", `data.demo_db.a [read] read_because_check_nested`},
		{"demo_db.a was deferred\n  # (because a prerequisite has not yet been created)", "+", `demo_db.a [create] deferred`},
	} {
		c := read(t, "  # "+test.header+"\n"+test.sign+" resource \"demo_db\" \"a\" {\n    }\n").Changes[0]
		got := fmt.Sprint(c.Address, " ", c.Actions, " ", c.Reason)
		for _, extra := range []struct {
			holds bool
			words string
		}{{c.PreviousAddress != "", string("from " + c.PreviousAddress)}, {c.Importing, "imported"}, {c.Deposed != "", string("deposed " + c.Deposed)}, {c.Deferred, "deferred"}} {
			if extra.holds {
				got += " " + extra.words
			}
		}
		check(t, test.header, test.want, strings.Join(strings.Fields(got), " "))
	}
}

func TestFrame(t *testing.T) {
	p := read(t, `OpenTofu v1.9.1
Note: Objects have changed outside of OpenTofu

  # demo_db.a has changed
  ~ resource "demo_db" "a" {
      ~ zone = "a" -> "b"
    }

Unless you have made equivalent changes to your configuration, or ignored the
relevant attributes, the following plan may include actions.

OpenTofu will perform the following actions:

`+replacement(`
      ~ zone = "b" -> "a" # forces replacement`)+`
Changes to Outputs:
  + urls = [
      + "x",
    ]
  - old  = 1 -> null
╷
│ Warning: Resource targeting is in effect
│ 
│ You are creating a plan with the -target option.
╵
`)
	check(t, "tool", "OpenTofu 1.9.1", p.Tool+" "+p.ToolVersion)
	check(t, "drift", []string{"demo_db.a update"}, forcing(p.Drift))
	check(t, "drifted value", `{zone="b"}`, show(p.Drift[0].After.Value()))
	check(t, "changes", []string{`demo_db.a replace; zone: "b" -> "a"`}, forcing(p.Changes))
	check(t, "outputs", `urls create ["x"], old delete`, fmt.Sprint(p.Outputs[0].Name, " ", p.Outputs[0].Action(), " ", show(p.Outputs[0].After.Value()), ", ", p.Outputs[1].Name, " ", p.Outputs[1].Action()))
	check(t, "targeted, errored, incomplete", []bool{true, false, false}, []bool{p.Targeted, p.Errored, p.Incomplete})
}
