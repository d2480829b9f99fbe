package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/whyplan/whyplan/explain/report"
)

// longestHeadline is the most characters of a summary that serves as a heading.
const longestHeadline = 72

// Cause is a root with all that follows from it, or a group of changes that have none.
type Cause struct {
	// Root is blank in a group.
	*report.Root
	// Location is the root's, and among several plans its place in the repository.
	Location string
	// Number counts through the report. A group has none.
	Number int
	// Effects come worst first.
	Effects []*Effect

	plan *Plan
	// joined holds the causes that the same edit is in other plans. Their effects are among its own.
	joined []*Cause
	// title is set in a group.
	title string
	// harm is that of the worst effects, and worst counts them.
	harm            harm
	worst, position int
}

func untraced(plan *Plan, title string) *Cause {
	return &Cause{Root: &report.Root{Plan: plan.ID}, plan: plan, title: title}
}

// Traced tells a cause from a group.
func (c *Cause) Traced() bool { return c.title == "" }

func (c *Cause) weigh() {
	c.harm = harmUpdate
	if len(c.Effects) > 0 {
		c.harm = c.Effects[0].harm
	}
	switch {
	case c.Recurrence == report.RecursEveryPlan: // It needs its fix, however little it does.
		c.harm = min(c.harm, harmUpdate)
	case !c.Traced() && c.harm > harmUpdate:
		c.harm = max(c.harm, harmNone)
	}
	for c.Traced() && c.worst < len(c.Effects) && c.Effects[c.worst].harm == c.harm {
		c.worst++
	}
}

// compare puts, among causes that only update, one that nobody asked for before an edit.
func (c *Cause) compare(other *Cause) int {
	surprises := func(c *Cause) bool { return c.harm == harmUpdate && c.Traced() && !c.Plain() }
	switch {
	case c.harm != other.harm:
		return cmp.Compare(c.harm, other.harm)
	case surprises(c) == surprises(other):
		return cmp.Compare(other.worst, c.worst)
	case surprises(c):
		return -1
	default:
		return 1
	}
}

// Rank is lower for a worse cause.
func (c *Cause) Rank() int { return int(c.harm) }

// Destroys reports whether the cause replaces or destroys anything.
func (c *Cause) Destroys() bool { return c.harm <= harmRoutine }

// Plain holds for an edit that destroys nothing, and does not return. A reader
// needs its old and new values, but not to be told that it can be undone.
func (c *Cause) Plain() bool {
	return !c.Destroys() && !c.isOpen() && c.Cause == report.CauseConfig && c.Recurrence != report.RecursEveryPlan
}

// Slight reports whether one line tells enough: the cause only creates, reads,
// or makes updates that are known to be harmless.
func (c *Cause) Slight() bool { return c.Traced() && c.harm > harmUpdate }

// WorstCost is the highest cost among the effects.
func (c *Cause) WorstCost() report.Cost {
	if len(c.Effects) == 0 {
		return ""
	}
	return c.Effects[0].Cost()
}

// Headline is the summary if that is short, and else the kind of cause. Rest is
// what it leaves to be said.
func (c *Cause) Headline() (headline report.Text, rest []report.Text) {
	switch length := utf8.RuneCountInString(c.Summary().String()); {
	case !c.Traced():
		return report.Text{{Text: Counted(c.title, len(c.Effects))}}, nil
	case length == 0 || length > longestHeadline:
		return report.Text{{Text: c.Title()}}, append([]report.Text{c.Summary()}, c.Facts()...)
	}
	headline = slices.Clone(c.Summary())
	if last := &headline[len(headline)-1]; last.Kind == report.SpanProse {
		last.Text = strings.TrimSuffix(last.Text, ".")
	}
	return headline, c.Facts()
}

// Title names the kind of cause. That of a fork is only the leading reading, so it is not named.
func (c *Cause) Title() string {
	if c.isOpen() {
		return OpenQuestion
	}
	return KindTitle(c.Cause, c.Kind)
}

// Class names the cause in broad terms.
func (c *Cause) Class() string {
	if c.isOpen() {
		return Count(len(c.Fork().Answers), "reading", "readings")
	}
	return c.Cause.Title()
}

// Naming gives "Cause 2: Drift" for a reason that does not stand under its cause.
func (x *Index) Naming(reason report.Trigger) string {
	title, cause := KindTitle(reason.Cause, reason.Kind), x.Roots[reason.Root]
	if cause == nil {
		return title
	}
	if cause.isOpen() {
		title = OpenQuestion
	}
	return "Cause " + Number(cause.Number) + ": " + title
}

// Tells reports whether the heading of the cause holds for a reason too.
func (c *Cause) Tells(reason report.Trigger) bool {
	isOwn := reason.Root == c.ID || slices.ContainsFunc(c.joined, func(other *Cause) bool { return other.ID == reason.Root })
	return c.Traced() && isOwn && reason.Confidence == c.Confidence && (reason.Location == c.Location || reason.RepositoryLocation == c.Location && c.Location != "")
}

func (c *Cause) under() string {
	if !c.Traced() {
		return "above"
	}
	return "under cause " + Number(c.Number)
}

