package node

import (
	"slices"
	"strconv"
	"time"

	"github.com/evtui/evtui/scheduler/loop"
)

const defaultThreads, mostThreads = 4, 1024

// pool is the thread pool that does the work of fs and of async crypto.
type pool struct {
	jobs     loop.Heap[*poolJob] // unfinished, or finished and not yet seen by poll
	freeAt   []loop.Moment       // for each thread; nil until the first job
	count    int
	unpolled []*poolJob // sent since the last poll
	// direct holds the tasks that are plain callbacks, on a runtime where most results settle a promise.
	direct map[*loop.Task]bool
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
func (h *host) work(t *loop.Task, cost time.Duration) (done loop.Moment) {
	p := &h.pool
	if p.freeAt == nil {
		h.use(firstJob)
		p.freeAt = slices.Repeat([]loop.Moment{h.Now().Add(h.flavor.costs.threadStart)}, h.poolSize())
	}
	thread, start := h.firstFreeThread()
	spread := int(cost / 4 / time.Millisecond)
	p.freeAt[thread] = h.Expect(start.Add(cost), loop.Range{Early: spread, Late: 2 * spread}, func() string {
		return "the result of " + t.String()
	})
	p.unpolled = append(p.unpolled, h.addJob(t, "poll", p.freeAt[thread]))
	return p.freeAt[thread]
}

// firstFreeThread tells which thread takes the next job, and when.
func (h *host) firstFreeThread() (thread int, start loop.Moment) {
	now, freeAt := h.Now(), h.pool.freeAt
	if idle := slices.IndexFunc(freeAt, func(free loop.Moment) bool { return !h.Before(now, free) }); idle >= 0 {
		return idle, now
	}
	for i := range freeAt {
		if h.Before(freeAt[i], freeAt[thread]) {
			thread = i
		}
	}
	return thread, freeAt[thread]
}

// arriveAt runs a task in the first poll phase after a Moment, as for a response from the network.
func (h *host) arriveAt(t *loop.Task, done loop.Moment) *poolJob {
	return h.addJob(t, "simulated", done)
}

// addKnownResult runs a task in the very next poll phase, ahead of the pool's own results of that instant.
func (h *host) addKnownResult(t *loop.Task) {
	job := h.addJob(t, "poll", h.Now())
	job.number = 0
	h.pool.jobs.Put(job)
}

func (h *host) addJob(t *loop.Task, tag string, done loop.Moment) *poolJob {
	p := &h.pool
	if p.count == 0 {
		p.jobs.Less = h.finishesFirst
	}
	p.count++
	job := &poolJob{task: t, done: done, number: p.count}
	p.jobs.Put(job)
	t.Tag = tag
	h.Wait(t, 0, true)
	return job
}

// poolSize is how many threads the pool starts with. Until its first job, a program can still choose.
func (h *host) poolSize() int {
	if h.flavor.fixedPool || !h.Loaded("process/members") {
		return defaultThreads
	}
	setting := h.Require("process/members").Method("member", h.VM.String("env")).Get("UV_THREADPOOL_SIZE")
	if setting.IsUndefined() {
		return defaultThreads
	}
	size, _ := strconv.Atoi(setting.String())
	return max(1, min(size, mostThreads))
}

func (h *host) finishesFirst(a, b *poolJob) bool {
	return h.Precedes(a.done, b.done, a.number < b.number)
}

// finishedJobs takes the jobs that are done by now, in the order they finished, but none past the
// first `known` that were sent.
func (h *host) finishedJobs(known int) (tasks []*loop.Task) {
	jobs := &h.pool.jobs
	h.pool.unpolled = h.pool.unpolled[:0]
	if jobs.Len() == 0 {
		return nil
	}
	h.payForWarmUp("the poll for I/O")
	now := h.ReadClock("before the loop polled for I/O")
	for jobs.Len() > 0 && jobs.First().number <= known && !h.Before(now, jobs.First().done) {
		tasks = append(tasks, jobs.First().task)
		jobs.Remove(jobs.First())
	}
	return tasks
}
