package trace

import (
	"maps"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// arguments lists the paths that a data source's block sets.
func (t *tracer) arguments(r *plan.Resource) []value.Path {
	block := t.Planned.Resource(r.Instance)
	if block == nil {
		return nil
	}
	var paths []value.Path
	for _, name := range bodyNames(block.Body) {
		paths = append(paths, value.Path{value.Name(name)})
	}
	return paths
}

func bodyNames(body *config.Body) []string {
	return slices.Concat(slices.Sorted(maps.Keys(body.Arguments)), slices.Sorted(maps.Keys(body.Blocks)))
}

// newAnswer explains a data source whose answer differs from the previous run's.
// If it was asked another question, the cause lies in the question.
func (t *tracer) newAnswer(p part) []*Hop {
	var tails []*Hop
	for _, path := range t.arguments(p.resource) {
		if argument := t.part(p.resource, path); !value.Alike(argument.Before, argument.After) && !argument.unknown() {
			argument.forcing = true
			for _, piece := range t.changedParts(argument) {
				tails = append(tails, t.configured(piece)...)
			}
		}
	}
	if hops := otherQuestion(p, tails, report.Proven); len(hops) > 0 {
		return hops
	}
	cause := t.lookupCause(p, report.Proven)
	cause.Facts = []report.Text{prose.Say("Its arguments are the same as in the previous run.")}
	return []*Hop{t.lookupHop(p, prose.Say("The previous state holds the answer that the last run got."), cause)}
}

func otherQuestion(p part, tails []*Hop, confidence report.Confidence) (hops []*Hop) {
	for _, tail := range distinct(tails) {
		if tail.Subject == p.subject() {
			hops = append(hops, tail)
			continue
		}
		hop := p.hop(prose.Say("The data source gives another answer because {} changed.", prose.Code(tail.Subject)))
		hop.Confidence = weaker(confidence, provenIf(len(tails) == 1))
		hops = append(hops, hop.then(tail))
	}
	return hops
}

func (t *tracer) lookupCause(p part, confidence report.Confidence) *Cause {
	return t.cause(p, lookupKind(p.resource.Type), confidence, prose.Say("{} gave a new answer", prose.Code(p.resource.Address)))
}

func (t *tracer) lookupHop(p part, evidence report.Text, cause *Cause) *Hop {
	hop := p.hop(evidence)
	if block := t.Planned.Resource(p.resource.Instance); block != nil {
		hop.Spot = eval.Spot{Place: block.Body.Place}
		t.place(cause, p.resource.Module, hop.Spot)
	}
	return hop.ends(cause)
}

// blameData suspects a data source whose previous answer the input lacks.
func (t *tracer) blameData(p part, s suspect) []*Hop {
	answer := t.part(s.data, s.site.Path)
	answer.After.Sensitive = answer.After.Sensitive || hasMark(p.After)
	tails := otherQuestion(answer, t.editedArguments(p, s.data), report.Likely)
	if len(tails) == 0 {
		cause := t.lookupCause(answer, report.Likely)
		cause.Summary = prose.Say("{} gave a new answer, and {} follows it", prose.Code(s.data.Address), prose.Code(p.subject()))
		cause.Shown = p.Values
		cause.Doubt = prose.Say("Its arguments, or the expression that uses it, may have been edited instead. " +
			"The saved plan (`--saved-plan`) holds the previous run's question and answer.")
		if s.data.Previous != nil {
			cause.Doubt = prose.Say("The previous state has the new answer already, as after a refresh-only or targeted apply. The expression that uses it may have been edited instead.")
		}
		answer.Before, answer.After = value.Value{}, scalarOnly(answer.After)
		tails = []*Hop{t.lookupHop(answer, fitEvidence(s), cause)}
	}
	hops := make([]*Hop, len(tails))
	for i, tail := range tails {
		hops[i] = t.route(p, s.lead, tail, provenIf(!s.Loose))
	}
	return hops
}

// editedArguments finds a new question without the previous one: through the
// base, or through a variable whose value is new to the consumer too.
func (t *tracer) editedArguments(consumer part, r *plan.Resource) (hops []*Hop) {
	for _, path := range t.arguments(r) {
		argument, definition := t.part(r, path), t.Planned.Argument(r.Instance, path, r.Planned())
		edits := t.compareWithBase(argument, definition)
		if len(edits.found) > 0 {
			hops = append(hops, t.edited(argument, edits)...)
			continue
		}
		for _, s := range firstOf(t.rank(consumer, t.survey(argument, definition, nil, true), edits), 1) {
			if s.site.IsRootVariable() && s.fit >= fitsPartly && !s.Loose {
				hops = append(hops, t.blameVariable(argument, s, edits))
			}
		}
	}
	return hops
}
