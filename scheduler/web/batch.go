package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// longestBatch is how long a batch of timers may keep other tasks waiting.
const longestBatch = 4 * time.Millisecond

var ruleBatchBreaks = model.NewRule("firefox.batch-breaks")

// timerBatch gives due timers one shared place in the task queue. It stays empty for a vendor that does not batch them.
type timerBatch struct {
	open    int64 // the place that newly due timers join, or 0
	running int64 // timers up to this place belong to the batch being run; 0 if there is none
	began   time.Duration
	// These list the queued timers, the other ordinary tasks, and the scheduler tasks that are not in the background.
	timers, others, posted taskList
}

// taskList is a list of queued tasks, which drops those that have left the queue as it comes to them.
type taskList struct{ loop.FIFO[*task] }

func (l *taskList) first() *task {
	for ; l.Len() > 0; l.Pop() {
		if l.Peek().InHeap() {
			return l.Peek()
		}
	}
	return nil
}

func (l *taskList) add(t *task) {
	l.first()
	l.Push(t)
}

// admit is told of each task that is about to be queued.
func (batch *timerBatch) admit(t *task) {
	switch {
	case t.isTimer && batch.open != 0:
		t.place = batch.open
		batch.timers.add(t)
	case t.isTimer:
		batch.open = t.place
		batch.timers.add(t)
	case t.priority == normal:
		batch.others.add(t)
	}
	if t.isPosted && t.priority >= normal {
		batch.posted.add(t)
	}
}

// start is told of each task that starts. The first timer of a batch closes it to later ones.
func (batch *timerBatch) start(t *task, now time.Duration) {
	switch {
	case t.isTimer && t.place > batch.running:
		batch.running, batch.open, batch.began = max(batch.open, t.place), 0, now
	case !t.isTimer && t.priority == normal && t.place > batch.open:
		batch.open = 0 // its timers were all cancelled, and its turn has passed
	}
}

// limitBatch follows each timer, and breaks off its batch if it must. The rest of the batch joins
// the next, so the tasks in between go first. It is they that move, as each need do so only once.
func (q *taskQueue) limitBatch() {
	batch := &q.batch
	next := batch.timers.first()
	if next == nil || next.place > batch.running || batch.posted.first() == nil && q.loop.Clock.Now().At-batch.began < longestBatch {
		return
	}
	shown := false
	for t := batch.others.first(); t != nil && (batch.open == 0 || t.place < batch.open); t = batch.others.first() {
		if !shown && !t.unseen {
			q.loop.Steps.Event(ruleBatchBreaks, model.NewFact("browser.batch-breaks", t.Titled()))
			shown = true
		}
		batch.others.Pop().place = next.place - 1
		q.rank(t)
	}
	if batch.open == 0 {
		batch.open = batch.running
	}
	batch.running = 0
}
