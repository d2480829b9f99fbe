package causes

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/experiment"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

var editedLiteral = kind{recurs: report.RecursOnce, explain: explainEdit, advise: adviseEdit}

func explainEdit(e *explanation) {
	edit, _ := e.Detail.(trace.Edit)
	switch edit.Sign {
	case trace.NothingElse, trace.DefinitionHidden:
		e.explainPresumedEdit(edit)
	case trace.NeverApplied:
		e.states("This change did not edit {}, so the configuration was probably ahead of the last apply already", e.subject())
		e.ends("The base revision gives the same value. {}", e.noDrift())
		e.doubts("An edit that was merged and never applied does this. Drift that an earlier refresh saved looks the same.")
	case trace.GuessedEdit:
		e.states("The configuration gives {} a new value", e.subject())
		e.ends("Both values are known, and no other change in the input accounts for the new one.")
		e.doubts("Probably an edit or a variable. Drift, a provider default or a data source's new answer looks the same here.")
	case trace.EditedEntries:
		e.explainEditedEntries(edit)
	default:
		e.explainEditInBase(edit)
	}
	e.explainInstances(edit)
	e.explainCrossed(edit)
	if len(edit.Alike) > 0 {
		e.adds("The same change shows in {}: they probably share a variable, or one refers to another.", prose.Names(edit.Alike, maxFacts))
	}
}

func (e *explanation) explainEditInBase(edit trace.Edit) {
	found, name := edit.Found, code(edit.Site.Full())
	switch {
	case edit.Sign == trace.EditedArgument && len(e.Attribute.Path) > 0:
		e.states("This change edits {}", code(e.Resource.Keyless.At(e.Attribute.Path)))
		if _, isOutput := e.Resource.Output(); isOutput {
			e.states("This change edits {}", e.subject())
		}
	case found.Op == experiment.Added || found.Op == experiment.Removed:
		e.explainEntry(edit)
	case edit.Sign == trace.EditedValue || edit.HasValues || len(e.Attribute.Path) == 0:
		e.states("This change edits {}", name)
	default:
		e.states("This change edits the expression of {}, which feeds {}", name, e.subject())
	}
	e.explainExperiment()
	if edit.AppliedTo != nil {
		e.adds("{} has the new value already, as after a targeted apply.", code(edit.AppliedTo.Address))
	}
}

func (e *explanation) explainEditedEntries(edit trace.Edit) {
	const doubt = "The key that picks the entry is not known, so the input does not show which of these edits counts."
	e.states("This change edits several entries of {}, at {}", code(edit.Site.Address()), prose.Names(locations(e.Edits), maxFacts))
	e.ends("The base revision has other values here.")
	e.admits(doubt)
	if e.plan.Workspace == "" {
		e.admits(doubt+" If that is the workspace, the saved plan would tell.", report.EvidenceSavedPlan)
	}
}

// explainEntry is for a key, an element or a whole assignment that came or went.
func (e *explanation) explainEntry(edit trace.Edit) {
	verb, literal, whole := "added to", e.Shown.After, edit.Site
	if edit.Found.Op == experiment.Removed {
		verb, literal = "removed from", e.Shown.Before
	}
	whole.Path = whole.Path[:max(0, len(whole.Path)-1)]
	switch path := edit.Found.Path; {
	case len(path) == 0 && edit.Found.Direct && edit.Site.Kind == eval.Variable && edit.Site.Module != "" && !edit.Found.IsDefault:
		e.states("The call of {} now sets {}", code(edit.Site.Module.Keyless()), code(edit.Site.Name))
	case len(path) == 0 && edit.Found.Direct && edit.Found.Spot.Place.File != nil:
		e.states("{} was "+verb+" {}", code(whole.Address()), code(edit.Found.Spot.Place.File.Name))
	case len(path) > 0 && !path[len(path)-1].IsIndex:
		e.states("{} was "+verb+" {}", code(value.Quote(path[len(path)-1].Name)), code(whole.Full()))
	case literal.IsScalar():
		shown, _ := e.secrets.Part(e.Resource, value.Pair{Path: e.Shown.Path, Before: literal})
		text, _ := diff.Short(shown, redact.Value{})
		e.states("{} was "+verb+" {}", prose.Quote(text), code(whole.Full()))
		e.hasValues = true
	default:
		e.states("An element was "+verb+" {}", code(whole.Full()))
	}
}

func (e *explanation) explainExperiment() {
	e.ends("With this edit undone, and no other, the configuration gives what was last applied.")
	if len(e.Edits) > 1 {
		e.ends("With this edit undone, together with {}, the configuration gives what was last applied.", prose.Names(locations(e.Edits[1:]), maxFacts))
	}
	if !e.isProven() {
		e.ends("The base revision gives another value here.")
		e.admits("whyplan could not confirm that the base revision gives the last applied value, so something else may have changed as well.")
	}
	if edit, _ := e.Detail.(trace.Edit); edit.Unplanned {
		e.admits("The sources do not give the planned value. They may have changed since the plan, or the provider may rewrite the value.")
	}
}

