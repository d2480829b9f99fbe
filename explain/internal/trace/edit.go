package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/experiment"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Edit is a cause in an expression or a variable.
type Edit struct {
	detail
	Sign EditSign
	// Site is the expression's, and of the kind Argument in the resource's own block.
	Site eval.Site
	// Level is the block whose instances it changes, if that is what it does.
	Level address.Level
	// HasValues is set when the cause's Shown holds the old and new value of Site.
	HasValues bool
	// Found is the edit, where a base shows it.
	Found *experiment.Edit
	// Unplanned is set when the sources, with that edit, do not give the planned value.
	Unplanned bool
	// Fit and PassedIn are for a variable that no base shows edited. It is passed
	// in if it comes from -var or TF_VAR_.
	Fit      Fit
	PassedIn bool
	// Crossed is the moved sibling whose object would fit this address better.
	Crossed *plan.Resource
	// AppliedTo is a resource upstream that has the new value already.
	AppliedTo *plan.Resource
	// Alike lists other attributes that change from and to the same text.
	Alike []address.Name
}

// EditSign says what points to an edit.
type EditSign uint8

// The signs. The first five come from the base revision.
const (
	EditedArgument EditSign = iota
	EditedValue
	EditedExpression
	DroppedArgument
	// EditedEntries means that several entries of a table are edited, and that it is
	// not known which one is read. The cause's Edits lists them.
	EditedEntries
	// VariableFits means that a variable's value fits the difference.
	VariableFits
	// NothingElse means that no other input is seen to change, and DefinitionHidden
	// that the input does not even show the expression.
	NothingElse
	DefinitionHidden
	// NeverApplied means that the base gives the new value too.
	NeverApplied
	// GuessedEdit is for an input without a configuration.
	GuessedEdit
)

// Shift is an edit that moves the elements of a counted list along.
type Shift struct {
	detail
	Neighbour *plan.Resource
	Inner     *Cause
}

func (q *question) provenEdit() []*Hop {
	if !q.edits().verified {
		return nil
	}
	return q.edited(q.edits())
}

func (q *question) unprovenEdit() []*Hop { return q.edited(q.edits()) }

// edited turns the edits against the base into causes.
func (q *question) edited(c comparison) []*Hop { return q.editedUpstreamOf(c, nil) }

func (q *question) editedUpstreamOf(c comparison, appliedTo *plan.Resource) (hops []*Hop) {
	// An upgrade that adds the attribute would force the replacement without the edit too.
	mayBeNew := q.site == nil && q.Before.IsNull() && q.providerUpgraded()
	all := c.edits()
	for i, e := range c.found {
		if e.rivals != nil {
			cause := q.editCause(e.input, Inferred, Edit{Sign: EditedEntries})
			cause.Base, cause.Edits = BaseDiffers, append([]*experiment.Edit{e.Edit}, e.rivals...)
			hops = append(hops, q.endsAt(e.input, cause)...)
			continue
		}
		together := slices.Concat(all[i:i+1], all[:i], all[i+1:])
		hops = append(hops, q.editRoute(e, together, Reproduced.when(c.verified && !mayBeNew), Edit{Found: e.Edit, Unplanned: c.unplanned, AppliedTo: appliedTo}))
	}
	return hops
}

func (q *question) editRoute(e edit, together []*experiment.Edit, basis Basis, facts Edit) *Hop {
	n, hop := e.from, q.hopAt(e.input)
	isKnown := n.parent != nil && e.evaluated && !e.Pair.Before.Has(value.Unknown) && !e.Pair.After.Has(value.Unknown)
	switch {
	case n.parent == nil && q.site == nil && !q.unknown():
		facts.Sign = EditedArgument
	case e.Op == experiment.Removed && n.site.Kind == eval.Variable && !n.site.IsRootVariable() && len(e.Edit.Path) == 0 && !e.IsDefault:
		facts.Sign = DroppedArgument
	case isKnown:
		facts.Sign = EditedValue
	default:
		facts.Sign = EditedExpression
	}
	// More of an object than fed the attribute could be somebody else's secret.
	if isKnown && (e.Pair.Before.IsScalar() && e.Pair.After.IsScalar() || value.Alike(e.Pair.After, q.After) && value.Alike(e.Pair.Before, q.Before)) {
		hop.Pair = q.valuesOf(n.site, e.Pair)
	}
	cause := q.editCause(e.input, basis, facts)
	facts, _ = cause.Detail.(Edit)
	cause.Base, cause.Edits = BaseDiffers, together
	switch {
	case e.File != "":
		cause.Kind, cause.Written, cause.Spot = report.KindFileContent, &e.Spot, &e.Spot
		return q.prependWay(n, hop.ends(cause))
	case e.Op == experiment.Upgraded:
		return q.prependWay(n, hop.ends(q.orUpgrade(cause)))
	case n.parent == nil && q.site == nil:
	case e.Op != experiment.Changed && facts.Sign != DroppedArgument || e.Edit.Before.Kind != value.Absent && e.Edit.After.Kind != value.Absent:
		facts.Site.Path, facts.HasValues = e.Edit.Path, e.Direct && e.Op == experiment.Changed
		cause.Shown = q.marked(facts.Site, value.Pair{Before: e.Edit.Before, After: e.Edit.After})
		if !e.Direct {
			facts.Site.Path = nil
		}
	case isKnown && hop.Before.Kind != value.Absent:
		cause.Shown, facts.HasValues = hop.Pair, true
	case facts.Sign == DroppedArgument:
		cause.Shown = value.Pair{} // The attribute's values would read as the variable's.
	default:
		facts.Sign, facts.Site.Path = EditedExpression, nil
	}
	hop.Spot, cause.Detail = &e.Spot, facts
	q.place(cause, homeOf(e), e.Spot)
	return q.prependWay(n, hop.ends(q.orShiftOrUpgrade(cause)))
}

