package publish

import (
	"sync/atomic"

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

// jobs are done on another processor, in no fixed order. A report must be the same
// on every run, so the rare job that has to number a secret is done again at the
// end, in its turn.
type jobs []job

// start begins the jobs, unless it is to leave the other processors alone. The
// function that it returns takes those that are left, and must be called.
func (all jobs) start(secrets *redact.Secrets, sequential bool) (finish func()) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(all)); i = next.Add(1) - 1 {
			if secrets.Apart(all[i]) {
				all[i] = nil
			}
		}
	}
	wait := func() {}
	if !sequential {
		wait = aside.Start(work)
	}
	return func() {
		work()
		wait()
		for _, void := range all {
			if void != nil {
				void(secrets)
			}
		}
	}
}

func (all *jobs) add(work job) { *all = append(*all, work) }
