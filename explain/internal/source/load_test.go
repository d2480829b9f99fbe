package source_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/value"
)

var limits = plan.Limits{Bytes: 256 << 20, Depth: 200}

type files map[string]string

func (f files) load(t testing.TB, dir string) (*config.Revision, string) {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	revision, notes, err := source.Load(t.Context(), source.Checkout{FS: fsys, Dir: dir}, limits)
	if err != nil {
		t.Fatal(err)
	}
	return revision, plain(notes)
}

func plain(notes []prose.Text) string {
	var b strings.Builder
	for _, span := range slices.Concat(notes...) {
		b.WriteString(span.Text)
	}
	return b.String()
}

// quote gives a place as a user would find it.
func quote(place config.Place) string {
	return string(place.Location()) + " " + string(place.Range.SliceBytes(place.File.Bytes))
}

func paths(all []value.Path) (names []string) {
	for _, path := range all {
		names = append(names, path.String())
	}
	return names
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Transformer("String", value.Value.String)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestReadsAResource(t *testing.T) {
	revision, notes := files{"main.tf": `resource "a_b" "c" {
  count      = 2
  provider   = a.west
  depends_on = [module.m, "a_b.old"]
  name       = "${var.x}-${var.x}-${a_b.d[0].tags["k"]}"
  tags       = { a = -1.5, "b" = [true, null], a = 2 }
  sum        = 1 + 1
  disk { size = 1 }
  dynamic "disk" {
    for_each = local.disks
    iterator = it
    content { size = it.value + var.extra }
  }
  _ { count = 7 }
  provisioner "local-exec" { command = "true" }
  lifecycle {
    create_before_destroy = true
    ignore_changes        = [tags["a"], disk[0].size]
    replace_triggered_by  = [a_b.d[count.index].id]
    postcondition { condition = self.ok }
  }
}
check "up" {
  data "a_b" "probe" {}
}
provider "a" { token = "t" }
`}.load(t, ".")
	r := revision.Root.Resources["a_b.c"]
	arguments, disks := r.Body.Arguments, r.Body.Blocks["disk"]
	tags, _ := value.FromJSON([]byte(`{"a": 2, "b": [true, null]}`))
	equal(t, notes, "")
	equal(t, slices.Sorted(maps.Keys(revision.Root.Resources)), []string{"a_b.c", "data.a_b.probe"})
	equal(t, slices.Sorted(maps.Keys(arguments)), []string{"count", "name", "sum", "tags"})
	equal(t, []value.Value{arguments["tags"].Constant, arguments["sum"].Constant}, []value.Value{tags, {}})
	equal(t, paths(arguments["name"].References), []string{"var.x", "a_b.d[0].tags.k"})
	equal(t, paths(slices.Concat(r.DependsOn[1].References, disks[1].Body.Arguments["size"].References)), []string{"a_b.old", "var.extra"})
	equal(t, paths(r.Lifecycle.IgnoreChanges), []string{"tags.a", "disk[0].size"})
	equal(t, []string{
		quote(r.Body.Place), quote(r.Count.Place), quote(r.DependsOn[0].Place), quote(disks[1].Body.Place), disks[1].Iterator,
		quote(r.Lifecycle.ReplaceTriggeredBy[0].Place), quote(r.Lifecycle.Conditions[0].Place),
	}, []string{
		`main.tf:1 resource "a_b" "c"`, "main.tf:2 count      = 2", `main.tf:4 depends_on = [module.m, "a_b.old"]`, `main.tf:9 dynamic "disk"`, "it",
		"main.tf:19 replace_triggered_by  = [a_b.d[count.index].id]", "main.tf:20 condition = self.ok",
	})
	equal(t, []int{len(r.Body.Blocks), len(revision.ProviderSettings)}, []int{1, 2})
	equal(t, r.Lifecycle.CreateBeforeDestroy, true)
}

func TestReadsTheJSONSyntax(t *testing.T) {
	revision, notes := files{"main.tf.json": `{
"//": "a comment",
"variable": {"v": {"type": "map(string)", "default": {"a": "${kept}"}, "sensitive": true}},
"resource": [{"a_b": {"c": {
  "name": "\u00e9\ud83d\ude00\n${upper(\"secret\")}${{k = var.v[\"a\"]}.k}",
  "depends_on": ["a_b.d"],
  "lifecycle": {"ignore_changes": "all"},
  "outer": {"dynamic": {"inner": {"for_each": "${var.v}", "content": {"x": "${inner.key}"}}}}
}}}]}`}.load(t, ".")
	r, v := revision.Root.Resources["a_b.c"], revision.Root.Variables["v"]
	equal(t, notes, "")
	equal(t, v.Default.Constant.Get("a").Text, "${kept}")
	equal(t, quote(config.Place{File: v.Place.File, Range: v.Type.Range()}), "main.tf.json:3 map(string)")
	equal(t, []bool{v.Sensitive, r.Lifecycle.IgnoreAll}, []bool{true, true})
	equal(t, paths(slices.Concat(r.DependsOn[0].References, r.Body.Arguments["name"].References)), []string{"a_b.d", "var.v.a"})
	equal(t, quote(r.Body.Blocks["outer"][0].Body.Blocks["inner"][0].ForEach.Place), `main.tf.json:8 "for_each": "${var.v}"`)

	var leaves []string
	_ = hclsyntax.VisitAll(r.Body.Arguments["name"].Syntax, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node.(type) {
		case *hclsyntax.LiteralValueExpr, *hclsyntax.ScopeTraversalExpr, *hclsyntax.ObjectConsKeyExpr:
			leaves = append(leaves, strings.TrimPrefix(quote(config.Place{File: v.Place.File, Range: node.Range()}), "main.tf.json:5 "))
		}
		return nil
	})
	equal(t, leaves, []string{`\u00e9\ud83d\ude00\n`, "secret", "k", `var.v[\"a\"]`})
}

