package scheduler_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

func TestPanesShowWhatTheRuntimeHolds(t *testing.T) {
	paths := recordedPaths(t)
	for _, runtime := range scheduler.Runtimes() {
		t.Run(runtime.Name, func(t *testing.T) {
			t.Parallel()
			check := func(path string, in scheduler.Input) {
				if fault := checkHoldings(t, in); fault != "" {
					t.Errorf("%s: %s", path, fault)
				}
			}
			for _, path := range paths {
				if wasRecordedOn(path, runtime) {
					check(path, recordedInput(t, runtime.Name, path))
				}
			}
			for _, preset := range presets.All() {
				if wasRecordedOn("../testdata/presets/"+preset.File, runtime) {
					check(preset.File, tracetest.Named(t, runtime.Name, preset.File, preset.Source))
				}
			}
		})
	}
}

// disturbances change a queue while the loop is working through it.
var disturbances = map[string]string{
	"post to the port being emptied": `const { port1, port2 } = new (require('worker_threads').MessageChannel)()
		let count = 0
		port1.on('message', () => {
			if (++count < 3) port2.postMessage(1); else port1.close()
			console.log(count)
		})
		port2.postMessage(1); port2.postMessage(2)`,
	"stop listening to the port being emptied": `const { port1, port2 } = new (require('worker_threads').MessageChannel)()
		port1.once('message', () => console.log('first'))
		port2.postMessage(1); port2.postMessage(2); port2.postMessage(3)
		setTimeout(() => { port1.on('message', console.log); setTimeout(() => port1.close(), 5) }, 5)`,
	"unref due timers": `setTimeout(() => { third.unref(); second.unref(); console.log(1) }, 1)
		const second = setTimeout(console.log, 1), third = setTimeout(console.log, 2)
		for (const delay of [1, 2, 3, 50]) setTimeout(console.log, delay)
		for (const end = Date.now() + 10; Date.now() < end;);`,
	"refresh a due timer": `setTimeout(() => { second.refresh(); console.log(1) }, 1)
		const second = setTimeout(console.log, 1)
		setTimeout(console.log, 1)`,
	"outlast later timers": `setTimeout(() => { for (const end = Date.now() + 10; Date.now() < end;); setTimeout(console.log, 1) }, 1)
		for (const delay of [5, 5, 7, 2]) setTimeout(console.log, delay)`,
	"close in the close phase": `const net = require('net')
		const server = net.createServer((end) => end.destroy().on('close', () => { client.destroy(); setImmediate(() => server.close()) }))
		const client = net.connect(server.listen(8000).address().port).on('close', console.log).on('error', console.log)`,
}

func TestPanesShowWhatTheRuntimeHoldsWhenDisturbed(t *testing.T) {
	for _, runtime := range scheduler.Runtimes() {
		if runtime.Browser {
			continue
		}
		for name, code := range disturbances {
			if fault := checkHoldings(t, pastedInput(t, runtime.Name, code)); fault != "" {
				t.Errorf("%s, %s: %s", runtime.Name, name, fault)
			}
		}
	}
}

// recordedInput gives a program as it was recorded: on Deno, beside a package.json that makes it CommonJS.
func recordedInput(t *testing.T, runtime, path string) scheduler.Input {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	name := filepath.Base(path)
	if runtime != "deno" {
		return tracetest.Named(t, runtime, name, string(text))
	}
	folder := tracetest.Folder(t, map[string]string{name: string(text), "package.json": `{"type":"commonjs"}`})
	return tracetest.Open(t, runtime, filepath.Join(folder, name))
}

// readings has what the runtime held as each step ended.
type readings []loop.Holdings

func (r *readings) PromiseFreed(engine.PromiseID) {}
func (r *readings) Ended(t *loop.Thread)          { *r = append(*r, t.Holdings()) }
func (r *readings) StepBegan(t *loop.Thread, step int) {
	if step > 0 {
		*r = append(*r, t.Holdings())
	}
}

