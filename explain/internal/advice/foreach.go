package advice

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func (c *consultation) toForEach(shifts []*shift) report.Fix {
	var blocks []report.Text
	var prefixes []string
	total := 0
	for _, s := range shifts {
		total, prefixes = total+len(s.moves), append(prefixes, address.WithoutKeys(s.prefix))
		if len(blocks) == mostMoves {
			continue
		}
		keys := c.keying(s)
		for _, m := range firstOf(s.moves, mostMoves-len(blocks)) {
			blocks = append(blocks, c.movedToKey(s, m, keys))
		}
	}
	fix := report.Fix{
		Summary: c.keying(shifts[0]).instruction, Language: hclCode, Code: separated(blocks, "\n\n"),
		Price: prose.Say("References by index, and other uses of `count.index`, have to change too."),
	}
	if others := slices.Compact(prefixes)[1:]; len(others) > 0 {
		fix.Summary = prose.Say("{} Do the same in {}.", fix.Summary, c.names(others))
	}
	fix.Summary = sentences(fix.Summary, prose.Say("Add these blocks to the root module."), unshown(total-len(blocks), "The {} other instances need one each too."))
	if c.plan.Config == nil || strings.Contains(shifts[0].module(), "[") {
		fix.Summary = prose.Say("{} An instance that they leave out needs one too.", fix.Summary)
	}
	return fix
}

// keying is a way to key the instances of a counted block.
type keying struct {
	instruction report.Text
	// keys holds the redacted key for each new index. It is nil where the list is
	// not known, and the value by which objects are known again is the key.
	keys []value.Value
}

// keying keys by the list whose length is the count, if the input shows it.
func (a *Adviser) keying(s *shift) keying {
	const swap = "In {}, replace `count` with {}, and {} with `each.value`."
	block := a.name(address.WithoutKeys(s.prefix))
	name, list := a.countedList(s)
	element := code("{}[count.index]", a.name(name))
	if keys := distinctTexts(list, nil); keys != nil {
		return keying{prose.Say(swap, block, code("for_each = toset({})", a.name(name)), element), keys}
	}
	for _, field := range append([]value.Field{{Name: "name"}}, firstOf(list.Index(0).Fields, mostEdits)...) {
		if keys := distinctTexts(list, value.Path{value.Name(field.Name)}); keys != nil && isIdentifier(field.Name) {
			forEach := code("for_each = { for item in {} : item.{} => item }", a.name(name), a.name(field.Name))
			return keying{prose.Say(swap, block, forEach, element), keys}
		}
	}
	return keying{instruction: prose.Say("In {}, replace `count` with a `for_each` whose keys are the values of {}.", block, a.name(s.path.String()))}
}

// countedList returns the one variable or local that the count refers to, redacted.
func (a *Adviser) countedList(s *shift) (string, value.Value) {
	count := a.count(s)
	if count == nil || len(count.References) != 1 || len(count.References[0]) < 2 || !isReference(count.References[0].String()) {
		return "", value.Value{}
	}
	steps := count.References[0]
	site := eval.Site{Kind: eval.Variable, Module: s.module(), Name: steps[1].Name, Path: steps[2:]}
	if steps[0].Name == "local" {
		site.Kind = eval.Local
	} else if steps[0].Name != "var" {
		return "", value.Value{}
	}
	list := a.worlds.Planned.Define(site).Value()
	planned := slices.DeleteFunc(slices.Clone(s.members), func(c counted) bool { return c.Action() == report.ActionDelete })
	if len(planned) == 0 || len(list.Items) != planned[len(planned)-1].position+1 || redact.Hides(a.identity(s, s.moves[0])) {
		return "", value.Value{}
	}
	_, list = a.redacted(trace.Values{Path: steps[1:], After: list}, nil)
	return steps.String(), list
}

func (a *Adviser) count(s *shift) *config.Expression {
	if step, isNested := address.Last(s.members[0].Module); isNested && s.isCall {
		if call := a.plan.Config.Call(step); call != nil {
			return call.Count
		}
	} else if block := a.plan.Config.Resource(s.members[0].Instance); block != nil {
		return block.Count
	}
	return nil
}

func distinctTexts(list value.Value, path value.Path) (texts []value.Value) {
	seen := map[string]bool{}
	for _, item := range list.Items {
		text := item.At(path)
		if text.Kind != value.String || seen[text.Text] || redact.Hides(text) {
			return nil
		}
		seen[text.Text], texts = true, append(texts, text)
	}
	return texts
}

// identity is the redacted value by which an object is known again.
func (a *Adviser) identity(s *shift, m move) value.Value {
	_, planned := a.redacted(trace.Values{Path: s.path, Before: m.to.Refreshed().At(s.path), After: m.to.Planned().At(s.path)}, m.to.Change)
	return planned
}

func (a *Adviser) movedToKey(s *shift, m move, by keying) report.Text {
	key := a.identity(s, m)
	if at := m.to.position; at >= 0 && at < len(by.keys) {
		key = by.keys[at]
	}
	if len(key.Text) > longestLiteral {
		return nil
	}
	return movedBlock(a.reference(s.at(m.from.position)), code("{}[{}]", a.name(s.prefix), diff.Literal(key)))
}
