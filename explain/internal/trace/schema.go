package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/schema"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// likeliestToForce narrows the candidates of a plan that marks no attribute, by
// what the provider is known to replace for.
func (t *tracer) likeliestToForce(r *plan.Resource, candidates []value.Path) []value.Path {
	for _, path := range differing(r) {
		isListed := slices.ContainsFunc(candidates, path.HasPrefix)
		if !isListed && r.Planned().At(path).Kind == value.Unknown && t.plan.MustBeWritten(r, path) && !t.ignores(r, path) {
			candidates = append(candidates, path)
		}
	}
	if len(candidates) == 0 {
		candidates = turningEmpty(r)
	}
	for _, dropped := range [][]schema.Forcing{{schema.Updates, schema.ForcingNotDetermined, schema.ForcesSometimes}, {schema.Updates}} {
		kept := slices.DeleteFunc(slices.Clone(candidates), func(path value.Path) bool { return slices.Contains(dropped, t.plan.Forces(r, path)) })
		if len(kept) > 0 {
			return kept
		}
	}
	return candidates
}

// turningEmpty lists the attributes that go from null to an empty value. The other
// way round is an effect that most replacements have, and counts only by itself.
func turningEmpty(r *plan.Resource) []value.Path {
	var filled, nulled []value.Path
	before, after := r.Refreshed(), r.Planned()
	for _, name := range value.Names(before, after) {
		switch was, is := before.Get(name), after.Get(name); {
		case value.Equal(was, is) || !was.IsEmpty() || !is.IsEmpty():
		case is.IsNull():
			nulled = append(nulled, value.Path{value.Name(name)})
		default:
			filled = append(filled, value.Path{value.Name(name)})
		}
	}
	if len(filled) == 0 && len(nulled) == 1 {
		return nulled
	}
	return filled
}

// resizedBlocks reads blocks that come or go as the cause of the unknown values in
// them, unless the provider would not work one of those out:
//
//	ebs_block_device {                   # added
//	  device_name = "/dev/sdg"
//	  volume_id   = (known after apply)
//	}
func (q *question) resizedBlocks() []*Hop {
	written := false
	q.After.Leaves(func(path value.Path, leaf value.Value) {
		written = written || leaf.Kind == value.Unknown && q.plan.MustBeWritten(q.resource, q.Path.With(path...))
	})
	if written {
		return nil
	}
	return q.resizedBlocksAnyway()
}

// resizedBlocksAnyway is for an unknown value in them whose source is not seen.
func (q *question) resizedBlocksAnyway() []*Hop {
	if !q.After.IsBlocks() || len(q.Before.Items()) == len(q.After.Items()) {
		return nil
	}
	return q.guessedCause()
}

// defaultInHiddenBlock decides an attribute in what may be a dynamic block, when
// its new value is one that an upgrade made the default.
func (q *question) defaultInHiddenBlock() []*Hop {
	if q.definition().State != eval.NotInInput || q.plan.Defaults(q.resource, q.Pair).By == "" {
		return nil
	}
	return q.providerDefault()
}
