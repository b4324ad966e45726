package loop

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

var (
	ruleRunToCompletion = model.NewRule("run-to-completion")
	ruleCallReturned    = model.NewRule("call-returned")
	rulePause           = model.NewRule("await.pauses")
	ruleReturn          = model.NewRule("callback-returned")
	ruleRuntimeWork     = model.NewRule("runtime-continues")
	ruleIdleEnd         = model.NewRule("end.finished")
	ruleEarlyEnd        = model.NewRule("end.early")
)

// interval is what has gone on since the latest step began.
type interval struct {
	began   time.Duration
	passed  model.Passage
	dearest time.Duration // of the costs that have a reason
	reason  model.Fact
}

// stepper decides where one step ends and the next begins.
type stepper struct {
	finished   int          // steps that readers can see
	kind       model.Kind   // of the open step
	frame      engine.Frame // that the open step's statement runs in
	statements int64        // heard or skipped
	muteAfter  int64
	fold       folder
	races      []string // choices made between tasks, which belong to the next step

	since      interval
	bodies     bodies
	strandedAt []model.Span
	listeners  map[model.Span]model.Prompt
	over       atomic.Bool
}

const noSite = -1

// heardStatements is how many statements in a row an unrecorded run listens to, so that it can name
// the line of a fault. After that it mutes the probes, which halves the time of a long loop.
const heardStatements = 1000

func (l *Loop) probe(site int32) {
	if !l.Recording() {
		if l.steps.statements > l.steps.muteAfter {
			l.VM.MuteProbes(l.Input.Program.SiteCount())
		}
	} else if l.steps.fold.knows(l, site) {
		l.recordStatement(site)
	}
	l.site = site
	l.steps.statements++
}

func (l *Loop) hearProbes() {
	l.steps.muteAfter = l.steps.statements + heardStatements
	l.VM.HearProbes()
}

func (l *Loop) recordStatement(site int32) {
	if l.foldAway(site) {
		l.followStack(l.VM.Top(), site)
		return
	}
	l.settleStep()
	frame := l.VM.Top()
	l.followStack(frame, site)
	l.beginIn(frame, model.KindStatement, ruleRunToCompletion)
}

// effect is called before anything that shows in a pane. It opens a step for the code that has the
// effect, unless the open step already stands for that code.
func (l *Loop) effect() {
	s := &l.steps
	if !l.Recording() || l.running == nil {
		return
	}
	frame := l.visibleFrom(l.VM.Top())
	folding := s.fold.statements > 0
	switch {
	case frame.Valid() && (folding || frame != s.frame):
		l.endFold()
		top := l.followStack(frame, noSite)
		if folding && top.site == l.site {
			l.beginIn(frame, model.KindStatement, ruleRunToCompletion)
		} else {
			l.beginIn(frame, model.KindResume, ruleCallReturned)
		}
	case !frame.Valid() && (folding || s.frame.Valid() || s.kind == model.KindAwait):
		l.endFold()
		rule := ruleRuntimeWork
		if l.running.ranFrom == model.Microtasks {
			rule = ruleReturn
		}
		l.begin(model.KindReturn, rule, "", l.config.Recorder.Point(l.running.At))
	}
}

// leaveAsyncCall records that an async function has ended, or has paused at an await.
func (l *Loop) leaveAsyncCall(result engine.PromiseID, body engine.Code, paused bool) {
	s := &l.stack
	if depth, found := l.latestCall(); found && s.frames[depth].code == body {
		if s.frames[depth].left = true; paused {
			s.frames = s.frames[:depth+1]
			l.showPause(result)
		}
	}
	l.showPromiseEffects()
}

// noteModulePause records that a module's body has stopped at its first await, if it is the one that ran last.
func (l *Loop) noteModulePause(file model.FileID) {
	s, m := &l.stack, &l.microtasks
	if !l.Recording() || len(s.frames) == 0 || s.frames[0].span(l).File != file {
		return
	}
	// The engine tells nobody of the promise that a module's body works towards.
	result, paused := l.VM.ResultOf(s.frames[0].frame)
	if doomed := m.pauses.doomed; doomed.frame == s.frames[0].frame {
		result, paused = doomed.result, true
	}
	if paused {
		s.frames, s.frames[0].left = s.frames[:1], true
		m.origins[result] = origin{}
		l.showPause(result)
	}
}

// showPause gives a step to the await of the function on top of the mirror.
func (l *Loop) showPause(result engine.PromiseID) {
	m := &l.microtasks
	m.keepContext(result, l.Context)
	l.endFold()
	l.begin(model.KindAwait, rulePause, "", l.stackID())
	m.pauses.addAwait(result, l.stack.top().frame)
}

// settleStep gives the open step all that happened during it, before another opens.
func (l *Loop) settleStep() {
	l.endFold()
	l.showNewJobs()
}

func (l *Loop) beginTask(t *Task, rule model.Rule) {
	r := l.config.Recorder
	l.register(t)
	l.stack.reset()
	l.steps.fold.epoch++
	l.begin(model.KindStart, rule, "", l.startingStack(t.Label))
	r.Move(t.id, model.NoQueue, 0, false)
}

