package view

import (
	"slices"

	"github.com/whyplan/whyplan/explain/report"
)

// The methods in this file have the names of the fields that a report.Draft fills in late.
// They stand in front of those, so that no renderer can read one too early.

func (c *Cause) filled() *report.Root {
	c.plan.fill(c.ID)
	return c.Root
}

// Summary is the root's.
func (c *Cause) Summary() report.Text { return c.filled().Summary }

// Facts are the root's, after its commit, and before the other plans that its edit reaches.
func (c *Cause) Facts() []report.Text {
	facts := c.filled().Facts
	if c.Commit != nil {
		facts = append([]report.Text{commitLine(c.Commit)}, facts...)
	}
	if len(c.joined) > 0 {
		facts = append(slices.Clip(facts), c.reach())
	}
	return facts
}

// Doubt is the root's.
func (c *Cause) Doubt() report.Text { return c.filled().Doubt }

// Missing is the root's.
func (c *Cause) Missing() []report.Evidence { return c.filled().Missing }

// Advice is the root's.
func (c *Cause) Advice() report.Advice { return c.filled().Advice }

// Fork is the root's.
func (c *Cause) Fork() *report.Fork { return c.filled().Fork }

// isOpen tells that there is a fork, without its words.
func (c *Cause) isOpen() bool { return c.Root.Fork != nil }

func (e *Effect) filled() *report.Resource {
	e.plan.fill(e.ID)
	return e.Resource
}

// Diff is that of the resource, as Arrange gives it.
func (e *Effect) Diff(room int) Diff { return Arrange(e.filled(), room) }

// hop gives one with its values, or nil.
func (x *Index) hop(id string) *report.Hop {
	x.fill(id)
	return x.hops[id]
}
