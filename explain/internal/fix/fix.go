// Package fix holds what to do about a finding, and writes its HCL and shell
// code. Names and values are redacted before they are quoted, since quoting
// could keep a secret from being recognised.
package fix

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// Advice is a report.Advice whose sentences are still raw.
type Advice struct {
	Fixes    []Fix
	Avoid    []prose.Text
	Problems []Problem
}

// Fix is one way out.
type Fix struct {
	Role                   report.FixRole
	Summary, Price, Expect prose.Text
	Code                   Code
	// Changes make the whole fix in the files. A fix that takes anything else has none.
	Changes []Change
}

// Problem is a known provider problem.
type Problem struct {
	ID, Title, Versions, Link string
	Match, WayOut             prose.Text
}

const usualFixes = 3

// Offer adds the fixes that are not empty. Of those without a role, the first is
// the best and the others are alternatives.
func (a *Advice) Offer(fixes ...Fix) {
	for _, f := range fixes {
		switch {
		case f.Summary == nil:
			continue
		case f.Role != "":
		case slices.ContainsFunc(a.Fixes, func(other Fix) bool { return other.Role == report.FixBest }):
			f.Role = report.FixAlternative
		default:
			f.Role = report.FixBest
		}
		if a.Fixes == nil {
			a.Fixes = make([]Fix, 0, usualFixes)
		}
		a.Fixes = append(a.Fixes, f)
	}
}

// Dont adds what not to try. The sentence completes that word.
func (a *Advice) Dont(format string, parts ...prose.Text) {
	a.Avoid = append(a.Avoid, prose.Say(format, parts...))
}

// Priced adds to what a fix costs.
func (f Fix) Priced(format string, parts ...prose.Text) Fix {
	f.Price = prose.Sentences(prose.Say(format, parts...), f.Price)
	return f
}
