package plan

// Predates reports whether the plan is known to be from a Terraform before that
// release, so that advice must do without what came with it.
func (x *Index) Predates(release string) bool {
	return x.predates.Get(release, func() bool { return isEarlier(x.ToolVersion, release) })
}
