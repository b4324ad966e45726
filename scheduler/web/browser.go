// Package web models a browser's event loop and one page in it. The loop is the HTML standard's;
// each vendor is a set of the choices that the standard leaves open.
package web

import (
	"embed"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

//go:embed js
var library embed.FS

var ruleSleep = model.NewRule("browser.sleep")

// shortestSleep is the least wait that is worth a step of its own.
const shortestSleep = 750 * time.Microsecond

// browser is the event loop: it picks what runs next.
type browser struct {
	loop   *loop.Thread
	runner *runner
	tasks  *taskQueue
	timers *timers
	frames *frames
	idle   *idle
	clicks *clicks
}

// newRuntime makes a browser of a vendor's choices.
func newRuntime(about model.Runtime, v *profile) loop.Runtime {
	about.Browser = true
	about.Phases = []model.Phase{model.PhaseTask, model.PhaseMicrotasks, model.PhaseRender, model.PhaseIdle}
	about.Queues = []model.Queue{model.Microtasks, model.Tasks, model.Frames, model.Waiting}
	return loop.Runtime{Runtime: about, Has: v.names.Has, Main: func(l *loop.Thread) model.End {
		l.Scripts.Dialect = source.Dialect{Default: source.Script}
		l.Library.Add(library)
		play(l, v)
		return model.End{}
	}}
}

// play puts a browser together, and runs it until nothing is left to do. Each part knows only those made before it.
func play(l *loop.Thread, v *profile) {
	shared := common.Install(l, &v.manners)
	document := &document{loop: l, state: loading}
	errors := &errorReporter{loop: l, profile: v, shared: shared}
	runner := &runner{loop: l, errors: errors}
	tasks := &taskQueue{loop: l, profile: v, runner: runner}
	timers := &timers{loop: l, profile: v, tasks: tasks}
	frames := &frames{loop: l, profile: v, runner: runner, tasks: tasks, document: document, restyler: &restyler{loop: l, document: document}}
	idle := &idle{loop: l, profile: v, tasks: tasks, frames: frames}
	clicks := &clicks{loop: l, profile: v, tasks: tasks, document: document}
	rejections := &rejections{loop: l, errors: errors, tasks: tasks}
	scripts := &scripts{loop: l, profile: v, runner: runner, document: document, bundler: &bundler{loop: l}}
	page := &page{loop: l, profile: v, tasks: tasks, document: document, scripts: scripts, fetching: 1}
	parser := &parser{loop: l, profile: v, runner: runner, tasks: tasks, document: document, scripts: scripts, page: page}
	ports := &ports{loop: l, profile: v, tasks: tasks}
	for _, part := range [...]interface{ install() }{
		&window{loop: l, profile: v, shared: shared, document: document},
		&treeBinding{loop: l, tasks: tasks, frames: frames, document: document},
		&messages{loop: l, profile: v, tasks: tasks, document: document, page: page},
		&network{loop: l, tasks: tasks},
		&navigation{loop: l, profile: v, runner: runner, tasks: tasks},
		&taskScheduler{loop: l, profile: v, tasks: tasks},
		&workers{loop: l, profile: v, tasks: tasks, errors: errors},
		errors, runner, tasks, timers, frames, idle, clicks, scripts, page, ports,
	} {
		part.install()
	}
	if l.Observed() {
		l.Holder = holder{tasks, frames, idle, page, ports}
	}
	l.OnRejection = rejections.track
	runner.afterCheckpoint = func() {
		rejections.queueReport()
		clicks.listClickable()
	}

	l.VM.Scope(parser.open)
	timers.leave()
	b := &browser{loop: l, runner: runner, tasks: tasks, timers: timers, frames: frames, idle: idle, clicks: clicks}
	for running := true; running; {
		l.VM.Scope(func() { running = b.turn() })
	}
	ports.hintUndelivered()
}

// turn is one turn of the event loop. It reports whether anything is left to do.
func (b *browser) turn() bool {
	b.loop.NextTurn()
	b.loop.Agent.Collect()
	b.tasks.queueWhatIsDue()
	b.clicks.queueIfDue()
	next := b.tasks.next()
	switch {
	case b.frames.goesBefore(next):
		b.frames.render()
		b.timers.leave()
		b.idle.notBefore = b.loop.Clock.Now()
		b.frames.noteOverrun()
	case next != nil:
		b.runTask(next)
	case b.idle.mayStart():
		b.idle.startPeriod()
	default:
		return b.sleep()
	}
	return true
}

// sleep waits for whatever comes first, and reports whether anything will.
func (b *browser) sleep() bool {
	var first loop.Moment
	found := false
	for _, next := range [...]func() (loop.Moment, bool){b.tasks.nextTimer, b.tasks.nextArrival, b.frames.next, b.idle.nextPeriod} {
		if at, pending := next(); pending && (!found || b.loop.Clock.Before(at, first)) {
			first, found = at, true
		}
	}
	if at, pending := b.clicks.next(!found); pending && (!found || at.At < first.At) {
		first, found = at, true
	}
	if !found {
		return b.awaitMail()
	}
	b.loop.SetPhase(model.PhaseIdle)
	b.tasks.justWoke = !b.loop.Clock.Before(first, b.loop.Clock.Now().Add(shortestSleep))
	if b.tasks.justWoke {
		b.loop.Sleep(first.Add(wakeCost), ruleSleep)
	} else {
		b.loop.Clock.Block(first.Add(wakeCost))
	}
	b.loop.Clock.Read(model.NewFact("browser.cause.woke"))
	return true
}

// runTask runs a queued task and then the microtasks.
func (b *browser) runTask(t *task) {
	b.tasks.unlist(t)
	b.tasks.batch.start(t, b.loop.Clock.Now().At)
	if t.unseen {
		t.Do()
		return
	}
	b.loop.SetPhase(model.PhaseTask)
	if t.priority == idlePriority {
		b.loop.SetPhase(model.PhaseIdle)
	}
	b.loop.Clock.Spend(taskCost)
	b.frames.noteTask(t, b.loop.Clock.Now())
	b.timers.nesting = t.nesting
	b.runner.run(t.Task, t.rule)
	b.timers.leave()
	if t.isTimer {
		b.tasks.limitBatch()
	}
}
