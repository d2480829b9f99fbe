package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
)

const (
	// mostValues is how many changed values a row shows.
	mostValues = 3
	// mostNames is how many more it names.
	mostNames = 6
)

// attribute is a changed attribute of a resource, with all that is in it.
type attribute struct {
	lines []report.Line
	// causes counts the causes that change it.
	causes int
}

func (a attribute) name() string { return a.lines[0].Name }

func changedAttributes(diff []report.Line) (attributes []attribute) {
	for lines := range blocks(diff) {
		if lines[0].Op != report.OpKeep && !isEffect(lines) {
			attributes = append(attributes, attribute{lines: lines})
		}
	}
	return attributes
}

// attributeOf gives "tags" for "tags.team".
func attributeOf(path string) string {
	if at := strings.IndexAny(path, ".["); at >= 0 {
		return path[:at]
	}
	return path
}

// shareAttributes gives each effect on one resource the attributes that its
// cause changes. What no cause explains in an update goes with the worst of them.
func shareAttributes(effects []*Effect) {
	r := effects[0].Resource
	if r.Action != report.ActionUpdate && len(r.Why) == 0 || !effects[0].ShowsDiff() {
		return
	}
	owners := map[string][]*Effect{}
	for _, effect := range effects {
		for _, reason := range effect.Reasons[effect.forcing:] {
			name := attributeOf(reason.Path)
			if known := owners[name]; len(known) == 0 || known[len(known)-1] != effect {
				owners[name] = append(known, effect)
			}
		}
	}
	var unexplained []attribute
	for _, changed := range changedAttributes(effects[0].filled().Diff) {
		changed.causes = len(owners[changed.name()])
		for _, effect := range owners[changed.name()] {
			effect.attributes = append(effect.attributes, changed)
		}
		if changed.causes == 0 {
			unexplained = append(unexplained, changed)
		}
	}
	if r.Action == report.ActionUpdate {
		worst := slices.MinFunc(effects, func(a, b *Effect) int { return cmp.Compare(a.rate(), b.rate()) })
		worst.attributes = append(worst.attributes, unexplained...)
	}
}

// Value is an old and a new value. Either may be missing.
type Value struct {
	Path          string
	Before, After report.Text
	// Note is what the values do not show: that one was added, or how sure the trace is.
	Note string
}

// Values lists the first values that the cause changes, and says what else it does.
func (x *Index) Values(e *Effect) (shown []Value, more report.Text) {
	values := x.hopValues(e, e.Reasons[:e.forcing])
	var further, harmless []Value
	var named []string
	for _, changed := range e.tellingAttributes() {
		var own []Value
		computed := changed.causes == 0 && len(e.Reasons) > 0 && !IsOutput(e.Resource) && isUnknown(changed.lines[0].After)
		switch {
		case e.forcing > 0, computed:
			named = append(named, changed.name())
			continue
		case changed.causes > 1:
			own = x.hopValues(e, slices.DeleteFunc(slices.Clone(e.Reasons), func(t report.Trigger) bool { return attributeOf(t.Path) != changed.name() }))
		default:
			own = e.diffValues(changed)
		}
		// Each attribute gets a turn before any gets a second, and the harmless ones come last.
		if changed.rate(e.Type) > harmUpdate || len(own) == 0 {
			harmless = append(harmless, own...)
		} else {
			values, further = append(values, own[0]), append(further, own[1:]...)
		}
	}
	values = slices.Concat(values, further, harmless)
	shown = Head(values, mostValues)
	var rest []string
	for _, value := range values[len(shown):] {
		rest = append(rest, value.Path)
	}
	return shown, alsoChanges(append(rest, named...))
}

// changed gives the attributes that the cause changes. Those of drift decide no order, so they are found only now.
func (e *Effect) changed() []attribute {
	if e.Deed.Word == Drift {
		return changedAttributes(e.filled().Diff)
	}
	return e.attributes
}

// tellingAttributes leaves out those in which a provider repeats the tags.
func (e *Effect) tellingAttributes() []attribute {
	attributes := slices.Clone(e.changed())
	if slices.ContainsFunc(attributes, func(a attribute) bool { return a.name() == "tags" || a.name() == "labels" }) {
		attributes = slices.DeleteFunc(attributes, func(a attribute) bool {
			return a.name() == "tags_all" || a.name() == "effective_labels" || a.name() == "terraform_labels"
		})
	}
	return attributes
}

func isUnknown(text report.Text) bool { return len(text) == 1 && text[0].Kind == report.SpanUnknown }

func (x *Index) hopValues(e *Effect, reasons []report.Trigger) (values []Value) {
	seen := map[string]bool{"": true}
	for _, reason := range reasons {
		if seen[reason.Path] {
			continue
		}
		seen[reason.Path] = true
		value := Value{Path: reason.Path, Note: e.doubt(reason)}
		if hop := x.hop(reason.Hop); hop != nil {
			value = value.between(hop.Before, hop.After)
		}
		values = append(values, value)
	}
	return values
}

