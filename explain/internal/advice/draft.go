package advice

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// level is a step on the way to an argument: a nested block, the argument's
// name, or a key within its value.
type level struct {
	name    string
	isBlock bool
	// position tells blocks of one type apart.
	position int
}

// draft gathers the edits to one block, so that two of them in one map or in one
// nested block come out together.
type draft struct {
	level
	members []*draft
	// value is the right-hand side, and whole is that with its name.
	value, whole report.Text
}

// at returns the member that the levels lead to, and adds what is missing.
func (d *draft) at(levels []level) *draft {
	for _, l := range levels {
		i := slices.IndexFunc(d.members, func(member *draft) bool { return member.level == l })
		if i < 0 {
			i, d.members = len(d.members), append(d.members, &draft{level: l})
		}
		d = d.members[i]
	}
	return d
}

func (a *Adviser) lines(d *draft, depth int) (lines []report.Text) {
	indent := prose.Code(strings.Repeat("  ", depth))
	width := 0
	for _, member := range d.members {
		if member.value != nil {
			width = max(width, len(a.key(member.name, d).String()))
		}
	}
	for _, member := range d.members {
		name := a.key(member.name, d)
		switch {
		case member.whole != nil:
			lines = append(lines, join(indent, member.whole))
		case member.value != nil:
			gap := prose.Code(strings.Repeat(" ", width-len(name.String())))
			lines = append(lines, code("{}{}{} = {}", indent, name, gap, member.value))
		case member.isBlock:
			lines = slices.Concat(lines, []report.Text{code("{}{} {", indent, name)}, a.lines(member, depth+1),
				[]report.Text{code("{}  # other arguments stay", indent), code("{}}", indent)})
		default:
			lines = slices.Concat(lines, []report.Text{code("{}{} = {", indent, name)}, a.lines(member, depth+1),
				[]report.Text{code("{}  # other entries stay", indent), code("{}}", indent)})
		}
	}
	return lines
}

// key quotes what cannot stand bare in a map. A first key named for would start
// a for expression.
func (a *Adviser) key(name string, in *draft) report.Text {
	text := a.name(name)
	if len(text) == 1 && isIdentifier(text[0].Text) && (in.isBlock || name != "for" && name != "null") {
		return text
	}
	for i := range text {
		inner := value.Quote(text[i].Text)
		text[i].Text = inner[1 : len(inner)-1]
	}
	return code(`"{}"`, text)
}

func isIdentifier(name string) bool {
	return value.IsIdentifier(name) && hclsyntax.ValidIdentifier(name)
}

// argumentLevels lays a path out as it is written in a body, which is nil without
// a configuration. It returns nil for an element of a list, which cannot be
// written by itself.
func argumentLevels(body *config.Body, path value.Path) (levels []level) {
	for len(path) > 0 && isIdentifier(path[0].Name) {
		name := path[0].Name
		var blocks []*config.Block
		if body != nil {
			blocks = body.Blocks[name]
		}
		isArgument := body != nil && body.Arguments[name] != nil
		switch {
		case !isArgument && len(path) > 2 && path[1].IsIndex:
			levels, path = append(levels, level{name, true, path[1].Index}), path[2:]
		case len(blocks) == 1 && blocks[0].Label == "" && len(path) > 1 && !path[1].IsIndex:
			levels, path = append(levels, level{name: name, isBlock: true}), path[1:]
		case len(blocks) > 0:
			return nil
		default:
			return withKeys(append(levels, level{name: name}), path[1:])
		}
		if body = nil; len(blocks) > 0 {
			body = blocks[0].Body
		}
	}
	return nil
}

func withKeys(levels []level, keys value.Path) []level {
	for _, step := range keys {
		if step.IsIndex {
			return nil
		}
		levels = append(levels, level{name: step.Name})
	}
	return levels
}
