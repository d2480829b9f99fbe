package functions

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func length(args []cty.Value) (cty.Value, error) {
	switch v := args[0]; {
	case v.Type() == cty.String:
		return stdlib.Strlen(v)
	case v.Type().IsObjectType():
		return cty.NumberIntVal(int64(len(v.Type().AttributeTypes()))), nil
	default:
		return stdlib.Length(v)
	}
}

// coalesce skips empty strings as well as nulls, which go-cty's does not.
func coalesce(args []cty.Value) (cty.Value, error) {
	types := make([]cty.Type, 0, len(args))
	for _, arg := range args {
		if arg.Type() != anything {
			types = append(types, arg.Type())
		}
	}
	common, _ := convert.UnifyUnsafe(types)
	for _, arg := range args {
		switch {
		case !arg.IsKnown():
			return cty.DynamicVal, nil
		case arg.IsNull() || arg.RawEquals(cty.StringVal("")):
			continue
		case common == cty.NilType && slices.ContainsFunc(types, cty.Type.IsPrimitiveType):
			return cty.NilVal, errArgument
		case common == cty.NilType:
			return cty.DynamicVal, nil
		}
		if converted, err := convert.Convert(arg, common); err == nil {
			return converted, nil
		}
		return cty.DynamicVal, nil
	}
	return cty.NilVal, errArgument
}

// lookup takes a default that is null or left out, which go-cty's does not.
func lookup(args []cty.Value) (cty.Value, error) {
	if len(args) < 2 || len(args) > 3 || args[0].IsNull() || args[1].IsNull() {
		return cty.NilVal, errArgument
	}
	key, err := convert.Convert(args[1], cty.String)
	switch from, ty := args[0], args[0].Type(); {
	case err != nil:
		return cty.NilVal, err
	case !from.IsKnown() || !key.IsKnown():
		return cty.DynamicVal, nil
	case ty.IsObjectType() && ty.HasAttribute(key.AsString()):
		return from.GetAttr(key.AsString()), nil
	case ty.IsMapType() && from.HasIndex(key).True():
		return from.Index(key), nil
	case len(args) == 3 && ty.IsObjectType():
		return args[2], nil
	case len(args) == 3 && ty.IsMapType():
		return convert.Convert(args[2], ty.ElementType())
	default:
		return cty.NilVal, errArgument
	}
}

// search gives the position of wanted, or -1. Equality minds whether a
// collection is a list or a tuple, which values from a plan do not tell.
func search(items []cty.Value, wanted cty.Value) (position int, sure bool) {
	for i, item := range items {
		same := item.Equals(wanted)
		if !same.IsKnown() || isCollection(item) && isCollection(wanted) && !item.Type().Equals(wanted.Type()) {
			return 0, false
		}
		if same.True() {
			return i, true
		}
	}
	return -1, true
}

func contains(args []cty.Value) (cty.Value, error) {
	switch {
	case len(args) != 2 || args[0].IsNull():
		return cty.NilVal, errArgument
	case !args[0].IsKnown() || args[1].IsNull(): // Releases differ on whether null may be sought.
		return cty.DynamicVal, nil
	case !isSequence(args[0]) && !args[0].Type().IsSetType():
		return cty.NilVal, errArgument
	}
	if position, sure := search(elements(args[0]), args[1]); sure {
		return cty.BoolVal(position >= 0), nil
	}
	return cty.DynamicVal, nil
}

func index(args []cty.Value) (cty.Value, error) {
	switch position, sure := search(elements(args[0]), args[1]); {
	case !isSequence(args[0]) || position < 0:
		return cty.NilVal, errArgument
	case !sure:
		return cty.DynamicVal, nil
	default:
		return cty.NumberIntVal(int64(position)), nil
	}
}

func one(args []cty.Value) (cty.Value, error) {
	switch v, items := args[0], elements(args[0]); {
	case v.Type().IsSetType() && !v.IsWhollyKnown():
		return cty.DynamicVal, nil
	case !isSequence(v) && !v.Type().IsSetType() || len(items) > 1:
		return cty.NilVal, errArgument
	case len(items) == 0:
		return cty.NullVal(anything), nil
	default:
		return items[0], nil
	}
}

func sum(args []cty.Value) (cty.Value, error) {
	items := elements(args[0])
	if len(items) == 0 || !isSequence(args[0]) && !args[0].Type().IsSetType() {
		return cty.NilVal, errArgument
	}
	total := cty.Zero
	for _, item := range items {
		number, err := convert.Convert(item, cty.Number)
		if err != nil || number.IsNull() {
			return cty.NilVal, errArgument
		}
		total = total.Add(number)
	}
	return total, nil
}

// quantifier looks for one element that settles the answer. Null counts as false.
func quantifier(settling bool) function.Function {
	return fixed(func(args []cty.Value) (cty.Value, error) {
		answer := cty.BoolVal(!settling)
		for _, item := range elements(args[0]) {
			if !item.IsKnown() {
				answer = cty.UnknownVal(cty.Bool)
			} else if (!item.IsNull() && item.True()) == settling {
				return cty.BoolVal(settling), nil
			}
		}
		return answer, nil
	}, cty.List(cty.Bool))
}

func transpose(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.DynamicVal, nil
	}
	keysOf := map[string][]cty.Value{}
	for it := args[0].ElementIterator(); it.Next(); {
		key, list := it.Element()
		if list.IsNull() || slices.ContainsFunc(elements(list), cty.Value.IsNull) {
			return cty.NilVal, errArgument
		}
		for _, item := range elements(list) {
			keysOf[item.AsString()] = append(keysOf[item.AsString()], key)
		}
	}
	if len(keysOf) == 0 {
		return cty.MapValEmpty(cty.List(cty.String)), nil
	}
	lists := make(map[string]cty.Value, len(keysOf))
	for name, keys := range keysOf {
		lists[name] = cty.ListVal(keys)
	}
	return cty.MapVal(lists), nil
}

func matchKeys(args []cty.Value) (cty.Value, error) {
	values, keys, wanted := elements(args[0]), elements(args[1]), elements(args[2])
	if len(values) != len(keys) {
		return cty.NilVal, errArgument
	}
	var kept []cty.Value
	for i, key := range keys {
		position, sure := search(wanted, key)
		if !sure || len(wanted) > 0 && !key.Type().Equals(wanted[0].Type()) {
			return cty.DynamicVal, nil
		}
		if position >= 0 {
			kept = append(kept, values[i])
		}
	}
	if len(kept) == 0 {
		return cty.ListValEmpty(args[0].Type().ElementType()), nil
	}
	return cty.ListVal(kept), nil
}
