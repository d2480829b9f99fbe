package publish

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/redact"
)

// job redacts sentences or values, and fills in a part of the report that nothing
// reads meanwhile. It may be run twice.
type job func(*redact.Secrets)

// jobs are those of one run of entries.
type jobs []job

func (all *jobs) add(work job) { *all = append(*all, work) }

// start does the jobs and then what follows them, on another processor unless it is to
// leave those alone. The function that it returns must be called. A report must be the same
// on every run, so the rare job that has to number a secret is done again there, in its turn.
func (all jobs) start(secrets *redact.Secrets, sequential bool, then func()) (finish func()) {
	wait := func() {
		if all = slices.DeleteFunc(all, func(work job) bool { return secrets.Apart(work) }); len(all) == 0 {
			then()
		}
	}
	if !sequential {
		wait = aside.Start(wait)
	}
	return func() {
		wait()
		for _, void := range all {
			void(secrets)
		}
		if len(all) > 0 {
			then()
		}
	}
}
