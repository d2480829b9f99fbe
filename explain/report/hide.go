package report

// hiddenLabel stands in for a value that HideValues removed.
const hiddenLabel = "(hidden)"

// HideValues removes every value from the report, in place. Addresses, names of
// attributes, keys of maps and the shape of each change stay.
func (r *Report) HideValues() {
	r.ValuesHidden = true
	for i := range r.Plans {
		hideEach(r.Plans[i].Notes)
	}
	for i := range r.Warnings {
		hide(&r.Warnings[i].Summary)
		r.Warnings[i].Advice.hideValues()
	}
	for i := range r.Roots {
		r.Roots[i].hideValues()
	}
	for _, resources := range [][]Resource{r.Replacements, r.Changes, r.Drift} {
		for i := range resources {
			resources[i].hideValues()
		}
	}
	for i := range r.Outputs {
		r.Outputs[i].Diff = withoutValues(r.Outputs[i].Diff)
	}
	for i := range r.Hops {
		hop := &r.Hops[i]
		hide(&hop.Before, &hop.After, &hop.Evidence)
		hop.Snippet.hideValues()
	}
	for i := range r.Renames {
		hide(&r.Renames[i].Evidence)
		r.Renames[i].Advice.hideValues()
	}
	for i := range r.Failures {
		failure := &r.Failures[i]
		hide(&failure.Summary, &failure.Detail, &failure.Explanation)
		failure.Advice.hideValues()
	}
}

func (r *Root) hideValues() {
	hide(&r.Summary, &r.Doubt)
	hideEach(r.Facts)
	r.Snippet.hideValues()
	r.Advice.hideValues()
}

func (r *Resource) hideValues() {
	hideEach(r.Notes)
	hide(&r.Impact.Loses)
	hideEach(r.Impact.Guards)
	r.Diff = withoutValues(r.Diff)
}

func (a *Advice) hideValues() {
	for i := range a.Fixes {
		fix := &a.Fixes[i]
		hide(&fix.Summary, &fix.Code, &fix.Price, &fix.Expect)
	}
	hideEach(a.Avoid)
	for i := range a.Problems {
		hide(&a.Problems[i].Match, &a.Problems[i].WayOut)
	}
}

// hideValues keeps the marks on code: they show which reference matters.
func (s *Snippet) hideValues() {
	if s != nil {
		hide(&s.Code)
	}
}

func hideEach(texts []Text) {
	for i := range texts {
		hide(&texts[i])
	}
}

// hide puts one label in place of each run of values and secrets. It builds new
// texts, because parts of a report may share them.
func hide(texts ...*Text) {
	for _, text := range texts {
		var hidden Text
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
}

// withoutValues closes JSON and text, whose keys and lines are part of a value.
func withoutValues(lines []Line) []Line {
	var kept []Line
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		hide(&line.Before, &line.After)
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
