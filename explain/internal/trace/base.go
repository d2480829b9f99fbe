package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/experiment"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// comparison is what the base revision says about one question.
type comparison struct {
	// made is set when there is a base that has the resource.
	made  bool
	found []edit
	// verified is set when undoing the edits, and no others, gives what was last
	// applied, and the sources give what is planned.
	verified bool
	// unplanned is set when the sources give an argument another value than the plan has.
	unplanned bool
	// equal is set when both revisions are known to give the same value, but for
	// the variables that no file sets.
	equal bool
}

func (c comparison) shows() BaseShows {
	switch {
	case len(c.found) > 0:
		return BaseDiffers
	case c.equal:
		return BaseSame
	default:
		return BaseSilent
	}
}

func (c comparison) edits() (all []*experiment.Edit) {
	for _, e := range c.found {
		all = append(all, e.Edit)
	}
	return all
}

// edit is an edit with the way to it.
type edit struct {
	*experiment.Edit
	// input is the expression that holds it, or the call that reads its file.
	input
	// Pair holds what that expression gives with the edits undone, and as it is.
	value.Pair
	// evaluated is false when only the text is known to differ.
	evaluated bool
	// rivals are the edits of other entries, where it is not known which one is read.
	rivals []*experiment.Edit
}

// probe is what an experiment looks at.
type probe struct {
	value func(*eval.World) value.Value
	// wasApplied reports whether a value is the one that the last apply left.
	wasApplied func(value.Value) bool
	// givesPlanned is set when the sources give what the plan has.
	givesPlanned bool
}

func (q *question) edits() comparison {
	if q.compared == nil {
		q.compared = &comparison{}
		if p, found := q.probe(); found {
			*q.compared = q.experiment(p)
		}
	}
	return *q.compared
}

func (q *question) probe() (probe, bool) {
	switch {
	case q.lab == nil:
		return probe{}, false
	case q.site == nil:
		return q.argumentProbe()
	case q.site.Kind == eval.Setting:
		return q.settingProbe(), true
	default:
		return q.instanceProbe(), true
	}
}

func (q *question) argumentProbe() (probe, bool) {
	r, now := q.resource, q.definition()
	before, comparable := q.addressBefore()
	inBase := q.lab.Base.Argument(before(q.lab.Base), q.oldPath, r.Applied())
	if !now.Exact || !comparable || inBase.State == eval.NotInInput || !inBase.Exact {
		return probe{}, false
	}
	steps := min(q.covers(inBase), q.covers(now))
	if old := q.valueIn(q.lab.Current, r.Instance, steps); steps > 1 && steps == len(q.Path) && !value.Equal(old, now.In(q.lab.Current).Value()) &&
		value.Equal(old, q.valueIn(q.lab.Base, before(q.lab.Base), steps)) {
		steps = 1 // The old element is still written, in another position.
	}
	if steps < len(q.Path) {
		now = q.Argument(r, q.Path[:steps])
	}
	return probe{
		value: func(w *eval.World) value.Value { return q.valueIn(w, before(w), steps) },
		wasApplied: func(v value.Value) bool {
			return eval.Agrees(v, r.Applied().At(q.oldPath[:steps])) || q.leftToProvider(v)
		},
		givesPlanned: now.Value().IsNull() || eval.Agrees(now.Value(), r.Planned().At(q.Path[:steps])),
	}, true
}

// valueIn evaluates the first steps of the attribute. With some edits undone, a
// nested block may look like the old one, like the new one, or like neither.
func (q *question) valueIn(w *eval.World, instance address.Instance, steps int) value.Value {
	d := w.Argument(instance, q.oldPath[:steps], q.resource.Applied())
	if q.covers(d) < steps {
		d = w.Argument(instance, q.Path[:steps], q.resource.Planned())
	}
	if v := d.Value(); q.covers(d) >= steps || v.Kind == value.Unknown {
		return v
	}
	return d.Value().At(q.Path[d.Covers:steps])
}

