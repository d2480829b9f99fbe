package publish

import (
	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/redact"
)

// job redacts sentences, or values that are decoded already, and fills in a part of the report
// that nothing reads meanwhile. It may be run twice.
type job func(*redact.Secrets)

// decode lets a job redact parts of a resource, which may be nil.
func decode(r *plan.Resource) {
	if r != nil && r.Change != nil {
		r.Change.Decode()
	}
}

// jobs are done on other processors, in no fixed order. A report must be the same
// on every run, so the rare job that has to number a secret is done again at the
// end, in its turn.
type jobs []job

// jobsPerHelper makes a goroutine worth starting, and keeps a small plan on one.
const jobsPerHelper = 32

// start begins the jobs, unless it is to leave the other processors alone. The
// function that it returns finishes them, and must be called.
func (all jobs) start(secrets *redact.Secrets, sequential bool) (finish func()) {
	helpers := len(all) / jobsPerHelper
	if sequential {
		helpers = 0
	}
	wait := aside.Spread(len(all), helpers, func(i int) {
		if secrets.Apart(all[i]) {
			all[i] = nil
		}
	})
	return func() {
		wait()
		for _, void := range all {
			if void != nil {
				void(secrets)
			}
		}
	}
}

func (all *jobs) add(work job) { *all = append(*all, work) }
