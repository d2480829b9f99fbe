package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// edited turns the edits against the base into causes.
func (t *tracer) edited(p part, c comparison) []*Hop {
	found := c.found
	if slices.ContainsFunc(found, func(e edit) bool { return !e.node.Loose }) {
		found = slices.DeleteFunc(slices.Clone(found), func(e edit) bool {
			return e.node.Loose && mention(without(texts(p.After), texts(p.Before)), stringList(without(texts(e.After), texts(e.Before)))) == ""
		})
	}
	// An upgrade that adds the attribute would force the replacement without the edit too.
	mayBeNew := p.Before.IsNull() && t.providerUpgrade(p.resource) != nil
	var hops []*Hop
	for _, e := range firstOf(found, mostOrigins) {
		hops = append(hops, t.editHop(p, e, c.verified && e.evaluated && !mayBeNew && (!e.node.Loose || len(c.found) == 1)))
	}
	return hops
}

func (t *tracer) editHop(p part, e edit, sure bool) *Hop {
	if e.mark.Empty() {
		e.node = t.optionalDefault(e.node)
	}
	n, l := e.node, lead{from: e.node, mark: e.mark}
	cause := t.configCause(p, l, provenIf(sure))
	cause.Edited = true
	evidence := prose.Say("The base revision gives another value here.")
	switch {
	case n.parent == nil && !p.unknown():
		cause.Summary = prose.Say("This change edits {}", prose.Code(p.subject()))
	case e.evaluated:
		cause.Summary, cause.Shown = prose.Say("This change edits {}", prose.Code(n.site.String())), t.named(p, n.site, e.Values)
		if n.site.Kind == eval.Variable || n.site.Kind == eval.Local {
			cause.Site = n.site
			cause.Site.Path = n.site.Fixed()
		}
	default:
		cause.Summary = prose.Say("This change edits the expression of {}, which feeds {}", prose.Code(n.site.String()), prose.Code(p.subject()))
	}
	if e.dropped {
		step, _ := address.Last(n.site.Module)
		cause.Kind, cause.Summary = report.KindRemovedArgument, prose.Say("This change stops passing {}, so its default applies", prose.Code(n.site.Address()))
		cause.Facts = nil
		t.place(cause, step.Parent, eval.Spot{Place: t.Planned.Call(step).Body.Place})
	}
	if sure {
		evidence = prose.Say("With the base revision's value here, the configuration gives what was last applied.")
	} else {
		cause.Doubt = prose.Say("whyplan could not confirm that the base revision gives the last applied value, so something else may have changed as well.")
	}
	t.refine(p, cause)
	hop := t.nodeHop(p, n, l)
	if hop.Evidence = evidence; n.parent != nil && e.evaluated {
		hop.Values = t.named(p, n.site, e.Values)
	}
	return t.climb(p, n, hop.ends(cause))
}

// configCause starts a cause that lies in the expression of a lead's node.
func (t *tracer) configCause(p part, l lead, confidence report.Confidence) *Cause {
	n := l.from
	cause := t.cause(p, report.KindEditedLiteral, confidence, nil)
	isOwnKey := n.site.Kind == eval.Each && !strings.HasPrefix(n.site.Name, "module.")
	if n.parent != nil && !isOwnKey {
		cause.Origin = n.site.Address()
		cause.Group = address.WithoutKeys(cause.Origin)
	}
	if n.site.IsRootVariable() {
		cause.Kind = report.KindVariable
	}
	t.place(cause, n.home(), eval.Spot{Place: n.definition.Place, Mark: l.mark})
	return cause
}

// refine tells apart the kinds of edit that need another fix.
func (t *tracer) refine(p part, cause *Cause) {
	if other := t.crossedMove(p); other != nil {
		cause.Crossed, cause.Edited, cause.Shown, cause.Site = true, false, p.Values, eval.Site{}
		cause.Summary = prose.Say("A `moved` block puts {} at {}, where {} would fit", prose.Code(p.resource.Change.PreviousAddress),
			prose.Code(p.resource.Address), prose.Code(other.Change.PreviousAddress))
	}
	if neighbour := t.shiftedFrom(p); neighbour != "" {
		cause.Kind, cause.Shown, cause.Site = report.KindCountShift, p.Values, eval.Site{}
		cause.Summary = prose.Say("A list that `count` runs over gained or lost an element, so {} gets another element's value", prose.Code(p.subject()))
		if cause.Origin != p.resource.Address {
			cause.Summary = prose.Say("The elements of {} moved along, so {} gets another element's value", prose.Code(cause.Origin), prose.Code(p.subject()))
		}
		cause.Facts = append(cause.Facts, prose.Say("`count` ties each object to its index, so values pass between this instance and {}.", prose.Code(neighbour)))
	}
	t.blameUpgrade(cause)
}

