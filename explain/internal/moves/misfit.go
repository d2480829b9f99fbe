package moves

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/schema"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// maxChecked bounds the moved instances of a shift that are compared with their new places.
const maxChecked = 32

// Misfit names an argument that an object would not keep if it were moved along with
// its element, unless the change is known to be made in place. It is empty if there is none.
//
//	tier = local.tiers[count.index] # moves along
//	name = "shelf-${count.index}"   # stays behind
//
// The plan changes no name here, so it cannot show whether a new one forces a replacement.
func (m *Moves) Misfit(s *Shift, worlds eval.Worlds) address.Name {
	if _, done := m.misfits[s]; !done {
		m.misfits[s] = m.findMisfit(s, worlds)
	}
	return m.misfits[s]
}

func (m *Moves) findMisfit(s *Shift, worlds eval.Worlds) address.Name {
	moved := slices.DeleteFunc(slices.Clone(s.Moves), func(move Move) bool { return move.From == move.To })
	for _, move := range limit.First(moved, maxChecked) {
		from, to := s.At(move.From.Index), s.At(move.To.Index)
		for _, object := range m.objectsAt(from) {
			place := m.plan.Find(to + address.Name(strings.TrimPrefix(string(object.Address), string(from))))
			if place == nil {
				continue
			}
			for _, path := range disagreements(nil, place.Planned(), object.Refreshed()) {
				if isConfigured(place, path, worlds) && !m.changesInPlace(place, path) {
					return place.Keyless.At(path[:1])
				}
			}
		}
	}
	return ""
}

// objectsAt gives what moves with an instance: itself, or all that is in a module.
func (m *Moves) objectsAt(instance address.Name) []*plan.Resource {
	if r := m.plan.Find(instance); r != nil {
		return []*plan.Resource{r}
	}
	if m.inModule == nil {
		m.inModule = map[address.Module][]*plan.Resource{}
		for _, r := range m.plan.All {
			if r.Data {
				continue
			}
			for _, call := range r.Module.Calls() {
				m.inModule[call.Module()] = append(m.inModule[call.Module()], r)
			}
		}
	}
	return m.inModule[address.Module(instance)]
}

// disagreements lists the smallest parts that differ, of those that the input shows on both sides.
func disagreements(path value.Path, planned, stored value.Value) (paths []value.Path) {
	switch {
	case planned.Kind == value.Absent || stored.Kind == value.Absent:
	case planned.Kind == value.Object && stored.Kind == value.Object:
		for _, field := range planned.Fields() {
			paths = append(paths, disagreements(path.With(value.Name(field.Name)), field.Value, stored.Get(field.Name))...)
		}
	case value.IsEffect(stored, planned) || eval.Agrees(planned, stored):
	case planned.Kind == value.List && len(planned.Items()) == len(stored.Items()):
		for i := range planned.Items() {
			paths = append(paths, disagreements(path.With(value.Index(i)), planned.Items()[i], stored.Items()[i])...)
		}
	case len(path) > 0:
		paths = append(paths, path)
	}
	return paths
}

// isConfigured tells an argument from what the service gave the object that is there
// now, such as its id. The plan of a new object has nothing of that sort.
func isConfigured(r *plan.Resource, path value.Path, worlds eval.Worlds) bool {
	if r.Action() == report.ActionCreate || r.Action() == report.ActionReplace {
		return true
	}
	own := r.Diff(path)
	return !value.Alike(own.Before, own.After) || worlds.Argument(r, path).State == eval.Set
}

// changesInPlace goes by what the plan does to the block's instances, or else by the provider's schema.
func (m *Moves) changesInPlace(r *plan.Resource, path value.Path) bool {
	isSeen := false
	for _, instance := range limit.First(m.plan.InstancesOf(r.Keyless), plan.MaxSearch) {
		if !instance.IsModified() {
			continue
		}
		if slices.ContainsFunc(instance.Change.ReplacePaths, path.Overlaps) {
			return false
		}
		// A replacement that marks nothing, as for a taint, says nothing of its other changes.
		tells := instance.Action() == report.ActionUpdate || len(instance.Change.ReplacePaths) > 0
		d := instance.Diff(path)
		isSeen = isSeen || tells && !value.IsEffect(d.Before, d.After)
	}
	declared, _ := m.plan.Declared(r, path)
	return declared.Forces == schema.Updates || isSeen && declared.Forces == schema.ForcingNotDetermined
}
