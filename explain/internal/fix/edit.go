package fix

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Edit gives an argument another expression. It holds raw values.
type Edit struct {
	Target
	// The expression is the argument at Source, if that is set. Otherwise it is a
	// list of the References, if there are any, or else the old value in Value,
	// which is a part of Resource.
	Source     config.Place
	References []value.Path
	Value      value.Pair
	Resource   *plan.Resource
	// Removes is set to take the argument out instead.
	Removes bool
}

// Target is where an expression is written.
type Target struct {
	// Place is the file and range of the argument, or of the header of the block
	// that lacks it. It is nowhere without sources.
	Place config.Place
	// Holder names the block, variable or local, without instance keys.
	Holder address.Name
	Module address.Module
	// Header opens the holder's block. It is empty for a variable file.
	Header Header
	// Levels is nil when the value cannot be written by itself.
	Levels []Level
}

// Header is the type of a block and its labels.
type Header []string

// Level is a step on the way to an expression: a nested block, the argument's
// name, or a key within its value.
type Level struct {
	Name    string
	IsBlock bool
	// Position tells blocks of one type apart.
	Position int
	// Whole is set when the edits give all that it holds.
	Whole bool
}

// CanWrite reports whether the edit's expression can be shown as code.
func (w *Writer) CanWrite(e Edit) bool { return w.expression(e) != nil }

func (w *Writer) expression(e Edit) report.Text {
	old := w.Old(e.Resource, e.Value)
	switch {
	case e.Source.File != nil && old.Hides():
		return nil
	case e.Source.File != nil:
		return w.source(e.Source)
	case e.References != nil:
		entries := make([]report.Text, len(e.References))
		for i, reference := range e.References {
			entries[i] = w.traversal(reference)
			if w.plan.Predates("0.12") { // It takes strings, and spells nested paths otherwise.
				entries[i] = format(`"{}"`, w.traversal(reference[:1]))
			}
		}
		return format("[{}]", separated(entries, ", "))
	default:
		return Literal(old)
	}
}

// source quotes the expression of an argument. It is nil for one that is long, is
// no HCL, or has a hidden part, which may stand for any amount of syntax.
func (w *Writer) source(place config.Place) report.Text {
	snippet := w.secrets.Snippet(place, hcl.Range{}, false)
	if place.File.JSON || snippet == nil || slices.ContainsFunc(snippet.Code, func(span report.Span) bool { return span.Kind == report.SpanHidden }) {
		return nil
	}
	written := snippet.Code.String()
	file, problems := hclsyntax.ParseConfig([]byte(written+"\n"), "", hcl.InitialPos)
	body, isNative := file.Body.(*hclsyntax.Body)
	if !isNative || problems.HasErrors() || len(body.Attributes) != 1 ||
		len(written) > maxLiteral || strings.Count(written, "\n") >= maxLines || strings.Contains(written, "…") {
		return nil
	}
	text := merged(snippet.Code)
	_, rest, _ := strings.Cut(text[0].Text, "=")
	text[0].Text = strings.TrimLeft(rest, " \t")
	return text
}

// traversal is nil for a path that cannot start an entry of a list.
func (w *Writer) traversal(path value.Path) report.Text {
	if !IsIdentifier(path.Attribute()) || path.Attribute() == "for" {
		return nil
	}
	text := w.name(path.Attribute())
	for _, step := range path[1:] {
		switch key := w.key(step.Name, false); {
		case step.IsIndex:
			text = format("{}"+step.Key(), text)
		case key.String() == step.Name:
			text = format("{}.{}", text, key)
		default:
			text = format("{}[{}]", text, key)
		}
	}
	return text
}

// key quotes what cannot stand bare in a map. A first key named for would start
// a for expression.
func (w *Writer) key(name string, inBlock bool) report.Text {
	text := w.name(name)
	if len(text) == 1 && IsIdentifier(text[0].Text) && (inBlock || name != "for" && name != "null") {
		return text
	}
	for i := range text {
		inner := value.Quote(text[i].Text)
		text[i].Text = inner[1 : len(inner)-1]
	}
	return format(`"{}"`, text)
}

