package textplan

import (
	"github.com/whyplan/whyplan/explain/internal/value"
)

// alignDrift makes the drift of a resource comparable with its change. Each of
// the two hides other attributes, and one that is hidden would read as a value
// that came from nowhere.
func (d *draft) alignDrift() {
	for _, drift := range d.plan.Drift {
		applied, refreshed := relabelled(drift.Before.Value(), "before", "applied"), relabelled(drift.After.Value(), "after", "before")
		if res := d.named[identity{address: drift.Address}]; res != nil && refreshed.Kind == value.Object {
			applied, refreshed = completed(applied, refreshed, res.change.Before.Value())
		}
		drift.Before, drift.After = value.Ready(applied), value.Ready(refreshed)
	}
}

// relabelled renames a side of the withheld values, in place. The refreshed
// value is the "after" of the drift and the "before" of the change.
func relabelled(v value.Value, from, to string) value.Value {
	if v.Kind == value.Withheld && v.Text == from {
		v.Text = to
	}
	for i := range v.Items() {
		v.Items()[i] = relabelled(v.Items()[i], from, to)
	}
	for i := range v.Fields() {
		v.Fields()[i].Value = relabelled(v.Fields()[i].Value, from, to)
	}
	return v
}

// completed adds to both sides of the drift what only the change shows.
func completed(applied, refreshed, shown value.Value) (_, _ value.Value) {
	switch {
	case applied.Kind == value.Absent && refreshed.Kind == value.Absent:
		return shown, shown
	case applied.Kind != shown.Kind || refreshed.Kind != shown.Kind:
	case shown.Kind == value.List && len(applied.Items()) == len(shown.Items()) && len(refreshed.Items()) == len(shown.Items()):
		for i, item := range shown.Items() {
			applied.Items()[i], refreshed.Items()[i] = completed(applied.Items()[i], refreshed.Items()[i], item)
		}
	case shown.Kind == value.Object:
		var was, is []value.Field
		for _, name := range value.Names(value.OfObject(namesOf(applied, refreshed)...), shown) {
			a, r := completed(applied.Get(name), refreshed.Get(name), shown.Get(name))
			was, is = withField(was, name, a), withField(is, name, r)
		}
		applied, refreshed = applied.WithFields(was), refreshed.WithFields(is)
	}
	return applied, refreshed
}

func namesOf(a, b value.Value) (fields []value.Field) {
	for _, name := range value.Names(a, b) {
		fields = append(fields, value.Field{Name: name})
	}
	return fields
}

func withField(fields []value.Field, name string, v value.Value) []value.Field {
	if v.Kind == value.Absent {
		return fields
	}
	return append(fields, value.Field{Name: name, Value: v})
}
