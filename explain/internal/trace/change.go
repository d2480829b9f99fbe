package trace

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Change is a changed object and why.
type Change struct {
	*plan.Resource
	// Forcing holds the forcing attributes, or the candidates if Inferred.
	Forcing  []value.Path
	Inferred bool
	Triggers []Trigger
	// Truncated holds the attributes that may have more origins than are listed.
	Truncated []value.Path
	// Edited and Ignored hold the attributes that get a known new value: those that
	// a taint hides, and those under an ignore_changes that a new object does not heed.
	Edited, Ignored []value.Path
}

// Trigger is one route from a forcing or changed attribute, or from the action's reason
// if Path is empty, to a cause.
type Trigger struct {
	Path value.Path
	Hop  *Hop
	Root *Root
}

// replacement takes the forcing attributes and the action's reason: both can apply.
func (t *tracer) replacement(r *plan.Resource) []*Hop {
	return t.walk(r, wholeInstance, func() (routes []*Hop) {
		change := &Change{Resource: r, Forcing: t.forcingPaths(r), Inferred: !t.namesReason(r)}
		add := func(path value.Path, hops ...*Hop) {
			for _, hop := range hops {
				change.Triggers, routes = append(change.Triggers, Trigger{Path: path, Hop: hop}), append(routes, hop)
			}
		}
		add(nil, t.reasons(r)...)
		for _, path := range change.Forcing {
			hops := t.attribute(r, path)
			switch len(hops) {
			case 0:
				hops = t.diff(r, path).undetermined(CircularRoute)
			case maxOrigins:
				change.Truncated = append(change.Truncated, path)
			}
			if change.Inferred {
				hops = inferred(hops)
			}
			add(path, hops...)
		}
		if len(routes) == 0 {
			add(nil, wholeHop(r).ends(wholeCause(r, report.KindUndetermined, Unfounded, Gap{Lacks: NoForcingAttribute})))
		}
		t.listEdited(change)
		t.visit(r).explained = change
		return routes
	})
}

func wholeHop(r *plan.Resource) Hop { return Hop{Subject: r.Address, Resource: r} }

func isTainted(r *plan.Resource) bool {
	return r.Change.Reason == tfjson.ActionReasonReplaceBecauseTainted || r.State != nil && r.State.Tainted
}

func (t *tracer) isRequested(r *plan.Resource) bool {
	return r.Change.Reason == tfjson.ActionReasonReplaceByRequest || t.requested[r.Address]
}

func (t *tracer) namesReason(r *plan.Resource) bool {
	return len(r.Change.ReplacePaths) > 0 || isTainted(r) || t.isRequested(r) || r.Change.Reason == tfjson.ActionReasonReplaceByTriggers
}

func (t *tracer) reasons(r *plan.Resource) (hops []*Hop) {
	if isTainted(r) {
		hops = append(hops, wholeHop(r).ends(wholeCause(r, report.KindTainted, Stated, nil)))
	}
	if t.isRequested(r) {
		hops = append(hops, wholeHop(r).ends(wholeCause(r, report.KindRequested, Stated, nil)))
	}
	if r.Change.Reason == tfjson.ActionReasonReplaceByTriggers {
		hops = append(hops, t.triggeredBy(r)...)
	}
	return hops
}

// forcingPaths drops repeats, and the id that the legacy SDK adds to any proposal.
func (t *tracer) forcingPaths(r *plan.Resource) []value.Path {
	if r.Action() != report.ActionReplace {
		return nil
	}
	v := t.visit(r)
	if v.listed {
		return v.forcing
	}
	paths := slices.Clone(r.Change.ReplacePaths)
	slices.SortFunc(paths, func(a, b value.Path) int { return strings.Compare(a.String(), b.String()) })
	paths = slices.CompactFunc(paths, slices.Equal[value.Path])
	if len(paths) > 1 && r.Planned().Get("id").Kind == value.Unknown {
		paths = slices.DeleteFunc(paths, func(path value.Path) bool { return path.String() == "id" })
	}
	if !t.namesReason(r) {
		paths = t.likeliestToForce(r, t.mayForce(r))
	}
	v.forcing, v.listed = paths, true
	return paths
}

// mayForce stands in for the forcing attributes of a plan that does not name
// them: whatever differs and is not an effect of the replacement.
func (t *tracer) mayForce(r *plan.Resource) []value.Path {
	hasBlock := t.Planned.Resource(r.Instance) != nil
	return limit.First(slices.DeleteFunc(differing(r), func(path value.Path) bool {
		d := attributeDiff{resource: r, Pair: r.Diff(path), oldPath: path}
		switch {
		case path.String() == "id" || t.ignores(r, path):
			return true
		case hasBlock && t.isSet(r, path), !hasBlock && d.unknown() && t.guesser.HeldID(r, d.Before):
			return false
		default:
			first := t.changedPieces(d)[0]
			return d.After.Kind == value.Unknown || len(first.Path) > len(path) && t.isEffect(first)
		}
	}), maxPieces)
}

func (t *tracer) listEdited(change *Change) {
	lifecycle, hides := t.lifecycle(change.Resource), isTainted(change.Resource)
	if !hides && !lifecycle.IgnoreAll && len(lifecycle.IgnoreChanges) == 0 {
		return
	}
	for _, path := range differing(change.Resource) {
		switch after := change.Planned().At(path); {
		case after.Has(value.Unknown) || after.IsNull():
		case t.ignores(change.Resource, path):
			change.Ignored = append(change.Ignored, path)
		case hides:
			change.Edited = append(change.Edited, path)
		}
	}
}

// update explains an update in place by the arguments that change.
func (t *tracer) update(r *plan.Resource) (hops []*Hop) {
	for _, path := range limit.First(t.changedArguments(r), maxPieces) {
		hops = append(hops, t.attribute(r, path)...)
	}
	return distinct(hops)
}

// recomputed explains a value that the provider works out anew because of the
// resource's own change.
func (q *question) recomputed() []*Hop {
	hop := q.hop()
	hop.Target = q.resource.Address
	switch q.resource.Action() {
	case report.ActionReplace:
		return hop.toEach(Replaced, Stated.when(q.unknown()), distinct(q.replacement(q.resource)))
	case report.ActionUpdate:
		tails := q.update(q.resource)
		return hop.toEach(Updated, Exclusive.when(q.unknown() && len(tails) == 1), tails)
	default:
		return nil
	}
}

func (t *tracer) isSet(r *plan.Resource, path value.Path) bool {
	return t.Argument(r, path).State == eval.Set
}

// differing lists the attributes that the plan changes, noise aside.
func differing(r *plan.Resource) (paths []value.Path) {
	for name, field := range value.Members(r.Refreshed(), r.Planned()) {
		if was, is := field.Before, field.After; !value.Alike(was, is) && (!is.IsNull() || !was.IsZero()) {
			paths = append(paths, value.Path{value.Name(name)})
		}
	}
	return paths
}
