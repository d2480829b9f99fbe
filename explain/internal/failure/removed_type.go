package failure

import (
	"regexp"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

var (
	typeInState = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`no schema (?:available|found) for ` + anAddress + ` (?:while reading state|\(in provider|in provider)`)
	})
	typeInConfiguration = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:does not support resource type|[uU]nsupported resource type|doesn't support resource:) "?([a-z][a-z0-9]*_\w+)`)
	})
)

func (s *scene) removedType(e *problem) bool {
	inState, inConfiguration := typeInState().FindStringSubmatch(e.text), typeInConfiguration().FindStringSubmatch(e.text)
	e.adopt(inState)
	instance, named := address.Parse(e.address)
	switch {
	case inState != nil && named:
		e.Explanation = prose.Say("The state holds {}, but the installed provider has no type {}. An upgrade has most likely dropped it. "+
			"Despite its wording, the error is no bug: without the type, the object cannot be read, not even to destroy it.", s.subject(e), s.name(instance.Type))
	case inConfiguration != nil:
		e.Explanation = prose.Say("The installed provider has no type {}. If this used to work, an upgrade has dropped it. "+
			"If the resource is new, the name is misspelt or the provider is too old.", s.name(inConfiguration[1]))
	default:
		return false
	}
	e.Kind = KindRemovedType
	successor := "NEW_TYPE.NAME"
	if created := s.created[namesake(instance)]; named && len(created) == 1 {
		successor = created[0].Address
		e.Explanation = prose.Say("{} The plan creates {}, which looks like its successor.", e.Explanation, s.name(successor))
	}
	e.Advice = s.migration(e.address, successor)
	return true
}

func (s *scene) migration(old, successor string) report.Advice {
	from := "OLD_TYPE.NAME"
	if old != "" {
		from = address.WithoutKeys(old)
	}
	blocks := "removed {\n  from = " + s.secrets.Name(from) + "\n  lifecycle {\n    destroy = false\n  }\n}\n\n" +
		"import {\n  to = " + s.secrets.Name(successor) + "\n  id = \"ID\" # in the form that the new type's documentation gives\n}"
	advice := report.Advice{
		Fixes: []report.Fix{{
			Role: report.FixBest, Language: "hcl", Code: prose.Code(blocks),
			Summary: prose.Say("Go through a provider release that has both the old type and the new one. Pin it and run `init -upgrade`, " +
				"put these blocks and the new resource in place of the old one, and apply. Then upgrade."),
			Price:  prose.Say("A `removed` block needs Terraform or OpenTofu 1.7. Before that, use `state rm` and `import`."),
			Expect: prose.Say("The old object is forgotten and the new one imported. Nothing is created or destroyed."),
		}},
		Avoid: []report.Text{prose.Say("Let that release destroy the old resource and create the new one: both stand for the same real object, so the destroy can undo the create.")},
	}
	if old != "" {
		advice.Fixes = append(advice.Fixes, report.Fix{
			Role: report.FixLastResort, Language: "shell",
			Code:    prose.Say("{}{}{}", s.command("state pull > backup.tfstate", ""), prose.Code("\n"), s.command("state rm ", old)),
			Summary: prose.Say("If no release has both types, take the old object out of the state, and import it under the new type."),
			Price:   prose.Say("This changes the state with no plan to review. The backup holds the state's secrets."),
		})
	}
	return advice
}
