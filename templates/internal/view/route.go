package view

import "github.com/whyplan/whyplan/explain/report"

// Retold is how far a route goes over hops that another has shown, where each is
// read by itself. The bound keeps the output linear when many share a long tail.
const Retold = 6

// Route is the part of a trigger's trail that is drawn with its resource.
type Route struct {
	Hops []*report.Hop
	// Rest is the resource that shows the remainder, which starts with Next.
	// Both are nil if Hops reaches the origin.
	Rest *report.Resource
	Next *report.Hop
}

// Route follows a trigger up to its origin, to another replacement, or, past
// retold hops, into a tail that an earlier call has returned.
func (x *Index) Route(of *report.Resource, trigger report.Trigger, retold int) Route {
	var route Route
	for hop := x.hop(trigger.Hop); hop != nil; hop = x.hop(hop.Next) {
		owner, key := x.Resources[hop.Resource], keyOf(hop, of.Plan)
		switch {
		case len(route.Hops) > 0 && owner != nil && owner != of && owner.Action == report.ActionReplace:
			return Route{route.Hops, owner, hop}
		case x.drawn[key] == nil:
			x.drawn[key] = of
		case len(route.Hops) >= retold:
			return Route{route.Hops, x.drawn[key], hop}
		}
		route.Hops = append(route.Hops, hop)
	}
	return route
}

// keyOf is the same for two ends of routes that say the same.
func keyOf(hop *report.Hop, plan string) string {
	if hop.Next != "" {
		return hop.ID
	}
	return plan + " " + hop.Subject + hop.Before.String() + hop.After.String() + hop.Evidence.String()
}

// WholeRoute follows a trigger to its end.
func (x *Index) WholeRoute(trigger report.Trigger) (route Route) {
	for hop := x.hop(trigger.Hop); hop != nil; hop = x.hop(hop.Next) {
		route.Hops = append(route.Hops, hop)
	}
	return route
}
