package advice

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// goal is an attribute that should get its Before again.
type goal struct {
	resource *plan.Resource
	trace.Values
	cause *trace.Cause
}

func (g goal) subject() string { return g.resource.Address + g.Path.Suffix() }

// edit reaches a goal. Where no code can be given, words say what it takes.
type edit struct {
	place
	value, whole report.Text
	words        report.Text
}

// goals lists the attributes in which the causes lie.
func (c *consultation) goals() (goals []goal) {
	for _, cause := range c.Causes {
		if cause.Resource != nil && len(cause.Attribute.Path) > 0 {
			goals = append(goals, goal{cause.Resource, cause.Attribute, cause})
		}
	}
	return goals
}

// consumers lists the attributes that read the cause, for one that lies in
// another object.
func (c *consultation) consumers() (goals []goal) {
	if c.first.Kind.Cause() == report.CauseDataSourceChanged && !c.first.Resource.Data {
		return c.goals() // The input does not show the data source.
	}
	for _, replacement := range c.Direct {
		for _, trigger := range replacement.Triggers {
			if g, found := c.consumer(trigger); found {
				goals = append(goals, g)
			}
		}
	}
	return goals
}

func (c *consultation) consumer(trigger trace.Trigger) (g goal, found bool) {
	if c.isForeign(trigger) {
		return g, false
	}
	cause, hop := trigger.Hop.Cause, trigger.Hop
	for steps := 0; hop != nil && hop.Cause == cause && steps < deepestSite; hop, steps = hop.Next, steps+1 {
		if hop.Change == nil || hop.Change.Data || len(hop.Path) == 0 {
			continue
		}
		if r := c.index.Find(hop.Change.Address); r != nil && r != cause.Resource {
			g, found = goal{r, hop.Values, cause}, true
		}
	}
	return g, found
}

// keep writes the old value where the planned one is written now: in the
// farthest variable or local that the user owns, or else in the block.
func (a *Adviser) keep(g goal) edit {
	carried := g.After
	if g.cause.Kind.Cause() == report.CauseProviderDefault {
		carried = value.Value{}
	}
	for _, site := range slices.Backward(a.carriers(g.resource, g.Path, carried)) {
		if at := a.atSite(site); a.owns(at.module) && (picksInstance(site, g.resource) || a.suitsAll(g.resource, g.Path)) {
			return a.writeAt(at, g.Values, g.resource.Change, site.String())
		}
	}
	return a.keepInBlock(g)
}

func (a *Adviser) keepInBlock(g goal) edit {
	old, _ := a.redacted(g.Values, g.resource.Change)
	switch {
	case a.isExternal(g.resource.Module):
		return edit{words: prose.Say("{} must come out as {}, through an input of {}, whose code is not yours to edit",
			a.name(g.Path.String()), short(old), a.name(a.externalCall(g.resource.Module)))}
	case a.isDigest(g):
		return edit{words: prose.Say("{} must be set as it was, and the state holds only a digest of that", a.name(g.subject()))}
	case a.plan.Config == nil && g.resource.Address != g.resource.Block:
		// The input hides the other instances, and whose module it is.
		return edit{words: prose.Say("{} must come out as {}", a.name(g.subject()), short(old))}
	case !a.suitsAll(g.resource, g.Path):
		return edit{words: prose.Say("{} alone must come out as {}", a.name(g.subject()), short(old))}
	case a.variesByKey(g):
		return edit{words: prose.Say("{} must come out as {}", a.name(g.subject()), short(old))}
	}
	at := a.inBlock(g.resource, g.Path)
	if len(old.Items) > 0 && old.Items[0].Kind == value.Object || old.Kind == value.Object && g.After.Kind != value.Object {
		at.levels = nil // Objects hold computed members, and may be blocks.
	}
	return a.writeAt(at, g.Values, g.resource.Change, g.subject())
}

// variesByKey reports whether the argument is built from the instance key. A
// constant would do for today's only instance, and clash with the next.
func (a *Adviser) variesByKey(g goal) bool {
	block := a.plan.Config.Resource(g.resource.Instance)
	if block == nil || block.Body.Arguments[g.Path.Attribute()] == nil {
		return false
	}
	return slices.ContainsFunc(block.Body.Arguments[g.Path.Attribute()].References, func(steps value.Path) bool {
		return steps.Attribute() == "each" || steps.Attribute() == "count"
	})
}

// isDigest reports whether the provider seems to store a hash in place of what
// is written, so that the old value is not one to write.
func (a *Adviser) isDigest(g goal) bool {
	const sha1Length = 40
	isHash := func(v value.Value) bool {
		return len(v.Text) >= sha1Length && strings.Trim(v.Text, "0123456789abcdef") == ""
	}
	return isHash(g.Before) && isHash(g.After) && !value.Equal(a.argument(g.resource, g.Path).Value(), g.After)
}

func (a *Adviser) writeAt(at place, values trace.Values, change *plan.Change, subject string) edit {
	old, _ := a.redacted(values, change)
	e := edit{place: at, value: literal(old)}
	switch {
	case e.value == nil:
		e.words = prose.Say("{} must have its whole old value, shown here in part: {}", a.name(subject), short(old))
	case old.IsNull() && (len(at.levels) != 1 || at.site == nil):
		e.words = prose.Say("{} must be left out", a.name(subject))
	case at.levels == nil:
		e.words = prose.Say("{} must be {}", a.name(subject), e.value)
	}
	return e
}

// externalCall names the outermost call that brings in code from elsewhere.
func (a *Adviser) externalCall(module string) string {
	for _, step := range address.Calls(module) {
		if call := address.Join(step.Parent, "module."+step.Name); a.isExternal(call) {
			return call
		}
	}
	return module
}
