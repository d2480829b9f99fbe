package explain

import (
	"cmp"
	"io/fs"
	"runtime"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
)

// The limits that apply when Options leaves them at zero.
const (
	DefaultMaxBytes = 256 << 20
	DefaultMaxDepth = 200
)

// Input is one file or paste. Its format is told by content.
type Input struct {
	// Name labels the plan in the report and in errors.
	Name string
	// Data must not change until the call returns.
	Data []byte
	// SavedPlan is the file from plan -out that Data was made from.
	SavedPlan []byte
	// Stack is the directory in Options.Repository that was planned. Without it,
	// whyplan goes by Name, read as a path, and by the plan's configuration.
	Stack string
	// VarFiles is Options.VarFiles for this input's stack.
	VarFiles []string
}

// Options adds evidence and sets limits. The zero value is ready to use.
// SavedPlan, Source, Base and VarFiles need exactly one plan; several take their
// evidence from each Input, and from Repository.
type Options struct {
	// SavedPlan is the file from plan -out that the input was made from.
	SavedPlan []byte
	// Source is the configuration that was planned.
	Source *Tree
	// Base is the configuration before the change.
	Base *Tree
	// VarFiles names the files that the plan was given through -var-file, in
	// order, by paths from the root module with forward slashes. Without it, they
	// are looked for in Source.
	VarFiles []string
	// Repository holds the stacks of the plans. Beside Source or Base, it is used
	// only if there are several plans.
	Repository *Repository
	// History tells which commit made each edit. It goes with a base, and with a
	// Repository or a Source that has a Top.
	History History
	// HideValues leaves no value in the report.
	HideValues bool
	// Ratings gives the cost of replacing resource types, over the built-in ones.
	Ratings map[string]report.Cost
	// MaxBytes bounds the inputs together, after decompression.
	MaxBytes int64
	// MaxDepth bounds the nesting of an input.
	MaxDepth int
	// Sequential traces and words on one processor, for a caller that shares them out
	// itself. Either way the report is the same, and Source, Base, Repository and
	// History get one call at a time.
	Sequential bool
}

// Tree is a configuration in a file system.
type Tree struct {
	// FS must reach up far enough to hold the local modules that are called.
	FS fs.FS
	// Dir is the root module's directory in FS; empty means the top.
	Dir string
	// Top is the directory in FS, such as the repository's, that holds all that
	// may be read as a variable file or through functions such as file. Links
	// cannot leave it. Empty means Dir, and "." all of FS. If it is set, the plan's
	// stack is named from there.
	Top string
}

func (o Options) limits() plan.Limits {
	return plan.Limits{Bytes: cmp.Or(o.MaxBytes, DefaultMaxBytes), Depth: cmp.Or(o.MaxDepth, DefaultMaxDepth), ReadAhead: o.helpers() > 0}
}

// helpers counts the other processors that may be used.
func (o Options) helpers() int {
	if o.Sequential {
		return 0
	}
	return runtime.GOMAXPROCS(0) - 1
}
