// Package explain traces each change in a Terraform or OpenTofu plan back
// to its cause.
package explain

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/causes"
	"github.com/whyplan/whyplan/explain/internal/cost"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/failure"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/problems"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/publish"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/stacks"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// Plans explains every plan in the inputs in one report. A saved plan among
// the inputs adds its evidence to the plan that was made from it. Input that
// cannot be explained gives an *InputError.
func Plans(ctx context.Context, inputs []Input, options Options) (*report.Report, error) {
	publisher, _, err := outline(ctx, inputs, options, nil)
	if err != nil {
		return nil, err
	}
	return publisher.Report(ctx)
}

// outline does all but finish the report. It hands what it has found of each plan to found, unless that is nil.
func outline(ctx context.Context, inputs []Input, options Options, found func(facts, publish.Section, map[*trace.Root]string, *redact.Secrets)) (*publish.Publisher, []report.Plan, error) {
	plans, repository, err := read(ctx, inputs, options)
	if err != nil {
		return nil, nil, err
	}
	all, links, secrets := analyseAll(ctx, plans, repository, options.helpers())
	publisher, hideValues := publish.New(secrets, options.Sequential), options.HideValues
	for i := 0; i < len(all) && ctx.Err() == nil; i++ {
		section := all[i].word(ctx, secrets, links, options)
		if ids := publisher.Add(ctx, section); found != nil {
			found(all[i], section, ids, secrets)
		}
		hideValues = hideValues || plans[i].MarksIncomplete
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	return publisher, publisher.Outline(hideValues), nil
}

// analyseAll traces the plans side by side, and meanwhile looks for their secrets. The
// plans share only the repository's files and history, which take turns.
func analyseAll(ctx context.Context, plans []*plan.Plan, repository *stacks.Repository, helpers int) ([]facts, *stacks.Links, *redact.Secrets) {
	var sifted redact.Sifted
	var secrets *redact.Secrets
	// Tracing reads the files that sources name, so their secrets are known only after it.
	readsFiles := repository != nil || slices.ContainsFunc(plans, (*plan.Plan).HasSources)
	waitForSecrets := aside.Spread(1, helpers, func(int) {
		if sifted = redact.Sift(plans...); !readsFiles {
			secrets = redact.Collect(plans, sifted)
		}
	})
	all, traced := make([]facts, len(plans)), make([]*stacks.Plan, len(plans))
	aside.Spread(len(plans), min(helpers, len(plans)-1), func(i int) {
		all[i] = analyse(ctx, plan.NewIndex(plans[i]), helpers/len(plans))
		traced[i] = &stacks.Plan{Index: all[i].index, Worlds: all[i].worlds, Traced: all[i].traced}
	})()
	waitForSecrets()
	links := repository.Link(traced)
	if readsFiles {
		secrets = redact.Collect(slices.Concat(plans, links.Unplanned), sifted)
	}
	for _, f := range all {
		f.index.Detach()
	}
	return all, links, secrets
}

// facts is what the analysis finds in one plan, on raw values.
type facts struct {
	index  *plan.Index
	worlds eval.Worlds
	moved  *moves.Moves
	traced *trace.Result
}

func analyse(ctx context.Context, index *plan.Index, helpers int) facts {
	worlds, moved := eval.New(ctx, index), moves.Find(ctx, index)
	return facts{index, worlds, moved, trace.Plan(ctx, index, worlds, moved, helpers)}
}

func (f facts) word(ctx context.Context, secrets *redact.Secrets, links *stacks.Links, options Options) publish.Section {
	index, worlds, moved, traced := f.index, f.worlds, f.moved, f.traced
	section := publish.Section{Plan: index, Moves: moved, Traced: traced, Words: causes.NewWriter(index, worlds, moved, secrets), Links: links}
	assess := func(secrets *redact.Secrets) {
		section.Costs = cost.Assess(ctx, index, traced, fix.NewWriter(index, secrets), options.Ratings)
	}
	var assessed bool
	waitForCosts := aside.Spread(1, options.helpers(), func(int) { assessed = secrets.Apart(assess) })
	section.Words.Prepare(ctx, traced.Roots)
	if waitForCosts(); !assessed {
		assess(secrets)
	}
	section.Problems, section.Failures = problems.ForRoots(index, traced), failure.Explain(ctx, index, traced, fix.NewWriter(index, secrets))
	if worlds.Exhausted() {
		section.Notes = append(section.Notes, prose.Say("The sources take more work to evaluate than whyplan allows, so some causes are less sure."))
	}
	if index.Config != nil && index.Config.Files != nil && len(index.Config.Files.Outside()) > 0 {
		section.Notes = append(section.Notes, prose.Say("The sources read {}, which whyplan does not, as that lies outside the repository or the given directory.",
			prose.Names(index.Config.Files.Outside(), 3)))
	}
	if index.MarksIncomplete && !options.HideValues {
		section.Notes = append(section.Notes, prose.Say("Values are hidden, because a saved plan alone does not mark every secret. Add the output of `show -json` to see them."))
	}
	return section
}

// Plan explains a plan that is decoded already. Decoding with terraform-json
// loses whether planning failed, some nested blocks and the last digits of
// large numbers, so prefer Plans where the bytes are at hand.
func Plan(ctx context.Context, decoded *tfjson.Plan, options Options) (*report.Report, error) {
	data, err := json.Marshal(decoded)
	if err != nil {
		return nil, fmt.Errorf("encoding the plan: %w", err)
	}
	return Plans(ctx, []Input{{Name: "plan", Data: data}}, options)
}
