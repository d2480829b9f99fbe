package advice

import (
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

func (c *consultation) edited() {
	if c.first.Crossed {
		c.offer(report.Fix{
			Summary: prose.Say("Correct the `moved` blocks, so that each object goes to the address that has its values."),
			Expect:  c.expectIf(prose.Words("nothing else differs")),
		})
		return
	}
	fix := c.passAgain()
	if fix.Summary == nil {
		fix = c.rewrite("If the change is not needed, put the old value back", c.goals(), c.undo)
	}
	c.offer(fix)
	c.offer(c.narrowTrigger())
	c.offer(c.onPurpose())
	if c.Cost == report.CostDataLoss {
		c.avoid("Turn deletion protection off to get the apply through: that is what lets the data go.")
	}
}

// onPurpose is for a reader who wants the new value.
func (c *consultation) onPurpose() report.Fix {
	var advice report.Text
	if r := c.first.Resource; r.Action() == report.ActionReplace && trace.HasAPI(r.Type) {
		advice = prose.Say("If the new value is wanted and the service can change it in place, change it there first and plan again.")
	}
	switch {
	case c.Cost == report.CostDataLoss && advice == nil:
		advice = prose.Say("If the new value is wanted, create the new objects beside the old ones, and move the data first.")
	case c.Cost == report.CostDataLoss:
		advice = prose.Say("{} If it cannot, create the new object beside the old one, and move the data first.", advice)
	}
	return report.Fix{Summary: advice}
}

// narrowTrigger is for a replacement that only follows through replace_triggered_by.
func (c *consultation) narrowTrigger() report.Fix {
	for _, replacement := range c.Direct {
		if change := replacement.Change; change.Reason == tfjson.ActionReasonReplaceByTriggers && c.owns(change.Module) {
			return report.Fix{Summary: prose.Say("If {} need not follow this change, take the entry out of its `replace_triggered_by`. "+
				"If the entry names a whole resource, which fires on any update, you can narrow it to one attribute instead.", c.name(address.WithoutKeys(change.Address)))}
		}
	}
	return report.Fix{}
}

// undo goes back at the origin. Only the base revision holds the old value of a
// variable or a local, unless that reaches the attribute unchanged.
func (c *consultation) undo(g goal) edit {
	if g.cause.Origin == g.resource.Address {
		return c.undoInBlock(g)
	}
	if e, found := c.undoFromBase(g); found {
		return e
	}
	for _, site := range c.carriers(g.resource, g.Path, g.After) {
		if at := c.atSite(site); site.Address() == g.cause.Origin && c.owns(at.module) && (picksInstance(site, g.resource) || c.suitsAll(g.resource, g.Path)) {
			return c.writeAt(at, g.Values, g.resource.Change, site.String())
		}
	}
	old, _ := c.redacted(g.Values, g.resource.Change)
	return edit{
		place: place{holder: g.cause.Origin},
		words: prose.Say("{} needs the value that makes {} {}", c.located(g.cause.Origin, g.cause.Spot.Location()), c.name(g.subject()), short(old)),
	}
}

func (c *consultation) undoInBlock(g goal) edit {
	plain := c.keepInBlock(g)
	if !g.cause.Edited || c.isExternal(g.resource.Module) {
		return plain
	}
	was := c.worlds.Base.Argument(g.resource.Instance, g.Path, g.resource.Applied())
	if plain.words == nil && isConstant(was) && isConstant(c.argument(g.resource, g.Path)) {
		return plain
	}
	old, _ := c.redacted(g.Values, g.resource.Change)
	return c.restore(c.inBlock(g.resource, g.Path[:1]), was, redact.Hides(old), plain)
}

// restore quotes the base revision's argument, if it is the one at that place.
func (a *Adviser) restore(at place, was eval.Definition, secret bool, otherwise edit) edit {
	name, text := a.source(was.Place, secret)
	if text == nil || was.State != eval.Set || len(at.levels) == 0 || at.levels[0].name != name {
		return otherwise
	}
	at.levels = at.levels[:1]
	return edit{place: at, whole: text}
}

func (c *consultation) undoFromBase(g goal) (edit, bool) {
	site, named := g.cause.Site, g.cause.Site.Name != ""
	if !named || c.worlds.Base == nil || !c.owns(c.atSite(site).module) {
		return edit{}, false
	}
	plain := c.writeAt(c.atSite(site), g.cause.Shown, g.resource.Change, site.String())
	was := c.worlds.Base.Define(site)
	if plain.words == nil && isConstant(was) {
		return plain, true
	}
	old, _ := c.redacted(g.cause.Shown, g.resource.Change)
	site.Path = nil
	return c.restore(c.atSite(site), was, redact.Hides(old), plain), true
}

// passAgain is for a variable that no file sets.
func (c *consultation) passAgain() report.Fix {
	goals := firstOf(c.goals(), 1)
	if !c.first.PassedIn || len(goals) == 0 {
		return report.Fix{}
	}
	e := c.undo(goals[0])
	old, _ := c.redacted(goals[0].Values, goals[0].resource.Change)
	if e.words != nil || e.site == nil || len(e.site.Path) > 0 || !old.IsScalar() || redact.Hides(old) || !isPrintable(old.Text) {
		return report.Fix{}
	}
	assignment := code("{}={}", c.name(e.site.Name), report.Text{{Text: old.Text, Kind: report.SpanValue}})
	return report.Fix{
		Summary:  prose.Say("If this run got the wrong `-var`, `-var-file` or `TF_VAR_`, plan with the old value."),
		Language: shellCode, Code: c.command("plan", flag("-var", assignment)), Expect: c.expect(),
	}
}

func (c *consultation) requested() {
	c.offer(report.Fix{
		Summary:  prose.Say("If nobody meant it, plan again without `-replace`. It may be left in a CI job, in `TF_CLI_ARGS` or in `TF_CLI_ARGS_plan`."),
		Language: shellCode, Code: c.command("plan"), Expect: c.expect(),
	})
}
