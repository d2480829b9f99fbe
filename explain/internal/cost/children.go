package cost

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// parents indexes the objects that go by the names that a child could use.
type parents struct {
	*assessor
	all      []*Loss
	byName   map[string][]*Loss
	inModule map[localName][]*Loss
	// modules holds the module instances that have a parent, and blocks holds
	// them again for each block.
	modules map[address.Module]bool
	blocks  map[address.Name]map[address.Module]bool
	rows    []*providers.Parent
	// rowsOfChild caches the rows that list a type as a child.
	rowsOfChild map[string][]*providers.Parent
}

type localName struct {
	module address.Module
	name   string
}

// maxNamesakes bounds the parents of one name that a child is held against.
const maxNamesakes = 16

// checkChildren finds what the plan leaves alone although its parent goes. It
// decodes only objects that depend on such a parent or have a child's type.
func (a *assessor) checkChildren() {
	p := &parents{
		assessor: a, byName: map[string][]*Loss{}, inModule: map[localName][]*Loss{},
		modules: map[address.Module]bool{}, blocks: map[address.Name]map[address.Module]bool{}, rowsOfChild: map[string][]*providers.Parent{},
	}
	for _, loss := range a.losses {
		p.add(loss)
	}
	for _, r := range a.plan.All {
		if len(p.byName) == 0 || a.ctx.Err() != nil {
			break
		}
		if action := r.Action(); !r.Data && (action == report.ActionNone || action == report.ActionUpdate) {
			p.adopt(r)
		}
	}
	for _, parent := range p.all {
		a.warnOfChildren(parent)
	}
}

func (p *parents) add(loss *Loss) {
	change, known := loss.change, loss.profile.Parent
	named := []string{"name"}
	switch {
	case loss.survives || change.Deposed != "" || change.Data:
		return
	case known != nil:
		named = known.Named
		if !slices.Contains(p.rows, known) {
			p.rows = append(p.rows, known)
		}
	case change.Action() != report.ActionReplace || loss.Cost == report.CostRoutine || loss.Cost == report.CostSecret:
		return
	}
	p.all = append(p.all, loss)
	for _, attribute := range named {
		if name := change.Before.Value().At(address.Steps(attribute)); name.Kind == value.String && name.Text != "" {
			local := localName{change.Module, name.Text}
			p.byName[name.Text], p.inModule[local] = append(p.byName[name.Text], loss), append(p.inModule[local], loss)
			p.locate(change)
		}
	}
}

func (p *parents) locate(change *plan.Change) {
	block := change.Keyless
	if p.blocks[block] == nil {
		p.blocks[block] = map[address.Module]bool{}
	}
	p.modules[change.Module], p.blocks[block][change.Module] = true, true
}

// mayDepend rules out the many instances of a module in which nothing goes.
func (p *parents) mayDepend(r *plan.Resource) bool {
	return slices.ContainsFunc(p.plan.Dependencies(r), func(block address.Name) bool {
		modules := p.blocks[block]
		if modules == nil || modules[r.Module] {
			return modules != nil
		}
		instance, _ := address.Parse(block)
		return instance.Module != r.Module.Keyless()
	})
}

func (p *parents) adopt(r *plan.Resource) {
	depends := p.mayDepend(r)
	if !depends && !p.modules[r.Module] {
		return
	}
	for _, known := range p.rowsFor(r.Type) {
		for _, attribute := range known.By {
			if p.link(r, address.Steps(attribute), known) {
				return
			}
		}
	}
	if !depends {
		return
	}
	for _, field := range r.Refreshed().Fields() {
		if !isOwnName(field.Name) && p.link(r, value.Path{value.Name(field.Name)}, nil) {
			return
		}
	}
}

// isOwnName holds for attributes that may equal a parent's name by convention.
func isOwnName(attribute string) bool {
	return slices.Contains([]string{"id", "name", "display_name", "description", "comment"}, attribute)
}

func (p *parents) rowsFor(childType string) []*providers.Parent {
	rows, listed := p.rowsOfChild[childType]
	if !listed {
		rows = slices.DeleteFunc(slices.Clone(p.rows), func(known *providers.Parent) bool { return !known.Children.Match(childType) })
		p.rowsOfChild[childType] = rows
	}
	return rows
}
