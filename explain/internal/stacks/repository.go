// Package stacks deals with a repository that holds several root modules: it finds
// the stack of each plan, gives the plan its sources, and follows the outputs that
// one stack reads from another.
package stacks

import (
	"context"
	"slices"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/terragrunt"
	"github.com/whyplan/whyplan/explain/report"
)

// Repository reads each of its files once, however many stacks use it.
type Repository struct {
	// Source and Base may each be nil.
	Source, Base *source.Checkout

	ctx    context.Context
	limits plan.Limits
	// directories holds every stack and module, once the repository has been searched.
	directories []string
	surveyed    map[string]*survey
	// postponed adds the base of a plan that changes nothing, as most do. Only a trail
	// from another stack needs it.
	postponed map[*plan.Plan]func() error
}

// NewRepository takes the checkouts over. It holds turn while it asks them for a file.
func NewRepository(ctx context.Context, now, was *source.Checkout, limits plan.Limits, turn *sync.Mutex) *Repository {
	syntax := source.SyntaxCache{}
	for _, checkout := range []*source.Checkout{now, was} {
		if checkout != nil {
			checkout.FS, checkout.Syntax = source.Cached(checkout.FS, turn), &syntax
		}
	}
	return &Repository{Source: now, Base: was, ctx: ctx, limits: limits, surveyed: map[string]*survey{}, postponed: map[*plan.Plan]func() error{}}
}

// Add gives a plan the sources and the base of a stack.
func (r *Repository) Add(p *plan.Plan, stack string, varFiles []string) error {
	p.Stack = address.Name(stack)
	if err := r.AddSource(p, r.Source.At(stack), varFiles); err != nil || r.Base == nil || p.Config == nil {
		return err
	}
	if !r.Base.At(stack).IsStack() {
		p.Notes = append(p.Notes, prose.Say("The base revision does not have this stack, so there is nothing to compare it with."))
		return nil
	}
	addBase := func() error { return r.AddBase(p, r.Base.At(stack), varFiles) }
	if !changesAnything(p) {
		r.postponed[p], p.Evidence = addBase, append(p.Evidence, report.EvidenceBase)
		return nil
	}
	return addBase()
}

func changesAnything(p *plan.Plan) bool {
	return p.Errored || len(p.Drift) > 0 ||
		slices.ContainsFunc(p.Changes, func(c *plan.Change) bool { return c.Action() != report.ActionNone }) ||
		slices.ContainsFunc(p.Outputs, func(o *plan.Output) bool { return o.Action() != report.ActionNone })
}

// completeBase reads a base that was put off.
func (r *Repository) completeBase(p *Plan) {
	if addBase := r.postponed[p.Plan]; addBase != nil && addBase() == nil {
		p.Worlds = eval.New(r.ctx, p.Index)
	}
	delete(r.postponed, p.Plan)
}

// AddSource gives a plan the configuration that was planned.
func (r *Repository) AddSource(p *plan.Plan, in *source.Checkout, varFiles []string) error {
	from := *in
	from.VarFiles = varFiles
	if unit := terragrunt.Read(r.ctx, from, r.limits); unit != nil {
		p.Notes = append(p.Notes, unit.AddSource(p)...)
		return r.ctx.Err()
	}
	from.Planned = p.Variables
	from.Edited = func(file *config.File) bool { return r.baseOf(in) != nil && r.baseOf(in).Differs(file) }
	revision, notes, err := source.Load(r.ctx, from, r.limits)
	if err == nil {
		p.Notes = slices.Concat(p.Notes, notes, source.Overlay(p, revision))
	}
	return err
}

func (r *Repository) baseOf(in *source.Checkout) *source.Checkout {
	if in == r.Source || r.Base == nil {
		return r.Base
	}
	return r.Base.At(in.FromTop())
}

// AddBase gives a plan the configuration before the change, with the variable
// files that the sources were found to have.
func (r *Repository) AddBase(p *plan.Plan, in *source.Checkout, varFiles []string) (err error) {
	from := *in
	from.VarFiles = slices.Clone(varFiles)
	for _, file := range p.Config.NamedVarFiles() {
		if !slices.Contains(from.VarFiles, file.Name) {
			from.VarFiles = append(from.VarFiles, file.Name)
		}
	}
	var notes []prose.Text
	if unit := terragrunt.Read(r.ctx, from, r.limits); unit != nil {
		p.Base, notes = unit.AsBase(p.Config)
	} else if p.Base, notes, err = source.Load(r.ctx, from, r.limits); err != nil {
		return err
	}
	for _, note := range notes {
		p.Notes = append(p.Notes, slices.Concat(prose.Words("In the base revision: "), note))
	}
	if p.Base != nil && !slices.Contains(p.Evidence, report.EvidenceBase) {
		p.Evidence = append(p.Evidence, report.EvidenceBase)
	}
	return r.ctx.Err()
}
