package cost

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// destroyFirst says where the create_before_destroy of a replacement comes from.
// A block inherits it from every block that depends on it, changed or not.
func (a *assessor) destroyFirst(loss *Loss) report.Fix {
	change := loss.change
	block, module := a.plan.Config.Resource(change.Instance), a.plan.Config.Module(change.Module)
	subject := a.name(address.WithoutKeys(change.Address))
	fix := report.Fix{Role: report.FixBest, Expect: prose.Say("The plan shows `-/+` in place of `+/-`.")}
	heirs := prose.Say("a resource that depends on it")
	if names := a.passersOn(change); len(names) > 0 {
		heirs = prose.Say("{}, such as {}", heirs, prose.Names(names, mostNamed))
	}
	switch {
	case module != nil && module.External:
		fix.Summary = prose.Say("Remove the cause of the replacement. {} is in a module from elsewhere, and has `create_before_destroy` from there or from {}.", subject, heirs)
	case block == nil || !module.FromSource:
		fix.Summary = prose.Say("Take `create_before_destroy` off {}. If it has none, it inherits the order from {}.", subject, heirs)
	case block.Lifecycle.CreateBeforeDestroy:
		fix.Summary = prose.Say("Take `create_before_destroy` off {}, at {}.", subject, a.name(block.Body.Place.String()))
	default:
		fix.Summary = prose.Say("{} has no `create_before_destroy` itself, and inherits it from {}. Take it off there, or drop that dependency.", subject, heirs)
	}
	return fix
}

// passersOn names the dependants that are known to have create_before_destroy.
func (a *assessor) passersOn(change *plan.Change) (names []string) {
	for _, r := range a.dependantsOf(address.WithoutKeys(change.Address)) {
		block, module := a.plan.Config.Resource(r.Instance), a.plan.Config.Module(r.Module)
		createsFirst := r.Change != nil && r.Change.Order() == report.OrderCreateFirst
		if block != nil && module.FromSource {
			createsFirst = block.Lifecycle.CreateBeforeDestroy
		}
		if name := a.secrets.Name(address.WithoutKeys(r.Address)); createsFirst && !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) == mostNamed {
			break
		}
	}
	return names
}

func (a *assessor) dependantsOf(block string) []*plan.Resource {
	if a.dependants == nil {
		a.dependants = map[string][]*plan.Resource{}
		for _, r := range a.index.All {
			for dependency := range a.dependencies(r) {
				a.dependants[dependency] = append(a.dependants[dependency], r)
			}
		}
	}
	return a.dependants[block]
}
