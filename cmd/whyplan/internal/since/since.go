// Package since compares the replacements of a report with those of an earlier one.
package since

import (
	"cmp"
	"maps"
	"slices"
)

// Comparison sorts replacements by what became of them.
type Comparison struct {
	New       []Replacement `json:"new"`
	Gone      []Replacement `json:"gone"`
	Unchanged []Replacement `json:"unchanged"`
	// Partial is set when either report failed, was cut off or was targeted, so
	// that a replacement may only seem new or gone.
	Partial bool `json:"partial,omitzero"`
}

// Replacement has empty fields where only a hash was kept.
type Replacement struct {
	// PlanName is empty when both reports have one plan.
	PlanName string `json:"plan_name,omitempty"`
	Address  string `json:"address"`
}

// Compare pairs plans by name, unless each side has only one.
func Compare(before, now *Snapshot) *Comparison {
	c := &Comparison{Partial: before.partial || now.partial}
	name := func(hash string) string { return cmp.Or(now.names[hash], before.names[hash]) }
	old, current := before.plans, now.plans
	if len(old) == 1 && len(current) == 1 {
		old, current = unnamed(old), unnamed(current)
	}
	every := maps.Clone(old)
	maps.Copy(every, current)
	byName := func(a, b string) int { return cmp.Or(cmp.Compare(name(a), name(b)), cmp.Compare(a, b)) }
	for _, plan := range slices.SortedFunc(maps.Keys(every), byName) {
		was, is := set(old[plan]), set(current[plan])
		for _, hash := range current[plan] {
			if found := (Replacement{name(plan), name(hash)}); was[hash] {
				c.Unchanged = append(c.Unchanged, found)
			} else {
				c.New = append(c.New, found)
			}
		}
		for _, hash := range old[plan] {
			if !is[hash] {
				c.Gone = append(c.Gone, Replacement{name(plan), name(hash)})
			}
		}
	}
	return c
}

func unnamed(plans map[string][]string) map[string][]string {
	return map[string][]string{"": slices.Collect(maps.Values(plans))[0]}
}

func set(hashes []string) map[string]bool {
	members := make(map[string]bool, len(hashes))
	for _, hash := range hashes {
		members[hash] = true
	}
	return members
}
