package trace

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Block is a resource block or a module call that came or went.
type Block struct {
	detail
	address.Level
	// FirstApply is set when the state is empty.
	FirstApply bool
}

// existence explains why an instance is created or destroyed. The instances of
// one module instance share their answer.
func (t *tracer) existence(r *plan.Resource) []*Hop {
	if r.Change == nil || r.Data || r.Change.Deposed != "" {
		return nil
	}
	return t.walk(r, wholeInstance, func() []*Hop {
		s, step := comes, GivenBy
		if r.Action() != report.ActionCreate {
			s, step = goes, NoLongerGivenBy
		}
		level := t.decidingLevel(r)
		key := levelKey{level, s, r.Drift != nil}
		if _, done := t.earlier().levels[key]; !done || r.Drift != nil || t.moves.RenameOf[r] != nil {
			q := t.ask(attributeDiff{resource: r})
			if kind, e := t.Planned.Repetition(level.Module, level.Block); r.Drift == nil || s == goes {
				site := eval.Site{Kind: kind, Module: level.Module, Name: level.Block}
				if e == nil && level.Key == "" {
					site.Kind = eval.Enabled // A JSON plan leaves it out.
				}
				if key, keyed := level.Key.Step(); keyed && kind == eval.Each && e != nil && e.Syntax != nil {
					site.Path = value.Path{key}
				}
				q = q.askAbout(site)
			}
			q.level = level
			hops := distinct(q.answer(s))
			if t.unwinding {
				return nil
			}
			t.earlier().levels[key] = hops
		}
		hops := slices.Clone(t.earlier().levels[key])
		for i, tail := range hops {
			if tail.Resource == nil {
				hops[i] = wholeHop(r).toEach(step, Stated, hops[i:i+1])[0]
			} else if tail.Resource != r {
				own := *tail
				own.Subject, own.Resource, hops[i] = r.Address, r, &own
			}
		}
		return hops
	})
}

type levelKey struct {
	address.Level
	situation situation
	drifted   bool
}

// tenure says whether something holds an object before the plan is applied, and after.
type tenure struct{ before, after bool }

// tenureOf is for an instance of a block, for all of them with AnyKey, and for the
// whole plan with no level.
func (t *tracer) tenureOf(level address.Level) tenure {
	if t.tenures == nil {
		t.tenures = map[address.Name]tenure{}
		for _, r := range t.plan.All {
			own := tenure{r.Action() != report.ActionCreate || r.Drift != nil, r.Action() != report.ActionDelete && r.Action() != report.ActionForget}
			if r.Data {
				continue
			}
			for _, l := range append(r.Levels(), address.Level{}) {
				for _, name := range []address.Name{l.Address().Keyless(), l.Module.Instance(l.Block, l.Key) + "."} {
					known := t.tenures[name]
					t.tenures[name] = tenure{known.before || own.before, known.after || own.after}
				}
			}
		}
	}
	if level.Key == eval.AnyKey {
		return t.tenures[level.Address().Keyless()]
	}
	return t.tenures[level.Module.Instance(level.Block, level.Key)+"."]
}

// decidingLevel finds the outermost block whose instance comes or goes.
func (t *tracer) decidingLevel(r *plan.Resource) address.Level {
	levels, isNew := r.Levels(), r.Action() == report.ActionCreate
	for _, level := range levels[:len(levels)-1] {
		world, tenure := t.Planned, t.tenureOf(level)
		if isNew && t.lab != nil {
			world = t.lab.Base
		}
		gives, known := world.Gives(level.Module, level.Block, level.Key)
		switch {
		case isNew && tenure.before || !isNew && tenure.after:
		case isNew && t.lab != nil && !t.inBase(level), !isNew && t.plan.Config != nil && t.Planned.Meta(level.Module, level.Block) == nil && !t.isPasted():
			return level
		case known && !gives:
			return level
		case isNew && (level.Key != "" || t.lab == nil && !t.isSwitchedOn(r)):
			return level
		case !isNew && !known && r.Change.Reason == tfjson.ActionReasonDeleteBecauseNoModule && (level.Key != "" || level == levels[len(levels)-2]):
			return level
		case !isNew && !known && r.Change.Reason == "" && level.Key != "":
			return level
		}
	}
	return levels[len(levels)-1]
}

// inBase reports whether the base has a block, or might.
func (t *tracer) inBase(level address.Level) bool {
	return t.pasteLacks(level) || !t.Base.Knows(level.Module) || t.plan.Base.Module(level.Module).Meta(level.Block) != nil
}

