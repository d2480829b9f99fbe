package causes

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

var countShift = kind{
	recurs: report.RecursOnce,
	explain: func(e *explanation) {
		shift, _ := e.Detail.(trace.Shift)
		e.include(shift.Inner)
		e.states("A list that `count` runs over gained or lost an element, so {} gets another element's value", e.subject())
		if e.Origin != e.Resource.Address {
			e.states("The elements of {} moved along, so {} gets another element's value", code(e.Origin), e.subject())
		}
		e.adds("`count` ties each object to its index, so values pass between this instance and {}.", code(shift.Neighbour.Address))
	},
	advise: func(a *adviser) {
		var shifts []*moves.Shift
		var inner []*trace.Cause
		seen := map[*moves.Shift]bool{}
		for _, cause := range a.root.Causes {
			if s := a.moves.ShiftOf[cause.Resource]; !seen[s] && cause.Kind == report.KindCountShift {
				seen[s], shifts = true, append(shifts, s)
			}
			if shift, isShift := cause.Detail.(trace.Shift); isShift {
				inner = append(inner, shift.Inner)
			}
		}
		a.Advice = a.unshift(shifts, a.expect())
		if exact := a.undoings(inner); exact != nil {
			// What left the list has a cause of its own, whose fix puts it back. It would then lack a moved block.
			if slices.ContainsFunc(shifts, func(s *moves.Shift) bool { return len(s.Dropped()) > 0 }) {
				a.Fixes[0].Changes = nil
			}
			a.Offer(fix.Fix{Summary: say("If the list need not change, put it back as it was at {}.", code(a.first.Spot.Location())), Changes: exact})
		}
	},
}

// Shift warns of an index shift that is no root's cause, such as one that updates in place.
func (w *Writer) Shift(s *moves.Shift) (prose.Text, fix.Advice) {
	m := s.Moves[slices.IndexFunc(s.Moves, func(m moves.Move) bool { return m.From != m.To })]
	summary := say("The instances of {} shift along: {} takes the {} that {} had.",
		code(s.Module.Join(s.Block)), code(m.To.Address), code(s.Path.String()), code(m.From.Address))
	if slices.ContainsFunc(s.Members, func(m moves.Member) bool { return m.Action() == report.ActionUpdate }) {
		summary = say("{} An object that is updated in place gets its neighbour's settings, and keeps its own id and data.", summary)
	}
	return summary, w.unshift([]*moves.Shift{s}, say("Each object keeps its own settings."))
}

// maxMoves bounds the moved blocks or commands of one fix.
const maxMoves = 24

func (w *Writer) unshift(shifts []*moves.Shift, expect prose.Text) (advice fix.Advice) {
	var dropped []address.Name
	for _, s := range shifts {
		for _, member := range s.Dropped() {
			dropped = append(dropped, s.At(member.Index))
		}
	}
	afterMoves := expect
	if len(dropped) > 0 {
		afterMoves = prose.Sentences(expect, say("Only what left the list is destroyed: the present {}.", prose.Names(dropped, maxNamed)))
	}
	misfit := w.misfit(shifts)
	switch _, external := w.plan.Config.ExternalCall(shifts[0].Module); {
	case misfit != "":
		advice.Dont("Move the objects to other indexes or keys: {} does not move along with them, and its new value may replace them.", code(misfit))
	case external:
		advice.Offer(w.renumber(shifts))
	default:
		advice.Offer(w.toForEach(shifts, afterMoves), w.renumber(shifts))
		advice.Dont("Switch to `for_each` without the `moved` blocks: that destroys every instance.")
	}
	if len(advice.Fixes) == 0 {
		advice.Offer(fix.Fix{Summary: say("Keep the old elements at their old positions, and add new ones at the end."), Expect: expect})
	}
	return advice
}

// misfit looks at the module's other shifts too, whose objects may have to move with these.
func (w *Writer) misfit(shifts []*moves.Shift) address.Name {
	beside := slices.DeleteFunc(slices.Clone(limit.First(w.moves.Shifts, maxMoves)), func(s *moves.Shift) bool { return s.Module != shifts[0].Module })
	for _, s := range slices.Concat(limit.First(shifts, maxMoves), beside) {
		if argument := w.moves.Misfit(s, w.worlds); argument != "" {
			return argument
		}
	}
	return ""
}

// renumber moves the objects in the state. A moved block cannot: Terraform
// refuses one whose from is still declared, and reads [3] to [2] and [2] to [1]
// as one chain.
func (w *Writer) renumber(shifts []*moves.Shift) fix.Fix {
	if w.plan.Incomplete || w.plan.Targeted || slices.Contains(w.plan.Evidence, report.EvidenceText) {
		return fix.Fix{} // An instance that the input does not list may hold an index, and an argument that it hides may follow one.
	}
	var commands []fix.Code
	for _, s := range shifts {
		for _, step := range s.Steps() {
			if len(commands) == maxMoves {
				return fix.Fix{}
			}
			commands = append(commands, w.write.Command("state mv", "", s.At(step[0]), s.At(step[1])))
		}
	}
	return fix.Fix{
		Summary: say("Keep `count`, and renumber the objects in the state, in this order."), Code: fix.Join(commands...),
		Price: say("It changes the state at once, with no plan to review, so merge before anybody else applies. A counted block that refers to these by index must be renumbered too."),
	}
}

