package source

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// differencesFromJSON compares what a JSON plan keeps of a module: no locals,
// dynamic blocks, lifecycle rules or functions.
func differencesFromJSON(planned, from *config.Module) []string {
	resources := maps.Clone(planned.Resources)
	maps.DeleteFunc(resources, func(name string, _ *config.Resource) bool {
		return strings.HasPrefix(name, "ephemeral.") && from.Resources[name] == nil
	})
	return slices.Concat(
		differing("", resources, from.Resources, func(a, b *config.Resource) bool {
			return fitsMeta(a.Meta, b.Meta) && fitsBody(a.Body, b.Body) && (len(a.DependsOn) > 0) == (len(b.DependsOn) > 0)
		}),
		differing("module.", planned.Calls, from.Calls, func(a, b *config.Call) bool {
			return fitsMeta(a.Meta, b.Meta) && fitsBody(a.Body, b.Body) && sameOrigin(a, b)
		}),
		differing("var.", planned.Variables, from.Variables, fitsDefault),
		differing("output.", planned.Outputs, from.Outputs, func(a, b *config.Output) bool { return fits(a.Value, b.Value) }),
	)
}

// sameOrigin passes a source or a version that is not constant.
func sameOrigin(planned, from *config.Call) bool {
	a, b := constantText(planned.Source), constantText(from.Source)
	if a != "" && b != "" && !sameSource(a, b) {
		return false
	}
	a, b = constantText(planned.Version), constantText(from.Version)
	return from.Version != nil && b == "" || strings.ReplaceAll(a, " ", "") == strings.ReplaceAll(b, " ", "")
}

// fitsDefault looks at scalars only, as the plan has converted the default to
// the variable's type.
func fitsDefault(planned, from *config.Variable) bool {
	switch {
	case planned.Default == nil:
		return from.Default == nil || !from.Default.Constant.IsScalar()
	case from.Default == nil:
		return planned.Default.Constant.IsNull()
	}
	a, b := planned.Default.Constant, from.Default.Constant
	return !a.IsScalar() || a.Kind != b.Kind || sameConstant(a, b)
}

// fitsMeta allows for older releases, which leave out the depends_on of a call.
func fitsMeta(planned, from config.Meta) bool {
	references := func(entries []*config.Expression) (all []value.Path) {
		for _, entry := range entries {
			all = append(all, entry.References...)
		}
		return all
	}
	return fits(planned.Count, from.Count) && fits(planned.ForEach, from.ForEach) &&
		(len(planned.DependsOn) == 0 || sameReferences(references(planned.DependsOn), references(from.DependsOn)))
}

// fitsBody cannot compare what one side has as a block and the other as an
// argument, which legacy providers and the JSON syntax both allow.
func fitsBody(planned, from *config.Body) bool {
	for name, argument := range from.Arguments {
		emptyBlock := argument.Place.File.JSON && argument.Constant.IsEmpty()
		if !has(planned, name) && !emptyBlock || planned.Arguments[name] != nil && !emptyBlock && !fits(planned.Arguments[name], argument) {
			return false
		}
	}
	for name, blocks := range from.Blocks {
		static := slices.DeleteFunc(slices.Clone(blocks), func(block *config.Block) bool { return block.ForEach != nil })
		if planned.Arguments[name] == nil && blocks[0].Label == "" &&
			!slices.EqualFunc(planned.Blocks[name], static, func(a, b *config.Block) bool { return fitsBody(a.Body, b.Body) }) {
			return false
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(planned.Arguments)), maps.Keys(planned.Blocks))
	return !slices.ContainsFunc(names, func(name string) bool { return !has(from, name) })
}

func has(body *config.Body, name string) bool {
	return body.Arguments[name] != nil || len(body.Blocks[name]) > 0
}

// fits compares one expression. A plan leaves out a count or a for_each that has
// neither a constant nor a reference, and gives the templates of the JSON
// syntax as constants.
func fits(planned, from *config.Expression) bool {
	switch {
	case from == nil:
		return planned == nil
	case planned == nil:
		return from.Constant.IsNull() && len(from.References) == 0
	case !sameReferences(planned.References, from.References):
		return false
	case from.Constant.Kind == value.Absent:
		return true
	}
	text := from.Place.Range.SliceBytes(from.Place.File.Bytes)
	escapes := from.Place.File.JSON && (bytes.Contains(text, []byte("${")) || bytes.Contains(text, []byte("%{")))
	return escapes || sameConstant(planned.Constant, from.Constant)
}

// sameConstant overlooks the line endings that git may have changed.
func sameConstant(a, b value.Value) bool {
	return value.Equal(a, b) || a.Kind == value.String && strings.ReplaceAll(a.Text, "\r\n", "\n") == strings.ReplaceAll(b.Text, "\r\n", "\n")
}

// sameReferences lets a reference stand for a longer one, as older releases cut
// them short.
func sameReferences(planned, from []value.Path) bool {
	return covers(planned, from) && covers(from, planned)
}

func covers(these, those []value.Path) bool {
	const stepsCompared = 6
	// isWhole holds every prefix of these, and says whether it is one of them.
	isWhole := map[string]bool{}
	for _, path := range these {
		path = path[:min(len(path), stepsCompared)]
		for i := range path {
			prefix := path[:i+1].String()
			isWhole[prefix] = isWhole[prefix] || i == len(path)-1
		}
	}
	return !slices.ContainsFunc(those, func(path value.Path) bool {
		path = path[:min(len(path), stepsCompared)]
		_, found := isWhole[path.String()]
		for i := range path {
			found = found || isWhole[path[:i+1].String()]
		}
		return !found && len(path) > 1 // OpenTofu lists provider functions, as single names.
	})
}
