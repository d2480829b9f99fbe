// Package problems recognises known provider problems, which problems.json
// lists. A match is a resemblance, never proof.
package problems

import (
	_ "embed"
	"regexp"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/explain/internal/glob"
	"github.com/whyplan/whyplan/explain/report"
)

//go:embed problems.json
var problemsJSON []byte

// row is one problem. docs/problems.md describes the fields.
type row struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Versions string `json:"versions"`
	// Affected is a version constraint; empty where no bound is confirmed.
	Affected string        `json:"affected"`
	Types    glob.Patterns `json:"types"`

	Attributes    []string            `json:"attributes"`
	Old           *pattern            `json:"old"`
	New           *pattern            `json:"new"`
	Differs       string              `json:"differs"`
	With          map[string]*pattern `json:"with"`
	Kind          report.Kind         `json:"kind"`
	DestroysFirst bool                `json:"destroys_first"`
	// Edit is set when the problem applies even if the value was edited.
	Edit bool `json:"edit"`
	// Error is set, in place of Attributes, for a problem that fails the plan.
	Error *pattern `json:"error"`

	Resembles string `json:"resembles"`
	WayOut    string `json:"way_out"`
	Link      string `json:"link"`
}

var table = sync.OnceValue(func() (rows []*row) {
	if err := json.Unmarshal(problemsJSON, &rows, json.RejectUnknownMembers(true)); err != nil {
		panic(err)
	}
	return rows
})

// Link returns the link of the problem with that id, or "" if there is none.
func Link(id string) string {
	for _, known := range table() {
		if known.ID == id {
			return known.Link
		}
	}
	return ""
}

// pattern is a regular expression for a whole text, compiled on first use.
type pattern struct {
	compiled func() *regexp.Regexp
}

// UnmarshalText reads the expression.
func (p *pattern) UnmarshalText(text []byte) error {
	source := "(?s)^(?:" + string(text) + ")$"
	p.compiled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	return nil
}
