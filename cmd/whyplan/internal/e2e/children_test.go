package e2e

import (
	"slices"
	"testing"

	"github.com/whyplan/whyplan/explain/report"
)

func TestTheSuggestedTriggerBringsAnUnlistedChildIntoThePlan(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.load("deferred-secret/base")
	w.init("lab/1.0.0")
	w.apply()
	w.load("deferred-secret/src")
	w.init("lab/1.0.0")
	w.plan()
	warnings := w.explain().Warnings
	if len(warnings) != 1 {
		t.Fatalf("%d warnings, want one about the database", len(warnings))
	}

	const reference = "server_name = lab_server.sql.name\n"
	w.edit("main.tf", reference, reference+warnings[0].Advice.Fixes[0].Code.String()+"\n")
	w.plan()
	r := w.explain()
	listed := slices.ContainsFunc(r.Replacements, func(x report.Resource) bool { return x.Address == "lab_database.orders" })
	if !listed || len(r.Warnings) != 0 {
		t.Errorf("the database is replaced: %t; warnings left: %v", listed, r.Warnings)
	}
}
