package terragrunt

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/functions"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Values gives the inputs that the files tell by themselves.
func (u *Unit) Values() map[string]value.Value {
	values := map[string]value.Value{}
	if u.own != nil {
		for _, field := range u.evaluate(u.own.reference(whole, "inputs")).Fields() {
			values[field.Name] = field.Value
		}
	}
	return values
}

// input gives what the unit assigns to a variable, or nil, and the file that does so alone.
// Where several files do, that is the unit's own.
func (u *Unit) input(w *eval.World, name string) (merged *config.Expression, from layer) {
	var possible *config.Expression
	from.file = u.own
	var above hclsyntax.Expression
	for _, l := range slices.Backward(u.own.layers) {
		own, sure := l.input(w, name)
		// A trial may take the entry out of one of the files.
		orNull := call("try", l.reference(ownInputs, name), &hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.DynamicPseudoType)})
		switch {
		case !sure && possible == nil:
			possible = own
		case !sure:
		case merged == nil:
			merged, above, from = own, orNull, l
		case l.deep && !merged.Constant.IsScalar():
			above = call(functions.DeepMerge, orNull, above)
			merged, from = source.Expression(above, merged.Place), layer{file: u.own}
		}
	}
	if merged == nil {
		return possible, from
	}
	return merged, from
}

// input gives what the file's own inputs assign. It is not sure where they cannot be
// listed, as with inputs = dependency.vpc.outputs.
func (f *file) input(w *eval.World, name string) (e *config.Expression, sure bool) {
	inputs := f.unit.locals[f.local(ownInputs)]
	if entry := entryOf(inputs.Syntax, name); entry != nil {
		return source.Expression(entry.ValueExpr, config.Place{File: f.File, Range: hcl.RangeBetween(entry.KeyExpr.Range(), entry.ValueExpr.Range())}), true
	}
	e = source.Expression(f.reference(ownInputs, name), inputs.Place)
	switch all := w.Define(eval.Site{Kind: eval.Local, Name: f.local(ownInputs)}).Value(); {
	case all.Kind == value.Unknown:
		return e, false
	case all.Get(name).Kind == value.Absent:
		return nil, false
	}
	e.Place = placeOf(w, e)
	return e, true
}

// entryOf finds an entry that is written out, where nothing can override it.
func entryOf(syntax hclsyntax.Expression, name string) *hclsyntax.ObjectConsItem {
	switch e := syntax.(type) {
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "merge" && len(e.Args) > 0 && !e.ExpandFinal {
			return entryOf(e.Args[len(e.Args)-1], name)
		}
	case *hclsyntax.ObjectConsExpr:
		for i, item := range slices.Backward(e.Items) {
			if source.Constant(item.KeyExpr).Text == name && !item.KeyExpr.Range().Empty() {
				return &e.Items[i]
			}
		}
	}
	return nil
}

// placeOf follows a member of an object to the local of its name, as through
// merge(local.account.locals, local.env.locals).
func placeOf(w *eval.World, member *config.Expression) config.Place {
	definition := w.Entry(address.Instance{}, member)
	for range mostFiles {
		from := definition.Derive(eval.Focus{}).Inputs
		if len(from) != 1 || from[0].Kind != eval.Local {
			break
		}
		if definition = w.Define(from[0].Site); len(from[0].Path) == 0 && definition.Place.File != nil {
			return definition.Place
		}
	}
	return member.Place
}