func (w *Writer) toForEach(shifts []*moves.Shift, expect prose.Text) fix.Fix {
	var blocks []fix.Code
	var counted []address.Name
	var changes []fix.Change
	canEdit := true
	total := 0
	for _, s := range shifts {
		total, counted = total+len(s.Moves), append(counted, s.Module.Keyless().Join(s.Block))
		if len(blocks) == maxMoves {
			continue
		}
		_, rekeying, keys := w.keysFor(s)
		changes, canEdit = append(changes, rekeying...), canEdit && rekeying != nil && s.Module == s.Module.Keyless()
		for _, m := range limit.First(s.Moves, maxMoves-len(blocks)) {
			_, key := w.secrets.Part(m.To.Resource, m.To.Diff(s.Path))
			if at := m.To.Index; at >= 0 && at < len(keys) {
				key = keys[at]
			}
			blocks = append(blocks, w.write.MovedToKey(s.At(m.From.Index), s.Module.Join(s.Block), key))
			changes = append(changes, fix.Addition{Beside: w.inRootModule(m.To.Instance), Code: blocks[len(blocks)-1]})
		}
	}
	if !canEdit || total > len(blocks) {
		changes = nil
	}
	summary, _, _ := w.keysFor(shifts[0])
	if others := slices.Compact(counted)[1:]; len(others) > 0 {
		summary = say("{} Do the same in {}.", summary, prose.Names(others, maxNamed))
	}
	summary = prose.Sentences(summary, say("Add these blocks to the root module."), prose.More(total-len(blocks), "The {} other instances need one each too."))
	if w.plan.Config == nil || shifts[0].Module != shifts[0].Module.Keyless() {
		summary = say("{} An instance that they leave out needs one too.", summary)
	}
	price := say("References by index, and other uses of `count.index`, have to change too.")
	if slices.Contains(w.plan.Evidence, report.EvidenceText) {
		price = say("{} Plan text hides unchanged arguments: one that is made from the index must keep its value, or it may still replace the object.", price)
	}
	return fix.Fix{Summary: summary, Code: fix.Join(blocks...), Changes: changes, Expect: expect, Price: price}
}

// keysFor keys by the list whose length is the count, and gives the key for each
// new index. Where the input does not show that list it gives none, and the value
// by which objects are known again is the key.
func (w *Writer) keysFor(s *moves.Shift) (instruction prose.Text, changes []fix.Change, keys []redact.Value) {
	block := code(s.Module.Keyless().Join(s.Block))
	name, list := w.countedList(s)
	forEach, keys := "toset("+name+")", distinctTexts(list, nil)
	for _, field := range append([]value.Field{{Name: "name"}}, limit.First(list.Tree().Index(0).Fields(), maxEdits)...) {
		if keys == nil && fix.IsIdentifier(field.Name) {
			forEach, keys = "{ for item in "+name+" : item."+field.Name+" => item }", distinctTexts(list, value.Path{value.Name(field.Name)})
		}
	}
	if keys == nil {
		return say("In {}, replace `count` with a `for_each` whose keys are the values of {}.", block, code(s.Path.String())), nil, nil
	}
	count, element := w.worlds.Planned.Meta(s.Module, s.Block).Count.Place, name+"[count.index]"
	changes = []fix.Change{fix.Rekeying{Count: count, Block: s.Block, ForEach: forEach}, fix.Substitution{Place: count, Old: element, New: "each.value"}}
	return say("In {}, replace `count` with {}, and {} with `each.value`.", block, code("for_each = "+forEach), code(element)), changes, keys
}

// countedList returns the one variable or local that the count refers to.
func (w *Writer) countedList(s *moves.Shift) (name string, list redact.Value) {
	meta := w.worlds.Planned.Meta(s.Module, s.Block)
	if meta == nil || meta.Count == nil || len(meta.Count.References) != 1 {
		return "", list
	}
	steps := meta.Count.References[0]
	site, isNamed := eval.SiteOf(s.Module, address.ReferenceOf(steps))
	planned := slices.DeleteFunc(slices.Clone(s.Members), func(m moves.Member) bool { return m.Action() == report.ActionDelete })
	if !isNamed || len(planned) == 0 || !fix.IsReference(address.Name(steps.String())) {
		return "", list
	}
	raw := w.worlds.Planned.Define(site).Value()
	if _, key := w.secrets.Part(s.Moves[0].To.Resource, s.Moves[0].To.Diff(s.Path)); key.Hides() || len(raw.Items()) != planned[len(planned)-1].Index+1 {
		return "", list
	}
	_, list = w.secrets.Part(nil, value.Pair{Path: steps[1:], After: raw})
	return steps.String(), list
}

func distinctTexts(list redact.Value, path value.Path) (texts []redact.Value) {
	seen := map[string]bool{}
	for i := range list.Tree().Items() {
		text := list.At(value.Path{value.Index(i)}.With(path...))
		if text.Tree().Kind != value.String || seen[text.Tree().Text] || text.Hides() {
			return nil
		}
		seen[text.Tree().Text], texts = true, append(texts, text)
	}
	return texts
}
