package problems

import (
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// locked returns the locked version of a type's provider. It is empty when the
// lock file is not there, or has two providers of that name that differ.
func locked(revision *config.Revision, resourceType string) (found string) {
	if revision == nil {
		return ""
	}
	name, _, _ := strings.Cut(resourceType, "_")
	for source, release := range revision.Providers {
		if !strings.HasSuffix(source, "/"+name) {
			continue
		}
		if found != "" && found != release {
			return ""
		}
		found = release
	}
	return found
}

// mayAffect is false only for a release that is known not to have the problem.
func (r *row) mayAffect(release string) bool {
	if r.Affected == "" || release == "" {
		return true
	}
	parsed, err := version.NewVersion(release)
	return err != nil || version.MustConstraints(version.NewConstraint(r.Affected)).Check(parsed.Core())
}

func (m *Matcher) release(match Match) report.Text {
	now, before := locked(m.plan.Config, match.resourceType), locked(m.plan.Base, match.resourceType)
	switch {
	case now == "" && match.row.Affected != "":
		return prose.Say(" The input does not give the provider's version: look in `.terraform.lock.hcl`.")
	case now == "":
		return nil
	case before != "" && before != now:
		return prose.Say(" This change moves the provider from {} to {}.", prose.Code(m.secrets.Name(before)), prose.Code(m.secrets.Name(now)))
	default:
		return prose.Say(" The provider is locked at {}.", prose.Code(m.secrets.Name(now)))
	}
}
