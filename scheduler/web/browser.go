// Package web models a browser's event loop and one page in it. The loop is the HTML standard's;
// each vendor is a set of the choices that the standard leaves open.
package web

import (
	"embed"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

//go:embed js
var library embed.FS

var ruleSleep = model.NewRule("browser.sleep",
	"With no task to run, the browser sleeps until the next timer, response or frame is due.")

// shortestSleep is the least wait that is worth a step of its own.
const shortestSleep = 750 * time.Microsecond

// browser is the state of one run.
type browser struct {
	*loop.Loop
	vendor *vendor
	shared *common.Shared
	// windowPrototype holds the globals that have getters.
	windowPrototype engine.Value

	tasks      taskQueue
	timers     timers
	frames     frames
	idle       idle
	page       page
	clicks     clicks
	rejections rejections
	broadcasts broadcasts
	// unstarted are the ports that were sent a message before they were started.
	unstarted []*port
	// inScript is set while the program's code is on the stack, or a microtask checkpoint is.
	inScript bool
	// reporting is set during an error event, whose own listeners' errors raise no other.
	reporting bool
}

// newRuntime makes a browser of a vendor's choices.
func newRuntime(about model.Runtime, v *vendor) loop.Runtime {
	about.Browser = true
	about.Phases = []model.Phase{model.PhaseTask, model.PhaseMicrotasks, model.PhaseRender, model.PhaseIdle}
	about.Queues = []model.Queue{model.Microtasks, model.Tasks, model.Frames, model.Waiting}
	return loop.Runtime{Runtime: about, Has: v.names.Has, Main: func(l *loop.Loop) model.End {
		l.Dialect = source.Dialect{Default: source.Script}
		l.AddLibrary(library)
		b := &browser{Loop: l, vendor: v, shared: common.Install(l)}
		b.startTaskQueue()
		b.installWindow()
		l.OnRejection = b.trackRejection
		l.VM.Scope(b.openPage)
		for running := true; running; {
			l.VM.Scope(func() { running = b.turn() })
		}
		b.hintUndelivered()
		return model.End{}
	}}
}

// turn is one turn of the event loop. It reports whether anything is left to do.
func (b *browser) turn() bool {
	b.NextTurn()
	b.queueWhatIsDue()
	b.queueClick()
	next := b.nextTask()
	switch {
	case b.frameGoesBefore(next):
		b.render()
	case next != nil:
		b.runTask(next)
	case b.mayIdle():
		b.startIdlePeriod()
	default:
		return b.sleep()
	}
	return true
}

// sleep waits for whatever comes first, and reports whether anything will.
func (b *browser) sleep() bool {
	var first loop.Moment
	found := false
	for _, next := range [...]func() (loop.Moment, bool){b.nextTimer, b.nextArrival, b.nextFrame, b.nextIdlePeriod} {
		if at, pending := next(); pending && (!found || b.Before(at, first)) {
			first, found = at, true
		}
	}
	if at, pending := b.nextClick(!found); pending && (!found || at.At < first.At) {
		first, found = at, true
	}
	if !found {
		return false
	}
	b.SetPhase(model.PhaseIdle)
	b.tasks.justWoke = !b.Before(first, b.Now().Add(shortestSleep))
	if b.tasks.justWoke {
		b.Sleep(first.Add(wakeCost), ruleSleep)
	} else {
		b.Block(first.Add(wakeCost))
	}
	b.ReadClock("as the browser woke up")
	return true
}
