package view

import "github.com/whyplan/whyplan/explain/report"

const (
	// mostLines caps a diff. Forcing lines and their containers are always kept.
	mostLines = 300
	// shortBlock is the longest container that comes before its explanation.
	shortBlock = 12
)

// Diff is a diff arranged for reading.
type Diff struct {
	// Unplaced holds the triggers that have no line, such as a taint.
	Unplaced []report.Trigger
	Rows     []Row
	// Effects holds the attributes that change only because of the replacement,
	// and EffectCount is their number.
	Effects     []Row
	EffectCount int
}

// Row is a line of a diff, with the triggers that are explained below it.
type Row struct {
	report.Line
	// Forcing is set on a forcing line, and on the members of a short one.
	Forcing bool
	// Inferred is set when the line is only a candidate for forcing.
	Inferred bool
	Triggers []report.Trigger
}

// Arrange folds the effects of a diff, caps it, and places the triggers.
func Arrange(lines []report.Line, triggers []report.Trigger) Diff {
	var diff Diff
	for start := 0; start < len(lines); {
		attribute := lines[start:blockEnd(lines, start)]
		start += len(attribute)
		rows := &diff.Rows
		if isEffect(attribute) {
			rows = &diff.Effects
			diff.EffectCount++
		}
		for _, line := range attribute {
			*rows = append(*rows, Row{Line: line})
		}
	}
	diff.Rows, diff.Effects = capped(diff.Rows), capped(diff.Effects)
	diff.place(triggers)
	return diff
}

func blockEnd(lines []report.Line, start int) int {
	end := start + 1
	for end < len(lines) && lines[end].Depth > lines[start].Depth {
		end++
	}
	return end
}

func isEffect(attribute []report.Line) bool {
	for _, line := range attribute {
		if line.Forces != "" {
			return false
		}
	}
	return attribute[0].Effect
}

// capped keeps the first lines, and after them only the forcing lines with the
// containers around them and their first members.
func capped(rows []Row) []Row {
	if len(rows) <= mostLines {
		return rows
	}
	keep := essential(rows)
	kept, cut := rows[:mostLines:mostLines], 0
	for i := mostLines; i < len(rows); i++ {
		if keep[i] {
			kept, cut = append(kept, rows[i]), 0
			continue
		}
		if cut++; i+1 == len(rows) || keep[i+1] {
			note := Count(cut, "line", "lines") + " cut here; the JSON report has every line"
			kept = append(kept, Row{Line: report.Line{Depth: rows[i+1-cut].Depth, Note: note}})
		}
	}
	return kept
}

func essential(rows []Row) []bool {
	keep := make([]bool, len(rows))
	inside := 0
	for i := len(rows) - 1; i >= 0; i-- {
		if rows[i].Forces != "" || rows[i].Depth < inside {
			keep[i], inside = true, rows[i].Depth
		}
		if rows[i].Forces != "" {
			for member := i + 1; member <= lastMember(rows, i); member++ {
				keep[member] = true
			}
		}
	}
	return keep
}

// lastMember finds the end of a container, looking just past a short one's.
func lastMember(rows []Row, start int) int {
	last := start
	for last+1 < len(rows) && last-start <= shortBlock && rows[last+1].Depth > rows[start].Depth {
		last++
	}
	return last
}

func (d *Diff) place(triggers []report.Trigger) {
	if len(triggers) == 0 {
		return
	}
	lines := map[string]int{}
	for i, row := range d.Rows {
		if row.Forces != "" {
			lines[row.Forces] = i
		}
	}
	for _, trigger := range triggers {
		if at, ok := lines[trigger.Path]; ok {
			d.explain(at, trigger)
		} else {
			d.Unplaced = append(d.Unplaced, trigger)
		}
	}
}

func (d *Diff) explain(at int, trigger report.Trigger) {
	last := lastMember(d.Rows, at)
	if last-at > shortBlock {
		last = at
	}
	for i := at; i <= last; i++ {
		d.Rows[i].Forcing = true
	}
	d.Rows[at].Inferred = trigger.Inferred
	d.Rows[last].Triggers = append(d.Rows[last].Triggers, trigger)
}

// Indent is the level at which the row is drawn.
func (r Row) Indent() int { return max(0, min(r.Depth, deepest)) }

// Sign is the row's operation in Terraform's notation.
func (r Row) Sign() string {
	switch r.Op {
	case report.OpAdd:
		return "+"
	case report.OpRemove:
		return "-"
	case report.OpChange:
		return "~"
	default:
		return " "
	}
}

// Shape stands for the container that the row opens, if any.
func (r Row) Shape() string {
	switch r.Opens {
	case report.ContainerObject:
		return "{…}"
	case report.ContainerList:
		return "[…]"
	case report.ContainerJSON:
		return "(JSON)"
	case report.ContainerText:
		return "(text)"
	default:
		return ""
	}
}

// Marker is the label of a forcing line.
func (r Row) Marker() string {
	if r.Inferred {
		return "may force replacement"
	}
	return "forces replacement"
}

// EffectsLabel says what the fold of effects holds.
func (d Diff) EffectsLabel() string {
	return Count(d.EffectCount, "attribute changes", "attributes change") + " only because of the replacement"
}