// between shortens the values, and says which side a lone one is on.
func (v Value) between(before, after report.Text) Value {
	v.Before, v.After = abbreviate(before), abbreviate(after)
	switch {
	case len(before) == 0 && len(after) > 0 && !isUnknown(after):
		v.Note = strings.TrimSuffix("added, "+v.Note, ", ")
	case len(before) > 0 && len(after) == 0:
		v.Note = strings.TrimSuffix("removed, "+v.Note, ", ")
	}
	return v
}

func (e *Effect) doubt(reason report.Trigger) string {
	switch {
	case reason.Inferred:
		return InferredLabel
	case reason.Confidence != e.Cause.Confidence:
		return Grade(reason.Confidence)
	default:
		return ""
	}
}

// diffValues lists the innermost changes of an attribute.
func (e *Effect) diffValues(changed attribute) (values []Value) {
	note := ""
	if at := slices.IndexFunc(e.Reasons, func(t report.Trigger) bool { return attributeOf(t.Path) == changed.name() }); at >= 0 {
		note = e.doubt(e.Reasons[at])
	} else if len(e.Reasons) > 0 && !IsOutput(e.Resource) {
		note = NoCause
	}
	var names []string
	for i, line := range changed.lines {
		names = append(names[:max(0, min(line.Depth, len(names)))], line.Name)
		if IsOutput(e.Resource) {
			names[0] = ""
		}
		hasMembers := i+1 < len(changed.lines) && changed.lines[i+1].Depth > line.Depth
		if line.Op == report.OpKeep || hasMembers && len(line.After) == 0 {
			continue
		}
		path := strings.Join(slices.DeleteFunc(slices.Clone(names), isEmpty), ".")
		values = append(values, Value{path, line.Before, line.After, cmp.Or(line.Note, note)})
	}
	values = pairUp(values)
	if len(values) == 0 {
		return []Value{{Path: changed.name(), Note: changed.lines[0].Note}}
	}
	for i, value := range values {
		values[i] = value.between(value.Before, value.After)
	}
	return values
}

// pairUp joins the only removal on a path with the only addition there, as when
// one rule takes the place of another. Other removals go last, so that a row
// never shows what is taken away and hides what is granted.
func pairUp(values []Value) []Value {
	removed, added := map[string][]Value{}, map[string]int{}
	for _, value := range values {
		if len(value.After) == 0 {
			removed[value.Path] = append(removed[value.Path], value)
		} else if len(value.Before) == 0 {
			added[value.Path]++
		}
	}
	var first, last []Value
	for _, value := range values {
		paired := len(removed[value.Path]) == 1 && added[value.Path] == 1
		switch {
		case len(value.After) == 0 && !paired:
			last = append(last, value)
		case len(value.After) == 0:
		case len(value.Before) > 0 || !paired:
			first = append(first, value)
		default:
			value.Before = removed[value.Path][0].Before
			if !slices.Equal(value.Before, value.After) || !Copyable(value.After) {
				first = append(first, value)
			}
		}
	}
	return append(first, last...)
}

func isEmpty(s string) bool { return s == "" }

func alsoChanges(paths []string) report.Text {
	var names []string
	seen := map[string]bool{"": true}
	for _, path := range paths {
		if !seen[path] {
			seen[path], names = true, append(names, path)
		}
	}
	switch {
	case len(paths) == 0:
		return nil
	case len(names) == 0:
		return report.Text{{Text: "and " + Count(len(paths), "more change", "more changes")}}
	}
	shown := Head(names, mostNames)
	text := append(report.Text{{Text: "also changes "}}, CodeList(shown)...)
	if len(shown) < len(names) {
		text = append(text, report.Span{Text: " and " + Number(len(names)-len(shown)) + " more"})
	}
	return text
}

// CodeList sets names as code, with commas between them.
func CodeList(names []string) (text report.Text) {
	for i, name := range names {
		if i > 0 {
			text = append(text, report.Span{Text: ", "})
		}
		text = append(text, report.Span{Text: name, Kind: report.SpanCode})
	}
	return text
}

// Names gives, for a row that has no room for values, the attributes that force
// a replacement, and all others that change of their own accord.
func (e *Effect) Names() string {
	if !e.ShowsDiff() || IsOutput(e.Resource) {
		return ""
	}
	var names []string
	for _, trigger := range e.Triggers {
		if trigger.Path != "" {
			names = append(names, trigger.Path)
		}
	}
	names = slices.Compact(names)
	others := slices.DeleteFunc(slices.Clone(e.filled().Diff), func(l report.Line) bool { return l.Effect || l.Forces != "" && l.Opens == "" })
	switch changed := Changed(others); {
	case len(names) == 0:
		return changed
	case changed != "" && !slices.Contains(names, changed):
		names = append(names, "with changes to "+changed)
	}
	return strings.Join(names, ", ")
}
