package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Spelling is the form in which a service keeps what it is given.
type Spelling uint8

// The spellings. OtherValue is none: the stored value is another one.
const (
	OtherValue Spelling = iota
	LowerCase
	OtherCase
	TrailingSlash
	TrailingDot
	Trimmed
	FullID
	KeyID
	CompactJSON
	Sorted
	OtherOrder
	OtherSpelling
	OtherQuotes
	Alias
	FullVersion
)

// isUsual reports whether services are known to respell such a value that way.
// They fold the case of names and add slashes to locations; elsewhere the same
// difference is more likely an edit.
func (s Spelling) isUsual(attribute value.Pair) bool {
	name := strings.ToLower(attribute.Path.String())
	mentions := func(word string) bool { return strings.Contains(name, word) }
	switch s {
	case LowerCase:
		return slices.ContainsFunc(providers.Conventions().LowerCase.Words, mentions)
	case TrailingSlash:
		return strings.Contains(attribute.After.Text, "://") || slices.ContainsFunc(providers.Conventions().TrailingSlash.Words, mentions)
	default:
		return true
	}
}

// spellingOf says how stored is the form in which an API would keep written. The
// direction matters: APIs lower case, add slashes, expand ids, sort and compact,
// and the reverse is more likely an edit. With eitherWay, for a configuration
// that is known not to have changed, both directions count.
func spellingOf(stored, written value.Value, eitherWay bool) Spelling {
	switch {
	case stored.Kind == value.List && written.Kind == value.List && len(stored.Items()) == len(written.Items()):
		return listSpelling(stored, written, eitherWay)
	case stored.Kind != value.String || written.Kind != value.String || stored.Text == written.Text:
		return OtherValue
	}
	spelling := stringSpelling(stored, written)
	if spelling == OtherValue && eitherWay && (value.Differ(stored, written) == value.OnlyCase || stringSpelling(written, stored) != OtherValue) {
		return OtherSpelling
	}
	return spelling
}

func stringSpelling(stored, written value.Value) Spelling {
	known, lower := providers.Conventions(), value.OfString(strings.ToLower(written.Text))
	difference, longer := value.Differ(stored, written), len(stored.Text) > len(written.Text)
	adds := func(only value.Difference) bool {
		return longer && (difference == only || value.Differ(stored, lower) == only)
	}
	switch {
	case written.Text == "":
		return OtherValue
	case stored.Text == lower.Text && !strings.Contains(written.Text, " "): // Services fold names, not prose.
		return LowerCase
	case adds(value.OnlyTrailingSlash):
		return TrailingSlash
	case adds(value.OnlyTrailingDot):
		return TrailingDot
	case stored.Text == strings.TrimSpace(written.Text):
		return Trimmed
	case difference == value.OnlyCase && known.CaselessIDs.Start(stored.Text):
		return OtherCase
	case expands(stored.Text, written.Text):
		return FullID
	case known.KeyIDs.In(stored.Text) && known.KeyAliases.In(":"+written.Text):
		return KeyID
	case difference == value.OnlyJSONLayout && !longer:
		return CompactJSON
	default:
		return OtherValue
	}
}

func expands(stored, written string) bool {
	prefix, found := strings.CutSuffix(stored, strings.TrimPrefix(written, "/"))
	return found && providers.Conventions().FullIDs.Start(prefix) && strings.ContainsAny(prefix[len(prefix)-1:], "/:")
}

func listSpelling(stored, written value.Value, eitherWay bool) (spelling Spelling) {
	each := true
	for i, item := range stored.Items() {
		if !item.IsScalar() || !written.Items()[i].IsScalar() {
			return OtherValue
		}
		if item.Text != written.Items()[i].Text && each {
			spelling = spellingOf(item, written.Items()[i], eitherWay)
			each = spelling != OtherValue
		}
	}
	switch {
	case each || value.Differ(stored, written) != value.OnlyOrder:
		return spelling
	case slices.IsSortedFunc(stored.Items(), func(a, b value.Value) int { return strings.Compare(a.Text, b.Text) }):
		return Sorted
	case eitherWay:
		return OtherOrder
	default:
		return OtherValue
	}
}
