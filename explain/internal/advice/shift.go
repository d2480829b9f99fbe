package advice

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// counted is an instance of a block with count, or the one resource at some
// address in each instance of a module with count.
type counted struct {
	*plan.Resource
	position int
}

// shift is a counted block whose objects take each other's places.
type shift struct {
	// prefix is the address of the resource or the module call, up to the index.
	prefix string
	// isCall is set when the index is a module's.
	isCall  bool
	members []counted
	// path leads to the value by which an object is known again.
	path value.Path
	// moves holds every object that stays, whether or not its index changes.
	moves []move
	// advised is set once a root has given the fix.
	advised bool
}

// move leads from an object's old instance to the one that gets its value.
type move struct{ from, to counted }

// countedAt splits an address around the index that tells instances apart. The
// [0] of a block that count only switches on is none.
func (a *Adviser) countedAt(r *plan.Resource) (prefix, suffix string, position int, found bool) {
	prefix, key := address.Join(r.Module, r.Block), r.Key
	if key == "" || key == "[0]" && r.Module != "" && a.index.Find(prefix+"[1]") == nil {
		call, _ := address.Last(r.Module)
		prefix, key, suffix = address.Join(call.Parent, "module."+call.Name), call.Key, "."+r.Block+r.Key
	}
	step, keyed := address.KeyStep(key)
	return prefix, suffix, step.Index, keyed && step.IsIndex
}

func (a *Adviser) findShifts() {
	type familyKey struct{ prefix, suffix string }
	var order []familyKey
	families := map[familyKey][]counted{}
	for _, r := range a.index.All {
		if r.Data || !strings.Contains(r.Address, "[") {
			continue
		}
		if prefix, suffix, position, found := a.countedAt(r); found {
			key := familyKey{prefix, suffix}
			if families[key] = append(families[key], counted{r, position}); len(families[key]) == 2 {
				order = append(order, key)
			}
		}
	}
	byPrefix := map[string]*shift{}
	for _, key := range order {
		s := &shift{prefix: key.prefix, isCall: key.suffix != "", members: families[key]}
		if byPrefix[key.prefix] == nil && a.ctx.Err() == nil && s.detect() {
			byPrefix[key.prefix], a.shifts = s, append(a.shifts, s)
		}
	}
	for key, members := range families {
		if s := byPrefix[key.prefix]; s != nil {
			for _, member := range members {
				a.shiftOf[member.Address] = s
			}
		}
	}
}

func changes(c counted) bool {
	return c.Action() == report.ActionUpdate || c.Action() == report.ActionReplace
}

// detect tries each text that the first changed instance changes, names first.
func (s *shift) detect() bool {
	const mostTried = 8
	slices.SortStableFunc(s.members, func(x, y counted) int { return x.position - y.position })
	first := slices.IndexFunc(s.members, changes)
	if first < 0 || !slices.ContainsFunc(s.members, func(c counted) bool { return c != s.members[first] && c.Action() != report.ActionNone }) {
		return false
	}
	var paths []value.Path
	old := s.members[first].Refreshed()
	consider := func(path value.Path, leaf value.Value) {
		if was := old.At(path); leaf.Kind == value.String && was.Kind == value.String && was.Text != leaf.Text && len(paths) < mostTried {
			paths = append(paths, slices.Clone(path))
		}
	}
	for _, path := range namePaths() {
		consider(path, s.members[first].Planned().At(path))
	}
	s.members[first].Planned().Leaves(consider)
	return slices.ContainsFunc(paths, s.follows)
}

// follows reports whether the values at a path pass from instance to instance.
// They must be distinct, and only a create or a destroy may add or drop one:
// otherwise a row of versions that each go up by one would be a shift.
func (s *shift) follows(path value.Path) bool {
	holder := map[string]counted{}
	for _, member := range s.members {
		if was := member.Refreshed().At(path); was.Kind == value.String {
			if _, taken := holder[was.Text]; taken {
				return false
			}
			holder[was.Text] = member
		}
	}
	var moves []move
	shifted, resized := false, false
	for _, member := range s.members {
		resized = resized || member.Action() == report.ActionCreate || member.Action() == report.ActionDelete
		is := member.Planned().At(path)
		if from, found := holder[is.Text]; found && is.Kind == value.String {
			moves, shifted = append(moves, move{from, member}), shifted || from != member
			delete(holder, is.Text)
		}
	}
	isReplaced := slices.ContainsFunc(s.members, func(c counted) bool { return c.Action() == report.ActionReplace })
	s.path, s.moves = path, moves
	return shifted && (resized || len(holder) == 0 || isReplaced) && !slices.ContainsFunc(moves, move.leavesSomethingBehind)
}

// leavesSomethingBehind reports whether an argument stays with its index while
// the others move on, so that the object would not fit its new address either.
func (m move) leavesSomethingBehind() bool {
	return slices.ContainsFunc(m.to.Planned().Fields, func(field value.Field) bool {
		own, brought := m.to.Refreshed().Get(field.Name), m.from.Refreshed().Get(field.Name)
		return m.to.Action() == report.ActionReplace && field.Value.IsScalar() && value.Alike(field.Value, own) && !value.Alike(field.Value, brought)
	})
}

// includes tells the block in which the shift was seen from its neighbours in a module.
func (s *shift) includes(change *plan.Change) bool { return s.members[0].Block == change.Block }

func (s *shift) at(position int) string { return s.prefix + value.Index(position).Key() }

// module is the module instance whose files hold the count.
func (s *shift) module() string {
	module := s.members[0].Module
	if call, isNested := address.Last(module); isNested && s.isCall {
		return call.Parent
	}
	return module
}
