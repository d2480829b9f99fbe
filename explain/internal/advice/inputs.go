package advice

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// newAnswer is for a data source that answers otherwise than last time.
func (c *consultation) newAnswer() {
	goals := c.consumers()
	switch c.first.Kind {
	case report.KindNewestImage:
		c.offer(priced(c.rewrite("Pin the image that is running", goals, c.keep), "New images then take an edit, and old ones may be withdrawn."))
		c.offer(c.ignoreChanges(goals))
	case report.KindCallerIdentity:
		c.offer(report.Fix{
			Role:    report.FixCheck,
			Summary: prose.Say("See that this plan ran in the right account, and as the same role as the last apply."),
		})
		c.offer(c.rewrite("Write the value out, so that it does not depend on who plans,", goals, c.keep))
	case report.KindLookupFile:
		c.offer(report.Fix{
			Summary: prose.Say("If nobody edited what {} reads, make it the same on every machine: its line ends, file modes and paths.", c.name(c.first.Origin)),
			Expect:  c.expectIf(prose.Words("it gives the same bytes as at the last apply")),
		})
	default:
		c.offer(report.Fix{
			Summary: prose.Say("If the new answer is wrong, correct what {} reads, or narrow its filter.", c.name(c.first.Origin)),
			Expect:  c.expectIf(prose.Words("it gives its old answer")),
		})
		c.offer(priced(c.rewrite("Pin the old value", goals, c.keep), "It no longer follows the data source."))
	}
}

func (c *consultation) fileContent() {
	if c.first.Function == "abspath" || c.first.Function == "pathexpand" {
		c.offer(report.Fix{
			Summary: prose.Say("Use a path relative to `path.module`, which is the same on every machine."),
			Price:   prose.Say("The value changes once more, so this replacement still happens."),
		})
		return
	}
	old, fresh := c.first.Attribute.Before.Text, c.first.Attribute.After.Text
	switch {
	case old == fresh || strings.ReplaceAll(old, "\r", "") != strings.ReplaceAll(fresh, "\r", ""):
		c.offer(report.Fix{
			Summary: prose.Say("If the file was not meant to change, restore it. If its history shows no edit, compare its line ends with those on the machine that last applied."),
			Expect:  c.expect(),
		})
	case strings.Contains(old, "\r"):
		c.offer(report.Fix{
			Summary: prose.Say("The state has Windows line ends. Have Git check the file out that way everywhere, in `.gitattributes`, and check it out again."),
			Code:    code("{} text eol=crlf", blank("(the file's path)")), Expect: c.expect(),
		})
	default:
		c.offer(report.Fix{
			Summary: prose.Say("Have Git keep Unix line ends on every machine, in `.gitattributes`, and check the file out again."),
			Code:    prose.Code("* text=auto eol=lf"), Expect: c.expect(),
		})
	}
	c.avoid("Add `ignore_changes`: it hides the file's real edits too.")
}

func (c *consultation) impureFunction() {
	goals := c.goals()
	c.offer(priced(c.rewrite("Write the present value in place of the function", goals, c.keepInBlock), "It stays the same until you edit it."))
	if len(goals) > 0 {
		c.offer(c.keepInState(goals[0]))
	}
	c.avoid("Apply to clear it: the next plan has a new value again.")
}

var uuidForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
})

// keepInState swaps the function for a resource. That must be imported with the
// present value, or it replaces once more.
func (c *consultation) keepInState(g goal) report.Fix {
	old, _ := c.redacted(g.Values, g.resource.Change)
	keeper, result := "random_uuid", ".result"
	if _, err := time.Parse(time.RFC3339, old.Text); err == nil {
		keeper, result = "time_static", ".rfc3339"
	} else if !uuidForm().MatchString(old.Text) {
		return report.Fix{}
	}
	_, name, _ := strings.Cut(g.resource.Block, ".")
	if g.resource.Address != g.resource.Block || !isIdentifier(name) {
		return report.Fix{}
	}
	return report.Fix{
		Summary:  prose.Say("Keep the value in the state, and use {} in place of the function.", c.name(keeper+"."+name+result)),
		Language: hclCode, Expect: c.expect(),
		Code: code("resource {} {}\n\n{}", c.name(`"`+keeper+`" "`+name+`"`), prose.Code("{}"), importBlock(c.name(keeper+"."+name), literal(old))),
	}
}

func (c *consultation) newDependency() {
	if c.offerRenames(c.causeAddresses()) {
		return
	}
	created := c.first.Resource.Address
	c.offer(priced(c.rewrite("Keep the old value for the object that exists", c.consumers(), c.keepExpression),
		"It then does not use {}.", c.name(address.WithoutKeys(created))))
	c.offer(report.Fix{
		Summary:  prose.Say("If {} stands for something that exists already, import it in the root module.", c.name(created)),
		Language: hclCode, Code: importBlock(c.reference(created), idToFillIn()),
		Expect: c.expectIf(prose.Words("the imported object gives the old value")),
	})
}

// keepExpression prefers the base revision's expression to the value that it gave.
func (c *consultation) keepExpression(g goal) edit {
	if len(g.Path) == 1 && c.worlds.Base != nil {
		was := c.worlds.Base.Argument(g.resource.Instance, g.Path, g.resource.Applied())
		if c.argument(g.resource, g.Path).Place == g.cause.Spot.Place && !isConstant(was) {
			return c.undoInBlock(g)
		}
	}
	return c.keepInBlock(g)
}

func (c *consultation) causeAddresses() (addresses []string) {
	for _, cause := range c.Causes {
		addresses = append(addresses, cause.Resource.Address)
	}
	return addresses
}