// checkHoldings gives the first step at which a pane differs from the structure behind it.
func checkHoldings(t *testing.T, in scheduler.Input) string {
	var held readings
	in.Limits.Time = -1
	trace, err := scheduler.Observe(t.Context(), in, &held)
	if err != nil {
		t.Fatal(err)
	}
	if end, _ := trace.End(); end.Reason == model.Faulted {
		return words.Of(end.Message)
	}
	audits := make([]audit, len(trace.Threads()))
	for i, holdings := range held {
		thread := trace.Step(i).Thread
		a := &audits[thread]
		if a.trace = trace; i+1 < trace.Len() && trace.Step(i+1).Thread != thread {
			a.goTo(i)
			continue // the reading is of the next step's thread
		}
		if fault := a.check(i, holdings); fault != "" {
			return fmt.Sprintf("after step %d (%s): %s", i, words.Describe(trace, i, nil), fault)
		}
	}
	return ""
}

// audit goes through a trace's steps in order.
type audit struct {
	trace *model.Trace
	index int
	step  model.Step
	// timersNow is the time that the timers phase goes by, and 0 outside one.
	timersNow time.Duration
	// messagesFound is the latest step at which the loop looked at a port.
	messagesFound int
	// found has the messages of those looks. A task's own record tells only of the last time that it was queued.
	found []model.TaskID
	// repeats counts the steps of each statement in the running task.
	repeats map[model.Span]int
}

const shownRepeats = 50

func (a *audit) goTo(i int) {
	a.index, a.step = i, a.trace.Step(i)
	if a.step.Kind == model.KindStart || a.repeats == nil {
		a.repeats = map[model.Span]int{}
	} else if a.step.Kind == model.KindStatement {
		a.repeats[a.step.At]++
	}
	if a.step.Phase != model.PhaseTimers {
		a.timersNow = 0
	} else if a.step.Kind == model.KindPhase {
		a.timersNow = a.step.Time.Truncate(time.Millisecond)
	}
	if a.step.Rule.ID() == "poll.messages" {
		a.messagesFound = i
		for _, move := range a.trace.Snapshot(i, everything).Moves {
			a.found = append(a.found, move.Task.ID)
		}
	}
}

func (a *audit) check(i int, holdings loop.Holdings) string {
	a.goTo(i)
	moving, newJobs := a.moving()
	var want, got [model.QueueCount][]model.TaskID
	for _, q := range a.trace.Runtime.Queues {
		for place, entry := range a.trace.Queue(i, q, everything).Head {
			if entry.Started == i+1 && (place > 0 || !q.IsRunnable()) && entry.Name != model.NameWorkerScript {
				return fmt.Sprintf("%s runs next, from place %d of %v", a.name(entry.ID), place+1, q)
			}
			if !slices.Contains(moving, entry.ID) && !a.isBetweenHops(entry.Task, q) && !a.isOnItsWay(entry.Task, q) {
				got[q] = append(got[q], entry.ID)
			}
		}
	}
	due := map[model.TaskID]time.Duration{}
	for _, held := range holdings {
		if held.Task == nil && newJobs > 0 {
			newJobs--
			continue
		}
		if held.Task == nil || held.Task.ID() == model.NoTask {
			return fmt.Sprintf("%v holds a task that is not shown", held.Queue)
		}
		if id := held.Task.ID(); !slices.Contains(moving, id) {
			q := a.paneOf(held)
			if a.isOnItsWay(a.trace.Task(id), q) {
				continue
			}
			want[q], due[id] = append(want[q], id), held.Due
			if q == model.Waiting && a.trace.Task(id).Due != held.Due {
				return fmt.Sprintf("%s is due at %v, not %v", a.name(id), held.Due, a.trace.Task(id).Due)
			}
		}
	}
	// Waiting is no queue: it shows the earliest time first, and then what has no time, oldest first.
	const never = time.Duration(1 << 62)
	slices.SortFunc(want[model.Waiting], func(x, y model.TaskID) int {
		return cmp.Or(cmp.Compare(cmp.Or(due[x], never), cmp.Or(due[y], never)), cmp.Compare(x, y))
	})
	for q := range model.QueueCount {
		if !slices.Equal(got[q], want[q]) {
			return fmt.Sprintf("%v shows %v, and the runtime holds %v", q, a.names(got[q]), a.names(want[q]))
		}
	}
	return ""
}

