package plan

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// EachValue visits every value that may still be raw, with the instance or the output that it is of.
func (p *Plan) EachValue(visit func(instance, output address.Name, l *value.Lazy)) {
	for _, change := range slices.Concat(p.Changes, p.Drift) {
		visit(change.Address, "", &change.Before)
		visit(change.Address, "", &change.After)
	}
	for _, object := range slices.Concat(p.State, p.Previous) {
		visit(object.Address, "", &object.Values)
	}
	for _, output := range p.Outputs {
		visit("", output.Name, &output.Before)
		visit("", output.Name, &output.After)
	}
}

// Detach frees the input of a plan in which most resources change, before the report
// takes its own memory. Its secrets must have been collected.
func (x *Index) Detach() {
	all := make([]*value.Lazy, 0, 2*len(x.Changes)+len(x.State))
	for _, r := range x.All {
		if r.State != nil && r.Change != nil {
			r.State.Values = value.Lazy{} // The change holds the same.
		}
	}
	x.EachValue(func(_, _ address.Name, l *value.Lazy) { all = append(all, l) })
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
