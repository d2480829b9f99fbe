package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// link is an attribute of another resource that an input reads and that really
// changes. A reference alone is not a cause.
type link struct {
	input
	resource *plan.Resource
	// Pair runs from the last applied value to the planned one.
	value.Pair
	// match is the text of its old value that shows in the old value of the consumer.
	match string
	// wholeObject is set when the reference does not say which attribute or
	// instance it reads, and relevant when the plan lists it as feeding a change.
	wholeObject, relevant bool
	basis                 Basis
	// rivals holds the other deferred reads that fit as well.
	rivals []address.Name
}

// exact reports whether the sources show that the attribute feeds the argument.
func (l link) exact() bool { return !l.from.referencesOnly && !l.MayBeUnused && !l.wholeObject }

func (l link) unknown() bool { return l.After.Has(value.Unknown) }

// isNew reports whether there is no old value to match.
func (l link) isNew() bool { return l.resource.Applied().IsNull() }

// links holds those of the inputs that differ from the last apply.
type links struct {
	*inputs
	// sure holds the links to follow, and unsure those that may be innocent.
	sure, unsure []link
}

func (q *question) links() *links {
	if q.linked == nil && q.definition().IsBareConstant() {
		q.linked = &links{inputs: q.inputs()}
	}
	if q.linked != nil {
		return q.linked
	}
	s := q.search(q.resource, q.top(), eval.Focus{Against: q.Applied, UseHints: true})
	all := q.changedAttributes(s)
	if s.hinted && !slices.ContainsFunc(all, func(l link) bool { return l.match != "" || l.isNew() }) {
		s = q.search(q.resource, q.top(), eval.Focus{Against: q.Applied})
		all = q.changedAttributes(s)
	}
	q.linked = &links{inputs: s}
	q.linked.sure, q.linked.unsure = q.partition(all)
	return q.linked
}

func (q *question) changedAttributes(s *inputs) (all []link) {
	before, after, unknowns := q.Before.Texts(), q.After.Texts(), 0
	for _, in := range s.attributes {
		instances := q.instances(in)
		for _, r := range instances {
			if found, changes := q.link(in, r, before, after); changes && r != q.resource {
				found.wholeObject = found.wholeObject || len(instances) > 1 && in.from.referencesOnly
				all, unknowns = append(all, found), unknowns+count(found.unknown())
			}
		}
	}
	for i, l := range all {
		all[i].basis = Stated
		if !l.exact() {
			all[i].basis = Exclusive.when(q.isOnlyReading(l, s, len(all), unknowns))
		}
	}
	return all
}

// isOnlyReading decides a link of which only the reference is known. The consumer
// must have held the same value, or nothing else may be able to make it unknown.
func (q *question) isOnlyReading(l link, s *inputs, links, unknowns int) bool {
	sameOldValue := l.Before.IsScalar() && value.Alike(l.Before, q.Before)
	switch {
	case l.MayBeUnused || l.wholeObject && !sameOldValue || s.partial:
		return false
	case l.unknown():
		return unknowns == 1 && (sameOldValue || len(s.notInInput) == 0 && (l.match != "" || l.isNew()))
	default:
		return links == 1 && sameOldValue && value.Alike(l.After, q.After)
	}
}

// instances lists the active resources that an input may read.
func (t *tracer) instances(in input) []*plan.Resource {
	key := in.site.Key
	switch {
	case in.dependency != nil:
		return []*plan.Resource{in.dependency}
	case key == eval.AnyKey && in.hint == "":
		return limit.First(t.plan.ActiveInstances(in.site.Module, in.site.Name), plan.MaxSearch)
	case key == eval.AnyKey:
		key = in.hint
	}
	if r := t.plan.Find(in.site.Module.Instance(in.site.Name, key)); r != nil && r.IsActive() {
		return []*plan.Resource{r}
	}
	return nil
}