// leftToProvider reports whether the old value can have been the provider's own:
// the base gives none, and the refresh changed nothing.
func (q *question) leftToProvider(inBase value.Value) bool {
	_, drifted := q.lastApplied()
	isMapKey := len(q.Path) > 1 && !q.Path[len(q.Path)-2].IsIndex
	return inBase.IsNull() && !isMapKey && !drifted && q.plan.AllDrift && !q.After.IsNull()
}

// addressBefore gives the instance that holds the resource's object in a trial:
// the one with its keys from before any moved block, if the trial has that. It
// reports false unless the base has the block, at the same depth.
func (q *question) addressBefore() (func(*eval.World) address.Instance, bool) {
	r := q.resource
	previous := r.Instance
	if r.Change != nil && r.Change.PreviousAddress != "" {
		previous, _ = address.Parse(r.Change.PreviousAddress)
	}
	was, now := previous.Levels(), r.Levels()
	withOldKeys := r.Instance
	if len(was) == len(now) {
		withOldKeys.Module, withOldKeys.Key = "", previous.Key
		for i, level := range now[:len(now)-1] {
			withOldKeys.Module = address.Module(withOldKeys.Module.Instance(level.Block, was[i].Key))
		}
	}
	return func(w *eval.World) address.Instance {
		if withOldKeys != r.Instance {
			if has, _ := w.Has(withOldKeys); has {
				return withOldKeys
			}
		}
		return r.Instance
	}, len(was) == len(now) && q.Base.Resource(previous) != nil
}

func (q *question) covers(definition eval.Definition) int {
	if definition.State == eval.Unset {
		return len(q.Path)
	}
	return definition.Covers
}

// experiment looks for the smallest set of edits whose undoing restores the value.
// All its trials have the resources as last applied, so only edits tell them apart.
func (q *question) experiment(p probe) comparison {
	before, now := p.value(q.lab.Base), p.value(q.lab.Current)
	known, c := !before.Has(value.Unknown), comparison{made: true, unplanned: q.site == nil && !p.givesPlanned}
	var set []*experiment.Edit
	switch {
	case !same(before, now):
		if c.verified = known && p.wasApplied(before); !c.verified || before.IsNull() && !q.Before.IsEmpty() {
			// The last apply may have had some of the edits already.
			set = q.lab.Single(func(w *eval.World) bool {
				v := p.value(w)
				return !v.Has(value.Unknown) && !v.IsNull() && !value.Equal(v, now) && p.wasApplied(v)
			})
			c.verified = c.verified || set != nil
		}
		if set == nil {
			set = q.lab.Smallest(func(w *eval.World) bool { return same(p.value(w), before) })
		}
		c.found = q.waysTo(set, known && !now.Has(value.Unknown))
	case known:
		c.equal = !q.Exhausted() && q.baseHasAllModules()
	default:
		c.found = q.editsOnTheWay()
	}
	c.verified = c.verified && len(set) > 0 && p.givesPlanned && !q.Exhausted()
	return c
}

// same is value.Equal, but takes two parts that cannot be evaluated for equal.
func same(a, b value.Value) bool {
	switch {
	case a.Kind == value.Unknown || b.Kind == value.Unknown:
		return a.Kind == b.Kind
	case a.Kind == value.List && b.Kind == value.List:
		return slices.EqualFunc(a.Items(), b.Items(), same)
	case a.Kind == value.Object && b.Kind == value.Object:
		return !slices.ContainsFunc(value.Names(a, b), func(name string) bool { return !same(a.Get(name), b.Get(name)) })
	default:
		return value.Equal(a, b)
	}
}

// baseHasAllModules reports whether the base holds every module that feeds the
// attribute, or calls the same release of it.
func (q *question) baseHasAllModules() bool {
	s := q.inputs()
	return !s.partial && !slices.ContainsFunc(s.nodes, func(n *node) bool { return !q.baseKnows(n.home()) })
}

func (t *tracer) baseKnows(module address.Module) bool {
	_, upgraded := UpgradeOf(t.plan.Plan, module)
	call, external := t.plan.Config.ExternalCall(module)
	return t.Base.Knows(module) || external && !upgraded && t.plan.Base.Call(call) != nil && t.Planned.Call(call).IsPinned()
}
