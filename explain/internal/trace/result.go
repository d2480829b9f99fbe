package trace

import (
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Result holds raw values, secrets included. Its sentences hold only names.
type Result struct {
	Index        *plan.Index
	Replacements []*Replacement
	// Notes are facts about the tracing itself.
	Notes []report.Text
}

// Replacement is a replaced object and why.
type Replacement struct {
	Change *plan.Change
	// Forcing holds the forcing attributes, or the candidates if Inferred.
	Forcing  []value.Path
	Inferred bool
	Triggers []Trigger
	// Notes are facts that bear on the replacement and are no cause of it.
	Notes []report.Text
}

func (r *Replacement) routes() (hops []*Hop) {
	for _, trigger := range r.Triggers {
		hops = append(hops, trigger.Hop)
	}
	return hops
}

// Trigger is one route from a forcing attribute, or from the action's reason
// if Path is empty, to a cause.
type Trigger struct {
	Path value.Path
	Hop  *Hop
}

// Hop is a step of a route. Routes share their tails.
type Hop struct {
	Subject string
	// Change is the change of the resource that Subject belongs to, if any.
	Change *plan.Change
	Values
	Evidence   report.Text
	Confidence report.Confidence
	Spot       eval.Spot
	// Next may go on past the origin, to what deferred a read; Cause then differs.
	Next *Hop

	Cause *Cause
	// Overall is the confidence of the weakest hop from here to the cause.
	Overall report.Confidence
	length  int
}

// Values is an old and a new value, either of which may be absent.
type Values struct {
	// Path holds the names that lead to the values.
	Path          value.Path
	Before, After value.Value
}

// Cause is where a trail ends.
type Cause struct {
	Kind   report.Kind
	Origin string
	// Group is equal for causes of one kind that one fix would cure. It is an
	// address without keys, or a resource type.
	Group      string
	Confidence report.Confidence
	Recurrence report.Recurrence
	// Spot is the line to edit, in a module that the user owns where there is one.
	Spot eval.Spot

	// Summary is a sentence without its full stop, which Shown completes.
	Summary report.Text
	Shown   Values
	// Site is set when Shown holds the old and new value of a variable or a local.
	Site  eval.Site
	Facts []report.Text
	Doubt report.Text

	// Resource is the instance where the change starts: the one with the
	// differing attribute, or the data source, or the one that is new or gone.
	Resource *plan.Resource
	// Attribute is the attribute of Resource that differs, from its refreshed
	// value to its planned one. It is empty where the whole instance is the cause.
	Attribute Values
	// Module is the module instance whose files hold what would have to be
	// edited, and External is set when the user does not own them.
	Module   string
	External bool
	// Upgrade is set when the provider or the module changed version.
	Upgrade *Upgrade

	// Function is the impure function or the one that reads a file, if known.
	Function string
	// Spelling says how the stored value is spelt, such as "in lower case".
	Spelling string
	// Rival is the argument to use in place of a wrong one.
	Rival string
	// Crossed is set when a moved block gives the address another object than it should.
	Crossed bool
	// Edited is set when the base revision shows the edit.
	Edited bool
	// Expired is set for an object that is gone because its time was up, and
	// Forgotten for one that the state has lost without a trace.
	Expired, Forgotten bool
	// PassedIn is set for a variable that comes from -var or TF_VAR_.
	PassedIn bool
	// Deferrals lists everything that defers a read; each is enough by itself.
	Deferrals []Deferral
}

// Upgrade is a change of version. From is empty when it is not known.
type Upgrade struct {
	// Subject is a provider's source address or a module call.
	Subject string
	// Argument is "version" or "source" for a module, and empty for a provider.
	Argument string
	From, To string
}

// Deferral is one reason why a read waits for apply.
type Deferral struct {
	Kind report.Kind
	// Holder is the data source or the module call that has the depends_on
	// entry, the argument or the condition.
	Holder string
	// Argument is the data source's argument, where one is to blame.
	Argument string
	// Target is what is referred to, as it is written.
	Target string
	// Pending holds the first few of the changes that the read waits for.
	Pending []*plan.Resource
	Spot    eval.Spot
}

func weaker(a, b report.Confidence) report.Confidence {
	if rank(a) < rank(b) {
		return a
	}
	return b
}

func rank(c report.Confidence) int {
	switch c {
	case report.Proven:
		return 2
	case report.Likely:
		return 1
	default:
		return 0
	}
}

func provenIf(sure bool) report.Confidence {
	if sure {
		return report.Proven
	}
	return report.Likely
}

// then puts the hop in front of next.
func (h Hop) then(next *Hop) *Hop {
	h.Next, h.Cause, h.length = next, next.Cause, next.length+1
	h.Overall = weaker(h.Confidence, next.Overall)
	return &h
}

// toEach puts a copy of the hop, with that confidence, in front of each tail.
func (h Hop) toEach(tails []*Hop, confidence report.Confidence) []*Hop {
	h.Confidence = confidence
	hops := make([]*Hop, len(tails))
	for i, tail := range tails {
		hops[i] = h.then(tail)
	}
	return hops
}

// ends makes the hop the origin of a cause.
func (h Hop) ends(cause *Cause) *Hop {
	h.Cause, h.Confidence, h.Overall = cause, cause.Confidence, cause.Confidence
	return &h
}

// mostOrigins bounds the origins of one attribute, which keeps a long chain
// with an edit at every link linear.
const mostOrigins = 16

// distinct keeps the surest and shortest route to each origin.
func distinct(hops []*Hop) []*Hop {
	var kept []*Hop
next:
	for _, hop := range hops {
		for i, other := range kept {
			if other.Cause.Origin != hop.Cause.Origin || other.Cause.Kind != hop.Cause.Kind {
				continue
			}
			if surer := rank(hop.Overall) - rank(other.Overall); surer > 0 || surer == 0 && hop.length < other.length {
				kept[i] = hop
			}
			continue next
		}
		if len(kept) < mostOrigins {
			kept = append(kept, hop)
		}
	}
	return kept
}
