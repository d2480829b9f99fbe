package cost_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/internal/cost"
	"github.com/whyplan/whyplan/explain/internal/plantest"
	"github.com/whyplan/whyplan/explain/report"
)

const (
	undoes  = "danger " + cost.KindUndoesItself
	mayUndo = "warning " + cost.KindUndoesItself
	clashes = "warning " + cost.KindNameClash
	orphans = "warning " + cost.KindChildren
)

func warned(r *report.Report) string {
	var all []string
	for _, warning := range r.Warnings {
		all = append(all, string(warning.Severity)+" "+warning.Kind)
	}
	return strings.Join(all, ", ")
}

func TestWarningsOfRealPlans(t *testing.T) {
	for file, want := range map[string]string{
		"grant-create-before-destroy/plan.json": undoes,
		"grant-create-before-destroy/plan.txt":  undoes,
		"grant-drift/plan.json":                 "",
		"deferred-secret/plan.json":             "note " + cost.KindChildren,
		"cascade-innocent-reference/plan.json":  "",
		"every-action/plan.json":                "",
		"aws-set-block/plan.json":               "",
		"aws-set-block/plan.txt":                orphans,
	} {
		if got := warned(explainCase(t, file)); got != want {
			t.Errorf("%s: %q, want %q", file, got, want)
		}
	}
}

func TestOnlyAGrantThatStaysInTheStateReturnsOnEveryPlan(t *testing.T) {
	attachment := plantest.CreateFirst("aws_iam_role_policy_attachment.a", values{"role": "r", "policy_arn": "p"}, nil)
	for name, test := range map[string]struct {
		r    *report.Report
		want bool
	}{
		"create first":  {explainCase(t, "grant-create-before-destroy/plan.json"), true},
		"destroy first": {explainCase(t, "grant-drift/plan.json"), false},
		"attachment":    {explainResources(t, attachment), false},
	} {
		root, replacement := test.r.Roots[0].Recurrence, test.r.Replacements[0].Recurrence
		if root != replacement || (root == report.RecursEveryPlan) != test.want {
			t.Errorf("%s: root %s, replacement %s", name, root, replacement)
		}
	}
}

func TestAGrantIsNotToBeGivenCreateBeforeDestroy(t *testing.T) {
	if got := fmt.Sprint(explainCase(t, "grant-drift/plan.json").Roots[0].Advice.Avoid); !strings.Contains(got, "Add create_before_destroy to postgresql_grant.tables") {
		t.Error(got)
	}
}

func TestCreateFirst(t *testing.T) {
	attached := values{"role": "r", "policy_arn": "p"}
	group := values{"name": "web", "vpc_id": "v", "description": "a"}
	grant := values{"role": "r", "objects": []any{"a", "b"}}
	leftover := plantest.Destroy("aws_iam_role_policy_attachment.a", attached)
	leftover.Deposed = "00000001"
	one := func(address string, before, changes values) []plantest.Resource {
		return []plantest.Resource{plantest.CreateFirst(address, before, changes)}
	}
	for name, test := range map[string]struct {
		resources []plantest.Resource
		want      string
	}{
		"same attachment":     {one("aws_iam_role_policy_attachment.a", attached, nil), undoes},
		"other policy":        {one("aws_iam_role_policy_attachment.a", attached, values{"policy_arn": "q"}), ""},
		"unknown policy":      {one("aws_iam_role_policy_attachment.a", attached, values{"policy_arn": plantest.Unknown}), mayUndo},
		"some of the objects": {one("postgresql_grant.a", grant, values{"objects": []any{"b", "c"}}), undoes},
		"other objects":       {one("postgresql_grant.a", grant, values{"objects": []any{"c"}}), ""},
		"other member":        {one("google_project_iam_member.a", values{"member": "a"}, values{"member": "b"}), ""},
		"added condition":     {one("google_project_iam_member.a", values{"condition": []any{}}, values{"condition": []any{values{"title": "t"}}}), ""},
		"unlisted link":       {one("acme_team_membership.a", values{"user": "u"}, nil), mayUndo},
		"leftover":            {[]plantest.Resource{plantest.Keep(leftover.Address, attached), leftover}, undoes},
		"leftover of another": {[]plantest.Resource{plantest.Keep(leftover.Address, values{"role": "r", "policy_arn": "q"}), leftover}, ""},
		"same name":           {one("aws_security_group.a", group, values{"description": "b"}), clashes},
		"other name":          {one("aws_security_group.a", group, values{"name": "www"}), ""},
		"generated name":      {one("aws_security_group.a", group, values{"name": plantest.Unknown}), ""},
		"other scope":         {one("aws_security_group.a", group, values{"vpc_id": "w"}), ""},
		"other parent":        {one("azurerm_subnet.a", values{"name": "a", "virtual_network_name": "x"}, values{"virtual_network_name": "y"}), ""},
		"no name":             {one("azurerm_subnet_route_table_association.a", values{"size": 1}, values{"size": 2}), ""},
		"unlisted name":       {one("acme_disk.a", values{"name": "a", "size": 1}, values{"size": 2}), "note " + cost.KindNameClash},
		"destroy first":       {[]plantest.Resource{plantest.Replace("aws_security_group.a", group, values{"description": "b"})}, ""},
	} {
		if got := warned(explainResources(t, test.resources...)); got != test.want {
			t.Errorf("%s: %q, want %q", name, got, test.want)
		}
	}
}

