package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/infer"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// isPasted reports whether the configuration stood beside the plan in a paste. People
// shorten and rename what they paste, so it may not be what was planned.
func (t *tracer) isPasted() bool { return t.plan.Config != nil && t.plan.Config.Pasted }

// pasteLacks reports whether a block is in neither side of the paste, which says
// nothing of whether it exists.
func (t *tracer) pasteLacks(level address.Level) bool {
	return t.isPasted() && t.plan.Config.Module(level.Module).Body(level.Block) == nil && t.plan.Base.Module(level.Module).Body(level.Block) == nil
}

// setsPasteAside has the attribute read as if there were no block, if the pasted
// one cannot be what gave the planned value. It reports whether it did.
func (q *question) setsPasteAside() bool {
	if !q.isPasted() || !q.pasteMisleads() {
		return false
	}
	*q = question{tracer: q.tracer, attributeDiff: q.attributeDiff, written: &eval.Definition{}}
	return true
}

func (q *question) pasteMisleads() bool {
	switch definition := q.definition(); {
	case q.After.Kind == value.Withheld:
		return true
	case definition.State == eval.Unset:
		declared, _ := q.plan.Declared(q.resource, q.Path)
		isWritten := !q.After.IsEmpty() && (declared.Required || !q.After.IsZero() && q.plan.IsNoDefault(q.resource, q.Pair))
		return q.Planned.Resource(q.resource.Instance).Abridged || isWritten
	default:
		return q.contradicts() && q.overridden() == nil
	}
}

func (q *question) contradicts() bool {
	definition := q.definition()
	written := definition.Value()
	if definition.Covers != len(q.Path) || written.IsNull() || q.After.Partial || written.Has(value.Unknown) {
		return false
	}
	return q.After.Kind == value.Unknown || !q.unknown() && !eval.Agrees(written, q.After)
}

// overridden finds a variable whose default is not in the planned value.
func (q *question) overridden() *input {
	planned := q.After.Texts()
	at := slices.IndexFunc(q.inputs().variables, func(in input) bool { return !in.MayBeUnused && !planned.Shows(in.value) })
	if at < 0 || q.unknown() {
		return nil
	}
	return &q.inputs().variables[at]
}

// overriddenVariable blames a variable that must have been given a value which the
// paste does not show.
func (q *question) overriddenVariable() []*Hop {
	if !q.isPasted() || !q.contradicts() || q.overridden() == nil {
		return nil
	}
	in := *q.overridden()
	in.value = value.Value{}
	return q.blameVariable(candidate{input: in, fit: Possible})
}

// beyondPaste goes by the values where the references lead out of the paste.
func (q *question) beyondPaste() []*Hop {
	if !q.isPasted() {
		return nil
	}
	return q.answer(textUnknown)
}

// lookOfState keeps the signs that point at the state when text comes with sources,
// since those do not show drift any more than the text does.
func (q *question) lookOfState() []*Hop {
	if !q.hidesDrift() || q.edits().shows() != BaseSilent {
		return nil
	}
	guess := q.guesser.Cause(q.resource, q.Pair)
	if !slices.Contains([]infer.Sign{infer.Refilled, infer.Lowered, infer.OnlyZeros, infer.OtherArgument, infer.OtherCase}, guess.Sign) {
		return nil
	}
	return q.guessed(guess)
}

// doubtBranches takes the proof from routes that a variable picks. A paste has only
// its default, and another value would pick another branch.
func (q *question) doubtBranches(hops []*Hop) []*Hop {
	isSelector := func(in input) bool { return in.Selector }
	if !q.isPasted() || q.definition().State != eval.Set || q.edits().verified || !slices.ContainsFunc(q.inputs().variables, isSelector) {
		return hops
	}
	for _, hop := range hops {
		if hop.Cause.Resource == q.resource {
			hop.Cause.Basis = min(hop.Cause.Basis, Inferred)
		}
	}
	return inferred(hops)
}
