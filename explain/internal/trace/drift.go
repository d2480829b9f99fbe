package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// lastApplied returns the part as the last apply left it, and whether the
// refresh then changed it. A first read that only fills a gap is not drift.
func lastApplied(p part) (value.Value, bool) {
	if p.resource.Drift == nil {
		return p.Before, false
	}
	applied := p.resource.Applied().At(p.oldPath)
	fillsGap := applied.IsNull() && !isZero(p.After) && !value.Alike(p.Before, p.After)
	return applied, !value.Alike(applied, p.Before) && !fillsGap
}

// drift compares three values: last applied, refreshed and planned. It answers
// only when drift explains the whole of the part.
func (t *tracer) drift(p part) []*Hop {
	applied, drifted := lastApplied(p)
	switch {
	case !drifted:
		return nil
	case value.Alike(p.Before, p.After):
		return t.driftKept(p, applied)
	case !t.restores(p, applied):
		return nil
	}
	definition := t.Planned.Argument(p.resource.Instance, p.Path, p.resource.Planned())
	if hops := t.storedOtherwise(p, definition, false); hops != nil {
		return hops
	}
	cause := t.driftCause(p, applied, report.Proven)
	cause.Facts = append(cause.Facts, prose.Say("The plan puts the last applied value back. A provider that reads the object differently now would look the same as an outside edit."))
	return t.endsAt(p, definition, prose.Say("The refresh found another value than the last apply left, and the plan restores that one."), cause)
}

// restores reports whether the planned value is the last applied one, effects aside.
func (t *tracer) restores(p part, applied value.Value) bool {
	same := true
	p.Before = applied
	descend(p, func(piece part) {
		reordered := piece.After.Kind == value.List && !piece.unknown() && eval.Agrees(piece.After, piece.Before) && eval.Agrees(piece.Before, piece.After)
		same = same && (reordered || len(piece.Path) > len(p.Path) && t.isEffect(piece))
	})
	return same
}

func (t *tracer) driftCause(p part, applied value.Value, confidence report.Confidence) *Cause {
	cause := t.cause(p, report.KindDrift, confidence, prose.Say("{} changed outside Terraform", prose.Code(p.subject())))
	cause.Shown = Values{p.Path, applied, p.Before}
	if upgrade := t.providerUpgrade(p.resource); upgrade != nil {
		cause.Upgrade, cause.Facts = upgrade, append(cause.Facts, upgrade.fact())
	}
	return cause
}

// driftKept is drift that the resource keeps, and that its consumers take on.
func (t *tracer) driftKept(p part, applied value.Value) []*Hop {
	cause := t.driftCause(p, applied, report.Proven)
	hop := p.hop(prose.Say("The refresh found a new value, and the plan keeps it."))
	hop.Before = applied
	return []*Hop{hop.ends(cause)}
}

// driftAndMore splits a part into its drift and what is left to explain, if
// anything: the change from the last applied value to the planned one.
func (t *tracer) driftAndMore(p part) (drift []*Hop, rest *part) {
	applied, drifted := lastApplied(p)
	if !drifted || p.unknown() && !applied.IsScalar() {
		return nil, &p
	}
	if hops := t.drift(p); hops != nil {
		return hops, nil
	}
	cause := t.driftCause(p, applied, report.Likely)
	cause.Doubt = prose.Say("The planned value is a third one, so undoing the drift alone does not stop the replacement.")
	drift = []*Hop{p.hop(prose.Say("The refresh found another value than the last apply left.")).ends(cause)}
	p.Before = applied
	return drift, &p
}

// created explains an attribute of an object that the plan creates.
func (t *tracer) created(p part) []*Hop {
	r := p.resource
	if r.Drift == nil {
		return nil
	}
	p.Before = r.Applied().At(p.Path)
	if !p.unknown() {
		return t.configured(p)
	}
	cause := t.wholeCause(r, report.KindDeletedOutside, report.Proven,
		prose.Say("{} was deleted outside Terraform and will be created again", prose.Code(r.Address)))
	if cause.Expired = expires(r); cause.Expired {
		cause.Summary, cause.Recurrence = prose.Say("{} has expired, which its provider reports as a deletion", prose.Code(r.Address)), report.RecursWithUpstream
	}
	return []*Hop{p.hop(prose.Say("The refresh found the object gone. Its new value is not known until it is created again.")).ends(cause)}
}

// wasInState reports whether a consumer depended on a new object's block at its
// last apply already. A new instance key says nothing of the kind.
func (t *tracer) wasInState(consumer part, r *plan.Resource) bool {
	previous := consumer.resource.Previous
	return previous != nil && !r.Data && !strings.Contains(r.Address, "[") && slices.Contains(previous.DependsOn, r.Address)
}

// newDependency ends a trail at an object that the last apply did not have.
func (t *tracer) newDependency(p part, l link) *Hop {
	r := l.resource
	if t.wasInState(p, r) {
		cause := t.wholeCause(r, report.KindDeletedOutside, report.Likely, prose.Say("{} is missing from the state and will be created again", prose.Code(r.Address)))
		cause.Forgotten, cause.Doubt = true, prose.Say("It was removed with `state rm`, or an earlier refresh found it deleted. A change that was merged and never applied can look the same.")
		return Hop{Subject: r.Address + l.Path.Suffix(), Change: r.Change, Values: l.Values, Evidence: prose.Say("The reference to it is not new, yet the state lacks it.")}.ends(cause)
	}
	cause := t.wholeCause(r, report.KindNewDependency, report.Likely,
		prose.Say("{} now takes its value from {}, which is new", prose.Code(p.subject()), prose.Code(r.Address)))
	cause.Shown = p.Values
	isNewBlock := t.Base != nil && t.Base.Knows(r.Module) && t.Base.Resource(r.Instance) == nil
	if isNewBlock {
		cause.Edited = true
		cause.Confidence, cause.Facts = report.Proven, []report.Text{prose.Say("The base revision has no {}.", prose.Code(r.Block))}
	} else {
		cause.Doubt = t.doubt("It may also have been renamed, removed from the state, or found deleted by an earlier refresh.")
	}
	if l.from != nil {
		t.place(cause, l.from.home(), eval.Spot{Place: l.from.definition.Place, Mark: l.mark})
		t.blameUpgrade(cause)
	}
	hop := Hop{Subject: r.Address + l.Path.Suffix(), Change: r.Change, Values: l.Values, Evidence: prose.Say("The last apply did not have this object.")}
	return hop.ends(cause)
}