// homeOf is the module instance whose files hold an edit.
func homeOf(e edit) address.Module {
	site := e.from.site
	if call, nested := site.Module.Last(); nested && site.Kind == eval.Variable && !e.IsDefault {
		return call.Parent
	}
	return site.Module
}

// editCause starts a cause that lies in the expression around an input.
func (q *question) editCause(in input, basis Basis, facts Edit) *Cause {
	n, kind := in.from, report.KindEditedLiteral
	switch {
	case facts.Sign == DroppedArgument:
		kind = report.KindRemovedArgument
	case n.site.IsRootVariable():
		kind = report.KindVariable
	}
	facts.Site, facts.Level = n.site, q.level
	if q.level.Block != "" {
		facts.Site.Path = nil
	}
	cause := q.cause(kind, basis, facts)
	switch isOwnKey := n.site.Kind == eval.Each && n.site.Name == q.resource.Block && q.site == nil; {
	case n.site.IsRepetition() && !isOwnKey:
		cause.Origin = n.site.Module.Join(n.site.Name)
		cause.Group = cause.Origin.Keyless()
	case n.parent != nil && !isOwnKey || n.site.Kind == eval.Setting:
		cause.Origin = n.site.Address()
		cause.Group = cause.Origin.Keyless()
	}
	q.placeAt(cause, in)
	return cause
}

// orShiftOrUpgrade tells apart the edits that need another fix than undoing them.
func (q *question) orShiftOrUpgrade(cause *Cause) *Cause {
	facts, _ := cause.Detail.(Edit)
	if crossed := q.moves.Crossed(q.resource, q.Pair); crossed != nil {
		facts.Crossed, facts.HasValues = crossed, false
		cause.Detail, cause.Shown, cause.Base = facts, q.Pair, BaseSilent
	}
	if neighbour := q.moves.Neighbour(q.resource, q.Pair); neighbour != nil {
		shift := *cause
		shift.Kind, shift.Shown, shift.Detail = report.KindCountShift, q.Pair, Shift{Neighbour: neighbour, Inner: cause}
		cause = &shift
	}
	return q.orUpgrade(cause)
}

// editFromPartialApply finds an edit that a targeted apply has brought to a
// resource upstream, and that the consumer now follows:
//
//	resource "x_network" "a" { name = "new" }               # applied with -target
//	resource "x_server" "b"  { network = x_network.a.name } # still "old"
func (q *question) editFromPartialApply() (hops []*Hop) {
	for _, in := range limit.First(q.inputs().attributes, maxPieces) {
		r := q.plan.Find(in.site.Address())
		if !q.edits().made || r == nil || r.Data || in.MayBeUnused || r.Action() != report.ActionNone || len(in.site.Fixed()) == 0 {
			continue
		}
		upstream := q.ask(q.diff(r, in.site.Fixed()))
		if earlier := upstream.edits(); q.After.Texts().Shows(upstream.After) {
			upstream.Before = q.Base.Argument(r.Instance, upstream.Path, r.Planned()).Value()
			hops = append(hops, q.through(in, Inferred, upstream.editedUpstreamOf(earlier, r))...)
		}
	}
	return hops
}

// unedited answers when the base clears every file. That proves little: the base
// may never have been applied. A stored value that is only a variant of the
// configured one points to the service, and an unrelated one to an earlier edit.
func (q *question) unedited() []*Hop {
	if q.edits().shows() != BaseSame {
		return nil
	}
	candidates := q.rank(q.Pair, q.inputs(), comparison{})
	switch {
	case q.providerUpgraded() || !q.plan.AllDrift:
	case len(fitting(candidates)) > 0 && candidates[0].site.IsRootVariable():
		return q.blameVariable(candidates[0])
	case !q.Before.IsEmpty() && !isVariant(q.Before, q.After):
		in := q.inputs().likeliestEdit(candidates)
		return q.endsAt(in, q.editCause(in, Inferred, Edit{Sign: NeverApplied}))
	}
	return q.stateDiffers()
}

// isVariant reports whether the stored value holds the written one and more.
func isVariant(stored, written value.Value) bool {
	have := stored.Texts()
	return !slices.ContainsFunc(written.Texts(), func(text string) bool { return have.Mention(text) == "" })
}
