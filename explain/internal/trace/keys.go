package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// instanceProbe looks at whether a trial has the instance.
func (q *question) instanceProbe() probe {
	level, isNew := q.level, q.resource.Action() == report.ActionCreate
	oldKey := level.Key
	// Terraform moves an object to [0] by itself when its block gains a count.
	if previous, moved := address.Parse(q.resource.Change.PreviousAddress); moved && previous.Block == level.Block {
		oldKey = previous.Key
	}
	gives := func(w *eval.World) value.Value {
		if gives, known := w.Gives(level.Module, level.Block, level.Key); known {
			givesOld, _ := w.Gives(level.Module, level.Block, oldKey)
			return value.OfBool(gives || givesOld)
		}
		return value.Value{Kind: value.Unknown}
	}
	return probe{
		value: gives, wasApplied: func(v value.Value) bool { return value.Equal(v, value.OfBool(!isNew)) },
		givesPlanned: value.Equal(gives(q.Planned), value.OfBool(isNew)),
	}
}

// keysUpstream follows a data source with a new answer, or a resource whose own
// instances come or go.
func (q *question) keysUpstream() []*Hop {
	if q.definition().State != eval.Set {
		return nil
	}
	p := q.instanceProbe()
	basis := Reproduced.when(p.givesPlanned && p.wasApplied(p.value(q.Applied)))
	if value.Equal(p.value(q.Applied), p.value(q.Planned)) && p.givesPlanned {
		return nil
	}
	for _, in := range limit.First(q.search(q.resource, q.top(), eval.Focus{Against: q.Applied}).attributes, maxPieces) {
		if in.site.Key == eval.AnyKey && q.plan.Find(in.site.Module.Instance(in.site.Name, q.level.Key)) != nil {
			in.hint = q.level.Key
		}
		for _, r := range q.instances(in) {
			var tails []*Hop
			if l, changes := q.link(in, r, nil, nil); r.Action() == q.resource.Action() && in.dependency == nil {
				tails = q.existence(r)
			} else if changes && !l.unknown() && (r.Data || basis == Reproduced) {
				tails = q.attribute(r, l.Path)
			}
			if len(tails) > 0 {
				return q.through(in, basis, tails)
			}
		}
	}
	return nil
}

// keysUnedited answers when both revisions give the same instances, and no
// variable that is passed in, nor a lookup, can have given others.
func (q *question) keysUnedited() []*Hop {
	r := q.resource
	if q.edits().shows() != BaseSame || len(q.keySources()) > 0 {
		return nil
	}
	if r.Action() == report.ActionCreate {
		return []*Hop{wholeHop(r).ends(wholeCause(r, report.KindDeletedOutside, Inferred, Gone{Forgotten: true}))}
	}
	in := input{from: q.top()}
	return q.endsAt(in, q.editCause(in, Inferred, Edit{Sign: NeverApplied}))
}

// likeliestKeys blames the input that best fits the instance's coming or going.
// A block that had no instance is more likely new, unless a switch stands for it.
func (q *question) likeliestKeys() []*Hop {
	sources := q.keySources()
	if len(sources) == 0 {
		return nil
	}
	best := sources[0]
	isFirst := q.resource.Action() == report.ActionCreate && !q.tenureOf(address.Level{Module: q.level.Module, Block: q.level.Block, Key: eval.AnyKey}).before && q.plan.Config.Owns(q.level.Module)
	if isFirst && (best.fit < FitsPartly || best.value.Kind != value.Bool) && q.lab == nil {
		return nil
	}
	if files := q.earlier().keyInputs[q.site.Address()].files; len(files) > 0 && best.fit < FitsPartly {
		return q.callCause(report.KindFileContent, files[0], Inferred)
	}
	return q.blame([]candidate{best})
}

// movedKey is for a value made from an instance key that a moved block changes.
func (q *question) movedKey() []*Hop {
	r := q.resource
	if r.Change == nil || r.Change.PreviousAddress == "" {
		return nil
	}
	previous, _ := address.Parse(r.Change.PreviousAddress)
	was, now := previous.Levels(), r.Levels()
	for i := 0; len(was) == len(now) && i < len(now); i++ {
		oldKey, _ := was[i].Key.Step()
		newKey, _ := now[i].Key.Step()
		if oldKey.Name == "" || oldKey == newKey || strings.ReplaceAll(q.Before.Text, oldKey.Name, newKey.Name) != q.After.Text || !q.After.IsScalar() {
			continue
		}
		keys := q.askAbout(eval.Site{Kind: eval.Each, Module: now[i].Module, Name: now[i].Block})
		if keys.level = now[i]; len(keys.keySources()) > 0 {
			return q.hop().toEach(SetFrom, Inferred, keys.blame(keys.keySources()[:1]))
		}
	}
	return nil
}

// isSwitchedOn reports whether the caller of a module passes a switch that gives a
// new resource its instance.
func (t *tracer) isSwitchedOn(r *plan.Resource) bool {
	kind, e := t.Planned.Repetition(r.Module, r.Block)
	if e == nil {
		return false
	}
	q := t.ask(attributeDiff{resource: r}).askAbout(eval.Site{Kind: kind, Module: r.Module, Name: r.Block})
	q.level = address.Level{Module: r.Module, Block: r.Block, Key: r.Key}
	sources := q.keySources()
	return len(sources) > 0 && sources[0].fit >= FitsPartly && sources[0].site.IsRootVariable() && sources[0].value.Kind == value.Bool
}

