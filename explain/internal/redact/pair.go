package redact

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func (w walker) pair(g grade, before, after value.Value) (value.Value, value.Value) {
	old, oldHides := w.value(before, g)
	fresh, freshHides := w.value(after, g)
	if oldHides || freshHides {
		return w.mirror(side{before, old}, side{after, fresh}, 0)
	}
	return old, fresh
}

// side is a value and its redacted form.
type side struct{ raw, shown value.Value }

func (s side) index(i int) side { return side{s.raw.Index(i), s.shown.Index(i)} }

// deepestMirror bounds the nesting that is aligned. What is deeper and holds a
// secret is hidden whole.
const deepestMirror = 32

// mirror hides on each side what stands opposite a hidden part of the other.
func (w walker) mirror(a, b side, depth int) (value.Value, value.Value) {
	switch {
	case a.raw.Sensitive || b.raw.Sensitive:
		return w.opposite(a, b), w.opposite(b, a)
	case isBlankValue(a.raw) || isBlankValue(b.raw) || !concerns(a.shown) && !concerns(b.shown):
		return a.shown, b.shown
	case a.shown.Kind == value.Withheld || b.shown.Kind == value.Withheld || depth > deepestMirror:
		return w.opposite(a, b), w.opposite(b, a)
	case a.shown.Kind != b.shown.Kind:
		return w.unlike(a, b), w.unlike(b, a)
	case a.shown.Kind == value.Object:
		return w.mirrorObjects(a, b, depth+1)
	case a.shown.Kind == value.List:
		return w.mirrorLists(a, b, depth+1)
	default:
		return w.mirrorStrings(a, b, depth+1)
	}
}

func isBlankValue(v value.Value) bool { return v.IsEmpty() || v.Kind == value.Unknown }

// concerns reports whether a redacted value has a hidden part, or a mark on a
// part that has nothing to hide on this side.
func concerns(v value.Value) bool {
	return v.Sensitive || v.Kind == value.Withheld || countHidden(v.Text) > 0 || slices.ContainsFunc(v.Items(), concerns) ||
		slices.ContainsFunc(v.Fields(), func(field value.Field) bool { return concerns(field.Value) })
}

// opposite hides the whole of s, unless it only says where the secret is kept.
func (w walker) opposite(s, other side) value.Value {
	marked := other.raw.Sensitive || other.raw.Kind == value.Withheld
	if s.shown.Kind == value.Withheld || isBlankValue(s.raw) || !marked && s.raw.IsScalar() && !hides(s.shown) && (!isSecret(credential, s.raw.Text) || isPublicID(s.raw.Text)) {
		return s.shown
	}
	if w.learning && marked {
		w.learnValue(s.raw)
	} else if w.learning {
		w.learn(s.raw.Text, credential)
	}
	return w.withhold(s.raw)
}

// unlike handles a value that changes its type, so that no parts correspond.
func (w walker) unlike(s, other side) value.Value {
	if hides(s.shown) {
		return s.shown
	}
	return w.opposite(s, other)
}

func (w walker) mirrorObjects(a, b side, depth int) (value.Value, value.Value) {
	old, fresh := a.shown.Copy(), b.shown.Copy()
	for _, field := range a.raw.Fields() {
		name := w.key(field.Name)
		i, inOld := fieldIndex(old, name)
		if j, inNew := fieldIndex(fresh, name); inOld && inNew {
			x, y := &old.Fields()[i].Value, &fresh.Fields()[j].Value
			*x, *y = w.mirror(side{field.Value, *x}, side{b.raw.Get(field.Name), *y}, depth)
		}
	}
	return old, fresh
}

func fieldIndex(object value.Value, name string) (int, bool) {
	return slices.BinarySearchFunc(object.Fields(), name, func(f value.Field, name string) int { return strings.Compare(f.Name, name) })
}

