package cost

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// likeness says whether the old and the new object have the same identity.
type likeness int

const (
	different likeness = iota
	// perhaps is an identity that is unknown or hidden, for whatever reason.
	perhaps
	// probably is an identity that is unknown only because a read is deferred.
	probably
	same
)

// sameness is the least likeness among some attributes, and the one that has it.
type sameness struct {
	likeness
	open value.Path
}

// compare takes attributes, or patterns for the forcing ones.
func (loss *Loss) compare(attributes []string, after value.Value) sameness {
	if slices.Contains(attributes, "*") && isRenamed(loss.change) {
		return sameness{likeness: different}
	}
	least := sameness{likeness: same}
	for _, attribute := range attributes {
		for _, path := range loss.expand(attribute) {
			if found := loss.likenessAt(path, after.At(path)); found < least.likeness {
				least = sameness{found, path}
			}
		}
	}
	return least
}

func (loss *Loss) expand(attribute string) (paths []value.Path) {
	if !strings.Contains(attribute, "*") {
		return []value.Path{address.Steps(attribute)}
	}
	if loss.replacement == nil {
		return nil
	}
	for _, path := range loss.replacement.Forcing {
		if (providers.Names{attribute}).Match(path.Attribute()) && !slices.ContainsFunc(paths, path.HasPrefix) && len(paths) < maxCompared {
			paths = append(paths, path[:1])
		}
	}
	return paths
}

// maxCompared bounds the forcing attributes and the elements that are compared.
const maxCompared = 200

func (loss *Loss) likenessAt(path value.Path, fresh value.Value) likeness {
	old := loss.change.Before.Value().At(path)
	switch {
	case fresh.Has(value.Unknown):
		return loss.likenessOfUnknown(path)
	case overlap(old, fresh):
		return same
	case old.Kind == value.Withheld || fresh.Kind == value.Withheld:
		return perhaps
	default:
		return different
	}
}

func (loss *Loss) likenessOfUnknown(path value.Path) likeness {
	if loss.replacement == nil {
		return perhaps
	}
	// An attribute that is unknown and forces nothing is one that the provider
	// fills in again, such as the default project.
	found := same
	if len(loss.change.ReplacePaths) == 0 {
		found = perhaps
	}
	for _, trigger := range loss.replacement.Triggers {
		if len(trigger.Path) > 0 && trigger.Path.Overlaps(path) {
			found = min(found, likenessAfter(trigger))
		}
	}
	return found
}

func likenessAfter(trigger trace.Trigger) likeness {
	source := replacedSource(trigger)
	switch {
	case source != nil && identifies(source.Path) && isRenamed(source.Resource.Change):
		return different
	case source == nil && trigger.Hop.Cause.Kind.Cause() == report.CauseDataSourceUnknown:
		return probably
	default:
		return perhaps
	}
}

// replacedSource returns the hop of another new object that the value comes
// straight from, whose id will differ whatever the root cause is.
func replacedSource(trigger trace.Trigger) *trace.Hop {
	for hop, steps := trigger.Hop.Next, 0; hop != nil && hop.Cause == trigger.Hop.Cause && steps < maxCompared; hop, steps = hop.Next, steps+1 {
		if hop.Resource == nil || hop.Resource.Change == nil || hop.Resource == trigger.Hop.Resource {
			continue
		}
		if hop.Resource.Action() == report.ActionReplace {
			return hop
		}
		break
	}
	return nil
}

// identifies holds for the attributes that cannot stay the same under another name.
func identifies(path value.Path) bool {
	return slices.Contains([]string{"id", "arn", "url", "self_link", "name", "bucket"}, path.Attribute())
}

// isRenamed reports whether the plan shows both names of an object, and they differ.
func isRenamed(change *plan.Change) bool {
	return slices.ContainsFunc([]string{"name", "name_prefix", "bucket", "bucket_prefix"}, func(attribute string) bool {
		old, fresh := change.Before.Value().Get(attribute), change.After.Value().Get(attribute)
		// Many services take names that differ only in case for the same.
		return old.Kind == value.String && fresh.Kind == value.String && old.Text != "" && fresh.Text != "" && !strings.EqualFold(old.Text, fresh.Text)
	})
}

// overlap reports whether two values cover some of the same ground. An empty
// list of names stands for all of them, as the objects of a grant do.
func overlap(old, fresh value.Value) bool {
	if value.Alike(old, fresh) {
		return true
	}
	if old.Kind != value.List && fresh.Kind != value.List {
		return false
	}
	if old.IsEmpty() || fresh.IsEmpty() {
		return old.Index(0).Kind != value.Object && fresh.Index(0).Kind != value.Object
	}
	return slices.ContainsFunc(old.Items()[:min(len(old.Items()), maxCompared)], func(item value.Value) bool {
		return slices.ContainsFunc(fresh.Items(), func(other value.Value) bool { return value.Alike(item, other) })
	})
}

// condition words what has to hold for the two objects to be the same.
func (s sameness) condition() prose.Text {
	open := prose.Code(s.open.String())
	switch s.likeness {
	case probably:
		return prose.Say(" That holds if {} comes out as before, which is likely: it is unknown only because a read is deferred.", open)
	case perhaps:
		return prose.Say(" That holds only if {} comes out as before, which the plan does not show.", open)
	default:
		return nil
	}
}
