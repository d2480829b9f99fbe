// Package advice says what to do about each root cause, and finds the
// replacements that a plan does not call by that name. It reads raw values, and
// writes none that has not been through the redactor.
package advice

import (
	"context"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Redactor hides the secrets in a part of a resource. The change may be nil.
type Redactor func(trace.Values, *plan.Change) (before, after value.Value)

// Adviser advises on one plan.
type Adviser struct {
	ctx      context.Context
	plan     *plan.Plan
	index    *plan.Index
	secrets  *redact.Secrets
	redacted Redactor
	worlds   eval.Worlds

	renames   []*rename
	renamedTo map[string]*rename
	shifts    []*shift
	// shiftOf finds a shift by the address of an instance that takes part in it.
	shiftOf map[string]*shift

	byBlock map[string][]*plan.Resource
	uniform map[[2]string]bool
}

// Root is a root cause, with what follows from it.
type Root struct {
	// Causes are of one kind, and the surest comes first.
	Causes       []*trace.Cause
	Replacements []*trace.Replacement
	// Direct holds the replacements that no other one drags along.
	Direct     []*trace.Replacement
	Recurrence report.Recurrence
	// Cost is the worst among the replacements.
	Cost report.Cost
}

// New looks for renames and index shifts, which the advice on a root may need.
func New(ctx context.Context, p *plan.Plan, index *plan.Index, secrets *redact.Secrets, redacted Redactor) *Adviser {
	a := &Adviser{
		ctx: ctx, plan: p, index: index, secrets: secrets, redacted: redacted, worlds: eval.New(ctx, p, index),
		renamedTo: map[string]*rename{}, shiftOf: map[string]*shift{}, uniform: map[[2]string]bool{},
	}
	a.renames = a.findRenames()
	for _, r := range a.renames {
		a.renamedTo[r.to.Address] = r
	}
	a.findShifts()
	return a
}

// consultation is the work on one root.
type consultation struct {
	*Adviser
	Root
	first  *trace.Cause
	advice report.Advice
}

// Advise returns the fixes for a root, best first, and what not to try.
func (a *Adviser) Advise(root Root) report.Advice {
	c := &consultation{Adviser: a, Root: root, first: root.Causes[0]}
	if root.Cost == report.CostRoutine {
		c.routine()
	} else {
		c.byKind()
	}
	return c.advice
}

func (c *consultation) byKind() {
	switch kind := c.first.Kind; kind {
	case report.KindEditedLiteral, report.KindVariable, report.KindRemovedArgument, report.KindDefaultAfterRemoval:
		c.edited()
	case report.KindModuleVersion:
		c.moduleVersion()
	case report.KindFileContent:
		c.fileContent()
	case report.KindImpureFunction:
		c.impureFunction()
	case report.KindCountShift:
		c.countShift()
	case report.KindNewDependency:
		c.newDependency()
	case report.KindDrift:
		c.drift()
	case report.KindDeletedOutside:
		c.deletedOutside()
	case report.KindTainted:
		c.tainted()
	case report.KindImportGap:
		c.importGap()
	case report.KindStateUpgrade:
		c.stateUpgrade()
	case report.KindRespelled:
		c.respelled()
	case report.KindWrongArgument:
		c.wrongArgument()
	case report.KindStaleState:
		c.staleState()
	case report.KindDefaultAdded:
		c.defaultAdded()
	case report.KindDefaultChanged:
		c.defaultChanged()
	case report.KindProviderComputed:
		c.providerComputed()
	case report.KindRequested:
		c.requested()
	default:
		c.byCause(kind.Cause())
	}
}

func (c *consultation) byCause(cause report.Cause) {
	switch cause {
	case report.CauseDataSourceUnknown:
		c.deferredRead()
	case report.CauseDataSourceChanged:
		c.newAnswer()
	default:
		c.undetermined()
	}
}

// routine speaks only of a replacement that never stops.
func (c *consultation) routine() {
	for _, replacement := range c.Replacements {
		if s := c.shiftOf[replacement.Change.Address]; s != nil && s.includes(replacement.Change) {
			s.advised = true
		}
	}
	if c.Recurrence != report.RecursEveryPlan {
		return
	}
	how := prose.Say("take the `depends_on` off the data source")
	switch c.first.Kind {
	case report.KindImpureFunction:
		how = prose.Say("give it a value that changes only when it should run")
	case report.KindRespelled:
		how = prose.Say("write the value as the state has it")
	case report.KindWrongArgument:
		how = prose.Say("use {}", prose.Code(c.first.Rival))
	default:
	}
	c.offer(report.Fix{Summary: prose.Say("If it is not meant to be replaced on every apply, {}.", how)})
}

// offer adds a fix, unless it is empty. Of those without a role, the first is
// the best and the others are alternatives.
func (c *consultation) offer(fix report.Fix) {
	if fix.Summary == nil {
		return
	}
	if fix.Role == "" {
		fix.Role = report.FixBest
		if slices.ContainsFunc(c.advice.Fixes, func(other report.Fix) bool { return other.Role == report.FixBest }) {
			fix.Role = report.FixAlternative
		}
	}
	if fix.Code == nil {
		fix.Language = ""
	}
	c.advice.Fixes = append(c.advice.Fixes, fix)
}

// avoid completes the words "Don't".
func (c *consultation) avoid(format string, parts ...report.Text) {
	c.advice.Avoid = append(c.advice.Avoid, prose.Say(format, parts...))
}

func firstOf[S ~[]E, E any](all S, most int) S { return all[:min(len(all), most)] }
