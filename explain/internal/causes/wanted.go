package causes

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// offerSafeWays is for a reader who wants the edit. None of them is made by a patch.
func (a *adviser) offerSafeWays() {
	if len(a.root.Changes) == 0 {
		if a.worst == report.CostDataLoss {
			a.Offer(fix.Fix{Summary: say("If it is meant to go, take a snapshot or a backup first, of a kind that outlives the object.")})
		}
		return
	}
	r := a.first.Resource
	if r.Action() == report.ActionReplace && r.Profile().HasAPI() {
		a.Offer(fix.Fix{Summary: say("If the new value is wanted and the service can change it in place, change it there first and plan again.")})
	}
	if a.worst == report.CostDataLoss {
		a.Offer(a.beside(r))
	} else {
		a.Offer(a.createFirst(r))
	}
}

// beside keeps the old object until its data has moved.
func (a *adviser) beside(r *plan.Resource) fix.Fix {
	var blocks fix.Code
	successor := r.Address + "_new"
	holdsTheData := r.Action() == report.ActionReplace && len(a.root.Changes) == 1
	if holdsTheData && r.Profile().HasAPI() && r.Address == r.Keyless && a.plan.Config.Owns(r.Module) && !a.plan.Predates("1.7") && a.plan.Find(successor) == nil {
		blocks = fix.Join(a.write.Forget(r.Address), a.write.Import(successor, redact.Value{}))
	}
	if blocks.Text == nil {
		return fix.Fix{Summary: say("If the new value is wanted, take a snapshot or a backup, create the new object beside the old one, and move the data before the old one goes.")}
	}
	return fix.Fix{
		Summary: say("If the new value is wanted, take a snapshot or a backup, and make the new object from it beside the old one. "+
			"Then rename the block to {}, and add this to the root module.", code(successor)),
		Code: blocks, Price: say("The old object stays until you delete it, and what refers to the block must follow."),
	}
}

// createFirst is offered only where both objects are known to be able to exist at once:
// the type has a unique name, and that changes.
func (a *adviser) createFirst(r *plan.Resource) fix.Fix {
	unique := r.Profile().Unique
	if unique == nil || unique.Guess || r.Action() != report.ActionReplace || r.Change.Order() != report.OrderDestroyFirst || a.plan.Config == nil || !a.plan.Config.Owns(r.Module) {
		return fix.Fix{}
	}
	keepsName := func(instance *plan.Resource) bool {
		name := instance.Diff(address.Steps(unique.Name))
		return instance.Action() == report.ActionReplace && (name.Before.Kind != value.String || name.After.Kind != value.String || strings.EqualFold(name.Before.Text, name.After.Text))
	}
	// Instances that are replaced together may hand their names on to each other.
	if instances := a.plan.InstancesOf(r.Keyless); len(instances) > 1 || slices.ContainsFunc(instances, keepsName) || len(a.root.Direct()) > 1 {
		return fix.Fix{}
	}
	return fix.Fix{
		Summary: say("If the new value is wanted, have {} create the new object first. Its {} differs, so both can exist at once.", code(r.Keyless), code(unique.Name)),
		Code:    a.write.CreateFirst(),
		Price:   say("It is still replaced. What it depends on takes the same order, and a later replacement that keeps the name fails."),
	}
}
