package advice

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// ignoreChanges is the last resort. It is offered only for a block that the user
// is seen to own, since a module's caller cannot add to its lifecycle.
func (c *consultation) ignoreChanges(goals []goal) report.Fix {
	if len(goals) == 0 || !c.owns(goals[0].resource.Module) {
		return report.Fix{}
	}
	block := address.WithoutKeys(goals[0].resource.Address)
	var paths []value.Path
	if written := c.plan.Config.Resource(goals[0].resource.Instance); written != nil {
		if written.Lifecycle.IgnoreAll {
			return report.Fix{}
		}
		paths = slices.Clone(written.Lifecycle.IgnoreChanges)
	}
	others := map[string]bool{}
	for _, g := range goals {
		if other := address.WithoutKeys(g.resource.Address); other != block {
			if !c.owns(g.resource.Module) {
				continue
			}
			others[other] = true
		} else if path := ignorable(g); len(paths) <= mostListed && !slices.ContainsFunc(paths, path.HasPrefix) {
			paths = append(paths, path)
		}
	}
	fix := report.Fix{
		Role: report.FixLastResort, Language: hclCode,
		Summary: sentences(prose.Say("Have {} ignore the difference.", c.name(block)), unshown(len(others), "So must {} more blocks.")),
		Price:   prose.Say("Later changes to it go unnoticed too, yours included."),
	}
	if c.first.Kind == report.KindImportGap {
		fix.Expect = c.expect()
	}
	if list := c.pathList(paths); list != nil && len(paths) <= mostListed {
		fix.Code = code("lifecycle {\n  ignore_changes = [{}]\n}", list)
	}
	return fix
}

// mostListed bounds the entries of a list in code.
const mostListed = 16

// ignorable cuts a path where it picks one of several elements, which a set
// does not allow.
func ignorable(g goal) value.Path {
	for i, step := range g.Path {
		if step.IsIndex && i > 0 && len(g.resource.Planned().At(g.Path[:i]).Items) != 1 {
			return g.Path[:i]
		}
	}
	return g.Path
}

func (a *Adviser) pathList(paths []value.Path) report.Text {
	entries := make([]report.Text, len(paths))
	for i, path := range paths {
		if !isIdentifier(path.Attribute()) || path.Attribute() == "for" {
			return nil
		}
		entries[i] = a.name(path.Attribute())
		for _, step := range path[1:] {
			key := a.key(step.Name, &draft{})
			switch {
			case step.IsIndex:
				entries[i] = join(entries[i], prose.Code(step.Key()))
			case key.String() == step.Name:
				entries[i] = code("{}.{}", entries[i], key)
			default:
				entries[i] = code("{}[{}]", entries[i], key)
			}
		}
	}
	return separated(entries, ", ")
}
