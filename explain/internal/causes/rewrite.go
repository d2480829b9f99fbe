package causes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Bounds on one fix: its edits, the entries of a list, and its commands.
const (
	maxEdits    = 6
	maxEntries  = 16
	maxCommands = 8
)

// steps takes each step once, and reports whether it leaves goals unmet.
func steps(goals []goal, reach func(goal) step) (all []step, more bool) {
	if len(goals) == 1 {
		return []step{reach(goals[0])}, false
	}
	const maxTried = 8 * maxEdits
	taken, met, tried := map[string]bool{}, map[address.Name]bool{}, 0
	for _, g := range goals {
		block := g.resource.Keyless.At(g.Path)
		if met[g.cause.Origin] || met[block] {
			continue
		}
		s := reach(g)
		tried++
		identity := s.identity()
		if tried > maxTried || len(all) == maxEdits && !taken[identity] {
			return all, true
		}
		if !taken[identity] {
			taken[identity], all = true, append(all, s)
		}
		if s.setsWholeSite() {
			met[s.site.Address()] = true
		}
		// An entry of a map may serve one instance alone.
		met[block] = s.setsWholeSite() || s.words == nil && s.site == nil
	}
	return all, false
}

func (s step) setsWholeSite() bool { return s.words == nil && s.site != nil && len(s.site.Path) == 0 }

// isMetBy reports whether another step writes what the words ask for.
func (s step) isMetBy(all []step) bool {
	return slices.ContainsFunc(all, func(other step) bool { return other.setsWholeSite() && other.site.Address() == s.Holder })
}

// changesOf is nil unless every step is an edit.
func changesOf(all []step) (changes []fix.Change) {
	for i, s := range all {
		switch {
		case s.words == nil || s.Removes:
			changes = append(changes, &all[i].Edit)
		case !s.isMetBy(all):
			return nil
		}
	}
	return changes
}

func (s step) identity() string {
	switch {
	case s.words == nil:
		return fmt.Sprint(s.Holder, s.Levels)
	case s.site == nil && s.Holder != "" && s.Header == nil:
		return string(s.Holder)
	default:
		return fmt.Sprint(s.words)
	}
}

// rewrite is the fix that reaches the goals. Its lead is an imperative without a
// full stop, which the place completes.
func (a *adviser) rewrite(lead string, goals []goal, reach func(goal) step) fix.Fix {
	all, more := steps(goals, reach)
	f := fix.Fix{Expect: a.expect()}
	edits := make([]fix.Edit, 0, 1)
	var words []prose.Text
	for _, s := range all {
		switch {
		case s.words == nil:
			edits = append(edits, s.Edit)
		case !s.isMetBy(all):
			words = append(words, s.words)
		}
		if f.Price == nil && s.words == nil && s.site != nil && s.site.Address() != a.first.Origin && (s.site.Kind == eval.Local || s.setsWholeSite()) {
			f.Price = say("Whatever else reads {} gets this value too.", code(s.site.Address().Keyless()))
		}
	}
	switch rest := prose.List(limit.First(words, maxNamed), maxNamed); {
	case len(edits) > 0 && rest != nil:
		f.Summary, f.Code = say(lead+" {}. Also, {}.", a.whereabouts(edits), rest), a.write.Edits(edits...)
	case len(edits) > 0:
		f.Summary, f.Code = say(lead+" {}.", a.whereabouts(edits)), a.write.Edits(edits...)
	case rest != nil:
		f.Summary, f.Code = say(lead+": {}.", rest), all[0].blocks
	default:
		f.Summary = say(lead + ".")
	}
	if !more {
		f.Changes = changesOf(all)
	}
	if more || len(words) > maxNamed {
		f.Summary = say("{} There are more: the diffs show their old values.", f.Summary)
	}
	return f
}

func (a *adviser) whereabouts(edits []fix.Edit) prose.Text {
	switch at := edits[0]; {
	case slices.ContainsFunc(edits, func(other fix.Edit) bool { return other.Holder != at.Holder }):
		return say("in these blocks")
	case at.Header == nil && at.Place.File == nil:
		return say("wherever {} is set", code(at.Holder))
	case a.plan.Config == nil:
		return say("in {}, or in whatever feeds it", code(at.Holder))
	case at.Place == a.first.Spot.Place: // The cause has the very line.
		return say("in {}", located(at.Holder, a.first.Spot.Location()))
	default:
		return say("in {}", located(at.Holder, at.Place.Location()))
	}
}

// ignoreChanges is the last resort. It is offered only for a block that the user
// is seen to own, since a module's caller cannot add to its lifecycle.
func (a *adviser) ignoreChanges(goals []goal) fix.Fix {
	if len(goals) == 0 {
		return fix.Fix{}
	}
	r := goals[0].resource
	lifecycle := cmp.Or(a.plan.Config.Resource(r.Instance), &config.Resource{}).Lifecycle
	if !a.plan.Config.Owns(r.Module) || lifecycle.IgnoreAll {
		return fix.Fix{}
	}
	paths, others := slices.Clone(lifecycle.IgnoreChanges), map[address.Name]bool{}
	for _, g := range goals {
		switch path := ignorable(g); {
		case g.resource.Keyless != r.Keyless && a.plan.Config.Owns(g.resource.Module):
			others[g.resource.Keyless] = true
		case g.resource.Keyless == r.Keyless && !slices.ContainsFunc(paths, path.HasPrefix):
			paths = limit.Append(paths, path, maxEntries+1)
		}
	}
	f := fix.Fix{
		Role: report.FixLastResort, Price: say("Later changes to it go unnoticed too, yours included."),
		Summary: prose.Sentences(say("Have {} ignore the difference.", code(r.Keyless)), prose.More(len(others), "So must {} more blocks.")),
	}
	if len(paths) <= maxEntries {
		f.Code = a.write.IgnoreChanges(paths)
	}
	return f
}

// ignorable cuts a path where it picks one of several elements, which a set
// does not allow.
func ignorable(g goal) value.Path {
	for i, step := range g.Path {
		if step.IsIndex && i > 0 && len(g.resource.Planned().At(g.Path[:i]).Items()) != 1 {
			return g.Path[:i]
		}
	}
	return g.Path
}
