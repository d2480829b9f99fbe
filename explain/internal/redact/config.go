package redact

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/value"
)

type placeKey struct {
	file  *config.File
	start int
}

func keyOf(place config.Place) placeKey { return placeKey{place.File, place.Range.Start.Byte} }

// sortedKeys keeps the report the same from run to run: what is learnt first
// can decide what is learnt next.
func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// scope is a module, with the way up to the arguments that it was called with.
type scope struct {
	*collector
	module *config.Module
	name   address.Module
	parent *scope
	inputs map[string]*config.Expression
	// followed holds the expressions that are known to be secret already.
	followed map[*config.Expression]bool
}

func (c *collector) revision(r *config.Revision, values map[string]value.Value) {
	if r == nil || r.Root == nil {
		return
	}
	root := &scope{collector: c, module: r.Root, inputs: r.Inputs, followed: map[*config.Expression]bool{}}
	for _, name := range sortedKeys(values) {
		if variable := r.Root.Variables[name]; variable != nil && variable.Sensitive {
			c.learnValue(values[name])
		}
	}
	for _, name := range sortedKeys(r.Inputs) {
		root.expression(r.Inputs[name], gradeOf(name))
	}
	for _, body := range r.ProviderSettings {
		root.body(body, "", harmless)
	}
	root.walk()
	if r.Files != nil {
		for _, file := range r.Files.Close() {
			c.file(file)
		}
	}
}

// file learns what looks secret in a file that an expression reads, and all of one
// that is named like a secret.
func (c *collector) file(file *config.File) {
	if name := path.Base(file.Name); utf8.Valid(file.Bytes) {
		c.value(value.OfString(strings.TrimSpace(string(file.Bytes))), gradeOf(strings.TrimSuffix(name, path.Ext(name))))
	}
}

func (s *scope) walk() {
	for _, name := range sortedKeys(s.module.Variables) {
		if s.module.Variables[name].Sensitive {
			s.variable(name)
		}
		s.expression(s.module.Variables[name].Default, gradeOf(name))
	}
	for _, name := range sortedKeys(s.module.Locals) {
		s.expression(s.module.Locals[name], gradeOf(name))
	}
	for _, name := range sortedKeys(s.module.Outputs) {
		if s.module.Outputs[name].Sensitive {
			s.secret(s.module.Outputs[name].Value)
		}
		s.expression(s.module.Outputs[name].Value, gradeOf(name))
	}
	for _, name := range sortedKeys(s.module.Resources) {
		s.body(s.module.Resources[name].Body, string(s.name.Join(name)), harmless)
	}
	for _, name := range sortedKeys(s.module.Calls) {
		s.call(name, s.module.Calls[name])
	}
}

func (s *scope) call(name string, call *config.Call) {
	s.expression(call.Source, harmless)
	s.body(call.Body, "", harmless)
	if call.Module == nil {
		return
	}
	child := &scope{s.collector, call.Module, address.Call{Parent: s.name, Name: name}.Module(), s, nil, s.followed}
	if call.Body != nil {
		child.inputs = call.Body.Arguments
	}
	child.walk()
}

func (s *scope) body(body *config.Body, name string, g grade) {
	if body == nil {
		return
	}
	names := sortedKeys(body.Arguments)
	constants := make([]value.Field, len(names))
	for i, argument := range names {
		constants[i] = value.Field{Name: argument, Value: body.Arguments[argument].Constant}
	}
	context := s.contextOf(value.OfObject(constants...), g)
	for _, field := range constants {
		if len(s.marked) > 0 && s.marked[name+"."+field.Name] {
			s.secret(body.Arguments[field.Name])
		}
		s.expression(body.Arguments[field.Name], context.grade(&field))
	}
	for _, kind := range sortedKeys(body.Blocks) {
		for _, block := range body.Blocks[kind] {
			s.body(block.Body, name+"."+kind, gradeOf(kind))
		}
	}
}

// expression learns what looks secret in an expression whose name has that grade.
func (s *scope) expression(e *config.Expression, g grade) {
	if e == nil {
		return
	}
	if shown, _ := s.value(e.Constant, g); shown.Kind == value.Withheld || g >= password && e.Constant.Kind == value.Absent {
		s.secret(e)
	}
	if e.Syntax == nil || e.Constant.Kind != value.Absent {
		return
	}
	for _, literal := range s.literalsOf(e.Syntax, g) {
		if literal.marked {
			s.learnMarked(literal.text)
		} else {
			s.value(value.OfString(literal.text), literal.gradeAlone())
		}
	}
}

// secret learns every literal that a secret expression can give as it is.
func (s *scope) secret(e *config.Expression) {
	if e == nil || s.followed[e] {
		return
	}
	s.followed[e] = true
	if e.Place.File != nil {
		s.places[keyOf(e.Place)] = true
	}
	s.learnValue(e.Constant)
	if e.Syntax != nil {
		for _, outcome := range outcomes(e.Syntax) {
			s.outcome(outcome)
		}
	}
}

func (s *scope) outcome(e hclsyntax.Expression) {
	if text, ok := stringOf(e); ok {
		s.learnMarked(text)
	}
	reference, ok := e.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(reference.Traversal) != 2 {
		return
	}
	step, _ := reference.Traversal[1].(hcl.TraverseAttr)
	switch reference.Traversal.RootName() {
	case "local":
		s.secret(s.module.Locals[step.Name])
	case "var":
		s.variable(step.Name)
	}
}

func (s *scope) variable(name string) {
	if variable := s.module.Variables[name]; variable != nil {
		s.secret(variable.Default)
	}
	if s.parent != nil {
		s.parent.secret(s.inputs[name])
	} else {
		s.secret(s.inputs[name])
	}
}
