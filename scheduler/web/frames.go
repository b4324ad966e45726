package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

const (
	framePeriod = time.Second / 60
	// firstFrame is when a loading page is usually first ready to be shown.
	firstFrame = 6 * time.Millisecond
	// starvedFrame is the wait after which a frame goes before every task.
	starvedFrame = 100 * time.Millisecond
	paintCost    = 100 * time.Microsecond
)

var (
	ruleLateFrame     = model.NewRule("browser.late-frame")
	ruleClickFrame    = model.NewRule("browser.click-frame")
	ruleFrameCallback = model.NewRule("browser.frame-callback")
	ruleResize        = model.NewRule("browser.resize-observer")
	ruleIntersection  = model.NewRule("browser.intersection-observer")
	rulePaint         = model.NewRule("browser.paint")
)

// frames decides when the page is rendered, and renders it.
type frames struct {
	loop     *loop.Thread
	profile  *profile
	runner   *runner
	tasks    *taskQueue
	document *document

	restyler *restyler
	events   frameEvents

	callbacks loop.FIFO[*frameCallback]
	byID      map[int]*frameCallback
	lastID    int

	wanted bool // a frame is on its way
	// watched is set once code will run in that frame. Only then can its time change an order.
	watched bool
	due     loop.Moment
	// since is when the wait for it began, and rule why it runs when it does.
	since loop.Moment
	rule  model.Rule
	// yields is how many more tasks a late frame lets pass, once that is decided.
	yields  int
	decided bool

	last      loop.Moment // the beat of the latest frame
	inARow    int         // frames since the page last went without one
	overruns  int         // frames in a row that ended after the next was due
	taskBegan loop.Moment
	inClick   bool
	rendering bool
	observed  bool // the page has layout observers
}

type frameCallback struct {
	*task
	id       int
	function engine.Value
}

func (f *frames) noteTask(t *task, now loop.Moment) {
	f.taskBegan, f.inClick = now, t.priority == inputPriority
}

func (f *frames) install() {
	f.loop.Globals.Func("requestAnimationFrame", f.requestAnimationFrame)
	f.loop.Globals.Action("cancelAnimationFrame", func(c engine.Call) {
		expectArgument(f.loop, c, "cancelAnimationFrame")
		if callback := f.byID[c.Arg(0).Int()]; callback != nil {
			delete(f.byID, callback.id)
			callback.function.Unkeep()
			f.loop.Drop(callback.Task)
		}
	})
	f.events.frames = f
	f.loop.Host.Func("queueForFrame", f.events.queue)
	f.loop.Host.Action("watchStyle", func(engine.Call) {
		f.restyler.isOn = true
		f.pageChanged()
	})
	f.loop.Host.Action("observeLayout", func(engine.Call) {
		f.observed = true
		f.request(true)
	})
	f.loop.Host.Action("pageChanged", func(engine.Call) { f.pageChanged() })
	f.loop.Host.Action("runResizeObserver", func(c engine.Call) {
		t := labelled(f.loop, c.Arg(1), c.Arg(0), ruleResize)
		f.loop.PutFirst(t.Task, model.Frames)
		f.runner.run(t.Task, t.rule)
	})
	f.loop.Host.Action("reportResizeLoop", func(c engine.Call) {
		t := f.loop.CallbackTask("ResizeObserver error", c.Arg(0))
		f.loop.NameByListener(t, f.loop.VM.Global(), "error")
		t.At = f.loop.Source.LastStatement()
		f.loop.PutFirst(t, model.Frames)
		f.loop.Run(t, ruleResize) // dispatching reports what its listeners throw
	})
	f.loop.Host.Action("queueIntersection", func(c engine.Call) { f.tasks.queue(labelled(f.loop, c.Arg(1), c.Arg(0), ruleIntersection)) })
}

func (f *frames) requestAnimationFrame(c engine.Call) engine.Value {
	function := functionArgument(f.loop, c, "requestAnimationFrame").Keep()
	if f.byID == nil {
		f.byID = map[int]*frameCallback{}
	}
	f.lastID++
	callback := &frameCallback{id: f.lastID, function: function}
	callback.task = f.tasks.newTask("requestAnimationFrame", function, ruleFrameCallback, func() {
		f.loop.VM.Call(function.Unkeep(), engine.Undefined, f.profile.timestamp(f.last.At))
	})
	callback.CountRepeat()
	f.byID[callback.id] = callback
	f.callbacks.Push(callback)
	f.loop.Put(callback.Task, model.Frames)
	f.request(true)
	return engine.Int(callback.id)
}

// request makes sure that a frame will come. watched says whether code will run in it.
func (f *frames) request(watched bool) {
	if f.watched || f.wanted && !watched {
		return
	}
	if f.inClick || f.inARow > 0 && !f.loop.Clock.Before(f.loop.Clock.Now(), f.last.Add(framePeriod)) {
		f.inARow = 0
	}
	usual, spread := f.frameTime()
	f.wanted = true
	f.watched = watched
	f.due = usual
	f.since = f.taskBegan
	f.rule = f.profile.rules.frame
	if f.inARow > 0 {
		f.since = usual
	}
	if f.inClick {
		f.rule = ruleClickFrame
	}
	if watched && spread != (loop.Range{}) {
		at := f.loop.Source.Here()
		f.due = f.loop.Clock.Expect(usual, spread, func() model.Fact { return model.NewFact("browser.cause.frame", f.loop.Source.Where(at)) })
	}
}