func TestLaterFilesWin(t *testing.T) {
	tree := files{
		"a_override.tf":        "resource \"a_b\" \"c\" {\n x = 2\n disk {}\n}",
		"main.tf":              "resource \"a_b\" \"c\" {\n x = 1\n y = 1\n disk {}\n disk {}\n}",
		"l.tf":                 `locals { l = "tf" }`,
		"l.tofu":               `locals { l = "tofu" }`,
		".hidden.tf":           "not HCL",
		"terraform.tfvars":     "a = 1\nb = 1",
		"a.auto.tfvars.json":   `{"b": "${2}"}`,
		"named-by-flag.tfvars": "a = 3",
	}
	revision, notes := tree.load(t, ".")
	body := revision.Root.Resources["a_b.c"].Body
	equal(t, notes, "")
	equal(t, []address.Name{body.Arguments["x"].Place.Location(), body.Arguments["y"].Place.Location()}, []address.Name{"a_override.tf:2", "main.tf:3"})
	equal(t, len(body.Blocks["disk"]), 1)
	equal(t, []string{revision.Inputs["a"].Constant.Text, revision.Inputs["b"].Constant.Text}, []string{"1", "${2}"})
	equal(t, revision.Root.Locals["l"].Constant.Text, "tofu")

	tree[".terraform.lock.hcl"] = `provider "registry.terraform.io/x/a" { version = "1.2.3" }`
	revision, _ = tree.load(t, ".")
	equal(t, revision.Root.Locals["l"].Constant.Text, "tf")
	equal(t, revision.Providers, map[string]string{"registry.terraform.io/x/a": "1.2.3"})
}

func TestFindsInstalledModules(t *testing.T) {
	for _, test := range []struct {
		call, recorded string
		found          bool
	}{
		{"source = \"a/b/c\"\nversion = \"~> 1.2\"", "registry.terraform.io/a/b/c", true},
		{"source = \"a/b/c\"\nversion = \"2.0.0\"", "registry.terraform.io/a/b/c", false},
		{`source = "x/b/c"`, "registry.terraform.io/ax/b/c", false},
		{`source = "a/b/c//modules/d"`, "registry.terraform.io/a/b/c", false},
		{`source = "github.com/a/b//c?ref=v1"`, "git::https://github.com/a/b.git//c?ref=v1", true},
		{`source = "git@example.com:a/b.git?ref=v1"`, "git::ssh://git@example.com/a/b.git?ref=v1", true},
		{`source = "github.com/a/b?ref=v2"`, "git::https://github.com/a/b.git?ref=v1", false},
	} {
		revision, _ := files{
			"env/prod/main.tf": "module \"m\" {\n" + test.call + "\n}\nmodule \"own\" { source = \"../../own\" }",
			"own/main.tf":      "locals { a = 1 }",
			"env/prod/.terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Source": "` + test.recorded +
				`", "Version": "1.4.0", "Dir": ".terraform/modules/m"}]}`,
			"env/prod/.terraform/modules/m/main.tf":     `module "sub" { source = "./sub" }`,
			"env/prod/.terraform/modules/m/sub/main.tf": "locals { a = 1 }",
		}.load(t, "env/prod")
		own, sub := revision.Module("module.own"), revision.Module("module.m.module.sub")
		if own.External || own.Locals["a"].Place.Location() != "../../own/main.tf:1" || revision.Inputs == nil {
			t.Errorf("the local module is at %s", own.Locals["a"].Place.Location())
		}
		if (sub != nil) != test.found {
			t.Errorf("%s, installed from %s: found is not %v", test.call, test.recorded, test.found)
		} else if sub != nil && (!sub.External || !sub.Locals["a"].Place.File.External || revision.Root.Calls["m"].Installed != "1.4.0") {
			t.Errorf("%s is not marked as installed", test.call)
		}
	}
}

func TestRefusesADirectoryWithoutConfiguration(t *testing.T) {
	_, _, err := source.Load(t.Context(), source.Checkout{FS: fstest.MapFS{"README.md": {}}}, limits)
	if refusal := new(plan.Refusal); !errors.As(err, &refusal) || refusal.Code != source.CodeNoConfiguration {
		t.Errorf("got %v", err)
	}
}
