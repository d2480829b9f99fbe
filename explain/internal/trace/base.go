package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// comparison is what the base revision says about one part.
type comparison struct {
	// made is set when there is a base that has the resource.
	made  bool
	found []edit
	// verified is set when the base gives the last applied value and the sources
	// the planned one, so that the edits account for the whole difference.
	verified bool
	// equal is set when both revisions are known to give the same value, but for
	// the variables that no file sets.
	equal bool
}

func (c comparison) unchanged() bool { return c.equal && len(c.found) == 0 }

// switchesOn reports whether an edited variable or local is what brings the new
// resources in, so that they are no cause of their own.
func (c comparison) switchesOn(links []link) bool {
	return c.verified && !slices.ContainsFunc(links, func(l link) bool { return l.resource.Data || !l.isNew() }) &&
		!slices.ContainsFunc(c.found, func(e edit) bool { return !e.evaluated || e.node.parent == nil })
}

// edit is an expression, or a root variable, that the change gave a new value.
type edit struct {
	node *node
	mark hcl.Range
	// Values holds what the two revisions give there, for the same inputs.
	Values
	// evaluated is false when only the text is known to differ.
	evaluated bool
	// dropped is set for a module argument that is no longer passed.
	dropped bool
}

// compareWithBase evaluates both revisions against the last applied resources,
// so that any difference between them is an edit.
func (t *tracer) compareWithBase(p part, definition eval.Definition) comparison {
	r := p.resource
	if t.Base == nil || !definition.Exact {
		return comparison{}
	}
	instance := r.Instance
	if r.Change != nil && r.Change.PreviousAddress != "" {
		previous, _ := address.Parse(r.Change.PreviousAddress)
		if address.WithoutKeys(previous.Module) != address.WithoutKeys(r.Module) {
			return comparison{} // Its variables and locals are others now, and cannot be compared by name.
		}
		if t.Base.Resource(previous) != nil {
			instance = previous
		}
	}
	was := t.Base.Argument(instance, p.oldPath, r.Applied())
	if was.State == eval.Unseen || !was.Exact {
		return comparison{}
	}
	steps := min(covers(was, p), covers(definition, p))
	if steps < len(p.Path) {
		was = t.Base.Argument(instance, p.oldPath[:steps], r.Applied())
		definition = t.Planned.Argument(r.Instance, p.Path[:steps], r.Planned())
	}
	c := comparison{made: true}
	var whole bool
	c.found, whole = t.findEdits(argumentNode(p, definition), was)
	old, now := was.Value(), definition.In(t.Applied).Value()
	c.equal = whole && !old.Has(value.Unknown) && value.Equal(old, now) && t.baseShows(p, definition)
	applied := r.Applied().At(p.oldPath[:steps])
	c.verified = len(c.found) > 0 && whole && !old.Has(value.Unknown) && eval.Agrees(old, applied) &&
		(now.IsNull() || eval.Agrees(definition.Value(), r.Planned().At(p.Path[:steps])))
	return c
}

func covers(definition eval.Definition, p part) int {
	if definition.State == eval.Unset {
		return len(p.Path)
	}
	return definition.Covers
}

// baseShows reports whether the base holds every module that feeds the part.
func (t *tracer) baseShows(p part, definition eval.Definition) bool {
	s := t.survey(p, definition, nil, true)
	for _, l := range slices.Concat(s.literals, s.variables, s.attributes, []lead{{from: s.top}}) {
		for n := l.from; n != nil; n = n.parent {
			if !t.Base.Knows(n.home()) {
				return false
			}
		}
	}
	return !s.partial
}

// findEdits follows the values that differ between the revisions, down to the
// expressions that differ themselves. It reports whether it got everywhere.
func (t *tracer) findEdits(top *node, topWas eval.Definition) (edits []edit, whole bool) {
	queue, seen := []*node{top}, map[string]bool{}
	for i := 0; i < len(queue) && i < mostNodes; i++ {
		n, was := queue[i], topWas
		if i > 0 {
			was = t.Base.Define(n.site)
		}
		now := n.definition.In(t.Applied)
		if was.State == eval.Unseen && (n.site.Kind != eval.Variable || t.Base.Module(n.site.Module).Variables[n.site.Name] == nil) {
			was = now.In(t.Base) // The name is new, so the edit is where it is used.
		}
		old, fresh := was.Value(), now.Value()
		if value.Equal(old, fresh) || now.State == eval.Unseen {
			continue
		}
		if e, differs := t.ownEdit(n, now, was, Values{Before: old, After: fresh}); differs {
			edits = append(edits, e)
		}
		if !n.site.IsRootVariable() {
			queue = append(queue, t.editedInputs(n, now, seen)...)
		}
	}
	return edits, len(queue) <= mostNodes && !t.Exhausted()
}

func (t *tracer) editedInputs(n *node, now eval.Definition, seen map[string]bool) (next []*node) {
	for _, input := range now.Derive(eval.Focus{Against: t.Base}).Inputs {
		if key := input.String(); input.Kind != eval.Attribute && !seen[key] {
			seen[key] = true
			definition := t.Planned.Define(input.Site)
			next = append(next, &node{
				site: input.Site, definition: definition, parent: n, mark: input.Mark, Role: n.lead(input.Role, input.Mark).Role,
				rough: n.rough || !definition.Exact && !input.IsRootVariable(),
			})
		}
	}
	return next
}

// ownEdit tries the new expression on the old inputs. If it still gives the old
// value, it was at most rearranged.
func (t *tracer) ownEdit(n *node, now, was eval.Definition, values Values) (edit, bool) {
	e := edit{node: n, Values: values, dropped: now.IsDefault && !was.IsDefault}
	tried := values.After
	if !n.site.IsRootVariable() {
		tried = now.In(t.Base).Value()
	}
	if value.Equal(tried, values.Before) {
		return e, false
	}
	written, before := now.Derive(eval.Focus{}), was.Derive(eval.Focus{})
	e.evaluated = !tried.Has(value.Unknown) && !values.Before.Has(value.Unknown)
	e.mark = editedMark(written, before)
	return e, e.evaluated || now.Exact && was.Exact && written.Signature() != before.Signature()
}

// editedMark points at the first literal or reference that the base does not have.
func editedMark(now, was eval.Derivation) hcl.Range {
	old := map[string]int{}
	for _, literal := range was.Literals {
		old[literal.Value.Text]++
	}
	for _, input := range was.Inputs {
		old[input.String()]++
	}
	for _, selectors := range []bool{false, true} {
		for _, literal := range now.Literals {
			if literal.Selector != selectors {
				continue
			}
			if old[literal.Value.Text]--; old[literal.Value.Text] < 0 {
				return literal.Mark
			}
		}
		for _, input := range now.Inputs {
			if input.Selector == selectors && old[input.String()] == 0 {
				return input.Mark
			}
		}
	}
	return now.Mark
}
