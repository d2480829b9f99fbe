// Package templates renders whyplan's pages, and a report as one HTML file.
//
// Pages need no JavaScript, and hold no inline script, style or handler.
package templates

import (
	"time"

	"github.com/a-h/templ"

	"github.com/whyplan/whyplan/templates/internal/view"
)

// Site is what the pages say about the server that they come from.
type Site struct {
	Version string
	// Stores is set when each report gets a link.
	Stores bool
	// Retention is the longest life of a link; zero means no limit.
	Retention time.Duration
	// HideValues is set when the operator hides the values of every report.
	HideValues bool
	// MaxBytes is the largest input; zero leaves it unsaid.
	MaxBytes int64
	// User names whoever is signed in, and Account is drawn beside the name.
	User    string
	Account templ.Component
}

// Notice names a problem and the way out. Any field may be empty.
type Notice struct {
	Title string
	// Input is the name of the file at fault.
	Input   string
	Problem string
	Remedy  string
	// Command is the command line that Remedy speaks of.
	Command string
}

// Form is the state of the form on the home page.
type Form struct {
	// Paste is rejected text, which goes back to its sender.
	Paste      string
	HideValues bool
	Error      *Notice
	// Extra is drawn above the submit button.
	Extra templ.Component
}

func (s Site) storage() string {
	if !s.Stores {
		return "Nothing is stored. The report exists only in your browser."
	}
	sentence := "Only the redacted report is stored, encrypted, behind a private link that lasts an hour."
	if s.Retention > time.Hour {
		sentence += " You can keep it for up to " + lifetime(s.Retention) + ", or delete it."
	}
	return sentence
}

func lifetime(d time.Duration) string {
	const day = 24 * time.Hour
	if d >= day {
		return view.Count(int(d/day), "day", "days")
	}
	return view.Count(int(d/time.Hour), "hour", "hours")
}

func (s Site) sizeLimit() string {
	if s.MaxBytes < 1<<20 {
		return ""
	}
	return ", up to " + view.Number(int(s.MaxBytes>>20)) + " MiB"
}
