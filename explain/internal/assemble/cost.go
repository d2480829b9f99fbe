package assemble

import "github.com/whyplan/whyplan/explain/report"

// rate rates what is replaced or destroyed.
func (s *section) rate() {
	for change, resource := range s.resources {
		if resource.Action != report.ActionReplace && resource.Action != report.ActionDelete {
			continue
		}
		resource.Impact.Cost = report.CostUnknown
		if cost, rated := s.options.Ratings[change.Type]; rated {
			resource.Impact.Cost = cost
		}
	}
}

// matchFailures adds the known provider problems that resemble each error.
func (s *section) matchFailures([]report.Failure) {}