func (w *Writer) header(h Header) report.Text {
	text := syntax(h[0])
	for _, label := range h[1:] {
		text = format(`{} "{}"`, text, w.name(label))
	}
	return text
}

// Edits gives bare arguments for one block, ready to paste, and shows each in its
// block where there are several.
func (w *Writer) Edits(edits ...Edit) Code {
	var targets []Target
	bodies := map[address.Name]*member{}
	for _, e := range edits {
		if bodies[e.Holder] == nil {
			bodies[e.Holder], targets = &member{Level: Level{IsBlock: true}}, append(targets, e.Target)
		}
		leaf := bodies[e.Holder].at(e.Levels)
		leaf.expression = w.expression(e)
		if leaf.expression == nil {
			return Code{}
		}
	}
	if len(targets) == 1 {
		return Code{"hcl", w.lines(bodies[targets[0].Holder], "")}
	}
	var blocks []report.Text
	for _, at := range targets {
		block := format("# in a variable file\n{}", w.lines(bodies[at.Holder], ""))
		if at.Header != nil {
			block = format("{} {\n{}\n}", w.header(at.Header), w.lines(bodies[at.Holder], "  "))
		}
		if at.Module != "" {
			block = format("# in {}\n{}", w.name(string(at.Module.Keyless())), block)
		}
		blocks = append(blocks, block)
	}
	return Code{"hcl", separated(blocks, "\n\n")}
}

// member gathers the edits to one block, so that two of them in one map or in one
// nested block come out together.
type member struct {
	Level
	members         []*member
	key, expression report.Text
}

// at returns the member that the levels lead to, and adds what is missing.
func (m *member) at(levels []Level) *member {
	for _, level := range levels {
		i := slices.IndexFunc(m.members, func(inner *member) bool { return inner.Level == level })
		if i < 0 {
			i, m.members = len(m.members), append(m.members, &member{Level: level})
		}
		m = m.members[i]
	}
	return m
}

func (w *Writer) lines(outer *member, indent string) report.Text {
	width := 0
	for _, m := range outer.members {
		if m.key = w.key(m.Name, outer.IsBlock); m.expression != nil {
			width = max(width, len(m.key.String()))
		}
	}
	var lines []report.Text
	for _, m := range outer.members {
		name, opener, others := m.key, " = {\n", "\n"+indent+"  # other entries stay"
		if m.expression != nil {
			lines = append(lines, format(indent+"{}"+strings.Repeat(" ", width-len(name.String()))+" = {}", name, m.expression))
			continue
		}
		if m.IsBlock {
			opener, others = " {\n", "\n"+indent+"  # other arguments stay"
		}
		if m.Whole {
			others = ""
		}
		lines = append(lines, format(indent+"{}"+opener+"{}"+others+"\n"+indent+"}", name, w.lines(m, indent+"  ")))
	}
	return separated(lines, "\n")
}

// Excerpt quotes the marked part of an argument. It has no text for one that is
// long or has a hidden part.
func (w *Writer) Excerpt(spot eval.Spot) Code {
	snippet := w.secrets.Snippet(spot.Place, spot.Mark, false)
	if snippet == nil || spot.Mark.Empty() || spot.Place.File.JSON || spot.Mark.End.Line-spot.Mark.Start.Line >= maxLines {
		return Code{}
	}
	isUnmarked := func(span report.Span) bool { return !span.Mark }
	text := snippet.Code[max(0, slices.IndexFunc(snippet.Code, func(span report.Span) bool { return span.Mark })):]
	for len(text) > 0 && isUnmarked(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	if slices.ContainsFunc(text, func(span report.Span) bool { return span.Kind == report.SpanHidden }) || strings.Contains(snippet.Code.String(), "…") && spot.Mark.End.Line > spot.Mark.Start.Line ||
		len(spot.Mark.SliceBytes(spot.Place.File.Bytes)) > maxLiteral/6*(1+spot.Mark.End.Line-spot.Mark.Start.Line) {
		return Code{}
	}
	return Code{Text: merged(text)}
}
