package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Default is a value that the provider supplies.
type Default struct {
	detail
	// Argument is Set when the configuration gives null.
	Argument eval.State
}

func (q *question) providerComputed() []*Hop {
	if !q.unknown() && !value.Equal(q.Before, q.After) {
		return nil
	}
	return q.endsHere(q.cause(report.KindProviderComputed, Inferred, nil))
}

func (q *question) recomputedUnlessForcing() []*Hop {
	if q.forces {
		return nil
	}
	return q.recomputed()
}

// editGivesNull is for an argument that is written, and that an edit makes null.
func (q *question) editGivesNull() []*Hop {
	if q.definition().State != eval.Set && !slices.ContainsFunc(q.edits().found, func(e edit) bool { return e.from.parent != nil }) {
		return nil
	}
	return q.edited(q.edits())
}

func (q *question) removedArgument() []*Hop {
	if !q.After.IsEmpty() || q.Before.IsEmpty() {
		return nil
	}
	edits, isSet := q.edits(), q.definition().State == eval.Set
	switch {
	case edits.shows() == BaseSame:
		return q.stateDiffers()
	case isSet && len(q.inputs().variables) == 1 && q.inputs().variables[0].value.IsNull():
		return q.blameVariable(candidate{input: q.inputs().variables[0], fit: FitsWholly})
	}
	if isSet && !edits.made && len(q.Path) > 1 {
		if hops := q.keyRemovedUpstream(); len(hops) > 0 {
			return hops
		}
	}
	cause := q.cause(report.KindRemovedArgument, Reproduced.when(edits.verified), nil)
	cause.Base, cause.Edits = edits.shows(), edits.edits()
	hop := q.endsHere(cause)[0]
	return []*Hop{hop.ends(q.orUpgrade(cause))}
}

// keyRemovedUpstream blames a map of the user's that gives the lost entry's neighbours.
func (q *question) keyRemovedUpstream() []*Hop {
	whole := q.ask(q.diff(q.resource, q.Path[:len(q.Path)-1]))
	for _, n := range limit.First(whole.inputs().nodes[1:], plan.MaxSearch) {
		isSource := (n.site.IsRootVariable() || n.isPlain) && !n.MayBeUnused && !n.definition.IsDefault && q.plan.Config.Owns(n.home())
		if isSource && len(n.definition.Value().Fields()) > 0 {
			in := input{from: n}
			return q.endsAt(in, q.editCause(in, Inferred, Edit{Sign: NothingElse}))
		}
	}
	return nil
}

// providerDefault is proven by sources when the state has no value, or when the
// base shows what changed. Otherwise the old value may have come from elsewhere.
func (q *question) providerDefault() []*Hop {
	edits := q.edits()
	kind, basis := report.KindDefaultChanged, Exclusive.when(edits.shows() == BaseSame && q.providerUpgraded())
	switch {
	case edits.shows() == BaseDiffers:
		kind, basis = report.KindDefaultAfterRemoval, Reproduced.when(edits.verified)
	case q.Before.IsNull():
		kind, basis = report.KindDefaultAdded, Exclusive.when(q.definition().Exact && !q.isPasted())
	}
	cause := q.cause(kind, basis, Default{Argument: q.definition().State})
	cause.Base, cause.Edits = edits.shows(), edits.edits()
	if kind != report.KindDefaultAfterRemoval {
		cause.Group = address.Name(q.resource.Type)
	}
	return q.endsHere(cause)
}

func (q *question) nullGivesDefault() []*Hop {
	if !q.inputs().allNull() || q.After.IsEmpty() {
		return nil
	}
	// A JSON plan does not show nullable = false, under which null means the default.
	for _, n := range q.inputs().nodes {
		if variable := q.Planned.Module(n.site.Module).Variables[n.site.Name]; n.site.Kind == eval.Variable && variable != nil && variable.Default != nil && value.Alike(variable.Default.Constant, q.After) {
			return q.blameLiteral(input{from: n})
		}
	}
	return q.providerDefault()
}

// defaultElsewhere decides an attribute in what may be a dynamic block: another
// resource of the type, which is seen to leave it unset, gets the same new value.
func (q *question) defaultElsewhere() []*Hop {
	if q.definition().State != eval.NotInInput {
		return nil
	}
	for _, other := range limit.First(q.plan.Active, plan.MaxSearch) {
		if other == q.resource || other.Type != q.resource.Type {
			continue
		}
		for _, path := range q.forcingPaths(other) {
			twin := q.ask(q.diff(other, path))
			samePlace := len(path) == len(q.Path) && path[len(path)-1] == q.Path[len(path)-1]
			if samePlace && value.Equal(twin.Before, q.Before) && value.Equal(twin.After, q.After) && twin.definition().State == eval.Unset {
				return q.providerDefault()
			}
		}
	}
	return nil
}

// nullLeftToProvider is for an optional argument that is given null.
func (q *question) nullLeftToProvider() []*Hop {
	s := q.links().inputs
	if !s.onlyCalls() {
		if hops := q.recomputedUnlessForcing(); len(hops) > 0 {
			return inferred(hops)
		}
	}
	if !s.allNull() {
		return nil
	}
	return q.providerComputed()
}

// writeOnly knows a write-only argument by its name, or by a forcing value that
// the configuration sets and that is null on both sides, as no other is.
func (q *question) writeOnly() []*Hop {
	if !q.forces || len(q.Path) == 0 {
		return nil
	}
	isNamed := strings.HasSuffix(q.Path[len(q.Path)-1].Name, "_wo") && (q.After.Kind == value.Withheld || q.Before.IsNull() && q.After.IsNull())
	isSet := q.Before.Kind == value.Null && q.After.Kind == value.Null && q.definition().State == eval.Set && !q.ignores(q.resource, q.Path)
	if !isNamed && !isSet {
		return nil
	}
	return q.endsHere(q.cause(report.KindUndetermined, Unfounded, Gap{Lacks: WriteOnly}))
}
