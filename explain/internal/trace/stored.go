package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// storedOtherwise looks for signs that the state, not the configuration, is the
// odd one out.
func (t *tracer) storedOtherwise(p part, definition eval.Definition, unedited bool) []*Hop {
	if rival := rivalArgument(p); rival != "" {
		return t.wrongArgument(p, definition, rival)
	}
	if how := spelling(p.Before, p.After, unedited); how != "" && HasAPI(p.resource.Type) && (unedited || isUsual(how, p)) {
		return t.respelled(p, definition, how, unedited)
	}
	if t.plan.Config != nil && t.plan.Base == nil && p.resource.Change != nil && !p.Before.IsNull() {
		if version := lockedVersion(t.plan.Config, p.resource.Change.Provider); zeroedByUpgrade(p, version) {
			return t.faultyUpgrade(p, definition, version)
		}
	}
	if change := p.resource.Change; change != nil && change.Importing || p.Before.IsNull() && t.gaps(p) >= fewestGaps {
		return t.importGap(p, definition)
	}
	return nil
}

func (t *tracer) faultyUpgrade(p part, definition eval.Definition, version string) []*Hop {
	cause := t.cause(p, report.KindStateUpgrade, report.Likely,
		prose.Say("The provider's release {} is known to lose {} when it upgrades an older state", prose.Code(version), prose.Code(p.subject())))
	cause.Doubt = t.doubt("An edit of the argument would look the same.")
	return t.endsAt(p, definition, prose.Say("The state holds zero where the configuration does not."), cause)
}

func (t *tracer) wrongArgument(p part, definition eval.Definition, rival string) []*Hop {
	_, drifted := lastApplied(p)
	cause := t.cause(p, report.KindWrongArgument, provenIf(drifted),
		prose.Say("{} is given ids that belong in {}, and the API never reports them back there", prose.Code(p.subject()), prose.Code(rival)))
	cause.Rival = rival
	return t.endsAt(p, definition, prose.Say("The provider reads this argument back without the ids."), cause)
}

func (t *tracer) respelled(p part, definition eval.Definition, how string, unedited bool) []*Hop {
	cause := t.cause(p, report.KindRespelled, report.Likely,
		prose.Say("The service stores {} {}, and the configuration spells it otherwise", prose.Code(p.subject()), prose.Words(how)))
	cause.Spelling = how
	_, drifted := lastApplied(p)
	switch {
	case drifted:
		cause.Facts = []report.Text{prose.Say("The last apply wrote it as configured, and the refresh read it back in the other spelling.")}
		cause.Recurrence = report.RecursUnknown
		cause.Doubt = prose.Say("Somebody may also have respelt it outside Terraform. If it comes back after an apply, it is the service.")
	case unedited:
		cause.Facts = []report.Text{prose.Say("Nothing was edited: the base revision gives the same value.")}
		cause.Doubt = prose.Say("An edit that was merged and not yet applied would look the same. If it comes back after an apply, it is the service.")
	default:
		cause.Doubt = t.doubt("It could also be an edit that changes only the spelling.")
	}
	hops := t.endsAt(p, definition, prose.Say("The two values are the same but for their spelling."), cause)
	if l, found := t.misspeller(p, definition); found {
		cause.Facts = append(cause.Facts, prose.Say("The spelling comes from {}.", prose.Code(l.from.site.Address())))
		t.place(cause, l.from.home(), eval.Spot{Place: l.from.definition.Place, Mark: l.mark})
	}
	return hops
}

// misspeller finds the variable or local that holds the text as the service
// does not spell it.
func (t *tracer) misspeller(p part, definition eval.Definition) (lead, bool) {
	s := t.survey(p, definition, nil, true)
	for _, l := range slices.Concat(s.variables, s.literals) {
		text := l.value.Text
		misspelt := text != "" && strings.Contains(p.After.Text, text) && !strings.Contains(p.Before.Text, text)
		if l.Loose || l.Selector || !misspelt && !value.Equal(l.value, p.After) {
			continue
		}
		if l.site.IsRootVariable() {
			l = t.variableLead(l)
		}
		return l, l.from.parent != nil
	}
	return lead{}, false
}

// fewestGaps is how many forcing attributes must lack a value in the state
// before that reads as an import rather than as added arguments.
const fewestGaps = 3

func (t *tracer) gaps(p part) (count int) {
	if p.resource.Change == nil || t.plan.Config == nil {
		return 0
	}
	for _, path := range firstOf(p.resource.Change.ReplacePaths, mostParts) {
		count += flag(p.resource.Refreshed().At(path).IsNull() && p.resource.Planned().At(path).IsScalar() && !t.isSet(p.resource, path))
	}
	return count
}

func (t *tracer) importGap(p part, definition eval.Definition) []*Hop {
	importing := p.resource.Change != nil && p.resource.Change.Importing
	summary := prose.Say("The state has no value for {}, as after an import that does not read it", prose.Code(p.subject()))
	if !p.Before.IsEmpty() {
		summary = prose.Say("The imported object differs from the configuration in {}", prose.Code(p.subject()))
	}
	cause := t.cause(p, report.KindImportGap, provenIf(importing && p.Before.IsEmpty() && definition.State == eval.Set), summary)
	if cause.Upgrade = t.providerUpgrade(p.resource); cause.Upgrade != nil {
		cause.Facts = append(cause.Facts, cause.Upgrade.fact())
	}
	evidence := prose.Say("This plan imports the object, and what the import read differs from the configuration.")
	if !importing {
		evidence = prose.Say("The state lacks this value.")
		cause.Doubt = t.doubt("An import from the command line leaves no trace, and a newly added argument looks the same.")
	}
	return t.endsAt(p, definition, evidence, cause)
}

// stateDiffers is the answer when the base shows that nothing was edited.
func (t *tracer) stateDiffers(p part, definition eval.Definition) []*Hop {
	if p.Before.Kind == value.Null && t.providerUpgrade(p.resource) == nil {
		return t.importGap(p, definition)
	}
	subject := prose.Code(p.subject())
	cause := t.cause(p, report.KindStaleState, report.Likely, prose.Say("This change did not edit {}, yet the state holds another value", subject))
	cause.Doubt = prose.Say("The service may have added to it, an earlier refresh may have saved it, or an edit was merged and never applied. " +
		"The revision of the last apply would tell.")
	if !t.plan.AllDrift {
		cause.Doubt = prose.Say("Probably drift, or else an edit that was merged and never applied. The state before the refresh would tell.")
	}
	if upgrade := t.providerUpgrade(p.resource); upgrade != nil {
		cause = t.cause(p, report.KindStateUpgrade, report.Likely,
			prose.Say("Nothing was edited, and since the provider's upgrade the state holds another value for {}", subject))
		cause.Upgrade, cause.Facts = upgrade, []report.Text{upgrade.fact(), prose.Say("What a provider rewrites while upgrading the state never shows as drift.")}
		cause.Doubt = prose.Say("An edit that was merged and never applied would look the same. A plan with the old provider would tell.")
	}
	return t.endsAt(p, definition, prose.Say("The base revision gives the same value. {}", t.noDrift()), cause)
}

func (t *tracer) noDrift() report.Text {
	if t.plan.AllDrift {
		return prose.Say("The refresh changed nothing here.")
	}
	return prose.Say("This plan does not record what the refresh changed.")
}

func differsInLineEnds(a, b value.Value) bool {
	return a.Kind == value.String && a.Text != b.Text && strings.ReplaceAll(a.Text, "\r", "") == strings.ReplaceAll(b.Text, "\r", "")
}
