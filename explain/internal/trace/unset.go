package trace

import (
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func (t *tracer) isSet(r *plan.Resource, path value.Path) bool {
	return t.Planned.Argument(r.Instance, path, r.Planned()).State == eval.Set
}

// mayBeDynamic reports whether what looks unset could be a dynamic block, of
// which a JSON plan has no trace.
func mayBeDynamic(p part, definition eval.Definition) bool {
	missing := p.resource.Planned().At(p.Path[:min(definition.Covers, len(p.Path))])
	return !definition.Exact && isBlocks(missing)
}

// isDefaultElsewhere reports whether a resource of the same type, which is seen
// to leave the attribute unset, gets the same new value.
func (t *tracer) isDefaultElsewhere(p part) bool {
	last := p.Path[len(p.Path)-1]
	for _, other := range firstOf(t.moving, widestSearch) {
		if other == p.resource || other.Type != p.resource.Type || other.Change == nil {
			continue
		}
		for _, path := range other.Change.ReplacePaths {
			twin := t.part(other, path)
			if len(path) != len(p.Path) || path[len(path)-1] != last || !value.Equal(twin.Before, p.Before) || !value.Equal(twin.After, p.After) {
				continue
			}
			if definition := t.Planned.Argument(other.Instance, path, other.Planned()); definition.State == eval.Unset && !mayBeDynamic(twin, definition) {
				return true
			}
		}
	}
	return false
}

// unset explains a part for which the configuration gives nothing, or null.
func (t *tracer) unset(p part, definition eval.Definition) []*Hop {
	switch {
	case p.unknown() && !p.forcing:
		return t.consequence(p)
	case p.unknown() || value.Equal(p.Before, p.After):
		return t.providerComputed(p, definition)
	case !p.forcing:
		if hops := t.consequence(p); len(hops) > 0 {
			return hops
		}
	}
	edits := t.compareWithBase(p, definition)
	switch {
	case p.resource.Change != nil && p.resource.Change.Importing:
		return t.importGap(p, definition)
	case p.After.IsEmpty() && !p.Before.IsEmpty():
		return t.removed(p, definition, edits)
	default:
		return t.providerDefault(p, definition, edits)
	}
}

func (t *tracer) providerComputed(p part, definition eval.Definition) []*Hop {
	cause := t.cause(p, report.KindProviderComputed, report.Likely,
		prose.Say("The provider itself asks for the replacement through {}, which the configuration does not set", prose.Code(p.subject())))
	cause.Doubt = prose.Say("Providers do this when an object expires, and when they leave a computed value unknown during any update.")
	return t.endsAt(p, definition, prose.Say("The configuration does not set it."), cause)
}

func (t *tracer) removed(p part, definition eval.Definition, edits comparison) []*Hop {
	if edits.unchanged() {
		return t.stateDiffers(p, definition)
	}
	if len(edits.found) > 0 && definition.State == eval.Set {
		return t.edited(p, edits)
	}
	if s := t.survey(p, definition, nil, true); definition.State == eval.Set && len(s.variables) == 1 && s.variables[0].value.IsNull() {
		return []*Hop{t.blameVariable(p, suspect{lead: s.variables[0], fit: fitsWholly}, edits)}
	}
	cause := t.cause(p, report.KindRemovedArgument, provenIf(edits.verified), prose.Say("{} is no longer set", prose.Code(p.subject())))
	if cause.Edited = len(edits.found) > 0; !edits.verified {
		cause.Doubt = t.doubt("The value may also have come from outside, by an import or by drift that an earlier refresh saved.")
	}
	hops := t.endsAt(p, definition, prose.Say("The state has a value, and the configuration gives none."), cause)
	t.blameUpgrade(cause)
	return hops
}

// providerDefault is proven by sources when the state has no value, or when the
// base shows what changed. Otherwise the old value may have come from elsewhere.
func (t *tracer) providerDefault(p part, definition eval.Definition, edits comparison) []*Hop {
	subject, upgrade := prose.Code(p.subject()), t.providerUpgrade(p.resource)
	var cause *Cause
	switch {
	case len(edits.found) > 0:
		cause = t.cause(p, report.KindDefaultAfterRemoval, provenIf(edits.verified),
			prose.Say("{} is no longer set, so the provider's default takes over", subject))
	case p.Before.IsNull():
		cause = t.cause(p, report.KindDefaultAdded, provenIf(definition.Exact),
			prose.Say("The provider gives {} a default, and the state has no value for it", subject))
		cause.Group = p.resource.Type
		cause.Facts = []report.Text{prose.Say("A provider upgrade that adds the attribute does this, and so does an import that left it empty.")}
	default:
		cause = t.cause(p, report.KindDefaultChanged, provenIf(edits.unchanged() && upgrade != nil),
			prose.Say("{} is not set, and the provider's default is not the value in the state", subject))
		cause.Group = p.resource.Type
	}
	cause.Edited = len(edits.found) > 0
	t.qualifyDefault(cause, edits, upgrade)
	evidence := prose.Say("The configuration does not set it, so the provider supplies the value.")
	switch definition.State {
	case eval.Set:
		evidence = prose.Say("The configuration sets it to null, so the provider supplies the value.")
	case eval.Unseen:
		evidence = prose.Say("The input does not show the block, but another resource that leaves this unset gets the same value.")
	default:
	}
	return t.endsAt(p, definition, evidence, cause)
}

func (t *tracer) qualifyDefault(cause *Cause, edits comparison, upgrade *Upgrade) {
	if cause.Upgrade = upgrade; upgrade != nil {
		cause.Facts = []report.Text{upgrade.fact()}
	}
	if edits.unchanged() {
		cause.Facts = append(cause.Facts, prose.Say("Nothing was edited: the base revision does not set it either."))
	}
	if moduleUpgrade, _ := t.moduleUpgrade(cause.Resource.Module); moduleUpgrade != nil {
		cause.Facts = append(cause.Facts, prose.Say("The {} of {} changed too, and the old release may have set it.",
			prose.Code(moduleUpgrade.Argument), prose.Code(moduleUpgrade.Subject)))
	}
	switch {
	case cause.Confidence == report.Proven || cause.Kind != report.KindDefaultChanged:
	case edits.unchanged():
		cause.Doubt = t.doubt("The old value may also have come from an import, or from drift that an earlier refresh saved.")
	default:
		cause.Doubt = t.doubt("Either an upgrade changed the default, or the argument was removed.")
	}
}

// consequence explains a value that the provider works out anew because of the
// resource's own change.
func (t *tracer) consequence(p part) []*Hop {
	r, hop := p.resource, p.hop(nil)
	var tails []*Hop
	switch r.Action() {
	case report.ActionReplace:
		hop.Evidence = prose.Say("It gets a new value because {} is replaced.", prose.Code(r.Address))
		tails = t.replacement(r).routes()
	case report.ActionUpdate:
		hop.Evidence = prose.Say("The provider works it out anew because {} is updated.", prose.Code(r.Address))
		tails = t.update(r)
	default:
	}
	tails = distinct(tails)
	return hop.toEach(tails, provenIf(p.unknown() && (r.Action() == report.ActionReplace || len(tails) == 1)))
}

// update explains an update in place by the arguments that change.
func (t *tracer) update(r *plan.Resource) []*Hop {
	var configured, others []value.Path
	for _, path := range t.differing(r) {
		if t.isSet(r, path) {
			configured = append(configured, path)
		} else if !r.Planned().At(path).Has(value.Unknown) {
			others = append(others, path)
		}
	}
	if len(configured) == 0 {
		configured = others
	}
	var hops []*Hop
	for _, path := range firstOf(configured, mostParts) {
		hops = append(hops, t.attribute(r, path)...)
	}
	return distinct(hops)
}

// differing lists the attributes that the plan changes, noise aside.
func (t *tracer) differing(r *plan.Resource) []value.Path {
	before, after := r.Refreshed(), r.Planned()
	var paths []value.Path
	for _, name := range value.Names(before, after) {
		if was, is := before.Get(name), after.Get(name); !value.Alike(was, is) && (!is.IsNull() || !isZero(was)) {
			paths = append(paths, value.Path{value.Name(name)})
		}
	}
	return paths
}
