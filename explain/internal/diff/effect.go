package diff

import "github.com/whyplan/whyplan/explain/internal/value"

// isEffect reports whether a difference comes from the replacement alone: the
// new object has yet to be given its computed values and its zero values.
func isEffect(before, after value.Value) bool {
	switch {
	case after.Kind == value.Unknown, isZero(before) && after.IsEmpty(), before.IsEmpty() && after.IsEmpty():
		return true
	case after.Kind == value.Object && (before.Kind == value.Object || before.IsNull()):
		for _, name := range value.Names(before, after) {
			if !isEffect(before.Get(name), after.Get(name)) {
				return false
			}
		}
		return true
	case after.Kind == value.List && len(before.Items) == len(after.Items):
		for i := range after.Items {
			if !isEffect(before.Items[i], after.Items[i]) {
				return false
			}
		}
		return true
	default:
		return value.Equal(before, after)
	}
}

func isZero(v value.Value) bool {
	return v.Kind == value.Bool && v.Text == "false" || v.Kind == value.Number && v.Text == "0"
}
