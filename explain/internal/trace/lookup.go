package trace

import (
	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Lookup is a data source that is blamed without its previous answer.
type Lookup struct {
	detail
	// Consumer is the attribute that its answer fits.
	Consumer address.Name
	Fit      Fit
}

// arguments lists what a data source's block sets.
func (t *tracer) arguments(r *plan.Resource) (all []attributeDiff) {
	if block := t.Planned.Resource(r.Instance); block != nil {
		for _, name := range block.Body.Names() {
			argument := t.diff(r, value.Path{value.Name(name)})
			argument.forces = true // It is never the provider's to work out.
			all = append(all, argument)
		}
	}
	return all
}

// newArguments explains a data source that was asked something else than in the
// previous run.
func (q *question) newArguments() []*Hop {
	var tails []*Hop
	for _, argument := range q.arguments(q.resource) {
		if !value.Alike(argument.Before, argument.After) && !argument.unknown() {
			for _, piece := range q.changedPieces(argument) {
				tails = append(tails, q.configured(piece)...)
			}
		}
	}
	return q.toArguments(Exclusive, tails)
}

func (d attributeDiff) toArguments(basis Basis, tails []*Hop) []*Hop {
	hops := distinct(tails)
	for i, tail := range hops {
		if tail.Subject != d.subject() {
			hops[i] = d.hop().toEach(NewArgument, basis.when(len(tails) == 1), hops[i:i+1])[0]
		}
	}
	return hops
}

// newAnswer explains a data source whose answer differs from the previous run's.
func (q *question) newAnswer() []*Hop {
	return q.endsAtLookup(q.attributeDiff, q.cause(q.resource.Profile().Lookup, Stated, nil))
}

func (t *tracer) endsAtLookup(answer attributeDiff, cause *Cause) []*Hop {
	hop := answer.hop()
	if block := t.Planned.Resource(answer.resource.Instance); block != nil {
		hop.Spot = keep(eval.Spot{Place: block.Body.Place})
		t.place(cause, answer.resource.Module, *hop.Spot)
	}
	return []*Hop{hop.ends(cause)}
}

// blameLookup blames a data source whose previous answer the input lacks.
func (q *question) blameLookup(c candidate) []*Hop {
	answer := q.diff(c.data, c.site.Path)
	answer.After.Sensitive = answer.After.Sensitive || hasMark(q.After)
	tails := answer.toArguments(Inferred, q.editedArguments(c.data))
	if len(tails) == 0 {
		cause := answer.cause(c.data.Profile().Lookup, Inferred, Lookup{Consumer: q.subject(), Fit: c.fit})
		cause.Shown = q.Pair
		answer.Before, answer.After = value.Value{}, scalarOnly(answer.After)
		tails = q.endsAtLookup(answer, cause)
	}
	return q.through(c.input, Stated.when(!c.MayBeUnused), tails)
}

// editedArguments finds a new argument without the previous one: through the
// base, or through a variable whose value is new to the consumer too.
func (q *question) editedArguments(r *plan.Resource) (hops []*Hop) {
	for _, d := range q.arguments(r) {
		argument := q.ask(d)
		if edits := argument.edits(); len(edits.found) > 0 {
			hops = append(hops, argument.edited(edits)...)
		} else if best := fitting(q.rank(q.Pair, argument.inputs(), edits)); len(best) > 0 && best[0].site.IsRootVariable() && !best[0].MayBeUnused {
			hops = append(hops, argument.blameVariable(best[0])...)
		}
	}
	return hops
}
