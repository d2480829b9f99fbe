package fix

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

const movedBlock = "moved {\n  from = {}\n  to   = {}\n}"

// Moved writes a moved block, or the command for a release that has none.
func (w *Writer) Moved(from, to address.Name) Code {
	if w.plan.Predates("1.1") {
		return w.Command("state mv", "", from, to)
	}
	return Code{"hcl", format(movedBlock, w.reference(from), w.reference(to))}
}

// MovedToKey writes a moved block to the instance of a block with that key.
func (w *Writer) MovedToKey(from, block address.Name, key redact.Value) Code {
	if len(key.Tree().Text) > maxLiteral || w.plan.Predates("1.1") {
		return Code{}
	}
	return Code{"hcl", format(movedBlock, w.reference(from), format("{}[{}]", w.reference(block), diff.Literal(key)))}
}

var unknownID = format(`"{}"`, blank("(its id)"))

// Import writes an import block. An id that is no string is left to be filled in.
func (w *Writer) Import(to address.Name, id redact.Value) Code {
	if w.plan.Predates("1.5") {
		return Code{}
	}
	var text report.Text
	if id.Tree().Kind == value.String {
		text = Literal(id)
	}
	if text == nil {
		text = unknownID
	}
	return Code{"hcl", format("import {\n  to = {}\n  id = {}\n}", w.reference(to), text)}
}

// Forget writes a removed block that keeps the objects.
func (w *Writer) Forget(block address.Name) Code {
	return Code{"hcl", format("removed {\n  from = {}\n  lifecycle {\n    destroy = false\n  }\n}", w.reference(block))}
}

// Resource writes an empty resource block.
func (w *Writer) Resource(resourceType, name string) Code {
	return Code{"hcl", format("{} {}", w.header(Header{"resource", resourceType, name}), syntax("{}"))}
}

// Local writes a locals block that gives a reference a name.
func (w *Writer) Local(name string, reference value.Path) Code {
	return Code{"hcl", format("locals {\n  {} = {}\n}", w.name(name), w.traversal(reference))}
}

// maxLiteral, in bytes, and maxLines keep a fix on the first screen.
const (
	maxLiteral = 600
	maxLines   = 8
)

// Literal writes a value as HCL. It is nil for one that is too long, or that the
// input does not show whole.
func Literal(v redact.Value) report.Text {
	if v.Tree().Has(value.Unknown) || isPartial(v.Tree()) {
		return nil
	}
	text := diff.Literal(v)
	if document, isJSON := v.Embedded(); isJSON && !v.Hides() && encodesTo(document.Tree(), v.Tree().Text) {
		text = format("jsonencode({})", diff.Literal(document))
	}
	if len(text.String()) > maxLiteral {
		return nil
	}
	return text
}

func isPartial(v value.Value) bool {
	return v.Partial || slices.ContainsFunc(v.Items(), isPartial) ||
		slices.ContainsFunc(v.Fields(), func(field value.Field) bool { return isPartial(field.Value) })
}

// encodesTo reports whether jsonencode gives exactly that text. It sorts keys and
// escapes as encoding/json does, and respells all but whole numbers.
func encodesTo(document value.Value, text string) bool {
	plain := true
	document.Leaves(func(_ value.Path, leaf value.Value) {
		plain = plain && (leaf.Kind != value.Number || !strings.ContainsAny(leaf.Text, ".eE-"))
	})
	var decoded any
	if !plain || len(text) > maxLiteral || json.Unmarshal([]byte(text), &decoded) != nil {
		return false
	}
	encoded, err := json.Marshal(decoded)
	return err == nil && string(encoded) == text
}

// IgnoreChanges writes a lifecycle block that ignores the paths.
func (w *Writer) IgnoreChanges(paths []value.Path) Code {
	return w.Edits(Edit{Target: Target{Levels: []Level{{Name: "lifecycle", IsBlock: true, Whole: true}, {Name: "ignore_changes"}}}, References: paths})
}

// CreateFirst writes a lifecycle block that creates the new object before the old one goes.
func (w *Writer) CreateFirst() Code {
	return Code{"hcl", syntax("lifecycle {\n  create_before_destroy = true\n}")}
}

// TriggeredBy writes a lifecycle block that replaces a resource with the instance
// of another that has the same key.
func (w *Writer) TriggeredBy(other address.Instance) Code {
	key := ""
	if step, keyed := other.Key.Step(); keyed && step.IsIndex {
		key = "[count.index]"
	} else if keyed {
		key = "[each.key]"
	}
	return Code{"hcl", format("lifecycle {\n  replace_triggered_by = [{}"+key+".id]\n}", w.reference(address.Name(other.Block)))}
}
