package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/whyplan/whyplan/explain/internal/schema"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Schema returns what the provider says of a resource's type, in the locked major
// version or else in the newest. It is nil for a type that is not covered.
func (p *Plan) Schema(r *Resource) *schema.Resource {
	provider, _, _ := strings.Cut(r.Type, "_")
	if r.Data || r.Change == nil {
		return nil
	}
	return r.Profile().Schema(p.Config.Locked(cmp.Or(r.Change.Provider, "/"+provider)))
}

// Declared returns what the provider says of the argument at a path.
func (p *Plan) Declared(r *Resource, path value.Path) (schema.Argument, bool) {
	if declared := p.Schema(r); declared != nil {
		return declared.Argument(path)
	}
	return schema.Argument{}, false
}

// MustBeWritten reports whether only the configuration can make a value unknown,
// as the provider never works it out.
func (p *Plan) MustBeWritten(r *Resource, path value.Path) bool {
	argument, found := p.Declared(r, path)
	return found && !argument.Computed && !argument.Nested
}

// Defaults says how the two sides of a difference stand to the provider's default.
type Defaults struct {
	// Release is the one whose default IsOld or IsNew.
	Release      string
	IsOld, IsNew bool
	// After and By are set if the default went from the old value to the new one,
	// in a release after the first and no later than the second.
	After, By string
}

// Defaults says nothing of a secret, which it would give away.
func (p *Plan) Defaults(r *Resource, d value.Pair) Defaults {
	argument, found := p.declaredOpenly(r, d)
	if !found {
		return Defaults{}
	}
	facts := Defaults{Release: p.Schema(r).Release, IsOld: argument.Default.Is(d.Before), IsNew: argument.Default.Is(d.After)}
	if !facts.IsNew {
		return facts
	}
	from, to, _ := p.ProviderUpgrade(r)
	for _, change := range schema.DefaultChanges(r.Type, d.Path) {
		after, by := later(change.From, from), earlier(change.To, to)
		if value.Alike(change.Old, d.Before) && value.Alike(change.New, d.After) && isEarlier(after, by) {
			facts.After, facts.By = after, by
		}
	}
	return facts
}

// IsNoDefault reports whether no covered release gives the new value by itself. It says nothing of a secret.
func (p *Plan) IsNoDefault(r *Resource, d value.Pair) bool {
	_, found := p.declaredOpenly(r, d)
	return found && !slices.ContainsFunc(schema.History(r.Type), func(release *schema.Resource) bool {
		then, exists := release.Argument(d.Path)
		return exists && (then.Computed || !then.Default.Determined || then.Default.Is(d.After))
	})
}

func (p *Plan) declaredOpenly(r *Resource, d value.Pair) (schema.Argument, bool) {
	argument, found := p.Declared(r, d.Path)
	return argument, found && !argument.Sensitive && !d.Before.Sensitive && !d.After.Sensitive
}

// isEarlier is false unless both are versions.
func isEarlier(a, b string) bool {
	first, errA := version.NewVersion(a)
	second, errB := version.NewVersion(b)
	return errA == nil && errB == nil && first.LessThan(second)
}

func later(covered, locked string) string {
	if isEarlier(covered, locked) {
		return locked
	}
	return covered
}

func earlier(covered, locked string) string {
	if isEarlier(locked, covered) {
		return locked
	}
	return covered
}

// Forces says whether the provider replaces a resource for the difference at a
// path. In a block, the part that is most apt to force decides.
func (p *Plan) Forces(r *Resource, path value.Path) schema.Forcing {
	argument, _ := p.Declared(r, path)
	d := r.Diff(path)
	var steps []value.Step
	switch {
	case !argument.Nested:
		return argument.Forces
	case d.Before.Kind == value.Object && d.After.Kind == value.Object:
		for name := range value.Members(d.Before, d.After) {
			steps = append(steps, value.Name(name))
		}
	case d.Before.IsBlocks() && len(d.Before.Items()) == len(d.After.Items()):
		for i := range d.Before.Items() {
			steps = append(steps, value.Index(i))
		}
	default:
		return argument.Forces
	}
	order, worst := []schema.Forcing{schema.Updates, schema.ForcingNotDetermined, schema.ForcesSometimes, schema.Forces}, 0
	for _, step := range steps {
		part := r.Diff(path.With(step))
		if !value.IsEffect(part.Before, part.After) || part.After.Kind == value.Unknown && p.MustBeWritten(r, part.Path) {
			worst = max(worst, slices.Index(order, p.Forces(r, part.Path)))
		}
	}
	return order[worst]
}
