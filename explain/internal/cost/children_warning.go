package cost

import (
	"slices"
	"strings"
	"unicode"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/report"
)

func (a *assessor) warnOfChildren(parent *Loss) {
	known := parent.profile.parent
	switch {
	case len(parent.children) > 0 && known != nil:
		a.findings.add(KindChildren, report.SeverityWarning, parent, a.describeChildren)
	case len(parent.children) > 0:
		a.findings.add(KindChildren, report.SeverityNote, parent, a.describeChildren)
	case known != nil && a.hidesUnchanged() && parent.change.Action() == report.ActionReplace &&
		(a.plan.NoAttributes || parent.keepsName(known.Named[0]).likeness == same):
		// When the name changes or is unknown, the children change and are listed.
		a.findings.add(KindChildren, report.SeverityWarning, parent, a.describeUnseenChildren)
	}
}

func (a *assessor) hidesUnchanged() bool {
	return !slices.Contains(a.plan.Evidence, report.EvidenceJSON) && !slices.Contains(a.plan.Evidence, report.EvidenceSavedPlan)
}

func (a *assessor) describeUnseenChildren(group []*Loss) (report.Text, report.Advice) {
	summary := prose.Say("Replacing {} also deletes {}. Any that refer to it by name count as unchanged, so this input does not show them, and the apply does not bring them back.",
		a.subjects(group), prose.Say(group[0].profile.parent.Takes))
	return summary, report.Advice{Fixes: []report.Fix{
		{Role: report.FixCheck, Summary: prose.Say("Give whyplan the JSON plan, from `show -json`, and it names them.")},
		planAgain(),
	}}
}

func (a *assessor) describeChildren(group []*Loss) (report.Text, report.Advice) {
	var children []*plan.Resource
	for _, parent := range group {
		children = append(children, parent.children...)
	}
	names := a.listed(len(children), func(i int) string { return children[i].Address })
	refers, it := "refers", "it"
	if len(children) > 1 {
		refers, it = "refer", "them"
	}
	summary := prose.Say("{} "+refers+" to {} by name, so the plan keeps "+it+".", names, a.subjects(group))
	if known := group[0].profile.parent; known != nil {
		summary = prose.Say("{} But destroying the parent also deletes {}, and the state will go on listing "+it+".", summary, prose.Say(known.Takes))
	} else {
		summary = prose.Say("{} If the service deletes "+it+" with the parent, the state will go on listing "+it+". whyplan does not know whether it does.", summary)
	}
	return summary, a.childrenAdvice(group[0], children)
}

func (a *assessor) childrenAdvice(parent *Loss, children []*plan.Resource) report.Advice {
	if parent.change.Action() != report.ActionReplace {
		return report.Advice{Fixes: []report.Fix{{
			Role: report.FixBest, Summary: prose.Say("Keep the parent, or remove its children from the configuration in the same change."),
		}}}
	}
	var advice report.Advice
	for _, fix := range []report.Fix{a.triggerFix(parent.change, children[0]), a.replaceFix(children)} {
		if fix.Code != nil {
			advice.Fixes = append(advice.Fixes, fix)
		}
	}
	if len(advice.Fixes) == 0 {
		advice.Fixes = []report.Fix{planAgain()}
	}
	advice.Fixes[0].Price = prose.Say(emptyAgain)
	return advice
}

const emptyAgain = "This brings back the objects, not what they held. Only keeping the parent saves that."

func planAgain() report.Fix {
	return report.Fix{
		Role: report.FixOnce, Summary: prose.Say("If the parent has to go, plan and apply again straight afterwards."),
		Price: prose.Say(emptyAgain), Expect: prose.Say("The second plan finds them missing, and creates them."),
	}
}

// triggerFix has no code where replace_triggered_by cannot reach the parent.
func (a *assessor) triggerFix(parent *plan.Change, child *plan.Resource) report.Fix {
	module, key := a.plan.Config.Module(child.Module), ""
	switch _, wellFormed := address.Parse(parent.Address); {
	case !wellFormed || parent.Module != child.Module || module == nil || module.External:
		return report.Fix{}
	case parent.Key != "" && parent.Key != child.Key:
		return report.Fix{}
	case strings.HasPrefix(parent.Key, `["`):
		key = "[each.key]"
	case parent.Key != "":
		key = "[count.index]"
	}
	return report.Fix{
		Role: report.FixBest, Language: "hcl",
		Summary: prose.Say("If the parent has to go, have each child replaced with it. In {}:", a.name(address.WithoutKeys(child.Address))),
		Code:    prose.Code("lifecycle {\n  replace_triggered_by = [" + a.secrets.Name(parent.Block) + key + ".id]\n}"),
		Price:   prose.Say(emptyAgain), Expect: prose.Say("The child is replaced too."),
	}
}

// mostFlags keeps a command short enough to read.
const mostFlags = 12

func (a *assessor) replaceFix(children []*plan.Resource) report.Fix {
	if len(children) > mostFlags || slices.ContainsFunc(children, func(child *plan.Resource) bool { return strings.ContainsFunc(child.Address, unicode.IsControl) }) {
		return report.Fix{}
	}
	command := prose.Code("terraform plan")
	if a.plan.Tool == "OpenTofu" {
		command = prose.Code("tofu plan")
	}
	for _, child := range children {
		flag := prose.Code(" -replace='" + strings.ReplaceAll(child.Address, "'", `'\''`) + "'")
		if a.secrets.Name(child.Address) != child.Address {
			flag = append(prose.Code(" -replace="), report.Span{Text: redact.Label, Kind: report.SpanHidden})
		}
		command = append(command, flag...)
	}
	return report.Fix{
		Role: report.FixOnce, Language: "shell", Code: command,
		Summary: prose.Say("Replace the children in the same plan."),
	}
}
