package eval

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// resolve gives the value of a reference.
func (s *scope) resolve(steps value.Path) (cty.Value, bool) {
	if t, isKey, rest := s.bound(steps); t != nil {
		if isKey {
			return at(t.key, rest)
		}
		return at(t.value, rest)
	}
	if len(steps) < 2 {
		return cty.DynamicVal, true
	}
	w, name, rest := s.world, steps[1].Name, steps[2:]
	key, keyed := address.KeyStep(s.key)
	switch root := steps[0].Name; {
	case root == "var":
		return at(w.value(Site{Kind: Variable, Module: s.module, Name: name}), rest)
	case root == "local":
		return at(w.value(Site{Kind: Local, Module: s.module, Name: name}), rest)
	case root == "module":
		return w.moduleValue(s.module, name, rest)
	case keyed && root == "each" && name == "value":
		each := w.value(Site{Kind: Each, Module: s.module, Name: s.block})
		if each.Type().IsSetType() {
			return at(fromStep(key), rest)
		}
		element, _ := at(each, value.Path{key})
		return at(element, rest)
	case keyed && (root == "each" || root == "count"):
		return at(fromStep(key), rest)
	}
	if block, rest, isResource := cutBlock(steps); isResource {
		return w.resourceValue(s.module, block, rest)
	}
	return cty.DynamicVal, true
}

// cutBlock splits a reference to a resource after the block's name.
func cutBlock(steps value.Path) (block string, rest value.Path, ok bool) {
	length := 2
	switch steps.Attribute() {
	case "var", "local", "module", "each", "count", "path", "terraform", "tofu", "self", "ephemeral":
		return "", nil, false
	case "data":
		length = 3
	case "resource":
		steps = steps[1:]
	}
	if len(steps) < length {
		return "", nil, false
	}
	return steps[:length].String(), steps[length:], true
}

func (w *World) meta(module, block string) *config.Meta {
	m := w.Module(module)
	if m == nil {
		return nil
	}
	if name, isCall := strings.CutPrefix(block, "module."); isCall && m.Calls[name] != nil {
		return &m.Calls[name].Meta
	}
	if resource := m.Resources[block]; resource != nil {
		return &resource.Meta
	}
	if w.current != nil {
		return w.current.meta(module, block)
	}
	return nil
}

func repeats(meta *config.Meta) bool {
	return meta != nil && (meta.Count != nil || meta.ForEach != nil)
}

// keyFor reads a step as an instance key. A for_each key may be given as a number.
func keyFor(meta *config.Meta, step value.Step) string {
	if step.IsIndex && meta != nil && meta.ForEach != nil {
		step = value.Name(strings.Trim(step.Key(), "[]"))
	}
	return step.Key()
}

func (w *World) resourceValue(module, block string, rest value.Path) (cty.Value, bool) {
	meta := w.meta(module, block)
	if !repeats(meta) {
		return at(w.instanceValue(module, block, ""), rest)
	}
	if len(rest) > 0 && w.find(address.Join(module, block+keyFor(meta, rest[0]))) != nil {
		return at(w.instanceValue(module, block, keyFor(meta, rest[0])), rest[1:])
	}
	return at(w.remember(nameKey{Attribute, module, block, AnyKey}, func() cty.Value {
		var keys []string
		for _, resource := range w.index.Instances(module, block) {
			if w.exists(resource) {
				keys = append(keys, resource.Key)
			}
		}
		return gather(meta, keys, func(key string) cty.Value { return w.instanceValue(module, block, key) })
	}), rest)
}

func (w *World) find(full string) *plan.Resource {
	resource := w.index.Find(full)
	if moved := w.index.MovedFrom(full); moved != nil && (resource == nil || w.current != nil) {
		resource = moved
	}
	if resource == nil || !w.exists(resource) {
		return nil
	}
	return resource
}

