package explain

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/publish"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/repair"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Patch is what makes the fixes for some causes. Unlike a report, it holds the raw
// content of files.
type Patch struct {
	Files []PatchedFile
	// FromTop is set when their names start at the top of Options.Repository, and not
	// in the root module of Options.Source.
	FromTop bool
	// Outcomes has an entry for each cause that was asked for.
	Outcomes []Outcome
}

// PatchedFile is a source file before and after. The lines that differ hold no secret
// that whyplan can find; others may.
type PatchedFile struct {
	Name string
	// Old is nil for a file that is to be created.
	Old, New []byte
	// Context is how many lines around each difference hold no secret either, up to three.
	Context int
}

// Outcome says what a patch does about one cause.
type Outcome struct {
	// Fix is the fix that the patch makes, unless Left says why it makes none.
	Fix  report.Fix
	Left string
	// Changed is set when that is because the sources are not those of the plan.
	Changed bool
}

// Patcher makes one patch for the causes with those ids, from the first fix of each
// that is an edit of files. It reads the sources again, and writes nothing.
type Patcher func(roots ...string) Patch

// Fixes is Plans, with a Patcher for the report's causes.
func Fixes(ctx context.Context, inputs []Input, options Options) (*report.Report, Patcher, error) {
	found := map[string]fixable{}
	var stacks []*repair.Stack
	publisher, _, err := outline(ctx, inputs, options, func(f facts, section publish.Section, ids map[*trace.Root]string, secrets *redact.Secrets) {
		stack := repair.NewStack(f.index, secrets, f.worlds.Planned.IsPassedIn)
		stacks = append(stacks, stack)
		for root, id := range ids {
			found[id] = fixable{stack, section, root}
		}
	})
	if err != nil {
		return nil, nil, err
	}
	explained, err := publisher.Report(ctx)
	if err != nil {
		return nil, nil, err
	}
	fromTop := options.Source == nil || len(stacks) > 1
	for _, stack := range stacks {
		if !fromTop {
			stack.FS, stack.Dir, stack.Top = options.Source.FS, path.Clean(options.Source.Dir), options.Source.Top
		} else if options.Repository != nil && stack.Plan.Stack != "" {
			stack.FS, stack.Dir = options.Repository.Source, string(stack.Plan.Stack)
		}
	}
	return explained, func(roots ...string) Patch {
		chosen := make([]fixable, len(roots))
		for i, id := range roots {
			chosen[i] = found[id]
		}
		var gathered repair.Patch
		patch := Patch{FromTop: fromTop, Outcomes: gather(&gathered, chosen, explained.ValuesHidden)}
		for _, file := range gathered.Files() {
			name := file.Name
			if fromTop {
				name = path.Join(file.Stack.Dir, name)
			}
			patch.Files = append(patch.Files, PatchedFile{name, file.Old, file.New, file.Context()})
		}
		return patch
	}, nil
}

// gather adds a fix for each cause to the patch. What each expects is worded last, as it
// depends on the others.
func gather(patch *repair.Patch, chosen []fixable, hideValues bool) []Outcome {
	outcomes, made := make([]Outcome, len(chosen)), make([]int, len(chosen))
	fixed := map[*trace.Root]bool{}
	for _, isLast := range []bool{false, true} {
		for i, f := range chosen {
			if f.yieldsToDrift() != isLast {
				continue
			}
			var err error
			if made[i], err = f.addTo(patch); err != nil {
				outcomes[i] = Outcome{Left: err.Error(), Changed: errors.Is(err, repair.ErrChanged)}
			} else {
				fixed[f.root] = true
			}
		}
	}
	isPatched := func(trigger trace.Trigger) bool {
		return fixed[trigger.Root] || trigger.Hop.Cause.EndsWithout(patch.Undone)
	}
	for i, f := range chosen {
		if outcomes[i].Left == "" {
			outcomes[i].Fix = f.published(f.remedies(isPatched)[made[i]], hideValues)
		}
	}
	return outcomes
}

type fixable struct {
	stack   *repair.Stack
	section publish.Section
	root    *trace.Root
}

// yieldsToDrift reports whether all that the root changes has drifted too. Undoing it
// then ends no replacement, so the drift's fix gets the line if both edit it.
func (f fixable) yieldsToDrift() bool {
	return f.root != nil && !slices.ContainsFunc(f.root.Causes, func(cause *trace.Cause) bool {
		return cause.Resource.Drift == nil || len(cause.Attribute.Path) == 0 || value.Alike(cause.Attribute.Before, cause.Resource.Refreshed().At(cause.Attribute.Path))
	})
}

func (f fixable) remedies(isPatched func(trace.Trigger) bool) []fix.Fix {
	return f.section.Words.Remedies(f.root, f.section.Costs.Worst(f.root), isPatched)
}

// addTo returns the index of the remedy that it made.
func (f fixable) addTo(patch *repair.Patch) (int, error) {
	if f.root == nil {
		return 0, errors.New("the report has no such cause")
	}
	if f.root.Causes[0].Readings != nil || len(f.root.Rivals()) > 0 {
		return 0, errors.New("the input allows several readings, which the report gives, and each has another fix")
	}
	if slices.ContainsFunc(f.root.Causes, isInChangedFile) {
		return 0, fmt.Errorf("%w, or the provider rewrites what the file gives", repair.ErrChanged)
	}
	return patch.Add(f.stack, f.root.Causes[0].Module, f.remedies(nil))
}

// isInChangedFile goes by the value, as no plan has a copy of a file that the sources read.
func isInChangedFile(cause *trace.Cause) bool {
	edit, _ := cause.Detail.(trace.Edit)
	return cause.Kind == report.KindFileContent && edit.Unplanned
}

func (f fixable) published(made fix.Fix, hideValues bool) report.Fix {
	holder := report.Report{Roots: []report.Root{{Advice: report.Advice{Fixes: []report.Fix{publish.Fix(f.stack.Secrets, made)}}}}}
	if hideValues {
		holder.HideValues()
	}
	return holder.Roots[0].Advice.Fixes[0]
}
