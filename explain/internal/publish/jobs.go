package publish

import (
	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/redact"
)

// job redacts values that are decoded already, and fills in a part of the report
// that nothing reads before wait. It may be run twice.
type job func(*redact.Secrets)

// jobs are done on another processor, in no fixed order. A report must be the same
// on every run, so the rare job that has to number a secret is done again at the
// end, in its turn.
type jobs struct {
	secrets *redact.Secrets
	// sequential has the caller do them all.
	sequential bool
	batch      []job
	// started holds every batch, in which a job that is done is nil.
	started [][]job
	queue   chan []job
	ended   func()
}

// batchSize makes handing over cheap, and keeps a small plan on one goroutine.
const batchSize = 64

func (j *jobs) add(work job) {
	if j.batch = append(j.batch, work); len(j.batch) < batchSize {
		return
	}
	if j.queue == nil && !j.sequential {
		const backlog = 1024
		queue := make(chan []job, backlog)
		j.queue, j.ended = queue, aside.Start(func() { j.drain(queue) })
	}
	select {
	case j.queue <- j.batch:
	default: // There is no other processor, or it is behind, or has failed.
		j.try(j.batch)
	}
	j.started, j.batch = append(j.started, j.batch), make([]job, 0, batchSize)
}

func (j *jobs) drain(queue <-chan []job) {
	for batch := range queue {
		j.try(batch)
	}
}

func (j *jobs) try(batch []job) {
	for i, work := range batch {
		if j.secrets.Apart(work) {
			batch[i] = nil
		}
	}
}

// wait finishes the jobs.
func (j *jobs) wait() {
	queue, batches := j.queue, append(j.started, j.batch)
	j.queue, j.started, j.batch = nil, nil, nil
	if queue != nil {
		close(queue)
		j.drain(queue)
		j.ended()
	}
	j.try(batches[len(batches)-1])
	for _, batch := range batches {
		for _, work := range batch {
			if work != nil {
				work(j.secrets)
			}
		}
	}
}
