package advice

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// rename is a destroy and a create that may be one object.
type rename struct {
	from, to *plan.Resource
	// name leads to the name that both have, if they have one.
	name      value.Path
	differing []string
	// shared counts the arguments in which both have the same text.
	shared int
}

var versionSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_v\d+(beta\d+)?$`) })

// family is the same for types that manage the same objects.
func family(resourceType string) string {
	for _, successor := range knowledge().Successors {
		if rest, found := strings.CutPrefix(resourceType, successor.Old); found {
			return successor.New + rest
		}
	}
	return versionSuffix().ReplaceAllString(resourceType, "")
}

var namePaths = sync.OnceValue(func() (paths []value.Path) {
	for _, path := range knowledge().Names.Paths {
		paths = append(paths, address.Steps(path))
	}
	return paths
})

// compare returns nil for two objects that differ in anything that could tell
// them apart. With a name in common, they may differ in labels and in one size
// or switch; text is not let pass, since it may say where the object lives.
func compare(from, to *plan.Resource) *rename {
	old, fresh := from.Refreshed(), to.Planned()
	r := &rename{from: from, to: to}
	if !r.compareNames(old, fresh) {
		return nil
	}
	settings := 0
	for _, name := range value.Names(old, fresh) {
		was, is := old.Get(name), fresh.Get(name)
		switch {
		case is.Kind == value.String && is.Text != "" && value.Equal(was, is):
			r.shared++
		case was.Kind == value.Withheld || is.Kind == value.Withheld || agree(was, is) || name == "id" && is.IsNull():
		case from.Type != to.Type && (was.IsNull() || is.IsNull()):
		case slices.Contains(knowledge().Cosmetic.Attributes, name):
			r.differing = append(r.differing, name)
		case isSetting(was) && isSetting(is) && !strings.HasSuffix(name, "_id") && settings == 0:
			r.differing, settings = append(r.differing, name), 1
		default:
			return nil
		}
	}
	if r.name == nil && (len(r.differing) > 0 || from.Type != to.Type || !r.isPlausibleUnnamed()) {
		return nil
	}
	return r
}

func (r *rename) compareNames(old, fresh value.Value) bool {
	for _, path := range namePaths() {
		was, is := old.At(path), fresh.At(path)
		switch {
		case was.Kind != value.String || is.Kind != value.String || was.Text == "":
		case was.Text != is.Text:
			return false
		case r.name == nil:
			r.name = path
		}
	}
	return true
}

// agree lets a stored zero stand for an argument that is not set.
func agree(was, is value.Value) bool {
	if is.IsNull() && (was.Text == "false" || was.Text == "0") {
		return true
	}
	isMap := is.Kind == value.Object && !is.Has(value.Unknown)
	return eval.Agrees(is, was) && (!isMap || eval.Agrees(was, is))
}

func isSetting(v value.Value) bool {
	return v.Kind == value.Bool || v.Kind == value.Number || v.IsNull()
}

// isPlausibleUnnamed goes by the addresses of objects that have no name. One key
// that goes and another that comes are two objects, as with a password for each user.
func (r *rename) isPlausibleUnnamed() bool {
	const fewestShared = 2
	if address.WithoutKeys(r.from.Address) == address.WithoutKeys(r.to.Address) {
		return repetition(r.from) != repetition(r.to)
	}
	return r.from.Block == r.to.Block || r.shared >= fewestShared && trace.HasAPI(r.to.Type)
}

// repetition spells out whether each level of an address has count, for_each or neither.
func repetition(r *plan.Resource) string {
	kinds := ""
	for _, call := range append(address.Calls(r.Module), address.Call{Key: r.Key}) {
		switch {
		case call.Key == "":
			kinds += "-"
		case strings.HasPrefix(call.Key, `["`):
			kinds += "k"
		default:
			kinds += "n"
		}
	}
	return kinds
}