func (q *question) goneOutside() []*Hop {
	if q.resource.Drift == nil {
		return nil
	}
	return []*Hop{wholeHop(q.resource).ends(wholeCause(q.resource, report.KindDeletedOutside, Stated, Gone{}))}
}

// destroyRequested knows a plan -destroy by a destroy that has no reason, where nothing stays.
func (q *question) destroyRequested() []*Hop {
	r := q.resource
	has, known := q.Planned.Has(r.Instance)
	if r.Change.Reason != "" || r.Action() != report.ActionDelete || q.Planned.Resource(r.Instance) == nil || known && !has ||
		!has && q.tenureOf(address.Level{}).after {
		return nil
	}
	cause := wholeCause(r, report.KindRequested, Exclusive.when(has && !q.isPasted() && !q.tenureOf(address.Level{}).after), nil)
	cause.Group = ""
	return []*Hop{wholeHop(r).ends(cause)}
}

func (q *question) removedBlock() []*Hop {
	level, reason := q.level, q.resource.Change.Reason
	isStated := reason == tfjson.ActionReasonDeleteBecauseNoResourceConfig || reason == tfjson.ActionReasonDeleteBecauseNoMoveTarget
	module := q.Planned.Module(level.Module)
	if q.pasteLacks(level) {
		module = nil
	}
	switch {
	case module != nil && module.Meta(level.Block) == nil && !module.Damaged:
		return q.endsAtBlock(report.KindRemovedBlock, Stated, q.plan.Base)
	case module == nil && (isStated || reason == tfjson.ActionReasonDeleteBecauseNoModule && level.Key == ""):
		// Terraform gives the same reason whether the block went, or its module did.
		return q.endsAtBlock(report.KindRemovedBlock, Stated.when(q.resource.Module == ""), nil)
	case q.moves.RenameOf[q.resource] != nil && (module == nil || reason == tfjson.ActionReasonDeleteBecauseWrongRepetition && q.lab == nil):
		return q.endsAtBlock(report.KindRemovedBlock, Inferred, nil)
	default:
		return nil
	}
}

func (q *question) addedBlock() []*Hop {
	switch {
	case q.plan.Config != nil && !q.hidesDrift() && !q.plan.Incomplete && !q.plan.Targeted && !q.tenureOf(address.Level{}).before:
		cause := wholeCause(q.resource, report.KindAddedBlock, Stated, Block{Level: q.level, FirstApply: true})
		cause.Origin, cause.Group = q.level.Address(), ""
		return []*Hop{wholeHop(q.resource).ends(cause)}
	case q.lab != nil && !q.inBase(q.level):
		return q.endsAtBlock(report.KindAddedBlock, Reproduced, q.plan.Config)
	default:
		return nil
	}
}

func (q *question) presumedNewBlock() []*Hop {
	if (q.plan.Config == nil || q.pasteLacks(q.level)) && q.moves.RenameOf[q.resource] == nil {
		return nil
	}
	return q.endsAtBlock(report.KindAddedBlock, Inferred, q.plan.Config)
}

// endsAtBlock ends the route at the level's block, as that revision has it.
func (q *question) endsAtBlock(kind report.Kind, basis Basis, revision *config.Revision) []*Hop {
	r, level := q.resource, q.level
	cause := wholeCause(r, kind, basis, Block{Level: level})
	cause.Origin, cause.Group = level.Address(), level.Address().Keyless()
	hop := wholeHop(r)
	hop.Spot = nowhere
	if body := revision.Module(level.Module).Body(level.Block); body != nil {
		hop.Spot = keep(eval.Spot{Place: body.Place})
		if q.lab != nil && basis != Inferred {
			cause.Base = BaseDiffers
		}
	}
	cause.Module, cause.Written, cause.Spot = level.Module, hop.Spot, hop.Spot
	if call, external := q.plan.Config.ExternalCall(level.Module); external && hop.Spot.Place.File != nil {
		cause.Spot = &eval.Spot{Place: q.Planned.Call(call).Body.Place}
	}
	if upgraded := q.orUpgrade(cause); upgraded != cause {
		return []*Hop{hop.ends(upgraded)}
	}
	if rename := q.moves.RenameOf[r]; rename != nil {
		from, _ := q.moves.Whole(rename)
		cause.Kind, cause.Basis, cause.Group = report.KindRename, Inferred, from.Keyless()
	}
	return []*Hop{hop.ends(cause)}
}
