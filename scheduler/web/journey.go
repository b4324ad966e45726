package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// scriptTrip is how long a script or an image usually takes to come.
const scriptTrip = 4 * time.Millisecond

var ruleHop = model.NewRule("browser.hop")

// A journey is what something must wait for: trips over the network, or else hops through the task queue.
type journey struct{ trips, hops int }

// hops are the tasks that a vendor spends on each thing that needs no network, before the task that delivers it.
type hops struct {
	script, inlineModule, importingModule, module, image, knownImage, link int
}

// send queues a task at the end of its journey.
func (q *taskQueue) send(t *task, way journey) {
	switch {
	case way.trips > 0:
		at := t.At
		q.expect(t, q.loop.Clock.Expect(q.loop.Clock.Now().Add(time.Duration(way.trips)*scriptTrip), loop.Range{Early: 3, Late: 20},
			func() model.Fact { return model.NewFact("browser.cause.download", q.loop.Source.Where(at)) }))
	case way.hops > 0:
		if !t.unseen {
			q.loop.Wait(t.Task, 0, true)
		}
		q.hop(t, way.hops)
	default:
		q.queue(t)
	}
}

func (q *taskQueue) hop(t *task, left int) {
	q.queue(unseenTask(func() {
		if left > 1 {
			q.hop(t, left-1)
			return
		}
		if !t.unseen {
			q.loop.Steps.Event(ruleHop, model.NewFact("browser.ready", model.Term(t.Name)))
		}
		q.queue(t)
	}))
}

func unseenTask(do func()) *task { return &task{Task: &loop.Task{Do: do}, unseen: true} }
