package fix

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Code is redacted and ready to copy. It has no text if any part of it could not
// be written, because a part of a fix can do harm.
type Code struct {
	Language string
	Text     report.Text
}

// Writer writes code for one plan.
type Writer struct {
	plan    *plan.Index
	secrets *redact.Secrets
}

// NewWriter returns the writer for a plan.
func NewWriter(index *plan.Index, secrets *redact.Secrets) *Writer { return &Writer{index, secrets} }

// Old redacts the old value of a part of a resource, which may be nil.
func (w *Writer) Old(r *plan.Resource, part value.Pair) redact.Value {
	old, _ := w.secrets.Part(r, part)
	return old
}

// Short writes a value for a sentence.
func Short(v redact.Value) prose.Text {
	if v.Tree().Kind == value.Withheld {
		return prose.Words("its hidden old value") // The label would read as the value to write.
	}
	if text, _ := diff.Short(v, redact.Value{}); text != nil {
		return prose.Quote(text)
	}
	return prose.Code("null")
}

// Join puts commands on lines of their own, and a blank line between blocks.
func Join(all ...Code) (joined Code) {
	texts := make([]report.Text, len(all))
	for i, code := range all {
		joined.Language, texts[i] = code.Language, code.Text
	}
	separator := "\n"
	if joined.Language == "hcl" {
		separator = "\n\n"
	}
	joined.Text = separated(texts, separator)
	return joined
}

// Plain is a line for a file of another language. A {} in it is to be filled in.
func Plain(line, label string) Code {
	if label == "" {
		return Code{Text: syntax(line)}
	}
	return Code{Text: format(line, blank(label))}
}

func syntax(text string) report.Text { return report.Text{{Text: text, Kind: report.SpanCode}} }

// blank stands for something that the user has to fill in.
func blank(label string) report.Text { return report.Text{{Text: label, Kind: report.SpanHidden}} }

// format puts each part in place of a {}. It is nil if any part is.
func format(template string, parts ...report.Text) report.Text {
	pieces := make(report.Text, 0, usualPieces)
	for _, part := range parts {
		if part == nil {
			return nil
		}
		before, rest, _ := strings.Cut(template, "{}")
		pieces, template = append(append(pieces, syntax(before)...), part...), rest
	}
	return merged(append(pieces, syntax(template)...))
}

// usualPieces is the room on the stack in which code is put together.
const usualPieces = 12

func separated(parts []report.Text, separator string) report.Text {
	if len(parts) == 1 {
		return parts[0]
	}
	return format(strings.Join(slices.Repeat([]string{"{}"}, len(parts)), separator), parts...)
}

// merged joins neighbours of one kind, and drops their marks.
func merged(pieces report.Text) report.Text {
	all, spans := pieces.String(), make(report.Text, 0, usualPieces)
	start, end := 0, 0
	for _, piece := range pieces {
		if piece.Text == "" {
			continue
		}
		if last := len(spans) - 1; last < 0 || spans[last].Kind != piece.Kind || piece.Kind == report.SpanHidden {
			spans, start = append(spans, report.Span{Kind: piece.Kind}), end
		}
		end += len(piece.Text)
		spans[len(spans)-1].Text = all[start:end]
	}
	return append(report.Text(nil), spans...)
}

func (w *Writer) name(raw string) report.Text { return w.secrets.Text(prose.Code(raw)) }

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

// IsReference guards code against an input whose addresses are not Terraform's.
func IsReference(name address.Name) bool { return isPlainReference(name) || isTraversal(name) }

// isPlainReference accepts most addresses, and spares them HCL's slow parser.
func isPlainReference(name address.Name) bool {
	for step := range strings.SplitSeq(string(name), ".") {
		identifier, key, hasKey := strings.Cut(step, "[")
		if !IsIdentifier(identifier) || hasKey && !plainKey().MatchString(key) {
			return false
		}
	}
	return true
}

var plainKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\d+|"[\w/:@ -]*")\]$`) })

func isTraversal(name address.Name) bool {
	traversal, problems := hclsyntax.ParseTraversalAbs([]byte(name), "", hcl.InitialPos)
	return !problems.HasErrors() && isPrintable(string(name)) && traversal.SourceRange().End.Byte == len(name)
}

// IsIdentifier reports whether a name can stand bare in HCL.
func IsIdentifier(name string) bool {
	// HCL's scanner is slow, and disagrees only about letters beyond ASCII.
	return value.IsIdentifier(name) && (utf8.RuneCountInString(name) == len(name) || hclsyntax.ValidIdentifier(name))
}

// reference is nil for a malformed address, and for the stand-in of a resource
// that the input does not name.
func (w *Writer) reference(name address.Name) report.Text {
	if r := w.plan.Find(name); r != nil && r.Type == "" || !IsReference(name) {
		return nil
	}
	return w.name(string(name))
}
