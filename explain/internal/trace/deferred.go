package trace

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// deferredResult explains an attribute of a data source that is read at apply.
func (t *tracer) deferredResult(p part) []*Hop {
	reads, done := t.reads[p.resource]
	if !done {
		t.reads[p.resource] = nil
		reads = t.deferredRead(p.resource)
		t.reads[p.resource] = reads
	}
	hops := make([]*Hop, len(reads))
	for i, read := range reads {
		hop := *read
		hop.Subject, hop.Values = p.subject(), p.Values
		hops[i] = &hop
	}
	return hops
}

// deferredRead makes the read the origin, and goes on to what deferred it. A
// read that only waits for another read hands that one's cause on.
func (t *tracer) deferredRead(r *plan.Resource) []*Hop {
	deferrals, behind := t.unknownArguments(r)
	waitsForRead := len(behind) > 0 && !slices.ContainsFunc(behind, func(h *Hop) bool { return h.Cause.Kind.Cause() != report.CauseDataSourceUnknown })
	others := t.pendingDependencies(r)
	if waitsForRead && len(others) == 0 {
		hop := Hop{Change: r.Change, Evidence: prose.Say("Its read waits for an argument that another deferred read gives.")}
		return hop.toEach(behind, report.Likely)
	}
	if waitsForRead {
		deferrals, behind = nil, nil
	}
	cause := t.wholeCause(r, report.KindReadDeferred, report.Proven, prose.Say("{} cannot be read until apply", prose.Code(r.Address)))
	cause.Deferrals = slices.Concat(deferrals, others)
	hop := Hop{Change: r.Change, Evidence: prose.Say("The plan puts its read off until apply.")}.ends(cause)
	if len(cause.Deferrals) == 0 {
		t.unexplainedRead(r, cause)
		return []*Hop{hop}
	}
	t.describeRead(cause)
	hop.Spot, hop.Evidence = cause.Deferrals[0].Spot, prose.Say("Its read is put off because {}.", cause.Deferrals[0].clause())
	if len(behind) > 0 {
		hop.Next = behind[0]
	} else if pending := cause.Deferrals[0].Pending; len(pending) > 0 {
		hop.Next = t.pendingHop(pending[0])
	}
	return []*Hop{hop}
}

// unknownArguments traces the arguments that are not known yet.
func (t *tracer) unknownArguments(r *plan.Resource) (deferrals []Deferral, behind []*Hop) {
	if r.Change.Reason == tfjson.ActionReasonReadBecauseDependencyPending {
		return nil, nil
	}
	for _, path := range t.arguments(r) {
		p := t.part(r, path)
		if p.forcing = true; !p.unknown() {
			continue
		}
		definition := t.Planned.Argument(r.Instance, path, r.Planned())
		s := t.survey(p, definition, t.Applied, true)
		sure, _ := partition(p, t.links(p, s))
		hops := append(t.follow(p, definition, sure), t.impure(p, s, false)...)
		if len(hops) == 0 {
			continue
		}
		deferral := Deferral{Kind: report.KindReadUnknownArgument, Holder: r.Address, Argument: path.String(), Spot: hops[0].Spot}
		for _, l := range firstOf(sure, mostPending) {
			if deferral.Pending = append(deferral.Pending, l.resource); deferral.Target == "" {
				deferral.Target = l.resource.Address + l.Path.Suffix()
			}
		}
		deferrals, behind = append(deferrals, deferral), append(behind, hops...)
	}
	return deferrals, distinct(behind)
}

func (t *tracer) describeRead(cause *Cause) {
	first := cause.Deferrals[0]
	cause.Kind, cause.Group = first.Kind, address.WithoutKeys(first.Holder)
	cause.Summary = prose.Say("{}, because {}", cause.Summary, first.clause())
	if len(first.Pending) > 0 {
		cause.Shown = t.firstChange(first.Pending[0])
	}
	if name := cause.Shown.Path; len(name) > 0 {
		cause.Summary = prose.Say("{} in {}", cause.Summary, prose.Code(name.String()))
	}
	for _, other := range firstOf(cause.Deferrals[1:], mostPending) {
		cause.Facts = append(cause.Facts, prose.Say("The read would also wait because {}.", other.clause()))
	}
	for _, deferral := range firstOf(cause.Deferrals, mostPending) {
		if r := t.restless(deferral.Pending); r != nil && cause.Recurrence != report.RecursEveryPlan {
			cause.Recurrence = report.RecursEveryPlan
			cause.Facts = append(cause.Facts, prose.Say("{} changes on every plan, through a function such as `timestamp()`, so the read always waits.", prose.Code(r.Address)))
		}
	}
	if first.Kind == report.KindReadDependsOn && t.alwaysDefers() {
		cause.Recurrence = report.RecursEveryPlan
		cause.Facts = append(cause.Facts, prose.Say("Before Terraform 0.13, `depends_on` defers a read on every plan."))
	}
	holder := cause.Resource.Module
	if step, isCall := address.Last(first.Holder); isCall && first.Kind == report.KindReadModuleDependsOn {
		holder = step.Parent
	}
	t.place(cause, holder, first.Spot)
}

