package publish

import (
	"cmp"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/cost"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// tree is a root with its replacements, depth first, and the worst first among siblings.
type tree struct {
	*trace.Root
	worst   report.Cost
	members []member
}

type member struct {
	resource, parent *report.Resource
	depth            int
	// repeat is set if an earlier tree has it too.
	repeat bool
}

// arrange orders the roots, worst first, and gives each change an empty entry in the
// report: the replacements in the order in which the trees show them.
func (s *section) arrange() []tree {
	trees := make([]tree, len(s.Traced.Roots))
	for i, root := range s.Traced.Roots {
		trees[i] = tree{Root: root, worst: s.Costs.Worst(root)}
	}
	slices.SortStableFunc(trees, func(a, b tree) int {
		return cmp.Or(cost.Compare(a.worst, b.worst), len(b.Changes)-len(a.Changes), len(b.Others)-len(a.Others))
	})
	s.replacements.grow(len(s.Traced.Changes))
	replacing := 0
	for i := range trees {
		trees[i].members = s.members(trees[i].Root)
		replacing += min(1, len(trees[i].members))
	}
	s.roots.grow(replacing)
	s.otherRoots.grow(len(trees) - replacing)
	s.arrangeOthers()
	return trees
}

// place needs room in the list, so that earlier entries stay where they are.
func (s *section) place(change *plan.Change, in *list[report.Resource]) {
	s.resources.Set(change, in.add(report.Resource{}, func(entry *report.Resource) { s.addValues(change, entry) }))
}

func (s *section) worstFirst(a, b *plan.Change) int {
	return cost.Compare(s.Costs.Of(a), s.Costs.Of(b))
}

func (s *section) members(root *trace.Root) (members []member) {
	unplaced := make(map[*plan.Resource]bool, len(root.Changes))
	for _, change := range root.Changes {
		unplaced[change.Resource] = true
	}
	children := map[*plan.Resource][]*plan.Resource{}
	for _, change := range root.Changes {
		parent := root.Parent[change.Resource]
		if !unplaced[parent] {
			parent = nil
		}
		children[parent] = append(children[parent], change.Resource)
	}
	type waiting struct {
		*plan.Resource
		member
	}
	stack := make([]waiting, 0, 2)
	push := func(siblings []*plan.Resource, parent *report.Resource, depth int) {
		slices.SortStableFunc(siblings, func(a, b *plan.Resource) int { return s.worstFirst(a.Change, b.Change) })
		for _, r := range slices.Backward(siblings) {
			stack = append(stack, waiting{r, member{parent: parent, depth: depth}})
		}
	}
	// Guessed links can run in a circle, which no top reaches.
	for _, change := range slices.Backward(root.Changes) {
		stack = append(stack, waiting{Resource: change.Resource})
	}
	for push(children[nil], nil, 0); len(stack) > 0; {
		next := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !unplaced[next.Resource] {
			continue
		}
		if next.repeat = s.resources.For(next.Change) != nil; !next.repeat {
			s.place(next.Change, &s.replacements)
		}
		next.resource, unplaced[next.Resource] = s.resources.For(next.Change), false
		members = append(members, next.member)
		push(children[next.Resource], next.resource, next.depth+1)
	}
	return members
}

func (s *section) arrangeOthers() {
	order := []report.Action{
		report.ActionDelete, report.ActionOther, report.ActionForget, report.ActionUpdate, report.ActionCreate, report.ActionRead, report.ActionNone,
	}
	others := slices.DeleteFunc(slices.Clone(s.Plan.Changes), func(change *plan.Change) bool {
		return !isListed(change) || change.Action() == report.ActionReplace
	})
	slices.SortStableFunc(others, func(a, b *plan.Change) int {
		return cmp.Or(slices.Index(order, a.Action())-slices.Index(order, b.Action()), s.worstFirst(a, b))
	})
	s.changes.grow(len(others))
	for _, change := range others {
		s.place(change, &s.changes)
	}
}
