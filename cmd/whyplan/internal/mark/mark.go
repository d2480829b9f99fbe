// Package mark points at the lines that cause replacements, in the forms that
// GitHub and GitLab show in a pull request's diff.
package mark

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/gate"
	"github.com/whyplan/whyplan/explain/report"
)

const mostNamed = 5

// Mark is a line that causes replacements through one root.
type Mark struct {
	// File is relative to the top of the repository.
	File     string
	Line     int
	root     *report.Root
	replaced []*report.Resource
	// confidence is that of the surest trigger.
	confidence report.Confidence
	// stopped is set when the gate stops any of the replacements.
	stopped bool
}

// Module is the root module, to which the locations in a report are relative.
type Module struct {
	// Dir is its place on disk, and Prefix its place in the repository.
	Dir, Prefix string
}

// Marks lists the lines in the report's order, which is worst first.
func (m Module) Marks(explained *report.Report, decision gate.Result) (marks []*Mark) {
	stopped := map[*report.Resource]bool{}
	for _, match := range decision.Stopped {
		stopped[match.Resource] = true
	}
	order := map[string]int{}
	for i, root := range explained.Roots {
		order[root.ID] = i
	}
	byPlace := map[[2]string]*Mark{}
	for i := range explained.Replacements {
		resource := &explained.Replacements[i]
		for _, trigger := range resource.Triggers {
			place := [2]string{trigger.Root, trigger.Location}
			mark, seen := byPlace[place]
			if !seen {
				mark = m.at(trigger.Location, &explained.Roots[order[trigger.Root]])
				byPlace[place], marks = mark, append(marks, mark)
			}
			if mark != nil {
				mark.add(resource, trigger.Confidence, stopped[resource])
			}
		}
	}
	marks = slices.DeleteFunc(marks, func(mark *Mark) bool { return mark == nil })
	slices.SortStableFunc(marks, func(a, b *Mark) int { return cmp.Compare(order[a.root.ID], order[b.root.ID]) })
	return marks
}

// at is nil for a line that no pull request can show, such as one in an
// installed module.
func (m Module) at(location string, root *report.Root) *Mark {
	colon := strings.LastIndexByte(location, ':')
	line, err := strconv.Atoi(location[colon+1:])
	if colon < 0 || err != nil {
		return nil
	}
	file := path.Join(filepath.ToSlash(m.Prefix), location[:colon])
	_, err = os.Stat(filepath.Join(m.Dir, location[:colon]))
	if err != nil || !filepath.IsLocal(file) || slices.Contains(strings.Split(file, "/"), ".terraform") {
		return nil
	}
	return &Mark{File: file, Line: line, root: root}
}

func (m *Mark) add(resource *report.Resource, confidence report.Confidence, stopped bool) {
	if !slices.Contains(m.replaced[max(0, len(m.replaced)-1):], resource) {
		m.replaced = append(m.replaced, resource)
	}
	if m.confidence == "" || m.confidence == report.Unknown || confidence == report.Proven {
		m.confidence = confidence
	}
	m.stopped = m.stopped || stopped
}

func (m *Mark) title() string {
	return fmt.Sprintf("Forces replacement: %s (%s)", m.root.Kind.Title(), m.confidence)
}

// sentences says what is replaced, why, and the best fix.
func (m *Mark) sentences() []string {
	var names []string
	for _, resource := range m.replaced[:min(mostNamed, len(m.replaced))] {
		name := resource.Address
		if cost := resource.Impact.Cost; cost != "" && cost != report.CostRoutine {
			name += " (" + strings.ToLower(cost.Title()) + ")"
		}
		names = append(names, name)
	}
	if rest := len(m.replaced) - len(names); rest > 0 {
		names = append(names, "and "+strconv.Itoa(rest)+" more")
	}
	sentences := []string{"Replaces " + strings.Join(names, ", ") + ".", m.root.Summary.String()}
	if fixes := m.root.Advice.Fixes; len(fixes) > 0 {
		sentences = append(sentences, fixes[0].Role.Title()+": "+fixes[0].Summary.String())
	}
	return sentences
}
