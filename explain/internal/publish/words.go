package publish

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/causes"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/report"
)

func texts(secrets *redact.Secrets, all []prose.Text) (redacted []report.Text) {
	for _, text := range all {
		redacted = append(redacted, secrets.Text(text))
	}
	return redacted
}

func adviceOf(secrets *redact.Secrets, raw fix.Advice) report.Advice {
	advice := report.Advice{Avoid: texts(secrets, raw.Avoid), Fixes: slices.Grow([]report.Fix(nil), len(raw.Fixes))}
	for _, f := range raw.Fixes {
		advice.Fixes = append(advice.Fixes, Fix(secrets, f))
	}
	for _, known := range raw.Problems {
		advice.Problems = append(advice.Problems, report.Problem{
			ID: known.ID, Title: known.Title, Versions: known.Versions, Match: secrets.Text(known.Match), WayOut: secrets.Text(known.WayOut), Link: known.Link,
		})
	}
	return advice
}

// Fix publishes one fix, without its changes.
func Fix(secrets *redact.Secrets, f fix.Fix) report.Fix {
	if f.Code.Text == nil {
		f.Code.Language = ""
	}
	return report.Fix{
		Role: f.Role, Summary: secrets.Text(f.Summary), Code: f.Code.Text, Language: f.Code.Language, Price: secrets.Text(f.Price), Expect: secrets.Text(f.Expect),
	}
}

func forkOf(secrets *redact.Secrets, raw *causes.Fork) report.Fork {
	fork := report.Fork{Question: secrets.Text(raw.Question)}
	for _, answer := range raw.Answers {
		fork.Answers = append(fork.Answers, report.Answer{
			Label: answer.Label, Cause: answer.Kind.Cause(), Kind: answer.Kind, Summary: secrets.Text(answer.Summary),
			Recurrence: answer.Recurrence, Advice: adviceOf(secrets, answer.Advice),
		})
	}
	return fork
}
