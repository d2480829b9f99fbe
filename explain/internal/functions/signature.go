package functions

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

var anything = cty.DynamicPseudoType

// errArgument stands for every error of Terraform's. Only the fact of failing
// matters, to try and can.
var errArgument = errors.New("invalid argument")

type implementation func(args []cty.Value) (cty.Value, error)

func (run implementation) with(spec function.Spec) function.Function {
	spec.Type = function.StaticReturnType(anything)
	spec.Impl = func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) }
	return function.New(&spec)
}

// fixed runs only when no argument is null or unknown.
func fixed(run implementation, types ...cty.Type) function.Function {
	params := make([]function.Parameter, len(types))
	for i, ty := range types {
		params[i] = function.Parameter{Type: ty}
	}
	return run.with(function.Spec{Params: params})
}

// variadic takes any arguments as they are.
func variadic(run implementation) function.Function {
	return run.with(function.Spec{
		VarParam: &function.Parameter{Type: anything, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
	})
}

// schemaless does the conversion of f's arguments for it. Values from a plan
// have no schema, so the elements of what was one list may fail to unify.
func schemaless(f function.Function) function.Function {
	params, rest := f.Params(), f.VarParam()
	return variadic(func(args []cty.Value) (cty.Value, error) {
		converted := slices.Clone(args)
		for i, arg := range args {
			param := rest
			if i < len(params) {
				param = &params[i]
			}
			if param == nil {
				return cty.NilVal, errArgument
			}
			var err error
			if converted[i], err = conform(arg, param.Type); err != nil {
				return doubt(args, err)
			}
		}
		result, err := f.Call(converted)
		if err != nil {
			return doubt(args, err)
		}
		return result, nil
	})
}

// doubt lets an error stand only where no lost schema can be behind it.
func doubt(args []cty.Value, err error) (cty.Value, error) {
	for _, arg := range args {
		if !arg.IsWhollyKnown() || slices.ContainsFunc(elements(arg), isCollection) {
			return cty.DynamicVal, nil
		}
	}
	return cty.NilVal, err
}

// conform spares a tuple of strings go-cty's unification, which is quadratic.
func conform(v cty.Value, ty cty.Type) (cty.Value, error) {
	if (ty.IsListType() || ty.IsSetType()) && v.Type().IsTupleType() && holdsOnlyStrings(v) {
		if element := ty.ElementType(); element == cty.String || element == anything {
			if ty.IsSetType() {
				return cty.SetVal(v.AsValueSlice()), nil
			}
			return cty.ListVal(v.AsValueSlice()), nil
		}
	}
	return convert.Convert(v, ty)
}

func converter(ty cty.Type) function.Function {
	return variadic(func(args []cty.Value) (cty.Value, error) {
		if len(args) != 1 {
			return cty.NilVal, errArgument
		}
		v, err := conform(args[0], ty)
		if err != nil && !ty.IsPrimitiveType() {
			return doubt(args, err)
		}
		return v, err
	})
}

func isCollection(v cty.Value) bool { return v.IsKnown() && !v.IsNull() && v.CanIterateElements() }

func isSequence(v cty.Value) bool { return v.Type().IsListType() || v.Type().IsTupleType() }

func elements(v cty.Value) []cty.Value {
	if !isCollection(v) {
		return nil
	}
	return v.AsValueSlice()
}

func holdsOnlyStrings(v cty.Value) bool {
	items := elements(v)
	return len(items) > 0 && !slices.ContainsFunc(items, func(item cty.Value) bool {
		return item.Type() != cty.String || !item.IsKnown()
	})
}
