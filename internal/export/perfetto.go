package export

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// event is one record of the Trace Event Format.
type event struct {
	Name      string
	Category  string
	Type      string
	Timestamp int64
	Duration  int64
	Thread    int
	FlowID    model.TaskID
	Binding   string
	Scope     string
	Args      eventArgs
}

type eventArgs struct {
	Name string
	Step int
	Why  string
}

// Each lane is a thread. A queue's lane is scriptLane plus the queue. Each Worker has two more after those.
const (
	phaseLane = iota + 1
	consoleLane
	scriptLane
)

// workerLane is for a Worker's phases, and the next for its tasks.
func workerLane(id model.ThreadID) int { return scriptLane + int(model.QueueCount) + 2*int(id) }

func (d document) perfetto() {
	w := d.newJSONWriter()
	w.field("{", "displayTimeUnit", "ms")
	w.list("traceEvents", func() {
		w.nameLanes()
		w.events()
	})
	w.write("}\n")
}

func (w *jsonWriter) event(e event) {
	o := w.element().text("name", e.Name).textIf("cat", e.Category).text("ph", e.Type).int("ts", e.Timestamp).intIf("dur", e.Duration).
		int("pid", 1).int("tid", int64(e.Thread)).intIf("id", int64(e.FlowID)).textIf("bp", e.Binding).textIf("s", e.Scope)
	if args := e.Args; args != (eventArgs{}) {
		o = o.open("args", '{').textIf("name", args.Name).intIf("step", int64(args.Step)).textIf("why", args.Why).close('}')
	}
	w.end(o)
}

func (w *jsonWriter) nameLanes() {
	name := func(lane int, title string) {
		w.event(event{Name: "thread_name", Type: "M", Thread: lane, Args: eventArgs{Name: title}})
	}
	w.event(event{Name: "process_name", Type: "M", Thread: phaseLane, Args: eventArgs{Name: w.title()}})
	name(phaseLane, words.Say("export.perfetto.phase"))
	name(consoleLane, words.Say("export.perfetto.console"))
	name(scriptLane, words.Say("export.perfetto.script"))
	for _, q := range w.trace.Runtime.Queues {
		if q != model.Waiting {
			name(scriptLane+int(q), words.QueueTitle(q))
		}
	}
	for _, worker := range w.trace.Threads()[1:] {
		name(workerLane(worker.ID), words.Say("thread.on", worker.ID.Name(), model.NewFact("export.perfetto.phase")))
		name(workerLane(worker.ID)+1, words.Of(worker.ID.Name()))
	}
}

// events writes a slice for each stretch of steps in one phase or one task, and a mark for each line.
func (w *jsonWriter) events() {
	// For each thread, the first steps of the open slices, and the step before.
	threads := make([]struct{ phase, task, last model.Step }, len(w.trace.Threads()))
	for r := range w.rows() {
		open := &threads[r.Thread]
		if open.last.Thread != r.Thread { // it is the Worker's first
			open.phase = r.Step
		}
		if r.Index == 0 || r.Phase != open.phase.Phase || r.Turn != open.phase.Turn {
			w.phaseSlice(open.phase, timestamp(r.Step))
			open.phase = r.Step
		}
		if r.Task != open.task.Task {
			w.taskSlice(open.task, timestamp(r.Step))
			open.task = r.Step
		}
		for _, line := range r.lines {
			w.event(event{
				Name: words.Line(line), Category: line.Stream.String(), Type: "i", Scope: "t",
				Timestamp: timestamp(r.Step), Thread: consoleLane, Args: eventArgs{Step: r.Index + 1},
			})
		}
		open.last = r.Step
	}
	for id, open := range threads {
		if int(open.last.Thread) == id {
			w.phaseSlice(open.phase, timestamp(open.last)+1)
			w.taskSlice(open.task, timestamp(open.last)+1)
		}
	}
}

func (w *jsonWriter) phaseSlice(first model.Step, end int64) {
	lane := phaseLane
	if first.Thread != model.MainThread {
		lane = workerLane(first.Thread)
	}
	if start := timestamp(first); end > start {
		w.event(event{
			Name: first.Phase.String(), Category: "phase", Type: "X", Timestamp: start, Duration: end - start, Thread: lane,
		})
	}
}

// taskSlice writes a task's slice, and an arrow to it from its cause.
func (w *jsonWriter) taskSlice(first model.Step, end int64) {
	if first.Task == model.NoTask {
		return
	}
	task, start := w.trace.Task(first.Task), timestamp(first)
	w.event(event{
		Name: words.Of(words.Name(task)), Category: "task", Type: "X", Timestamp: start, Duration: end - start, Thread: lane(task),
		Args: eventArgs{Step: first.Index + 1, Why: words.Of(first.Rule)},
	})
	if cause, parent := w.trace.Cause(task.ID); parent != model.NoTask && first.Index == task.Started {
		flow := event{Name: "cause", Category: "flow", FlowID: task.ID}
		flow.Type, flow.Timestamp, flow.Thread = "s", timestamp(w.trace.Step(cause)), lane(w.trace.Task(parent))
		w.event(flow)
		flow.Type, flow.Timestamp, flow.Thread, flow.Binding = "f", start, lane(task), "e"
		w.event(flow)
	}
}

func lane(task model.Task) int {
	if task.Thread != model.MainThread {
		return workerLane(task.Thread) + 1
	}
	return scriptLane + int(task.Queue)
}

// timestamp is virtual time in microseconds, plus one for each earlier step, so that steps that
// take no time still have a width and an order.
func timestamp(step model.Step) int64 { return step.Time.Microseconds() + int64(step.Index) }
