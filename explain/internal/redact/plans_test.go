package redact_test

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/jsonplan"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
)

type (
	object = map[string]any
	list   = []any
)

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// change is an entry of resource_changes. Members of more go into its change.
func change(address string, before, after any, more object) object {
	body := object{"actions": list{"update"}, "before": before, "after": after}
	for name, member := range more {
		body[name] = member
	}
	kind, name, _ := strings.Cut(address, ".")
	return object{"address": address, "mode": "managed", "type": kind, "name": name, "change": body}
}

func unchanged(address string, values, marks any) object {
	return change(address, values, values, object{"actions": list{"no-op"}, "before_sensitive": marks, "after_sensitive": marks})
}

// document is a JSON plan with those changes, and the top-level members of more.
func document(more object, changes ...object) []byte {
	whole := object{"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": object{}, "resource_changes": append([]object{}, changes...)}
	for name, member := range more {
		whole[name] = member
	}
	return []byte(encode(whole))
}

func read(t testing.TB, data []byte) *plan.Plan {
	t.Helper()
	p, _, err := jsonplan.Read(t.Context(), data, plan.Limits{Bytes: 1 << 30, Depth: 200})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func collect(t testing.TB, data []byte) *redact.Secrets {
	t.Helper()
	p := read(t, data)
	return redact.Collect([]*plan.Plan{p}, redact.Sift(p))
}

// knowing gives the secrets of a plan in which an unchanged resource has them marked.
func knowing(t testing.TB, secrets ...string) *redact.Secrets {
	t.Helper()
	return collect(t, document(nil, unchanged("vault_entry.all", object{"held": append([]string{}, secrets...)}, object{"held": true})))
}

// flat gives a redacted value as text, with █ for each hidden part.
func flat(v redact.Value) string {
	if v.Tree().Kind != value.String {
		return strings.ReplaceAll(diff.Literal(v).String(), redact.Label, "█")
	}
	var b strings.Builder
	for part, hidden := range redact.Parts(v.Tree().Text) {
		if hidden {
			part = "█"
		}
		b.WriteString(part)
	}
	return b.String()
}

func alone(s *redact.Secrets, name, text string) string {
	_, shown := pair(s, value.Path{value.Name(name)}, value.Value{}, value.OfString(text))
	return flat(shown)
}

func pair(s *redact.Secrets, path value.Path, before, after value.Value) (redact.Value, redact.Value) {
	return s.Part(nil, value.Pair{Path: path, Before: before, After: after})
}
