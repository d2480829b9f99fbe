package cost

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// checkUndo finds a destroy that removes what the create before it has made.
func (a *assessor) checkUndo(loss *Loss) {
	shared, change := loss.profile.Shared, loss.change
	if shared.Guess && change.Deposed != "" {
		return
	}
	successor, found := a.successor(loss)
	if !found || loss.survives || a.plan.NoAttributes {
		return
	}
	identity := loss.compare(shared.Identity, successor)
	if change.Order() == report.OrderDestroyFirst {
		loss.shared = !shared.Guess && identity.likeness >= probably
		return
	}
	if identity.likeness == different {
		return
	}
	severity := report.SeverityWarning
	loss.undone = !shared.Guess && identity.likeness >= probably
	if loss.undone {
		severity, loss.Loops = report.SeverityDanger, identity.likeness == same && loss.readsBackEmpty()
	}
	a.findings.add(KindUndoesItself, severity, loss, func(group []*Loss) (prose.Text, fix.Advice) {
		if change.Deposed != "" {
			return a.describeLeftover(group)
		}
		return a.describeUndo(group, identity), a.undoAdvice(loss)
	})
}

// successor returns the values of the object that is meant to stay.
func (a *assessor) successor(loss *Loss) (value.Value, bool) {
	if loss.change.Deposed == "" {
		return loss.change.After.Value(), loss.change.Action() == report.ActionReplace
	}
	current := a.plan.Find(loss.change.Address)
	if current == nil {
		return value.Value{}, false
	}
	planned := current.Planned()
	return planned, !planned.IsNull()
}

// readsBackEmpty holds when the attribute that the undoing empties is one that
// forces a replacement in this release of the provider. Most types just vanish
// from the state, and the next apply creates them for good.
func (loss *Loss) readsBackEmpty() bool {
	name := loss.profile.Shared.Returns
	old, fresh := loss.change.Before.Value().Get(name), loss.change.After.Value().Get(name)
	forces := slices.ContainsFunc(loss.change.ReplacePaths, func(path value.Path) bool { return path.Attribute() == name })
	return name != "" && forces && len(fresh.Items()) > 0 && overlap(old, fresh)
}

func (a *assessor) describeUndo(group []*Loss, identity sameness) prose.Text {
	loss := group[0]
	if loss.profile.Shared.Guess {
		return prose.Say("`create_before_destroy` may undo itself on {}. whyplan does not know this type, but its name suggests a link between two things. "+
			"If the old and the new object are the same link, destroying the old one removes it, and the apply still succeeds.", subjects(group))
	}
	verb := "will"
	if identity.likeness != same {
		verb = "can"
	}
	text := prose.Say("`create_before_destroy` "+verb+" undo itself on {}. The old and the new object are one real thing, so destroying the old one "+
		"takes away {}. The apply succeeds all the same.{}", subjects(group), loss.what(), identity.condition())
	if loss.Loops {
		return prose.Say("{} The next plan finds it gone and does the same again.", text)
	}
	return text
}

func (loss *Loss) what() prose.Text {
	if rating := loss.profile.Rating; rating != nil && rating.Loses != "" {
		return prose.Say(rating.Loses)
	}
	return prose.Words("what the new one has just made")
}

func (a *assessor) undoAdvice(loss *Loss) fix.Advice {
	order := a.destroyFirst(loss)
	order.Price = prose.Say("It is missing for a moment, between the destroy and the create.")
	if loss.Loops {
		return fix.Advice{
			Fixes: []fix.Fix{order},
			Avoid: []prose.Text{prose.Say("Apply again to repair it: every apply in this order ends the same way.")},
		}
	}
	return fix.Advice{Fixes: []fix.Fix{order, {
		Role: report.FixOnce, Summary: prose.Say("If this plan has been applied already, plan and apply again at once."),
		Expect: prose.Say("The refresh finds it missing, and the plan puts it back."),
	}}}
}

func (a *assessor) describeLeftover(group []*Loss) (prose.Text, fix.Advice) {
	text := prose.Say("The leftover object of {} is the same real thing as the current one, so destroying it takes away {}. The apply succeeds all the same.",
		subjects(group), group[0].what())
	return text, fix.Advice{Fixes: []fix.Fix{{
		Role: report.FixBest, Summary: prose.Say("Apply when a gap does no harm, then plan and apply again at once, without `create_before_destroy`."),
		Expect: prose.Say("The second plan finds it missing, and puts it back."),
	}}}
}