func (w *World) exists(resource *plan.Resource) bool {
	action := resource.Action()
	if w.applied && !resource.Data {
		return action != report.ActionCreate || resource.Drift != nil
	}
	return action != report.ActionDelete && action != report.ActionForget && (resource.Change != nil || resource.State != nil)
}

func (w *World) instanceValue(module, block, key string) cty.Value {
	return w.remember(nameKey{Attribute, module, block, key}, func() cty.Value {
		resource := w.find(address.Join(module, block+key))
		switch {
		case resource == nil:
			return cty.DynamicVal
		case w.applied && (!resource.Data || resource.Previous != nil || w.plan.Previous != nil && w.plan.Base == nil):
			return toCty(resource.Applied())
		default:
			return toCty(resource.Planned())
		}
	})
}

// gather builds the value of a block with count or for_each.
func gather(meta *config.Meta, keys []string, instance func(key string) cty.Value) cty.Value {
	items, fields := make([]cty.Value, len(keys)), map[string]cty.Value{}
	for _, key := range keys {
		step, ok := address.KeyStep(key)
		switch {
		case !ok || step.IsIndex != (meta.Count != nil) || step.Index < 0 || step.Index >= len(keys):
			return cty.DynamicVal
		case step.IsIndex:
			items[step.Index] = instance(key)
		default:
			fields[step.Name] = instance(key)
		}
	}
	if meta.Count != nil {
		return cty.TupleVal(items)
	}
	return cty.ObjectVal(fields)
}

func (w *World) moduleValue(parent, name string, rest value.Path) (cty.Value, bool) {
	block := "module." + name
	meta, instance := w.meta(parent, block), address.Join(parent, block)
	if repeats(meta) {
		return at(w.remember(nameKey{Output, parent, block, AnyKey}, func() cty.Value {
			keys, known := w.moduleKeys(parent, name)
			if !known {
				return cty.DynamicVal
			}
			return gather(meta, keys, func(key string) cty.Value { return w.outputs(instance + key) })
		}), rest)
	}
	if len(rest) == 0 {
		return w.outputs(instance), true
	}
	return at(w.value(Site{Kind: Output, Module: instance, Name: rest[0].Name}), rest[1:])
}

func (w *World) outputs(instance string) cty.Value {
	return w.remember(nameKey{Output, instance, "", AnyKey}, func() cty.Value {
		module := w.Module(instance)
		if module == nil || !w.budget.enter() {
			return cty.DynamicVal
		}
		defer w.budget.leave()
		fields := make(map[string]cty.Value, len(module.Outputs))
		for _, name := range sortedKeys(module.Outputs) {
			fields[name] = w.value(Site{Kind: Output, Module: instance, Name: name})
		}
		return cty.ObjectVal(fields)
	})
}

// mostInstances bounds a module's count, which untrusted sources choose.
const mostInstances = 100_000

// moduleKeys lists the instances of a module call. Where count or for_each
// cannot be evaluated, it lists those that hold resources, and reports false.
func (w *World) moduleKeys(parent, name string) (keys []string, exact bool) {
	block := "module." + name
	meta := w.meta(parent, block)
	switch {
	case meta != nil && meta.Count != nil:
		count, known := toStep(w.scope(parent, block, "").expression(meta.Count))
		if exact = known && count.IsIndex && count.Index <= min(mostInstances, w.budget.left); exact {
			for i := range count.Index {
				keys = append(keys, value.Index(i).Key())
			}
		}
	case meta != nil && meta.ForEach != nil:
		each := w.value(Site{Kind: Each, Module: parent, Name: block})
		if exact = isCollection(each) && each.LengthInt() <= w.budget.left; exact {
			for key := range each.Elements() {
				step, known := toStep(key)
				keys, exact = append(keys, step.Key()), exact && known
			}
		}
	}
	if w.budget.left -= unitsPerTurn * len(keys); !exact {
		return w.index.ModuleKeys(parent, name), false
	}
	return keys, true
}
