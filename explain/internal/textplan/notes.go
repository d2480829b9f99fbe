package textplan

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/totals"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// addNotes says what the paste lacks.
func (d *draft) addNotes() {
	p := d.plan
	note := func(holds, incomplete bool, sentence string) {
		if holds {
			p.Notes, p.Incomplete = append(p.Notes, prose.Say(sentence)), p.Incomplete || incomplete
		}
	}
	some := func(holds func(*resource) bool) bool { return slices.ContainsFunc(d.resources, holds) }
	hasNoTotals := d.stated == nil && len(p.Changes) == 0 && (d.changesNothing || p.Errored || len(p.Outputs) > 0 && !d.inActions)
	if !hasNoTotals {
		totals.Check(p, d.stated)
	}
	note(some(func(res *resource) bool { return res.naming == unnamed }), true,
		"Some lines come without the name of their resource. They are shown under the placeholder `"+Placeholder+"`.")
	note(some(func(res *resource) bool { return res.naming == byOpening }), true,
		"A resource comes without the comment above it, so its module and its instance key, if it has any, are not known.")
	note(some((*resource).lacksLines), true,
		"Lines of a replaced resource are missing from the input, and one of them may force the replacement too.")
	note(some((*resource).hidesPositions), false,
		"The text hides unchanged blocks, so an index in a path may count only those that are shown.")
	note(d.failed && len(p.Diagnostics) == 0, true,
		"Planning failed, but the error is not in the input. Errors go to standard error: capture them with `2>&1`.")
	note(d.applying, false, "The input goes on to an apply, so some of these changes may have been made already.")
}

func (res *resource) lacksLines() bool {
	return replaces(res.sign) && res.naming != unnamed && (res.body.elided || !res.body.closed && !res.old)
}

func (res *resource) hidesPositions() bool {
	after := res.change.After.Value()
	for _, path := range res.change.ReplacePaths {
		v := after
		for _, step := range path {
			if step.IsIndex && v.Partial && v.Index(max(step.Index-1, 0)).Kind != value.Withheld {
				return true
			}
			v = v.At(value.Path{step})
		}
	}
	return false
}
