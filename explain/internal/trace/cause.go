package trace

import (
	"cmp"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// wholeCause starts a cause that lies in a resource instance as a whole.
func (t *tracer) wholeCause(r *plan.Resource, kind report.Kind, confidence report.Confidence, summary report.Text) *Cause {
	cause := &Cause{
		Kind: kind, Origin: r.Address, Group: address.WithoutKeys(r.Address), Confidence: confidence,
		Recurrence: recurrence(kind), Summary: summary, Resource: r,
	}
	t.place(cause, r.Module, eval.Spot{})
	return cause
}

// cause starts a cause that lies in one part of a resource.
func (t *tracer) cause(p part, kind report.Kind, confidence report.Confidence, summary report.Text) *Cause {
	cause := t.wholeCause(p.resource, kind, confidence, summary)
	cause.Attribute, cause.Shown = p.Values, p.Values
	return cause
}

// endsAt ends the trail at the part itself.
func (t *tracer) endsAt(p part, definition eval.Definition, evidence report.Text, cause *Cause) []*Hop {
	hop := p.hop(evidence)
	hop.Spot = eval.Spot{Place: definition.Place}
	if definition.Exact {
		hop.Spot.Mark = definition.Derive(eval.Focus{}).Mark
	}
	t.place(cause, p.resource.Module, hop.Spot)
	return []*Hop{hop.ends(cause)}
}

func recurrence(kind report.Kind) report.Recurrence {
	switch {
	case kind == report.KindRespelled || kind == report.KindWrongArgument || kind == report.KindImpureFunction:
		return report.RecursEveryPlan
	case kind == report.KindUndetermined || kind == report.KindProviderComputed || kind == report.KindStaleState:
		return report.RecursUnknown
	case kind == report.KindDrift || kind.Cause() == report.CauseDataSourceUnknown || kind.Cause() == report.CauseDataSourceChanged:
		return report.RecursWithUpstream
	default:
		return report.RecursOnce
	}
}

// place says where the cause is written. Inside a module that the user does not
// own, the line to edit is in the call that brings that module in.
func (t *tracer) place(cause *Cause, module string, spot eval.Spot) {
	cause.Module, cause.Spot, cause.External = module, spot, false
	step, external := t.externalCall(module)
	if !external {
		return
	}
	cause.External = true
	if spot.Place.File == nil {
		return
	}
	call := t.Planned.Call(step)
	cause.Facts = append(cause.Facts, prose.Say("The line, {}, is inside {}, which is installed from elsewhere: only its call is yours to edit.",
		prose.Code(spot.Location()), prose.Code(callAddress(step))))
	cause.Spot = eval.Spot{Place: call.Body.Place}
	if argument := t.ownedArgument(cause, step); argument != nil {
		cause.Spot.Place = argument.Place
	}
}

// ownedArgument finds the argument of an external module's call that feeds the
// cause's attribute, if one does.
func (t *tracer) ownedArgument(cause *Cause, step address.Call) *config.Expression {
	r := cause.Resource
	if r == nil || len(cause.Attribute.Path) == 0 {
		return nil
	}
	p := t.part(r, cause.Attribute.Path)
	s := t.survey(p, t.Planned.Argument(r.Instance, p.Path, r.Planned()), nil, true)
	for _, leads := range [][]lead{s.variables, s.literals, s.attributes} {
		for _, l := range leads {
			for n := l.from; n != nil && !l.Loose && !l.Selector; n = n.parent {
				if n.site.Kind == eval.Variable && n.site.Module == callAddress(step)+step.Key && !n.definition.IsDefault {
					return t.Planned.Call(step).Body.Arguments[n.site.Name]
				}
			}
		}
	}
	return nil
}

func callAddress(step address.Call) string { return address.Join(step.Parent, "module."+step.Name) }

// externalCall returns the outermost call on the way to a module that brings in
// code from elsewhere.
func (t *tracer) externalCall(module string) (address.Call, bool) {
	for _, step := range address.Calls(module) {
		if call := t.Planned.Call(step); call != nil && call.Module != nil && call.Module.External {
			return step, true
		}
	}
	return address.Call{}, false
}

// moduleUpgrade returns the outermost call on the way to a module whose version
// or source differs from the base, and the argument that says so.
func (t *tracer) moduleUpgrade(module string) (*Upgrade, eval.Spot) {
	for _, step := range address.Calls(module) {
		now, was := t.Planned.Call(step), t.plan.Base.Call(step)
		if now == nil || was == nil {
			break
		}
		upgrade := &Upgrade{Subject: callAddress(step), Argument: "version", From: constant(was.Version), To: constant(now.Version)}
		argument := cmp.Or(now.Version, now.Source)
		switch {
		case constant(was.Source) != constant(now.Source):
			upgrade.Argument, upgrade.From, upgrade.To, argument = "source", constant(was.Source), constant(now.Source), now.Source
		case upgrade.From == upgrade.To && was.Installed != "" && now.Installed != "":
			upgrade.From, upgrade.To = was.Installed, now.Installed
		}
		if upgrade.From != upgrade.To && argument != nil {
			return upgrade, eval.Spot{Place: argument.Place}
		}
	}
	return nil, eval.Spot{}
}

func constant(e *config.Expression) string {
	if e == nil {
		return ""
	}
	return e.Constant.Text
}

// providerUpgrade compares the lock files. It returns nil unless both name the
// provider, with different versions.
func (t *tracer) providerUpgrade(r *plan.Resource) *Upgrade {
	if t.plan.Base == nil || t.plan.Config == nil || r.Change == nil {
		return nil
	}
	from, to := lockedVersion(t.plan.Base, r.Change.Provider), lockedVersion(t.plan.Config, r.Change.Provider)
	if from == "" || to == "" || from == to {
		return nil
	}
	_, name, _ := strings.Cut(r.Change.Provider, "/")
	return &Upgrade{Subject: name, From: from, To: to}
}

// lockedVersion looks past the host, which changes with a move to OpenTofu.
func lockedVersion(revision *config.Revision, provider string) string {
	if version := revision.Providers[provider]; version != "" {
		return version
	}
	_, name, _ := strings.Cut(provider, "/")
	return cmp.Or(revision.Providers["registry.terraform.io/"+name], revision.Providers["registry.opentofu.org/"+name])
}

func (u *Upgrade) fact() report.Text {
	return prose.Say("The provider {} went from {} to {}.", prose.Code(u.Subject), prose.Code(u.From), prose.Code(u.To))
}

// settle names the input that would decide between the readings.
func (t *tracer) settle() report.Text {
	switch {
	case strings.HasPrefix(t.plan.ToolVersion, "0.11"):
		return prose.Say("The configuration would tell, as Terraform 0.11 has no JSON plan.")
	case t.plan.Config == nil:
		return prose.Say("The JSON plan, from `show -json`, has the references and the drift that would tell.")
	case t.plan.Config.Root.Damaged:
		return prose.Say("Sources that can be read whole would tell.")
	case !t.plan.Config.Root.FromSource:
		return prose.Say("The saved plan (`--saved-plan`) and the revision before this change (`--base`) would tell.")
	case t.plan.Base == nil:
		return prose.Say("The revision before this change (`--base`) would tell.")
	default:
		return prose.Say("The revision and the variables of the last apply would tell.")
	}
}

func (t *tracer) doubt(alternatives string) report.Text {
	return prose.Say(alternatives+" {}", t.settle())
}

func (t *tracer) undetermined(p part, why report.Text) []*Hop {
	cause := t.cause(p, report.KindUndetermined, report.Unknown, prose.Say("The input does not show why {} changes", prose.Code(p.subject())))
	cause.Doubt = prose.Say("{} {}", why, t.settle())
	return []*Hop{p.hop(why).ends(cause)}
}