// keySources lists what may have changed a block's instances, best first: root
// variables, lookups, and the expressions that hold literals.
func (q *question) keySources() []candidate {
	isHidden := q.Planned.Meta(q.level.Module, q.level.Block) != nil && (q.level.Key != "" || q.resource.Action() != report.ActionCreate)
	if q.candidates != nil || q.definition().State != eval.Set && !isHidden {
		return q.candidates
	}
	site := *q.site
	site.Path = nil
	if q.earlier().keyInputs[site.Address()] == nil {
		q.earlier().keyInputs[site.Address()] = q.askAbout(site).inputs()
	}
	s, seen := q.earlier().keyInputs[site.Address()], map[*node]bool{}
	if q.definition().State != eval.Set && q.level.Key != "" { // A JSON plan omits one that refers to nothing.
		s = &inputs{top: s.top, notInInput: []*node{s.top}}
	}
	all := slices.DeleteFunc(q.listCandidates(s), func(c candidate) bool {
		repeats := c.isLiteral() && seen[c.from]
		seen[c.from] = seen[c.from] || c.isLiteral()
		return repeats
	})
	for _, n := range slices.Concat(s.notInInput, s.nodes[:min(len(s.nodes), plan.MaxSearch)]) {
		if !seen[n] && !n.site.IsRootVariable() && (n.definition.State != eval.Set || n.parent == nil || n.definition.IsConstant()) {
			seen[n], all = true, append(all, candidate{input: input{from: n, Role: n.Role}})
		}
	}
	all = slices.DeleteFunc(limit.First(all, plan.MaxSearch), func(c candidate) bool { return q.edits().made && q.baseClears(c) })
	for i := range all {
		c := &all[i]
		if c.isLiteral() {
			c.mark, c.value, c.Role = hcl.Range{}, c.from.definition.Value(), c.from.Role
		}
		c.fit = q.keyFit(*c)
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return q.keyRank(b) - q.keyRank(a) })
	q.candidates = all
	return all
}

// keyRank prefers a value that fits, and then what people edit most.
func (q *question) keyRank(c candidate) int {
	n := c.from
	isOwn := !c.isLiteral() || q.plan.Config.Owns(n.home())
	isHidden := c.isLiteral() && n.definition.State != eval.Set
	return 16*count(isOwn) + 4*int(min(c.fit, FitsPartly)) + 3*count(q.isBlamed(c)) + 2*count((!c.isLiteral() || n.isPlain && n.parent != nil) && !c.MayBeUnused) +
		count(!c.isLiteral() || n.parent != nil && !n.definition.IsDefault) - 3*count(c.MayBeUnused && !isHidden && c.fit < FitsPartly)
}

// keyFit says whether a value is what would give the instance, or take it away.
func (q *question) keyFit(c candidate) Fit {
	v, isNew := c.value, q.resource.Action() != report.ActionDelete && q.resource.Action() != report.ActionForget
	step, _ := q.level.Key.Step()
	size := len(v.Items()) + len(v.Fields())
	if v.Kind == value.Number {
		size, _ = strconv.Atoi(v.Text)
	}
	var fits bool
	switch {
	case v.Has(value.Unknown) || c.isLiteral() && c.from.parent == nil:
		return Possible
	case v.Kind == value.Bool || v.IsZero():
		fits = v.IsZero() != isNew
	case step.Name != "":
		return keyTextFit(v, strings.ToLower(step.Name), isNew)
	case v.Kind == value.String:
		return Possible
	default:
		stays := func(index int) bool {
			return q.tenureOf(address.Level{Module: q.level.Module, Block: q.level.Block, Key: address.KeyOf(value.Index(index))}).after
		}
		fits = stays(size-1) && !stays(size)
	}
	if fits {
		return FitsPartly
	}
	return Cleared
}

// keyTextFit goes by the names and texts in a value: one that gives a key holds a
// part of it, and one that lost a key holds the least of it.
func keyTextFit(v value.Value, key string, isNew bool) Fit {
	longest := 0
	note := func(text string) {
		if text = strings.ToLower(text); text == key || len(text) >= value.MinMention && strings.Contains(key, text) {
			longest = max(longest, len(text))
		}
	}
	v.Leaves(func(path value.Path, leaf value.Value) {
		for _, step := range path {
			note(step.Name)
		}
		for word := range strings.SplitSeq(leaf.Text, ",") {
			note(strings.TrimSpace(word))
		}
	})
	switch {
	case isNew && longest > 0, !isNew && longest == 0 && !v.IsScalar():
		return FitsPartly
	case isNew && !v.IsScalar():
		return Cleared
	default:
		return Possible
	}
}

// keysUnknown is one cause for the whole plan, as there is nothing to tell of each.
func (q *question) keysUnknown() []*Hop {
	hops := q.undetermined(NoKeys)
	hops[0].Cause.Group = ""
	return hops
}
