package advice

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Renames lists each destroy and create that are one object, without their plan.
func (a *Adviser) Renames() (renames []report.Rename) {
	for _, r := range a.renames {
		renames = append(renames, report.Rename{
			From: a.secrets.Name(r.from.Address), To: a.secrets.Name(r.to.Address), Confidence: report.Likely,
			Evidence: a.evidence(r), Advice: report.Advice{Fixes: []report.Fix{a.renameFix(r)}},
		})
	}
	return renames
}

func (a *Adviser) evidence(r *rename) report.Text {
	rest := prose.Words("every known argument")
	if len(r.differing) > 0 {
		rest = prose.Say("every known argument but {}", a.names(r.differing))
	}
	if r.name == nil {
		return prose.Say("The object that is destroyed and the one that is created agree in {}, and no other pair fits.", rest)
	}
	name, _ := a.redacted(trace.Values{Path: r.name, Before: r.from.Refreshed().At(r.name), After: r.to.Planned().At(r.name)}, r.from.Change)
	return prose.Say("The object that is destroyed and the one that is created have the same {}, {}, and agree in {}.", a.name(r.name.String()), short(name), rest)
}

func (a *Adviser) renameFix(r *rename) report.Fix {
	fix := report.Fix{
		Role: report.FixBest, Code: a.renameCode(r),
		Summary: prose.Say("If it is one object, say so in the root module."),
		Expect:  prose.Say("It is moved, and neither destroyed nor created."),
	}
	if len(r.differing) > 0 {
		fix.Expect = prose.Say("It is moved, and then changed. The change may still force a replacement.")
	}
	if r.from.Type != r.to.Type {
		fix.Summary = prose.Say("If it is one object, forget it and import it under the new type, in the root module. Few providers can move between types.")
		fix.Price = prose.Say("It takes version 1.7 or later, and the new type may want its id in another form.")
		fix.Expect = prose.Say("One object is forgotten and one imported. Nothing is destroyed.")
	}
	if fix.Code != nil {
		fix.Language = hclCode
	}
	return fix
}

func (a *Adviser) renameCode(r *rename) report.Text {
	from, to := a.reference(r.from.Address), a.reference(r.to.Address)
	if r.from.Type == r.to.Type || from == nil {
		return movedBlock(from, to)
	}
	id := idToFillIn()
	if old, _ := a.redacted(trace.Values{Path: value.Path{value.Name("id")}, Before: r.from.Refreshed().Get("id")}, nil); old.Kind == value.String && literal(old) != nil {
		id = literal(old)
	}
	removed := code("removed {\n  from = {}\n  lifecycle {\n    destroy = false\n  }\n}", a.name(address.WithoutKeys(r.from.Address)))
	return separated([]report.Text{removed, importBlock(to, id)}, "\n\n")
}

// offerRenames is the whole advice where everything new that a root waits for
// is only renamed. It reports whether that is so.
func (c *consultation) offerRenames(created []string) bool {
	created = slices.Compact(slices.Sorted(slices.Values(created)))
	if len(created) == 0 || slices.ContainsFunc(created, func(to string) bool { return c.renamedTo[to] == nil }) {
		return false
	}
	var blocks []report.Text
	for _, to := range firstOf(created, mostNamed) {
		blocks = append(blocks, c.renameCode(c.renamedTo[to]))
	}
	c.offer(report.Fix{
		Summary: sentences(prose.Say("{} looks like {} under a new address. Say so in the root module.", c.name(created[0]), c.name(c.renamedTo[created[0]].from.Address)),
			unshown(len(created)-len(blocks), "The renames list {} more.")),
		Language: hclCode, Code: separated(blocks, "\n\n"), Expect: c.expectIf(prose.Words("it is one object")),
	})
	return true
}
