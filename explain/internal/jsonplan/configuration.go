package jsonplan

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func (r *reader) configuration() error {
	tree, err := r.tree()
	if err != nil || tree.Get("root_module").Kind != value.Object {
		return err
	}
	revision := &config.Revision{Root: readModule(tree.Get("root_module"), false)}
	revision.Root.Providers = map[string]*config.Body{}
	for _, provider := range tree.Get("provider_config").Fields() {
		body := readBody(provider.Value.Get("expressions"))
		revision.ProviderSettings, revision.Root.Providers[provider.Name] = append(revision.ProviderSettings, body), body
	}
	r.plan.Config = revision
	return nil
}

func readModule(tree value.Value, external bool) *config.Module {
	module := &config.Module{
		External: external, Resources: map[string]*config.Resource{}, Calls: map[string]*config.Call{},
		Variables: map[string]*config.Variable{}, Outputs: map[string]*config.Output{},
	}
	for _, block := range tree.Get("resources").Items() {
		module.Resources[block.Get("address").Text] = &config.Resource{Meta: readMeta(block), Body: readBody(block.Get("expressions"))}
	}
	for _, call := range tree.Get("module_calls").Fields() {
		module.Calls[call.Name] = readCall(call.Value, external)
	}
	for _, variable := range tree.Get("variables").Fields() {
		module.Variables[variable.Name] = &config.Variable{
			Default: constant(variable.Value.Get("default")), Sensitive: isTrue(variable.Value.Get("sensitive")),
		}
	}
	for _, output := range tree.Get("outputs").Fields() {
		module.Outputs[output.Name] = &config.Output{
			Value: readExpression(output.Value.Get("expression")), Sensitive: isTrue(output.Value.Get("sensitive")),
		}
	}
	return module
}

func isTrue(v value.Value) bool { return v.Text == "true" }

func readCall(tree value.Value, external bool) *config.Call {
	call := &config.Call{
		Meta: readMeta(tree), Body: readBody(tree.Get("expressions")),
		Source: constant(tree.Get("source")), Version: constant(tree.Get("version_constraint")),
	}
	if module := tree.Get("module"); module.Kind == value.Object {
		call.Module = readModule(module, external || !config.IsLocalSource(tree.Get("source").Text))
	}
	return call
}

func readMeta(block value.Value) config.Meta {
	meta := config.Meta{Count: readExpression(block.Get("count_expression")), ForEach: readExpression(block.Get("for_each_expression"))}
	for _, entry := range block.Get("depends_on").Items() {
		meta.DependsOn = append(meta.DependsOn, &config.Expression{References: []value.Path{address.Steps(entry.Text)}})
	}
	return meta
}

func constant(v value.Value) *config.Expression {
	if v.Kind == value.Absent {
		return nil
	}
	return &config.Expression{Constant: v}
}

// readBody tells arguments from nested blocks by shape, as there is no schema.
// A block that nests as a map reads as a block with one nested block per label,
// which puts its arguments at the same paths.
func readBody(tree value.Value) *config.Body {
	body := &config.Body{Arguments: make(map[string]*config.Expression, len(tree.Fields()))}
	for _, field := range tree.Fields() {
		if isExpression(field.Value) {
			body.Arguments[field.Name] = readExpression(field.Value)
			continue
		}
		if body.Blocks == nil {
			body.Blocks = map[string][]*config.Block{}
		}
		blocks := field.Value.Items()
		if field.Value.Kind == value.Object {
			blocks = []value.Value{field.Value}
		}
		for _, block := range blocks {
			body.Blocks[field.Name] = append(body.Blocks[field.Name], &config.Block{Body: readBody(block)})
		}
	}
	return body
}

func isExpression(tree value.Value) bool {
	for _, field := range tree.Fields() {
		isReferences := field.Name == "references" && field.Value.Kind == value.List && field.Value.Index(0).Kind != value.Object
		if field.Name != "constant_value" && !isReferences {
			return false
		}
	}
	return tree.Kind == value.Object
}

// readExpression keeps the longest form of each reference. A plan lists each
// traversal and then its shorter prefixes.
func readExpression(tree value.Value) *config.Expression {
	if tree.Kind != value.Object {
		return nil
	}
	expression := &config.Expression{Constant: tree.Get("constant_value")}
	seen := map[string]bool{}
	var previous value.Path
	for _, entry := range tree.Get("references").Items() {
		steps := address.Steps(entry.Text)
		if isPrefix := len(steps) < len(previous) && previous.HasPrefix(steps); !isPrefix && !seen[entry.Text] {
			seen[entry.Text] = true
			expression.References = append(expression.References, steps)
		}
		previous = steps
	}
	// For the JSON syntax, a plan gives the unevaluated template as a constant.
	if len(expression.References) > 0 {
		expression.Constant.Leaves(func(_ value.Path, leaf value.Value) {
			if strings.Contains(leaf.Text, "${") {
				expression.Constant = value.Value{}
			}
		})
	}
	return expression
}
