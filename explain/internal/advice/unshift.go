package advice

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// mostMoves bounds the moved blocks or commands of one fix.
const mostMoves = 24

func (c *consultation) countShift() {
	var shifts []*shift
	seen := map[*shift]bool{nil: true}
	for _, cause := range c.Causes {
		if s := c.shiftOf[cause.Resource.Address]; !seen[s] {
			seen[s], s.advised, shifts = true, true, append(shifts, s)
		}
	}
	if len(shifts) == 0 {
		c.offer(report.Fix{Summary: prose.Say("Keep the old elements at their old positions, or switch to `for_each` with a `moved` block for each instance."), Expect: c.expect()})
		c.avoid(forEachAlone)
		return
	}
	c.unshift(shifts, sentences(c.expect(), c.netEffect(shifts)))
}

const forEachAlone = "Switch to `for_each` without the `moved` blocks: that destroys every instance."

func (c *consultation) unshift(shifts []*shift, expect report.Text) {
	if !c.isExternal(shifts[0].module()) {
		fix := c.toForEach(shifts)
		fix.Expect = expect
		c.offer(fix)
		c.avoid(forEachAlone)
	}
	c.offer(c.renumber(shifts))
	if len(c.advice.Fixes) == 0 {
		c.offer(report.Fix{Summary: prose.Say("Keep the old elements at their old positions, and add new ones at the end."), Expect: expect})
	}
}

// netEffect says what is left to do once each object keeps its own value.
func (a *Adviser) netEffect(shifts []*shift) report.Text {
	var dropped []string
	for _, s := range shifts {
		for _, member := range s.dropped() {
			dropped = append(dropped, s.at(member.position))
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	return prose.Say("Only what left the list is destroyed: the present {}.", a.names(dropped))
}

func (s *shift) dropped() (dropped []counted) {
	stays := map[counted]bool{}
	for _, m := range s.moves {
		stays[m.from] = true
	}
	for _, member := range s.members {
		if !stays[member] && member.Action() != report.ActionCreate {
			dropped = append(dropped, member)
		}
	}
	return dropped
}

// renumber moves the objects in the state. A moved block cannot: Terraform
// refuses one whose from is still declared, and reads [3] to [2] and [2] to [1]
// as one chain.
func (c *consultation) renumber(shifts []*shift) report.Fix {
	var commands []report.Text
	for _, s := range shifts {
		for _, step := range s.steps() {
			if len(commands) == mostMoves {
				return report.Fix{}
			}
			commands = append(commands, c.command("state mv", quoted(c.reference(s.at(step[0]))), quoted(c.reference(s.at(step[1])))))
		}
	}
	if c.plan.Incomplete || c.plan.Targeted || slices.Contains(c.plan.Evidence, report.EvidenceText) && c.plan.Config == nil {
		return report.Fix{} // An instance that the input does not list may hold an index.
	}
	return report.Fix{
		Summary: prose.Say("Keep `count`, and renumber the objects in the state, in this order."), Language: shellCode, Code: separated(commands, "\n"),
		Price: prose.Say("It changes the state at once, with no plan to review, so merge before anybody else applies."),
	}
}

// steps orders the moves so that each goes to a free index. What is in the way
// and does not stay, or closes a circle, is first put past the end.
func (s *shift) steps() (steps [][2]int) {
	spare := s.members[len(s.members)-1].position + 1
	source, occupied := map[int]int{}, map[int]bool{}
	for _, m := range s.moves {
		if m.from != m.to {
			source[m.to.position], occupied[m.from.position] = m.from.position, true
		}
	}
	fill := func(hole int) int {
		for from, wanted := source[hole]; wanted; from, wanted = source[hole] {
			delete(source, hole)
			steps, hole = append(steps, [2]int{from, hole}), from
		}
		return hole
	}
	for _, member := range s.dropped() {
		if _, wanted := source[member.position]; wanted {
			steps, spare = append(steps, [2]int{member.position, spare}), spare+1
		}
	}
	for _, member := range s.members {
		if !occupied[member.position] {
			fill(member.position)
		}
	}
	for _, member := range s.members {
		if _, wanted := source[member.position]; wanted {
			last := member.position
			for source[last] != member.position {
				last = source[last]
			}
			steps, source[last] = append(steps, [2]int{member.position, spare}), spare
			fill(member.position)
		}
	}
	return steps
}

// Shifts warns of the index shifts that no root has advised on, such as those
// that update in place. Call it after Advise. The warnings lack their plan.
func (a *Adviser) Shifts() (warnings []report.Warning) {
	for _, s := range a.shifts {
		if s.advised {
			continue
		}
		m := s.moves[slices.IndexFunc(s.moves, func(m move) bool { return m.from != m.to })]
		c := &consultation{Adviser: a}
		c.unshift([]*shift{s}, sentences(prose.Say("Each object keeps its own settings."), a.netEffect([]*shift{s})))
		summary := prose.Say("The instances of {} shift along: {} takes the {} that {} had.",
			a.name(s.prefix), a.name(m.to.Address), a.name(s.path.String()), a.name(m.from.Address))
		if slices.ContainsFunc(s.members, func(c counted) bool { return c.Action() == report.ActionUpdate }) {
			summary = prose.Say("{} An object that is updated in place gets its neighbour's settings, and keeps its own id and data.", summary)
		}
		warnings = append(warnings, report.Warning{Kind: string(report.KindCountShift), Severity: report.SeverityWarning, Summary: summary, Advice: c.advice})
	}
	return warnings
}
