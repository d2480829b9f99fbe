package advice

import (
	"slices"
	"strconv"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// expect says what the next plan shows once the root is cured.
func (c *consultation) expect() report.Text { return c.expectAlso(nil) }

// expectAlso is expect for a fix that cures some causes of other roots too.
func (c *consultation) expectAlso(cures func(*trace.Cause) bool) report.Text {
	if c.first.Confidence == report.Proven {
		return c.outcome(nil, cures)
	}
	return c.outcome(prose.Words("this is the cause"), cures)
}

// expectIf is expect under a condition.
func (c *consultation) expectIf(condition report.Text) report.Text { return c.outcome(condition, nil) }

func (c *consultation) outcome(condition report.Text, cures func(*trace.Cause) bool) report.Text {
	remains := func(trigger trace.Trigger) bool {
		return c.isForeign(trigger) && (cures == nil || !cures(trigger.Hop.Cause))
	}
	var cured, left []string
	for _, replacement := range c.Replacements {
		if slices.ContainsFunc(replacement.Triggers, remains) {
			left = append(left, replacement.Change.Address)
		} else {
			cured = append(cured, replacement.Change.Address)
		}
	}
	var rest report.Text
	if len(left) == 1 {
		rest = prose.Say("{} is still replaced, until its other cause is fixed too.", c.name(left[0]))
	} else if len(left) > 1 {
		rest = prose.Say("{} are still replaced, until their other causes are fixed too.", c.names(left))
	}
	if len(cured) == 0 {
		return rest
	}
	outcome := prose.Say("{} resources are no longer replaced", prose.Words(strconv.Itoa(len(cured))))
	if len(cured) == 1 {
		outcome = prose.Say("{} is no longer replaced", c.name(cured[0]))
	}
	if condition != nil {
		outcome = prose.Say("{}, if {}", outcome, condition)
	}
	return sentences(prose.Say("{}.", outcome), rest)
}

func (c *consultation) isForeign(trigger trace.Trigger) bool {
	return trigger.Hop.Cause.Kind != c.first.Kind || trigger.Hop.Cause.Group != c.first.Group
}

// sentences joins those that are not empty.
func sentences(all ...report.Text) (joined report.Text) {
	for _, sentence := range all {
		switch {
		case len(sentence) == 0:
		case joined == nil:
			joined = sentence
		default:
			joined = prose.Say("{} {}", joined, sentence)
		}
	}
	return joined
}
