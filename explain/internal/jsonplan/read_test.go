package jsonplan_test

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/jsonplan"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/testdata"
)

var limits = plan.Limits{Bytes: 1 << 20, Depth: 100}

func TestAgreesWithTheReferenceDecoder(t *testing.T) {
	files := testdata.Glob("plan.json")
	if len(files) == 0 {
		t.Fatal("no plans found")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var want tfjson.Plan
		want.UseJSONNumber(true)
		if err := json.Unmarshal(data, &want); err != nil {
			t.Fatal(err)
		}
		got, _, err := jsonplan.Read(t.Context(), data, limits)
		if err != nil || len(got.Changes) != len(want.ResourceChanges) || len(got.Drift) != len(want.ResourceDrift) {
			t.Fatalf("%s: error %v, or other counts", file, err)
		}
		for i, w := range want.ResourceChanges {
			g := got.Changes[i]
			if diff := cmp.Diff(
				[]any{w.Address, w.ModuleAddress, w.Type, w.Change.Actions, w.ActionReason, len(w.Change.ReplacePaths)},
				[]any{string(g.Address), string(g.Module), g.Type, g.Actions, g.Reason, len(g.ReplacePaths)}); diff != "" {
				t.Errorf("%s: %s", file, diff)
			}
			encoded, _ := json.Marshal(w.Change.Before)
			if before, _ := value.FromJSON(encoded); !value.Equal(before, g.Before.Value()) {
				t.Errorf("%s: %s has another before", file, w.Address)
			}
		}
	}
}

func TestRefusalsNameTheInputWithoutQuotingIt(t *testing.T) {
	deep := `{"resource_changes":[{"address":"a.b","change":{"actions":["update"],"before":` + strings.Repeat("[", 101) + strings.Repeat("]", 101) + `}}]}`
	for input, code := range map[string]string{
		`{"format_version":"1.2","resource_changes":[{"address":"SECRET`:           jsonplan.CodeCutOff,
		`{"format_version":"1.2","variables":{"SECRET":SECRET}}`:                   jsonplan.CodeInvalidJSON,
		`{"format_version":"1.2","resource_changes":"SECRET"}`:                     jsonplan.CodeMalformed,
		`{"format_version":"1.2","resource_changes":[{}]}`:                         jsonplan.CodeMalformed,
		`{"format_version":"1.0","values":{"outputs":{"SECRET":{}}}}`:              jsonplan.CodeStateFile,
		`{"format_version":"1.0"}`:                                                 jsonplan.CodeStateFile,
		`{"version":4,"lineage":"SECRET","resources":[]}`:                          jsonplan.CodeStateFile,
		`{"meta":{},"encrypted_data":"SECRET","encryption_version":"v0"}`:          jsonplan.CodeEncrypted,
		`{"remote_plan_format":1,"run_id":"SECRET"}`:                               jsonplan.CodeRemotePlan,
		`{"@level":"info","@message":"SECRET"}`:                                    jsonplan.CodeStream,
		`{"format_version":"2.0","resource_changes":[]}`:                           jsonplan.CodeNewerFormat,
		`{"format_version":"2.0","resource_changes":{"SECRET":1}}`:                 jsonplan.CodeNewerFormat,
		`{"format_version":"1","verdict":"SECRET","replacements":[],"changes":[]}`: jsonplan.CodeOtherJSON,
		`{"name":"SECRET"}`: jsonplan.CodeOtherJSON,
		`[]`:                jsonplan.CodeOtherJSON,
		`{"variables":{"SECRET":{"value":[` + strings.Repeat("0,", 100_000) + `0]}}}`: plan.TooLarge,
		deep: plan.TooLarge,
		`{"planned_values":` + strings.Repeat("[", 20000): plan.TooLarge,
	} {
		_, _, err := jsonplan.Read(t.Context(), []byte(input), limits)
		var refusal *plan.Refusal
		if !errors.As(err, &refusal) || refusal.Code != code || strings.Contains(refusal.Problem+refusal.Remedy, "SECRET") {
			t.Errorf("%.70s: got %#v, want code %s", input, err, code)
		}
	}
}

func TestAnExtractIsIncomplete(t *testing.T) {
	entry := `{"address":"a_b.c[0]","change":{"actions":["forget","create"],"replace_paths":[["set",{"k":1},"x"]]}}`
	for _, input := range []string{entry, "[" + entry + "]"} {
		p, consumed, err := jsonplan.Read(t.Context(), []byte(input+"\ntrailer"), limits)
		if err != nil || consumed != len(input) || !p.Incomplete || p.Changes[0].ReplacePaths[0].String() != "set" {
			t.Errorf("%s: got %+v, %d, %v", input, p, consumed, err)
		}
	}
}

func TestStateAddressesOfTerraform012(t *testing.T) {
	p, _, err := jsonplan.Read(t.Context(), []byte(`{"format_version":"0.1","planned_values":{},"prior_state":{"values":{"root_module":
		{"child_modules":[{"address":"module.m","resources":[{"address":"a_b.c","mode":"data","index":"k"}]}]}}}}`), limits)
	if err != nil || p.State[0].Address != `module.m.data.a_b.c["k"]` {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestReadingAheadChangesNothing(t *testing.T) {
	start := `{"format_version":"1.2","planned_values":{"padding":"` + strings.Repeat(" ", 2000) + `"},`
	state := func(name string) string {
		return `"prior_state": {"values":{"root_module":{"resources":[{"address":"a_b.` + name + `","values":{"k":1}}]}}}`
	}
	configuration := `"configuration":{"root_module":{"resources":[{"address":"a_b.c"}]}}`
	whole := start + state("c") + "," + configuration + `,"resource_changes":[{"address":"a_b.c","change":{"actions":["delete"]}}],"errored":true}`
	inputs := []string{
		start + `"variables":{"v":{"value":{` + state("decoy") + `}}},` + state("c") + `}`,
		start + state("c") + "," + state("twice") + `}`,
		start + `"errored":true}` + `{"planned_values":{},` + state("later") + `}`,
		start + `"prior_state":{"values":{"root_module":{"resources":[null]}}}}`,
		start + state("c") + `,"errored":7}`,
		start + state("c") + `1}`,
		start + state("c") + `,"variables":{"v":[` + strings.Repeat("0,", 30_000) + `0]},"configuration":[` + strings.Repeat("0,", 30_000) + `0]}`,
	}
	for end := len(start); end <= len(whole); end++ {
		inputs = append(inputs, whole[:end], whole[:end]+"\n?")
	}
	for _, file := range testdata.Glob("plan.json") {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, string(data))
	}
	ahead := limits
	ahead.ReadAhead = true
	for i, input := range inputs {
		want, wantConsumed, wantErr := jsonplan.Read(t.Context(), []byte(input), limits)
		got, consumed, err := jsonplan.Read(t.Context(), []byte(input), ahead)
		if consumed != wantConsumed || !reflect.DeepEqual(err, wantErr) {
			t.Errorf("input %d: got %d and %v, want %d and %v", i, consumed, err, wantConsumed, wantErr)
		} else if err == nil && (!reflect.DeepEqual(got.State, want.State) || !reflect.DeepEqual(got.Config, want.Config) || len(got.Changes) != len(want.Changes) || got.Errored != want.Errored) {
			t.Errorf("input %d gives another plan", i)
		}
	}
}
