package problems

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/report"
)

func TestEveryRowIsWhole(t *testing.T) {
	ids := map[string]bool{}
	for _, r := range table() {
		if ids[r.ID] || slices.Contains([]string{r.ID, r.Title, r.Versions, r.Resembles, r.WayOut}, "") || !strings.HasPrefix(r.Link, "https://") {
			t.Errorf("%s is there twice, or lacks a field", r.ID)
		}
		if ids[r.ID] = true; len(r.Types) == 0 || (len(r.Attributes) == 0) == (r.Error == nil) {
			t.Errorf("%s needs types, and either attributes or an error", r.ID)
		}
		if r.Differs != "" && differences()[r.Differs] == nil || r.Kind != "" && !slices.Contains(report.Kinds(), r.Kind) {
			t.Errorf("%s names a difference or a kind that does not exist", r.ID)
		}
		// These panic on a malformed constraint or expression.
		r.mayAffect("1.0.0")
		for _, p := range append(slices.Collect(maps.Values(r.With)), r.Old, r.New, r.Error) {
			if p != nil {
				p.compiled()
			}
		}
	}
}
