package eval_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/jsonplan"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/value"
)

const planned = `{"format_version":"1.2","variables":{"size":{"value":2},"none":{"value":null},"spec":{"value":{"name":"a"}}},"resource_changes":[
	{"address":"x_net.a","change":{"actions":["delete","create"],"before":{"id":"old","name":"n"},"after":{"name":"n"},"after_unknown":{"id":true}}},
	{"address":"x_key.k[0]","change":{"actions":["delete"],"before":{"id":"k0"}}}]}`

const shared = `
variable "size" { default = 2 }
variable "none" {
  default  = "fallback"
  nullable = false
}
variable "spec" { type = object({ name = string, port = optional(number, 80) }) }
resource "x_net" "a" { name = "n" }
resource "x_key" "k" { count = 0 }
resource "x_disk" "d" { for_each = toset(["a", "b"]) }
module "m" {
  source = "./m"
  count  = var.size
  in     = count.index
}
module "off" {
  source = "./m"
  in     = 0
  lifecycle { enabled = false }
}
`

// worldsOf evaluates a root module whose local.it is the expression.
func worldsOf(t *testing.T, expression string) (eval.Worlds, *plan.Index) {
	t.Helper()
	limits := plan.Limits{Bytes: 1 << 20, Depth: 100}
	p, _, err := jsonplan.Read(t.Context(), []byte(planned), limits)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"main.tf":       shared + "locals {\n  it = " + expression + "\n}\n",
		"m/main.tf":     "variable \"in\" {}\noutput \"out\" {\n  type = string\n  value = var.in\n}\noutput \"own\" { value = file(\"${path.module}/own.txt\") }\n",
		"m/own.txt":     "inside",
		"t/hello.tftpl": "%{ for n in names ~}${greeting} ${n};%{ endfor ~}",
		"t/deep/a.yaml": "sizes: {db: 100}",
		"t/deep/b.json": "{}",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if p.Config, _, err = source.Load(t.Context(), source.Checkout{FS: files}, limits); err != nil {
		t.Fatal(err)
	}
	p.Workspace = "prod"
	index := plan.NewIndex(p)
	return eval.New(t.Context(), index), index
}

var it = eval.Site{Kind: eval.Local, Name: "it"}

func show(v value.Value) any {
	switch v.Kind {
	case value.Unknown:
		return "?"
	case value.Null, value.Absent:
		return nil
	case value.String:
		return v.Text
	case value.List:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, show(item))
		}
		return items
	default:
		return json.RawMessage(v.Text)
	}
}

func TestValuesInEachWorld(t *testing.T) {
	for _, test := range []struct{ expression, planned, applied, trial string }{
		{`x_net.a.id`, `"?"`, `"old"`, `"old"`},
		{`"${x_net.a.name}-${var.size * 2}"`, `"n-4"`, `"n-4"`, `"n-4"`},
		{`try(x_key.k[0].id, "none")`, `"none"`, `"k0"`, `"none"`},
		{`x_key.k[*].id`, `[]`, `["k0"]`, `[]`},
		{expression: `module.m[*].out`, planned: `["0","1"]`},
		{expression: `module.m[1].own`, planned: `"inside"`},
		{expression: `module.off == null`, planned: `true`},
		{expression: `[var.none, var.spec.port, terraform.workspace]`, planned: `["fallback",80,"prod"]`},
		{expression: `templatefile("t/hello.tftpl", { greeting = "hi", names = ["a", "b"] })`, planned: `"hi a;hi b;"`},
		{expression: `templatestring(file("t/hello.tftpl"), { greeting = var.size, names = ["a"] })`, planned: `"2 a;"`},
		{expression: `yamldecode(file("${path.root}/t/deep/a.yaml")).sizes.db`, planned: `100`},
		{expression: `fileset("t", "**/*.{yaml,tftpl}")`, planned: `["deep/a.yaml","hello.tftpl"]`},
		{expression: `fileset(path.module, "t/deep/*.json")`, planned: `["t/deep/b.json"]`},
		{expression: `[filemd5("t/deep/b.json"), filebase64("t/deep/b.json"), fileexists("no")]`, planned: `["99914b932bd37a50b983c5e7c90ae93b","e30=",false]`},
		{expression: `[try(file("no"), "x"), file("/t/deep/b.json"), file("../main.tf"), timestamp()]`, planned: `["?","?","?","?"]`},
	} {
		worlds, index := worldsOf(t, test.expression)
		for name, in := range map[string]struct {
			world *eval.World
			want  string
		}{
			"planned": {worlds.Planned, test.planned},
			"applied": {worlds.Applied, cmp.Or(test.applied, test.planned)},
			"trial":   {worlds.Trial(index.Config), cmp.Or(test.trial, test.planned)},
		} {
			if got, _ := json.Marshal(show(in.world.Define(it).Value())); string(got) != in.want {
				t.Errorf("%s, %s: got %s, want %s", test.expression, name, got, in.want)
			}
		}
	}
}

func TestDeriveListsOnlyWhatFeedsThePart(t *testing.T) {
	for _, test := range []struct{ expression, path, want string }{
		{`{ id = x_net.a.id, size = var.size }`, "id", "x_net.a.id"},
		{`merge({ a = var.size }, { a = var.none })`, "a", "var.none"},
		{`[for s in [var.spec.name, var.none] : upper(s)]`, "[1]", "var.none"},
		{`var.size > 1 ? var.none : x_net.a.name`, "", "var.none picked by var.size"},
		{`concat([var.none], [x_net.a.name])`, "[1]", "x_net.a.name"},
		{`module.m[*].out`, "[1]", "module.m[1].out"},
		{`templatefile("t/hello.tftpl", { greeting = var.none, names = ["a"], unused = x_net.a.id })`, "", "var.none"},
	} {
		worlds, _ := worldsOf(t, test.expression)
		site := it
		site.Path = address.Steps(test.path)
		var got []string
		for _, input := range worlds.Planned.Define(site).Derive(eval.Focus{}).Inputs {
			if input.Selector {
				got = append(got, "picked by")
			}
			got = append(got, string(input.Full()))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s at %q: got %q, want %q", test.expression, test.path, got, test.want)
		}
	}
}

func TestHasGoesThroughEveryLevel(t *testing.T) {
	worlds, _ := worldsOf(t, "0")
	for name, want := range map[string]bool{
		`x_net.a`: true, `x_net.a[0]`: false, `x_key.k[0]`: false, `x_disk.d["b"]`: true, `x_disk.d["c"]`: false,
		`module.m[2].x_y.z`: false, `module.off.x_y.z`: false,
	} {
		instance, _ := address.Parse(name)
		if has, known := worlds.Planned.Has(instance); has != want || !known {
			t.Errorf("%s: got %t, known %t", name, has, known)
		}
	}
}
