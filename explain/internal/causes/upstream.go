package causes

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/stacks"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// AddTrail rewords a root whose new value comes from another stack. The trail may be nil.
func (w *Writer) AddTrail(words *Root, cause *trace.Cause, trail *stacks.Trail, worst report.Cost) {
	if trail == nil {
		return
	}
	e := &explanation{Writer: w, Cause: cause}
	e.states("The output {} of {} has a new value", code(trail.Output), code(trail.Plan.Stack))
	words.Summary, words.Facts = e.sentence, []prose.Text{say("This stack reads it through {}.", code(cause.Origin))}
	for part := trail; part != nil; part = part.Next {
		words.Facts = append(words.Facts, TrailStep(part))
	}
	end := trail.End()
	if cause.Kind == report.KindVariable {
		words.Doubt, words.Missing = say("No plan holds a variable's previous value, so this goes by the values that change here."), nil
		words.Advice.Fixes = nil // They are for a variable that is passed in by hand.
	}
	if worst == report.CostRoutine || worst == "" {
		return
	}
	undo := fix.Fix{Summary: say("If the new value is not wanted, give {} its old value in {}, apply that stack, and plan this one again.", code(end.Output), code(end.Plan.Stack))}
	if end.Edit != nil {
		undo.Summary = say("If the new value is not wanted, undo the edit at {}, apply that stack, and plan this one again.", code(inStack(end, end.Edit.Spot)))
	}
	if !end.Reproduced {
		undo.Price = say("An id does not come back: undoing a replacement there gives yet another.")
	}
	others := words.Advice.Fixes
	words.Advice.Fixes = nil
	words.Advice.Offer(undo)
	for _, f := range others[min(1, len(others)):] {
		f.Role = ""
		words.Advice.Offer(f)
	}
}

// TrailStep says what changed an output of another stack.
func TrailStep(t *stacks.Trail) prose.Text {
	var candidates []address.Name
	for _, edit := range t.Candidates {
		candidates = append(candidates, inStack(t, edit.Spot))
	}
	switch output := located(t.Output, inStack(t, t.Spot)); {
	case t.Reproduced:
		return say("{} follows an edit that has been applied there: with {} undone, that stack gives the old value.", output, code(inStack(t, t.Edit.Spot)))
	case t.Edit != nil:
		return say("{} probably follows the edit at {}, the only one that feeds it.", output, code(inStack(t, t.Edit.Spot)))
	case len(candidates) > 0:
		return say("{} may follow any of the edits at {}.", output, prose.Names(slices.Compact(candidates), maxFacts))
	case t.Next != nil:
		return say("{} is made from the output {} of {}.", output, code(t.Next.Output), code(t.Next.Plan.Stack))
	default:
		return say("No edit in this change is seen to have given {} that value. Look at the last apply of {}.", output, code(t.Plan.Stack))
	}
}

// inStack gives a location from the top of the repository, or "".
func inStack(t *stacks.Trail, spot eval.Spot) address.Name {
	return t.Plan.RepositoryLocation(spot.Place.File, spot.Line())
}

// Stale warns of an output that a plan has read, and that another plan changes.
func (w *Writer) Stale(stale *stacks.Stale) (summary prose.Text, advice fix.Advice) {
	summary = say("This plan is stale: it read the output {} of {}, which that stack's plan changes.", code(stale.Output), code(stale.Stack))
	others := slices.DeleteFunc(slices.Clone(stale.Users), func(user address.Name) bool { return slices.Contains(stale.Forced, user) })
	if len(stale.Forced) > 0 {
		summary = prose.Sentences(summary, say("A new value replaces {}.", prose.Names(stale.Forced, maxFacts)))
	}
	if len(others) > 0 {
		summary = prose.Sentences(summary, say("It is used by {}.", prose.Names(others, maxFacts)))
	}
	advice.Offer(fix.Fix{
		Summary: say("Decide on the stacks together. If the change is wanted, apply {}, then plan again and review the new plans.", code(stale.Stack)),
	})
	advice.Dont("Apply all the stacks in one run: it plans the stale ones again, and applies what nobody has seen.")
	return summary, advice
}
