package advice

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/report"
)

func (c *consultation) respelled() {
	goals := c.goals()
	fix := c.rewrite("Write the stored spelling", goals, c.keep)
	if slices.ContainsFunc(goals, isAlias) {
		fix = priced(fix, "See first that the alias points at this very key.")
	} else if fix.Price == nil {
		fix.Price = prose.Say("Nothing. The object stays as it is.")
	}
	c.offer(fix)
	if fix.Code == nil {
		c.offer(c.ignoreChanges(goals))
	}
	c.avoid("Apply, taint or import again to clear it: the service stores its own spelling each time.")
}

func isAlias(g goal) bool {
	return strings.Contains(g.After.Text, "alias/") && !strings.Contains(g.Before.Text, "alias/")
}

func (c *consultation) wrongArgument() {
	cause := c.first
	wrong, at := cause.Attribute.Path.String(), c.argument(cause.Resource, cause.Attribute.Path).Place
	fix := report.Fix{
		Summary: prose.Say("Rename the argument {} to {} in {}.", c.name(wrong), prose.Code(cause.Rival),
			c.located(address.WithoutKeys(cause.Resource.Address), at.String())),
		Language: hclCode, Expect: c.expect(),
	}
	_, planned := c.redacted(cause.Attribute, cause.Resource.Change)
	if name, text := c.source(at, redact.Hides(planned)); name == wrong && strings.HasPrefix(text[0].Text, wrong) {
		text[0].Text = cause.Rival + " " + strings.TrimLeft(text[0].Text[len(wrong):], " ")
		fix.Code = text
	}
	if module := cause.Resource.Module; c.isExternal(module) {
		fix.Code = nil
		fix.Summary = prose.Say("Give the ids to the input of {} that sets {}, not {}.", c.name(c.externalCall(module)), prose.Code(cause.Rival), c.name(wrong))
	}
	c.offer(fix)
	c.avoid("Apply to clear it: the new object is read back the same way.")
}

func (c *consultation) importGap() {
	goals := c.goals()
	if !slices.ContainsFunc(goals, func(g goal) bool { return g.Before.IsEmpty() }) {
		c.offer(c.rewrite("If the import read the object rightly, write what it read", goals, c.keep))
	} else {
		c.offer(report.Fix{
			Role: report.FixCheck,
			Summary: prose.Say("See that the real object has what the configuration says. If so, only the state lacks it. " +
				"Leave the argument out where it is optional, and ignore it where it is not."),
		})
	}
	c.offer(c.ignoreChanges(goals))
	c.avoid("Import it again with the same provider: the import reads the same as before.")
}

func (c *consultation) staleState() {
	c.offer(report.Fix{
		Role:    report.FixCheck,
		Summary: prose.Say("Look at the real object, and at the revision that was last applied, to tell which side is right."),
	})
	c.offer(priced(c.rewrite("If the object is right, write its value", c.goals(), c.keep), "If an edit is waiting to be applied, this undoes it."))
	c.avoid("Edit the state to match: the next refresh reads the object again.")
}

func (c *consultation) undetermined() {
	fix := report.Fix{Role: report.FixCheck, Language: shellCode}
	switch config := c.plan.Config; {
	case config == nil || config.Root == nil || !config.Root.FromSource:
		fix.Summary = prose.Say("Explain the saved plan, which has the sources and the previous state.")
		fix.Code = separated([]report.Text{
			c.command("plan -out=tfplan"), c.command("show -json tfplan > plan.json"), prose.Code("whyplan explain --saved-plan tfplan plan.json"),
		}, "\n")
		fix.Price = prose.Say("Both files hold secrets in clear.")
	case c.plan.Base == nil:
		fix.Summary = prose.Say("Explain it again with `--base` and the revision that was last applied.")
	default:
		fix.Summary = prose.Say("Plan the revision that was last applied. If it replaces the same object, the cause lies in the state or the provider.")
	}
	c.offer(fix)
	c.avoid("Add `ignore_changes = all` to get past it: every later edit would be ignored too.")
}
