package explain

import (
	"context"
	"io/fs"
	"path"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/stacks"
)

// addSources gives each plan the configuration that was planned, and the one before.
func addSources(ctx context.Context, plans []*plan.Plan, origins map[*plan.Plan]Input, options Options) (repository *stacks.Repository, err error) {
	// Plans are traced at the same time, and the caller's files and history need not allow that.
	turn := new(sync.Mutex)
	switch forOnePlan := options.Source != nil || options.Base != nil || len(options.VarFiles) > 0; {
	case forOnePlan && len(plans) == 1:
		repository, err = addTrees(ctx, plans[0], options, turn)
	case len(options.VarFiles) > 0 || forOnePlan && options.Repository == nil:
		return nil, severalPlans()
	case options.Repository != nil:
		repository, err = addStacks(ctx, plans, origins, options, turn)
	}
	for _, p := range plans {
		p.History = historyOf(p, options.History, turn)
	}
	return repository, err
}

// addTrees is for one plan, whose root module is known.
func addTrees(ctx context.Context, p *plan.Plan, options Options, turn *sync.Mutex) (*stacks.Repository, error) {
	now, was := options.Source.checkout(), options.Base.checkout()
	if err := checkVarFiles(now, options.VarFiles); err != nil {
		return nil, err
	}
	if was != nil && now == nil && (p.Config == nil || !p.Config.Root.FromSource) {
		return nil, &InputError{
			Code: "base-without-source", Problem: "There are no sources to compare the base revision with.",
			Remedy: "Add the saved plan or the sources.",
		}
	}
	repository := stacks.NewRepository(ctx, now, was, options.limits(), turn)
	if now != nil {
		p.Stack = address.Name(now.FromTop())
		if err := repository.AddSource(p, repository.Source, options.VarFiles); err != nil {
			return nil, named("the sources", err)
		}
	}
	if was != nil {
		return repository, named("the base revision", repository.AddBase(p, repository.Base, options.VarFiles))
	}
	return repository, nil
}

// addStacks finds the stack of each plan.
func addStacks(ctx context.Context, plans []*plan.Plan, origins map[*plan.Plan]Input, options Options, turn *sync.Mutex) (*stacks.Repository, error) {
	now, was := &source.Checkout{FS: options.Repository.Source, Dir: ".", Top: "."}, (*source.Checkout)(nil)
	if options.Repository.Base != nil {
		was = &source.Checkout{FS: options.Repository.Base, Dir: ".", Top: "."}
	}
	repository := stacks.NewRepository(ctx, now, was, options.limits(), turn)
	for _, p := range plans {
		input := origins[p]
		stack := path.Clean(input.Stack)
		if input.Stack == "" {
			stack = repository.Find(p, options.Repository.Dir, input.Name)
		}
		if stack == "" {
			continue
		}
		if err := checkVarFiles(repository.Source.At(stack), input.VarFiles); err != nil {
			return nil, err
		}
		if err := repository.Add(p, stack, input.VarFiles); err != nil {
			return nil, named(stack, err)
		}
	}
	return repository, ctx.Err()
}

func checkVarFiles(in *source.Checkout, names []string) error {
	for _, name := range names {
		if in == nil {
			return &InputError{Input: name, Code: "var-file-without-source", Problem: "A variable file is read with the sources.", Remedy: "Add the sources."}
		}
		if _, err := fs.Stat(in.FS, path.Join(in.Dir, name)); err != nil {
			return &InputError{Input: name, Code: "no-var-file", Problem: "The sources have no such variable file.", Remedy: "Give its path from the root module."}
		}
	}
	return nil
}

func (t *Tree) checkout() *source.Checkout {
	if t == nil {
		return nil
	}
	return &source.Checkout{FS: t.FS, Dir: path.Clean(t.Dir), Top: t.Top}
}
