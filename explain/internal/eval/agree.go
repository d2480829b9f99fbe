package eval

import (
	"github.com/whyplan/whyplan/explain/internal/functions"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// maxUnordered bounds the search for elements that are out of order.
const maxUnordered = 200

// Agrees reports whether a provider could hold stored for what a configuration
// wrote: it may add members to objects, reorder sets, lay JSON out anew
// and keep only the SHA-1 of a script.
// What is unknown on either side agrees with anything.
func Agrees(written, stored value.Value) bool {
	switch {
	case written.Kind == value.Unknown || stored.Kind == value.Unknown || value.Alike(written, stored):
		return true
	case written.Kind == value.Object && stored.Kind == value.Object:
		for _, field := range written.Fields() {
			if !field.Value.IsNull() && !Agrees(field.Value, stored.Get(field.Name)) {
				return false
			}
		}
		return true
	case written.Kind == value.List && stored.Kind == value.List:
		return elementsAgree(written.Items(), stored.Items())
	case written.Kind == value.List && stored.Kind == value.Object:
		return len(written.Items()) == 1 && Agrees(written.Items()[0], stored)
	case written.Kind == value.Object && stored.Kind == value.List:
		return len(stored.Items()) == 1 && Agrees(written, stored.Items()[0])
	}
	if digest := functions.OfFile("filesha1"); len(stored.Text) == 40 && digest([]byte(written.Text)).AsString() == stored.Text {
		return true
	}
	innerWritten, isJSON := written.Embedded()
	if !isJSON {
		return false
	}
	innerStored, isJSON := stored.Embedded()
	return isJSON && Agrees(innerWritten, innerStored)
}

func elementsAgree(written, stored []value.Value) bool {
	if len(written) != len(stored) {
		return false
	}
	used := make([]bool, len(stored))
	for i, element := range written {
		found := false
		for offset := 0; !found && offset < min(len(stored), maxUnordered); offset++ {
			if j := (i + offset) % len(stored); !used[j] && Agrees(element, stored[j]) {
				used[j], found = true, true
			}
		}
		if !found {
			return false
		}
	}
	return true
}
