package publish

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// verdict answers in one line, the worst first. A plan that failed or is not all
// there never gets a verdict that reads as safe.
func verdict(r *report.Report) string {
	caveat := caveat(r.Plans)
	sentences := []string{caveat, harm(r), losses(r, caveat != ""), renames(r)}
	if len(r.Replacements) == 0 {
		sentences = append(sentences, otherChanges(r))
	}
	sentences = append(sentences, recurring(r), stale(r.Plans))
	if len(r.Warnings) > 0 && r.Warnings[0].Severity == report.SeverityDanger {
		sentences = append(sentences, "Read the warning before you apply.")
	}
	if caveat == "" && len(r.Replacements)+len(r.Changes)+len(r.Outputs) == 0 && !slices.ContainsFunc(r.Plans, invokes) {
		sentences = []string{"No changes.", otherChanges(r)}
	}
	if slices.ContainsFunc(r.Plans, func(p report.Plan) bool { return p.Targeted }) {
		sentences = append(sentences, "The plan covers only some resources.")
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func invokes(p report.Plan) bool { return p.Counts.Invoke > 0 }

func caveat(plans []report.Plan) string {
	failed, incomplete := 0, 0
	for _, p := range plans {
		if p.Errored {
			failed++
		} else if p.Incomplete {
			incomplete++
		}
	}
	switch {
	case failed > 0 && len(plans) == 1:
		return "The plan failed."
	case failed > 0 && incomplete > 0:
		return prose.Count(failed, "plan", "plans") + " failed, and the input is incomplete."
	case failed > 0:
		return prose.Count(failed, "plan", "plans") + " failed."
	case incomplete > 0:
		return "The input is incomplete."
	default:
		return ""
	}
}

// losses counts the replacements and destroys, and their causes.
func losses(r *report.Report, partial bool) string {
	destroyed := 0
	for _, p := range r.Plans {
		destroyed += p.Counts.Delete
	}
	var counts []string
	if len(r.Replacements) > 0 {
		counts = append(counts, prose.Count(len(r.Replacements), "replacement", "replacements"))
	}
	if destroyed > 0 {
		counts = append(counts, prose.Count(destroyed, "destroy", "destroys"))
	}
	text := strings.Join(counts, " and ")
	switch {
	case text == "" && partial:
		return "There may be replacements that it does not show."
	case text == "":
		return "Nothing is replaced or destroyed."
	case partial:
		text = "At least " + text
	}
	switch found, unexplained := causesOfLosses(r); {
	case found == 0:
		return text + ", and the input does not show why."
	case unexplained:
		return text + " from " + prose.Count(found, "cause", "causes") + " and some that the input does not show."
	default:
		return text + " from " + prose.Count(found, "cause", "causes") + "."
	}
}

func causesOfLosses(r *report.Report) (found int, unexplained bool) {
	destroys, causes := map[string]bool{}, make(map[string]bool, len(r.Roots))
	for i := range r.Changes {
		if change := &r.Changes[i]; change.Action == report.ActionDelete {
			unexplained = unexplained || len(change.Why) == 0
			for _, why := range change.Why {
				destroys[why.Root] = true
			}
		}
	}
	for _, roots := range [][]report.Root{r.Roots, r.OtherRoots} {
		for i := range roots {
			switch root := &roots[i]; {
			case len(root.Members) == 0 && !destroys[root.ID]:
			case root.Cause == report.CauseUndetermined:
				unexplained = true
			default:
				causes[cmp.Or(root.SharedEdit, root.ID)] = true
			}
		}
	}
	return len(causes), unexplained
}

func renames(r *report.Report) string {
	if len(r.Renames) == 0 {
		return ""
	}
	return prose.Count(len(r.Renames), "rename seems", "renames seem") + " to lack a moved block."
}

// recurring counts the replacements that return, or if none does, the updates.
func recurring(r *report.Report) string {
	isInDoubt := func(root report.Root) bool {
		return root.Recurrence == report.RecursEveryPlan && root.Confidence != report.Proven
	}
	noun, count, inDoubt := "replacement", returning(r.Replacements, report.ActionReplace), slices.ContainsFunc(r.Roots, isInDoubt)
	if count == 0 {
		noun, count, inDoubt = "update", returning(r.Changes, report.ActionUpdate), inDoubt || slices.ContainsFunc(r.OtherRoots, isInDoubt)
	}
	if count == 0 {
		return ""
	}
	adverb := " "
	if inDoubt {
		adverb = " probably "
	}
	return prose.Count(count, noun+adverb+"returns", noun+"s"+adverb+"return") + " on every plan."
}

func returning(resources []report.Resource, action report.Action) (count int) {
	for i := range resources {
		if resources[i].Action == action && resources[i].Recurrence == report.RecursEveryPlan {
			count++
		}
	}
	return count
}

// harm names the worst cost, and leaves routine and unrated ones to the labels.
func harm(r *report.Report) string {
	counts := map[report.Cost]int{}
	for _, resources := range [][]report.Resource{r.Replacements, r.Changes} {
		for i := range resources {
			counts[resources[i].Impact.Cost]++
		}
	}
	for _, words := range []struct {
		cost      report.Cost
		one, many string
	}{
		{report.CostDataLoss, "resource loses data", "resources lose data"},
		{report.CostIdentity, "resource loses its identity or address", "resources lose their identity or address"},
		{report.CostSecret, "change rotates a secret", "changes rotate secrets"},
		{report.CostAccess, "change interrupts access", "changes interrupt access"},
	} {
		if counts[words.cost] > 0 {
			return prose.Count(counts[words.cost], words.one, words.many) + "."
		}
	}
	return ""
}

func otherChanges(r *report.Report) string {
	var total report.Counts
	for _, p := range r.Plans {
		total.Create, total.Update, total.Other = total.Create+p.Counts.Create, total.Update+p.Counts.Update, total.Other+p.Counts.Other
		total.Import, total.Move, total.Forget = total.Import+p.Counts.Import, total.Move+p.Counts.Move, total.Forget+p.Counts.Forget
		total.Invoke += p.Counts.Invoke
	}
	var items []prose.Text
	for _, item := range []struct {
		count     int
		one, many string
	}{
		{total.Create, "create", "creates"},
		{total.Update, "update", "updates"},
		{total.Import, "import", "imports"},
		{total.Move, "move", "moves"},
		{total.Forget, "resource to forget", "resources to forget"},
		{total.Invoke, "action to invoke", "actions to invoke"},
		{total.Other, "action that whyplan does not know", "actions that whyplan does not know"},
		{len(r.Outputs), "changed output", "changed outputs"},
		{len(r.Drift), "change outside Terraform", "changes outside Terraform"},
	} {
		if item.count > 0 {
			items = append(items, prose.Words(prose.Count(item.count, item.one, item.many)))
		}
	}
	if len(items) == 0 {
		return ""
	}
	return prose.List(items, len(items)).String() + "."
}
