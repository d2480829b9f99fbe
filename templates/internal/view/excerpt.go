package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
)

// excerptLines is the most that is shown of an expression.
const excerptLines = 12

// External is said of a snippet that the user does not own.
const External = "in a module installed from elsewhere"

// Place gives the file and line of a snippet.
func Place(snippet *report.Snippet) string {
	return fmt.Sprintf("%s:%d", Visible(snippet.File), snippet.Line)
}

// Excerpt is the part of a snippet that is drawn.
type Excerpt struct {
	// Place is the file and line of the expression, and Remark follows it.
	Place, Remark string
	// First is the number of the first of the Lines.
	First int
	Lines []report.Text
}

// NewExcerpt keeps, of a long expression, the lines around its first mark.
func NewExcerpt(snippet *report.Snippet) Excerpt {
	e := Excerpt{Place: Place(snippet), First: snippet.Line, Lines: Lines(snippet.Code)}
	var remarks []string
	if snippet.External {
		remarks = append(remarks, External)
	}
	if total := len(e.Lines); total > excerptLines {
		marked := slices.IndexFunc(e.Lines, func(line report.Text) bool {
			return slices.ContainsFunc(line, func(span report.Span) bool { return span.Mark })
		})
		from := max(0, min(marked-excerptLines/3, total-excerptLines))
		e.First, e.Lines = e.First+from, e.Lines[from:from+excerptLines]
		remarks = append(remarks, fmt.Sprintf("%d of %s lines", excerptLines, Number(total)))
	}
	e.Remark = strings.Join(remarks, ", ")
	return e
}
