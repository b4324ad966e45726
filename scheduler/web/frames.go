package web

import (
	"fmt"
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
	ruleLateFrame = model.NewRule("browser.late-frame",
		"A frame that a long task has held up goes ahead of the tasks that are waiting.")
	ruleClickFrame = model.NewRule("browser.click-frame",
		"After a real click the next frame goes ahead of other tasks, so that the person sees the result soon.")
	ruleFrameCallback = model.NewRule("browser.frame-callback",
		"A frame runs the callbacks requested before it began, in order, with microtasks but no tasks between them.")
	ruleResize = model.NewRule("browser.resize-observer",
		"Resize observers run inside the frame, after its callbacks and layout and before it is painted.")
	ruleIntersection = model.NewRule("browser.intersection-observer",
		"Intersections are worked out during a frame, and reported from a task after it.")
	rulePaint = model.NewRule("browser.paint",
		"Changes to the page are seen only when a frame is painted, never in the middle of a task.")
)

type frames struct {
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
	inARow    int         // frames since the page was last at rest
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

func (b *browser) installFrames() {
	f := &b.frames
	b.Globals.Func("requestAnimationFrame", b.requestAnimationFrame)
	b.Globals.Action("cancelAnimationFrame", func(c engine.Call) {
		b.expectArgument(c, "cancelAnimationFrame")
		if callback := f.byID[c.Arg(0).Int()]; callback != nil {
			delete(f.byID, callback.id)
			callback.function.Unkeep()
			b.Drop(callback.Task)
		}
	})
	b.Host.Action("observeLayout", func(engine.Call) {
		f.observed = true
		b.requestFrame(true)
	})
	b.Host.Action("pageChanged", func(engine.Call) { b.pageChanged() })
	b.Host.Action("runResizeObserver", func(c engine.Call) {
		t := b.labelled(c.Arg(1), c.Arg(0), ruleResize)
		b.PutFirst(t.Task, model.Frames)
		b.run(t.Task, t.rule)
	})
	b.Host.Action("queueIntersection", func(c engine.Call) { b.queue(b.labelled(c.Arg(1), c.Arg(0), ruleIntersection)) })
}

func (b *browser) requestAnimationFrame(c engine.Call) engine.Value {
	f, function := &b.frames, b.functionArgument(c, "requestAnimationFrame").Keep()
	if f.byID == nil {
		f.byID = map[int]*frameCallback{}
	}
	f.lastID++
	callback := &frameCallback{id: f.lastID, function: function}
	callback.task = b.newTask("requestAnimationFrame", function, ruleFrameCallback, func() {
		b.VM.Call(function.Unkeep(), engine.Undefined, b.timestamp(f.last.At))
	})
	callback.CountRepeat()
	f.byID[callback.id] = callback
	f.callbacks.Push(callback)
	b.Put(callback.Task, model.Frames)
	b.requestFrame(true)
	return engine.Int(callback.id)
}

// requestFrame makes sure that a frame will come. watched says whether code will run in it.
func (b *browser) requestFrame(watched bool) {
	f := &b.frames
	if f.watched || f.wanted && !watched {
		return
	}
	if f.inClick || f.inARow > 0 && !b.Before(b.Now(), f.last.Add(framePeriod)) {
		f.inARow = 0
	}
	usual, spread := b.frameTime()
	f.wanted = true
	f.watched = watched
	f.due = usual
	f.since = f.taskBegan
	f.rule = b.vendor.rules.frame
	if f.inARow > 0 {
		f.since = usual
	}
	if f.inClick {
		f.rule = ruleClickFrame
	}
	if watched && spread != (loop.Range{}) {
		at := b.Here()
		f.due = b.Expect(usual, spread, func() string { return "the frame for " + b.Place(at) })
	}
}

// frameTime gives when a frame that is asked for now usually comes, and how that varies.
func (b *browser) frameTime() (usual loop.Moment, spread loop.Range) {
	switch f, now := &b.frames, b.Now(); {
	case f.inClick:
		return now, b.vendor.clickFrameSpread
	case f.inARow == 1: // the first frame after a rest was off the display's beat
		return f.last.Add(framePeriod), loop.Range{Early: 12}
	case f.inARow > 1:
		return f.last.Add(framePeriod), loop.Range{}
	case f.last.At == 0 && b.Before(now, loop.Moment{At: firstFrame}):
		return loop.Moment{At: firstFrame}, loop.Range{Early: 7, Late: 16}
	case b.Before(f.taskBegan.Add(framePeriod), now): // the display has been waiting for this task to end
		return now, loop.Range{}
	default:
		return now.Add(b.vendor.frameDelay), b.vendor.frameSpread
	}
}

func (b *browser) nextFrame() (loop.Moment, bool) { return b.frames.due, b.frames.wanted }

// frameGoesBefore decides between a frame and the next task, which is nil if there is none.
func (b *browser) frameGoesBefore(next *task) bool {
	f := &b.frames
	before := b.Before
	if !f.watched {
		before = func(x, y loop.Moment) bool { return x.At < y.At }
	}
	if !f.wanted || before(b.Now(), f.due) {
		return false
	}
	if next == nil || next.priority == inputPriority {
		return next == nil
	}
	waited := func(d time.Duration) bool { return before(f.since.Add(d), b.Now()) }
	switch {
	case b.vendor.framesGoFirst && (f.overruns == 0 || f.overruns%2 == 1): // after two slow frames, tasks get a turn
		return true
	case f.rule == ruleClickFrame || next.priority < normal:
		return true
	case waited(starvedFrame) && b.page.state == complete: // a loading page may not be ready to be shown
		f.rule = ruleLateFrame
		return true
	case next.priority > normal:
		return false
	case f.watched && waited(framePeriod):
		return b.lateFrameGoes()
	default:
		return !before(next.queuedAt, f.due)
	}
}

// lateFrameGoes reports whether a frame that is late, but not starved, has let enough tasks pass. Usually it lets none.
func (b *browser) lateFrameGoes() bool {
	const most = 4
	f := &b.frames
	if !f.decided {
		f.decided = true
		f.yields = b.Choose(1+min(b.tasks.runnable.Len(), most), func(tasks int) string {
			if tasks == 1 {
				return "the late frame let the task ahead of it run first"
			}
			return fmt.Sprintf("the late frame let %d tasks run first", tasks)
		})
		if f.yields == 0 {
			f.rule = ruleLateFrame
		}
	}
	f.yields--
	return f.yields < 0
}

// render is the standard's "update the rendering": frame callbacks, layout and its observers, and paint.
func (b *browser) render() {
	f := &b.frames
	b.EnterPhase(model.PhaseRender, f.rule)
	f.last, f.taskBegan = lastBeat(f.due, framePeriod, b.Now()), b.Now()
	f.wanted = false
	f.watched = false
	f.decided = false
	f.inClick = false
	f.inARow++
	f.rendering = true
	for range f.callbacks.Len() {
		if callback := f.callbacks.Pop(); f.byID[callback.id] != nil {
			delete(f.byID, callback.id)
			b.VM.Scope(func() { b.run(callback.Task, callback.rule) })
		}
	}
	if f.observed {
		b.Require("layout-observers").Method("deliverResizes")
	}
	if b.Loaded("transitions") {
		b.Require("transitions").Method("stopAtFirstMotion")
	}
	f.rendering = false
	b.Spend(paintCost)
	b.Step(model.KindEvent, rulePaint, "The browser lays the page out and paints it")
	if f.observed {
		b.Require("layout-observers").Method("queueIntersections")
	}
	b.leaveTimer()
	b.idle.notBefore = b.Now()
	b.noteOverrun()
}

// noteOverrun ends a frame. If the next is already due, its wait starts only now, so that slow frames
// do not starve tasks.
func (b *browser) noteOverrun() {
	f := &b.frames
	if !f.wanted || b.Before(b.Now(), f.due) {
		f.overruns = 0
		return
	}
	f.overruns++
	f.since = b.Now()
	f.due = b.Expect(f.since, loop.Range{}, func() string { return "the frame after a slow one" })
}

// pageChanged asks for a frame to show a change, unless the frame being rendered will.
func (b *browser) pageChanged() {
	if !b.frames.rendering {
		b.requestFrame(b.frames.observed)
	}
}
