package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// oldValues indexes the attributes that turn unknown, by their old text.
type oldValues struct {
	all    []link
	byText map[string][]link
}

func (t *tracer) unknownSources() *oldValues {
	if t.oldValues != nil {
		return t.oldValues
	}
	t.oldValues = &oldValues{byText: map[string][]link{}}
	for _, r := range t.moving {
		before, after := r.Applied(), r.Planned()
		for _, field := range after.Fields {
			old := before.Get(field.Name)
			if field.Value.Kind != value.Unknown || old.Kind != value.String || len(old.Text) < shortestMention {
				continue
			}
			l := link{resource: r, Values: Values{value.Path{value.Name(field.Name)}, old, field.Value}, match: strings.ToLower(old.Text)}
			t.oldValues.all, t.oldValues.byText[l.match] = append(t.oldValues.all, l), append(t.oldValues.byText[l.match], l)
		}
	}
	return t.oldValues
}

// sources lists the attributes whose old value the part held, best first. An id
// is a better source than another attribute that merely copies it.
func (t *tracer) sources(p part) []link {
	var found []link
	index, old := t.unknownSources(), texts(p.Before)
	for _, text := range old {
		found = append(found, firstOf(index.byText[text], widestSearch)...)
	}
	if p.forcing {
		for _, l := range firstOf(index.all, widestSearch) {
			if !slices.Contains(old, l.match) && mention(old, l.Before) != "" {
				found = append(found, l)
			}
		}
	}
	isCopy := func(l link) bool { return slices.ContainsFunc(l.resource.Change.ReplacePaths, l.Path.HasPrefix) }
	found = slices.DeleteFunc(found, func(l link) bool {
		return l.resource == p.resource || l.resource.Change == nil || isCopy(l) && slices.Contains(old, l.match)
	})
	slices.SortStableFunc(found, func(a, b link) int {
		return cmp.Or(len(b.match)-len(a.match), flag(b.Path.String() == "id")-flag(a.Path.String() == "id"),
			flag(b.resource.Module == p.resource.Module)-flag(a.resource.Module == p.resource.Module))
	})
	return found
}

func (t *tracer) hasSource(p part) bool {
	return slices.ContainsFunc(t.sources(p), func(l link) bool { return l.Path.String() == "id" || l.Path.String() == "arn" })
}

// guessUpstream links a part to the change that it follows.
func (t *tracer) guessUpstream(p part) []*Hop {
	if hops := t.statedReferences(p); len(hops) > 0 || !p.unknown() || !p.forcing {
		return hops
	}
	for _, l := range firstOf(t.sources(p), mostPending) {
		hop := p.hop(prose.Say("Its old value holds that of {}, which becomes unknown too.", prose.Code(l.resource.Address+l.Path.Suffix())))
		if hops := hop.toEach(t.attribute(l.resource, l.Path), report.Likely); len(hops) > 0 {
			return hops
		}
	}
	return nil
}

func (h Hop) toEach(tails []*Hop, confidence report.Confidence) []*Hop {
	h.Confidence = confidence
	hops := make([]*Hop, len(tails))
	for i, tail := range tails {
		hops[i] = h.then(tail)
	}
	return hops
}

// statedReferences follows the interpolations that Terraform 0.11 prints.
func (t *tracer) statedReferences(p part) (hops []*Hop) {
	for _, reference := range p.resource.Change.References[p.Path.Attribute()] {
		steps := address.Steps(reference)
		length := 2 + flag(steps.Attribute() == "data")
		if len(steps) < length {
			continue
		}
		for _, r := range firstOf(t.movingIn[[2]string{p.resource.Module, steps[:length].String()}], 1) {
			hops = append(hops, t.toUnknown(p, r, prose.Say("It is set from {}.", prose.Code(reference)), report.Proven)...)
		}
	}
	return hops
}

func (t *tracer) toUnknown(p part, r *plan.Resource, evidence report.Text, confidence report.Confidence) []*Hop {
	whole := part{resource: r, Values: Values{After: value.Value{Kind: value.Unknown}}}
	var tails []*Hop
	switch {
	case r.Action() == report.ActionRead:
		tails = t.deferredResult(whole)
	case r.Action() == report.ActionCreate && r.Drift != nil:
		tails = t.created(whole)
	case r.Action() == report.ActionCreate:
		tails = []*Hop{t.newDependency(p, link{resource: r})}
	default:
		tails = t.consequence(whole)
	}
	return p.hop(evidence).toEach(tails, confidence)
}

// guessNewSource picks a source that has no old value to match: a deferred
// read, or else a new resource, the nearer the better.
func (t *tracer) guessNewSource(p part) []*Hop {
	candidates := slices.DeleteFunc(slices.Clone(firstOf(t.moving, widestSearch)), func(r *plan.Resource) bool {
		return r.Action() != report.ActionRead && r.Action() != report.ActionCreate
	})
	if len(candidates) == 0 {
		return nil
	}
	near := func(r *plan.Resource) int { return 2*flag(r.Data) + flag(r.Module == p.resource.Module) }
	best := slices.MaxFunc(candidates, func(a, b *plan.Resource) int { return near(a) - near(b) })
	evidence := prose.Say("Plan text has no references. Of the unknown values that could feed it, those of {} are nearest.", prose.Code(best.Address))
	return t.toUnknown(p, best, evidence, report.Likely)
}

func looksLikeTime(text string) bool {
	_, err := time.Parse(time.RFC3339, strings.ToUpper(text))
	return err == nil
}
