package view

import (
	"slices"

	"github.com/whyplan/whyplan/explain/report"
)

// repeatedHops is how far a route goes over hops that another has shown. The
// bound keeps the output linear when many routes share a long tail.
const repeatedHops = 6

// Route is the part of a trigger's trail that is drawn with its resource.
type Route struct {
	Hops []*report.Hop
	// Rest is the resource that shows the remainder, unless Hops reaches the origin.
	Rest *report.Resource
}

// Route follows a trigger up to its origin, to another replacement, or into a
// long tail that an earlier call has returned.
func (x *Index) Route(of *report.Resource, trigger report.Trigger) Route {
	var route Route
	for hop := x.hops[trigger.Hop]; hop != nil; hop = x.hops[hop.Next] {
		if route.Rest = x.shownBy(hop, of, len(route.Hops)); route.Rest != nil {
			break
		}
		if x.drawn[hop.ID] == nil {
			x.drawn[hop.ID] = of
		}
		route.Hops = append(route.Hops, hop)
	}
	return route
}

func (x *Index) shownBy(hop *report.Hop, of *report.Resource, position int) *report.Resource {
	owner := x.Resources[hop.Resource]
	switch {
	case position > 0 && owner != nil && owner != of && owner.Action == report.ActionReplace:
		return owner
	case position >= repeatedHops:
		return x.drawn[hop.ID]
	default:
		return nil
	}
}

// Trail is the start of the route from a root's first member to the root.
func (x *Index) Trail(root Root) Route {
	var route Route
	if len(root.Members) == 0 || x.Resources[root.Members[0].Resource] == nil {
		return route
	}
	first := x.Resources[root.Members[0].Resource]
	at := slices.IndexFunc(first.Triggers, func(t report.Trigger) bool { return t.Root == root.ID })
	if at < 0 {
		return route
	}
	for hop := x.hops[first.Triggers[at].Hop]; hop != nil; hop = x.hops[hop.Next] {
		if len(route.Hops) == 2*repeatedHops {
			route.Rest = first
			break
		}
		route.Hops = append(route.Hops, hop)
	}
	return route
}

// Forcing is an attribute through which a root forces a replacement.
type Forcing struct {
	report.Trigger
	Before, After report.Text
}

// mostForcings is how many attributes a tree shows for one replacement.
const mostForcings = 3

// Forcings lists the first attributes by which a root reaches a replacement,
// and counts the rest.
func (x *Index) Forcings(root Root, resource *report.Resource) (shown []Forcing, more int) {
	seen := map[string]bool{}
	for _, trigger := range resource.Triggers {
		if trigger.Root != root.ID || trigger.Path == "" || seen[trigger.Path] {
			continue
		}
		seen[trigger.Path] = true
		forcing := Forcing{Trigger: trigger}
		if hop := x.hops[trigger.Hop]; hop != nil {
			forcing.Before, forcing.After = hop.Before, hop.After
		}
		shown = append(shown, forcing)
	}
	return Head(shown, mostForcings), len(shown) - len(Head(shown, mostForcings))
}

// Head returns the items that are shown before a fold. It never leaves a
// single item over, which would take as much room as the fold.
func Head[T any](items []T, most int) []T {
	if len(items) <= most+1 {
		return items
	}
	return items[:most]
}

// ForcingPaths lists the attributes that force a replacement, each once.
func ForcingPaths(r *report.Resource) []string {
	var paths []string
	seen := map[string]bool{"": true}
	for _, trigger := range r.Triggers {
		if !seen[trigger.Path] {
			seen[trigger.Path], paths = true, append(paths, Visible(trigger.Path))
		}
	}
	return paths
}
