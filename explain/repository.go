package explain

import (
	"io/fs"
	"sync"
	"time"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
)

// Repository holds any number of root modules and Terragrunt units. Each plan gets
// the sources and the base of its own, and is checked against the plans of the
// stacks that it reads.
type Repository struct {
	// Source is the files that were planned, from the top of the repository.
	Source fs.FS
	// Base is the same before the change. It may be nil.
	Base fs.FS
	// Dir is the directory in Source where the names of the inputs start.
	Dir string
}

// History is what version control knows of the way from the base to the sources.
type History interface {
	// Commit finds the commit that makes a line of the sources differ from a line of
	// the base. One of them is zero for a line that only the other side has. It gives
	// nil for an edit that is not committed, and an error if it cannot tell, whose
	// text becomes a note in the report.
	Commit(source, base Line) (*Commit, error)
}

// Line is a line of a file, which is named from the top of the repository.
type Line struct {
	File string
	// Number starts at 1, and is 0 for the file as a whole.
	Number int
}

// Commit is an answer of a History.
type Commit struct {
	// ID is the abbreviated hash.
	ID, Subject, Author string
	Date                time.Time
	// OnlyInBase is set for a commit that the base has and the sources lack.
	OnlyInBase bool
}

// historyOf asks for a plan, and notes the first error there.
func historyOf(p *plan.Plan, history History, turn *sync.Mutex) plan.History {
	if history == nil || p.Stack == "" {
		return nil
	}
	noted := false
	return func(now, was plan.Line) *plan.Commit {
		turn.Lock()
		defer turn.Unlock()
		commit, err := history.Commit(Line(now), Line(was))
		if err != nil && !noted {
			noted = true
			p.Notes = append(p.Notes, prose.Say("Edits have no commit, and a branch that is behind its base looks as if it made them: {}.", prose.Words(err.Error())))
		}
		return (*plan.Commit)(commit)
	}
}
