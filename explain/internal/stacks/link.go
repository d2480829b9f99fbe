package stacks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/terragrunt"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
)

const remoteState = "terraform_remote_state"

// Plan is a plan that has been traced.
type Plan struct {
	*plan.Index
	Worlds eval.Worlds
	Traced *trace.Result
}

// Links holds what the plans of one report have to do with each other.
type Links struct {
	// Stale holds the stale inputs of each plan, and Trails where a cause goes on upstream.
	Stale  map[*plan.Index][]*Stale
	Trails map[*trace.Cause]*Trail
	// Unplanned holds the stacks that trails enter and that have no plan, for their secrets.
	Unplanned []*plan.Plan

	repository *Repository
	plans      []*Plan
	byStack    map[string][]*Plan
	states     map[*plan.Resource][]*Plan
	unplanned  map[string]*Plan
}

// Link follows the outputs that the plans read. The repository may be nil.
func (r *Repository) Link(plans []*Plan) *Links {
	l := &Links{
		Stale: map[*plan.Index][]*Stale{}, Trails: map[*trace.Cause]*Trail{},
		repository: r, byStack: map[string][]*Plan{}, states: map[*plan.Resource][]*Plan{}, unplanned: map[string]*Plan{},
	}
	for _, p := range plans {
		if p.Stack != "" && r != nil {
			l.plans, l.byStack[string(p.Stack)] = append(l.plans, p), append(l.byStack[string(p.Stack)], p)
		}
	}
	for _, p := range l.plans {
		if p.Config != nil && r.ctx.Err() == nil {
			l.Stale[p.Index] = l.staleInputs(p)
			l.addTrails(p)
		}
	}
	return l
}

// read is a part of another stack's outputs. It is read through a Terragrunt
// dependency, which names the stack, or else through a data source.
type read struct {
	stack string
	state *plan.Resource
	// path starts with the output's name, and is empty for all of them.
	path value.Path
}

// reads lists what a root variable or an attribute takes from other stacks.
func (p *Plan) reads(site eval.Site) (found []read) {
	switch {
	case site.IsRootVariable() && p.Config.Unit != nil && p.Config.Inputs[site.Name] != nil:
		return p.dependenciesOf(p.Config.Inputs[site.Name], site.Path)
	case site.Kind == eval.Attribute && strings.HasPrefix(site.Name, "data."+remoteState+"."):
		at := site.Fixed()
		for _, state := range p.Instances(site.Module, site.Name) {
			if (site.Key == eval.AnyKey || site.Key == state.Key) && (len(at) == 0 || at.Attribute() == "outputs") {
				found = append(found, read{state: state, path: at[min(1, len(at)):]})
			}
		}
	}
	return found
}

// dependenciesOf lists what a part of an expression in Terragrunt's files takes from dependencies.
func (p *Plan) dependenciesOf(e *config.Expression, part value.Path) (found []read) {
	world := p.Worlds.Planned
	for _, feed := range world.Feeds(world.Entry(address.Instance{}, e, part...)) {
		// To the evaluator, dependency.NAME is a resource, and outputs a key of it.
		name, isDependency := strings.CutPrefix(feed.Name, "dependency.")
		if dir := p.Config.Unit.Dependencies[name]; isDependency && dir != "" && (feed.Key == `["outputs"]` || feed.Key == eval.AnyKey) {
			found = append(found, read{stack: path.Join(string(p.Stack), dir), path: feed.Fixed()})
		}
	}
	return found
}

// planned gives the plans in the report that a read may be of.
func (l *Links) planned(reader *Plan, r read) []*Plan {
	if r.state == nil {
		return l.byStack[r.stack]
	}
	if _, done := l.states[r.state]; !done {
		l.states[r.state] = l.plansOfState(reader, r.state.Planned())
	}
	return l.states[r.state]
}

// plansOfState goes by the backends. Where those are given at init, or several agree
// as far as they are written, the outputs that the data source has read decide.
func (l *Links) plansOfState(reader *Plan, state value.Value) []*Plan {
	var named, alike []*Plan
	for _, p := range l.plans {
		if p == reader || p.Config == nil || p.Workspace != "" && p.Workspace != cmp.Or(state.Get("workspace").Text, "default") {
			continue
		}
		switch compareBackend(state, string(reader.Stack), p.Config.Backend, string(p.Stack)) {
		case sameBackend:
			named = append(named, p)
		case otherBackend:
			continue
		case untoldBackend:
		}
		if p.hasOutputs(state.Get("outputs")) {
			alike = append(alike, p)
		}
	}
	if both := slices.DeleteFunc(slices.Clone(named), func(p *Plan) bool { return !slices.Contains(alike, p) }); len(both) > 0 {
		return both
	}
	if len(alike) > 0 {
		return alike
	}
	return named
}

// hasOutputs reports whether the state of the plan has just those outputs.
func (p *Plan) hasOutputs(outputs value.Value) bool {
	applied := 0
	for _, output := range p.Outputs {
		if before := output.Before.Value(); !before.IsNull() {
			if applied++; !value.Alike(before, outputs.Get(string(output.Name))) {
				return false
			}
		}
	}
	return applied > 0 && applied == len(outputs.Fields())
}

type backendMatch uint8

const (
	untoldBackend backendMatch = iota
	sameBackend
	otherBackend
)

// compareBackend compares a terraform_remote_state in one stack with the backend of another.
func compareBackend(state value.Value, reader string, backend config.Backend, stack string) backendMatch {
	kind, settings := state.Get("backend").Text, state.Get("config")
	switch {
	case backend.Type != "" && backend.Type != kind:
		return otherBackend
	case kind == "local":
		read, kept := settings.Get("path").Text, terragrunt.FromTop(stack, cmp.Or(backend.Settings.Get("path").Text, "terraform.tfstate"))
		if path.Join(reader, read) == kept || path.IsAbs(read) && strings.HasSuffix(path.Clean(read), "/"+kept) {
			return sameBackend
		}
		return untoldBackend
	}
	// The first of these name a state, and the rest say where such states are.
	const naming = 6
	match := untoldBackend
	for i, name := range []string{"key", "prefix", "path", "address", "secret_suffix", "schema_name", "bucket", "container_name", "storage_account_name"} {
		switch read, kept := settings.Get(name), backend.Settings.Get(name); {
		case !read.IsScalar() || !kept.IsScalar():
		// The key of a workspace's state starts with env:/NAME/.
		case i < naming && strings.HasSuffix(read.Text, "/"+kept.Text):
		case path.Clean(read.Text) != path.Clean(kept.Text):
			return otherBackend
		case i < naming:
			match = sameBackend
		}
	}
	return match
}
