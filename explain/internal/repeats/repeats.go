// Package repeats finds a plan that is given more than once. It goes by values
// as well as addresses, as environments that share a module plan alike.
package repeats

import (
	"fmt"
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Without returns the plans with each one once, in its fullest form. Plans have
// no Name while they are compared with others of the same input.
func Without(plans []*plan.Plan) []*plan.Plan {
	if len(plans) < 2 {
		return plans
	}
	alike := map[string][]*plan.Plan{}
	for _, p := range plans {
		// What an incomplete plan lacks may be all that tells it from another.
		if !p.Incomplete {
			key := outline(p)
			alike[key] = append(alike[key], p)
		}
	}
	dropped := map[*plan.Plan]bool{}
	for _, group := range alike {
		if len(group) > 1 {
			dropCopies(group, dropped)
			dropOtherForms(slices.DeleteFunc(group, func(p *plan.Plan) bool { return dropped[p] }), dropped)
		}
	}
	return slices.DeleteFunc(plans, func(p *plan.Plan) bool { return dropped[p] })
}

// outline is what every form of one plan agrees on.
func outline(p *plan.Plan) string {
	var lines []string
	for _, change := range p.Changes {
		if acts(change) {
			lines = append(lines, string(change.Action())+" "+string(change.Address))
		}
	}
	slices.Sort(lines)
	return fmt.Sprint(p.Errored, p.Invocations, strings.Join(lines, "\n"))
}

func acts(change *plan.Change) bool { return change.Action() != report.ActionNone && !change.Data }

// dropCopies finds the plans that are given twice in one form.
func dropCopies(group []*plan.Plan, dropped map[*plan.Plan]bool) {
	type identity struct {
		digest      uint64
		unit, input string
	}
	seed, first := maphash.MakeSeed(), map[identity]*plan.Plan{}
	for _, p := range group {
		id := identity{digest: digest(seed, p), unit: p.Unit}
		switch {
		case hasObjects(p):
		case p.Name == "" && (p.NoAttributes || len(p.Changes) == 0):
			continue
		default:
			// Without the ids of existing objects, two environments can be equal.
			id.input = p.Name
		}
		if kept := first[id]; kept != nil {
			absorb(kept, p, dropped)
		} else {
			first[id] = p
		}
	}
}

func hasObjects(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Changes, func(change *plan.Change) bool { return len(change.Before.Value().Fields()) > 0 })
}

// dropOtherForms lets a plan stand for at most one of each poorer form.
func dropOtherForms(group []*plan.Plan, dropped map[*plan.Plan]bool) {
	forms := [...]report.Evidence{report.EvidenceJSON, report.EvidenceText, report.EvidenceStream}
	byForm := map[report.Evidence][]*plan.Plan{}
	for _, p := range group {
		byForm[p.Evidence[0]] = append(byForm[p.Evidence[0]], p)
	}
	for i, fuller := range forms {
		for _, poorer := range forms[i+1:] {
			for _, kept := range byForm[fuller] {
				at := slices.IndexFunc(byForm[poorer], func(p *plan.Plan) bool { return isFormOf(p, kept) })
				if at >= 0 && !dropped[kept] {
					absorb(kept, byForm[poorer][at], dropped)
					byForm[poorer] = slices.Delete(byForm[poorer], at, at+1)
				}
			}
		}
	}
}

// isFormOf goes by where the two come from when there are no values to compare.
func isFormOf(p, fuller *plan.Plan) bool {
	switch {
	case p.Unit != fuller.Unit && p.Unit != "" && fuller.Unit != "":
		return false
	case p.NoAttributes || !slices.ContainsFunc(p.Changes, acts):
		return p.Unit == fuller.Unit && stem(p.Name) == stem(fuller.Name) && Agree(p, fuller)
	default:
		return Agree(p, fuller)
	}
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// absorb keeps what only the text of a plan says.
func absorb(kept, repeat *plan.Plan, dropped map[*plan.Plan]bool) {
	dropped[repeat] = true
	kept.Targeted = kept.Targeted || repeat.Targeted
	if len(kept.Diagnostics) == 0 && len(repeat.Diagnostics) > 0 {
		kept.Diagnostics = repeat.Diagnostics
		kept.Notes = slices.DeleteFunc(kept.Notes, func(note prose.Text) bool { return strings.Contains(note.String(), "does not hold the error") })
	}
	if kept.Unit == "" {
		kept.Unit = repeat.Unit
	}
	if kept.Name != repeat.Name {
		kept.Notes = append(kept.Notes, prose.Say("{} holds the same plan, which is counted once.", prose.Code(repeat.Name)))
	}
}

func digest(seed maphash.Seed, p *plan.Plan) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	write := func(parts ...string) {
		for _, part := range parts {
			h.WriteString(part)
			h.WriteByte(0)
		}
	}
	writeValue := func(l *value.Lazy) {
		if l.JSON != nil {
			h.Write(l.JSON)
			return
		}
		l.Value().Leaves(func(at value.Path, leaf value.Value) { write(at.String(), string(rune(leaf.Kind)), leaf.Text) })
	}
	write(string(p.Evidence[0]), p.Timestamp)
	for _, change := range p.Changes {
		write(string(change.Address), string(change.Deposed))
		writeValue(&change.Before)
		writeValue(&change.After)
	}
	for _, output := range p.Outputs {
		write(string(output.Name))
		writeValue(&output.After)
	}
	return h.Sum64()
}
