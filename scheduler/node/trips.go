package node

import (
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// An effect is what a job does on its thread, which comes before its callback does.
type effect struct {
	at        time.Duration
	work      loop.Callback
	operation int // its number in the journal
	done      bool
}

// trips takes the library's operations to the thread pool.
type trips struct {
	*loop.Thread
	pool *pool

	effects  loop.FIFO[*effect] // of the file jobs that have not yet touched the file system, soonest first
	applying *effect
	// direct holds the tasks that are plain callbacks, on a runtime where most results settle a promise.
	direct map[*loop.Task]bool
}

// send is host.poolJob(api, stage, cost, subject, work, callback, continues, firstStep): one trip to the thread pool.
func (tr *trips) send(c engine.Call) {
	api, stage := c.Arg(0).String(), c.Arg(1).String()
	name := api[strings.LastIndexByte(api, '.')+1:]
	// Jobs that run side by side slow each other a little, so equal ones do not end at the same instant.
	cost := milliseconds(c.Arg(2))
	cost += cost / 100 * time.Duration(min(tr.pool.jobs.Len(), defaultThreads-1))
	e, callback := &effect{work: loop.Hold(c.Arg(4)), operation: model.None}, loop.Hold(c.Arg(5))
	t := tr.NewTask(name, c.Arg(3), func() {
		tr.applyUntil(e.at - 1)
		tr.apply(e)
		callback.CallLast(tr.VM)
	})
	if !strings.EqualFold(name, stage) {
		t.Stage = stage
	}
	if c.Arg(6).Bool() {
		t.CarryOn(tr.Running())
	}
	if slices.ContainsFunc(tr.pool.policy.directResults, func(prefix string) bool { return strings.HasPrefix(api, prefix) }) {
		tr.direct[t] = true
	}
	if cost < 0 { // the answer is known without a thread
		tr.pool.addKnownResult(t)
		return
	}
	if tr.pool.policy.splitsFileJobs && strings.HasSuffix(stage, "and close") &&
		tr.Chooser.Toss(func() model.Fact { return model.NewFact("cause.second-trip", t.Placed()) }) {
		second := t.Again()
		t.Do = func() { tr.pool.work(second, tripCost) }
	}
	due, delays := tr.pool.send(t, tripCost+cost)
	e.at, e.operation = due.At+delays.Slow+delays.Midway, delays.Entry
	if delays.Midway > 0 && c.Arg(7).IsFunction() {
		tr.expect(&effect{at: e.at - delays.Midway, work: loop.Hold(c.Arg(7)), operation: e.operation})
	}
	if delays.Entry != model.None {
		entry := &tr.Chooser.Operations.Journal.Operations[delays.Entry]
		entry.Continues, entry.HasSteps = c.Arg(6).Bool(), c.Arg(7).IsFunction()
	}
	if cost == 0 {
		tr.expect(e)
	}
}

func (tr *trips) expect(e *effect) {
	tr.effects.Push(e)
	all := tr.effects.Items()
	for i := len(all) - 1; i > 0 && all[i-1].at > e.at; i-- {
		all[i-1], all[i] = e, all[i-1]
	}
}

func (tr *trips) apply(e *effect) {
	all := &tr.effects
	if !e.done {
		e.done, tr.applying = true, e
		e.work.CallLast(tr.VM)
		tr.applying = nil
	}
	for all.Len() > 0 && all.Peek().done {
		all.Pop()
	}
}

// catchUp lets the main thread see what the pool has done by now, though no callback has said so yet.
func (tr *trips) catchUp() { tr.applyUntil(tr.Clock.Now().At) }

func (tr *trips) applyUntil(at time.Duration) {
	for all := &tr.effects; tr.applying == nil && all.Len() > 0 && all.Peek().at <= at; {
		tr.apply(all.Peek())
	}
}
