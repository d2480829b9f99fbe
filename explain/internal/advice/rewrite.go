package advice

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// mostEdits is how many edits one fix spells out.
const mostEdits = 6

// edits makes each edit once, and reports whether it leaves goals unmet.
func (a *Adviser) edits(goals []goal, reach func(goal) edit) (edits []edit, more bool) {
	const mostTried = 8 * mostEdits
	made, met, tried := map[string]bool{}, map[string]bool{}, 0
	for _, g := range goals {
		block := address.WithoutKeys(g.resource.Address) + g.Path.Suffix()
		if met[g.cause.Origin] || met[block] {
			continue
		}
		e := reach(g)
		if tried++; tried > mostTried || len(edits) == mostEdits && !made[e.identity()] {
			return edits, true
		}
		if !made[e.identity()] {
			made[e.identity()], edits = true, append(edits, e)
		}
		if e.words == nil && e.site != nil && len(e.site.Path) == 0 {
			met[e.site.Address()] = true
		}
		// An entry of a map may serve one instance alone.
		met[block] = e.words == nil && (e.site == nil || len(e.site.Path) == 0)
	}
	return edits, false
}

func (e edit) identity() string {
	if e.words != nil && e.site == nil && e.holder != "" && e.header == "" {
		return e.holder
	}
	if e.words != nil {
		return e.words.String()
	}
	identity := e.holder
	for _, l := range e.levels {
		identity += value.Name(l.name).Key() + value.Index(l.position).Key()
	}
	return identity
}

// isMadeBy reports whether another edit has the value that this one only describes.
func (e edit) isMadeBy(other edit) bool {
	return other.words == nil && other.site != nil && len(other.site.Path) == 0 && other.site.Address() == e.holder
}

// rewrite is the fix that reaches the goals. Its lead is an imperative without a
// full stop, which the place completes.
func (c *consultation) rewrite(lead string, goals []goal, reach func(goal) edit) report.Fix {
	edits, more := c.edits(goals, reach)
	fix := report.Fix{Language: hclCode, Expect: c.expect()}
	var coded []edit
	var words []report.Text
	for _, e := range edits {
		if e.words == nil {
			coded = append(coded, e)
		} else if !slices.ContainsFunc(edits, e.isMadeBy) {
			words = append(words, e.words)
		}
	}
	rest := prose.List(firstOf(words, mostNamed), mostNamed)
	switch {
	case len(coded) > 0:
		var where report.Text
		where, fix.Code = c.render(coded)
		if fix.Summary = prose.Say(lead+" {}.", where); rest != nil {
			fix.Summary = prose.Say("{} Also, {}.", fix.Summary, rest)
		}
	case rest != nil:
		fix.Summary = prose.Say(lead+": {}.", rest)
	default:
		fix.Summary = prose.Say(lead + ".")
	}
	if more || len(words) > mostNamed {
		fix.Summary = prose.Say("{} There are more: the diffs show their old values.", fix.Summary)
	}
	fix.Price = c.sharing(coded)
	return fix
}

// render gives bare arguments for one block, ready to paste, and shows each in
// its block where there are several.
func (a *Adviser) render(edits []edit) (where, hcl report.Text) {
	var places []place
	drafts := map[string]*draft{}
	for _, e := range edits {
		if drafts[e.holder] == nil {
			drafts[e.holder], places = &draft{level: level{isBlock: true}}, append(places, e.place)
		}
		member := drafts[e.holder].at(e.levels)
		member.value, member.whole = e.value, e.whole
	}
	if at := places[0]; len(places) == 1 {
		return a.whereabouts(at), separated(a.lines(drafts[at.holder], 0), "\n")
	}
	var blocks []report.Text
	for _, at := range places {
		block := code("# in a variable file\n{}", separated(a.lines(drafts[at.holder], 0), "\n"))
		if at.header != "" {
			block = code("{} {\n{}\n}", a.name(at.header), separated(a.lines(drafts[at.holder], 1), "\n"))
		}
		if at.module != "" {
			block = code("# in {}\n{}", a.name(address.WithoutKeys(at.module)), block)
		}
		blocks = append(blocks, block)
	}
	return prose.Words("in these blocks"), separated(blocks, "\n\n")
}

func (a *Adviser) whereabouts(at place) report.Text {
	if at.header == "" && at.location == "" {
		return prose.Say("wherever {} is set", a.name(at.holder))
	}
	if a.plan.Config == nil {
		return prose.Say("in {}, or in whatever feeds it", a.name(at.holder))
	}
	return prose.Say("in {}", a.located(at.holder, at.location))
}

// located names something with its line, if the input has lines.
func (a *Adviser) located(subject, location string) report.Text {
	if location == "" {
		return a.name(subject)
	}
	return prose.Say("{} ({})", a.name(subject), a.name(location))
}

// sharing warns of a variable or a local that gets a value which it never had.
func (c *consultation) sharing(edits []edit) report.Text {
	for _, e := range edits {
		if e.site != nil && e.site.Address() != c.first.Origin && (e.site.Kind == eval.Local || len(e.site.Path) == 0) {
			return prose.Say("Whatever else reads {} gets this value too.", c.name(address.WithoutKeys(e.site.Address())))
		}
	}
	return nil
}

// priced adds to what a fix costs.
func priced(fix report.Fix, format string, parts ...report.Text) report.Fix {
	fix.Price = sentences(prose.Say(format, parts...), fix.Price)
	return fix
}
