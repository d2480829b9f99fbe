package trace

import (
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// follow walks each link, and puts the way to it in front of its routes.
func (t *tracer) follow(p part, definition eval.Definition, links []link) []*Hop {
	var hops []*Hop
	for _, l := range firstOf(links, mostOrigins*4) {
		confidence := l.confidence
		if l.exact() && !l.unknown() && l.match == "" && !t.reproduces(p, definition) {
			confidence = report.Likely
		}
		for _, tail := range t.upstream(p, l) {
			hops = append(hops, t.route(p, l.lead, tail, confidence))
		}
	}
	return hops
}

func (t *tracer) upstream(p part, l link) []*Hop {
	if l.isNew() && l.resource.Action() != report.ActionRead {
		return []*Hop{t.newDependency(p, l)}
	}
	return t.attribute(l.resource, l.Path)
}

// reproduces reports whether the expression gives the old value for the old inputs.
func (t *tracer) reproduces(p part, definition eval.Definition) bool {
	old := definition.In(t.Applied).Value()
	return definition.Covers == len(p.Path) && !old.Has(value.Unknown) && eval.Agrees(old, p.Before)
}

// route builds the hops from a part to the node that holds a lead, and goes on to tail.
func (t *tracer) route(p part, l lead, tail *Hop, confidence report.Confidence) *Hop {
	hop := t.nodeHop(p, l.from, l)
	hop.Evidence, hop.Confidence = leadEvidence(l, tail.Subject), confidence
	return t.climb(p, l.from, hop.then(tail))
}

// routeEnding is route for a cause that lies in the node itself.
func (t *tracer) routeEnding(p part, l lead, evidence report.Text, cause *Cause) *Hop {
	hop := t.nodeHop(p, l.from, l)
	hop.Evidence = evidence
	return t.climb(p, l.from, hop.ends(cause))
}

func (t *tracer) climb(p part, n *node, tail *Hop) *Hop {
	for ; n.parent != nil; n = n.parent {
		l := lead{from: n.parent, mark: n.mark, Role: eval.Role{Selector: n.Selector && !n.parent.Selector}}
		hop := t.nodeHop(p, n.parent, l)
		hop.Evidence = leadEvidence(l, tail.Subject)
		if n.parent.definition.State != eval.Set {
			hop.Confidence = report.Likely
		}
		tail = hop.then(tail)
	}
	return tail
}

func (t *tracer) nodeHop(p part, n *node, l lead) Hop {
	hop := p.hop(nil)
	if n.parent != nil {
		hop = Hop{Subject: n.site.String(), Confidence: report.Proven}
		if n.definition.Exact {
			hop.After = scalarOnly(n.definition.Value())
		}
		hop.Values = t.named(p, n.site, hop.Values)
	}
	hop.Spot = eval.Spot{Place: n.definition.Place, Mark: l.mark}
	return hop
}

// scalarOnly keeps a hop from showing more of an object than fed the attribute.
func scalarOnly(v value.Value) value.Value {
	if v.IsScalar() {
		return v
	}
	return value.Value{}
}

// named gives the values of a variable, local or output their name, and marks
// them sensitive if it is declared so or if they feed a sensitive attribute.
func (t *tracer) named(p part, site eval.Site, values Values) Values {
	values.Path = p.Path.With(value.Name(site.Name)).With(site.Fixed()...)
	secret := hasMark(p.Before) || hasMark(p.After)
	if module := t.Planned.Module(site.Module); module != nil {
		variable, output := module.Variables[site.Name], module.Outputs[site.Name]
		secret = secret || site.Kind == eval.Variable && variable != nil && variable.Sensitive ||
			site.Kind == eval.Output && output != nil && output.Sensitive
	}
	values.Before.Sensitive, values.After.Sensitive = secret, secret
	return values
}

func hasMark(v value.Value) (marked bool) {
	v.Leaves(func(_ value.Path, leaf value.Value) { marked = marked || leaf.Sensitive })
	return marked
}

func leadEvidence(l lead, next string) report.Text {
	target := prose.Code(next)
	switch {
	case l.from.definition.State != eval.Set && l.from.site.Kind == eval.Argument:
		return prose.Say("The input does not show what sets this, as with a dynamic block. The values point to {}.", target)
	case l.from.definition.State != eval.Set && l.bridged != nil:
		return prose.Say("The input does not show its definition. The dependencies and the values point to {}.", target)
	case l.from.definition.State != eval.Set:
		return prose.Say("The input does not show its definition. The values point to {}.", target)
	case l.Selector && !l.from.Selector:
		return prose.Say("{} decides which value it takes.", target)
	case l.from.site.Kind == eval.Variable:
		return prose.Say("The module call sets it from {}.", target)
	default:
		return prose.Say("It is set from {}.", target)
	}
}
