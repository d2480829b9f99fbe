package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// link is an attribute of another resource that a lead reaches and that really
// changes. A reference alone is not a cause.
type link struct {
	lead
	resource *plan.Resource
	// Values runs from the last applied value to the planned one.
	Values
	// match is the text of its old value that shows in the old value of the consumer.
	match string
	// vague is set when the reference does not say which attribute or instance it reads.
	vague, relevant bool
	confidence      report.Confidence
}

func (l link) exact() bool { return !l.from.rough && !l.Loose && !l.vague }

func (l link) unknown() bool { return l.After.Has(value.Unknown) }

// isNew reports whether there is no old value to match.
func (l link) isNew() bool { return l.resource.Applied().IsNull() }

func anyMatched(links []link) bool {
	return slices.ContainsFunc(links, func(l link) bool { return l.match != "" || l.isNew() })
}

func (t *tracer) links(p part, s survey) []link {
	var links []link
	old, fresh := texts(p.Before), texts(p.After)
	for _, l := range s.attributes {
		instances := t.instances(l)
		for _, r := range instances {
			if found, changes := t.link(p, l, r, old, fresh); changes && r != p.resource {
				found.vague = found.vague || len(instances) > 1 && l.from.rough
				links = append(links, found)
			}
		}
	}
	grade(p, s, links)
	return links
}

func (t *tracer) instances(l lead) []*plan.Resource {
	key := l.site.Key
	switch {
	case l.bridged != nil:
		return []*plan.Resource{l.bridged}
	case key == eval.AnyKey && l.hint == "":
		return firstOf(t.movingIn[[2]string{l.site.Module, l.site.Name}], widestSearch)
	case key == eval.AnyKey:
		key = l.hint
	}
	r := t.index.Find(address.Join(l.site.Module, l.site.Name+key))
	if r == nil || !r.Data && r.Drift == nil && r.Action() == report.ActionNone {
		return nil
	}
	return []*plan.Resource{r}
}

// link picks, where the reference is to a whole object, the attribute that fits best.
func (t *tracer) link(p part, l lead, r *plan.Resource, old, fresh []string) (best link, changes bool) {
	if r.Action() == report.ActionDelete || r.Action() == report.ActionForget {
		return link{}, false
	}
	before, after := r.Applied(), r.Planned()
	paths := []value.Path{existing(l.site.Fixed(), before, after)}
	vague := len(paths[0]) == 0
	if vague {
		paths = paths[:0]
		for _, field := range after.Fields {
			paths = append(paths, value.Path{value.Name(field.Name)})
		}
	}
	for _, path := range paths {
		candidate := link{lead: l, resource: r, Values: Values{path, before.At(path), after.At(path)}, vague: vague}
		if !t.carries(p, &candidate, old, fresh) {
			continue
		}
		if candidate.relevant = t.isRelevant(r, path); !changes || byFit(candidate, best) < 0 {
			best, changes = candidate, true
		}
	}
	return best, changes
}

// existing cuts a path where it leaves both values.
func existing(path value.Path, before, after value.Value) value.Path {
	for i := range path {
		if before.At(path[:i+1]).Kind == value.Absent && (after.At(path[:i+1]).Kind == value.Absent || i > 0 && after.At(path[:i]).Kind == value.Unknown) {
			return path[:i]
		}
	}
	return path
}

// carries reports whether the link could bring about the consumer's change, and
// records how their values match.
func (t *tracer) carries(p part, l *link, old, fresh []string) bool {
	switch {
	case l.unknown():
		l.match = mention(old, l.Before)
		return p.unknown()
	case l.resource.Data && l.resource.Previous == nil && (t.plan.Previous == nil || l.resource.Action() == report.ActionRead):
		return false // Its previous answer is not known, so it is only a suspect.
	case value.Alike(l.Before, l.After):
		return false
	case l.isNew():
		shown := mention(fresh, l.After)
		return shown != "" && mention(old, value.OfString(shown)) == ""
	}
	was, is := without(texts(l.Before), texts(l.After)), without(texts(l.After), texts(l.Before))
	if len(is) == 0 || p.unknown() || mention(fresh, stringList(is)) != "" {
		l.match = mention(old, stringList(was))
	}
	if l.match == "" && len(was) == 1 && len(is) == 1 && swaps(old, fresh, was[0], is[0]) {
		l.match = was[0]
	}
	if len(was) == 0 {
		l.match = mention(without(fresh, old), stringList(is))
	}
	return true
}

// swaps reports whether the consumer changes by exactly this short text,
// which is too short to be trusted when it merely shows in both.
func swaps(old, fresh []string, was, is string) bool {
	return len(old) == 1 && len(fresh) == 1 && old[0] != fresh[0] && strings.Replace(old[0], was, is, 1) == fresh[0]
}

func stringList(all []string) value.Value {
	items := make([]value.Value, len(all))
	for i, text := range all {
		items[i] = value.OfString(text)
	}
	return value.OfList(items...)
}

// without removes from all one occurrence of each of others.
func without(all, others []string) []string {
	counts := make(map[string]int, len(others))
	for _, text := range others {
		counts[text]++
	}
	var rest []string
	for _, text := range all {
		if counts[text]--; counts[text] < 0 {
			rest = append(rest, text)
		}
	}
	return rest
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func byFit(a, b link) int {
	return cmp.Or(
		len(b.match)-len(a.match),
		flag(a.Loose)-flag(b.Loose),
		flag(b.relevant)-flag(a.relevant),
		flag(b.unknown())-flag(a.unknown()),
		flag(b.resource.Data)-flag(a.resource.Data),
		flag(b.isNew())-flag(a.isNew()),
		flag(b.Path.String() == "id")-flag(a.Path.String() == "id"),
	)
}

// grade proves a rough link only when the plan leaves no other reading.
func grade(p part, s survey, links []link) {
	unknowns := 0
	for _, l := range links {
		unknowns += flag(l.unknown())
	}
	for i := range links {
		l := &links[i]
		whole := l.Before.IsScalar() && value.Alike(l.Before, p.Before)
		switch {
		case l.exact():
			l.confidence = report.Proven
		case l.Loose || l.vague && !whole || s.partial:
			l.confidence = report.Likely
		case l.unknown():
			l.confidence = provenIf(unknowns == 1 && (whole || len(s.unseen) == 0 && (l.match != "" || l.isNew())))
		default:
			l.confidence = provenIf(whole && value.Alike(l.After, p.After) && len(links) == 1)
		}
	}
}

// partition sorts links into those to follow and those that may be innocent.
func partition(p part, links []link) (sure, unsure []link) {
	slices.SortStableFunc(links, byFit)
	var matches []string
	for _, l := range links {
		covered := slices.ContainsFunc(matches, func(match string) bool { return strings.Contains(match, l.match) })
		switch {
		case l.exact(), l.isNew() && !l.Loose && (l.unknown() || !p.unknown()):
			sure = append(sure, l)
		case l.match != "" && !covered && (!l.Loose || l.unknown() == p.unknown()):
			sure, matches = append(sure, l), append(matches, l.match)
		default:
			unsure = append(unsure, l)
		}
	}
	if !p.unknown() || slices.ContainsFunc(sure, link.unknown) {
		return sure, slices.DeleteFunc(unsure, func(l link) bool { return l.Loose && l.from.rough })
	}
	// Something unknown feeds it, even if no old value shows which.
	unsure = slices.DeleteFunc(unsure, func(l link) bool { return !l.unknown() })
	for i, l := range unsure {
		if i == 0 || !l.Loose && !l.vague && !unsure[0].Loose {
			sure = append(sure, l)
		}
	}
	return sure, nil
}
