package advice

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// The languages of a fix.
const (
	hclCode   = "hcl"
	shellCode = "shell"
)

// mostNamed is how many things a sentence names before it counts the rest.
const mostNamed = 3

var secretInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(sensitive \d+\)`) })

// name sets text from the plan as code. A secret in it becomes a hidden span,
// by which a reader knows that the code must be filled in.
func (a *Adviser) name(raw string) report.Text {
	shown := a.secrets.Name(raw)
	if shown == raw {
		return prose.Code(raw)
	}
	return withBlanks(prose.Code(shown))
}

// withBlanks turns each label that stands for a secret in a name into a hidden span.
func withBlanks(text report.Text) report.Text {
	var pieces []report.Text
	for _, span := range text {
		done := 0
		for _, at := range secretInName().FindAllStringIndex(span.Text, -1) {
			pieces = append(pieces, report.Text{{Text: span.Text[done:at[0]], Kind: span.Kind}}, blank(span.Text[at[0]:at[1]]))
			done = at[1]
		}
		pieces = append(pieces, report.Text{{Text: span.Text[done:], Kind: span.Kind}})
	}
	return join(pieces...)
}

func (a *Adviser) names(raw []string) report.Text {
	items := make([]report.Text, len(raw))
	for i, name := range firstOf(raw, mostNamed) {
		items[i] = a.name(name)
	}
	return prose.List(items, mostNamed)
}

// blank stands for something that the user has to fill in.
func blank(label string) report.Text { return report.Text{{Text: label, Kind: report.SpanHidden}} }

// code is prose.Say for code: each {} takes the next part, and the rest is syntax.
func code(format string, parts ...report.Text) (text report.Text) {
	for _, part := range parts {
		syntax, rest, _ := strings.Cut(format, "{}")
		text, format = append(append(text, prose.Code(syntax)...), part...), rest
	}
	return join(text, prose.Code(format))
}

// join puts texts end to end, and merges neighbours of one kind.
func join(texts ...report.Text) (joined report.Text) {
	for _, span := range slices.Concat(texts...) {
		switch last := len(joined) - 1; {
		case span.Text == "":
		case last >= 0 && joined[last].Kind == span.Kind && span.Kind != report.SpanHidden:
			joined[last].Text += span.Text
		default:
			joined = append(joined, report.Span{Text: span.Text, Kind: span.Kind})
		}
	}
	return joined
}

// separated joins pieces of code. It is nil if any of them is, because a part of
// a fix can do harm.
func separated(pieces []report.Text, separator string) report.Text {
	var all []report.Text
	for i, piece := range pieces {
		if piece == nil {
			return nil
		}
		if i > 0 {
			all = append(all, prose.Code(separator))
		}
		all = append(all, piece)
	}
	return join(all...)
}

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

// isReference guards code against an input whose addresses are not Terraform's.
func isReference(address string) bool {
	traversal, problems := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
	return !problems.HasErrors() && isPrintable(address) && traversal.SourceRange().End.Byte == len(address)
}

// reference is name for an address inside code. It is nil for a malformed one,
// and for the stand-in of a resource that the input does not name.
func (a *Adviser) reference(address string) report.Text {
	if r := a.index.Find(address); r != nil && r.Type == "" || !isReference(address) {
		return nil
	}
	return a.name(address)
}

// quoted makes one word for a POSIX shell.
func quoted(word report.Text) report.Text {
	if word == nil {
		return nil
	}
	word = slices.Clone(word)
	for i := range word {
		word[i].Text = strings.ReplaceAll(word[i].Text, "'", `'\''`)
	}
	return code("'{}'", word)
}

// command gives a command line for the tool that made the plan. It is nil if
// any word is.
func (a *Adviser) command(subcommand string, words ...report.Text) report.Text {
	tool := "terraform "
	if a.plan.Tool == "OpenTofu" {
		tool = "tofu "
	}
	return separated(append([]report.Text{prose.Code(tool + subcommand)}, words...), " ")
}

// flag gives -name=word.
func flag(name string, word report.Text) report.Text {
	return separated([]report.Text{prose.Code(name), quoted(word)}, "=")
}

func movedBlock(from, to report.Text) report.Text {
	if from == nil || to == nil {
		return nil
	}
	return code("moved {\n  from = {}\n  to   = {}\n}", from, to)
}

func importBlock(to, id report.Text) report.Text {
	if to == nil {
		return nil
	}
	return code("import {\n  to = {}\n  id = {}\n}", to, id)
}

func idToFillIn() report.Text { return code(`"{}"`, blank("(its id)")) }

// unshown counts what a capped fix leaves out.
func unshown(count int, format string) report.Text {
	if count <= 0 {
		return nil
	}
	return prose.Say(format, prose.Words(strconv.Itoa(count)))
}
