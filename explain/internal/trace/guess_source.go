package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// newSource is a deferred read or a create, which has no old value to match.
type newSource struct {
	*plan.Resource
	// words are those of its type and name, and arguments its known strings.
	words, arguments []string
}

func describeSource(r *plan.Resource) *newSource {
	_, unprefixed, _ := strings.Cut(r.Block, "_")
	source := &newSource{Resource: r, words: wordsOf(unprefixed)}
	for _, field := range r.Planned().Fields {
		if text := field.Value.Text; field.Value.Kind == value.String && len(text) > shortestMention {
			source.arguments = appendUpTo(source.arguments, strings.ToLower(text), mostPending)
		}
	}
	return source
}

type fitting struct {
	*newSource
	score int
}

// A source fits barely when nothing but its kind speaks for it, and well when
// names or values do too. Each sign is worth more than being in the same module.
const (
	sign    = 4
	bareFit = sign
	goodFit = 2 * sign
)

// newSources ranks the deferred reads and creates by how well they fit a part.
func (t *tracer) newSources(p part) (fits []fitting) {
	index, words, old := t.valueIndex(), wordsOf(p.Path.String()), strings.Join(firstOf(texts(p.Before), mostParts), " ")
	old = old[:min(len(old), widestSearch)]
	add := func(source *newSource) {
		score := sign*source.signs(p, words, old) + 2*flag(source.Module == p.resource.Module) + flag(source.Data)
		if len(index.fresh) == 1 {
			score = max(score, bareFit)
		}
		fits = append(fits, fitting{source, score})
	}
	for _, source := range index.freshIn[p.resource.Module] {
		add(source)
	}
	for _, source := range firstOf(index.fresh, mostAlike) {
		if source.Module != p.resource.Module {
			add(source)
		}
	}
	slices.SortStableFunc(fits, func(a, b fitting) int { return b.score - a.score })
	return fits
}

func (s *newSource) signs(p part, words []string, old string) int {
	attribute := p.Path.Attribute()
	// Policy documents are deferred all the time, and feed only policies.
	if strings.HasSuffix(s.Type, "_policy_document") && (!strings.Contains(attribute, "policy") || strings.HasSuffix(attribute, "_arn")) {
		return 0
	}
	return flag(s.Data || s.Drift != nil || strings.HasPrefix(s.Type, "random_") || strings.HasPrefix(s.Type, "time_")) +
		flag(slices.ContainsFunc(words, func(word string) bool { return slices.Contains(s.words, word) })) +
		flag(s.Data && len(words) > 0 && s.Planned().Get(attribute).Kind == value.Unknown) +
		flag(s.Data && slices.ContainsFunc(s.arguments, func(argument string) bool { return strings.Contains(old, argument) })) +
		flag(lookupKind(s.Type) == report.KindCallerIdentity && holdsAccountNumber(old) || strings.HasSuffix(s.Type, "_partition") && strings.HasPrefix(old, "arn:"))
}

func holdsAccountNumber(text string) bool {
	const digits = 12
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(run) == digits {
			return true
		}
	}
	return false
}

// linkByFit follows the source that fits best, and names those that fit as well.
func (t *tracer) linkByFit(p part, fits []fitting, least int) []*Hop {
	if len(fits) == 0 || fits[0].score < least {
		return nil
	}
	best := fits[0]
	evidence := prose.Say("The input has no references. Of the values that are not known until apply, those of {} fit best.", prose.Code(best.Address))
	var rivals []string
	for _, other := range firstOf(fits[1:], mostPending) {
		if other.score > best.score-sign && other.score >= bareFit {
			rivals = append(rivals, other.Address)
		}
	}
	if len(rivals) > 0 {
		evidence = prose.Say("{} Other candidates: {}.", evidence, prose.Names(rivals, mostPending))
	}
	return t.toUnknown(p, best.Resource, evidence, report.Likely)
}

// statedReferences follows the interpolations that Terraform 0.11 prints. They
// name every value in the string, the known ones too.
func (t *tracer) statedReferences(p part) (hops []*Hop) {
	if p.resource.Change == nil || !p.unknown() {
		return nil
	}
	type target struct {
		*plan.Resource
		reference string
	}
	var targets []target
	for _, reference := range firstOf(p.resource.Change.References[p.Path.Attribute()], mostParts) {
		for _, r := range t.unknownAt(p.resource.Module, address.Steps(reference)) {
			targets = append(targets, target{r, reference})
		}
	}
	for _, to := range targets {
		sure := len(targets) == 1 && len(p.Path) == 1
		hops = append(hops, t.toUnknown(p, to.Resource, prose.Say("It is set from {}.", prose.Code(to.reference)), provenIf(sure))...)
	}
	return hops
}

// unknownAt lists the instances for which a reference is unknown.
func (t *tracer) unknownAt(module string, steps value.Path) (found []*plan.Resource) {
	length := 2 + flag(steps.Attribute() == "data")
	if len(steps) <= length {
		return nil
	}
	rest, key := steps[length:], ""
	if rest[0].IsIndex || rest[0].Name == "*" {
		if rest[0].IsIndex {
			key = rest[0].Key()
		}
		rest = rest[1:]
	}
	for _, r := range firstOf(t.movingIn[[2]string{module, steps[:length].String()}], widestSearch) {
		attribute := r.Planned().Get(rest.Attribute())
		isUnknown := attribute.Has(value.Unknown) || attribute.IsNull() && (r.Action() == report.ActionRead || r.Action() == report.ActionCreate)
		if isUnknown && (key == "" || r.Key == "" || r.Key == key) {
			found = appendUpTo(found, r, mostPending)
		}
	}
	return found
}

func (t *tracer) toUnknown(p part, r *plan.Resource, evidence report.Text, confidence report.Confidence) []*Hop {
	whole := part{resource: r, Values: Values{After: value.Value{Kind: value.Unknown}}}
	var tails []*Hop
	switch {
	case r.Action() == report.ActionRead:
		tails = t.deferredResult(whole)
	case r.Action() == report.ActionCreate && r.Drift != nil:
		tails = t.created(whole)
	case r.Action() == report.ActionCreate:
		tails = []*Hop{t.newDependency(p, link{resource: r})}
	default:
		tails = t.consequence(whole)
	}
	for i, tail := range tails {
		// Without the configuration, a depends_on is only inferred.
		guessed := confidence != report.Proven || tail.Cause.Kind == report.KindReadDependsOn
		if guessed && r.Action() != report.ActionReplace && r.Action() != report.ActionUpdate {
			tails[i] = onlyLikely(tail)
		}
	}
	return p.hop(evidence).toEach(tails, confidence)
}

// onlyLikely keeps a fact, such as that a read is deferred, from heading the
// report as the proven cause when only a guess leads to it.
func onlyLikely(origin *Hop) *Hop {
	hop, cause := *origin, *origin.Cause
	cause.Confidence = weaker(cause.Confidence, report.Likely)
	hop.Cause = &cause
	return &hop
}