// Tally gives "destroys 4, of which 1 loses data" and the like, for each action.
func (c *Cause) Tally() (parts []string) {
	groups := byDeed(c.Effects)
	for i, group := range groups {
		part, lost := group[0].Deed.Does+" "+Number(len(group)), 0
		for lost < len(group) && group[lost].harm == harmData {
			lost++
		}
		isLastLoss := group[0].harm == harmRoutine && (i+1 == len(groups) || groups[i+1][0].harm > harmRoutine)
		switch {
		case IsOutput(group[0].Resource):
			part = "changes " + Count(len(group), "output", "outputs")
		case group[0].Action == report.ActionRead:
			part = "defers " + Count(len(group), "read", "reads")
		case lost > 0 && lost < len(group):
			part += ", of which " + Count(lost, "loses", "lose") + " data"
		case lost > 0:
			part += ", with loss of data"
		case isLastLoss && c.harm == harmRoutine && !c.plan.alarmed:
			part += ", and nothing is lost"
		}
		parts = append(parts, part)
	}
	return parts
}

// byDeed keeps the order of harm. All outputs are one group.
func byDeed(effects []*Effect) (groups [][]*Effect) {
	places := map[string]int{}
	for _, effect := range effects {
		key := effect.Deed.Done
		if IsOutput(effect.Resource) {
			key = outputType
		}
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], effect)
	}
	return groups
}

// Sentence tells a slight cause with what it does. It names a few resources, and
// gives the values of a lone one unless the summary has some.
func (x *Index) Sentence(c *Cause) report.Text {
	text := slices.Clone(c.Summary())
	if len(c.Effects) == 0 || c.SaysItAll() {
		return text
	}
	if len(c.Effects) > mostCauses {
		return append(text, report.Span{Text: " It " + strings.Join(c.Tally(), " and ") + "."})
	}
	for i, group := range byDeed(c.Effects) {
		var addresses []string
		for _, effect := range group {
			addresses = append(addresses, Address(effect.Resource))
		}
		lead := " and "
		if i == 0 {
			lead = " It "
		}
		text = append(append(text, report.Span{Text: lead + group[0].Deed.Does + " "}), CodeList(addresses)...)
	}
	values, _ := x.Values(c.Effects[0])
	if len(c.Effects) == 1 && !c.hasValues() && len(values) > 0 && len(values[0].Before) > 0 && len(values[0].After) > 0 {
		label := report.Text{{Text: ": "}, {Text: values[0].Path, Kind: report.SpanCode}, {Text: " "}}
		text = slices.Concat(text, label, values[0].Before, report.Text{{Text: " → "}}, values[0].After)
	}
	return append(text, report.Span{Text: "."})
}

// SaysItAll reports whether the summary names the one resource that the cause
// changes, and the one value, so that a row would only repeat it.
func (c *Cause) SaysItAll() bool {
	if len(c.Effects) != 1 || c.Destroys() {
		return false
	}
	effect, summary := c.Effects[0], c.Summary().String()
	if !effect.ShowsDiff() || IsOutput(effect.Resource) && c.hasValues() {
		return strings.Contains(summary, effect.Address)
	}
	attributes := effect.tellingAttributes()
	return len(attributes) == 1 && len(effect.diffValues(attributes[0])) == 1 && len(effect.remarks())+len(Facts(effect.Resource)) == 0 &&
		c.hasValues() && strings.Contains(summary, effect.Address+"."+attributes[0].name())
}

func (c *Cause) hasValues() bool {
	return slices.ContainsFunc(c.Summary(), func(s report.Span) bool { return s.Kind != report.SpanProse && s.Kind != report.SpanCode })
}

// Shows reports whether the cause has that snippet itself, so that a route need not.
func (c *Cause) Shows(snippet *report.Snippet) bool {
	return snippet != nil && c.Snippet != nil && snippet.File == c.Snippet.File && snippet.Line == c.Snippet.Line
}

// Place is the location, unless the summary has it.
func (c *Cause) Place() string {
	if strings.Contains(c.Summary().String(), c.Location) {
		return ""
	}
	return c.Location
}

// TagsLine gives "1 cause updates tags on 41 resources (main.tf:3)."
func (p *Plan) TagsLine() report.Text {
	resources, causes := map[*report.Resource]bool{}, 0
	var places []string
	for _, cause := range p.Tags {
		for _, effect := range cause.Effects {
			resources[effect.Resource] = true
		}
		if cause.Traced() {
			causes++
		}
		if cause.Location != "" {
			places = append(places, cause.Location)
		}
	}
	lead := "tags change"
	if causes == len(p.Tags) {
		lead = Count(causes, "cause updates", "causes update") + " tags"
	}
	text := report.Text{{Text: lead + " on " + Count(len(resources), "resource", "resources")}}
	if len(places) > 0 && len(places) <= mostCauses {
		text = append(text, report.Span{Text: " ("}, report.Span{Text: strings.Join(places, ", "), Kind: report.SpanCode}, report.Span{Text: ")"})
	}
	return append(text, report.Span{Text: "."})
}
