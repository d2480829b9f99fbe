package plan

import (
	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Resource is all that a plan knows of the current object of one instance. Any
// of its parts may be nil.
type Resource struct {
	Address address.Name
	address.Instance
	Change, Drift   *Change
	State, Previous *Object

	profiles *providers.Profiles
}

// Profile returns what whyplan knows of the resource's type.
func (r *Resource) Profile() *providers.Profile { return r.profiles.Of(r.Type) }

// Action is the planned action, or none.
func (r *Resource) Action() report.Action {
	if r.Change == nil {
		return report.ActionNone
	}
	return r.Change.Action()
}

// IsActive reports whether the resource can pass a change on.
func (r *Resource) IsActive() bool {
	return r.Data || r.Drift != nil || r.Action() != report.ActionNone
}

// IsPending reports whether it is a managed resource that the plan changes.
func (r *Resource) IsPending() bool { return !r.Data && r.Action() != report.ActionNone }

// IsModified reports whether the plan updates or replaces it.
func (r *Resource) IsModified() bool {
	return r.Action() == report.ActionUpdate || r.Action() == report.ActionReplace
}

// IsImported reports whether this plan imports it, or the input shows its import.
func (r *Resource) IsImported() bool {
	return r.Change != nil && (r.Change.Importing || r.Change.ImportedBefore)
}

// Diff returns the refreshed and the planned value at a path.
func (r *Resource) Diff(path value.Path) value.Pair {
	return value.Pair{Path: path, Before: r.Refreshed().At(path), After: r.Planned().At(path)}
}

// Planned returns the value that references to the instance will get.
func (r *Resource) Planned() value.Value {
	switch {
	case r.Change != nil:
		return r.Change.After.Value()
	case r.State != nil:
		return r.State.Values.Value()
	case r.Drift != nil:
		return r.Drift.After.Value()
	default:
		return value.Value{}
	}
}

// Refreshed returns the value that the plan starts from. For a data source
// that is the previous run's answer, which only a saved plan has.
func (r *Resource) Refreshed() value.Value {
	switch {
	case r.Data && r.Previous != nil:
		return r.Previous.Values.Value()
	case r.Data:
		return value.Value{}
	case r.Change != nil:
		return r.Change.Before.Value()
	default:
		return r.Planned()
	}
}

// Applied returns the value that the last apply left.
func (r *Resource) Applied() value.Value {
	if r.Drift != nil && !r.Data {
		return r.Drift.Before.Value()
	}
	return r.Refreshed()
}

// Addresses lists the addresses of resources.
func Addresses(resources []*Resource) []address.Name {
	names := make([]address.Name, len(resources))
	for i, r := range resources {
		names[i] = r.Address
	}
	return names
}
