package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/value"
)

func toCty(v value.Value) cty.Value {
	switch v.Kind {
	case value.Null:
		return cty.NullVal(cty.DynamicPseudoType)
	case value.Bool:
		return cty.BoolVal(v.Text == "true")
	case value.String:
		return cty.StringVal(v.Text)
	case value.Number:
		if spellsHugeNumber(v.Text) {
			return cty.DynamicVal
		}
		if number, err := cty.ParseNumberVal(v.Text); err == nil {
			return number
		}
	case value.List:
		items := make([]cty.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = toCty(item)
		}
		return cty.TupleVal(items)
	case value.Object:
		fields := make(map[string]cty.Value, len(v.Fields()))
		for _, field := range v.Fields() {
			fields[field.Name] = toCty(field.Value)
		}
		return cty.ObjectVal(fields)
	default:
	}
	return cty.DynamicVal
}

func fromCty(v cty.Value) value.Value {
	switch ty := v.Type(); {
	case !v.IsKnown():
		return value.Value{Kind: value.Unknown}
	case v.IsNull():
		return value.Value{Kind: value.Null}
	case ty == cty.Bool:
		return value.OfBool(v.True())
	case ty == cty.String:
		return value.OfString(v.AsString())
	case ty == cty.Number:
		return value.OfNumber(v.AsBigFloat().Text('f', -1))
	case isKeyed(v):
		var fields []value.Field
		for key, element := range v.Elements() {
			fields = append(fields, value.Field{Name: key.AsString(), Value: fromCty(element)})
		}
		return value.OfObject(fields...)
	default:
		var items []value.Value
		for _, element := range v.Elements() {
			items = append(items, fromCty(element))
		}
		return value.OfList(items...)
	}
}

func isKeyed(v cty.Value) bool { return v.Type().IsObjectType() || v.Type().IsMapType() }

func isCollection(v cty.Value) bool { return v.IsKnown() && !v.IsNull() && v.CanIterateElements() }

// toStep reads a known key.
func toStep(key cty.Value) (value.Step, bool) {
	switch {
	case !key.IsKnown() || key.IsNull():
		return anyStep, false
	case key.Type() == cty.String:
		return value.Name(key.AsString()), true
	case key.Type() == cty.Number && key.AsBigFloat().IsInt() && key.AsBigFloat().Sign() >= 0:
		index, _ := key.AsBigFloat().Int64()
		return value.Index(int(index)), true
	case key.Type() == cty.Bool:
		return value.Name(fromCty(key).Text), true
	default:
		return anyStep, false
	}
}

func fromStep(step value.Step) cty.Value {
	if step.IsIndex {
		return cty.NumberIntVal(int64(step.Index))
	}
	return cty.StringVal(step.Name)
}

func traversalSteps(traversal hcl.Traversal) value.Path {
	steps := make(value.Path, len(traversal))
	for i, traverser := range traversal {
		switch t := traverser.(type) {
		case hcl.TraverseRoot:
			steps[i] = value.Name(t.Name)
		case hcl.TraverseAttr:
			steps[i] = value.Name(t.Name)
		case hcl.TraverseIndex:
			steps[i], _ = toStep(t.Key)
		default:
			steps[i] = anyStep
		}
	}
	return steps
}

// at follows the fixed steps of a path, and reports false if one leads nowhere.
func at(v cty.Value, path value.Path) (cty.Value, bool) {
	for _, step := range fixed(path) {
		next, problems := hcl.Index(v, fromStep(step), nil)
		if problems.HasErrors() {
			return cty.DynamicVal, false
		}
		v = next
	}
	return v, true
}
