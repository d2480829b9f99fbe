package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// bestCandidate blames the inputs whose values show in the difference. Beside a
// file that is read, a literal is more likely its name.
func (q *question) bestCandidate() []*Hop {
	candidates := fitting(q.ranked())
	if len(candidates) == 0 || len(q.inputs().files) > 0 && candidates[0].isLiteral() {
		return nil
	}
	return q.blame(candidates)
}

// isBlamed need not ask about a literal in the attribute's own argument, which no trace notes.
func (q *question) isBlamed(c candidate) bool {
	return (!c.isLiteral() || c.from.parent != nil || q.site != nil) && q.earlier().blamed[c.origin()]
}

// possibleCandidate blames a variable or a lookup whose value a function hides.
func (q *question) possibleCandidate() []*Hop {
	for _, c := range q.ranked() {
		if c.fit == Possible && (!c.isLiteral() || q.isBlamed(c)) && (!c.MayBeUnused || !c.from.referencesOnly) {
			return q.blame([]candidate{c})
		}
	}
	return nil
}

func (q *question) presumedEdit() []*Hop {
	return q.blameLiteral(q.inputs().likeliestEdit(q.ranked()))
}

// blame names the best candidate, and each other that explains another piece of
// the difference.
func (q *question) blame(candidates []candidate) (hops []*Hop) {
	var explained []string
	for i, c := range candidates {
		overlaps := func(text string) bool { return strings.Contains(text, c.text) || strings.Contains(c.text, text) }
		if i > 0 && (c.isLiteral() || candidates[0].fit == Flips || slices.ContainsFunc(explained, overlaps)) {
			continue
		}
		explained = append(explained, c.text)
		if c.fit >= FitsPartly && q.level.Block == "" && (!c.isLiteral() || c.from.parent != nil) {
			q.earlier().blamed[c.origin()] = true
		}
		switch {
		case c.data != nil:
			hops = append(hops, q.blameLookup(c)...)
		case c.site.IsRootVariable():
			hops = append(hops, q.blameVariable(c)...)
		default:
			hops = append(hops, q.blameLiteral(c.input)...)
		}
	}
	return hops
}

func (q *question) blameVariable(c candidate) []*Hop {
	if given := q.plan.Variables[c.site.Name]; given.Kind != value.Absent && c.from.referencesOnly {
		c.site.Path = existing(c.site.Fixed(), value.Value{}, given)
	}
	in := q.assignmentOf(c.input)
	passedIn := q.plan.Config.Inputs != nil && q.Planned.IsPassedIn(c.site.Name)
	cause := q.editCause(in, Inferred, Edit{Sign: VariableFits, Fit: c.fit, PassedIn: passedIn})
	if q.edits().shows() == BaseSame {
		cause.Base = BaseSame
	}
	hop := q.hopAt(in)
	hop.Pair = q.valuesOf(c.site, value.Pair{After: scalarOnly(c.value)})
	return []*Hop{q.prependWay(in.from, hop.ends(q.orShiftOrUpgrade(cause)))}
}

// assignmentOf goes on from a reference to a root variable to where it is assigned.
func (t *tracer) assignmentOf(reference input) input {
	n := &node{site: reference.site, definition: t.Planned.Define(reference.site), parent: reference.from, mark: reference.mark, Role: reference.Role}
	return input{from: n, mark: n.definition.Spot().Mark}
}

func (q *question) blameLiteral(in input) []*Hop {
	facts := Edit{Sign: NothingElse}
	if in.from.definition.State != eval.Set {
		facts.Sign = DefinitionHidden
	}
	return q.endsAt(in, q.orShiftOrUpgrade(q.editCause(in, Inferred, facts)))
}
