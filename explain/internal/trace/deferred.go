package trace

import (
	"cmp"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Read is a data source that is read at apply.
type Read struct {
	detail
	// Deferrals lists everything that defers it; each is enough by itself.
	Deferrals []Deferral
	// MayWaitFor lists the candidates when the input shows no deferral.
	MayWaitFor []*plan.Resource
	// ChangesEveryPlan is a pending update that an impure function brings back
	// after each apply, so that the read always waits.
	ChangesEveryPlan *plan.Resource
}

// Deferral is one reason why a read waits for apply.
type Deferral struct {
	Kind report.Kind
	// Holder is the data source or the module call that has the depends_on
	// entry, the argument or the condition, and Module is where that is written.
	Holder address.Name
	Module address.Module
	// Argument is the data source's argument, where one is to blame.
	Argument string
	// Target is what is referred to, and Reference is that as it is written.
	Target    address.Name
	Reference value.Path
	// Pending holds the first few of the changes that the read waits for.
	Pending []*plan.Resource
	Spot    eval.Spot
}

// deferredRead explains an attribute of a data source that is read at apply.
func (q *question) deferredRead() []*Hop {
	r := q.resource
	hops := slices.Clone(q.walk(r, wholeInstance, func() []*Hop { return q.whyDeferred(r) }))
	for i, read := range hops {
		hop := *read
		hop.Subject, hop.Pair = q.subject(), q.Pair
		hops[i] = &hop
	}
	return hops
}

// whyDeferred makes the read the origin, and goes on to what deferred it. A read
// that only waits for another read hands that one's cause on.
func (t *tracer) whyDeferred(r *plan.Resource) []*Hop {
	deferrals, behind := t.unknownArguments(r)
	others := t.pendingDependencies(r)
	if len(behind) > 0 && !slices.ContainsFunc(behind, func(h *Hop) bool { return h.Cause.Kind.Cause() != report.CauseDataSourceUnknown }) {
		if len(others) == 0 {
			return wholeHop(r).toEach(WaitsForRead, Inferred, behind)
		}
		deferrals, behind = nil, nil
	}
	facts := Read{Deferrals: slices.Concat(deferrals, others)}
	if len(facts.Deferrals) == 0 {
		return []*Hop{wholeHop(r).ends(t.unexplainedRead(r))}
	}
	first := facts.Deferrals[0]
	facts.ChangesEveryPlan = t.changesEveryPlan(facts.Deferrals)
	cause := wholeCause(r, first.Kind, Stated, facts)
	cause.Group = first.Holder.Keyless()
	t.place(cause, first.Module, first.Spot)
	hop := wholeHop(r).ends(cause)
	hop.Spot = keep(first.Spot)
	if len(first.Pending) > 0 {
		pending := first.Pending[0]
		cause.Shown = t.firstChange(pending)
		hop.Next = &Hop{Subject: pending.Address.At(cause.Shown.Path), Resource: pending, Pair: cause.Shown, Step: PendingChange, Basis: Stated}
	}
	if len(behind) > 0 {
		hop.Next = behind[0]
	}
	return []*Hop{hop}
}

// unknownArguments traces the arguments that are not known yet.
func (t *tracer) unknownArguments(r *plan.Resource) (deferrals []Deferral, behind []*Hop) {
	if r.Change.Reason == tfjson.ActionReasonReadBecauseDependencyPending {
		return nil, nil
	}
	for _, argument := range t.arguments(r) {
		if !argument.unknown() {
			continue
		}
		q := t.ask(argument)
		sure := q.links().sure
		hops := append(q.follow(sure), q.impureCall(false)...)
		if len(hops) == 0 {
			continue
		}
		deferral := Deferral{Kind: report.KindReadUnknownArgument, Holder: r.Address, Module: r.Module, Argument: q.Path.String(), Spot: *cmp.Or(hops[0].Spot, nowhere)}
		for _, l := range limit.First(sure, maxPending) {
			deferral.Pending = append(deferral.Pending, l.resource)
		}
		if len(sure) > 0 {
			deferral.Target = sure[0].resource.Address.At(sure[0].Path)
		}
		deferrals, behind = append(deferrals, deferral), append(behind, hops...)
	}
	return deferrals, distinct(behind)
}

func (t *tracer) changesEveryPlan(deferrals []Deferral) *plan.Resource {
	isImpure := func(hop *Hop) bool {
		call, isCall := hop.Cause.Detail.(Call)
		return isCall && hop.Cause.Kind == report.KindImpureFunction && !call.MayBeIgnored
	}
	for _, deferral := range limit.First(deferrals, maxPending) {
		for _, r := range deferral.Pending {
			if r.Action() == report.ActionUpdate && slices.ContainsFunc(t.update(r), isImpure) {
				return r
			}
		}
	}
	return nil
}

// firstChange picks the piece of a pending change that says most about it.
func (t *tracer) firstChange(r *plan.Resource) (found value.Pair) {
	if !r.IsModified() {
		return found
	}
	for _, path := range slices.Concat(r.Change.ReplacePaths, differing(r)) {
		piece := t.changedPieces(t.diff(r, path))[0]
		if !piece.unknown() {
			return piece.Pair
		}
		if len(found.Path) == 0 {
			found = piece.Pair
		}
	}
	return found
}

// unexplainedRead lists the candidates when the input does not show the reason:
// the changes that do not themselves follow from an unknown value.
func (t *tracer) unexplainedRead(r *plan.Resource) *Cause {
	var facts Read
	for _, other := range limit.First(t.plan.Active, plan.MaxSearch) {
		isKnown := func(path value.Path) bool { return !other.Planned().At(path).Has(value.Unknown) }
		if other.IsPending() && (other.Action() != report.ActionReplace || slices.ContainsFunc(other.Change.ReplacePaths, isKnown)) {
			facts.MayWaitFor = limit.Append(facts.MayWaitFor, other, maxPending)
		}
	}
	kind := report.KindReadDeferred
	switch {
	case r.Change.Reason == tfjson.ActionReasonReadBecauseConfigUnknown:
		kind = report.KindReadUnknownArgument
	case r.Change.Reason == "" && len(facts.MayWaitFor) == 0 && len(r.Change.References) == 0 && t.plan.DependsOnAlwaysDefers():
		kind = report.KindReadDependsOn
	}
	cause := wholeCause(r, kind, Stated, facts)
	if block := t.Planned.Resource(r.Instance); block != nil {
		t.place(cause, r.Module, eval.Spot{Place: block.Body.Place})
	}
	return cause
}
