package forge

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/since"
)

// Run places a CI run among the others. An ID of zero has no place.
type Run struct{ ID, Attempt int64 }

func (r Run) compare(other Run) int {
	return cmp.Or(cmp.Compare(r.ID, other.ID), cmp.Compare(r.Attempt, other.Attempt))
}

// marker is the hidden first line of a comment. It counts only there, so that
// neither a quotation nor text from a plan can pass for one.
type marker struct {
	key      string
	run      Run
	snapshot string
}

const markerFormat = "<!-- whyplan key=%s run=%d.%d replaced=%s -->"

func (m marker) above(comment Comment, previous *since.Snapshot) string {
	line := fmt.Sprintf(markerFormat, m.key, m.run.ID, m.run.Attempt, cmp.Or(m.snapshot, "many")) + "\n\n"
	return line + comment.Render(previous, len(line))
}

// parseMarker returns the zero marker for a comment that has none.
func parseMarker(body string) (m marker) {
	line, _, _ := strings.Cut(body, "\n")
	if _, err := fmt.Sscanf(line, markerFormat, &m.key, &m.run.ID, &m.run.Attempt, &m.snapshot); err != nil {
		return marker{}
	}
	return m
}
