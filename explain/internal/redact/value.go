package redact

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Value is a value without its secrets. Only this package makes one, and the
// zero Value is absent.
type Value struct{ tree value.Value }

// Tree gives the value to read. Parts finds the placeholders in its strings.
func (v Value) Tree() value.Value { return v.tree }

// Hides reports whether any part is hidden.
func (v Value) Hides() bool { return hides(v.tree) }

// At returns a part of the value.
func (v Value) At(path value.Path) Value { return Value{v.tree.At(path)} }

// Embedded decodes a string that holds JSON.
func (v Value) Embedded() (Value, bool) {
	document, isJSON := v.tree.Embedded()
	return Value{document}, isJSON
}

// Path is a path whose keys are redacted as those of a Value are, so that it
// leads through one.
type Path value.Path

// Path hides the secrets in the keys of a path.
func (s *Secrets) Path(path value.Path) Path {
	redacted := Path(slices.Clone(path))
	for i := range redacted {
		redacted[i].Name = s.name(path[i].Name)
	}
	return redacted
}

func (p Path) String() string { return value.Path(p).String() }

// Object redacts both sides of a whole change.
func (s *Secrets) Object(change *plan.Change) (before, after Value) {
	whole := value.Pair{Before: change.Before.Value(), After: change.After.Value()}
	if change.Action() == report.ActionForget {
		whole.After = whole.Before
	}
	if hasWithheld(change) {
		whole.Before = whole.Before.Copy()
		for i, field := range whole.Before.Fields() {
			whole.Before.Fields()[i].Value.Sensitive = field.Value.Sensitive || isRecomputed(change, field.Name)
		}
	}
	return s.Part(nil, whole)
}

// maxSiblings bounds the members of an object that is read as a name and a value.
const maxSiblings = 20

// Part redacts the two sides of a part of a resource, which may be nil. What
// stands opposite a secret is hidden too, because it is the same secret before or
// after its rotation. Its siblings may be what shows it to be one, as with the
// value of a name/value pair.
func (s *Secrets) Part(r *plan.Resource, part value.Pair) (before, after Value) {
	redacted := func(p value.Pair) (Value, Value) {
		before, after := walker{Secrets: s}.pair(s.gradeOfPath(p.Path), p.Before, p.After)
		return Value{before}, Value{after}
	}
	if r == nil || r.Change == nil {
		return redacted(part)
	}
	part.Before.Sensitive = part.Before.Sensitive || hasWithheld(r.Change) && isRecomputed(r.Change, part.Path.Attribute())
	before, after = redacted(part)
	if len(part.Path) < 2 || before.Hides() || after.Hides() {
		return before, after
	}
	path, last := part.Path[:len(part.Path)-1], part.Path[len(part.Path)-1:]
	parent := value.Pair{Path: path, Before: r.Change.Before.Value().At(path), After: r.Change.After.Value().At(path)}
	if len(parent.Before.Fields())+len(parent.After.Fields()) > maxSiblings {
		return before, after
	}
	if was, is := redacted(parent); !was.At(last).Hides() && !is.At(last).Hides() {
		return before, after
	}
	part.Before.Sensitive, part.After.Sensitive = true, true
	return redacted(part)
}

// hasWithheld reports whether plan text hides a value of the object. Copies of
// it cannot be looked for, and the likeliest, such as an id or an ARN made from
// it, are the attributes that the provider works out anew.
func hasWithheld(change *plan.Change) bool {
	return change.Before.JSON == nil && change.Before.Value().Has(value.Withheld)
}

func isRecomputed(change *plan.Change, name string) bool {
	forces := func(path value.Path) bool { return path.Attribute() == name }
	return change.After.Value().Get(name).Kind == value.Unknown && !slices.ContainsFunc(change.ReplacePaths, forces)
}

func hides(v value.Value) bool {
	if v.Kind == value.Withheld || v.Sensitive && !isBlankValue(v) || countHidden(v.Text) > 0 {
		return true
	}
	return slices.ContainsFunc(v.Items(), hides) || slices.ContainsFunc(v.Fields(), func(field value.Field) bool {
		return HidesKey(field.Name) || hides(field.Value)
	})
}

// HidesKey reports whether a key of a Value has a hidden part.
func HidesKey(name string) bool { return strings.Contains(name, numberedLabel) }
