// Package terragrunt puts a Terragrunt unit into the terms of package config, so
// that the same evaluator and the same experiments serve it. It runs nothing.
//
// Take a unit that includes this root.hcl:
//
//	locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")).locals }
//	inputs = { region = local.env.region }
//
// Each local of each file becomes a local of the root module, under a name that no
// module can write, and so does each file as a whole. A call of one of Terragrunt's
// functions on paths is replaced by its result, which for read_terragrunt_config is
// a reference to that file's local. The entry of inputs becomes the assignment of
// var.region, as if a variable file held it. All keep their places in their own
// files. What Terragrunt would run or fetch, such as get_env or a dependency's
// outputs, stays unknown, and the plan's value of the variable stands for it.
package terragrunt

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/functions"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/source"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// top stands for the repository's absolute path, which is another on every machine.
const top = "/repository"

// Unit is a directory with a terragrunt.hcl.
type Unit struct {
	config.Unit
	Backend config.Backend

	ctx    context.Context
	from   source.Checkout
	limits plan.Limits
	reader source.Reader
	// dir is the unit's directory, and root that of top in the file system.
	dir, root string

	own *file
	// files holds every file, each after those that it includes or reads.
	files  []*file
	loaded map[string]*file
	locals map[string]*config.Expression
	// unusable names the files that could not be found or parsed.
	unusable []string
	// generated names the files that generate blocks write into the module.
	generated []string
}

// Read gives nil for a directory that is no unit.
func Read(ctx context.Context, from source.Checkout, limits plan.Limits) *Unit {
	if _, err := fs.Stat(from.FS, path.Join(from.Dir, source.UnitFile)); err != nil {
		return nil
	}
	u := &Unit{
		ctx: ctx, from: from, limits: limits, reader: source.NewReader(ctx, from, limits), dir: path.Join(top, from.Dir), root: ".",
		loaded: map[string]*file{}, locals: map[string]*config.Expression{},
	}
	if stack := from.FromTop(); stack != "" {
		u.dir, u.root = path.Join(top, stack), from.Top
	}
	u.Unit = config.Unit{ModuleDir: ".", Dependencies: map[string]string{}, Generated: map[string]*config.Expression{}}
	if u.own = u.load(path.Join(u.dir, source.UnitFile), u.dir); u.own != nil {
		u.readBlocks()
	}
	return u
}

// FromTop names a path that a stack writes from the top of the repository.
func FromTop(stack, name string) string {
	return functions.Relative(top, functions.Absolute(path.Join(top, stack), name))
}

// relative names a path from the unit's directory.
func (u *Unit) relative(absolute string) string { return functions.Relative(u.dir, absolute) }

func (u *Unit) exists(absolute string) bool {
	rest, inside := strings.CutPrefix(absolute, top+"/")
	_, err := fs.Stat(u.from.FS, path.Join(u.root, rest))
	return inside && err == nil
}

// world evaluates the files as far as they have been read.
func (u *Unit) world() *eval.World {
	revision := &config.Revision{Root: &config.Module{FromSource: true, Locals: u.locals}, Files: u.reader.Files()}
	return eval.New(u.ctx, plan.NewIndex(&plan.Plan{Config: revision})).Planned
}

func (u *Unit) evaluate(e hclsyntax.Expression) value.Value {
	if constant := source.Constant(e); constant.Kind != value.Absent {
		return constant
	}
	return u.world().Entry(address.Instance{}, &config.Expression{Syntax: e}).Value()
}

// argument is absent where the block lacks it.
func (u *Unit) argument(block *hclsyntax.Block, name string) value.Value {
	if attribute := block.Body.Attributes[name]; attribute != nil {
		return u.evaluate(attribute.Expr)
	}
	return value.Value{}
}

// readBlocks goes through the included files first, so that the unit's own wins.
func (u *Unit) readBlocks() {
	for _, l := range u.own.layers {
		for _, block := range l.body.Blocks {
			switch block.Type {
			case "terraform":
				u.readTerraform(l.file, block)
			case "remote_state":
				u.Backend = config.Backend{Type: u.argument(block, "backend").Text, Settings: u.argument(block, "config")}
				u.generated = append(u.generated, u.argument(block, "generate").Get("path").Text)
			case "generate":
				u.generated = append(u.generated, u.argument(block, "path").Text)
				if contents := block.Body.Attributes["contents"]; contents != nil && len(block.Labels) == 1 {
					u.Generated[block.Labels[0]] = l.expression(contents)
				}
			}
		}
	}
	for _, f := range u.files {
		for _, block := range f.blocks("dependency") {
			if at := u.argument(block, "config_path"); at.Kind == value.String && len(block.Labels) == 1 {
				u.Dependencies[block.Labels[0]] = u.relative(strings.TrimSuffix(functions.Absolute(f.dir, at.Text), "/"+source.UnitFile))
			} else if at.Kind == value.Unknown {
				u.unusable = append(u.unusable, f.Name)
			}
		}
	}
}

// withLocals lists an expression, and the locals that it is made from.
func (u *Unit) withLocals(e *config.Expression) []*config.Expression {
	all, world := []*config.Expression{e}, u.world()
	for _, site := range world.Feeds(world.Entry(address.Instance{}, e)) {
		if local := u.locals[site.Name]; local != nil && !strings.Contains(site.Name, ":#") {
			all = append(all, local)
		}
	}
	return all
}

func (u *Unit) readTerraform(f *file, block *hclsyntax.Block) {
	if attribute := block.Body.Attributes["source"]; attribute != nil {
		u.Source, u.ModuleDir, u.Remote = u.withLocals(f.expression(attribute)), "", u.evaluate(attribute.Expr).Text
		if config.IsLocalSource(u.Remote) || strings.HasPrefix(u.Remote, top+"/") {
			u.ModuleDir, u.Remote = u.relative(functions.Absolute(u.dir, u.Remote)), ""
		}
	}
	for _, extra := range block.Body.Blocks {
		if !slices.Contains(u.argument(extra, "commands").Texts(), "plan") {
			continue
		}
		names := slices.Concat(u.argument(extra, "required_var_files").Items(), u.argument(extra, "optional_var_files").Items())
		for _, flag := range u.argument(extra, "arguments").Items() {
			if name, isFile := strings.CutPrefix(flag.Text, "-var-file="); isFile {
				names = append(names, value.OfString(name))
			}
		}
		for _, name := range names {
			if file := u.relative(functions.Absolute(u.dir, name.Text)); name.Kind == value.String && !slices.Contains(u.from.VarFiles, file) {
				u.from.VarFiles = append(slices.Clip(u.from.VarFiles), file)
			}
		}
	}
}
