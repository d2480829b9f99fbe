package plan

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// Detach frees the input of a plan in which most resources change, before the report
// takes its own memory. Its secrets must have been collected.
func (x *Index) Detach() {
	all := make([]*value.Lazy, 0, 2*len(x.Changes)+len(x.State))
	for _, r := range x.All {
		if r.State != nil && r.Change != nil {
			r.State.Values = value.Lazy{} // The change holds the same.
		}
	}
	for _, change := range slices.Concat(x.Changes, x.Drift) {
		all = append(all, &change.Before, &change.After)
	}
	for _, object := range slices.Concat(x.State, x.Previous) {
		all = append(all, &object.Values)
	}
	for _, output := range x.Outputs {
		all = append(all, &output.Before, &output.After)
	}
	held, needed := 0, 0
	for _, l := range all {
		held, needed = held+len(l.JSON), needed+l.Needs()
	}
	if needed <= held/2 {
		for _, l := range all {
			l.Detach()
		}
	}
}
