package assemble

import (
	"cmp"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
)

var costs = report.Costs()

// badness orders costs, worst first, and what has no cost last.
func badness(cost report.Cost) int {
	if at := slices.Index(costs, cost); at >= 0 {
		return at
	}
	return len(costs)
}

// arrange orders the roots, worst first, draws their trees, and lists the
// replacements in the order in which the trees show them.
func (s *section) arrange() {
	for _, r := range s.roots {
		for _, replacement := range r.replacements {
			resource := s.resources[replacement.Change]
			resource.Recurrence = moreFrequent(resource.Recurrence, r.Recurrence)
			if badness(resource.Impact.Cost) < badness(r.Cost) {
				r.Cost = resource.Impact.Cost
			}
		}
	}
	slices.SortStableFunc(s.roots, func(a, b *root) int {
		return cmp.Or(badness(a.Cost)-badness(b.Cost), len(b.replacements)-len(a.replacements))
	})
	drawn := make(map[*plan.Change]bool, len(s.traced.Replacements))
	s.out.Replacements = slices.Grow(s.out.Replacements, len(s.traced.Replacements))
	for _, r := range s.roots {
		s.draw(r, drawn)
		s.out.Roots = append(s.out.Roots, r.Root)
	}
	s.listOthers()
}

func (s *section) draw(r *root, drawn map[*plan.Change]bool) {
	children := map[*plan.Change][]*plan.Change{}
	for _, replacement := range r.replacements {
		parent := r.parent[replacement.Change]
		if _, isMember := r.parent[parent]; !isMember {
			parent = nil
		}
		children[parent] = append(children[parent], replacement.Change)
	}
	placed := make(map[*plan.Change]bool, len(r.replacements))
	var place func(changes []*plan.Change, parent string, depth int)
	place = func(changes []*plan.Change, parent string, depth int) {
		slices.SortStableFunc(changes, func(a, b *plan.Change) int {
			return badness(s.resources[a].Impact.Cost) - badness(s.resources[b].Impact.Cost)
		})
		for _, change := range changes {
			if placed[change] {
				continue
			}
			resource := s.resources[change]
			r.Members = append(r.Members, report.Member{Resource: resource.ID, Parent: parent, Depth: depth, Repeat: drawn[change]})
			if !drawn[change] {
				s.out.Replacements = append(s.out.Replacements, *resource)
			}
			placed[change], drawn[change] = true, true
			place(children[change], resource.ID, depth+1)
		}
	}
	place(children[nil], "", 0)
	// Guessed links can run in a circle, which no top reaches.
	for _, replacement := range r.replacements {
		place([]*plan.Change{replacement.Change}, "", 0)
	}
}

func (s *section) listOthers() {
	order := []report.Action{
		report.ActionDelete, report.ActionOther, report.ActionForget, report.ActionUpdate, report.ActionCreate, report.ActionRead, report.ActionNone,
	}
	var others []*report.Resource
	for _, change := range s.plan.Changes {
		if resource := s.resources[change]; resource != nil && resource.Action != report.ActionReplace {
			others = append(others, resource)
		}
	}
	slices.SortStableFunc(others, func(a, b *report.Resource) int {
		return cmp.Or(slices.Index(order, a.Action)-slices.Index(order, b.Action), badness(a.Impact.Cost)-badness(b.Impact.Cost))
	})
	for _, resource := range others {
		s.out.Changes = append(s.out.Changes, *resource)
	}
}