// blameUpgrade moves an edit inside a module to the line that changed its version.
func (t *tracer) blameUpgrade(cause *Cause) {
	upgrade, spot := t.moduleUpgrade(cause.Module)
	if upgrade == nil {
		return
	}
	cause.Facts = append(cause.Facts, prose.Say("With the new release, {} gets another value.", prose.Code(cause.Resource.Address+cause.Attribute.Path.Suffix())))
	cause.Kind, cause.Upgrade, cause.Group, cause.Spot = report.KindModuleVersion, upgrade, address.WithoutKeys(upgrade.Subject), spot
	cause.Summary = prose.Say("This change edits the {} of {}", prose.Code(upgrade.Argument), prose.Code(upgrade.Subject))
	cause.Site = eval.Site{}
	cause.Shown = Values{value.Path{value.Name(upgrade.Argument)}, value.OfString(upgrade.From), value.OfString(upgrade.To)}
}

// catchesUp finds an edit that reached an upstream resource in an earlier,
// partial apply, and that the consumer now follows.
func (t *tracer) catchesUp(p part, s survey, edits comparison) (hops []*Hop) {
	for _, l := range firstOf(s.attributes, mostParts) {
		r := t.index.Find(l.site.Address())
		if !edits.made || r == nil || r.Data || l.Loose || r.Action() != report.ActionNone || len(l.site.Fixed()) == 0 {
			continue
		}
		upstream := t.part(r, l.site.Fixed())
		earlier := t.compareWithBase(upstream, t.Planned.Argument(r.Instance, upstream.Path, r.Planned()))
		if len(earlier.found) == 0 || mention(texts(p.After), upstream.After) == "" {
			continue
		}
		upstream.Before = t.Base.Argument(r.Instance, upstream.Path, r.Planned()).Value()
		for _, tail := range t.edited(upstream, earlier) {
			tail.Cause.Facts = append(tail.Cause.Facts, prose.Say("{} has the new value already, as after a targeted apply.", prose.Code(r.Address)))
			hops = append(hops, t.route(p, l, tail, report.Likely))
		}
	}
	return hops
}

// besides looks for a second cause of a part that something upstream changes
// already: curing one would not be enough.
func (t *tracer) besides(p part, definition eval.Definition, links []link, edits comparison) []*Hop {
	if slices.ContainsFunc(links, link.isNew) && !edits.verified {
		return nil
	}
	if edits.found = slices.DeleteFunc(edits.found, func(e edit) bool { return !e.evaluated }); len(edits.found) > 0 {
		return t.edited(p, edits)
	}
	rest := p
	rest.After = t.withOldInputs(p, definition, links)
	if len(links) == 0 || !rest.After.IsScalar() || !p.Before.IsScalar() || eval.Agrees(rest.After, p.Before) ||
		spelling(p.Before, rest.After, true) != "" || looksHashed(p.Before) {
		return nil
	}
	suspects := t.rank(rest, t.survey(p, definition, nil, true), edits)
	hops := t.blame(p, slices.DeleteFunc(suspects, func(s suspect) bool { return s.fit < fitsPartly }), edits)
	if len(hops) == 0 && definition.Exact && !isVariant(p.Before, rest.After) && !isVariant(rest.After, p.Before) {
		return t.undetermined(p, prose.Say("Even with the old values upstream, the expression does not give what the state holds. "+
			"It may have been edited, or have missed an earlier apply."))
	}
	return hops
}

// withOldInputs gives the value that the part would have if nothing upstream changed.
func (t *tracer) withOldInputs(p part, definition eval.Definition, links []link) value.Value {
	if definition.Exact && definition.Covers == len(p.Path) {
		return definition.In(t.Applied).Value()
	}
	text := p.After
	for _, l := range links {
		if !l.After.IsScalar() || l.After.Text == "" || !strings.Contains(text.Text, l.After.Text) {
			return value.Value{}
		}
		text.Text = strings.Replace(text.Text, l.After.Text, l.Before.Text, 1)
	}
	return text
}
