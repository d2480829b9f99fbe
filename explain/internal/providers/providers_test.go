package providers

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/whyplan/whyplan/explain/report"
)

func checkRow(t *testing.T, provider string, r row, complete bool) {
	t.Helper()
	if !complete || r.Source == "" || len(r.Types) == 0 {
		t.Errorf("%s: the row for %v lacks a field", provider, r.Types)
	}
	for _, pattern := range r.Types {
		if _, err := path.Match(pattern, ""); err != nil || provider != anyProvider && !strings.HasPrefix(pattern, provider+"_") {
			t.Errorf("%s: %q is malformed, or belongs in another file", provider, pattern)
		}
	}
}

func TestEveryRatingAndGuardIsWhole(t *testing.T) {
	for provider, load := range tables() {
		rows := load()
		for _, r := range rows.Ratings {
			rated := slices.Contains(report.Costs(), r.Cost) && r.Cost != report.CostUnknown
			checkRow(t, provider, r.row, rated && (r.Loses == "") == (r.Cost == report.CostRoutine))
		}
		for _, r := range rows.Guards {
			rated := slices.Contains(report.Costs(), r.Cost) && (r.Loses == "") == (r.Cost == report.CostRoutine) && !r.Keeps
			checkRow(t, provider, r.row, len(r.Settings) > 0 && (rated || r.Rating == Rating{} && r.Says != ""))
			for _, pattern := range slices.Concat(append(slices.Collect(maps.Values(r.With)), r.Is)...) {
				if _, err := path.Match(pattern, ""); err != nil {
					t.Errorf("%s: %q is malformed", provider, pattern)
				}
			}
		}
	}
}

func TestEveryOtherRowIsWhole(t *testing.T) {
	for provider, load := range tables() {
		rows := load()
		for _, r := range rows.Traits {
			traits := []Trait{withoutAPI, Expires, GeneratesValues, GeneratesSecrets, PolicyDocument}
			known := !slices.ContainsFunc(r.Is, func(trait Trait) bool { return !slices.Contains(traits, trait) })
			checkRow(t, provider, r.row, known && (r.Lookup == "" || r.Lookup.Cause() == report.CauseDataSourceChanged))
		}
		for _, r := range rows.Arguments {
			checkRow(t, provider, r.row, r.Name != "" && len(r.Rival)+len(r.ZeroedBy)+len(r.Aliases) > 0)
		}
		for _, r := range rows.Shared {
			checkRow(t, provider, r.row, len(r.Identity) > 0)
		}
		for _, r := range rows.Unique {
			checkRow(t, provider, r.row, r.Name != "")
		}
		for _, r := range rows.Parents {
			checkRow(t, provider, r.row, len(r.Named) > 0 && len(r.Children) > 0 && len(r.By) > 0 && r.Takes != "")
		}
	}
}

func TestEveryConventionHasWordsAndASource(t *testing.T) {
	for field, list := range reflect.ValueOf(*Conventions()).Fields() {
		if list := list.Interface().(List); len(list.Words) == 0 || list.Source == "" {
			t.Errorf("%s lacks its words or its source", field.Name)
		}
	}
}

func TestEveryProblemIsWhole(t *testing.T) {
	differences := []string{"", "case", "slash", "space", "prefix", "order", "smaller", "emptiness", "fewer", "filled"}
	ids := map[string]bool{}
	for provider, load := range tables() {
		for _, r := range load().Problems {
			if ids[r.ID] || slices.Contains([]string{r.ID, r.Title, r.Versions, r.Resembles, r.WayOut}, "") || !strings.HasPrefix(Link(r.ID), "https://") {
				t.Errorf("%s is there twice, or lacks a field", r.ID)
			}
			ids[r.ID] = true
			checkRow(t, provider, row{r.Types, r.Link}, (len(r.Attributes) == 0) != (r.Error == nil))
			if !slices.Contains(differences, r.Differs) || r.Kind != "" && !slices.Contains(report.Kinds(), r.Kind) {
				t.Errorf("%s names a difference or a kind that does not exist", r.ID)
			}
			if _, err := version.NewConstraint(r.Affected); r.Affected != "" && err != nil {
				t.Errorf("%s: %v", r.ID, err)
			}
			for _, p := range append(slices.Collect(maps.Values(r.With)), r.Old, r.New, r.Error) {
				if p != nil {
					p.compiled() // It panics on a malformed expression.
				}
			}
		}
	}
}

func TestNoRatingIsHiddenByAnEarlierRow(t *testing.T) {
	for _, load := range tables() {
		for i, r := range load().Ratings {
			for _, name := range r.Types {
				if found := new(Profiles).Of(name).Rating; found != &load().Ratings[i] {
					t.Errorf("%s is rated by the row for %v", name, found.Types)
				}
			}
		}
	}
}

func BenchmarkLoadLargestTable(b *testing.B) {
	for b.Loop() {
		load("aws.json")
	}
}
