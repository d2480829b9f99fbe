package diff

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Short gives each side on a short line that shows where the two differ. An
// absent side gives nil.
func Short(before, after redact.Value) (report.Text, report.Text) {
	return short(before.Tree(), after.Tree())
}

func short(before, after value.Value) (report.Text, report.Text) {
	switch {
	case before.Kind == value.Absent && after.Kind == value.Absent:
		return nil, nil
	case before.Kind == value.Absent:
		return nil, inline(after, shortWidth)
	case after.Kind == value.Absent:
		return inline(before, shortWidth), nil
	case hidesLayout(before, after):
		return inline(before, shortWidth), otherLayout()
	}
	var f focus
	if (!fitsInline(before) || !fitsInline(after) || before.Kind == value.String) && f.narrow(before, after, 0) {
		return f.sides()
	}
	return contrast(before, after, shortWidth)
}

// focus is the first difference inside two containers.
type focus struct {
	before, after value.Value
	// trail holds the containers on the way, innermost first.
	trail []frame
}

// frame is one container around the difference.
type frame struct {
	// key is the member's name; isList is set instead for an element.
	key    string
	isList bool
	// label is the value of the member that identifies the container, if any.
	label value.Field
	more  bool
}

// narrow reports whether it found a member that differs.
func (f *focus) narrow(before, after value.Value, depth int) bool {
	if old, ok := before.Embedded(); ok && depth < deepest {
		if fresh, ok := after.Embedded(); ok {
			before, after = old, fresh
		}
	}
	if before.Kind != after.Kind || depth >= deepest {
		return false
	}
	var at frame
	old, fresh, found := firstField(before, after, &at)
	if before.Kind == value.List {
		old, fresh, found = firstElement(before, after, &at)
	}
	if !found {
		return false
	}
	if !f.narrow(old, fresh, depth+1) {
		f.before, f.after = old, fresh
	}
	f.trail = append(f.trail, at)
	return true
}

// weight ranks a difference: an edit says more than a value that becomes
// unknown, and that says more than another empty form.
func weight(before, after value.Value) int {
	switch {
	case value.Equal(before, after):
		return 0
	case value.Alike(before, after) || before.IsZero() && after.IsNull():
		return 1
	case value.IsEffect(before, after):
		return 2
	default:
		return 3
	}
}

func firstField(before, after value.Value, at *frame) (old, fresh value.Value, found bool) {
	best, names := 0, value.Names(before, after)
	for _, name := range names {
		x, y := before.Get(name), after.Get(name)
		if w := weight(x, y); w > best {
			best, old, fresh, at.key = w, x, y, name
		} else if w == 0 && at.label.Name == "" && align.Identifies(name) && x.IsScalar() && !x.IsEmpty() && len(x.Text) < shortWidth/3 {
			at.label = value.Field{Name: name, Value: x}
		}
	}
	at.more = len(names) > 2 || len(names) == 2 && at.label.Name == ""
	return old, fresh, best > 0
}

func firstElement(before, after value.Value, at *frame) (old, fresh value.Value, found bool) {
	at.isList, at.more = true, max(len(before.Items()), len(after.Items())) > 1
	for _, matches := range [][]align.Match{align.Items(before.Items(), after.Items()), align.Positions(len(before.Items()), len(after.Items()))} {
		best := 0
		for _, m := range matches {
			x, y := before.Index(m.Old), after.Index(m.New)
			if w := weight(x, y); w > best {
				best, old, fresh = w, x, y
			} else if best == 3 && fresh.Kind == value.Absent && x.Kind == value.Absent {
				fresh = y
			}
		}
		if best > 0 {
			return old, fresh, true
		}
	}
	return old, fresh, false
}

// innermostFrames is the number of containers that are drawn around a difference.
const innermostFrames = 2

func (f *focus) sides() (report.Text, report.Text) {
	old, fresh := contrast(f.before, f.after, shortWidth*5/8)
	if f.trail[0].isList && f.before.Kind == value.Absent {
		old = nil
	} else if f.trail[0].isList && f.after.Kind == value.Absent {
		fresh = nil
	}
	return f.framed(old), f.framed(fresh)
}

func (f *focus) framed(inner report.Text) report.Text {
	frames := f.trail[:min(len(f.trail), innermostFrames)]
	var w writer
	for i := len(frames) - 1; i >= 0; i-- {
		frames[i].open(&w, i == 0)
	}
	for _, span := range inner {
		if span.Kind == report.SpanCode {
			span.Kind = report.SpanValue
		}
		w.put(span.Text, span.Kind, span.Mark)
	}
	for i, at := range frames {
		at.close(&w, i > 0 || len(inner) > 0)
	}
	return w.done()
}

func (at frame) open(w *writer, labelled bool) {
	if at.isList {
		w.plain("[")
		return
	}
	w.plain("{ ")
	if labelled && at.label.Name != "" {
		w.key(at.label.Name)
		w.value(at.label.Value, lineWidth)
		w.plain(", ")
	}
	key := printable(at.key)
	if len(key) > lineWidth {
		key = strings.ToValidUTF8(key[:lineWidth], "") + ellipsis
	}
	w.key(key)
}

func (at frame) close(w *writer, filled bool) {
	if at.more && filled {
		w.plain(", ")
	}
	if at.more {
		w.plain(ellipsis)
	}
	if at.isList {
		w.plain("]")
	} else {
		w.plain(" }")
	}
}