// moving tells what the next step was opened to show: the move of some tasks, or the jobs that the engine queued at an
// await or a return. The runtime has begun that already, so it is checked as that step ends.
func (a *audit) moving() (tasks []model.TaskID, newJobs int) {
	if a.index+1 == a.trace.Len() {
		return nil, 0
	}
	next, folded := a.trace.Step(a.index+1), a.step.Kind == model.KindFold
	for next.Kind == model.KindFold && next.Index+1 < a.trace.Len() { // a fold is recorded only as the step after it opens
		next, folded = a.trace.Step(next.Index+1), true
	}
	switch {
	case next.Kind == model.KindStart:
		return []model.TaskID{next.Task}, 0
	case next.Kind == model.KindStatement && !folded && a.repeats[next.At] < shownRepeats: // else it ends a fold too short to show
		return nil, 0
	}
	for _, move := range a.trace.Snapshot(next.Index, everything).Moves {
		if tasks = append(tasks, move.Task.ID); move.To == model.Microtasks {
			newJobs++
		}
	}
	if next.Kind == model.KindPhase || next.Kind == model.KindEvent {
		return tasks, 0
	}
	return tasks[:min(1, len(tasks))], newJobs
}

// paneOf gives the pane that should show a task. These are all the cases in which that is not its structure's own.
func (a *audit) paneOf(held loop.Held) model.Queue {
	task := a.trace.Task(held.Task.ID())
	queued := task.Queued != model.Never && task.Queued <= a.index
	switch held.Queue {
	case model.Timers: // shows those that were due as this phase began, or when Node 10 read the clock again
		joined := queued && a.queuedBy(task, "node10.timer-joins-phase") && held.Reached <= a.step.Time
		if held.Reached > a.timersNow && !joined {
			return model.Waiting
		}
	case model.IO: // a message to the port that is being emptied waits until the loop looks at that port again
		if task.Name == "message" && task.Created > a.messagesFound || a.isOnItsWay(task, model.Waiting) && !queued && !slices.Contains(a.found, task.ID) {
			return model.Waiting
		}
	case model.Pending: // shares poll's pane where it has no phase of its own
		if !slices.Contains(a.trace.Runtime.Queues, model.Pending) {
			return model.IO
		}
	case model.Close: // a handle that closes in the close phase is in line only once the next one begins
		if a.trace.Step(task.Created).Phase == model.PhaseClose && !queued {
			return model.Waiting
		}
	}
	return held.Queue
}

// isOnItsWay reports whether a task waits for another thread, which may still hold it.
func (a *audit) isOnItsWay(task model.Task, q model.Queue) bool {
	return q == model.Waiting && (a.trace.Step(task.Created).Thread != task.Thread || task.Name == "Atomics.waitAsync")
}

// isBetweenHops reports whether only one of the browser's own unseen tasks holds a task, and will queue it.
func (a *audit) isBetweenHops(task model.Task, q model.Queue) bool {
	return q == model.Waiting && task.Due == 0 && a.queuedBy(task, "browser.hop")
}

func (a *audit) queuedBy(task model.Task, rule string) bool {
	return task.Queued != model.Never && a.trace.Step(task.Queued).Rule.ID() == rule
}

func (a *audit) names(ids []model.TaskID) (names []string) {
	for _, id := range ids[:min(len(ids), 8)] {
		names = append(names, a.name(id))
	}
	return names
}

func (a *audit) name(id model.TaskID) string {
	return fmt.Sprintf("%d:%s", id, words.Of(a.trace.Task(id).Placed()))
}
