package redact

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// walker redacts one value. It copies only the containers that change.
type walker struct {
	*Secrets
	// learning adds what is hidden to the known secrets.
	learning bool
	// layer counts the encodings that were opened on the way here.
	layer int
}

// value also reports whether the result differs from v.
func (w walker) value(v value.Value, g grade) (value.Value, bool) {
	switch {
	case v.Kind == value.Unknown || v.Kind == value.Withheld || v.IsEmpty():
		return v, v.Kind == value.Withheld || v.Sensitive
	case v.Sensitive:
		if w.learning {
			w.learnValue(v)
		}
		if w.learning && g >= credential && isPublicID(v.Text) {
			w.learn(v.Text, g)
		}
		return w.withhold(v), true
	case v.Kind == value.List:
		return w.list(v, g)
	case v.Kind == value.Object:
		return w.object(v, g)
	case v.Kind == value.Bool:
		return v, false
	}
	return w.scalar(v, g)
}

func (w walker) scalar(v value.Value, g grade) (value.Value, bool) {
	if isSecret(g, v.Text) {
		if w.learning {
			w.text(v.Text)
			w.learn(v.Text, g)
		}
		return w.withhold(v), true
	}
	if w.layer == 0 && w.isClean(v.Text) {
		return v, false
	}
	text, changed := w.text(v.Text)
	if !changed {
		return v, false
	}
	if v.Kind == value.Number || countHidden(text) == 1 && nextPlaceholder(text).Len() == len(text) {
		return w.withhold(v), true
	}
	return value.OfString(text), true
}

func (s *Secrets) withhold(v value.Value) value.Value {
	text := v.Text
	if !v.IsScalar() {
		text = string(appendJSON(nil, v))
	}
	return value.Value{Kind: value.Withheld, Text: s.placeholder(text)}
}

func (w walker) text(text string) (string, bool) {
	if inner, ok := w.document(text); ok {
		w.layer++
		if hidden, changed := w.value(inner, ifGenerated); changed {
			return string(appendJSON(nil, hidden)), true
		}
		return text, false
	}
	found := w.findInValue(text, w.layer)
	if len(found) == 0 {
		return escape(text), strings.Contains(text, opener)
	}
	if w.learning {
		w.learnFindings(text, found)
	}
	return replace(text, merged(found), escape, w.placeholder), true
}

// document opens JSON in a string, where names and escapes can be read exactly.
// A known secret that is itself JSON can be found only in the text.
func (w walker) document(text string) (value.Value, bool) {
	if w.layer >= deepestEncoding {
		return value.Value{}, false
	}
	inner, ok := value.OfString(text).Embedded()
	return inner, ok && !slices.ContainsFunc(w.known.find(text, nil), func(f finding) bool { return text[f.Start] == '{' || text[f.Start] == '[' })
}

func (w walker) learnFindings(text string, found []finding) {
	for _, f := range found {
		switch {
		case f.grade != harmless:
			w.learnEscaped(f.Of(text), f.grade)
		case !f.copied && innerLayer(f.Of(text), w.layer) <= deepestEncoding:
			if inner, ok := decodeBlob(f.Of(text)); ok {
				walker{w.Secrets, true, innerLayer(f.Of(text), w.layer)}.text(inner)
			}
		}
	}
}

func (w walker) list(v value.Value, g grade) (value.Value, bool) {
	items, changed := v.Items(), false
	var context listContext
	for i := range items {
		if hidden, differs := w.value(items[i], max(g, context.next(&items[i]))); differs {
			if !changed {
				v, changed = v.Copy(), true
			}
			v.Items()[i] = hidden
		}
	}
	return v, changed
}

func (w walker) object(v value.Value, g grade) (value.Value, bool) {
	fields, changed := v.Fields(), false
	context := w.contextOf(v, g)
	for i := range fields {
		field := &fields[i]
		hidden, differs := field.Value, false
		if field.Value.Sensitive || !field.Value.IsEmpty() && field.Value.Kind != value.Bool && field.Value.Kind != value.Unknown {
			hidden, differs = w.value(field.Value, context.grade(field))
		}
		if name := w.key(field.Name); differs || name != field.Name {
			if !changed {
				v, changed = v.Copy(), true
			}
			v.Fields()[i] = value.Field{Name: name, Value: hidden}
		}
	}
	if changed {
		v = v.WithFields(value.OfObject(v.Fields()...).Fields())
	}
	return v, changed
}

func (w walker) key(name string) string {
	switch {
	case w.learning:
		w.learnFindings(name, shapes(name))
		return name
	case w.layer > 0:
		// Name starts from the outermost layer, and so might never end.
		return w.nameAt(name, w.layer)
	case w.recallsClean(name):
		return name
	default:
		return w.name(name)
	}
}

// appendJSON writes a withheld value as a string that holds its placeholder.
func appendJSON(b []byte, v value.Value) []byte {
	switch v.Kind {
	case value.String, value.Withheld:
		b, _ = jsontext.AppendQuote(b, v.Text)
		return b
	case value.List:
		b = append(b, '[')
		for _, item := range v.Items() {
			b = append(appendJSON(b, item), ',')
		}
		return append(b[:len(b)-min(1, len(v.Items()))], ']')
	case value.Object:
		b = append(b, '{')
		for _, field := range v.Fields() {
			b, _ = jsontext.AppendQuote(b, field.Name)
			b = append(appendJSON(append(b, ':'), field.Value), ',')
		}
		return append(b[:len(b)-min(1, len(v.Fields()))], '}')
	case value.Unknown:
		return append(b, '?')
	case value.Absent, value.Null:
		return append(b, "null"...)
	default:
		return append(b, v.Text...)
	}
}
