package work

import (
	"context"
	"time"
)

const (
	// Tick is how often a job's progress is shown.
	Tick = 100 * time.Millisecond
	// patience is how long a job may keep a key waiting.
	patience = 400 * time.Millisecond
)

// Job is the work that the person is waiting for. There is one at a time, and its zero value is none.
type Job struct {
	current *attempt
}

type attempt struct {
	stop  context.CancelFunc
	ticks int
}

// Running reports whether there is a job.
func (j *Job) Running() bool { return j.current != nil }

// Ticks counts how long the job has taken. Until the first, it is too quick to show.
func (j *Job) Ticks() int {
	if j.current == nil {
		return 0
	}
	return j.current.ticks
}

// Stop makes the job return soon, and report how far it got.
func (j *Job) Stop() {
	if j.current != nil {
		j.current.stop()
	}
}

// Hurry stops a job that has taken long.
func (j *Job) Hurry() {
	if time.Duration(j.Ticks())*Tick >= patience {
		j.Stop()
	}
}

// Start replaces the current job, whose report is dropped.
func (j *Job) Start(ctx context.Context, pool *Pool, do func(ctx context.Context) Report) {
	j.Stop()
	ctx, stop := context.WithCancel(ctx)
	this := &attempt{stop: stop}
	j.current = this
	pool.Do(func() Report {
		finish := do(ctx)
		return func() {
			stop()
			if j.current == this {
				j.current = nil
				if finish != nil {
					finish()
				}
			}
		}
	})
	var tick Report
	tick = func() {
		this.ticks++
		pool.After(ctx, Tick, tick)
	}
	pool.After(ctx, Tick, tick)
}
