package advice

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func (c *consultation) drift() {
	goals := c.goals()
	// The plan keeps some drift, and only its readers change.
	kept := slices.ContainsFunc(goals, func(g goal) bool { return value.Alike(g.Before, g.After) })
	// To accept an emptied list would be to configure the loss.
	emptied := slices.ContainsFunc(goals, func(g goal) bool { return g.Before.IsEmpty() })
	if !kept && !emptied {
		fix := c.rewrite("If the outside change should stay, write it", goals, c.keep)
		fix.Expect = c.expectAlso(func(other *trace.Cause) bool {
			return other.Resource == c.first.Resource && slices.Equal(other.Attribute.Path, c.first.Attribute.Path)
		})
		c.offer(priced(fix, "Find out first who made it, and why."))
	}
	c.offer(c.undoOutside(kept))
	if !kept {
		c.offer(c.ignoreChanges(goals))
	}
	c.avoid("Run `apply -refresh-only`: it only saves the drift in the state, and the replacement stays.")
}

func (c *consultation) undoOutside(kept bool) report.Fix {
	cause := c.first
	wanted, planned := c.redacted(cause.Shown, cause.Resource.Change)
	if cause.Resource.Drift == nil {
		wanted = planned // The input shows no drift, only what the plan puts back.
	}
	fix := report.Fix{
		Summary: prose.Say("Undo it outside Terraform, so that {} is {} again.", c.name(cause.Resource.Address+cause.Attribute.Path.Suffix()), short(wanted)),
		Price:   prose.Say("Whatever changed it may do so again."), Expect: c.expect(),
	}
	fix.Summary = sentences(fix.Summary, unshown(len(c.Causes)-1, "Do the same for {} more."))
	if kept {
		fix.Price = prose.Say("If the new value is right, what reads it has to follow, and the replacement is due.")
	}
	return fix
}

func (c *consultation) deletedOutside() {
	gone := c.first.Resource.Address
	switch {
	case c.first.Expired:
		c.offer(report.Fix{Summary: prose.Say("This is the rotation that {} asks for. Apply it when what uses the old value can take up the new one.", c.name(gone))})
		return
	case c.first.Forgotten:
		c.offer(report.Fix{
			Summary: prose.Say("If the object still exists, import it as {} and plan again. If not, apply.", c.name(gone)),
			Expect:  c.expectIf(prose.Words("it is imported")),
		})
		return
	}
	c.offer(report.Fix{
		Role:    report.FixCheck,
		Summary: prose.Say("See that {} is really gone. The wrong account or region, or credentials that cannot see it, look the same.", c.name(gone)),
	})
	c.offer(report.Fix{
		Summary: prose.Say("If the service can restore it under its old id, restore it and plan again. If not, apply: what depends on it points at nothing."),
		Expect:  c.expectIf(prose.Words("it is restored")),
	})
	c.avoid("Add `ignore_changes` to what depends on it: that would keep pointing at the deleted object.")
}

// mostCommands is how many commands one fix lists.
const mostCommands = 8

func (c *consultation) tainted() {
	var commands []report.Text
	expect := c.expect()
	for _, cause := range firstOf(c.Causes, mostCommands) {
		commands = append(commands, c.command("untaint", quoted(c.reference(cause.Resource.Address))))
		if isEditedToo(cause.Resource.Refreshed(), cause.Resource.Planned()) {
			expect = c.expectIf(prose.Words("the changes that the taint hides can be made in place"))
		}
	}
	c.offer(report.Fix{
		Summary:  sentences(prose.Say("If the object works, take the taint off."), unshown(len(c.Causes)-len(commands), "Do the same for {} more.")),
		Language: shellCode, Code: separated(commands, "\n"), Expect: expect,
		Price: prose.Say("What failed while it was created, such as a provisioner, is not run again."),
	})
	c.avoid("Untaint it unseen: a half-made object would then pass for a finished one.")
}

func isEditedToo(before, after value.Value) bool {
	return slices.ContainsFunc(after.Fields, func(field value.Field) bool {
		return !field.Value.IsNull() && !field.Value.Has(value.Unknown) && !value.Alike(field.Value, before.Get(field.Name))
	})
}
