package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// farthestShift is how many elements may have been put in or taken out at once.
const farthestShift = 3

// shiftedFrom returns the sibling whose old value the instance takes over, when
// that sibling changes too. The index may be the resource's or its module's.
func (t *tracer) shiftedFrom(p part) string {
	r := p.resource
	prefix, key, suffix := address.Join(r.Module, r.Block), r.Key, ""
	if call, nested := address.Last(r.Module); nested && call.Key != "" && (key == "" || key == "[0]") && len(t.index.Instances(r.Module, r.Block)) == 1 {
		prefix, key, suffix = callAddress(call), call.Key, "."+r.Block+r.Key
	}
	step, keyed := address.KeyStep(key)
	if !keyed || !step.IsIndex || p.After.Kind != value.String {
		return ""
	}
	for offset := -farthestShift; offset <= farthestShift; offset++ {
		sibling := t.index.Find(prefix + value.Index(step.Index+offset).Key() + suffix)
		if offset == 0 || sibling == nil || sibling.Action() == report.ActionNone {
			continue
		}
		if !value.Equal(sibling.Refreshed().At(p.Path), sibling.Planned().At(p.Path)) && (becomes(r, sibling, p.Path) || becomes(sibling, r, p.Path)) {
			return sibling.Address
		}
	}
	return ""
}

// becomes reports whether r is planned to be what other was, in every known
// attribute. If only some move along, readdressing the objects would not help.
func becomes(r, other *plan.Resource, path value.Path) bool {
	planned, old := r.Planned(), other.Refreshed()
	return !old.At(path).IsNull() && value.Equal(planned.At(path), old.At(path)) && !slices.ContainsFunc(planned.Fields, func(field value.Field) bool {
		return field.Value.IsScalar() && !value.Alike(field.Value, old.Get(field.Name)) && !old.Get(field.Name).IsNull()
	})
}

// crossedMove finds a moved sibling whose object would fit this address better.
func (t *tracer) crossedMove(p part) *plan.Resource {
	isMoved := func(r *plan.Resource) bool { return r.Change != nil && r.Change.PreviousAddress != "" }
	if !isMoved(p.resource) || p.After.Kind != value.String {
		return nil
	}
	for _, other := range firstOf(t.movingIn[[2]string{p.resource.Module, p.resource.Block}], widestSearch) {
		if other != p.resource && isMoved(other) && value.Equal(other.Refreshed().At(p.Path), p.After) {
			return other
		}
	}
	return nil
}
