package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/infer"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Hop is a step of a route. Routes share their tails.
type Hop struct {
	Subject address.Name
	// Resource is the instance that Subject belongs to, if any.
	Resource *plan.Resource
	value.Pair
	// Spot may be nil.
	Spot *eval.Spot

	Step Step
	// Target is what the step names, where that is not the next hop's subject.
	Target address.Name
	// Rivals names the deferred reads that it may lead to as well as to this one.
	Rivals []address.Name
	// Guess is set for the step Guessed.
	Guess *infer.Guess
	Basis Basis

	// Next may go on past the origin, to what deferred a read; Cause then differs.
	Next  *Hop
	Cause *Cause
	// Weakest is the weakest basis from here to the cause.
	Weakest Basis
	length  int
}

// Step says how a hop leads to the next.
type Step uint8

// The steps.
const (
	// Origin ends the route at the hop's Cause.
	Origin Step = iota
	// SetFrom, PassedIn and PickedBy are references: in any expression, in a
	// module call's argument, and in a condition or a key.
	SetFrom
	PassedIn
	PickedBy
	// The input lacks the definition of a dynamic block, or of a local, and the
	// values or the state's dependencies lead on.
	HiddenBlock
	HiddenDefinition
	HiddenDependency
	// Replaced, Updated and Created lead from a computed attribute to its resource's change.
	Replaced
	Updated
	Created
	// GivenBy and NoLongerGivenBy lead from an instance to the count, for_each or
	// enabled that decides it, and Configured from a value to its provider's setting.
	GivenBy
	NoLongerGivenBy
	Configured
	// TriggeredBy and GuessedTrigger are entries of replace_triggered_by.
	TriggeredBy
	GuessedTrigger
	// NewArgument leads from a data source's answer to its argument.
	NewArgument
	// WaitsForRead leads from a deferred read to the one that gives its argument.
	WaitsForRead
	// PendingChange is the change that defers a read. It lies past the origin.
	PendingChange
	Guessed
)

// then puts the hop in front of next.
func (h Hop) then(next *Hop) *Hop {
	h.Next, h.Cause, h.length = next, next.Cause, next.length+1
	h.Weakest = min(h.Basis, next.Weakest)
	return &h
}

// toEach puts a copy of the hop in front of each tail.
func (h Hop) toEach(step Step, basis Basis, tails []*Hop) []*Hop {
	h.Step, h.Basis = step, basis
	hops := make([]*Hop, len(tails))
	for i, tail := range tails {
		hops[i] = h.then(tail)
	}
	return hops
}

// ends makes the hop the origin of a cause.
func (h Hop) ends(cause *Cause) *Hop {
	h.Step, h.Cause, h.Basis, h.Weakest = Origin, cause, cause.Basis, cause.Basis
	return &h
}

// inferred lowers routes whose first step is only the best reading.
func inferred(hops []*Hop) []*Hop {
	lowered := make([]*Hop, len(hops))
	for i, hop := range hops {
		first := *hop
		first.Basis, first.Weakest = min(hop.Basis, Inferred), min(hop.Weakest, Inferred)
		lowered[i] = &first
	}
	return lowered
}

// maxOrigins bounds the origins of one attribute, which keeps a long chain
// with an edit at every link linear.
const maxOrigins = 16

// distinct keeps the surest and shortest route to each origin.
func distinct(hops []*Hop) (kept []*Hop) {
	for _, hop := range hops {
		i := slices.IndexFunc(kept, func(other *Hop) bool {
			return other.Cause.Origin == hop.Cause.Origin && other.Cause.Kind == hop.Cause.Kind
		})
		if i < 0 {
			kept = limit.Append(kept, hop, maxOrigins)
		} else if order := hop.Weakest.compare(kept[i].Weakest); order < 0 || order == 0 && hop.length < kept[i].length {
			kept[i] = hop
		}
	}
	return kept
}
