// Package plan is the one model that every input format is read into. It holds
// raw values, secrets included, and never leaves the engine.
package plan

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Plan is one plan, with whatever evidence its inputs gave.
type Plan struct {
	Name string
	// Unit is what the input itself calls the plan: a job, a project or a directory.
	Unit  string
	Stage Stage
	// Tool is "Terraform", "OpenTofu", or empty when the input does not say.
	Tool        string
	ToolVersion string
	Timestamp   string
	// Workspace is empty unless a saved plan gives it.
	Workspace string
	Evidence  []report.Evidence

	Errored, Incomplete, Targeted bool
	// NoAttributes is set when the input gives actions but no values.
	NoAttributes bool
	// MarksIncomplete is set when secrets may lack their sensitivity mark, so
	// that no value may be shown.
	MarksIncomplete bool
	// AllDrift is set when Drift lists everything that the refresh found.
	AllDrift bool

	// StatedDestroys is the number of destroys in the totals that a log gives.
	StatedDestroys int
	// Invocations counts the provider actions that the plan invokes.
	Invocations int

	// Changes may include no-ops.
	Changes []*Change
	Drift   []*Change
	Outputs []*Output
	// State is the refreshed state. Its data sources hold this plan's answers,
	// and deferred ones are absent.
	State []*Object
	// Previous is the state before the refresh, with the previous run's data
	// source answers. Only a saved plan has it.
	Previous []*Object
	// Variables holds the values of the root module's variables.
	Variables map[string]value.Value
	// Relevant lists attributes that feed some change, without saying which.
	Relevant []Attribute
	// Requested holds the -replace addresses, where the input keeps them.
	Requested []address.Name

	// Config is nil when the input has no configuration.
	Config *config.Revision
	// Base is the configuration before the change; nil unless one was given.
	Base *config.Revision
	// Paste is the configuration that stands beside a text, which may become both.
	Paste *config.Paste
	// Stack is the root module's directory from the top of the repository, if known.
	Stack address.Name
	// History is nil unless it was given with a base.
	History History

	Diagnostics []Diagnostic
	// Notes tell the user about the input. They must not quote values.
	Notes []prose.Text
}

// Change is the planned change to one object, or its drift.
type Change struct {
	Address address.Name
	address.Instance
	PreviousAddress address.Name
	Deposed         address.Name
	// Provider is the provider's source address, where the input has it.
	Provider string

	// serial counts the Changes of an indexed plan from 1.
	serial  int
	Actions tfjson.Actions
	Reason  tfjson.ActionReason
	// Before is the refreshed value and After the planned one. For drift they
	// are the last applied value and the refreshed one.
	Before, After value.Lazy
	// ReplacePaths is empty when the input does not name them.
	ReplacePaths []value.Path
	Importing    bool
	// ImportedBefore is set when the input shows an import that came before the plan.
	ImportedBefore bool
	// Deferred is set when Terraform put the whole change off to a later plan.
	Deferred bool
	// References maps an attribute to the references that its unknown value
	// waits for, for inputs that say so and have no configuration.
	References map[string][]string
}

// Object is a resource instance in a state.
type Object struct {
	Address address.Name
	address.Instance
	Deposed address.Name
	Tainted bool
	Values  value.Lazy
	// DependsOn holds addresses without keys. It is transitive, and sees
	// through locals.
	DependsOn []address.Name
}

// Output is the planned change to an output of the root module.
type Output struct {
	Name          address.Name
	Actions       tfjson.Actions
	Before, After value.Lazy
}

// Attribute names a part of a resource. An empty path is the whole of it.
type Attribute struct {
	Address address.Name
	Path    value.Path
}

// Diagnostic is an error that Terraform printed.
type Diagnostic struct {
	Summary, Detail string
	// Address is the resource that the error names, if any.
	Address address.Name
	// Location is file:line, if the error gives one.
	Location address.Name
	// References holds the references in the quoted source, separated by spaces.
	References string
}

// Action reduces the list of actions to one. Any pair that holds a create is a
// replacement.
func (c *Change) Action() report.Action { return actionOf(c.Actions) }

// Action reduces the list of actions to one.
func (o *Output) Action() report.Action { return actionOf(o.Actions) }

func actionOf(actions tfjson.Actions) report.Action {
	switch {
	case len(actions) == 2 && (actions[0] == tfjson.ActionCreate || actions[1] == tfjson.ActionCreate):
		return report.ActionReplace
	case actions.NoOp():
		return report.ActionNone
	case actions.Create():
		return report.ActionCreate
	case actions.Update():
		return report.ActionUpdate
	case actions.Delete():
		return report.ActionDelete
	case actions.Read():
		return report.ActionRead
	case actions.Forget():
		return report.ActionForget
	default:
		return report.ActionOther
	}
}

// Order says how a replacement is carried out; it is empty for other actions.
func (c *Change) Order() report.Order {
	switch {
	case c.Action() != report.ActionReplace:
		return ""
	case c.Actions[0] == tfjson.ActionForget || c.Actions[1] == tfjson.ActionForget:
		return report.OrderKeepOld
	case c.Actions[0] == tfjson.ActionCreate:
		return report.OrderCreateFirst
	default:
		return report.OrderDestroyFirst
	}
}

// HasSources reports whether any part of either revision may come from files, and not from a JSON plan.
func (p *Plan) HasSources() bool {
	return p.Base != nil || p.Config != nil && p.Config.Root.FromSource ||
		slices.Contains(p.Evidence, report.EvidenceSource) || slices.Contains(p.Evidence, report.EvidenceSavedPlan)
}

// DependsOnAlwaysDefers reports whether the plan is from before Terraform 0.13,
// where a data source with depends_on is never read while planning.
func (p *Plan) DependsOnAlwaysDefers() bool {
	return strings.HasPrefix(p.ToolVersion, "0.11") || strings.HasPrefix(p.ToolVersion, "0.12")
}

// ProviderUpgrade compares the lock files. It reports false unless both name the
// resource's provider, with different versions.
func (p *Plan) ProviderUpgrade(r *Resource) (from, to string, upgraded bool) {
	if r.Change != nil {
		from, to = p.Base.Locked(r.Change.Provider), p.Config.Locked(r.Change.Provider)
	}
	return from, to, from != "" && to != "" && from != to
}
