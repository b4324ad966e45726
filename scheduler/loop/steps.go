package loop

import (
	"sync/atomic"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

var (
	ruleRunToCompletion = model.NewRule("run-to-completion")
	ruleCallReturned    = model.NewRule("call-returned")
	rulePause           = model.NewRule("await.pauses")
	ruleResumed         = model.NewRule("await.resumes")
	ruleReturn          = model.NewRule("callback-returned")
	ruleRuntimeWork     = model.NewRule("runtime-continues")
	ruleThreadGoesOn    = model.NewRule("thread.goes-on")
	ruleIdleEnd         = model.NewRule("end.finished")
	ruleEarlyEnd        = model.NewRule("end.early")
)

// interval is what has gone on since the latest step began.
type interval struct {
	began   time.Duration
	passed  model.Passage
	largest time.Duration // of the costs that have a reason
	reason  model.Fact
}

// Steps records a thread's steps: it decides where one ends and the next begins. In a run that is not
// recorded, its exported methods do nothing.
type Steps struct {
	recorder *model.Recorder
	over     *atomic.Bool // the trace has been finished
	source   *Locator
	now      *activity
	clock    *Clock
	limiter  *Limiter
	// showJobs records the microtasks that the engine has queued since it was last asked.
	showJobs func()
	onBegin  func(step int)

	thread    model.ThreadID
	own       int          // the thread's latest step, which is the open one unless another thread has run since
	kind      model.Kind   // of that step
	frame     engine.Frame // that the open step's statement runs in
	since     interval
	stack     shadowStack
	fold      folder
	races     []model.Fact // choices made between tasks, which belong to the next step
	moves     int64        // counts entries into queues, to order them
	listeners map[model.Span]model.Prompt
}

func newSteps(r *Run, a *Agent, source *Locator) *Steps {
	return &Steps{
		thread: a.ID, since: interval{began: a.clock.base.At},
		recorder: r.config.Recorder, over: &r.over, source: source, now: source.now, clock: &a.clock, limiter: &r.limiter,
		stack: shadowStack{source: source, recorder: r.config.Recorder},
		fold:  folder{program: r.input.Program, breakpoints: r.input.Breakpoints},
	}
}

// Recording reports whether steps are being kept, so that a costly detail need not be made for nothing.
func (s *Steps) Recording() bool { return s.recorder != nil }

// statement gives a step to a statement that is about to run, or adds it to a fold.
func (s *Steps) statement(site int32) {
	if !s.fold.knows(site) {
		return
	}
	if s.fold.hides(site, s.now.site) {
		s.addToFold(site, 1)
		s.stack.follow(s.source.vm.Top(), site)
		return
	}
	s.settle()
	frame := s.source.vm.Top()
	s.stack.follow(frame, site)
	s.beginIn(frame, model.KindStatement, ruleRunToCompletion)
}

// effect is called before anything that shows in a pane. It opens a step for the code that has the
// effect, unless the open step already stands for that code.
func (s *Steps) effect() {
	if !s.Recording() {
		return
	}
	away := s.own != s.recorder.Open()
	if s.now.running == nil {
		if away {
			s.Event(ruleThreadGoesOn, model.NewFact("thread.goes-on"))
		}
		return
	}
	frame := s.source.visibleTop()
	folding := s.fold.statements > 0
	switch {
	case frame.Valid() && away && !folding && frame == s.frame:
		s.beginIn(frame, model.KindResume, ruleThreadGoesOn)
	case frame.Valid() && (folding || frame != s.frame):
		s.endFold()
		top := s.stack.follow(frame, noSite)
		if folding && top.site == s.now.site {
			s.beginIn(frame, model.KindStatement, ruleRunToCompletion)
		} else if s.kind == model.KindStart && s.now.running.Name == model.NameAwait {
			s.beginIn(frame, model.KindResume, ruleResumed)
		} else {
			s.beginIn(frame, model.KindResume, ruleCallReturned)
		}
	case !frame.Valid() && (folding || away || s.frame.Valid() || s.kind == model.KindAwait):
		s.endFold()
		rule := ruleRuntimeWork
		if s.now.running.SettlesPromise() {
			rule = ruleReturn
		}
		s.begin(model.KindReturn, rule, model.Fact{}, s.recorder.Point(s.now.running.At))
	}
}

// Remark is Event for something that may happen in the middle of a statement.
func (s *Steps) Remark(rule model.Rule, what model.Fact) {
	if s.Recording() {
		s.settle()
		var stack model.StackID
		if s.frame = s.source.visibleTop(); s.frame.Valid() {
			s.stack.follow(s.frame, noSite)
			stack = s.stack.id()
		}
		s.open(model.KindEvent, rule, what, stack)
	}
}

// settle gives the open step all that happened during it, before another opens.
func (s *Steps) settle() {
	s.endFold()
	s.showJobs()
}

func (s *Steps) beginTask(t *Task, rule model.Rule) {
	s.register(t)
	s.stack.reset()
	s.fold.epoch++
	s.begin(model.KindStart, rule, model.Fact{}, s.stack.starting(t.Label))
	s.recorder.Move(t.id, model.NoQueue, 0, false)
}

func (s *Steps) beginIn(frame engine.Frame, kind model.Kind, rule model.Rule) {
	s.frame = frame
	s.open(kind, rule, model.Fact{}, s.stack.id())
}

func (s *Steps) begin(kind model.Kind, rule model.Rule, detail model.Fact, stack model.StackID) {
	s.frame = engine.Frame{}
	s.open(kind, rule, detail, stack)
}

func (s *Steps) open(kind model.Kind, rule model.Rule, detail model.Fact, stack model.StackID) {
	s.limiter.allowStep()
	if s.over.Load() {
		s.limiter.poll() // the run was abandoned, and this ends it
	}
	s.record(kind, rule, detail, stack)
	if s.onBegin != nil {
		s.onBegin(s.limiter.steps)
	}
	s.limiter.poll()
}

func (s *Steps) record(kind model.Kind, rule model.Rule, detail model.Fact, stack model.StackID) {
	r := s.recorder
	step := model.Step{
		Kind: kind, Rule: rule, Thread: s.thread, Phase: s.now.phase, Turn: s.now.turn, Time: s.clock.Now().At,
		Detail: detail, Statements: uint32(s.now.statements),
	}
	if s.now.running != nil && kind != model.KindEnd {
		step.Task = s.now.running.id
	}
	r.Begin(&step, stack)
	if passed := s.since.passed.Without(s.now.phase); passed != 0 {
		r.SetPassed(passed)
	}
	if s.since.largest > 0 && s.since.began.Milliseconds() != step.Time.Milliseconds() {
		r.SetDelay(s.since.reason)
	}
	s.since = interval{began: step.Time}
	s.showRaces()
	s.own, s.kind = r.Open(), kind
	s.limiter.steps = s.own
}

func (s *Steps) showRaces() {
	for _, cause := range s.races {
		s.recorder.AddFinding(model.Race, model.Span{}, cause)
	}
	s.races = nil
}

func (s *Steps) showChoice(cause model.Fact) {
	if s.Recording() {
		s.races = append(s.races, cause)
		if s.now.running != nil {
			s.effect()
			s.showRaces()
		}
	}
}

// add records a step that no code of the program's takes.
func (s *Steps) add(kind model.Kind, rule model.Rule, detail model.Fact) {
	if s.Recording() {
		s.settle()
		s.begin(kind, rule, detail, 0)
	}
}

// Event records something that the runtime does: a sentence without its full stop. Moves made next
// belong to this step.
func (s *Steps) Event(rule model.Rule, what model.Fact) { s.add(model.KindEvent, rule, what) }

// pass notes a phase that the loop goes through before the next step.
func (s *Steps) pass(phase model.Phase) { s.since.passed = s.since.passed.Then(phase) }

// Blame says what a cost is for, so that a jump of the clock can be explained. The id is that of a
// message with no arguments. It spends nothing.
func (s *Steps) Blame(cost time.Duration, id string) {
	if since := &s.since; cost > since.largest {
		since.largest, since.reason = cost, model.Fact{ID: id}
	}
}

// Kind is the kind of the latest step.
func (s *Steps) Kind() model.Kind { return s.kind }

// Clickable tells the screen of an element that has a listener.
func (s *Steps) Clickable(selector string, label model.Fact) {
	if s.Recording() {
		s.recorder.AddClickable(selector, label)
	}
}

// nextOrder gives the place behind all that has entered a queue so far.
func (s *Steps) nextOrder() int64 {
	s.moves++
	return s.moves
}

// show records that a task has moved to the back of a queue.
func (s *Steps) show(t *Task, q model.Queue) { s.recorder.Move(s.register(t), q, s.nextOrder(), false) }

func (s *Steps) register(t *Task) model.TaskID {
	if t.id == model.NoTask {
		t.id, t.mark = s.recorder.AddTask(s.recorder.Label(t.Label), t.due, t.mark, t.after)
		if s.thread != model.MainThread {
			s.recorder.SetThread(t.id, s.thread)
		}
		if t.Prompt.Kind != model.Scheduling {
			s.recorder.SetPrompt(t.id, t.Prompt)
		}
	}
	return t.id
}

// finish records the last step, once.
func (s *Steps) finish(end model.End) {
	if !s.Recording() || s.over.Swap(true) {
		return
	}
	rule := ruleEarlyEnd
	if end.Reason == model.Finished && s.now.running == nil && !s.source.vm.HasJob() {
		rule = ruleIdleEnd
	}
	detail := end.Message
	if detail.IsZero() && end.Code != 0 {
		detail = model.NewFact("step.exits", model.Number(end.Code))
	}
	s.record(model.KindEnd, rule, detail, s.recorder.Point(end.At))
	s.recorder.Finish(end)
}
