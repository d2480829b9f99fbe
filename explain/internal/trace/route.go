package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/infer"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// upstream follows the attributes of other resources that change, and the calls
// that give a new value on every run.
func (q *question) upstream() []*Hop {
	sure := q.links().sure
	hops := q.follow(sure)
	hops = append(hops, q.impureCall(len(hops) > 0)...)
	if len(hops) == 0 {
		return nil
	}
	return append(hops, q.secondCause(sure)...)
}

func (q *question) unsureLink() []*Hop { return q.follow(limit.First(q.links().unsure, 1)) }

// partlyUnknown is for try and lookup, whose result is unknown if any part of
// their argument is, also one that is not picked.
func (q *question) partlyUnknown() []*Hop {
	if !q.definition().Exact {
		return nil
	}
	all := q.changedAttributes(q.search(q.resource, q.top(), eval.Focus{Whole: true}))
	all = slices.DeleteFunc(all, func(l link) bool { return !l.unknown() })
	slices.SortStableFunc(all, byFit)
	for i := range limit.First(all, 1) {
		all[i].basis = Inferred
	}
	return q.follow(limit.First(all, 1))
}

// goneInstance follows a value that came from an instance which is destroyed, as
// through try(x[0].id, null), one(x[*].id) or a splat.
func (q *question) goneInstance() []*Hop {
	if q.edits().made && q.edits().shows() == BaseDiffers {
		return nil
	}
	candidates := slices.Concat(q.inputs().attributes, q.links().attributes)
	for _, r := range q.plan.ActiveDependencies(q.resource) {
		candidates = append(candidates, input{from: q.inputs().top, dependency: r})
	}
	if len(candidates) == 0 {
		return nil
	}
	gone, _ := q.Changed()
	for _, in := range limit.First(candidates, plan.MaxSearch) {
		for _, r := range q.instances(in) {
			if r.Action() != report.ActionDelete || q.definition().State == eval.Unset {
				continue
			}
			path := existing(in.site.Fixed(), r.Applied(), value.Value{})
			if match := gone.Mention(r.Applied().At(path).Texts()...); match != "" && q.After.Texts().Mention(match) == "" {
				return q.through(in, Inferred, q.existence(r))
			}
		}
	}
	return nil
}

// follow walks each link, and puts the way to it in front of its routes.
func (q *question) follow(links []link) (hops []*Hop) {
	for _, l := range limit.First(links, maxOrigins*4) {
		basis := l.basis
		if l.exact() && !l.unknown() && l.match == "" {
			basis = Reproduced.when(q.oldInputsGiveOldValue())
		}
		var tails []*Hop
		if l.isNew() && l.resource.Action() != report.ActionRead {
			tails = q.newDependency(l)
		} else {
			tails = q.attribute(l.resource, l.Path)
		}
		for _, hop := range q.through(l.input, basis, tails) {
			hop.Rivals, hops = l.rivals, append(hops, hop)
		}
	}
	return hops
}

func (q *question) oldInputsGiveOldValue() bool {
	old := q.definition().In(q.Applied).Value()
	return q.definition().Covers == len(q.Path) && !old.Has(value.Unknown) && eval.Agrees(old, q.Before)
}

// secondCause looks further when something upstream explains the attribute
// already, since curing one cause of two would not be enough.
func (q *question) secondCause(links []link) []*Hop {
	edits := q.edits()
	if slices.ContainsFunc(links, link.isNew) && !edits.verified {
		return nil
	}
	edits.found = slices.DeleteFunc(slices.Clone(edits.found), func(e edit) bool { return !e.evaluated })
	if len(edits.found) > 0 {
		return q.edited(edits)
	}
	rest := q.Pair
	rest.After = q.withOldInputs(links)
	if len(links) == 0 || !rest.After.IsScalar() || !q.Before.IsScalar() || eval.Agrees(rest.After, q.Before) ||
		spellingOf(q.Before, rest.After, true) != OtherValue || infer.LooksHashed(q.Before) {
		return nil
	}
	hops := q.blame(fitting(q.rank(rest, q.inputs(), edits)))
	if len(hops) == 0 && q.definition().Exact && !isVariant(q.Before, rest.After) && !isVariant(rest.After, q.Before) {
		return q.undetermined(OldInputsDiffer)
	}
	return hops
}

