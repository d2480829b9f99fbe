package advice

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// place is where a value is written.
type place struct {
	// holder names the block, variable or local, without instance keys.
	holder string
	// header opens its block. It is empty for a variable file.
	header string
	module string
	// levels is nil when the value cannot be written by itself.
	levels   []level
	location string
	// site is set unless the value is written in the resource's own block.
	site *eval.Site
}

// owns reports whether the user can edit a module, as far as the input shows.
func (a *Adviser) owns(module string) bool {
	found := a.plan.Config.Module(module)
	return module == "" || found != nil && !found.External
}

func (a *Adviser) isExternal(module string) bool {
	found := a.plan.Config.Module(module)
	return found != nil && found.External
}

func (a *Adviser) argument(r *plan.Resource, path value.Path) eval.Definition {
	return a.worlds.Planned.Argument(r.Instance, path, r.Planned())
}

// inBlock is the place of an attribute in its resource's own block.
func (a *Adviser) inBlock(r *plan.Resource, path value.Path) place {
	var body *config.Body
	if block := a.plan.Config.Resource(r.Instance); block != nil {
		body = block.Body
	}
	at := place{holder: address.WithoutKeys(r.Address), module: r.Module, location: a.argument(r, path).Place.String()}
	kind, name, _ := strings.Cut(strings.TrimPrefix(r.Block, "data."), ".")
	if !isIdentifier(kind) || !isIdentifier(name) || !isReference(at.holder) {
		return at
	}
	at.header, at.levels = `resource "`+kind+`" "`+name+`"`, argumentLevels(body, path)
	if r.Data {
		at.header = "data" + strings.TrimPrefix(at.header, "resource")
	}
	return at
}

// atSite is the place of a variable or a local. A module's variable is set in
// its call, whether or not the call sets it now.
func (a *Adviser) atSite(site eval.Site) place {
	written := a.worlds.Planned.Define(site)
	at := place{holder: address.WithoutKeys(site.Address()), module: site.Module, location: written.Place.String(), site: &site}
	argument := site.Name
	step, isNested := address.Last(site.Module)
	switch call := a.plan.Config.Call(step); {
	case site.Kind == eval.Local:
		at.header = "locals"
	case isNested && call != nil:
		at.holder, at.header, at.module = address.WithoutKeys(site.Module), `module "`+step.Name+`"`, step.Parent
		if written.IsDefault {
			at.location = call.Body.Place.String()
		}
	case a.hasDefaultValue(site.Name):
		at.header, argument = `variable "`+site.Name+`"`, "default"
	case a.plan.Config.Inputs[site.Name] == nil:
		at.location = ""
	}
	if isIdentifier(site.Name) && isReference(at.holder) {
		at.levels = withKeys([]level{{name: argument}}, site.Path)
	}
	return at
}

func (a *Adviser) hasDefaultValue(name string) bool {
	variable := a.plan.Config.Root.Variables[name]
	return variable != nil && variable.Default != nil && a.plan.Config.Inputs[name] == nil &&
		value.Alike(variable.Default.Constant, a.plan.Variables[name])
}

// deepestSite bounds the way through variables and locals.
const deepestSite = 24

// carriers lists the variables and locals that hand a value on unchanged to an
// attribute, nearest first.
func (a *Adviser) carriers(r *plan.Resource, path value.Path, carried value.Value) (sites []eval.Site) {
	definition := a.argument(r, path)
	if definition.State != eval.Set || definition.Covers != len(path) {
		return nil
	}
	for range deepestSite {
		site, found := a.carrier(definition, carried)
		if !found {
			break
		}
		definition = a.worlds.Planned.Define(site)
		isNamed := site.Kind == eval.Variable || site.Kind == eval.Local
		if isNamed && value.Alike(definition.Value(), carried) && (len(site.Path) == 0 || site.IsRootVariable() || isConstant(definition)) {
			sites = append(sites, site)
		}
		if site.IsRootVariable() {
			break
		}
	}
	return sites
}

// carrier takes one step. Without sources, the value of a lone input may be unknown.
func (a *Adviser) carrier(definition eval.Definition, carried value.Value) (eval.Site, bool) {
	const widest = 16
	inputs := slices.DeleteFunc(slices.Clone(definition.Derive(eval.Focus{}).Inputs), func(input eval.Input) bool { return input.Selector })
	var found []eval.Site
	for _, input := range firstOf(inputs, widest) {
		// An instance's key is its address, which must stay.
		if input.Kind == eval.Attribute || input.Kind == eval.Each && len(input.Path) < 2 || len(input.Fixed()) != len(input.Path) {
			continue
		}
		next := a.worlds.Planned.Define(input.Site)
		if v := next.Value(); next.State == eval.Set && (value.Alike(v, carried) || v.Kind == value.Unknown && len(inputs) == 1 && !next.Exact) {
			found = append(found, input.Site)
		}
	}
	if len(found) != 1 {
		return eval.Site{}, false
	}
	return found[0], true
}

func isConstant(definition eval.Definition) bool {
	if definition.State != eval.Set {
		return true
	}
	made := definition.Derive(eval.Focus{})
	return len(made.Inputs)+len(made.Impure)+len(made.Files) == 0 && !made.Hidden
}

// suitsAll reports whether one value would do for an attribute in every instance
// of a block. If not, writing it would replace the others.
func (a *Adviser) suitsAll(r *plan.Resource, path value.Path) bool {
	if !strings.Contains(r.Address, "[") {
		return true
	}
	key := [2]string{address.WithoutKeys(r.Address), path.String()}
	if _, done := a.uniform[key]; !done {
		a.uniform[key] = !slices.ContainsFunc(a.instances(key[0]), func(other *plan.Resource) bool {
			stays := other.Action() != report.ActionCreate && other.Action() != report.ActionDelete
			return stays && !value.Alike(other.Refreshed().At(path), r.Refreshed().At(path))
		})
	}
	return a.uniform[key]
}

func (a *Adviser) instances(block string) []*plan.Resource {
	if a.byBlock == nil {
		a.byBlock = map[string][]*plan.Resource{}
		for _, r := range a.index.All {
			if strings.Contains(r.Address, "[") {
				key := address.WithoutKeys(r.Address)
				a.byBlock[key] = append(a.byBlock[key], r)
			}
		}
	}
	return a.byBlock[block]
}

// picksInstance reports whether a site lies under one of a resource's own keys.
func picksInstance(site eval.Site, r *plan.Resource) bool {
	return slices.ContainsFunc(site.Path, func(step value.Step) bool { return strings.Contains(r.Address, step.Key()) })
}
