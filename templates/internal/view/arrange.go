package view

import (
	"cmp"
	"slices"

	"github.com/whyplan/whyplan/explain/report"
)

// longestSearch is how many hops are searched for the change above an effect.
const longestSearch = 32

// arrange hangs each change of a plan under its causes, and puts them in order.
// What has no cause is gathered in groups, which take their places by harm too.
func (x *Index) arrange(plan *Plan) {
	lost, other, tagged := untraced(plan, "Destroyed, with no cause traced"), untraced(plan, "Other changes"), untraced(plan, "Tags only")
	var changes [][]*Effect
	leads := x.leadsToLosses(plan)
	for _, r := range plan.Changes {
		effects := x.effectsOf(plan, r, leads[r.ID])
		for _, effect := range effects {
			switch {
			case effect.Cause != nil:
			case effect.harm <= harmRoutine:
				effect.Cause = lost
			case effect.harm == harmTags:
				effect.Cause = tagged
			default:
				effect.Cause = other
			}
			effect.Cause.Effects = append(effect.Cause.Effects, effect)
		}
		changes = append(changes, effects)
	}
	if len(plan.Causes)+len(lost.Effects) == 0 {
		other.title = "Changes"
	}
	for _, group := range []*Cause{lost, other, tagged} {
		if len(group.Effects) > 0 {
			plan.Causes = append(plan.Causes, group)
		}
	}
	for _, cause := range plan.Causes {
		x.link(cause)
		slices.SortStableFunc(cause.Effects, func(a, b *Effect) int { return cmp.Compare(a.harm, b.harm) })
		cause.weigh()
	}
	slices.SortStableFunc(plan.Causes, (*Cause).compare)
	for i, cause := range plan.Causes {
		cause.position = i
	}
	for _, effects := range changes {
		chooseHome(effects)
	}
	plan.dropToldRenames()
	if at := slices.IndexFunc(plan.Causes, func(c *Cause) bool { return c.harm == harmTags }); at >= 0 {
		plan.Causes, plan.Tags = plan.Causes[:at:at], plan.Causes[at:]
	}
}

// leadsToLosses maps the id of each change on the route of a replacement or a
// destroy to the cause of that. Even a new tag is not harmless if it defers a read.
func (x *Index) leadsToLosses(plan *Plan) map[string]*Cause {
	leads, seen := map[string]*Cause{}, map[*report.Hop]bool{}
	for _, r := range plan.Changes {
		reasons := r.Triggers
		if r.Action == report.ActionDelete && !IsOutput(r) {
			reasons = r.Why
		}
		for _, reason := range reasons {
			for hop := x.hops[reason.Hop]; hop != nil && !seen[hop]; hop = x.hops[hop.Next] {
				seen[hop], leads[hop.Resource] = true, cmp.Or(leads[hop.Resource], x.Roots[reason.Root])
			}
		}
	}
	return leads
}

// effectsOf gives a change one effect for each of its causes, or else one with none.
func (x *Index) effectsOf(plan *Plan, r *report.Resource, leadsTo *Cause) (effects []*Effect) {
	byCause := map[*Cause]*Effect{}
	for i, reason := range slices.Concat(r.Triggers, r.Why) {
		cause, forces := x.Roots[reason.Root], i < len(r.Triggers)
		if cause == nil || cause.plan.ID != r.Plan {
			continue
		}
		effect := byCause[cause]
		if effect == nil {
			effect = &Effect{Resource: r, Cause: cause, Deed: PlannedDeed(r), plan: plan, Aside: r.Action == report.ActionReplace && !forces}
			byCause[cause], effects = effect, append(effects, effect)
		}
		effect.Reasons = append(effect.Reasons, reason)
		if forces {
			effect.forcing++
		}
	}
	if len(effects) == 0 || effects[0].Aside {
		effects = slices.Insert(effects, 0, &Effect{Resource: r, Deed: PlannedDeed(r), plan: plan})
	}
	shareAttributes(effects)
	for _, effect := range effects {
		if effect.Aside {
			effect.Deed = Deed{"replace", "changed", "changes"}
		}
		if r.Action == report.ActionUpdate && effect.Cause != leadsTo {
			effect.leadsTo = leadsTo
		}
		effect.harm = effect.rate()
	}
	return effects
}

// link sets the parents of a cause's effects. The report has those of the
// replacements. Any other change hangs under the first one on its route.
func (x *Index) link(cause *Cause) {
	if len(cause.Effects) < 2 {
		return
	}
	byID := make(map[string]*Effect, len(cause.Effects))
	for _, effect := range cause.Effects {
		byID[effect.ID] = effect
	}
	for _, member := range cause.Members {
		if effect := byID[member.Resource]; effect != nil && member.Parent != "" {
			effect.parent = byID[member.Parent]
		}
	}
	for _, effect := range cause.Effects {
		if effect.forcing == 0 && len(effect.Reasons) > 0 {
			effect.parent = x.upstream(effect, byID)
		}
	}
	cutCircles(cause.Effects)
}

func (x *Index) upstream(effect *Effect, byID map[string]*Effect) *Effect {
	hop := x.hops[effect.Reasons[0].Hop]
	for steps := 0; hop != nil && steps < longestSearch; steps++ {
		if above := byID[hop.Resource]; above != nil && above != effect {
			return above
		}
		hop = x.hops[hop.Next]
	}
	return nil
}

// cutCircles is needed because two resources can each have an argument that
// comes from the other.
func cutCircles(effects []*Effect) {
	walkOf := make(map[*Effect]int, len(effects))
	for i, effect := range effects {
		for ; effect != nil && walkOf[effect] == 0; effect = effect.parent {
			walkOf[effect] = i + 1
			if walkOf[effect.parent] == i+1 {
				effect.parent = nil
			}
		}
	}
}

// chooseHome has a change told in full under the first cause that does the most to it.
func chooseHome(effects []*Effect) {
	slices.SortFunc(effects, func(a, b *Effect) int {
		return cmp.Or(cmp.Compare(a.harm, b.harm), cmp.Compare(a.Cause.position, b.Cause.position))
	})
	for _, effect := range effects {
		effect.Home = effects[0]
	}
	effects[0].all = effects
}

// dropToldRenames leaves the renames that no cause tells of, as in a report from
// a release that did not trace destroys.
func (p *Plan) dropToldRenames() {
	told := map[string]bool{}
	for _, cause := range p.Causes {
		if cause.Kind != report.KindRename {
			continue
		}
		for _, effect := range cause.Effects {
			// A rename may name the block, or any module above it.
			for end, next := range effect.Address + "." {
				if next == '.' || next == '[' {
					told[effect.Address[:end]] = true
				}
			}
		}
	}
	p.Renames = slices.DeleteFunc(p.Renames, func(rename report.Rename) bool { return told[rename.From] })
}
