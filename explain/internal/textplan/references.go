package textplan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\w.\]-])((?:data|module|var|local|[a-z][a-z0-9]*_[a-z0-9_]+)(?:\.(?:[\w-]+|\*)|\[(?:\d+|"[^"\s]*")\])+)`)
})

// References returns the references in a piece of configuration, with spaces
// between them. Text in a string that looks like one is among them, so match
// them against a plan before showing any.
func References(code string) string {
	const longestCode, mostReferences = 4096, 32
	var found []string
	for _, match := range reference().FindAllStringSubmatch(code[:min(len(code), longestCode)], mostReferences) {
		if !slices.Contains(found, match[1]) {
			found = append(found, match[1])
		}
	}
	return strings.Join(found, " ")
}

// BlockAddress gives the address of the block that an error lies in, from words
// such as `resource "type" "name"`. It gives none for a file outside the root
// module's directory, as the error does not say which module that is.
func BlockAddress(file, context string) string {
	block, ok := parseOpening(strings.TrimSuffix(context, ":") + " {")
	if !ok || strings.ContainsAny(file, `/\`) {
		return ""
	}
	return block
}

// WarnsOfTargeting recognises the summary of the warning about -target and -exclude.
func WarnsOfTargeting(summary string) bool {
	return containsAny(summary, "Resource targeting is in effect", "Applied changes may be incomplete")
}
