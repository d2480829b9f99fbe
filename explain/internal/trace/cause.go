package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/experiment"
	"github.com/whyplan/whyplan/explain/internal/infer"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Cause is where a route ends.
type Cause struct {
	Kind   report.Kind
	Basis  Basis
	Origin address.Name
	// Group is equal for causes of one kind that one fix would cure. It is an
	// address without keys, or a resource type.
	Group address.Name

	// Resource is the instance where the change starts: the one with the
	// differing attribute, or the data source, or the one that is new or gone.
	Resource *plan.Resource
	// Attribute is the attribute of Resource that differs, from its refreshed
	// value to its planned one. It is empty where the whole instance is the cause.
	Attribute value.Pair
	// Shown is the old and the new value that best show the cause.
	Shown value.Pair

	// Module is the module instance whose files hold the cause, at Written. Spot
	// is the line to edit: the same, or the call if the user does not own them.
	Module        address.Module
	Written, Spot *eval.Spot

	Base BaseShows
	// Edits are those against the base that have to be undone together, this cause's own first.
	Edits []*experiment.Edit
	// Commit made the edit, where the history tells.
	Commit *plan.Commit
	// Guess is the sign that the cause was read from, if it was guessed.
	Guess infer.Sign
	// Readings lists the kinds that the input cannot tell apart, Kind among them.
	Readings []report.Kind
	// Detail holds the facts of this kind of cause. It may be nil.
	Detail Detail
}

// Subject names the attribute in which the change starts.
func (c *Cause) Subject() address.Name { return c.Resource.Address.At(c.Attribute.Path) }

// EndsWithout reports whether undoing those edits is proven to end the cause.
func (c *Cause) EndsWithout(edits []*experiment.Edit) bool {
	return c.Basis == Reproduced && len(c.Edits) > 0 && !slices.ContainsFunc(c.Edits, func(e *experiment.Edit) bool { return !slices.Contains(edits, e) })
}

// BaseShows is what the base revision says of an attribute.
type BaseShows uint8

// What it can say.
const (
	BaseSilent BaseShows = iota
	BaseSame
	BaseDiffers
)

// Detail is one of the types that embed detail. Each stands beside its rules.
type Detail interface{ isDetail() }

type detail struct{}

func (detail) isDetail() {}

// Gap says what keeps a cause undetermined.
type Gap struct {
	detail
	Lacks Lack
}

// Lack is the way in which the evidence falls short.
type Lack uint8

// The ways.
const (
	NoForcingAttribute Lack = iota
	NoTrigger
	CircularRoute
	// NoUnknownInput and NoSource are for an unknown value that nothing is seen
	// to feed, with and without a configuration.
	NoUnknownInput
	NoSource
	// OldInputsDiffer means that even the old inputs do not give the old value.
	OldInputsDiffer
	NoDifference
	WriteOnly
	// NoKeys means that the input does not show what decides a block's instances.
	NoKeys
)

// wholeCause starts a cause that lies in a resource instance as a whole.
func wholeCause(r *plan.Resource, kind report.Kind, basis Basis, facts Detail) *Cause {
	return &Cause{Kind: kind, Basis: basis, Origin: r.Address, Group: r.Keyless, Resource: r, Module: r.Module, Written: nowhere, Spot: nowhere, Detail: facts}
}

// nowhere is every spot of a plan without sources. Spots are large, and never written to.
var nowhere = new(eval.Spot)

func keep(spot eval.Spot) *eval.Spot {
	if spot == *nowhere {
		return nowhere
	}
	return new(spot)
}

// cause starts a cause that lies in the attribute.
func (d attributeDiff) cause(kind report.Kind, basis Basis, facts Detail) *Cause {
	cause := wholeCause(d.resource, kind, basis, facts)
	cause.Attribute, cause.Shown = d.Pair, d.Pair
	if _, isOutput := d.resource.Output(); isOutput {
		cause.Origin = d.resource.Keyless
	}
	return cause
}

func (d attributeDiff) undetermined(lacks Lack) []*Hop {
	return []*Hop{d.hop().ends(d.cause(report.KindUndetermined, Unfounded, Gap{Lacks: lacks}))}
}

// endsHere ends the route at the attribute's own argument.
func (q *question) endsHere(cause *Cause) []*Hop {
	hop := q.hop()
	q.place(cause, q.resource.Module, q.definition().Spot())
	hop.Spot = cause.Written
	return []*Hop{hop.ends(cause)}
}

// place says where the cause is written. Inside a module that the user does not
// own, the line to edit is in the call that brings that module in.
func (t *tracer) place(cause *Cause, module address.Module, spot eval.Spot) {
	cause.Module, cause.Written = module, keep(spot)
	cause.Spot = cause.Written
	step, external := t.plan.Config.ExternalCall(module)
	if !external || spot.Place.File == nil {
		return
	}
	call := t.Planned.Call(step)
	cause.Spot = &eval.Spot{Place: call.Body.Place}
	if len(cause.Attribute.Path) == 0 {
		return
	}
	for _, in := range t.ask(t.diff(cause.Resource, cause.Attribute.Path)).inputs().all() {
		for n := in.from; n != nil && !in.MayBeUnused && !in.Selector; n = n.parent {
			if n.site.Kind == eval.Variable && n.site.Module == step.Module() && !n.definition.IsDefault {
				cause.Spot = &eval.Spot{Place: call.Body.Arguments[n.site.Name].Place}
				return
			}
		}
	}
}

// placeAt is place for a cause that lies in the expression around an input.
func (t *tracer) placeAt(cause *Cause, in input) { t.place(cause, in.from.home(), in.spot()) }
