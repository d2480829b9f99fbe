package failure

import (
	"cmp"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// partialPlan is the part of a plan that was made before it failed.
type partialPlan struct {
	*plan.Index
	traced *trace.Result
	write  *fix.Writer
	// The changes that give unknown values: all, and those of each module
	// instance, of each block in one, and of the blocks of one name in any.
	unknownIn map[address.Name]*unknowns
	// created goes by provider prefix and name.
	created map[address.Name][]*plan.Resource
}

const wholePlan = "*"

// unknowns are changes whose attributes are unknown in this plan.
type unknowns struct {
	replaced, others []*plan.Resource
	// trigger is that of the first replacement. It stands for all of them unless
	// their origins are mixed.
	trigger *trace.Trigger
	mixed   bool
}

func (p *partialPlan) add(r *plan.Resource) {
	if !givesUnknowns(r) {
		return
	}
	if r.Action() == report.ActionCreate {
		p.created[namesake(r.Instance)] = append(p.created[namesake(r.Instance)], r)
	}
	for _, key := range []address.Name{wholePlan, address.Name(r.Module), r.Module.Join(r.Block), address.Name(wholePlan + r.Block)} {
		p.unknownIn[key] = cmp.Or(p.unknownIn[key], &unknowns{})
		p.join(p.unknownIn[key], r)
	}
}

func (p *partialPlan) join(group *unknowns, r *plan.Resource) {
	if r.Action() != report.ActionReplace {
		group.others = append(group.others, r)
		return
	}
	group.replaced = append(group.replaced, r)
	for _, trigger := range p.traced.Of.For(r.Change).Triggers {
		group.trigger = cmp.Or(group.trigger, &trigger)
		group.mixed = group.mixed || trigger.Hop.Cause.Origin != group.trigger.Hop.Cause.Origin
	}
}

func givesUnknowns(r *plan.Resource) bool {
	return r.Action() == report.ActionCreate || r.Action() == report.ActionReplace || r.Action() == report.ActionRead
}

// namesake is shared by resources of one provider that differ only in type.
func namesake(instance address.Instance) address.Name {
	provider, _, _ := strings.Cut(instance.Type, "_")
	return instance.Module.Instance(provider+strings.TrimPrefix(instance.Block, instance.Type), instance.Key)
}

// upstream finds the changes that can have made a value unknown: those that
// the error's snippet refers to, or else those nearest to it. Terraform plans
// what a resource depends on first, so a partial plan holds them.
func (p *partialPlan) upstream(f *Failure) (group *unknowns, referenced bool) {
	if feeding, found := p.traced.FeedingCount(f.Location); found {
		group = &unknowns{}
		for _, r := range feeding {
			if givesUnknowns(r) {
				p.join(group, r)
			}
		}
		return group, true
	}
	instance, _ := address.Parse(f.Address)
	// Without an address, the module that the reference is made in is not known.
	knowsModule := f.Address != "" || !strings.ContainsAny(string(f.Location), `/\`)
	for text := range strings.FieldsSeq(f.References) {
		reference := address.ReferenceOf(address.Steps(text))
		key := instance.Module.Join(reference.Name)
		if !knowsModule {
			key = address.Name(wholePlan + reference.Name)
		}
		if group := p.unknownIn[key]; group != nil && reference.Target == address.Resource {
			return group, true
		}
	}
	if group := p.unknownIn[address.Name(instance.Module)]; group != nil && len(group.replaced) > 0 && f.Address != "" {
		return group, false
	}
	return cmp.Or(p.unknownIn[wholePlan], &unknowns{}), false
}

// blame says which change made a value unknown, and sets the origin where only
// one can have. It returns that change.
func (p *partialPlan) blame(f *Failure) (prose.Text, *plan.Resource) {
	const maxNamed = 4
	group, referenced := p.upstream(f)
	changes := group.replaced
	if len(changes) == 0 {
		changes = group.others
	}
	if len(changes) == 0 {
		return prose.Say("The input shows no change that would make it unknown. The rest of the plan's output, above the error, may."), nil
	}
	first, names := changes[0], prose.Names(plan.Addresses(changes), maxNamed)
	if !referenced && (f.Kind == KindUnknownCount || group.mixed || len(group.replaced) == 0 && len(changes) > 1) {
		return prose.Say("It probably comes from one of the resources that this plan creates or replaces: {}. The error does not say which.", names), nil
	}
	f.Origin = first.Address
	if group.trigger != nil {
		f.Origin, f.Root = group.trigger.Hop.Cause.Origin, group.trigger.Root
	} else if read := p.traced.Of.For(first.Change); read != nil && first.Data {
		f.Root = read.Triggers[0].Root
	}
	switch which := prose.Say("{}, which "+pendingWords[first.Action()], prose.Code(first.Address)); {
	case referenced:
		return prose.Say("The expression refers to {}.", which), first
	case len(changes) > 1:
		return prose.Say("It probably comes from one of {}, which are all replaced because of {}.", names, prose.Code(f.Origin)), nil
	default:
		return prose.Say("It probably comes from {}. The error does not name the value, so check that the one refers to the other.", which), first
	}
}

var pendingWords = map[report.Action]string{
	report.ActionReplace: "is being replaced, so that its computed attributes are unknown",
	report.ActionRead:    "cannot be read until apply",
	report.ActionCreate:  "does not exist yet",
}
