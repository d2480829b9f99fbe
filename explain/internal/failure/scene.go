package failure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/report"
)

// scene is the part of a plan that was made before it failed.
type scene struct {
	plan    *plan.Plan
	planID  string
	secrets *redact.Secrets
	changes map[string]*plan.Change
	// replacements go by the address that the report shows.
	replacements map[string]*report.Resource
	// The changes that give unknown values, sorted in the ways that errors ask for.
	inPlan            suspects
	inModule, inBlock map[string]*suspects
	// created goes by provider prefix and name.
	created map[string][]*plan.Change
}

// suspects are changes whose attributes are unknown in this plan.
type suspects struct {
	replaced, others []*plan.Change
	// trigger is that of the first replacement. It stands for all of them unless
	// their origins are mixed.
	trigger report.Trigger
	mixed   bool
}

func newScene(p *plan.Plan, planID string, r *report.Report, secrets *redact.Secrets) *scene {
	s := &scene{
		plan: p, planID: planID, secrets: secrets, changes: map[string]*plan.Change{}, replacements: map[string]*report.Resource{},
		inModule: map[string]*suspects{}, inBlock: map[string]*suspects{}, created: map[string][]*plan.Change{},
	}
	for i := range r.Replacements {
		if replacement := &r.Replacements[i]; replacement.Plan == planID && replacement.Deposed == "" {
			s.replacements[replacement.Address] = replacement
		}
	}
	for _, change := range p.Changes {
		if change.Deposed == "" {
			s.add(change)
		}
	}
	return s
}

func (s *scene) add(change *plan.Change) {
	s.changes[change.Address] = change
	action := change.Action()
	if action != report.ActionReplace && action != report.ActionCreate && action != report.ActionRead {
		return
	}
	if action == report.ActionCreate {
		key := namesake(change.Instance)
		s.created[key] = append(s.created[key], change)
	}
	triggers := s.triggers(change.Address)
	for _, group := range []*suspects{&s.inPlan, groupIn(s.inModule, change.Module), groupIn(s.inBlock, address.Join(change.Module, change.Block))} {
		if action != report.ActionReplace {
			group.others = append(group.others, change)
			continue
		}
		group.replaced = append(group.replaced, change)
		for _, trigger := range triggers {
			group.trigger = cmp.Or(group.trigger, trigger)
			group.mixed = group.mixed || trigger.Origin != group.trigger.Origin
		}
	}
}

func groupIn(groups map[string]*suspects, key string) *suspects {
	if groups[key] == nil {
		groups[key] = &suspects{}
	}
	return groups[key]
}

// namesake is shared by resources of one provider that differ only in type.
func namesake(instance address.Instance) string {
	provider, _, _ := strings.Cut(instance.Type, "_")
	return address.Join(instance.Module, provider+strings.TrimPrefix(instance.Block, instance.Type)+instance.Key)
}

func (s *scene) triggers(full string) []report.Trigger {
	if replacement := s.replacements[s.secrets.Name(full)]; replacement != nil {
		return replacement.Triggers
	}
	return nil
}

// upstream finds the changes that can have made a value unknown: those that
// the error's snippet refers to, or else those nearest to it. Terraform plans
// what a resource depends on first, so a partial plan holds them.
func (s *scene) upstream(e *problem) (group *suspects, referenced bool) {
	instance, _ := address.Parse(e.address)
	for _, reference := range e.references {
		names := strings.SplitN(address.WithoutKeys(reference), ".", 4)
		length := min(2, len(names))
		if names[0] == "data" {
			length = min(3, len(names))
		}
		// Without an address, the module that the reference is made in is not known.
		if group := s.inBlock[address.Join(instance.Module, strings.Join(names[:length], "."))]; group != nil && (e.address != "" || !strings.ContainsAny(e.Location, `/\`)) {
			return group, true
		}
	}
	if group := s.inModule[instance.Module]; group != nil && len(group.replaced) > 0 && e.address != "" {
		return group, false
	}
	return &s.inPlan, false
}

// blame says which change made a value unknown, and sets the origin where only
// one can have. It returns that change.
func (s *scene) blame(e *problem) (report.Text, *plan.Change) {
	group, referenced := s.upstream(e)
	changes := group.replaced
	if len(changes) == 0 {
		changes = group.others
	}
	if len(changes) == 0 {
		return prose.Say("The input shows no change that would make it unknown. The rest of the plan's output, above the error, may."), nil
	}
	first := changes[0]
	if !referenced && (group.mixed || len(group.replaced) == 0 && len(changes) > 1) {
		return prose.Say("It probably comes from one of the resources that this plan creates or replaces: {}. The error does not say which.", s.names(changes)), nil
	}
	e.Origin, e.Root = cmp.Or(group.trigger.Origin, s.secrets.Name(first.Address)), group.trigger.Root
	if referenced {
		return prose.Say("The expression refers to {}, which {}.", s.name(first.Address), pending(first)), first
	}
	if len(changes) > 1 {
		return prose.Say("It probably comes from one of {}, which are all replaced because of {}.", s.names(changes), prose.Code(e.Origin)), nil
	}
	return prose.Say("It probably comes from {}, which {}. The error does not name the value, so check that the one refers to the other.", s.name(first.Address), pending(first)), first
}

func pending(change *plan.Change) report.Text {
	switch change.Action() {
	case report.ActionReplace:
		return prose.Words("is being replaced, so that its computed attributes are unknown")
	case report.ActionRead:
		return prose.Words("cannot be read until apply")
	default:
		return prose.Words("does not exist yet")
	}
}

func (s *scene) name(full string) report.Text { return prose.Code(s.secrets.Name(full)) }

// subject names the resource of an error, which not every error does.
func (s *scene) subject(e *problem) report.Text {
	if e.address == "" {
		return prose.Words("a resource")
	}
	return s.name(e.address)
}

func (s *scene) names(changes []*plan.Change) report.Text {
	const most = 4
	var names []report.Text
	for _, change := range changes[:min(len(changes), most)] {
		names = append(names, s.name(change.Address))
	}
	if len(changes) > most {
		names = append(names, prose.Words(prose.Count(len(changes)-most, "other", "others")))
	}
	return prose.List(slices.Clip(names), most+1)
}

// command gives a command line for the tool that made the plan. An address,
// if there is one, ends it.
func (s *scene) command(arguments, full string) report.Text {
	tool := "terraform "
	if s.plan.Tool == "OpenTofu" {
		tool = "tofu "
	}
	if full == "" {
		return prose.Code(tool + arguments)
	}
	if s.secrets.Name(full) != full {
		return append(prose.Code(tool+arguments), report.Span{Text: redact.Label, Kind: report.SpanHidden})
	}
	return prose.Code(tool + arguments + "'" + strings.ReplaceAll(full, "'", `'\''`) + "'")
}
