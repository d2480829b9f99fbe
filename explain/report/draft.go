package report

// Draft is a report whose bulk is worked out only for the entries that are asked for.
// Until then these fields must not be read, and their entry must not be copied:
//
//   - of a Root: Summary, Facts, Doubt, Missing, Advice, and what Fork points at
//   - of a Resource: Diff
//   - of a Hop: Before and After
//
// A draft has no fingerprints. A whole report is a Draft without Fill.
type Draft struct {
	Report *Report
	// Fill completes the entry with that id, if there is one. It takes one call at a time.
	Fill func(id string)
}
