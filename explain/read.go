package explain

import (
	"context"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/intake"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/report"
)

// read turns the inputs into plans, each with all the evidence given for it.
func read(ctx context.Context, inputs []Input, options Options) ([]*plan.Plan, error) {
	if len(inputs) == 0 && options.SavedPlan == nil {
		inputs = []Input{{}}
	}
	budget := intake.NewBudget(options.limits())
	var plans []*plan.Plan
	for _, input := range inputs {
		shown, _, err := readInput(ctx, input, budget)
		if err != nil {
			return nil, named(input.Name, err)
		}
		plans = append(plans, shown...)
	}
	if options.SavedPlan == nil && options.Source == nil && options.Base == nil {
		return plans, nil
	}
	if len(plans) > 1 {
		return nil, &InputError{
			Code: "several-plans", Problem: "A saved plan, sources and a base belong to one plan, and the input holds several.",
			Remedy: "Explain each plan by itself.",
		}
	}
	return plans, addSources(ctx, plans[0], options)
}

func readInput(ctx context.Context, input Input, budget *intake.Budget) (shown, saved []*plan.Plan, err error) {
	result, err := intake.Read(ctx, input.Name, input.Data, budget)
	if err != nil || result.Saved == nil {
		return result.Plans, nil, err
	}
	return nil, nil, &plan.Refusal{Code: "saved-plan", Problem: "This is a saved plan.", Remedy: "Show it as JSON:", Command: plan.ShowJSON}
}

func addSources(ctx context.Context, p *plan.Plan, options Options) error {
	if tree := options.Source; tree != nil {
		revision, notes, err := source.Load(ctx, tree.FS, tree.Dir, options.limits())
		if err != nil {
			return named("the sources", err)
		}
		p.Notes = slices.Concat(p.Notes, notes, source.Overlay(p, revision))
		p.Evidence = append(p.Evidence, report.EvidenceSource)
	}
	if tree := options.Base; tree != nil {
		if p.Config == nil || !p.Config.Root.FromSource && options.Source == nil {
			return &InputError{
				Code: "base-without-source", Problem: "There are no sources to compare the base revision with.",
				Remedy: "Add --saved-plan FILE or --source DIR.",
			}
		}
		revision, notes, err := source.Load(ctx, tree.FS, tree.Dir, options.limits())
		if err != nil {
			return named("the base revision", err)
		}
		for _, note := range notes {
			p.Notes = append(p.Notes, slices.Concat(report.Text{{Text: "In the base revision: "}}, note))
		}
		p.Base, p.Evidence = revision, append(p.Evidence, report.EvidenceBase)
	}
	return nil
}
