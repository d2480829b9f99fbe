package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Stopped is an object that is not running, and so reads back without a value.
type Stopped struct {
	detail
	// Status is the attribute that says so, and State is the word for it.
	Status, State string
}

// stopped goes by a neighbouring value:
//
//	associate_public_ip_address = false -> true
//	instance_state              = "stopped" -> (known after apply)
func (q *question) stopped() []*Hop {
	known := providers.Conventions()
	if !q.Before.IsZero() && !q.Comes() || q.After.Kind == value.Unknown || !known.WhileRunning.In(q.Path.String()) {
		return nil
	}
	for _, field := range q.resource.Refreshed().Fields() {
		state := strings.ToLower(field.Value.Text)
		if known.Statuses.In(field.Name) && known.Stopped.Has(state) && !field.Value.Sensitive {
			return q.endsHere(q.cause(report.KindDrift, Inferred, Stopped{Status: field.Name, State: state}))
		}
	}
	return nil
}

// otherName finds a value that the service gives back under another name, where
// it takes more than the two texts to see that, or they are not alike.
func (q *question) otherName() []*Hop {
	if len(q.Path) == 0 || q.Before.IsEmpty() || q.After.IsEmpty() || value.Alike(q.Before, q.After) || !q.resource.Profile().HasAPI() {
		return nil
	}
	stored, written, name, spelling := q.Before.Text, q.After.Text, q.Path[len(q.Path)-1].Name, OtherValue
	isAlias := func(row *providers.Argument) bool { return row.Name == name && row.Aliases[written] == stored }
	switch {
	case differInQuotes(q.Before, q.After):
		spelling = OtherQuotes
	case q.Before.Kind != value.String || q.After.Kind != value.String || stored == "":
	case slices.ContainsFunc(q.resource.Profile().Arguments, isAlias), q.isSplit():
		spelling = Alias
	case providers.Conventions().Places.In(name) && strings.EqualFold(stored, strings.ReplaceAll(written, " ", "")):
		spelling = OtherSpelling
	case strings.Contains(name, "version") && strings.HasPrefix(stored, strings.TrimSuffix(written, ".x")+"."):
		spelling = FullVersion
	}
	if spelling == OtherValue {
		return nil
	}
	return q.endsHere(q.cause(report.KindRespelled, Inferred, Respelled{Spelling: spelling}))
}

var withoutQuotes = strings.NewReplacer(`"`, "", "`", "", "'", "")

// differInQuotes is for SQL identifiers, and lists of them.
func differInQuotes(a, b value.Value) bool {
	if a.Kind == value.List && b.Kind == value.List {
		return slices.EqualFunc(a.Items(), b.Items(), differInQuotes)
	}
	return a.Kind == value.String && b.Kind == value.String && !strings.ContainsAny(a.Text, "\n{") && withoutQuotes.Replace(a.Text) == withoutQuotes.Replace(b.Text)
}

// isSplit reports whether the end of the written value is stored in an attribute
// that the configuration does not set:
//
//	type    = "kv" -> "kv-v2"
//	options = { version = "2" } -> null
func (q *question) isSplit() bool {
	rest, found := strings.CutPrefix(q.After.Text, q.Before.Text)
	if !found || isWordByte(rest[0]) {
		return false
	}
	rest = strings.ToLower(rest[1:])
	return slices.ContainsFunc(q.resource.Refreshed().Fields(), func(field value.Field) bool {
		texts := field.Value.Texts()
		return q.resource.Planned().Get(field.Name).IsNull() && (slices.Contains(texts, rest) || slices.Contains(texts, strings.TrimPrefix(rest, "v")))
	})
}