// withOldInputs gives the value that the attribute would have if nothing upstream changed.
func (q *question) withOldInputs(links []link) value.Value {
	if definition := q.definition(); definition.Exact && definition.Covers == len(q.Path) {
		return definition.In(q.Applied).Value()
	}
	text := q.After
	for _, l := range links {
		if !l.After.IsScalar() || l.After.Text == "" || !strings.Contains(text.Text, l.After.Text) {
			return value.Value{}
		}
		text.Text = strings.Replace(text.Text, l.After.Text, l.Before.Text, 1)
	}
	return text
}

// through builds the hops from the attribute to an input, and goes on to each tail.
func (q *question) through(in input, basis Basis, tails []*Hop) []*Hop {
	hops := q.hopAt(in).toEach(stepTo(in), basis, tails)
	for i, hop := range hops {
		hops[i] = q.prependWay(in.from, hop)
	}
	return hops
}

// endsAt builds the route to a cause that lies in the expression around an input.
func (q *question) endsAt(in input, cause *Cause) []*Hop {
	return []*Hop{q.prependWay(in.from, q.hopAt(in).ends(cause))}
}

// prependWay puts a hop for each node above n in front of tail.
func (q *question) prependWay(n *node, tail *Hop) *Hop {
	for ; n.parent != nil; n = n.parent {
		in := input{from: n.parent, mark: n.mark, Role: eval.Role{Selector: n.Selector && !n.parent.Selector}}
		hop := q.hopAt(in)
		hop.Step, hop.Basis = stepTo(in), Stated.when(n.parent.definition.State == eval.Set)
		tail = hop.then(tail)
	}
	return tail
}

// hopAt is the hop for the expression around an input.
func (q *question) hopAt(in input) Hop {
	hop, n := q.hop(), in.from
	if n.parent != nil {
		// A path that is only guessed, or that leads to a key which is gone, may not exist.
		hop = Hop{Subject: n.site.Address()}
		if n.definition.Exact && q.level.Block == "" {
			v := n.definition.Value()
			if hop.After = scalarOnly(v); v.Kind != value.Absent && !n.referencesOnly {
				hop.Subject = n.site.Full()
			}
		} else if n.site.IsRootVariable() && q.plan.Variables[n.site.Name].At(n.site.Path).Kind != value.Absent {
			hop.Subject = n.site.Full()
		}
		hop.Pair = q.valuesOf(n.site, hop.Pair)
	}
	hop.Spot = keep(in.spot())
	return hop
}

// scalarOnly keeps a hop from showing more of an object than fed the attribute.
func scalarOnly(v value.Value) value.Value {
	if v.IsScalar() {
		return v
	}
	return value.Value{}
}

// valuesOf keeps what may come from a file out of a hop, unless the plan shows it too.
func (q *question) valuesOf(site eval.Site, values value.Pair) value.Pair {
	inPlan := func(v, planned value.Value) bool {
		return v.Kind == value.Absent || v.IsScalar() && strings.Contains(planned.Text, v.Text)
	}
	if len(q.inputs().files) > 0 && (!inPlan(values.Before, q.Before) || !inPlan(values.After, q.After)) {
		values = value.Pair{}
	}
	return q.marked(site, values)
}

// marked gives the values of a variable, local or output their name, and marks
// them sensitive if it is declared so or if they feed a sensitive attribute.
func (q *question) marked(site eval.Site, values value.Pair) value.Pair {
	values.Path = q.Path.With(value.Name(site.Name)).With(site.Fixed()...)
	secret := hasMark(q.Before) || hasMark(q.After) || q.Planned.IsSensitive(site)
	values.Before.Sensitive, values.After.Sensitive = secret, secret
	return values
}

func hasMark(v value.Value) (marked bool) {
	v.Leaves(func(_ value.Path, leaf value.Value) { marked = marked || leaf.Sensitive })
	return marked
}

func stepTo(in input) Step {
	switch hidden := in.from.definition.State != eval.Set; {
	case hidden && in.from.site.Kind == eval.Argument:
		return HiddenBlock
	case hidden && in.dependency != nil:
		return HiddenDependency
	case hidden:
		return HiddenDefinition
	case in.Selector && !in.from.Selector:
		return PickedBy
	case in.from.site.Kind == eval.Variable:
		return PassedIn
	default:
		return SetFrom
	}
}
