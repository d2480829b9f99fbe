package redact

import (
	"bytes"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Sifted is what a first look at the raw values of some plans has shown.
type Sifted struct {
	worthDecoding map[*plan.Plan]map[*value.Lazy]bool
	clean         *memo
}

// Sift is the longest part of Collect. It reads only raw JSON, so the plans may be
// traced meanwhile.
func Sift(plans ...*plan.Plan) Sifted {
	const stringsPerChange = 4
	s, changes := newSieve(newSecrets()), 0
	for _, p := range plans {
		changes += len(p.Changes)
	}
	s.seen, s.clean = make(map[uint64]struct{}, changes), newMemo(fewStrings+stringsPerChange*changes)
	sifted := Sifted{map[*plan.Plan]map[*value.Lazy]bool{}, s.clean}
	for _, p := range plans {
		worthDecoding := map[*value.Lazy]bool{}
		sifted.worthDecoding[p] = worthDecoding
		for _, change := range p.Changes {
			if name := string(change.Address); change.Action() != report.ActionNone && !s.secrets.holdsSecret(name, 0) {
				s.clean.foresee(name)
			}
		}
		eachValue(p, func(_ address.Name, l *value.Lazy, g grade) {
			var mask []byte
			if bytes.Contains(l.SensitiveMask, []byte("true")) {
				mask = l.SensitiveMask
			}
			if l.JSON == nil || g != harmless || s.isNew(l.JSON, mask) && (mask != nil || s.suspects(l.JSON)) {
				worthDecoding[l] = true
			}
		})
	}
	return sifted
}

// eachValue grades an output by its name, and gives no address for it.
func eachValue(p *plan.Plan, visit func(address.Name, *value.Lazy, grade)) {
	p.EachValue(func(instance, output address.Name, l *value.Lazy) {
		if output == "" {
			visit(instance, l, harmless)
		} else {
			visit(instance, l, gradeOf(string(output)))
		}
	})
}

// Collect gathers the secrets of every plan, so that a secret of one is hidden
// in the others too. It sifts the plans that are not sifted yet, and uses sifted up.
func Collect(plans []*plan.Plan, sifted Sifted) *Secrets {
	s := newSecrets()
	c := collector{walker: walker{Secrets: s, learning: true}}
	for _, p := range plans {
		worthDecoding := sifted.worthDecoding[p]
		if worthDecoding == nil {
			worthDecoding = Sift(p).worthDecoding[p]
		}
		c.marked = map[string]bool{}
		c.plan(p, worthDecoding)
		c.revision(p.Config, p.Variables)
		c.revision(p.Base, nil)
	}
	for _, p := range plans {
		c.opposites(p)
	}
	s.clean = sifted.clean
	return s
}

type collector struct {
	walker
	sieve *sieve
	// marked holds the arguments that are marked in some instance, as the
	// address without keys followed by the names that lead to them.
	marked map[string]bool
}

func (c *collector) plan(p *plan.Plan, worthDecoding map[*value.Lazy]bool) {
	eachValue(p, func(instance address.Name, l *value.Lazy, g grade) {
		if !worthDecoding[l] {
			return
		}
		v := l.Peek()
		if _, hides := c.value(v, g); hides && instance != "" {
			c.noteMarks(string(instance.Keyless()), v)
		}
	})
	for _, change := range slices.Concat(p.Changes, p.Drift) {
		if change.Key != "" && change.Key[min(1, len(change.Key)-1)] == '"' {
			c.learnFindings(string(change.Key), shapes(string(change.Key)))
		}
	}
	for _, name := range sortedKeys(p.Variables) {
		c.value(p.Variables[name], gradeOf(name))
	}
	for _, diagnostic := range p.Diagnostics {
		c.text(diagnostic.Summary)
		c.text(diagnostic.Detail)
		// The summary may name the secret that the detail repeats.
		message := diagnostic.Summary + "\n" + diagnostic.Detail
		c.learnFindings(message, rejectedValues(message))
	}
}

// noteMarks does not enter longer lists, whose elements are marked one by one.
func (c *collector) noteMarks(name string, v value.Value) {
	switch {
	case v.Sensitive:
		c.marked[name] = true
	case len(v.Items()) == 1:
		c.noteMarks(name, v.Items()[0])
	case len(name) < longestMarkedName:
		for _, field := range v.Fields() {
			if field.Value.Sensitive || !field.Value.IsScalar() && !field.Value.IsEmpty() {
				c.noteMarks(name+"."+field.Name, field.Value)
			}
		}
	}
}

const longestMarkedName = 1000

// opposites learns the values that a secret replaces, which may be unmarked.
// Drift comes last: its new side is the old side of a change.
func (c *collector) opposites(p *plan.Plan) {
	if c.known.isEmpty() && len(c.marked) == 0 {
		return
	}
	c.sieve = newSieve(c.Secrets)
	for _, change := range slices.Concat(p.Changes, p.Drift) {
		if change.Action() != report.ActionNone {
			c.opposite(&change.Before, &change.After)
		}
	}
	for _, output := range p.Outputs {
		c.opposite(&output.Before, &output.After)
	}
}

func (c *collector) opposite(before, after *value.Lazy) {
	if c.mayHide(before) || c.mayHide(after) {
		c.pair(harmless, before.Value(), after.Value())
	}
}

func (c *collector) mayHide(l *value.Lazy) bool {
	return l.JSON == nil || bytes.Contains(l.SensitiveMask, []byte("true")) || c.sieve.suspects(l.JSON)
}