// restless finds a pending update that an impure function brings back after each apply.
func (t *tracer) restless(pending []*plan.Resource) *plan.Resource {
	for _, r := range pending {
		always := func(hop *Hop) bool {
			return hop.Cause.Kind == report.KindImpureFunction && hop.Cause.Recurrence == report.RecursEveryPlan
		}
		if r.Action() == report.ActionUpdate && slices.ContainsFunc(t.update(r), always) {
			return r
		}
	}
	return nil
}

func (d Deferral) clause() report.Text {
	holder, target := prose.Code(d.Holder), prose.Code(d.Target)
	dependsOn := prose.Code("depends_on = [" + d.Target + "]")
	var clause report.Text
	switch {
	case d.Kind == report.KindReadUnknownArgument && d.Target == "":
		return prose.Say("its argument {} calls a function whose result is not known yet", prose.Code(d.Argument))
	case d.Kind == report.KindReadUnknownArgument:
		clause = prose.Say("its argument {} takes the unknown {}", prose.Code(d.Argument), target)
	case d.Kind == report.KindReadDependsOn:
		clause = prose.Say("it has {}", dependsOn)
	case d.Kind == report.KindReadModuleDependsOn:
		clause = prose.Say("{} has {}", holder, dependsOn)
	case d.Kind == report.KindReadCondition:
		clause = prose.Say("it has a custom condition, which makes it wait for all that it depends on, {} included", target)
	default:
		clause = prose.Say("its argument {} refers to {}", prose.Code(d.Argument), target)
	}
	if len(d.Pending) == 0 {
		return clause
	}
	subject := prose.Say("and {}", prose.Code(d.Pending[0].Address))
	if d.Pending[0].Address == d.Target {
		subject = prose.Words("which")
	}
	return prose.Say("{}, {} {}", clause, subject, prose.Words(pendingWords(d.Pending[0])))
}

func pendingWords(r *plan.Resource) string {
	switch r.Action() {
	case report.ActionCreate:
		return "is yet to be created"
	case report.ActionReplace:
		return "is to be replaced for a change"
	case report.ActionDelete:
		return "is to be destroyed"
	case report.ActionRead:
		return "is deferred too"
	default:
		return "has a pending change"
	}
}

// firstChange picks the piece of a pending change that says most about it.
func (t *tracer) firstChange(r *plan.Resource) (found Values) {
	if r.Action() != report.ActionUpdate && r.Action() != report.ActionReplace {
		return found
	}
	for _, path := range slices.Concat(r.Change.ReplacePaths, t.differing(r)) {
		p := t.changedParts(t.part(r, path))[0]
		if !p.unknown() {
			return p.Values
		}
		if len(found.Path) == 0 {
			found = p.Values
		}
	}
	return found
}

func (t *tracer) pendingHop(r *plan.Resource) *Hop {
	values := t.firstChange(r)
	return &Hop{
		Subject: r.Address + values.Path.Suffix(), Change: r.Change, Values: values, Confidence: report.Proven,
		Evidence: prose.Say("Any pending change is enough to defer the read, however harmless."),
	}
}

// unexplainedRead lists the candidates when the input does not show the reason.
func (t *tracer) unexplainedRead(r *plan.Resource, cause *Cause) {
	var pending []*plan.Resource
	var names []string
	for _, other := range firstOf(t.moving, widestSearch) {
		ownCause := other.Action() != report.ActionReplace || slices.ContainsFunc(other.Change.ReplacePaths, func(path value.Path) bool {
			return !other.Planned().At(path).Has(value.Unknown)
		})
		if isPending(other) && ownCause && len(pending) < mostPending {
			pending, names = append(pending, other), append(names, other.Address)
		}
	}
	why := "a `depends_on` on it or on its module, a reference to a resource that changes, an unknown argument or a custom condition"
	switch {
	case r.Change.Reason == tfjson.ActionReasonReadBecauseConfigUnknown:
		cause.Kind, why = report.KindReadUnknownArgument, "an argument that is not known yet"
	case t.Planned.Resource(r.Instance) != nil && r.Change.Reason == tfjson.ActionReasonReadBecauseDependencyPending:
		why = "probably a custom condition, which makes it wait for all that it depends on"
	case r.Change.Reason == tfjson.ActionReasonReadBecauseDependencyPending:
		why = "a `depends_on` on it or on its module, a reference to a resource that changes, or a custom condition"
	case len(pending) == 0 && len(r.Change.References) == 0 && t.alwaysDefers():
		cause.Kind, cause.Recurrence = report.KindReadDependsOn, report.RecursEveryPlan
		why = "probably its `depends_on`, which before Terraform 0.13 defers a read on every plan"
	}
	cause.Doubt = prose.Say("The input does not show what defers it: "+why+". {}", t.settle())
	if len(pending) > 0 {
		cause.Facts = []report.Text{prose.Say("The pending changes that it may wait for: {}.", prose.Names(names, mostPending))}
		cause.Deferrals = []Deferral{{Kind: cause.Kind, Holder: r.Address, Pending: pending}}
	}
	if block := t.Planned.Resource(r.Instance); block != nil {
		t.place(cause, r.Module, eval.Spot{Place: block.Body.Place})
	}
}

func (t *tracer) alwaysDefers() bool {
	return strings.HasPrefix(t.plan.ToolVersion, "0.11") || strings.HasPrefix(t.plan.ToolVersion, "0.12")
}