// link picks, where the reference is to a whole object, the attribute that fits best.
func (q *question) link(in input, r *plan.Resource, before, after value.Texts) (best link, changes bool) {
	if r.Action() == report.ActionDelete || r.Action() == report.ActionForget {
		return link{}, false
	}
	applied, planned := r.Applied(), r.Planned()
	paths := []value.Path{existing(in.site.Fixed(), applied, planned)}
	wholeObject := len(paths[0]) == 0
	if wholeObject {
		paths = paths[:0]
		for _, field := range planned.Fields() {
			paths = append(paths, value.Path{value.Name(field.Name)})
		}
	}
	for _, path := range paths {
		l := link{input: in, resource: r, Pair: value.Pair{Path: path, Before: applied.At(path), After: planned.At(path)}, wholeObject: wholeObject}
		if !q.carries(&l, before, after) {
			continue
		}
		l.relevant = q.relevant[r.Keyless] || q.relevant[topAttribute(r.Keyless, path)]
		if !changes || byFit(l, best) < 0 {
			best, changes = l, true
		}
	}
	return best, changes
}

// existing cuts a path where it leaves both values.
func existing(path value.Path, before, after value.Value) value.Path {
	for i := range path {
		leavesAfter := after.At(path[:i+1]).Kind == value.Absent || i > 0 && after.At(path[:i]).Kind == value.Unknown
		if leavesAfter && before.At(path[:i+1]).Kind == value.Absent {
			return path[:i]
		}
	}
	return path
}

// carries reports whether the link could bring about the consumer's change, and
// records how their values match.
func (q *question) carries(l *link, before, after value.Texts) bool {
	switch r := l.resource; {
	case l.unknown():
		l.match = before.Mention(l.Before.Texts()...)
		return q.unknown()
	case r.Data && r.Previous == nil && (q.plan.Previous == nil || r.Action() == report.ActionRead):
		return false // Its previous answer is not known, so it is only a candidate.
	case value.Alike(l.Before, l.After):
		return false
	case l.isNew():
		shown := after.Mention(l.After.Texts()...)
		return shown != "" && before.Mention(shown) == ""
	}
	gone, added := l.Changed()
	if len(added) == 0 || q.unknown() || after.Mention(added...) != "" {
		l.match = before.Mention(gone...)
	}
	// A text too short to be trusted when it merely shows counts if it is the whole change.
	single := len(gone) == 1 && len(added) == 1 && len(before) == 1 && len(after) == 1 && before[0] != after[0]
	if l.match == "" && single && strings.Replace(before[0], gone[0], added[0], 1) == after[0] {
		l.match = gone[0]
	}
	if len(gone) == 0 {
		l.match = after.Without(before).Mention(added...)
	}
	return true
}

// count counts what holds.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// trueFirst compares for a sort.
func trueFirst(a, b bool) int { return count(b) - count(a) }

func byFit(a, b link) int {
	return cmp.Or(
		len(b.match)-len(a.match),
		trueFirst(!a.MayBeUnused, !b.MayBeUnused),
		trueFirst(a.relevant, b.relevant),
		trueFirst(a.unknown(), b.unknown()),
		trueFirst(a.resource.Data, b.resource.Data),
		trueFirst(a.isNew(), b.isNew()),
		trueFirst(a.Path.String() == "id", b.Path.String() == "id"),
	)
}

func (q *question) partition(all []link) (sure, unsure []link) {
	slices.SortStableFunc(all, byFit)
	var matches []string
	for _, l := range all {
		covered := slices.ContainsFunc(matches, func(match string) bool { return strings.Contains(match, l.match) })
		switch {
		case l.exact(), l.isNew() && !l.MayBeUnused && (l.unknown() || !q.unknown()):
			sure = append(sure, l)
		case l.match != "" && !covered && (!l.MayBeUnused || l.unknown() == q.unknown()):
			sure, matches = append(sure, l), append(matches, l.match)
		default:
			unsure = append(unsure, l)
		}
	}
	if !q.unknown() || slices.ContainsFunc(sure, link.unknown) {
		return sure, slices.DeleteFunc(unsure, func(l link) bool { return l.MayBeUnused && l.from.referencesOnly })
	}
	// Something unknown feeds it, even if no old value shows which.
	unsure = slices.DeleteFunc(unsure, func(l link) bool { return !l.unknown() })
	for i, l := range unsure {
		if i == 0 || !l.MayBeUnused && !l.wholeObject && !unsure[0].MayBeUnused {
			sure = append(sure, l)
		}
	}
	if last := len(sure) - 1; len(unsure) > 0 && sure[last].resource == unsure[0].resource && unsure[0].resource.Data {
		for _, l := range unsure[1:] {
			if l.resource.Data && l.resource != unsure[0].resource && len(l.match) == len(unsure[0].match) {
				sure[last].rivals = append(sure[last].rivals, l.resource.Address)
			}
		}
	}
	return sure, nil
}
