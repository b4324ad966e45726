package model

import (
	"sort"
	"time"
)

// ThreadID names a thread within one trace. Workers count up from 1 in order of creation.
type ThreadID uint16

// MainThread is the thread that a run starts with.
const MainThread ThreadID = 0

// MostWorkers is how many Workers one run may start.
const MostWorkers = 500

// Name names the thread in a fact: "Worker 2".
func (id ThreadID) Name() Fact {
	if id == MainThread {
		return NewFact("thread.main")
	}
	return NewFact("thread.worker", Number(id))
}

// threadRecord is what each thread has to itself.
type threadRecord struct {
	created int32
	queues  [QueueCount]queueHistory
	moves   *column[moveRecord] // the main thread's are among the trace's
	tallies []tally             // one for each tallyEvery of those, from none
	peaks   peaks
	turns   column[int32] // the first step of each turn
	stints  []int32       // its own among the trace's
}

// stint is a stretch of one thread's steps. It ends where the next begins.
type stint struct {
	first  int32
	thread ThreadID
}

// Thread is one thread's part of a trace. Each has its own queues, call stack and clock.
type Thread struct {
	ID      ThreadID
	Created int // the step that started it

	trace  *Trace
	record *threadRecord
}

// Threads lists the threads that have been started so far, the main one first.
func (t *Trace) Threads() (all []Thread) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for id := range t.threads {
		all = append(all, t.thread(ThreadID(id)))
	}
	return all
}

// Thread gives a thread that has been started.
func (t *Trace) Thread(id ThreadID) Thread {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.thread(id)
}

func (t *Trace) thread(id ThreadID) Thread {
	return Thread{id, int(t.threads[id].created), t, t.threads[id]}
}

func (t *Trace) threadAt(i int) ThreadID {
	if len(t.stints) == 1 {
		return MainThread
	}
	return t.stints[sort.Search(len(t.stints), func(n int) bool { return int(t.stints[n].first) > i })-1].thread
}

// Latest gives the thread's last step up to and including step i, or Never.
func (th Thread) Latest(i int) int {
	th.trace.mu.RLock()
	defer th.trace.mu.RUnlock()
	return th.trace.latestOf(th.record, i)
}

func (t *Trace) latestOf(thread *threadRecord, i int) int {
	n := t.stintsUpTo(thread, i)
	if n == 0 {
		return Never
	}
	if next := int(thread.stints[n-1]) + 1; next < len(t.stints) {
		return min(i, int(t.stints[next].first)-1)
	}
	return i
}

// Next gives the thread's first recorded step after step i, or Never.
func (th Thread) Next(i int) int {
	t := th.trace
	t.mu.RLock()
	defer t.mu.RUnlock()
	next := i + 1
	if t.threadAt(next) != th.ID {
		n := t.stintsUpTo(th.record, next)
		if n == len(th.record.stints) {
			return Never
		}
		next = int(t.stints[th.record.stints[n]].first)
	}
	if next >= t.length {
		return Never
	}
	return next
}

func (t *Trace) stintsUpTo(thread *threadRecord, i int) int {
	return sort.Search(len(thread.stints), func(n int) bool { return int(t.stints[thread.stints[n]].first) > i })
}

// StepAt gives the thread's last step that began before a time on its clock, or else the step that started it.
func (th Thread) StepAt(at time.Duration) int {
	t := th.trace
	t.mu.RLock()
	defer t.mu.RUnlock()
	reached := sort.Search(t.length, func(i int) bool {
		own := t.latestOf(th.record, i)
		return own != Never && t.steps.record(own).time >= at
	})
	return max(th.Created, t.latestOf(th.record, reached-1))
}

// Previous gives the step that the thread of step i took before it, or i if there is none.
func (t *Trace) Previous(i int) int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.previous(i)
}

func (t *Trace) previous(i int) int {
	if len(t.stints) == 1 {
		return max(0, i-1)
	}
	if before := t.latestOf(t.threads[t.threadAt(i)], i-1); before != Never {
		return before
	}
	return i
}

// AddThread notes that the open step starts a Worker.
func (r Recorder) AddThread() {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.threads = append(r.t.threads, &threadRecord{created: int32(r.Open()), moves: &column[moveRecord]{}, tallies: []tally{{}}})
}
