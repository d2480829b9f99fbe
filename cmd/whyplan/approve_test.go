package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/report"
)

// databasePlan replaces a database for its zone. The values that a test varies are in capitals.
const databasePlan = `{"format_version": "1.2", "timestamp": "2026-01-01T10:00:00Z", "resource_drift": [], "resource_changes": [
{"address": "aws_db_instance.main", "mode": "managed", "type": "aws_db_instance", "name": "main", "change": {"actions": ["delete", "create"],
 "before": {"id": "DB-1", "zone": "NORTH", "size": 10, "used": 100, "backed_up": "2026-01-01T09:55:00Z", "password": "OLD-hunter2hunter2"},
 "after": {"zone": "SOUTH", "size": 20, "password": "NEW-hunter2hunter2"}, "after_unknown": {"id": true, "used": true, "backed_up": true},
 "before_sensitive": {"password": true}, "after_sensitive": {"password": true}, "replace_paths": [["zone"]]}}]}`

func writePlan(t *testing.T, name string, replacements ...string) string {
	t.Helper()
	if err := os.WriteFile(name, []byte(strings.NewReplacer(replacements...).Replace(databasePlan)), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func fingerprints(t *testing.T, args ...string) (all []string) {
	t.Helper()
	var explained report.Report
	if err := json.Unmarshal([]byte(invoke(t, 0, append([]string{"explain", "--format", "json"}, args...)...).stdout), &explained); err != nil {
		t.Fatal(err)
	}
	for _, resource := range slices.Concat(explained.Replacements, explained.Changes) {
		all = append(all, resource.Fingerprint)
	}
	return all
}

func TestAnApprovalPassesOnlyTheSameChange(t *testing.T) {
	t.Chdir(t.TempDir())
	approved := fingerprints(t, writePlan(t, "plan.json"))[0]
	invoke(t, 2, "explain", "--fail-on", "destroy", "plan.json").tells("--approve", "Its fingerprint is "+approved)
	const drift = `"resource_drift": [{"address": "aws_db_instance.main", "mode": "managed", "type": "aws_db_instance", "name": "main", "change": {"actions": ["update"],
		"before": {"id": "DB-1", "zone": "NORTH", "size": 10, "used": 100, "backed_up": "2026-01-01T09:55:00Z"},
		"after": {"id": "DB-1", "zone": "NORTH", "size": 10, "used": 170, "backed_up": "2026-01-01T09:55:00Z"}}}]`
	for name, test := range map[string]struct {
		file         string
		replacements []string
		exit         int
	}{
		"the next run":                 {"./plan.json", []string{"T10:00", "T11:00", "T09:55", "T10:55"}, 0},
		"a counter that the API keeps": {"plan.json", []string{`"used": 100`, `"used": 170`, `"resource_drift": []`, drift}, 0},
		"another secret":               {"plan.json", []string{"NEW-", "OTHER-", "OLD-", "OLDER-"}, 0},
		"another forcing value":        {"plan.json", []string{"SOUTH", "EAST"}, 2},
		"another old value":            {"plan.json", []string{"NORTH", "WEST"}, 2},
		"another value beside it":      {"plan.json", []string{`"size": 20`, `"size": 5`}, 2},
		"another object":               {"plan.json", []string{"DB-1", "DB-2"}, 2},
		"another address":              {"plan.json", []string{"main", "other"}, 2},
		"a destroy":                    {"plan.json", []string{`, "create"`, ""}, 2},
		"another plan":                 {"prod.json", nil, 2},
	} {
		t.Run(name, func(t *testing.T) {
			done := invoke(t, test.exit, "explain", "--fail-on", "destroy", "--approve", approved, writePlan(t, test.file, test.replacements...))
			done.tells(map[int]string{0: "Approved as " + approved, 2: "An approval fits no change"}[test.exit])
		})
	}
}

func TestAFingerprintAdmitsThatItLeavesASecretOut(t *testing.T) {
	t.Chdir(t.TempDir())
	const admission = "Secrets are no part of it"
	approved := fingerprints(t, writePlan(t, "plan.json"))[0]
	invoke(t, 2, "explain", "--fail-on", "destroy", "plan.json").tells(admission)
	invoke(t, 0, "explain", "--fail-on", "destroy", "--approve", approved, "plan.json").tells(admission)
	if done := invoke(t, 2, "explain", "--fail-on", "destroy", writePlan(t, "plan.json", "NEW-", "OLD-")); strings.Contains(done.stderr, admission) {
		t.Errorf("no secret changes, and yet:\n%s", done.stderr)
	}
}

func TestHiddenValuesGiveNoFingerprintAndTakeNone(t *testing.T) {
	t.Chdir(t.TempDir())
	approved := fingerprints(t, writePlan(t, "plan.json"))[0]
	if hidden := fingerprints(t, "--hide-values", "plan.json")[0]; hidden != "" {
		t.Errorf("the fingerprint %s can tell of hidden values", hidden)
	}
	invoke(t, 2, "explain", "--hide-values", "--fail-on", "destroy", "--approve", approved, "plan.json").tells("has no fingerprint", "--allow")
	invoke(t, 1, "explain", "--approve", "aws_db_instance.main", "plan.json").tells("is not a fingerprint")
}

func TestAnAllowanceExpires(t *testing.T) {
	t.Chdir(t.TempDir())
	check := func(expires string, exit int) outcome {
		policy := scratchFile(t, fmt.Sprintf("allow:\n- address: '*'\n  reason: Moving.\n  expires: %s\n", expires))
		return invoke(t, exit, "explain", "--fail-on", "destroy", "--policy", policy, writePlan(t, "plan.json"))
	}
	check("2999-01-01", 0).tells("Reason: Moving.")
	check(`"2999-01-01T10:00:00+02:00"`, 0)
	check("2020-01-01", 2).tells("has expired", "until 2020-01-01")
	check("next week", 1).tells("line 4: expires takes a date")
}

func TestAReportIsTheSameWhetherItIsStreamedOrJudged(t *testing.T) {
	plan := scratchFile(t, databasePlan)
	for format, shows := range map[string]string{"json": `"fingerprint"`, "text": "forces replacement", "markdown": "forces replacement", "html": "forces replacement"} {
		streamed := invoke(t, 0, "explain", "--format", format, plan).prints(shows)
		if judged := invoke(t, 0, "explain", "--format", format, "--fail-on", "cause=provider_default", plan); judged.stdout != streamed.stdout {
			t.Errorf("streamed:\n%s\njudged:\n%s", streamed.stdout, judged.stdout)
		}
	}
}