func (w walker) mirrorLists(a, b side, depth int) (value.Value, value.Value) {
	old, fresh := a.shown.Copy(), b.shown.Copy()
	join := func(i, j int) { old.Items()[i], fresh.Items()[j] = w.mirror(a.index(i), b.index(j), depth) }
	var removed, added []int
	for _, m := range align.Items(a.raw.Items(), b.raw.Items()) {
		switch {
		case m.New == align.None:
			removed = append(removed, m.Old)
		case m.Old == align.None:
			added = append(added, m.New)
		default:
			join(m.Old, m.New)
		}
	}
	// Nothing tells which of the elements that left was the secret that came. Every
	// scalar could be; larger elements are taken in order.
	scalar := slices.IndexFunc(added, func(j int) bool { return isHiddenScalar(b.index(j)) })
	larger := slices.DeleteFunc(slices.Clone(added), func(j int) bool { return isHiddenScalar(b.index(j)) || !concerns(fresh.Items()[j]) })
	for _, i := range removed {
		switch {
		case hides(old.Items()[i]):
		case a.raw.Items()[i].IsScalar() && scalar >= 0:
			old.Items()[i] = w.opposite(a.index(i), b.index(added[scalar]))
		case len(larger) > 0 && a.raw.Items()[i].Kind == b.raw.Items()[larger[0]].Kind && !namedApart(a.raw.Items()[i], b.raw.Items()[larger[0]]):
			join(i, larger[0])
			larger = larger[1:]
		}
	}
	return old, fresh
}

// namedApart accepts elements that are different things, such as two variables
// of an environment.
func namedApart(a, b value.Value) bool { return a.Get("name").Text != b.Get("name").Text }

func isHiddenScalar(s side) bool {
	return s.raw.IsScalar() && s.shown.Kind == value.Withheld || s.raw.Kind == value.Unknown && s.raw.Sensitive
}

func (w walker) mirrorStrings(a, b side, depth int) (value.Value, value.Value) {
	if a.raw.Text == b.raw.Text {
		if countHidden(a.shown.Text) < countHidden(b.shown.Text) {
			return b.shown, b.shown
		}
		return a.shown, a.shown
	}
	oldDocument, oldIsJSON := w.document(a.raw.Text)
	newDocument, newIsJSON := w.document(b.raw.Text)
	if !oldIsJSON || !newIsJSON {
		return value.OfString(w.mirrorText(a.shown.Text, b.shown.Text)), value.OfString(w.mirrorText(b.shown.Text, a.shown.Text))
	}
	w.layer++
	oldShown, _ := w.value(oldDocument, ifGenerated)
	newShown, _ := w.value(newDocument, ifGenerated)
	oldShown, newShown = w.mirror(side{oldDocument, oldShown}, side{newDocument, newShown}, depth)
	old, fresh := string(appendJSON(nil, oldShown)), string(appendJSON(nil, newShown))
	if old == fresh {
		// The layout was the only difference, and one must be left.
		fresh += " "
	}
	return value.OfString(old), value.OfString(fresh)
}

// mirrorText hides the runs of text that stand where other has a placeholder.
func (w walker) mirrorText(text, other string) string {
	if countHidden(other) == 0 || outline(text) == outline(other) {
		return text
	}
	var found []finding
	for _, lines := range align.Lines(text, other) {
		mine, theirs := lines.Old.Of(text), lines.New.Of(other)
		if countHidden(theirs) == 0 {
			continue
		}
		for _, h := range align.Words(mine, theirs) {
			if part := h.Old.Of(mine); standsOpposite(part, h.New.Of(theirs)) {
				start := lines.Old.Start + h.Old.Start
				found = append(found, at(start, start+len(strings.TrimRight(part, "\n")), credential))
			}
		}
	}
	return replace(text, merged(found), func(visible string) string { return visible }, func(secret string) string {
		if w.learning && !strings.Contains(secret, " ") {
			w.learn(secret, credential)
		}
		return w.placeholder(secret)
	})
}

func standsOpposite(part, other string) bool {
	return countHidden(other) > countHidden(part) && strings.TrimSpace(part) != "" && !isTemplate(part)
}
