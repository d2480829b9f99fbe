package assemble

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func isListed(change *plan.Change) bool {
	return change.Action() != report.ActionNone || change.Importing || change.PreviousAddress != ""
}

func (s *section) listResources() {
	for _, change := range s.plan.Changes {
		if !isListed(change) || s.ctx.Err() != nil {
			continue
		}
		resource := s.resource(change, "r")
		s.resources[change], resource.Notes = &resource, actionNotes(change)
		if resource.Action != report.ActionReplace {
			resource.Diff = s.lines(change, nil)
		}
	}
}

func (s *section) resource(change *plan.Change, prefix string) report.Resource {
	name := s.secrets.Name
	resource := report.Resource{
		ID: s.newID(prefix), Plan: s.id, Address: name(change.Address), Deposed: name(change.Deposed), Module: name(change.Module),
		Block: name(address.WithoutKeys(change.Address)), Type: name(change.Type), Action: change.Action(), Order: change.Order(),
		MovedFrom: name(change.PreviousAddress), Imported: change.Importing,
	}
	if s.plan.NoAttributes {
		resource.Order = "" // The JSON log does not give it.
	}
	return resource
}

func (s *section) lines(change *plan.Change, forcing []value.Path) []report.Line {
	before, after := change.Before.Value(), change.After.Value()
	if change.Action() == report.ActionForget {
		after = before
	}
	if hasWithheld(change) {
		before.Fields = slices.Clone(before.Fields)
		for i, field := range before.Fields {
			before.Fields[i].Value.Sensitive = field.Value.Sensitive || isRecomputed(change, field.Name)
		}
	}
	before, after = s.secrets.Pair(nil, before, after)
	options := diff.Options{Replace: change.Action() == report.ActionReplace}
	for _, path := range forcing {
		options.Forcing = append(options.Forcing, s.secrets.Path(path))
	}
	return diff.Lines(before, after, options)
}

// hasWithheld reports whether plan text hides a value of the object. Copies of
// it cannot be looked for, and the likeliest, such as an id or an ARN made from
// it, are the attributes that the provider works out anew.
func hasWithheld(change *plan.Change) bool {
	return change.Before.JSON == nil && change.Before.Value().Has(value.Withheld)
}

func isRecomputed(change *plan.Change, name string) bool {
	forces := func(path value.Path) bool { return path.Attribute() == name }
	return change.After.Value().Get(name).Kind == value.Unknown && !slices.ContainsFunc(change.ReplacePaths, forces)
}

// listDrift leaves out the refreshes that only swap one empty form for another.
func (s *section) listDrift() {
	for _, drift := range s.plan.Drift {
		if s.ctx.Err() != nil || drift.Action() == report.ActionNone || value.Alike(drift.Before.Value(), drift.After.Value()) {
			continue
		}
		resource := s.resource(drift, "d")
		resource.Diff = s.lines(drift, nil)
		s.out.Drift = append(s.out.Drift, resource)
	}
}

func (s *section) listOutputs() {
	for _, output := range s.plan.Outputs {
		if output.Action() == report.ActionNone {
			continue
		}
		name := s.secrets.Name(output.Name)
		before, after := s.secrets.Pair(value.Path{value.Name(output.Name)}, output.Before.Value(), output.After.Value())
		s.out.Outputs = append(s.out.Outputs, report.Output{Plan: s.id, Name: name, Action: output.Action(), Diff: diff.Output(name, before, after)})
	}
}

func actionNotes(change *plan.Change) (notes []report.Text) {
	if words := reasonWords(change.Reason); words != "" {
		notes = append(notes, prose.Say(words))
	}
	if change.Deposed != "" {
		notes = append(notes, prose.Say("This object is left over from a replacement that failed part of the way."))
	}
	if change.Deferred {
		notes = append(notes, prose.Say("This change is put off to a later plan."))
	}
	if change.Importing && change.Action() == report.ActionReplace && change.Order() != report.OrderKeepOld {
		notes = append(notes, prose.Say("The object is imported and then destroyed."))
	}
	if change.Action() == report.ActionOther && !slices.ContainsFunc(change.Actions, isOdd) {
		words := make([]string, len(change.Actions))
		for i, action := range change.Actions {
			words[i] = string(action)
		}
		notes = append(notes, prose.Say("whyplan does not know the action {}.", prose.Names(words, mostNamed)))
	}
	return notes
}

// isOdd keeps arbitrary text in place of an action out of the report.
func isOdd(action tfjson.Action) bool {
	const longestAction = 20
	return !value.IsIdentifier(string(action)) || len(action) > longestAction
}

func reasonWords(reason tfjson.ActionReason) string {
	switch reason {
	case tfjson.ActionReasonDeleteBecauseNoResourceConfig:
		return "Its block is no longer in the configuration."
	case tfjson.ActionReasonDeleteBecauseNoMoveTarget:
		return "It was moved to an address that has no block."
	case tfjson.ActionReasonDeleteBecauseNoModule:
		return "Its module instance is no longer in the configuration."
	case tfjson.ActionReasonDeleteBecauseWrongRepetition:
		return "Its key does not fit the block's `count` or `for_each`."
	case tfjson.ActionReasonDeleteBecauseCountIndex:
		return "Its index is out of range for `count`."
	case tfjson.ActionReasonDeleteBecauseEachKey:
		return "Its key is no longer in `for_each`."
	case "delete_because_enabled_false":
		return "Its block has `enabled = false`."
	case tfjson.ActionReasonReadBecauseConfigUnknown:
		return "It is read at apply, because an argument is not known yet."
	case tfjson.ActionReasonReadBecauseDependencyPending:
		return "It is read at apply, because something that it depends on has a pending change."
	case tfjson.ActionReasonReadBecauseCheckNested:
		return "It is read again at apply, for a `check` block."
	default:
		return ""
	}
}
