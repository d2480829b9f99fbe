package experiment

import (
	"maps"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Assign gives the world in which a part of a variable or a local is given a value,
// as a fix would give it. It is nil where no file could.
func Assign(worlds eval.Worlds, revision *config.Revision, site eval.Site, v value.Value) *eval.World {
	if worlds.Exhausted() {
		return nil
	}
	whole := site
	whole.Path = nil
	written := &config.Expression{Constant: with(worlds.Applied.Define(whole).Value(), site.Path, v)}
	trial, calls := *revision, site.Module.Calls()
	switch {
	case !revision.Root.FromSource || site.IsRootVariable() && worlds.Planned.IsPassedIn(site.Name):
		return nil
	case site.IsRootVariable():
		trial.Inputs = put(trial.Inputs, site.Name, written)
	case site.Kind == eval.Local:
		trial.Root = rewritten(trial.Root, calls, func(m *config.Module) { m.Locals = put(m.Locals, site.Name, written) })
	default:
		trial.Root = rewritten(trial.Root, calls[:len(calls)-1], func(m *config.Module) {
			name := calls[len(calls)-1].Name
			call, body := *m.Calls[name], *m.Calls[name].Body
			body.Arguments, call.Body = put(body.Arguments, site.Name, written), &body
			m.Calls = put(m.Calls, name, &call)
		})
	}
	return worlds.Trial(&trial)
}

// rewritten copies the modules on the way to one, and changes that.
func rewritten(module *config.Module, calls []address.Call, change func(*config.Module)) *config.Module {
	copied := *module
	if len(calls) == 0 {
		change(&copied)
		return &copied
	}
	call := *module.Calls[calls[0].Name]
	call.Module = rewritten(call.Module, calls[1:], change)
	copied.Calls = put(copied.Calls, calls[0].Name, &call)
	return &copied
}

func put[T any](entries map[string]T, name string, entry T) map[string]T {
	copied := map[string]T{}
	maps.Copy(copied, entries)
	copied[name] = entry
	return copied
}

func with(whole value.Value, path value.Path, part value.Value) value.Value {
	switch {
	case len(path) == 0:
		return part
	case !path[0].IsIndex:
		fields := slices.DeleteFunc(slices.Clone(whole.Fields()), func(f value.Field) bool { return f.Name == path[0].Name })
		return value.OfObject(append(fields, value.Field{Name: path[0].Name, Value: with(whole.Get(path[0].Name), path[1:], part)})...)
	case path[0].Index < 0 || path[0].Index >= len(whole.Items()):
		return value.Value{Kind: value.Unknown}
	}
	items := slices.Clone(whole.Items())
	items[path[0].Index] = with(items[path[0].Index], path[1:], part)
	return value.OfList(items...)
}