func TestAnAttachmentBehindADeferredReadIsADanger(t *testing.T) {
	r := explained(t, []byte(`Terraform will perform the following actions:

  # data.aws_iam_policy.worker will be read during apply
  # (depends on a resource or a module with changes pending)
 <= data "aws_iam_policy" "worker" {
      + arn  = (known after apply)
      + name = "Worker"
    }

  # aws_iam_role_policy_attachment.worker must be replaced
+/- resource "aws_iam_role_policy_attachment" "worker" {
      ~ id         = "node-1" -> (known after apply)
      ~ policy_arn = "arn:aws:iam::aws:policy/Worker" -> (known after apply) # forces replacement
        # (1 unchanged attribute hidden)
    }

Plan: 1 to add, 0 to change, 1 to destroy.
`), explain.Options{})
	if warned(r) != undoes || !strings.Contains(r.Warnings[0].Summary.String(), "if policy_arn comes out as before") || r.Roots[0].Recurrence == report.RecursEveryPlan {
		t.Errorf("%s, %s", r.Warnings, r.Roots[0].Recurrence)
	}
}

func TestInheritedOrderNamesItsSource(t *testing.T) {
	data := plantest.JSON(
		plantest.CreateFirst("aws_iam_role_policy_attachment.a", values{"role": "r", "policy_arn": "p"}, nil),
		plantest.Keep("aws_eks_node_group.b", values{}, "aws_iam_role_policy_attachment.a"),
	)
	source := fstest.MapFS{"main.tf": {Data: []byte(`
resource "aws_iam_role_policy_attachment" "a" {
  role       = "r"
  policy_arn = "p"
}
resource "aws_eks_node_group" "b" {
  depends_on = [aws_iam_role_policy_attachment.a]
  lifecycle { create_before_destroy = true }
}`)}}
	r := explained(t, data, explain.Options{Source: &explain.Tree{FS: source}})
	if warned(r) != undoes {
		t.Fatal(r.Warnings)
	}
	if fix := r.Warnings[0].Advice.Fixes[0].Summary.String(); !strings.Contains(fix, "has no create_before_destroy itself") || !strings.Contains(fix, "aws_eks_node_group.b") {
		t.Error(fix)
	}
}