func locations(edits []*experiment.Edit) (names []address.Name) {
	for _, edit := range edits {
		names = append(names, edit.Spot.Location())
	}
	return slices.Compact(names)
}

// explainInstances rewords a guess about a count or a for_each.
func (e *explanation) explainInstances(edit trace.Edit) {
	if len(e.Attribute.Path) > 0 || len(e.Edits) > 0 {
		return
	}
	state, key := "no longer in", edit.Level.Key
	if e.Resource.Action() == report.ActionCreate {
		state = "now in"
	}
	switch step, _ := key.Step(); {
	case step.Name != "":
		e.states("{} is "+state+" {}", code(strings.Trim(string(key), "[]")), code(e.Origin))
	case e.Origin == edit.Level.Address():
		e.states("The `count` of {} gives another number of instances", code(e.Origin.Keyless()))
	case e.Resource.Action() == report.ActionCreate:
		e.states("{} now gives {} an instance", code(e.Origin), code(edit.Level.Address().Keyless()))
	default:
		e.states("{} takes an instance of {} away", code(e.Origin), code(edit.Level.Address().Keyless()))
	}
	if edit.Sign != trace.NeverApplied {
		e.ends("Of all that decides the instances, this fits best.")
		e.doubts("Anything else that decides them may have changed instead.")
	}
}

func (e *explanation) explainPresumedEdit(edit trace.Edit) {
	e.states("The configuration gives {} a new value", e.subject())
	if edit.Site.Kind != eval.Argument {
		e.states("{} gives {} a new value", code(edit.Site.Address()), e.subject())
	}
	e.ends("Nothing else that feeds it is seen to change. {}", e.noDrift())
	if call, external := e.plan.Config.ExternalCall(e.Module); external {
		e.states("{} gives {} a new value", code(call.Address()), e.subject())
		e.doubts("An edit of one of the module's inputs does this, and so does a new release of it.")
		return
	}
	e.doubts("Probably an edit. A provider's state upgrade, or drift that this plan does not show, looks the same.")
	if edit.Sign == trace.DefinitionHidden {
		e.ends("The input does not show its definition, and no variable or resource accounts for the new value.")
		e.doubts("The change may also lie in a variable, a data source or a provider default behind it.")
	}
}

func (e *explanation) explainCrossed(edit trace.Edit) {
	if edit.Crossed != nil {
		e.states("A `moved` block puts {} at {}, where {} would fit",
			code(e.Resource.Change.PreviousAddress), code(e.Resource.Address), code(edit.Crossed.Change.PreviousAddress))
	}
}

func adviseEdit(a *adviser) { a.offerUndo(fix.Fix{}) }

// offerUndo offers to undo the edit, in that way if it is not empty.
func (a *adviser) offerUndo(undo fix.Fix) {
	if edit, _ := a.first.Detail.(trace.Edit); edit.Crossed != nil {
		a.Offer(fix.Fix{
			Summary: say("Correct the `moved` blocks, so that each object goes to the address that has its values."),
			Expect:  a.expectIf("nothing else differs"),
		})
		return
	}
	if len(a.root.Changes) == 0 {
		a.offerRenames(a.successors())
	}
	if undo.Summary == nil {
		undo = a.revert()
	}
	if undo.Summary == nil {
		undo = a.rewrite("If the change is not needed, put the old value back", a.goals(), a.undo)
		// The base has the very text, where the state has only the value.
		if exact := a.undoings(a.root.Causes); exact != nil {
			undo.Changes = exact
		} else if len(a.root.Destroys()) > 0 {
			undo.Expect = a.expectIf("what gave the destroyed instances is put back too")
		}
	}
	undo.Changes = a.unlessKeyMoved(undo.Changes)
	a.Offer(undo, a.narrowTrigger())
	a.offerSafeWays()
	a.Offer(a.forget())
	if a.worst == report.CostDataLoss && slices.ContainsFunc(slices.Concat(a.root.Changes, a.root.Destroys()), isProtected) {
		a.Dont("Turn deletion protection off to get the apply through: that is what lets the data go.")
	}
}

func isProtected(change *trace.Change) bool {
	return slices.ContainsFunc(change.Refreshed().Fields(), func(field value.Field) bool {
		return strings.Contains(field.Name, "protection") && field.Value.Text == "true"
	})
}

// narrowTrigger is for a replacement that only follows through replace_triggered_by.
func (a *adviser) narrowTrigger() fix.Fix {
	for _, change := range a.root.Direct() {
		if change.Change.Reason == tfjson.ActionReasonReplaceByTriggers && a.plan.Config.Owns(change.Module) {
			return fix.Fix{Summary: say("If {} need not follow this change, take the entry out of its `replace_triggered_by`. "+
				"If the entry names a whole resource, which fires on any update, you can narrow it to one attribute instead.", code(change.Keyless))}
		}
	}
	return fix.Fix{}
}
