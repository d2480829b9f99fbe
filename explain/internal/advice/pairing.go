package advice

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// mostCandidates bounds the destroys that one create is compared with. More than
// that many alike could not be told apart anyway.
const mostCandidates = 16

// trait is something by which a create finds the destroys that it may match.
type trait struct{ family, attribute, text string }

// findRenames pairs destroys and creates one to one, in linear time.
func (a *Adviser) findRenames() []*rename {
	destroyed, created := a.destroyedAndCreated()
	if len(destroyed) == 0 || len(created) == 0 || a.plan.NoAttributes {
		return nil
	}
	having := map[trait][]*plan.Resource{}
	for _, r := range destroyed {
		for _, t := range append(traits(r, r.Refreshed()), localAddress(r)) {
			having[t] = append(having[t], r)
		}
	}
	var all []*rename
	byDestroy, byCreate := map[*plan.Resource][]*rename{}, map[*plan.Resource][]*rename{}
	for _, to := range created {
		for _, from := range candidates(having, to) {
			if r := compare(from, to); r != nil && a.ctx.Err() == nil {
				all, byDestroy[from], byCreate[to] = append(all, r), append(byDestroy[from], r), append(byCreate[to], r)
			}
		}
	}
	chosen := map[*plan.Resource]*rename{}
	for _, group := range []map[*plan.Resource][]*rename{byDestroy, byCreate} {
		for r, renames := range group {
			chosen[r] = only(renames)
		}
	}
	all = slices.DeleteFunc(all, func(r *rename) bool { return chosen[r.from] != r || chosen[r.to] != r })
	return a.withoutOrphans(withoutStrangers(all, destroyed, created), destroyed)
}

func (a *Adviser) destroyedAndCreated() (destroyed, created []*plan.Resource) {
	for _, r := range a.index.All {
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
	kin := family(r.Type)
	all := []trait{{family: kin}}
	for _, path := range namePaths() {
		if name := v.At(path); len(path) > 1 && name.Kind == value.String {
			all = append(all, trait{kin, path.String(), name.Text})
		}
	}
	for _, field := range v.Fields {
		if field.Value.Kind == value.String && field.Value.Text != "" && !slices.Contains(knowledge().Cosmetic.Attributes, field.Name) {
			all = append(all, trait{kin, field.Name, field.Value.Text})
		}
	}
	return all
}

func localAddress(r *plan.Resource) trait { return trait{text: r.Block + r.Key} }

// candidates returns the destroys that have the create's rarest trait.
func candidates(having map[trait][]*plan.Resource, to *plan.Resource) []*plan.Resource {
	if having[trait{family: family(to.Type)}] == nil {
		return nil
	}
	var fewest []*plan.Resource
	for _, t := range traits(to, to.Planned()) {
		if found := having[t]; len(found) > 0 && (fewest == nil || len(found) < len(fewest)) {
			fewest = found
		}
	}
	if len(fewest) > mostCandidates {
		fewest = having[localAddress(to)]
	}
	if len(fewest) > mostCandidates {
		return nil
	}
	return fewest
}

// only returns the one match, or the one that keeps its address within its module.
func only(renames []*rename) *rename {
	if len(renames) > 1 {
		renames = slices.DeleteFunc(slices.Clone(renames), func(r *rename) bool { return localAddress(r.from) != localAddress(r.to) })
	}
	if len(renames) != 1 {
		return nil
	}
	return renames[0]
}

// withoutStrangers drops the unnamed objects of two modules in which other
// objects of one address do not match: such modules are two, as blue and green are.
func withoutStrangers(renames []*rename, destroyed, created []*plan.Resource) []*rename {
	matched := map[*plan.Resource]bool{}
	for _, r := range renames {
		matched[r.from], matched[r.to] = true, true
	}
	leftIn, fresh := map[string][]*plan.Resource{}, map[string]bool{}
	for _, r := range destroyed {
		if !matched[r] && len(leftIn[r.Module]) < mostCandidates {
			leftIn[r.Module] = append(leftIn[r.Module], r)
		}
	}
	for _, r := range created {
		fresh[r.Address] = true
	}
	return slices.DeleteFunc(renames, func(r *rename) bool {
		return r.name == nil && slices.ContainsFunc(leftIn[r.from.Module], func(left *plan.Resource) bool {
			return fresh[address.Join(r.to.Module, left.Block+left.Key)]
		})
	})
}

// withoutOrphans drops a match whose parent is another object now: the same
// database name on a new server is a new database.
func (a *Adviser) withoutOrphans(renames []*rename, destroyed []*plan.Resource) []*rename {
	owners, matched := map[string]*plan.Resource{}, map[*plan.Resource]bool{}
	for _, r := range destroyed {
		for _, attribute := range []string{"id", "arn", "self_link"} {
			if id := r.Refreshed().Get(attribute).Text; id != "" && owners[id] == nil {
				owners[id] = r
			}
		}
	}
	for _, r := range renames {
		matched[r.from], matched[r.to] = true, true
	}
	var orphans []*rename
	children := map[*plan.Resource][]*rename{}
	for _, r := range renames {
		for _, parent := range a.parents(r, owners) {
			if children[parent] = append(children[parent], r); !matched[parent] {
				orphans = append(orphans, r)
			}
		}
	}
	for i := 0; i < len(orphans); i++ {
		if r := orphans[i]; matched[r.from] {
			matched[r.from], matched[r.to] = false, false
			orphans = append(append(orphans, children[r.from]...), children[r.to]...)
		}
	}
	return slices.DeleteFunc(renames, func(r *rename) bool { return !matched[r.from] })
}

// parents lists the destroyed objects whose ids the old object held where the new
// one's value is unknown, and the created ones that those arguments refer to.
func (a *Adviser) parents(r *rename, owners map[string]*plan.Resource) (parents []*plan.Resource) {
	block := a.plan.Config.Resource(r.to.Instance)
	for _, field := range r.to.Planned().Fields {
		if field.Value.Kind != value.Unknown || field.Name == "id" || field.Name == "arn" || field.Name == "self_link" {
			continue
		}
		if owner := owners[r.from.Refreshed().Get(field.Name).Text]; owner != nil && owner != r.from {
			parents = append(parents, owner)
		}
		if block == nil || block.Body.Arguments[field.Name] == nil {
			continue
		}
		for _, steps := range block.Body.Arguments[field.Name].References {
			if parent := a.index.Find(address.Join(r.to.Module, firstOf(steps, 2).String())); parent != nil && parent.Action() == report.ActionCreate {
				parents = append(parents, parent)
			}
		}
	}
	return parents
}
