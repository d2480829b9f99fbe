package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// attributeDiff is an attribute of a resource, or a piece of one, from its
// refreshed value to its planned one.
type attributeDiff struct {
	resource *plan.Resource
	value.Pair
	// oldPath leads to Before. It differs from Path where a set was reordered.
	oldPath value.Path
	forces  bool
}

func (t *tracer) diff(r *plan.Resource, path value.Path) attributeDiff {
	return attributeDiff{r, r.Diff(path), path, slices.ContainsFunc(t.forcingPaths(r), path.Overlaps)}
}

func (d attributeDiff) unknown() bool { return d.After.Has(value.Unknown) }

func (d attributeDiff) subject() address.Name { return d.resource.Address.At(d.Path) }

func (d attributeDiff) hop() Hop {
	return Hop{Subject: d.subject(), Resource: d.resource, Pair: d.Pair}
}

func (d attributeDiff) member(before, after value.Step) attributeDiff {
	d.Pair = value.Pair{Path: d.Path.With(after), Before: d.Before.At(value.Path{before}), After: d.After.At(value.Path{after})}
	d.oldPath = d.oldPath.With(before)
	return d
}

// cutAtResize cuts a path at the first block that was added or removed. What
// differs inside it, defaults included, differs only because of that.
func cutAtResize(r *plan.Resource, path value.Path) value.Path {
	for i := 1; i < len(path) && !r.Data && r.Action() != report.ActionCreate; i++ {
		list := r.Diff(path[:i])
		resized := len(list.Before.Items()) != len(list.After.Items()) || list.Before.IsEmpty() != list.After.IsEmpty()
		if resized && list.After.Kind != value.Unknown && !list.After.Partial {
			return path[:i]
		}
	}
	return path
}

// maxPieces bounds the pieces of one attribute that are traced one by one.
const maxPieces = 12

// changedPieces narrows an attribute to the pieces that differ. Effects of the
// replacement count only if nothing else differs.
func (t *tracer) changedPieces(whole attributeDiff) []attributeDiff {
	var own, effects []attributeDiff
	whole.descend(func(d attributeDiff) {
		if len(d.Path) > len(whole.Path) && (t.isEffect(d) || t.ignores(d.resource, d.Path)) {
			effects = limit.Append(effects, d, maxPieces)
		} else {
			own = limit.Append(own, d, maxPieces)
		}
	})
	switch {
	case len(own) > 0:
		return own
	case len(effects) > 0:
		return effects
	default:
		return []attributeDiff{whole}
	}
}

// isEffect adds the configuration to value.IsEffect: an unknown value is the
// provider's only if it is a member of a block that does not set it.
func (t *tracer) isEffect(d attributeDiff) bool {
	if d.After.Kind != value.Unknown {
		return d.After.IsNull() && value.IsEffect(d.Before, d.After)
	}
	return slices.ContainsFunc(d.Path, func(step value.Step) bool { return step.IsIndex }) && !t.isSet(d.resource, d.Path) &&
		!t.plan.MustBeWritten(d.resource, d.Path)
}

func (d attributeDiff) descend(visit func(attributeDiff)) {
	switch {
	case value.Alike(d.Before, d.After):
	case d.Before.Kind == value.Object && d.After.Kind == value.Object:
		for name := range value.Members(d.Before, d.After) {
			d.member(value.Name(name), value.Name(name)).descend(visit)
		}
	case d.Before.IsBlocks() && d.After.IsBlocks() && len(d.Before.Items()) == len(d.After.Items()):
		matches := slices.DeleteFunc(align.OneToOne(d.Before.Items(), d.After.Items()), func(m align.Match) bool {
			return value.Alike(d.Before.Items()[m.Old], d.After.Items()[m.New])
		})
		if len(matches) == 0 {
			visit(d) // Only the order differs.
		}
		for _, m := range matches {
			d.member(value.Index(m.Old), value.Index(m.New)).descend(visit)
		}
	default:
		visit(d)
	}
}
