package repeats

import (
	"slices"
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Agree reports whether no value that a plan's text shows is contradicted by a
// fuller form. The text hides, reorders and reformats, which is no contradiction.
func Agree(text, fuller *plan.Plan) bool {
	changes := make(map[[2]address.Name]*plan.Change, len(fuller.Changes))
	for _, change := range fuller.Changes {
		changes[[2]address.Name{change.Address, change.Deposed}] = change
	}
	for _, change := range text.Changes {
		other := changes[[2]address.Name{change.Address, change.Deposed}]
		if other != nil && (!fits(change.Before.Value(), other.Before.Value()) || !fits(change.After.Value(), other.After.Value())) {
			return false
		}
	}
	for _, output := range text.Outputs {
		at := slices.IndexFunc(fuller.Outputs, func(other *plan.Output) bool { return other.Name == output.Name })
		if at >= 0 && !fits(output.After.Value(), fuller.Outputs[at].After.Value()) {
			return false
		}
	}
	return true
}

// longestSearched bounds the lists in which an element is looked for everywhere.
const longestSearched = 200

func fits(shown, whole value.Value) bool {
	switch {
	case shown.Kind == value.Object && whole.Kind == value.Object:
		return !slices.ContainsFunc(shown.Fields(), func(f value.Field) bool { return !fits(f.Value, whole.Get(f.Name)) })
	case shown.Kind == value.List && whole.Kind == value.List && len(whole.Items()) > 0 && len(whole.Items()) <= longestSearched:
		return !slices.ContainsFunc(shown.Items(), func(item value.Value) bool {
			return !slices.ContainsFunc(whole.Items(), func(other value.Value) bool { return fits(item, other) })
		})
	case shown.IsScalar() && whole.IsScalar():
		return shown.Text == whole.Text || respells(shown, whole)
	default:
		return true
	}
}

func respells(shown, whole value.Value) bool {
	if shown.Kind == value.Number {
		a, _ := strconv.ParseFloat(shown.Text, 64)
		b, err := strconv.ParseFloat(whole.Text, 64)
		return err == nil && a == b
	}
	if inner, isJSON := shown.Embedded(); isJSON {
		other, isJSON := whole.Embedded()
		return isJSON && fits(inner, other)
	}
	// A CI system masks its secrets with stars, and the text leaves out unchanged lines.
	return strings.Contains(shown.Text, "***") || shown.Partial || slices.Equal(strings.Fields(shown.Text), strings.Fields(whole.Text))
}
