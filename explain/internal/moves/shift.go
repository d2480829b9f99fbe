package moves

import (
	"context"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Shift is a counted block whose objects take each other's places.
type Shift struct {
	Counted
	Members []Member
	// Path leads to the value by which an object is known again.
	Path value.Path
	// Moves holds every object that stays, whether or not its index changes.
	Moves []Move
	// neighbours holds, for each index, those that it swaps values with.
	neighbours map[int][]int
}

// Counted is a resource or a module call with count.
type Counted struct {
	// Module is the module instance whose files hold the count.
	Module address.Module
	// Block is TYPE.NAME or module.NAME.
	Block string
}

// At is the address of one instance.
func (c Counted) At(index int) address.Name {
	return c.Module.Instance(c.Block, address.KeyOf(value.Index(index)))
}

// Member is an instance of a counted resource, or the one resource at some
// address in each instance of a counted module.
type Member struct {
	*plan.Resource
	Index int
}

// Move leads from an object's old instance to the one that gets its value.
type Move struct{ From, To Member }

// family holds the members of one counted block that lie at one address in it.
type family struct {
	Counted
	suffix string
}

// familyOf splits an address around the index that tells instances apart. The
// [0] of a block that count only switches on is none.
func (m *Moves) familyOf(r *plan.Resource) (f family, index int, found bool) {
	f, key := family{Counted: Counted{r.Module, r.Block}}, r.Key
	if key == "" || key == "[0]" && r.Module != "" && m.plan.Find(f.At(1)) == nil {
		call, _ := r.Module.Last()
		f, key = family{Counted{call.Parent, call.Block()}, "." + r.Block + string(r.Key)}, call.Key
	}
	step, keyed := key.Step()
	return f, step.Index, keyed && step.IsIndex
}

func (m *Moves) findShifts(ctx context.Context) {
	changing := map[address.Name]bool{}
	for _, r := range m.plan.Active {
		changing[r.Keyless] = true
	}
	var order []family
	members := map[family][]Member{}
	for _, r := range m.plan.All {
		if r.Data || r.Address == r.Keyless || !changing[r.Keyless] {
			continue
		}
		if f, index, found := m.familyOf(r); found {
			members[f] = append(members[f], Member{r, index})
			if len(members[f]) == 2 {
				order = append(order, f)
			}
		}
	}
	byBlock := map[Counted]*Shift{}
	for _, f := range order {
		s := &Shift{Counted: f.Counted, Members: members[f]}
		if byBlock[f.Counted] == nil && ctx.Err() == nil && s.detect() {
			byBlock[f.Counted], m.Shifts = s, append(m.Shifts, s)
		}
	}
	for f, all := range members {
		for i := 0; byBlock[f.Counted] != nil && i < len(all); i++ {
			m.ShiftOf[all[i].Resource] = byBlock[f.Counted]
		}
	}
}

// detect tries each text that the last changed instance changes, names first. One
// before the shift may change for another reason.
func (s *Shift) detect() bool {
	const maxTried = 8
	slices.SortStableFunc(s.Members, func(x, y Member) int { return x.Index - y.Index })
	i := len(s.Members) - 1
	for i >= 0 && !s.Members[i].IsModified() {
		i--
	}
	if i < 0 || !slices.ContainsFunc(s.Members, func(other Member) bool { return other != s.Members[i] && other.IsPending() }) {
		return false
	}
	var paths []value.Path
	before, after := s.Members[i].Refreshed(), s.Members[i].Planned()
	consider := func(path value.Path, leaf value.Value) {
		if old := before.At(path); leaf.Kind == value.String && old.Kind == value.String && old.Text != leaf.Text {
			paths = limit.Append(paths, slices.Clone(path), maxTried)
		}
	}
	for _, path := range namePaths() {
		consider(path, after.At(path))
	}
	after.Leaves(consider)
	return slices.ContainsFunc(paths, s.follows)
}

// follows reports whether the values at a path pass from instance to instance.
// They must be distinct, and only a create or a destroy may add or drop one:
// otherwise a row of versions that each go up by one would be a shift.
func (s *Shift) follows(path value.Path) bool {
	holder := map[string]Member{}
	for _, member := range s.Members {
		if old := member.Refreshed().At(path); old.Kind == value.String {
			if _, taken := holder[old.Text]; taken {
				return false
			}
			holder[old.Text] = member
		}
	}
	s.Path, s.Moves, s.neighbours = path, nil, map[int][]int{}
	resized := false
	for _, to := range s.Members {
		resized = resized || to.IsPending() && to.Action() != report.ActionUpdate
		planned := to.Planned().At(path)
		from, found := holder[planned.Text]
		if !found || planned.Kind != value.String {
			continue
		}
		s.Moves = append(s.Moves, Move{from, to})
		delete(holder, planned.Text)
		if from != to {
			s.neighbours[from.Index], s.neighbours[to.Index] = append(s.neighbours[from.Index], to.Index), append(s.neighbours[to.Index], from.Index)
		}
	}
	return len(s.neighbours) > 0 && (resized || len(holder) == 0) && !slices.ContainsFunc(s.Moves, Move.leavesSomethingBehind)
}

// leavesSomethingBehind reports whether an argument stays with its index while
// the others move on, so that the object would not fit its new address either.
func (m Move) leavesSomethingBehind() bool {
	return m.To.Action() == report.ActionReplace && slices.ContainsFunc(m.To.Planned().Fields(), func(field value.Field) bool {
		own, brought := m.To.Refreshed().Get(field.Name), m.From.Refreshed().Get(field.Name)
		return field.Value.IsScalar() && value.Alike(field.Value, own) && !value.Alike(field.Value, brought)
	})
}

// Neighbour returns the instance with which r swaps the value of an attribute
// in a shift, or nil.
func (m *Moves) Neighbour(r *plan.Resource, attribute value.Pair) *plan.Resource {
	s := m.ShiftOf[r]
	if s == nil || attribute.After.Kind != value.String {
		return nil
	}
	f, index, _ := m.familyOf(r)
	for _, other := range slices.Sorted(slices.Values(s.neighbours[index])) {
		if sibling := m.plan.Find(s.At(other) + address.Name(f.suffix)); sibling != nil {
			theirs := sibling.Diff(attribute.Path)
			if value.Equal(attribute.After, theirs.Before) || !attribute.Before.IsNull() && value.Equal(attribute.Before, theirs.After) {
				return sibling
			}
		}
	}
	return nil
}

// Dropped lists the objects that left the list.
func (s *Shift) Dropped() []Member {
	stays := map[Member]bool{}
	for _, m := range s.Moves {
		stays[m.From] = true
	}
	return slices.DeleteFunc(slices.Clone(s.Members), func(m Member) bool { return stays[m] || m.Action() == report.ActionCreate })
}

// Steps orders the moves so that each goes to a free index. What is in the way
// and does not stay, or closes a circle, is first put past the end.
func (s *Shift) Steps() (steps [][2]int) {
	spare := s.Members[len(s.Members)-1].Index + 1
	source, occupied := map[int]int{}, map[int]bool{}
	for _, m := range s.Moves {
		if m.From != m.To {
			source[m.To.Index], occupied[m.From.Index] = m.From.Index, true
		}
	}
	fill := func(hole int) int {
		for from, wanted := source[hole]; wanted; from, wanted = source[hole] {
			delete(source, hole)
			steps, hole = append(steps, [2]int{from, hole}), from
		}
		return hole
	}
	for _, member := range s.Dropped() {
		if _, wanted := source[member.Index]; wanted {
			steps, spare = append(steps, [2]int{member.Index, spare}), spare+1
		}
	}
	for _, member := range s.Members {
		if !occupied[member.Index] {
			fill(member.Index)
		}
	}
	for _, member := range s.Members {
		if _, wanted := source[member.Index]; wanted {
			last := member.Index
			for source[last] != member.Index {
				last = source[last]
			}
			steps, source[last] = append(steps, [2]int{member.Index, spare}), spare
			fill(member.Index)
		}
	}
	return steps
}
