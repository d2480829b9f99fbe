package infer

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// newSource is a deferred read or a create, which has no old value to match.
type newSource struct {
	*plan.Resource
	// words are those of its type and name, and arguments its known strings.
	words, arguments []string
}

func describe(r *plan.Resource) *newSource {
	_, unprefixed, _ := strings.Cut(r.Block, "_")
	s := &newSource{Resource: r, words: wordsOf(unprefixed)}
	for _, field := range r.Planned().Fields() {
		if text := field.Value.Text; field.Value.Kind == value.String && len(text) > value.MinMention {
			s.arguments = limit.Append(s.arguments, strings.ToLower(text), maxNamed)
		}
	}
	return s
}

type scored struct {
	*newSource
	score int
}

// A source fits barely when nothing but its kind speaks for it, and well when
// names or values do too. Each sign is worth more than being in the same module.
const (
	perSign = 4
	bareFit = perSign
	goodFit = 2 * perSign
)

// rankNewSources orders the deferred reads and creates by how well they fit.
//
//	data.x_subnet.app will be read during apply
//	x_server.b  subnet_id = "sub-1" -> (known after apply)
func (a attribute) rankNewSources() (fits []scored) {
	const maxOld = 300
	words, old := wordsOf(a.Path.String()), strings.Join(limit.First(a.Before.Texts(), maxTried), " ")
	elsewhere := slices.DeleteFunc(slices.Clone(limit.First(a.added, maxAlike)), func(s *newSource) bool { return s.Module == a.resource.Module })
	for _, s := range slices.Concat(a.addedIn[a.resource.Module], elsewhere) {
		score := perSign*s.signs(a.Path.Attribute(), words, old[:min(len(old), maxOld)]) + 2*count(s.Module == a.resource.Module) + count(s.Data)
		if len(a.added) == 1 {
			score = max(score, bareFit)
		}
		fits = append(fits, scored{s, score})
	}
	slices.SortStableFunc(fits, func(x, y scored) int { return y.score - x.score })
	return fits
}

func (s *newSource) signs(name string, words []string, old string) int {
	profile := s.Profile()
	// Policy documents are deferred all the time, and feed only policies.
	if profile.Is(providers.PolicyDocument) && (!strings.Contains(name, "policy") || strings.HasSuffix(name, "_arn")) {
		return 0
	}
	return count(
		s.Data || s.Drift != nil || profile.Is(providers.GeneratesValues),
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(s.words, word) }),
		s.Data && len(words) > 0 && s.Planned().Get(name).Kind == value.Unknown,
		s.Data && slices.ContainsFunc(s.arguments, func(argument string) bool { return strings.Contains(old, argument) }),
		profile.Answer != nil && profile.Answer.Match(old),
	)
}

// bestFit takes the source that fits best, and names those that fit as well.
func bestFit(fits []scored, minScore int) []Guess {
	if len(fits) == 0 || fits[0].score < minScore {
		return nil
	}
	guess := Guess{Sign: FitsByName, From: fits[0].Resource}
	for _, other := range limit.First(fits[1:], maxNamed) {
		if other.score > fits[0].score-perSign && other.score >= bareFit {
			guess.Others = append(guess.Others, other.Address)
		}
	}
	return []Guess{guess}
}
