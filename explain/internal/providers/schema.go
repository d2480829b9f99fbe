package providers

import "github.com/whyplan/whyplan/explain/internal/schema"

// Schema returns what a release of the provider says of the type, or the newest
// if release is empty. It is nil for a type or a major version that is not covered.
func (p *Profile) Schema(release string) *schema.Resource {
	return p.schemas.Get(release, func() *schema.Resource { return schema.Lookup(p.name, release) })
}
