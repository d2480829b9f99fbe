package causes

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

var reasonWords = map[tfjson.ActionReason]string{
	tfjson.ActionReasonDeleteBecauseNoResourceConfig: "Its block is no longer in the configuration.",
	tfjson.ActionReasonDeleteBecauseNoMoveTarget:     "It was moved to an address that has no block.",
	tfjson.ActionReasonDeleteBecauseNoModule:         "Its module instance is no longer in the configuration.",
	tfjson.ActionReasonDeleteBecauseWrongRepetition:  "Its key does not fit the block's `count` or `for_each`.",
	tfjson.ActionReasonDeleteBecauseCountIndex:       "Its index is out of range for `count`.",
	tfjson.ActionReasonDeleteBecauseEachKey:          "Its key is no longer in `for_each`.",
	"delete_because_enabled_false":                   "Its block has `enabled = false`.",
	tfjson.ActionReasonReadBecauseConfigUnknown:      "It is read at apply, because an argument is not known yet.",
	tfjson.ActionReasonReadBecauseDependencyPending:  "It is read at apply, because something that it depends on has a pending change.",
	tfjson.ActionReasonReadBecauseCheckNested:        "It is read again at apply, for a `check` block.",
}

// Notes lists what bears on a change without causing it. traced may be nil.
func (w *Writer) Notes(change *plan.Change, traced *trace.Change) (notes []prose.Text) {
	note := func(holds bool, format string, parts ...prose.Text) {
		if holds {
			notes = append(notes, say(format, parts...))
		}
	}
	isExplained := traced != nil && traced.Triggers[0].Hop.Cause.Kind != report.KindUndetermined
	note(reasonWords[change.Reason] != "" && !isExplained, reasonWords[change.Reason])
	note(change.Deposed != "", "This object is left over from a replacement that failed part of the way.")
	note(change.Deferred, "This change is put off to a later plan.")
	note(change.Importing && change.Action() == report.ActionReplace && change.Order() != report.OrderKeepOld, "The object is imported and then destroyed.")
	if change.Action() == report.ActionOther && !slices.ContainsFunc(change.Actions, isOdd) {
		note(true, "whyplan does not know the action {}.", prose.Names(change.Actions, maxFacts))
	}
	if traced == nil || change.Action() != report.ActionReplace {
		return notes
	}
	for _, path := range traced.Truncated {
		note(true, "{} may have more origins than are listed.", code(path.String()))
	}
	if change.Reason == tfjson.ActionReasonReplaceBecauseTainted && len(change.ReplacePaths) == 0 {
		hidden := w.taintNote(traced)
		note(hidden != nil, "{}", hidden)
	}
	note(len(traced.Ignored) > 0, "`ignore_changes` does not hold for a new object, so the replacement also changes {}.", pathNames(traced.Ignored))
	if change.Order() != report.OrderCreateFirst {
		return notes
	}
	if sets, known := w.plan.SetsCreateFirst(traced.Resource); known && !sets {
		for _, from := range limit.First(w.plan.CreateFirstDependants(traced.Keyless), 1) {
			note(true, "It inherits `create_before_destroy` from {}, which depends on it.", code(from.Address))
		}
	}
	return notes
}

// isOdd keeps arbitrary text in place of an action out of the report.
func isOdd(action tfjson.Action) bool {
	const maxLength = 20
	return !value.IsIdentifier(string(action)) || len(action) > maxLength
}

func pathNames(paths []value.Path) prose.Text {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = path.String()
	}
	return prose.Names(names, maxFacts)
}
