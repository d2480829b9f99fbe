package eval

import (
	"cmp"
	"context"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Worlds holds the ways to evaluate one plan. Planned and Applied differ only
// in the resources, Applied and Base only in the configuration, so comparing
// them separates upstream changes from edits.
type Worlds struct {
	// Planned is this configuration with the planned resources.
	Planned *World
	// Applied is this configuration with the resources as last applied.
	Applied *World
	// Base is the base revision with the resources as last applied. It is nil
	// without a base.
	Base *World
	// trials have a budget of their own, so that they cannot starve the others.
	trials *budget
}

// World evaluates one revision against one side of the plan.
type World struct {
	plan     *plan.Index
	revision *config.Revision
	applied  bool
	// current is set in the base world. It lends the modules and the names that
	// the base lacks, so that current expressions can be tried on old inputs.
	current *World
	// isTrial is set in the worlds of Trial.
	isTrial bool
	budget  *budget

	modules   map[address.Module]*config.Module
	scopes    map[scopeKey]*scope
	named     map[nameKey]cty.Value
	converted map[typedKey]cty.Value
	instances map[scopeKey]keySet
	// shared says which expressions are the same throughout a module instance.
	shared map[hclsyntax.Expression]bool
	// objects holds the items of large objects by key.
	objects map[*hclsyntax.ObjectConsExpr]map[string][]hclsyntax.ObjectConsItem
}

type nameKey struct {
	kind   SiteKind
	module address.Module
	name   string
	key    address.Key
}

// New prepares the worlds of a plan. Nothing is evaluated until it is asked for.
func New(ctx context.Context, p *plan.Index) Worlds {
	spend := newBudget(ctx, len(p.All))
	worlds := Worlds{Planned: newWorld(p, p.Config, false, spend), Applied: newWorld(p, p.Config, true, spend), trials: newBudget(ctx, trialsPerResource*len(p.All))}
	if p.Base != nil && p.Base.Root != nil && p.Config != nil {
		worlds.Base = newWorld(p, p.Base, true, spend)
		worlds.Base.current = worlds.Applied
	}
	return worlds
}

// Share is New for a plan without sources, with only the budget of so many resources.
func Share(ctx context.Context, p *plan.Index, resources int64) Worlds {
	spend := &budget{ctx: ctx, Meter: limit.NewMeter(unitsPerResource * resources)}
	return Worlds{Planned: newWorld(p, p.Config, false, spend), Applied: newWorld(p, p.Config, true, spend), trials: spend}
}

// Untouched reports whether nothing has been evaluated, so that these worlds answer as new ones would.
func (w Worlds) Untouched() bool { return w.Planned.budget.Spent()+w.trials.Spent() == 0 }

func newWorld(p *plan.Index, revision *config.Revision, applied bool, spend *budget) *World {
	return &World{
		plan: p, revision: revision, applied: applied, budget: spend,
		modules: map[address.Module]*config.Module{}, scopes: map[scopeKey]*scope{}, named: map[nameKey]cty.Value{},
		converted: map[typedKey]cty.Value{}, instances: map[scopeKey]keySet{}, shared: map[hclsyntax.Expression]bool{},
		objects: map[*hclsyntax.ObjectConsExpr]map[string][]hclsyntax.ObjectConsItem{},
	}
}

// Trial is a variant of the configuration with the resources as last applied. Its
// own count, for_each and enabled say which of them references find.
func (w Worlds) Trial(revision *config.Revision) *World {
	trial := newWorld(w.Applied.plan, revision, true, w.trials)
	trial.current, trial.isTrial = w.Applied, true
	return trial
}

// Exhausted reports whether evaluation hit its bound and gave up on some values.
func (w Worlds) Exhausted() bool { return w.Planned.budget.Exceeded() || w.trials.Exceeded() }

// Argument finds what the configuration writes for a part of a planned resource.
func (w Worlds) Argument(r *plan.Resource, path value.Path) Definition {
	return w.Planned.Argument(r.Instance, path, r.Planned())
}

// IsSensitive reports whether a variable or an output is declared so.
func (w *World) IsSensitive(site Site) bool {
	module := cmp.Or(w.Module(site.Module), &config.Module{})
	variable, output := module.Variables[site.Name], module.Outputs[site.Name]
	return site.Kind == Variable && variable != nil && variable.Sensitive || site.Kind == Output && output != nil && output.Sensitive
}

// Module returns the module of a module instance, or nil.
func (w *World) Module(instance address.Module) *config.Module {
	module, done := w.modules[instance]
	if done {
		return module
	}
	if step, nested := instance.Last(); !nested && w.revision != nil {
		module = w.revision.Root
	} else if call := w.Call(step); call != nil {
		module = call.Module
	}
	if module == nil && w.current != nil {
		module = w.current.Module(instance)
	}
	w.modules[instance] = module
	return module
}

// Call returns the block behind a step of a module address, or nil.
func (w *World) Call(step address.Call) *config.Call {
	if step.Name == "" {
		return nil
	}
	if parent := w.Module(step.Parent); parent != nil {
		return parent.Calls[step.Name]
	}
	return nil
}

// Resource returns the block of a resource instance, or nil. That of an output
// has one argument, of the output's name.
func (w *World) Resource(instance address.Instance) *config.Resource {
	module := w.Module(instance.Module)
	if module == nil {
		return nil
	}
	if name, isOutput := instance.Output(); isOutput && module.Outputs[name] != nil && module.Outputs[name].Value != nil {
		e := module.Outputs[name].Value
		return &config.Resource{Body: &config.Body{Arguments: map[string]*config.Expression{name: e}, Place: e.Place}}
	}
	return module.Resources[instance.Block]
}

// Knows reports whether this world holds the whole source of a module itself.
// What the base lacks is unknown, never unedited.
func (w *World) Knows(instance address.Module) bool {
	module := w.revision.Module(instance)
	return module != nil && module.FromSource && !module.Damaged
}

// remember computes a named value once. A cycle reads as unknown.
func (w *World) remember(key nameKey, compute func() cty.Value) cty.Value {
	if v, done := w.named[key]; done {
		return v
	}
	w.named[key] = cty.DynamicVal
	v := compute()
	w.named[key] = v
	return v
}

// value returns the whole value of a variable, a local, an output or a for_each.
func (w *World) value(site Site) cty.Value {
	site.Path = nil
	return w.remember(nameKey{site.Kind, site.Module, site.Name, ""}, func() cty.Value {
		definition := w.Define(site)
		if definition.State != Set && w.current != nil {
			definition = w.current.Define(site).In(w)
		}
		return definition.cached()
	})
}

// rootVariable returns a root variable before its type is applied.
func (w *World) rootVariable(name string) cty.Value {
	if w.plan.Variables == nil && w.revision.Inputs != nil || w.current != nil && !w.current.IsPassedIn(name) {
		if expression := w.assignment(name); expression != nil {
			return w.scope("", "", "").expression(expression)
		}
	}
	if v, found := w.plan.Variables[name]; found {
		return toCty(v)
	}
	return cty.DynamicVal
}

// assignment returns what the files of this revision give to a root variable.
func (w *World) assignment(name string) *config.Expression {
	if expression := w.revision.Inputs[name]; expression != nil {
		return expression
	}
	if variable := w.revision.Root.Variables[name]; variable != nil {
		return variable.Default
	}
	return nil
}

// IsPassedIn reports whether a root variable has a value that no file gives, as
// with -var or TF_VAR_. No revision records what it was before.
func (w *World) IsPassedIn(name string) bool {
	if w.revision.Inputs == nil && w.plan.Base != nil && w.plan.Base.Inputs[name] != nil {
		return false // A saved plan lacks the variable file that the base shows.
	}
	if w.plan.Variables == nil { // Plan text does not say, so the files are tried.
		return w.assignment(name) == nil
	}
	return w.remember(nameKey{Variable, "", name, "passed in"}, func() cty.Value {
		expression := w.assignment(name)
		if expression == nil {
			return cty.True
		}
		variable := w.revision.Root.Variables[name]
		written := w.typed(variable, w.scope("", "", "").expression(expression))
		return cty.BoolVal(!value.Alike(fromCty(written), fromCty(w.typed(variable, toCty(w.plan.Variables[name])))))
	}).RawEquals(cty.True)
}
