package moves

import (
	"slices"
	"strings"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Rename is a destroy and a create that may be one object.
type Rename struct {
	From, To *plan.Resource
	// Name leads to the name that both have, if they have one.
	Name      value.Path
	Differing []string
	// shared counts the arguments in which both have the same text.
	shared int
}

var namePaths = sync.OnceValue(func() (paths []value.Path) {
	for _, path := range providers.Conventions().Names.Words {
		paths = append(paths, address.Steps(path))
	}
	return paths
})

// compare returns nil for two objects that differ in anything that could tell
// them apart. With a name in common, they may differ in labels and in one size
// or switch; text is not let pass, since it may say where the object lives.
func compare(from, to *plan.Resource) *Rename {
	before, after := from.Refreshed(), to.Planned()
	r := &Rename{From: from, To: to}
	if !r.compareNames(before, after) {
		return nil
	}
	settings := 0
	for _, name := range value.Names(before, after) {
		was, is := before.Get(name), after.Get(name)
		switch {
		case is.Kind == value.String && is.Text != "" && value.Equal(was, is):
			r.shared++
		case was.Kind == value.Withheld || is.Kind == value.Withheld || agree(was, is) || name == "id" && is.IsNull():
		case from.Type != to.Type && (was.IsNull() || is.IsNull()):
		case providers.Conventions().Cosmetic.Has(name):
			r.Differing = append(r.Differing, name)
		case isSetting(was) && isSetting(is) && !strings.HasSuffix(name, "_id") && settings == 0:
			r.Differing, settings = append(r.Differing, name), 1
		default:
			return nil
		}
	}
	if r.Name == nil && (len(r.Differing) > 0 || from.Type != to.Type || !r.isPlausibleUnnamed()) {
		return nil
	}
	return r
}

func (r *Rename) compareNames(before, after value.Value) bool {
	for _, path := range namePaths() {
		was, is := before.At(path), after.At(path)
		switch {
		case was.Kind != value.String || is.Kind != value.String || was.Text == "":
		case was.Text != is.Text:
			return false
		case r.Name == nil:
			r.Name = path
		}
	}
	return true
}

// agree lets a stored zero stand for an argument that is not set.
func agree(was, is value.Value) bool {
	if is.IsNull() && was.IsZero() {
		return true
	}
	isMap := is.Kind == value.Object && !is.Has(value.Unknown)
	return eval.Agrees(is, was) && (!isMap || eval.Agrees(was, is))
}

func isSetting(v value.Value) bool {
	return v.Kind == value.Bool || v.Kind == value.Number || v.IsNull()
}

// isPlausibleUnnamed goes by the addresses of objects that have no name. One key
// that goes and another that comes are two objects, as with a password for each user,
// unless both join the same two things.
func (r *Rename) isPlausibleUnnamed() bool {
	const minShared = 2
	if r.From.Keyless == r.To.Keyless {
		// A grant or an association is no more than the things that it joins.
		profile := r.To.Profile()
		joins := profile.Shared != nil || profile.Rating != nil && profile.Rating.Cost == report.CostAccess || strings.HasSuffix(r.To.Type, "_association")
		return repetition(r.From) != repetition(r.To) || r.shared >= minShared && r.To.Profile().HasAPI() && !r.hasUnknownArgument() || joins && r.shared >= minShared
	}
	return r.From.Block == r.To.Block || r.shared >= minShared && r.To.Profile().HasAPI()
}

// repetition spells out whether each level of an address has count, for_each or neither.
func repetition(r *plan.Resource) string {
	kinds := ""
	for _, call := range append(r.Module.Calls(), address.Call{Key: r.Key}) {
		switch {
		case call.Key == "":
			kinds += "-"
		case strings.HasPrefix(string(call.Key), `["`):
			kinds += "k"
		default:
			kinds += "n"
		}
	}
	return kinds
}

// hasUnknownArgument reports whether a text of the old object, other than its id,
// is unknown in the new one.
func (r *Rename) hasUnknownArgument() bool {
	return slices.ContainsFunc(r.To.Planned().Fields(), func(field value.Field) bool {
		return field.Value.Has(value.Unknown) && !providers.Conventions().IDs.Has(field.Name) && !r.From.Refreshed().Get(field.Name).IsZero()
	})
}
