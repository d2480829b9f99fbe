package publish

import (
	"crypto/sha256"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// fingerprint holds what names a destroy or a replacement, beside its entry and its values.
type fingerprint struct {
	place, environment string
	reasons            []string
	forcing            []value.Path
	drift              *plan.Change
}

// fingerprintOf gives none where the input has no values, as any two changes then look alike.
func (s *section) fingerprintOf(change *plan.Change, traced *trace.Change) *fingerprint {
	if action := change.Action(); s.isDraft || s.Plan.NoAttributes || action != report.ActionReplace && action != report.ActionDelete {
		return nil
	}
	f := &fingerprint{place: s.places[s.id], environment: s.environment(), drift: s.Plan.Of(change).Drift}
	if traced != nil {
		f.forcing, f.reasons = traced.Forcing, s.reasons(traced.Triggers)
	}
	return f
}

// of is made from redacted parts alone.
func (f *fingerprint) of(secrets *redact.Secrets, resource *report.Resource, before, after redact.Value) string {
	applied := before
	if f.drift != nil {
		applied, _ = secrets.Object(f.drift)
	}
	parts := append(make([]string, 0, 16), resource.Address, resource.Deposed, string(resource.Action), string(resource.Order), f.environment)
	parts = append(append(parts, f.reasons...), steady(before, applied, after, f.forcing), digest(after.Tree()))
	return report.Fingerprint(f.place, report.Fingerprint(parts...))
}

// steady is the digest of the old object without what moves between runs.
func steady(before, applied, after redact.Value, forcing []value.Path) string {
	encoded := append(make([]byte, 0, usualLength), byte(value.Object))
	for _, field := range before.Tree().Fields() {
		isForcing := slices.ContainsFunc(forcing, func(p value.Path) bool { return p.Attribute() == field.Name })
		if planned := after.Tree().Get(field.Name); !isForcing && (planned.IsNull() || planned.Kind == value.Unknown) {
			// What the service alone sets, such as a size or the time of the last backup, moves between runs.
			field.Value = withoutTimes(applied.Tree().Get(field.Name))
		}
		encoded = appendValue(appendText(encoded, field.Name), field.Value)
	}
	return sum(append(encoded, ';'))
}

// environment tells apart the plans of one root module.
func (s *section) environment() string {
	var names []string
	if s.Plan.Workspace != "default" && s.Plan.Workspace != "" {
		names = append(names, s.Plan.Workspace)
	}
	for _, file := range s.Plan.Config.NamedVarFiles() {
		names = append(names, file.Name)
	}
	return strings.Join(names, "\x00")
}

// reasons has the values at each origin, since a knock-on change shows none of its own.
// It has no line, which an edit elsewhere in the file would move.
func (s *section) reasons(triggers []trace.Trigger) (reasons []string) {
	for _, trigger := range triggers {
		cause := trigger.Hop.Cause
		origin := s.causeDigests[cause]
		if origin == "" {
			before, after := s.secrets.Part(cause.Resource, cause.Shown)
			origin = string(cause.Kind.Cause()) + " " + s.secrets.Name(cause.Origin) + " " + digest(value.OfList(before.Tree(), after.Tree()))
			s.causeDigests[cause] = origin
		}
		reasons = append(reasons, s.secrets.Path(trigger.Path).String()+" "+origin)
	}
	slices.Sort(reasons)
	return slices.Compact(reasons)
}

// places says which plan a fingerprint is in: that of a stack, or where that does
// not tell, the one with that name.
func places(plans []report.Plan) map[string]string {
	places, plansOf := map[string]string{}, map[string]int{}
	for _, p := range plans {
		plansOf[p.Stack]++
	}
	for _, p := range plans {
		places[p.ID] = p.Stack
		if p.Stack == "" || plansOf[p.Stack] > 1 {
			places[p.ID] += "\x00" + path.Clean(strings.ReplaceAll(p.Name, `\`, "/"))
		}
	}
	return places
}

func withoutTimes(v value.Value) value.Value {
	if v.Kind == value.String && len(v.Text) > len(time.DateOnly) && v.Text[len(time.DateOnly)] == 'T' {
		if _, err := time.Parse(time.DateOnly, v.Text[:len(time.DateOnly)]); err == nil {
			v.Text = ""
		}
	}
	v = v.Copy()
	for i := range v.Items() {
		v.Items()[i] = withoutTimes(v.Items()[i])
	}
	for i := range v.Fields() {
		v.Fields()[i].Value = withoutTimes(v.Fields()[i].Value)
	}
	return v
}

// usualLength is the room on the stack for an encoded value.
const usualLength = 2048

func digest(redacted value.Value) string {
	return sum(appendValue(make([]byte, 0, usualLength), redacted))
}

func sum(encoded []byte) string {
	hash := sha256.Sum256(encoded)
	return string(hash[:])
}

// appendValue leaves out the serials of secrets, which depend on the rest of the report.
func appendValue(encoded []byte, v value.Value) []byte {
	encoded = append(encoded, byte(v.Kind))
	if v.Kind == value.Withheld {
		return encoded
	}
	for part, hidden := range redact.Parts(v.Text) {
		if hidden {
			part = ""
		}
		encoded = appendText(encoded, part)
	}
	for _, item := range v.Items() {
		encoded = appendValue(encoded, item)
	}
	for _, field := range v.Fields() {
		encoded = appendValue(appendText(encoded, field.Name), field.Value)
	}
	return append(encoded, ';')
}

func appendText(encoded []byte, text string) []byte {
	return append(append(strconv.AppendInt(encoded, int64(len(text)), 10), ':'), text...)
}