// frameTime gives when a frame that is asked for now usually comes, and how that varies.
func (f *frames) frameTime() (usual loop.Moment, spread loop.Range) {
	switch now := f.loop.Clock.Now(); {
	case f.inClick:
		return now, f.profile.clickFrameSpread
	case f.inARow == 1: // the first frame after a pause was off the display's beat
		return f.last.Add(framePeriod), loop.Range{Early: 12}
	case f.inARow > 1:
		return f.last.Add(framePeriod), loop.Range{}
	case f.last.At == 0 && f.loop.Clock.Before(now, loop.Moment{At: firstFrame}):
		return loop.Moment{At: firstFrame}, loop.Range{Early: 7, Late: 16}
	case f.loop.Clock.Before(f.taskBegan.Add(framePeriod), now): // the display has been waiting for this task to end
		return now, loop.Range{}
	default:
		return now.Add(f.profile.frameDelay), f.profile.frameSpread
	}
}

func (f *frames) next() (loop.Moment, bool) { return f.due, f.wanted }

// goesBefore decides between a frame and the next task, which is nil if there is none.
func (f *frames) goesBefore(next *task) bool {
	before := f.loop.Clock.Before
	if !f.watched {
		before = func(x, y loop.Moment) bool { return x.At < y.At }
	}
	if !f.wanted || before(f.loop.Clock.Now(), f.due) {
		return false
	}
	if next == nil || next.priority == inputPriority {
		return next == nil
	}
	waited := func(d time.Duration) bool { return before(f.since.Add(d), f.loop.Clock.Now()) }
	switch {
	case f.profile.framesGoFirst && (f.overruns == 0 || f.overruns%2 == 1): // after two slow frames, tasks get a turn
		return true
	case f.rule == ruleClickFrame || next.priority < normal:
		return true
	case waited(starvedFrame) && f.document.state == complete: // a loading page may not be ready to be shown
		f.rule = ruleLateFrame
		return true
	case next.priority > normal:
		return false
	case f.watched && waited(framePeriod):
		return f.lateFrameGoes()
	default:
		return !before(next.queuedAt, f.due)
	}
}

// lateFrameGoes reports whether a frame that is late, but not starved, has let enough tasks pass. Usually it lets none.
func (f *frames) lateFrameGoes() bool {
	const most = 4
	if !f.decided {
		f.decided = true
		f.yields = f.loop.Chooser.Choose(1+min(f.tasks.runnable.Len(), most), func(tasks int) model.Fact {
			return model.NewFact("browser.cause.late-frame", model.Quantity(tasks))
		})
		if f.yields == 0 {
			f.rule = ruleLateFrame
		}
	}
	f.yields--
	return f.yields < 0
}

// render is the standard's "update the rendering": its events, frame callbacks, layout and its observers, and paint.
func (f *frames) render() {
	f.loop.EnterPhase(model.PhaseRender, f.rule)
	f.last, f.taskBegan = lastBeat(f.due, framePeriod, f.loop.Clock.Now()), f.loop.Clock.Now()
	f.wanted = false
	f.watched = false
	f.decided = false
	f.inClick = false
	f.inARow++
	f.rendering = true
	f.events.fire()
	for range f.callbacks.Len() {
		if callback := f.callbacks.Pop(); f.byID[callback.id] != nil {
			delete(f.byID, callback.id)
			f.loop.VM.Scope(func() { f.runner.run(callback.Task, callback.rule) })
		}
	}
	f.restyler.update()
	if f.observed {
		f.loop.Library.Require("layout-observers").Method("deliverResizes")
	}
	if f.loop.Library.Loaded("css-motion") {
		f.loop.Library.Require("css-motion").Method("checkUnread")
	}
	f.rendering = false
	f.loop.Clock.Spend(paintCost)
	f.loop.Steps.Event(rulePaint, model.NewFact("browser.paint"))
	if f.observed {
		f.loop.Library.Require("layout-observers").Method("queueIntersections")
	}
}

// noteOverrun ends a frame. If the next is already due, its wait starts only now, so that slow frames
// do not starve tasks.
func (f *frames) noteOverrun() {
	if !f.wanted || f.loop.Clock.Before(f.loop.Clock.Now(), f.due) {
		f.overruns = 0
		return
	}
	f.overruns++
	f.since = f.loop.Clock.Now()
	f.due = f.loop.Clock.Expect(f.since, loop.Range{}, func() model.Fact { return model.NewFact("browser.cause.frame-after-slow") })
}

// pageChanged asks for a frame to show a change, unless the frame being rendered will.
func (f *frames) pageChanged() {
	f.restyler.isStale = true
	if !f.rendering {
		f.request(f.observed)
	}
}
