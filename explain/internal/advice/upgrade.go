package advice

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func (c *consultation) moduleVersion() {
	upgrade := c.first.Upgrade
	if upgrade == nil {
		c.edited()
		return
	}
	call := c.located(upgrade.Subject, c.first.Spot.Location())
	fix := report.Fix{
		Summary: prose.Say("Pin {} to the release that was last applied, and run {}.", call, c.command("init")), Language: hclCode,
		Price: prose.Say("You go without the rest of the new release."), Expect: c.expect(),
	}
	old, _ := c.redacted(trace.Values{Path: value.Path{value.Name(upgrade.Argument)}, Before: value.OfString(upgrade.From)}, nil)
	if written := literal(old); upgrade.From != "" && written != nil {
		fix.Code = code("{} = {}", prose.Code(upgrade.Argument), written)
	}
	c.offer(fix)
	if goals := c.goals(); len(goals) > 0 {
		old, _ := c.redacted(goals[0].Values, goals[0].resource.Change)
		c.offer(report.Fix{Summary: prose.Say("Keep the release, and look in its upgrade notes for an input that keeps {} at {}.", c.name(goals[0].Path.String()), short(old))})
	}
	c.avoid("Edit the module's files under `.terraform`: the next `init` elsewhere will not have the edit.")
}

// pinProvider goes back to the provider that was last applied. Where no upgrade
// is seen, it is only a possibility.
func (c *consultation) pinProvider() report.Fix {
	upgrade := c.first.Upgrade
	if upgrade == nil || upgrade.Argument != "" {
		return report.Fix{
			Summary: prose.Say("If the provider was upgraded, restore `.terraform.lock.hcl` and run {}.", c.command("init")),
			Expect:  c.expectIf(prose.Words("the upgrade is the cause")),
		}
	}
	fix := report.Fix{
		Summary:  prose.Say("Go back to the provider's old release, in `required_providers`, and run {}.", c.command("init -upgrade")),
		Language: hclCode, Expect: c.expect(),
		Price: prose.Say("It only puts the upgrade off, and `-upgrade` moves unpinned providers too."),
	}
	source := upgrade.Subject
	if full := c.first.Resource.Change.Provider; !strings.HasPrefix(full, "registry.terraform.io/") && !strings.HasPrefix(full, "registry.opentofu.org/") {
		source = full
	}
	if name := source[strings.LastIndex(source, "/")+1:]; isIdentifier(name) {
		fix.Code = code("{} = {\n  source  = {}\n  version = {}\n}", c.name(name), c.name(value.Quote(source)), c.name(value.Quote(upgrade.From)))
	}
	return fix
}

func (c *consultation) stateUpgrade() {
	c.offer(c.pinProvider())
	c.offer(priced(c.rewrite("Keep the release, and write what the state now holds", c.goals(), c.keep),
		"The configuration then says something that you did not choose, and a later replacement will use it."))
	c.avoid("Apply anything with the new release first, even `-refresh-only`: that saves the rewritten state, which the old one may not read.")
}

func (c *consultation) defaultChanged() {
	c.offer(priced(c.rewrite("Write the old default out", c.goals(), c.keep), "The object does without the new default."))
	if c.first.Upgrade != nil {
		c.offer(c.pinProvider())
	}
}

// defaultAdded has no old value to write: null in a configuration means the default.
func (c *consultation) defaultAdded() {
	goals := c.goals()
	c.offer(c.pinProvider())
	c.offer(c.turnOff(goals))
	c.offer(c.ignoreChanges(goals))
	c.avoid("Set it to `null`: that asks for the default again.")
}

// turnOff is for one new switch that is on by default.
func (c *consultation) turnOff(goals []goal) report.Fix {
	off := slices.Clone(goals)
	for i, g := range goals {
		if g.After.Kind != value.Bool || g.After.Text != "true" || !slices.Equal(g.Path, goals[0].Path) {
			return report.Fix{}
		}
		off[i].Before = value.OfBool(false)
	}
	fix := priced(c.rewrite("Keep the release, and try turning the new setting off", off, c.keep), "The object does without it, so read what it does first.")
	fix.Expect = c.expectIf(prose.Say("the provider takes a missing value for `false`, which not all do"))
	return fix
}

func (c *consultation) providerComputed() {
	c.offer(report.Fix{
		Role: report.FixCheck,
		Summary: prose.Say("If the object is near its expiry, this is its renewal: see who still trusts the old one. " +
			"If not, undo its other changes one at a time, to find the one that the provider reacts to."),
	})
	c.avoid("Add `ignore_changes`: it has no hold on what the provider decides.")
}
