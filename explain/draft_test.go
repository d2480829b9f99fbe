package explain_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/internal/plantest"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates"
	"github.com/whyplan/whyplan/templates/markdown"
	"github.com/whyplan/whyplan/templates/terminal"
)

func draw(t *testing.T, inputs []explain.Input, options explain.Options, with func(report.Draft) error) {
	t.Helper()
	stream, err := explain.NewStream(t.Context(), inputs, options)
	check(t, err)
	check(t, stream.Draw(t.Context(), with))
}

// withoutBulk copies a report, less its fingerprints and what a draft fills in late. Its fill puts back that of one entry.
func withoutBulk(whole *report.Report) (draft report.Draft, ids []string) {
	r, fills := *whole, map[string]func(){}
	add := func(id string, fill func()) { ids, fills[id] = append(ids, id), fill }
	for _, roots := range []*[]report.Root{&r.Roots, &r.OtherRoots} {
		*roots = slices.Clone(*roots)
		for i, was := range *roots {
			root := &(*roots)[i]
			root.Summary, root.Facts, root.Doubt, root.Missing, root.Advice = nil, nil, nil, nil, report.Advice{}
			if root.Fork != nil {
				root.Fork = &report.Fork{}
			}
			add(root.ID, func() { *root = was })
		}
	}
	for _, resources := range []*[]report.Resource{&r.Replacements, &r.Changes, &r.Drift} {
		*resources = slices.Clone(*resources)
		for i, was := range *resources {
			resource := &(*resources)[i]
			resource.Diff, resource.Fingerprint = nil, ""
			add(resource.ID, func() { resource.Diff = was.Diff })
		}
	}
	r.Hops = slices.Clone(r.Hops)
	for i, was := range r.Hops {
		r.Hops[i].Before, r.Hops[i].After = nil, nil
		add(was.ID, func() { r.Hops[i] = was })
	}
	return report.Draft{Report: &r, Fill: func(id string) {
		if fills[id] != nil {
			fills[id]()
		}
	}}, ids
}

func TestADraftLacksOnlyWhatItSaysAndFillsThatInAnyOrder(t *testing.T) {
	eachCase(t, func(t *testing.T, c *labelledCase) {
		reports, err := c.reports()
		check(t, err)
		check(t, c.eachCall(func(input string, given []explain.Input, options explain.Options) error {
			want, ids := withoutBulk(reports[input])
			draw(t, given, options, func(got report.Draft) error {
				if diff := cmp.Diff(string(storedForm(t, want.Report)), string(storedForm(t, got.Report))); diff != "" {
					t.Errorf("%s, at first:\n%s", input, diff)
				}
				for _, id := range slices.Backward(append(ids, "no-entry")) {
					want.Fill(id)
					got.Fill(id)
				}
				if diff := cmp.Diff(string(storedForm(t, want.Report)), string(storedForm(t, got.Report))); diff != "" {
					t.Errorf("%s, filled in:\n%s", input, diff)
				}
				return nil
			})
			return nil
		}))
	})
}

type draftWriter func(io.Writer, report.Draft) error

var draftWriters = map[string]draftWriter{
	"html":     templates.WriteDraft,
	"markdown": func(w io.Writer, d report.Draft) error { return markdown.WriteDraft(w, d, markdown.Options{}) },
	"text":     func(w io.Writer, d report.Draft) error { return terminal.WriteDraft(w, d, terminal.Options{}) },
	"brief": func(w io.Writer, d report.Draft) error {
		return terminal.WriteDraft(w, d, terminal.Options{Brief: true})
	},
}

func (write draftWriter) text(t *testing.T, draft report.Draft) string {
	t.Helper()
	var out strings.Builder
	check(t, write(&out, draft))
	return out.String()
}

// The engine fills in several entries at once, which would hide one that is not asked for.
func TestEachFormatAsksForAllThatItShows(t *testing.T) {
	eachCase(t, func(t *testing.T, c *labelledCase) {
		c.eachReport(t, func(input string, whole *report.Report) {
			for format, write := range draftWriters {
				draft, _ := withoutBulk(whole)
				if got, want := write.text(t, draft), write.text(t, report.Draft{Report: whole}); got != want {
					t.Errorf("%s, %s:\n%s", input, format, cmp.Diff(want, got))
				}
			}
		})
	})
}

func TestAShortFormatLeavesTheRestOfALargeDraftEmpty(t *testing.T) {
	var resources []plantest.Resource
	for i := range 1500 {
		resources = append(resources, plantest.Replace(fmt.Sprint("aws_instance.w", i), plantest.Values{"ami": fmt.Sprint("old-", i)}, plantest.Values{"ami": fmt.Sprint("new-", i)}))
	}
	inputs := []explain.Input{{Data: plantest.JSON(resources...)}}
	for format, wantsAll := range map[string]bool{"brief": false, "markdown": false, "text": true} {
		var r *report.Report
		draw(t, inputs, explain.Options{}, func(draft report.Draft) error {
			r = draft.Report
			return draftWriters[format](io.Discard, draft)
		})
		const middle = 750
		if got := []bool{r.Roots[middle].Summary != nil, r.Replacements[middle].Diff != nil, r.Hops[middle].After != nil}; slices.Contains(got, !wantsAll) {
			t.Errorf("%s: the cause, the diff and the hop in the middle are filled in: %v", format, got)
		}
	}
}

func TestADraftIsDrawnAlikeOnAnyNumberOfProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	inputs, numbered := manyChanges()[:1], regexp.MustCompile(`\(sensitive \d+\)`)
	for _, hide := range []bool{false, true} {
		whole, err := explain.Plans(t.Context(), inputs, explain.Options{HideValues: hide})
		check(t, err)
		var drawn [2]string
		for i, sequential := range []bool{true, false} {
			draw(t, inputs, explain.Options{HideValues: hide, Sequential: sequential}, func(draft report.Draft) error {
				drawn[i] = draftWriters["text"].text(t, draft)
				return nil
			})
		}
		if drawn[0] != drawn[1] {
			t.Errorf("hide %v:\n%s", hide, cmp.Diff(drawn[0], drawn[1]))
		}
		want := draftWriters["text"].text(t, report.Draft{Report: whole})
		if got, want := numbered.ReplaceAllString(drawn[0], "#"), numbered.ReplaceAllString(want, "#"); got != want {
			t.Errorf("hide %v (-whole +draft):\n%s", hide, cmp.Diff(want, got))
		}
		for text, want := range map[string]bool{"ghp_": false, "(sensitive 14)": true, "old-": !hide} {
			if strings.Contains(drawn[1], text) != want {
				t.Errorf("hide %v: holds %s: %v", hide, text, !want)
			}
		}
	}
}

func TestADraftKeepsNoHiddenValueInWhatWasNotAskedFor(t *testing.T) {
	var r *report.Report
	draw(t, manyChanges()[:1], explain.Options{HideValues: true}, func(draft report.Draft) error {
		r = draft.Report
		return draftWriters["brief"](io.Discard, draft)
	})
	if strings.Contains(string(storedForm(t, r)), "old-") {
		t.Error("a value is left")
	}
}

func TestADraftThatWasCancelledIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stream, err := explain.NewStream(ctx, manyChanges()[:1], explain.Options{})
	check(t, err)
	err = stream.Draw(ctx, func(draft report.Draft) error {
		cancel()
		return draftWriters["markdown"](io.Discard, draft)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
