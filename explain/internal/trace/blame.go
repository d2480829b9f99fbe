package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// blame names the best suspect, and each other input that explains another
// piece of the difference.
func (t *tracer) blame(p part, suspects []suspect, edits comparison) []*Hop {
	var hops []*Hop
	var explained []string
	for i, s := range suspects {
		overlaps := func(text string) bool { return strings.Contains(text, s.text) || strings.Contains(s.text, text) }
		if i > 0 && (s.isLiteral() || suspects[0].fit == flips || slices.ContainsFunc(explained, overlaps)) {
			continue
		}
		explained = append(explained, s.text)
		switch {
		case s.data != nil:
			hops = append(hops, t.blameData(p, s)...)
		case s.site.IsRootVariable():
			hops = append(hops, t.blameVariable(p, s, edits))
		default:
			hops = append(hops, t.blameLiteral(p, s.lead))
		}
	}
	return hops
}

func (t *tracer) blameVariable(p part, s suspect, edits comparison) *Hop {
	if t.plan.Variables[s.site.Name].Kind != value.Absent && s.from.rough {
		s.site.Path = existing(s.site.Fixed(), value.Value{}, t.plan.Variables[s.site.Name])
	}
	l := t.variableLead(s.lead)
	n := l.from
	cause := t.configCause(p, l, report.Likely)
	cause.Summary = prose.Say("{} has a new value, and {} follows it", prose.Code(s.site.Address()), prose.Code(p.subject()))
	cause.Doubt = t.doubt("No plan holds a variable's previous value, so the expression that uses it may have been edited instead.")
	if cause.PassedIn = t.plan.Config.Inputs != nil && t.Planned.IsPassedIn(s.site.Name); cause.PassedIn {
		cause.Facts = append(cause.Facts, prose.Say("No file that Terraform loads by itself gives that value: it came from `-var`, `-var-file` or `TF_VAR_`."))
	}
	if edits.unchanged() && !cause.PassedIn {
		cause.Facts = append(cause.Facts, prose.Say("This change did not edit it."))
		cause.Doubt = t.doubt("The last apply may have had another value through `-var`, or an edit was merged and never applied. Drift that an earlier refresh saved looks the same.")
	}
	t.refine(p, cause)
	hop := t.nodeHop(p, n, l)
	hop.Values, hop.Evidence = t.named(p, s.site, Values{After: scalarOnly(s.value)}), fitEvidence(s)
	return t.climb(p, n, hop.ends(cause))
}

// variableLead goes on from a reference to a root variable to where it is assigned.
func (t *tracer) variableLead(reference lead) lead {
	n := &node{site: reference.site, definition: t.Planned.Define(reference.site), parent: reference.from, mark: reference.mark, Role: reference.Role}
	if !n.definition.Exact {
		return lead{from: n}
	}
	return lead{from: n, mark: n.definition.Derive(eval.Focus{}).Mark}
}

func fitEvidence(s suspect) report.Text {
	switch s.fit {
	case flips:
		return prose.Say("It picks among values, and the old value is one of the others.")
	case fitsWholly:
		return prose.Say("It holds the new value, not the old one.")
	case fitsPartly:
		return prose.Say("Its value shows in the new value and not in the old one.")
	default:
		return prose.Say("Nothing else that feeds the attribute is seen to change.")
	}
}

func (t *tracer) blameLiteral(p part, l lead) *Hop {
	cause := t.configCause(p, l, report.Likely)
	n, evidence := l.from, prose.Say("Nothing else that feeds it is seen to change. {}", t.noDrift())
	cause.Summary = prose.Say("The configuration gives {} a new value", prose.Code(p.subject()))
	cause.Doubt = t.doubt("Probably an edit. A provider's state upgrade, or drift that this plan does not show, looks the same.")
	if n.parent != nil {
		cause.Summary = prose.Say("{} gives {} a new value", prose.Code(n.site.Address()), prose.Code(p.subject()))
	}
	if n.definition.State != eval.Set {
		evidence = prose.Say("The input does not show its definition, and no variable or resource accounts for the new value.")
		cause.Doubt = t.doubt("The change may also lie in a variable, a data source or a provider default behind it.")
	}
	if step, external := t.externalCall(n.home()); external {
		call := t.Planned.Call(step)
		cause.Kind, cause.Group = report.KindModuleVersion, address.WithoutKeys(callAddress(step))
		cause.Summary = prose.Say("The code of {} gives {} a new value", prose.Code(callAddress(step)), prose.Code(p.subject()))
		cause.Doubt = t.doubt("Probably a new release of the module. A changed input, or drift that an earlier refresh saved, can look the same.")
		cause.Upgrade = &Upgrade{Subject: callAddress(step), Argument: "version", To: cmp.Or(call.Installed, constant(call.Version))}
		if argument := cmp.Or(call.Version, call.Source); argument != nil {
			cause.Spot = eval.Spot{Place: argument.Place}
		}
	}
	t.refine(p, cause)
	return t.routeEnding(p, l, evidence, cause)
}

// unedited is the answer when the base clears every file. That proves little:
// the base may never have been applied. A stored value that is only a variant of
// the configured one points to the service, and an unrelated one to an earlier edit.
func (t *tracer) unedited(p part, definition eval.Definition, s survey) []*Hop {
	suspects := t.rank(p, s, comparison{})
	fits := len(suspects) > 0 && suspects[0].fit >= fitsPartly
	switch {
	case t.providerUpgrade(p.resource) != nil || !t.plan.AllDrift:
	case fits && suspects[0].site.IsRootVariable():
		return []*Hop{t.blameVariable(p, suspects[0], comparison{equal: true})}
	case !p.Before.IsEmpty() && !isVariant(p.Before, p.After):
		l := holder(s, suspects)
		cause := t.configCause(p, l, report.Likely)
		cause.Summary = prose.Say("This change did not edit {}, so the configuration was probably ahead of the last apply already", prose.Code(p.subject()))
		cause.Doubt = t.doubt("An edit that was merged and never applied does this. Drift that an earlier refresh saved looks the same.")
		return []*Hop{t.routeEnding(p, l, prose.Say("The base revision gives the same value. {}", t.noDrift()), cause)}
	}
	return t.stateDiffers(p, definition)
}

// isVariant reports whether the stored value holds the written one and more.
func isVariant(stored, written value.Value) bool {
	have := texts(stored)
	return !slices.ContainsFunc(texts(written), func(text string) bool { return mention(have, value.OfString(text)) == "" })
}
