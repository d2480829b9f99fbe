package advice

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

func (c *consultation) dropDependsOn(deferral trace.Deferral, targets []string) report.Fix {
	fix := report.Fix{
		Summary:  prose.Say("Remove `depends_on` from {}.", c.holder(deferral)),
		Language: hclCode,
		Price:    prose.Say("The read no longer waits for {}. Where a first apply needs that order, use the resource's own attribute instead.", c.names(targets)),
	}
	if deferral.Kind == report.KindReadModuleDependsOn {
		fix.Price = prose.Say("The module no longer waits for {}. Where a resource in it must, pass an attribute of that in.", c.names(targets))
	}
	var kept []report.Text
	for _, entry := range c.dependsOn(deferral) {
		for _, steps := range entry.References {
			if _, dropped := slices.BinarySearch(targets, steps.String()); !dropped {
				kept = append(kept, c.reference(steps.String()))
			}
		}
	}
	if len(kept) > 0 {
		fix.Summary = prose.Say("Take {} out of the `depends_on` of {}.", c.names(targets), c.holder(deferral))
	}
	if list := separated(firstOf(kept, mostListed), ", "); list != nil && len(kept) <= mostListed {
		fix.Code = code("depends_on = [{}]", list)
	}
	return fix
}

func (c *consultation) dependsOn(deferral trace.Deferral) []*config.Expression {
	if step, isCall := address.Last(deferral.Holder); isCall && deferral.Kind == report.KindReadModuleDependsOn {
		if call := c.plan.Config.Call(step); call != nil {
			return call.DependsOn
		}
	} else if block := c.plan.Config.Resource(c.first.Resource.Instance); block != nil {
		return block.DependsOn
	}
	return nil
}

// referIndirectly uses Terraform's rule that only a direct reference counts as
// depends_on for a data source.
func (c *consultation) referIndirectly(deferral trace.Deferral, targets []string) report.Fix {
	if target := deferral.Pending[0]; target.Type == c.first.Resource.Type {
		return report.Fix{Summary: prose.Say("If {} only looks up {}, use that resource's own attributes and drop the data source.",
			c.holder(deferral), c.name(address.WithoutKeys(target.Address)))}
	}
	fix := report.Fix{
		Summary:  prose.Say("In {}, refer to {} through a local: only a direct reference makes a read wait.", c.holder(deferral), c.names(targets)),
		Language: hclCode,
		Price:    prose.Say("The read then comes before the change, also on a first apply."),
	}
	steps := address.Steps(targets[0])
	if len(targets) == 1 && len(steps) > 2 && isReference(targets[0]) {
		if name := steps[1].Name + "_" + steps[len(steps)-1].Name; isIdentifier(name) && !strings.HasSuffix(name, "_") {
			fix.Summary = prose.Say("In {}, write {} for {}: only a direct reference makes a read wait.", c.holder(deferral), c.name("local."+name), c.name(targets[0]))
			fix.Code = code("locals {\n  {} = {}\n}", c.name(name), c.name(targets[0]))
		}
	}
	return fix
}
