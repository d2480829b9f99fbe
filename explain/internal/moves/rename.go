package moves

import (
	"context"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// maxCandidates bounds the destroys that one create is compared with. More than
// that many alike could not be told apart anyway.
const maxCandidates = 16

// trait is something by which a create finds the destroys that it may match.
type trait struct{ family, attribute, text string }

// findRenames pairs destroys and creates one to one, in linear time.
func (m *Moves) findRenames(ctx context.Context) []*Rename {
	destroyed, created := m.destroyedAndCreated()
	if len(destroyed) == 0 || len(created) == 0 || m.plan.NoAttributes {
		return nil
	}
	having := map[trait][]*plan.Resource{}
	for _, r := range destroyed {
		for _, t := range append(traits(r, r.Refreshed()), localAddress(r)) {
			having[t] = append(having[t], r)
		}
	}
	var all []*Rename
	byDestroy, byCreate := map[*plan.Resource][]*Rename{}, map[*plan.Resource][]*Rename{}
	for _, to := range created {
		for _, from := range candidates(having, to) {
			if r := compare(from, to); r != nil && ctx.Err() == nil {
				all, byDestroy[from], byCreate[to] = append(all, r), append(byDestroy[from], r), append(byCreate[to], r)
			}
		}
	}
	chosen := map[*plan.Resource]*Rename{}
	for _, group := range []map[*plan.Resource][]*Rename{byDestroy, byCreate} {
		for r, renames := range group {
			chosen[r] = only(renames)
		}
	}
	all = slices.DeleteFunc(all, func(r *Rename) bool { return chosen[r.From] != r || chosen[r.To] != r })
	return m.dropOrphans(dropUnrelatedModules(all, destroyed, created), destroyed)
}

func (m *Moves) destroyedAndCreated() (destroyed, created []*plan.Resource) {
	for _, r := range m.plan.Active {
		switch {
		case r.Data:
		case r.Action() == report.ActionDelete:
			destroyed = append(destroyed, r)
		case r.Action() == report.ActionCreate && r.Drift == nil:
			created = append(created, r)
		}
	}
	return destroyed, created
}

// traits lists the family, and each text that a match must share.
func traits(r *plan.Resource, v value.Value) []trait {
	kin := r.Profile().Family
	all := []trait{{family: kin}}
	for _, path := range namePaths() {
		if name := v.At(path); len(path) > 1 && name.Kind == value.String {
			all = append(all, trait{kin, path.String(), name.Text})
		}
	}
	for _, field := range v.Fields() {
		if field.Value.Kind == value.String && field.Value.Text != "" && !providers.Conventions().Cosmetic.Has(field.Name) {
			all = append(all, trait{kin, field.Name, field.Value.Text})
		}
	}
	return all
}

func localAddress(r *plan.Resource) trait { return trait{text: r.Block + string(r.Key)} }

// candidates returns the destroys that have the create's rarest trait.
func candidates(having map[trait][]*plan.Resource, to *plan.Resource) []*plan.Resource {
	if having[trait{family: to.Profile().Family}] == nil {
		return nil
	}
	var fewest []*plan.Resource
	for _, t := range traits(to, to.Planned()) {
		if found := having[t]; len(found) > 0 && (fewest == nil || len(found) < len(fewest)) {
			fewest = found
		}
	}
	if len(fewest) > maxCandidates {
		fewest = having[localAddress(to)]
	}
	if len(fewest) > maxCandidates {
		return nil
	}
	return fewest
}

// only returns the one match, or the one that keeps its address within its module.
func only(renames []*Rename) *Rename {
	if len(renames) > 1 {
		renames = slices.DeleteFunc(slices.Clone(renames), func(r *Rename) bool { return localAddress(r.From) != localAddress(r.To) })
	}
	if len(renames) != 1 {
		return nil
	}
	return renames[0]
}

// dropUnrelatedModules drops the unnamed objects of two modules in which other
// objects of one address do not match: such modules are two, as blue and green are.
func dropUnrelatedModules(renames []*Rename, destroyed, created []*plan.Resource) []*Rename {
	matched := map[*plan.Resource]bool{}
	for _, r := range renames {
		matched[r.From], matched[r.To] = true, true
	}
	leftIn, isCreated := map[address.Module][]*plan.Resource{}, map[address.Name]bool{}
	for _, r := range destroyed {
		if !matched[r] && len(leftIn[r.Module]) < maxCandidates {
			leftIn[r.Module] = append(leftIn[r.Module], r)
		}
	}
	for _, r := range created {
		isCreated[r.Address] = true
	}
	return slices.DeleteFunc(renames, func(r *Rename) bool {
		return r.Name == nil && slices.ContainsFunc(leftIn[r.From.Module], func(left *plan.Resource) bool {
			return isCreated[r.To.Module.Instance(left.Block, left.Key)]
		})
	})
}

// dropOrphans drops a match whose parent is another object now: the same
// database name on a new server is a new database.
func (m *Moves) dropOrphans(renames []*Rename, destroyed []*plan.Resource) []*Rename {
	owners, matched := map[string]*plan.Resource{}, map[*plan.Resource]bool{}
	for _, r := range destroyed {
		for _, attribute := range providers.Conventions().IDs.Words {
			if id := r.Refreshed().Get(attribute).Text; id != "" && owners[id] == nil {
				owners[id] = r
			}
		}
	}
	for _, r := range renames {
		matched[r.From], matched[r.To] = true, true
	}
	var orphans []*Rename
	children := map[*plan.Resource][]*Rename{}
	for _, r := range renames {
		for _, parent := range m.parents(r, owners) {
			children[parent] = append(children[parent], r)
			if !matched[parent] {
				orphans = append(orphans, r)
			}
		}
	}
	for i := 0; i < len(orphans); i++ {
		if r := orphans[i]; matched[r.From] {
			matched[r.From], matched[r.To] = false, false
			orphans = append(append(orphans, children[r.From]...), children[r.To]...)
		}
	}
	return slices.DeleteFunc(renames, func(r *Rename) bool { return !matched[r.From] })
}

// parents lists the destroyed objects whose ids the old object held where the new
// one's value is unknown, and the created ones that those arguments refer to.
func (m *Moves) parents(r *Rename, owners map[string]*plan.Resource) (parents []*plan.Resource) {
	block := m.plan.Config.Resource(r.To.Instance)
	for _, field := range r.To.Planned().Fields() {
		if field.Value.Kind != value.Unknown || providers.Conventions().IDs.Has(field.Name) {
			continue
		}
		if owner := owners[r.From.Refreshed().Get(field.Name).Text]; owner != nil && owner != r.From {
			parents = append(parents, owner)
		}
		if block == nil || block.Body.Arguments[field.Name] == nil {
			continue
		}
		for _, steps := range block.Body.Arguments[field.Name].References {
			if parent := m.plan.Find(r.To.Module.Join(address.ReferenceOf(steps).Name)); parent != nil && parent.Action() == report.ActionCreate {
				parents = append(parents, parent)
			}
		}
	}
	return parents
}
