package cost

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// parents indexes the objects that go by the names that a child could use.
type parents struct {
	*assessor
	all      []*Loss
	byName   map[string][]*Loss
	inModule map[[2]string][]*Loss
	blocks   map[string]bool
	rows     []*parentRow
	// rowsOfChild caches the rows that list a type as a child.
	rowsOfChild map[string][]*parentRow
}

// mostNamesakes bounds the parents of one name that a child is held against.
const mostNamesakes = 16

// checkChildren finds what the plan leaves alone although its parent goes. It
// decodes only objects that depend on such a parent or have a child's type.
func (a *assessor) checkChildren() {
	p := &parents{
		assessor: a, byName: map[string][]*Loss{}, inModule: map[[2]string][]*Loss{},
		blocks: map[string]bool{}, rowsOfChild: map[string][]*parentRow{},
	}
	for _, loss := range a.losses {
		p.add(loss)
	}
	for _, r := range a.index.All {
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
	change, known := loss.change, loss.profile.parent
	named := []string{"name"}
	switch {
	case loss.survives || change.Deposed != "" || change.Data:
		return
	case known != nil:
		if named = known.Named; !slices.Contains(p.rows, known) {
			p.rows = append(p.rows, known)
		}
	case change.Action() != report.ActionReplace || loss.Cost == report.CostRoutine || loss.Cost == report.CostSecret:
		return
	}
	p.all = append(p.all, loss)
	for _, attribute := range named {
		if name := change.Before.Value().At(address.Steps(attribute)); name.Kind == value.String && name.Text != "" {
			local := [2]string{change.Module, name.Text}
			p.byName[name.Text], p.inModule[local] = append(p.byName[name.Text], loss), append(p.inModule[local], loss)
			p.blocks[address.WithoutKeys(change.Address)] = true
		}
	}
}

func (p *parents) adopt(r *plan.Resource) {
	for _, known := range p.rowsFor(r.Type) {
		for _, attribute := range known.By {
			if p.link(r, address.Steps(attribute), known) {
				return
			}
		}
	}
	if !p.dependsOn(r, func(block string) bool { return p.blocks[block] }) {
		return
	}
	for _, field := range r.Refreshed().Fields {
		if !isOwnName(field.Name) && p.link(r, value.Path{value.Name(field.Name)}, nil) {
			return
		}
	}
}

// isOwnName holds for attributes that may equal a parent's name by convention.
func isOwnName(attribute string) bool {
	return slices.Contains([]string{"id", "name", "display_name", "description", "comment"}, attribute)
}

func (p *parents) rowsFor(childType string) []*parentRow {
	rows, listed := p.rowsOfChild[childType]
	if !listed {
		rows = slices.DeleteFunc(slices.Clone(p.rows), func(known *parentRow) bool { return !known.Children.Match(childType) })
		p.rowsOfChild[childType] = rows
	}
	return rows
}

func (p *parents) dependsOn(r *plan.Resource, wanted func(block string) bool) bool {
	for block := range p.dependencies(r) {
		if wanted(block) {
			return true
		}
	}
	return false
}

// link gives the child to the parent of that row which one attribute names.
func (p *parents) link(child *plan.Resource, path value.Path, known *parentRow) bool {
	old := child.Refreshed().At(path)
	if old.Kind != value.String || child.Action() == report.ActionUpdate && !value.Equal(old, child.Planned().At(path)) {
		return false
	}
	// APIs hand a name back as a path, or quoted.
	for _, name := range []string{old.Text, strings.Trim(old.Text[strings.LastIndexByte(old.Text, '/')+1:], `"`)} {
		for _, namesakes := range [][]*Loss{p.inModule[[2]string{child.Module, name}], p.byName[name]} {
			for _, parent := range namesakes[:min(len(namesakes), mostNamesakes)] {
				if parent.profile.parent == known && p.isParent(parent.change, child, known != nil) {
					parent.children = append(parent.children, child)
					return true
				}
			}
		}
		if known == nil {
			break
		}
	}
	return false
}

// isParent tells the parent from another object of the same name. Two blocks
// may share a name through a variable and have no dependency; that is believed
// of known types in one module, unless the child depends on a rival.
func (p *parents) isParent(parent *plan.Change, child *plan.Resource, known bool) bool {
	if !sameInstance(parent.Module, child.Module) || !sameScope(parent.Before.Value(), child.Refreshed()) {
		return false
	}
	own := address.WithoutKeys(parent.Address)
	if p.dependsOn(child, func(block string) bool { return block == own }) {
		return true
	}
	return known && parent.Module == child.Module && !p.dependsOn(child, func(block string) bool {
		instance, _ := address.Parse(block)
		return instance.Type == parent.Type
	})
}

// sameScope compares the attributes within which names are commonly unique.
func sameScope(parent, child value.Value) bool {
	return !slices.ContainsFunc([]string{"catalog_name", "database", "project", "resource_group_name"}, func(scope string) bool {
		x, y := parent.Get(scope), child.Get(scope)
		return x.Kind == value.String && y.Kind == value.String && x.Text != "" && y.Text != "" && !strings.EqualFold(x.Text, y.Text)
	})
}
