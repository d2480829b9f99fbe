package trace

import (
	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// ModuleUpgrade is a module call whose version or source changed.
type ModuleUpgrade struct {
	detail
	Call address.Call
	// Argument is "version" or "source", at Place.
	Argument, From, To string
	// Was is where the base has that argument.
	Place, Was config.Place
	// Inner is the cause as it was found inside the module.
	Inner *Cause
}

// UpgradeOf returns the outermost call on the way to a module whose version or
// source differs from the base.
func UpgradeOf(p *plan.Plan, module address.Module) (ModuleUpgrade, bool) {
	for _, step := range module.Calls() {
		after, before := p.Config.Call(step), p.Base.Call(step)
		if after == nil || before == nil {
			break
		}
		if argument, from, to := after.Upgrade(before); argument != nil {
			upgrade := ModuleUpgrade{Call: step, Argument: "version", From: from, To: to, Place: argument.Place}
			if old, _, _ := before.Upgrade(after); old != nil {
				upgrade.Was = old.Place
			}
			if to == after.Source.Text() {
				upgrade.Argument = "source"
			}
			return upgrade, true
		}
	}
	return ModuleUpgrade{}, false
}

// orUpgrade puts a cause inside an upgraded module down to the upgrade.
func (t *tracer) orUpgrade(cause *Cause) *Cause {
	upgrade, found := UpgradeOf(t.plan.Plan, cause.Module)
	if !found {
		upgrade, found = t.unitUpgrade(cause)
	}
	if !found {
		return cause
	}
	outer := *cause
	upgrade.Inner = cause
	outer.Kind, outer.Group, outer.Detail, outer.Spot = report.KindModuleVersion, upgrade.Call.Address().Keyless(), upgrade, &eval.Spot{Place: upgrade.Place}
	outer.Shown = value.Pair{Path: value.Path{value.Name(upgrade.Argument)}, Before: value.OfString(upgrade.From), After: value.OfString(upgrade.To)}
	return &outer
}

// providerUpgraded reports whether the lock files give the resource's provider
// different versions.
func (q *question) providerUpgraded() bool {
	_, _, upgraded := q.plan.ProviderUpgrade(q.resource)
	return upgraded
}