func TestChildren(t *testing.T) {
	server := func(address string) plantest.Resource {
		return plantest.Replace(address, values{"name": "sql", "resource_group_name": "g", "login": "a"}, values{"login": "b"})
	}
	database := values{"name": "orders", "server_name": "sql", "resource_group_name": "g"}
	known, unlisted := server("azurerm_sql_server.a"), server("acme_server.a")
	topic := plantest.Replace("google_pubsub_topic.a", values{"name": "t", "kms_key_name": "a"}, values{"kms_key_name": "b"})
	for name, test := range map[string]struct {
		parent, child plantest.Resource
		want          string
	}{
		"by dependency":     {known, plantest.Keep("azurerm_sql_database.a", database, "azurerm_sql_server.a"), orphans},
		"by value alone":    {known, plantest.Keep("azurerm_sql_firewall_rule.a", database), orphans},
		"by path":           {topic, plantest.Keep("google_pubsub_topic_iam_member.a", values{"topic": "projects/p/topics/t"}), orphans},
		"destroyed parent":  {plantest.Destroy(known.Address, known.Before), plantest.Keep("azurerm_sql_database.a", database), orphans},
		"from a module":     {known, plantest.Keep("module.m.azurerm_sql_database.a", database, "azurerm_sql_server.a"), orphans},
		"of a namesake":     {known, plantest.Keep("azurerm_sql_database.a", database, "azurerm_sql_server.b"), ""},
		"in another group":  {known, plantest.Keep("azurerm_sql_database.a", values{"server_name": "sql", "resource_group_name": "h"}), ""},
		"of another server": {known, plantest.Keep("azurerm_sql_database.a", values{"server_name": "other"}, "azurerm_sql_server.a"), ""},
		"replaced too":      {known, plantest.Replace("azurerm_sql_database.a", database, values{"name": "sales"}), ""},
		"other instance":    {server("module.m[0].azurerm_sql_server.a"), plantest.Keep("module.m[1].azurerm_sql_database.a", database, "module.m.azurerm_sql_server.a"), ""},
		"unlisted":          {unlisted, plantest.Keep("acme_database.a", database, "acme_server.a"), "note " + cost.KindChildren},
		"unlisted, no link": {unlisted, plantest.Keep("acme_database.a", database), ""},
		"only a namesake":   {unlisted, plantest.Keep("acme_alarm.a", values{"name": "sql"}, "acme_server.a"), ""},
	} {
		if got := warned(explainResources(t, test.parent, test.child)); got != test.want {
			t.Errorf("%s: %q, want %q", name, got, test.want)
		}
	}
}

func TestChildrenComeWithCodeToCopy(t *testing.T) {
	var got []string
	quoted := explainResources(t,
		plantest.Replace("aws_iam_role.a", values{"name": "r", "path": "/"}, values{"path": "/a/"}),
		plantest.Keep(`aws_iam_role_policy.a["it's"]`, values{"role": "r"}))
	for _, r := range []*report.Report{explainCase(t, "deferred-secret/plan.json"), quoted} {
		for _, fix := range r.Warnings[0].Advice.Fixes {
			got = append(got, fix.Code.String())
		}
	}
	want := []string{
		"lifecycle {\n  replace_triggered_by = [lab_server.sql.id]\n}",
		"terraform plan -replace='lab_database.orders'",
		`terraform plan -replace='aws_iam_role_policy.a["it'\''s"]'`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAThousandAlikeGiveAFewWarnings(t *testing.T) {
	for format, want := range map[string]int{"aws_iam_role_policy_attachment.a[%d]": 1, "aws_iam_role_policy_attachment.a%d": 3} {
		var resources []plantest.Resource
		for i := range 1000 {
			resources = append(resources, plantest.CreateFirst(fmt.Sprintf(format, i), values{"role": "r", "policy_arn": "p"}, nil))
		}
		warnings := explainResources(t, resources...).Warnings
		if len(warnings) != want || !strings.Contains(warnings[want-1].Summary.String(), fmt.Sprintf("and %d more", 998-want)) {
			t.Errorf("%s: %d warnings: %.500s", format, len(warnings), fmt.Sprint(warnings))
		}
	}
}

// The time for each size should grow with it, and no faster.
func BenchmarkNamesakeParents(b *testing.B) {
	for _, size := range []int{1000, 4000} {
		var resources []plantest.Resource
		for i := range size {
			module := fmt.Sprintf("module.m[%d].", i)
			resources = append(resources,
				plantest.CreateFirst(module+"azurerm_sql_server.a", values{"name": "sql", "login": "a"}, values{"login": "b"}),
				plantest.Keep(module+"azurerm_sql_database.a", values{"server_name": "sql"}, "module.m.azurerm_sql_server.a"))
		}
		inputs := []explain.Input{{Data: plantest.JSON(resources...)}}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := explain.Plans(b.Context(), inputs, explain.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
