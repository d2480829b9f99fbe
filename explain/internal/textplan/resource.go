package textplan

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// naming says where the address of a resource came from.
type naming uint8

const (
	byHeader naming = iota
	// byOpening lacks the module and the key.
	byOpening
	unnamed
)

// resource is a change as the text shows it.
type resource struct {
	change *plan.Change
	naming naming
	sign   string
	drift  bool
	// begun is set from the opening line on, or from the first member.
	begun bool
	// outputs is set for the block of outputs, and action for one to be invoked.
	outputs, action bool
	// masked is set when its braces are hidden.
	masked bool
	body   body
	// flat holds the lines of 0.11 instead.
	flat []flatLine
	old  bool
	// names are the top-level names so far in a fragment.
	names map[string]bool
}

func (r *reader) beginResource(res *resource) {
	r.endResource()
	r.allowance.spend(resourceCost)
	res.body = body{lines: &r.lines, allowance: r.allowance, stack: []*container{{}}}
	r.open = res
}

func (r *reader) takeHeader(l line) bool {
	h, ok := parseHeader(l.text)
	if ok {
		r.beginResource(&resource{change: h.change(), sign: h.sign(), drift: h.wording.drift, action: h.wording.words == wordsInvoked})
		return true
	}
	if r.open == nil || r.open.begun || !hasAnyPrefix(l.text, "# (", "(", "# Warning: this will", "# imported") || strings.HasSuffix(l.text, "hidden)") {
		return false
	}
	annotate(r.open.change, strings.TrimLeft(l.text, "# "))
	return true
}

func (r *reader) takeOpening(l line) bool {
	block, ok := parseOpening(l.text)
	if !ok {
		return false
	}
	if r.open == nil || r.open.begun {
		r.beginResource(&resource{change: &plan.Change{Address: address.Name(block)}, naming: byOpening, drift: r.draft.inDrift})
	}
	res := r.open
	// Bots rewrite signs, so the header's word holds but for the order.
	if res.sign == "" || replaces(res.sign) && replaces(l.sign) && (res.sign == replaced || strings.Contains(l.sign, ".")) {
		res.sign = l.sign
	}
	res.change.Instance, _ = address.Parse(block)
	res.begun, res.body.top().column = true, l.column
	res.body.closed, res.masked = strings.HasSuffix(l.text, "}"), strings.HasSuffix(l.text, mask)
	if IsElision(l.text[strings.LastIndexByte(l.text, '"')+1:]) {
		res.body.elided, res.body.top().partial = true, true
	}
	if res.body.closed {
		r.endResource()
	}
	return true
}

func (r *reader) takeBodyLine(l line) bool {
	if l.text == "" || r.open != nil && r.open.old {
		return false
	}
	if r.open == nil || r.open.repeats(l) {
		if !startsFragment(l) {
			return false
		}
		r.beginFragment()
	}
	res := r.open
	if res.masked {
		l = unmasked(l, res.body.top())
	}
	// Headings and titles are no comments of a body.
	if l.column == 0 && strings.HasPrefix(l.text, "##") || !res.body.take(l) {
		return false
	}
	if res.begun = res.begun || l.text[0] != '#'; res.body.closed {
		r.endResource()
	}
	return true
}

func (r *reader) beginFragment() {
	res := &resource{change: &plan.Change{}, naming: unnamed, begun: true, drift: r.draft.inDrift, names: map[string]bool{}}
	r.beginResource(res)
	res.body.top().partial = true
	res.body.onTopLevel = func(m member) { res.names[m.name] = !m.isBlock }
}

func startsFragment(l line) bool {
	_, rest, named := cutName(l)
	if named {
		return l.sign != "" || containsAny(rest, " -> ", marker)
	}
	return l.text == marker || strings.Contains(l.text, marker) && (startsValue(l.text) || hasAnyPrefix(l.text, "}", "]"))
}

// repeats finds the seam between fragments of two resources, as from grep.
func (res *resource) repeats(l line) bool {
	if res.naming != unnamed || len(res.body.stack) > 1 {
		return false
	}
	s, _, named := cutName(l)
	return named && res.names[s.name]
}

// takeQuotedLine finds a marked line in the middle of a sentence.
func (r *reader) takeQuotedLine(l line) {
	end := strings.Index(l.text, marker)
	if end < 0 {
		return
	}
	for _, opening := range [...]string{"~ ", "+ ", "- ", "`", ": "} {
		start := strings.Index(l.text[:end], opening)
		if start < 0 {
			continue
		}
		quoted := lex(strings.TrimLeft(l.text[start:end+len(marker)], "`: "))
		if _, _, named := cutName(quoted); named {
			r.endResource()
			r.takeBodyLine(quoted)
			return
		}
	}
}

func (r *reader) beginOutputs() {
	res := &resource{change: &plan.Change{}, begun: true, outputs: true}
	r.beginResource(res)
	p := r.draft.plan
	res.body.onTopLevel = func(m member) {
		p.Outputs = append(p.Outputs, &plan.Output{Name: address.Name(m.name), Actions: actionsOf(m.sign), Before: value.Ready(m.before), After: value.Ready(m.after)})
	}
}

func (r *reader) endResource() {
	res := r.open
	if r.open = nil; res == nil {
		return
	}
	whole := res.body.finish()
	if res.old {
		whole = res.unflatten(r.allowance)
	}
	if res.action {
		r.draft.invoked++
	}
	if res.outputs || res.action {
		return
	}
	if res.naming != byHeader && res.body.marked && !res.drift && !replaces(res.sign) {
		res.sign = replaced
	}
	if res.naming != byHeader && res.sign == "" {
		// It is configuration, or lines of a change whose action nothing tells.
		r.draft.strayLines = r.draft.strayLines || res.naming == unnamed && len(whole.before.Fields()) > 0
		return
	}
	res.fill(whole)
	r.addResource(res)
}

func (res *resource) fill(whole member) {
	change := res.change
	change.Actions = actionsOf(res.sign)
	if instance, valid := address.Parse(change.Address); valid {
		change.Instance = instance
	}
	switch res.sign {
	case added:
		whole.before = value.Value{Kind: value.Null}
	case removed, ".":
		whole.after = value.Value{Kind: value.Null}
	case "<=":
		if !hasKnownField(whole.before) {
			whole.before = value.Value{Kind: value.Null}
		}
	}
	change.Before, change.After = value.Ready(whole.before), value.Ready(whole.after)
	if replaces(res.sign) {
		change.ReplacePaths = whole.paths
	}
	res.body.stack, res.flat, res.names = nil, nil, nil
}

func hasKnownField(v value.Value) bool {
	for _, field := range v.Fields() {
		if !field.Value.IsEmpty() {
			return true
		}
	}
	return false
}
