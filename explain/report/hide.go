package report

import "github.com/whyplan/whyplan/explain/internal/parts"

// hiddenLabel stands in for a value that HideValues removed.
const hiddenLabel = "(hidden)"

// HideValues removes every value from the report, in place. Addresses, names of
// attributes, keys of maps and the shape of each change stay.
func (r *Report) HideValues() {
	r.ValuesHidden = true
	parts.Each(r, func(lines *[]Line) { *lines = withoutValues(*lines) })
	parts.Each(r, hide)
	// A guess at a value could be checked against a fingerprint.
	for _, resources := range [][]Resource{r.Replacements, r.Changes} {
		for i := range resources {
			resources[i].Fingerprint = ""
		}
	}
}

// hide puts one label in place of each run of values and secrets. It builds a
// new text, because parts of a report may share one.
func hide(text *Text) {
	hidden := (*text)[:0:0]
	for _, span := range *text {
		isValue := span.Kind == SpanValue || span.Kind == SpanInvisible
		switch last := len(hidden) - 1; {
		case !isValue && span.Kind != SpanHidden:
			hidden = append(hidden, span)
		case last >= 0 && hidden[last].Kind == SpanHidden:
			hidden[last].Text = hiddenLabel
		case isValue:
			hidden = append(hidden, Span{Text: hiddenLabel, Kind: SpanHidden})
		default:
			hidden = append(hidden, Span{Text: span.Text, Kind: SpanHidden})
		}
	}
	*text = hidden
}

// withoutValues closes JSON and text, whose keys and lines are part of a value.
func withoutValues(lines []Line) []Line {
	var kept []Line
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if line.Op != OpKeep {
			// A remark such as "both are empty" tells of the values.
			line.Note = ""
		}
		if line.Opens == ContainerJSON || line.Opens == ContainerText {
			line.close()
			for i+1 < len(lines) && lines[i+1].Depth > line.Depth {
				i++
			}
		}
		kept = append(kept, line)
	}
	return kept
}

func (l *Line) close() {
	l.Opens = ""
	if l.Op == OpRemove || l.Op == OpChange {
		l.Before = Text{{Text: hiddenLabel, Kind: SpanHidden}}
	}
	if l.Op != OpRemove && l.After == nil {
		l.After = Text{{Text: hiddenLabel, Kind: SpanHidden}}
	}
}
