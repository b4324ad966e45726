package node

import (
	"slices"
	"strconv"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

const defaultThreads, mostThreads = 4, 1024

// poolPolicy is how a runtime's thread pool departs from Node's.
type poolPolicy struct {
	fixedSize      bool // UV_THREADPOOL_SIZE means nothing
	splitsFileJobs bool // reading or writing a whole file often takes a second trip
	// directResults has the prefixes of the APIs whose callbacks are tasks, where others are microtasks.
	directResults []string
}

// pool is the thread pool that does the work of fs and of async crypto.
type pool struct {
	*loop.Thread
	policy poolPolicy
	warmUp *warmUp

	jobs     loop.Heap[*poolJob] // unfinished, or finished and not yet seen by poll
	freeAt   []loop.Moment       // for each thread; nil until the first job
	count    int
	unpolled []*poolJob // sent since the last poll
}

type poolJob struct {
	loop.HeapSlot
	task   *loop.Task
	done   loop.Moment
	number int
}

// work sends a job to the thread pool. The task waits for it, keeps the loop alive, and runs in
// the first poll phase after the job has finished. One call is one trip: a job that the task
// starts needs another turn.
func (p *pool) work(t *loop.Task, cost time.Duration) (done loop.Moment) {
	due, delays := p.send(t, cost)
	return due.Add(delays.Total())
}

// send is work. It gives when the job would end, but for its delays.
func (p *pool) send(t *loop.Task, cost time.Duration) (due loop.Moment, delays loop.Delays) {
	if p.freeAt == nil {
		p.warmUp.use(firstJob)
		p.freeAt = slices.Repeat([]loop.Moment{p.Clock.Now().Add(p.warmUp.costs.threadStart)}, p.size())
	}
	thread, start := p.firstFreeThread()
	spread := int(cost / 4 / time.Millisecond)
	due = p.Clock.Expect(start.Add(cost), loop.Range{Early: spread, Late: 2 * spread}, func() model.Fact {
		return model.NewFact("cause.result-of", t.Placed())
	})
	delays = p.Chooser.Operations.Begin(p.Thread, t, model.PoolJob, due)
	p.freeAt[thread] = due.Add(delays.Total())
	p.unpolled = append(p.unpolled, p.addJob(t, "poll", p.freeAt[thread]))
	return due, delays
}

// firstFreeThread tells which thread takes the next job, and when.
func (p *pool) firstFreeThread() (thread int, start loop.Moment) {
	now, freeAt := p.Clock.Now(), p.freeAt
	if idle := slices.IndexFunc(freeAt, func(free loop.Moment) bool { return !p.Clock.Before(now, free) }); idle >= 0 {
		return idle, now
	}
	for i := range freeAt {
		if p.Clock.Before(freeAt[i], freeAt[thread]) {
			thread = i
		}
	}
	return thread, freeAt[thread]
}

// arriveAt runs a task in the first poll phase after a Moment, as for a response from the network.
func (p *pool) arriveAt(t *loop.Task, done loop.Moment) *poolJob {
	return p.addJob(t, "simulated", done.Add(p.Chooser.Operations.Begin(p.Thread, t, model.Response, done).Total()))
}

// addKnownResult runs a task in the very next poll phase, ahead of the pool's own results of that instant.
func (p *pool) addKnownResult(t *loop.Task) {
	job := p.addJob(t, "poll", p.Clock.Now())
	job.number = 0
	p.jobs.Put(job)
}

func (p *pool) addJob(t *loop.Task, tag string, done loop.Moment) *poolJob {
	if p.count == 0 {
		p.jobs.Less = p.finishesFirst
	}
	p.count++
	job := &poolJob{task: t, done: done, number: p.count}
	p.jobs.Put(job)
	t.Tag = tag
	p.Wait(t, 0, true)
	return job
}

// size is how many threads the pool starts with. Until its first job, a program can still choose.
func (p *pool) size() int {
	if p.policy.fixedSize || !p.Library.Loaded("process/members") && len(p.Input.Env) == 0 {
		return defaultThreads
	}
	setting := p.Library.Require("process/members").Method("member", p.VM.String("env")).Get("UV_THREADPOOL_SIZE")
	if setting.IsUndefined() {
		return defaultThreads
	}
	size, _ := strconv.Atoi(setting.String())
	return max(1, min(size, mostThreads))
}

func (p *pool) finishesFirst(a, b *poolJob) bool {
	return p.Clock.Precedes(a.done, b.done, a.number < b.number)
}

// finishedJobs takes the jobs that are done by now, in the order they finished, but none past the
// first `known` that were sent.
func (p *pool) finishedJobs(known int) (tasks []*loop.Task) {
	jobs := &p.jobs
	p.unpolled = p.unpolled[:0]
	if jobs.Len() == 0 {
		return nil
	}
	p.warmUp.pay(model.NewFact("cause.poll"))
	now := p.Clock.Read(model.NewFact("cause.before-poll"))
	for jobs.Len() > 0 && jobs.First().number <= known && !p.Clock.Before(now, jobs.First().done) {
		tasks = append(tasks, jobs.First().task)
		jobs.Remove(jobs.First())
	}
	return tasks
}