// startingStack gives the stack that shows a task before its function is called.
func (l *Loop) startingStack(label model.Label) model.StackID {
	s, r := &l.stack, l.config.Recorder
	if s.start == 0 || s.startLabel != label {
		s.startLabel, s.start = label, r.Push(0, r.Frame(model.Frame{Name: ownName(label), Role: model.TaskCallback, At: label.At}))
	}
	return s.start
}

// ownName is the name of a task's function, unless only a library knows it by that.
func ownName(label model.Label) string {
	if label.Library != "" || label.Skipped {
		return ""
	}
	return label.Callback
}

func (l *Loop) beginIn(frame engine.Frame, kind model.Kind, rule model.Rule) {
	l.steps.frame = frame
	l.open(kind, rule, model.Fact{}, l.stackID())
}

func (l *Loop) begin(kind model.Kind, rule model.Rule, detail string, stack model.StackID) {
	l.steps.frame = engine.Frame{}
	l.open(kind, rule, model.Verbatim(detail), stack)
}

func (l *Loop) open(kind model.Kind, rule model.Rule, detail model.Fact, stack model.StackID) {
	s := &l.steps
	if exceeds(s.finished+2, l.Input.Limits.Steps) {
		l.haltAtLimit("took more than "+model.Count(l.Input.Limits.Steps)+" steps", "max-steps")
	}
	if s.over.Load() {
		l.poll() // the run was abandoned, and this ends it
	}
	l.record(kind, rule, detail, stack)
	if l.config.Observer != nil {
		l.config.Observer.StepBegan(l, s.finished)
	}
	l.poll()
}

func (l *Loop) record(kind model.Kind, rule model.Rule, detail model.Fact, stack model.StackID) {
	s, r := &l.steps, l.config.Recorder
	step := model.Step{
		Kind: kind, Rule: rule, Phase: l.phase, Turn: l.turn, Time: l.Now().At,
		Detail: detail, Statements: uint32(l.steps.statements),
	}
	if l.running != nil && kind != model.KindEnd {
		step.Task = l.running.id
	}
	r.Begin(&step, stack)
	if passed := s.since.passed.Without(l.phase); passed != 0 {
		r.SetPassed(passed)
	}
	if s.since.dearest > 0 && s.since.began.Milliseconds() != step.Time.Milliseconds() {
		r.SetDelay(s.since.reason)
	}
	s.since = interval{began: step.Time}
	l.showRaces()
	s.finished, s.kind = r.Open(), kind
}

func (l *Loop) showRaces() {
	for _, cause := range l.steps.races {
		l.config.Recorder.AddFinding(model.Race, model.Span{}, cause)
	}
	l.steps.races = nil
}

// Step records something that the runtime does. detail says what, as a sentence without its full
// stop; it may be empty for the kinds that explain themselves. Moves made next belong to this step.
func (l *Loop) Step(kind model.Kind, rule model.Rule, detail string) {
	if l.Recording() {
		l.settleStep()
		l.begin(kind, rule, detail, 0)
	}
}

// Event records something that the runtime does. Moves made next belong to this step.
func (l *Loop) Event(rule model.Rule, what model.Fact) {
	if l.Recording() {
		l.settleStep()
		l.steps.frame = engine.Frame{}
		l.open(model.KindEvent, rule, what, 0)
	}
}

// Blame says what a cost is for, so that a jump of the clock can be explained. The id is that of a
// message with no arguments. It spends nothing.
func (l *Loop) Blame(cost time.Duration, id string) {
	if since := &l.steps.since; cost > since.dearest {
		since.dearest, since.reason = cost, model.Fact{ID: id}
	}
}

// StepKind is the kind of the latest step.
func (l *Loop) StepKind() model.Kind { return l.steps.kind }

// Recording reports whether steps are being kept, so that a costly detail need not be made for nothing.
func (l *Loop) Recording() bool { return l.config.Recorder != nil }

// SetPhase notes which phase the loop is in, without a step.
func (l *Loop) SetPhase(phase model.Phase) {
	// Only a server's loop visits phases that have nothing to run.
	if l.Recording() && phase != l.phase && !l.Runtime.Browser && slices.Contains(l.Runtime.Phases, phase) {
		l.steps.since.passed = l.steps.since.passed.Then(phase)
	}
	l.phase, l.usage.sinceTurn = phase, 0
}

// Phase is the phase that the loop is in.
func (l *Loop) Phase() model.Phase { return l.phase }

// EnterPhase is SetPhase with a step.
func (l *Loop) EnterPhase(phase model.Phase, rule model.Rule) {
	if l.Recording() {
		l.settleStep()
	}
	l.SetPhase(phase)
	l.Step(model.KindPhase, rule, "")
}

// NextTurn starts a turn of the loop and gives its number, from 1.
func (l *Loop) NextTurn() int {
	l.poll()
	l.turn++
	return l.turn
}

// finish records the last step, once.
func (l *Loop) finish(end model.End) {
	if !l.Recording() || l.steps.over.Swap(true) {
		return
	}
	rule := ruleEarlyEnd
	if end.Reason == model.Finished && l.running == nil {
		rule = ruleIdleEnd
	}
	detail := model.Verbatim(end.Message)
	if detail.IsZero() && end.Code != 0 {
		detail = model.NewFact("step.exits", model.Number(end.Code))
	}
	l.record(model.KindEnd, rule, detail, l.config.Recorder.Point(end.At))
	l.config.Recorder.Finish(end)
}
