package static

import "sync"

// Sample is a real plan that shows one of the main causes.
type Sample struct {
	// Name is the last part of the sample's URL.
	Name        string
	Title       string
	Description string
	// Plan is the output of terraform show -json.
	Plan []byte
}

// Samples lists the samples. Callers must not change them.
func Samples() []Sample { return samples() }

var samples = sync.OnceValue(func() []Sample {
	sample := func(name, title, description string) Sample {
		return Sample{name, title, description, embedded("samples/" + name + ".json")}
	}
	return []Sample{
		sample("config", "Configuration", "One edited variable replaces a VPC and everything in it."),
		sample("prior-state", "Prior state", "Nobody touched the code, yet a PostgreSQL grant is replaced."),
		sample("provider-default", "Provider default", "A line is deleted, and a default regenerates a token."),
		sample("data-source-unknown", "Data source unknown", "A new tag on a queue destroys a DynamoDB table."),
	}
})
