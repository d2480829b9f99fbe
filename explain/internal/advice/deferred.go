package advice

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

func (c *consultation) deferredRead() {
	var deferrals []trace.Deferral
	for _, cause := range c.Causes {
		deferrals = append(deferrals, cause.Deferrals...)
	}
	pending := pendingOf(deferrals)
	var addresses []string
	for _, r := range pending {
		addresses = append(addresses, r.Address)
	}
	if c.offerRenames(addresses) {
		return
	}
	first, second := c.stopWaiting(deferrals), c.applyFirst(pending)
	// A read that waits for something new has good reason to.
	if slices.ContainsFunc(pending, func(r *plan.Resource) bool { return r.Action() == report.ActionCreate }) && deferrals[0].Target != "" {
		second.Role = ""
		first, second = second, first
	}
	c.offer(first)
	c.offer(second)
	c.avoid("Count on the value coming out the same, or import again: while it is unknown, the object is replaced either way.")
}

func pendingOf(deferrals []trace.Deferral) (pending []*plan.Resource) {
	seen := map[*plan.Resource]bool{}
	for _, deferral := range deferrals {
		for _, r := range deferral.Pending {
			if !seen[r] {
				seen[r], pending = true, append(pending, r)
			}
		}
	}
	return pending
}

// applyFirst lets the next plan read the data source.
func (c *consultation) applyFirst(pending []*plan.Resource) report.Fix {
	if len(pending) == 0 || c.first.Recurrence == report.RecursEveryPlan {
		return report.Fix{}
	}
	fix := report.Fix{
		Role: report.FixOnce, Language: shellCode,
		Summary: sentences(prose.Say("Apply what the read waits for by itself, then plan again."), unshown(len(pending)-mostCommands, "It waits for {} more.")),
		Expect:  c.expectIf(prose.Words("nothing else holds the read up and its answer is the same")),
	}
	var targets []report.Text
	for _, r := range firstOf(pending, mostCommands) {
		targets = append(targets, flag("-target", c.reference(r.Address)))
		if r.Action() == report.ActionReplace || r.Action() == report.ActionDelete {
			fix.Price = prose.Say("This destroys the present {}, so read that plan first.", c.name(r.Address))
		}
	}
	fix.Code = c.command("apply", targets...)
	return fix
}

// stopWaiting removes the first reason for the wait, and admits to the others.
func (c *consultation) stopWaiting(deferrals []trace.Deferral) report.Fix {
	if len(deferrals) == 0 || deferrals[0].Target == "" {
		return c.stopWaitingSomehow()
	}
	first := deferrals[0]
	if c.first.External {
		return report.Fix{Summary: prose.Say("The read is inside {}, whose code is not yours to edit. If an input takes the value that it looks up, pass that in.",
			c.name(c.externalCall(c.first.Module)))}
	}
	var targets []string
	enough := true
	for _, deferral := range deferrals {
		if deferral.Kind != first.Kind || address.WithoutKeys(deferral.Holder) != address.WithoutKeys(first.Holder) {
			enough = false
		} else {
			targets = append(targets, relative(deferral.Target))
		}
	}
	targets = slices.Compact(slices.Sorted(slices.Values(targets)))
	var fix report.Fix
	switch first.Kind {
	case report.KindReadDependsOn, report.KindReadModuleDependsOn:
		fix = c.dropDependsOn(first, targets)
	case report.KindReadPendingReference:
		fix = c.referIndirectly(first, targets)
	case report.KindReadCondition:
		fix.Summary = prose.Say("Move the condition from {} to a `check` block, or to the resource that uses the answer.", c.holder(first))
	default:
		fix.Summary = prose.Say("Give {} in {} a value that is known when planning, such as a name in place of an id.", c.name(first.Argument), c.holder(first))
	}
	if fix.Expect = c.expectIf(prose.Words("the answer is the same as before")); !enough {
		fix.Expect = prose.Say("This is not enough by itself: the read also waits for another reason, which the facts name.")
	}
	return fix
}

func (c *consultation) stopWaitingSomehow() report.Fix {
	read := c.name(address.WithoutKeys(c.first.Origin))
	switch c.first.Kind {
	case report.KindReadDependsOn:
		return report.Fix{
			Summary: prose.Say("If {} has a `depends_on`, remove it, or use the resource's own attribute and drop the data source.", read),
			Expect:  c.expectIf(prose.Words("that is what defers it")),
		}
	case report.KindReadUnknownArgument:
		return report.Fix{Summary: prose.Say("Give {} only arguments that are known when planning, or pass its answer in as a variable.", read)}
	default:
		return report.Fix{Summary: prose.Say("Look for a `depends_on` on {} or on a module around it, and for a reference to a resource that changes. "+
			"Remove it, or pass the answer in as a variable.", read)}
	}
}

func (c *consultation) holder(deferral trace.Deferral) report.Text {
	return c.located(address.WithoutKeys(deferral.Holder), deferral.Spot.Location())
}

// relative gives a reference as it is written inside its module.
func relative(target string) string {
	instance, _ := address.Parse(target)
	if instance.Module != "" {
		return target[len(instance.Module)+1:]
	}
	if step, isCall := address.Last(target); isCall && step.Parent != "" {
		return target[len(step.Parent)+1:]
	}
	return target
}
