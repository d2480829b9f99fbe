// Package glob matches the names in whyplan's own tables.
package glob

import (
	"path"
	"slices"
	"strings"
)

// Patterns holds names in which * stands for any run of characters.
type Patterns []string

// Match reports whether any of the patterns covers the name.
func (p Patterns) Match(name string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		if !strings.Contains(pattern, "*") {
			return pattern == name
		}
		matched, _ := path.Match(pattern, name) // The tables' tests check their patterns.
		return matched
	})
}
