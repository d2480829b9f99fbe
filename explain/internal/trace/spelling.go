package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

const (
	lowerCase     = "in lower case"
	trailingSlash = "with a trailing slash"
)

// isUsual reports whether services are known to respell such a value that way.
// They fold the case of names and add slashes to locations; elsewhere the same
// difference is more likely an edit.
func isUsual(how string, p part) bool {
	name := strings.ToLower(p.Path.String())
	mentions := func(word string) bool { return strings.Contains(name, word) }
	switch how {
	case lowerCase:
		return slices.ContainsFunc(habits().Respelled.LowerCase, mentions)
	case trailingSlash:
		return strings.Contains(p.After.Text, "://") || slices.ContainsFunc(habits().Respelled.TrailingSlash, mentions)
	default:
		return true
	}
}

// spelling says how stored is the form in which an API would keep written, or
// gives "". The direction matters: APIs lower case, add slashes, expand ids, sort
// and compact, and the reverse is more likely an edit. With anyWay, for a
// configuration that is known not to have changed, either direction counts.
func spelling(stored, written value.Value, anyWay bool) string {
	switch {
	case stored.Kind == value.String && written.Kind == value.String && stored.Text != written.Text:
		how := stringSpelling(stored, written)
		if how == "" && anyWay && (strings.EqualFold(stored.Text, written.Text) || stringSpelling(written, stored) != "") {
			how = "in another spelling"
		}
		return how
	case stored.Kind == value.List && written.Kind == value.List && len(stored.Items) == len(written.Items):
		return listSpelling(stored, written, anyWay)
	default:
		return ""
	}
}

func stringSpelling(storedValue, writtenValue value.Value) string {
	stored, written := storedValue.Text, writtenValue.Text
	lower := strings.ToLower(written)
	switch {
	case written == "":
		return ""
	case stored == lower && !strings.Contains(written, " "): // Services fold names, not prose.
		return lowerCase
	case stored == written+"/" || stored == lower+"/":
		return trailingSlash
	case stored == written+"." || stored == lower+".":
		return "with a trailing dot"
	case stored == strings.TrimSpace(written):
		return "without the white space around it"
	case strings.HasPrefix(stored, "/subscriptions/") && strings.EqualFold(stored, written):
		return "in another case"
	case expands(stored, written):
		return "as a full identifier"
	case strings.Contains(stored, ":key/") && (strings.HasPrefix(written, "alias/") || strings.Contains(written, ":alias/")):
		return "as the key's ARN, not its alias"
	case sameJSON(storedValue, writtenValue) && len(stored) <= len(written):
		return "as compact JSON"
	default:
		return ""
	}
}

func expands(stored, written string) bool {
	prefix, found := strings.CutSuffix(stored, strings.TrimPrefix(written, "/"))
	isFull := slices.ContainsFunc([]string{"arn:", "https://www.googleapis.com/", "projects/", "/subscriptions/"},
		func(scheme string) bool { return strings.HasPrefix(prefix, scheme) })
	return found && isFull && strings.ContainsAny(prefix[len(prefix)-1:], "/:")
}

func sameJSON(a, b value.Value) bool {
	x, isJSON := a.Embedded()
	if !isJSON {
		return false
	}
	y, isJSON := b.Embedded()
	return isJSON && value.Equal(x, y)
}

func listSpelling(stored, written value.Value, anyWay bool) (how string) {
	var was, is []string
	each := true
	for i, item := range stored.Items {
		if !item.IsScalar() || !written.Items[i].IsScalar() {
			return ""
		}
		was, is = append(was, item.Text), append(is, written.Items[i].Text)
		if was[i] != is[i] && each {
			how = spelling(item, written.Items[i], anyWay)
			each = how != ""
		}
	}
	switch sameElements := len(without(was, is)) == 0; {
	case each:
		return how
	case sameElements && slices.IsSorted(was):
		return "sorted"
	case sameElements && anyWay:
		return "in another order"
	default:
		return ""
	}
}
