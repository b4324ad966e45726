package loop

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// Thread is one engine with its event loop's tasks.
type Thread struct {
	// VM is nil once the thread has ended.
	VM    *engine.VM
	Agent *Agent
	Clock *Clock

	// What it shares with the rest of the run.
	Input   *Input
	Runtime *model.Runtime
	Chooser *Chooser
	Limiter *Limiter

	Source     *Locator
	Steps      *Steps
	Microtasks *Microtasks
	Library    *Library
	Scripts    *Scripts
	Imports    *Imports

	// Globals, Host and Modules supply the global object, the `host` object of library files, and
	// what those files can require.
	Globals, Host, Modules Registry
	// GlobalLink is what the global object inherits from. To add to that, set the link's prototype.
	GlobalLink engine.Value
	// ThrowContext is what Context was when a task last ended in a throw.
	ThrowContext *Context
	// OnRejection hears of a promise rejected with no handler, and again if it gets one. It must
	// not run JavaScript.
	OnRejection func(promise, reason engine.Value, handled bool)
	// OnPrint is called before each write to stdout or stderr, to charge its cost.
	OnPrint func(model.Stream)
	// OnRefusal, unless it is nil, may add to the message of NotModelled, while the caller's frames are still there.
	OnRefusal func(message model.Fact) model.Fact
	// Slept is how long its loop has waited in Sleep.
	Slept time.Duration
	// Relay, unless it is nil, takes all that Write would print.
	Relay func(model.Stream, string)
	// Holder is the runtime, for an Observer to read.
	Holder Holder

	activity
	signals     signals
	run         *Run
	made        uint64 // counts tasks
	randomState uint64 // the engine's, before the first Math.random
}

// activity is what a thread is doing.
type activity struct {
	// Context is the async context of the running code.
	Context *Context

	running *Task
	latest  *Task // the one that started last
	repeats int   // of the latest task, which its microtasks inherit

	phase   model.Phase
	turn    int
	inPhase int // callbacks since the loop last changed phase

	site       int32 // of the latest probe
	statements int64 // heard or skipped
}

func newThread(r *Run, a *Agent) *Thread {
	t := &Thread{
		run: r, Input: &r.input, Runtime: &r.runtime, Agent: a, Clock: &a.clock, Chooser: &r.chooser, Limiter: &r.limiter,
		activity: activity{site: noSite},
	}
	vm := engine.New(engine.Options{Seed: r.input.Seed + uint64(a.ID)<<48, Hooks: t.hooks(), Shared: &r.crew.memory})
	t.VM, t.Globals.vm, t.Host.vm, t.Modules.vm = vm, vm, vm, vm
	t.Source = newLocator(vm, r.input.Program, &t.activity, r.config.Recorder != nil)
	t.Steps = newSteps(r, a, t.Source)
	a.thread, a.clock.source, t.randomState = t, t.Source, vm.RandomState()
	t.Microtasks = newMicrotasks(t.Steps, t.Limiter, t.Run)
	if observer := r.config.Observer; observer != nil {
		t.Steps.onBegin = func(step int) { observer.StepBegan(t, step) }
		t.Microtasks.promises.onFree = observer.PromiseFreed
	}
	t.Library = &Library{vm: vm, source: t.Source, functions: &t.Host, modules: &t.Modules}
	t.signals = signals{steps: t.Steps, source: t.Source}
	t.Host.Funcs(t.signals.hostFunction)
	t.Scripts = &Scripts{
		vm: vm, program: r.input.Program, locator: t.Source, clock: t.Clock, recorder: r.config.Recorder, runtime: t.Runtime,
	}
	t.Imports = &Imports{
		vm: vm, scripts: t.Scripts, microtasks: t.Microtasks, newTask: t.NewTask, runtimes: r.runtimes(),
	}
	return t
}

func (t *Thread) hooks() engine.Hooks {
	return engine.Hooks{
		Probe:       t.probe,
		MaySkip:     func(site int32) bool { return t.Steps.fold.maySkip(site) },
		Skip:        t.skip,
		Poll:        t.poll,
		Grow:        t.Limiter.poll,
		OutOfMemory: t.Limiter.outOfMemory,
		Unmodelled:  t.NotModelled,
		Now:         func() float64 { return float64(t.Input.Start.Add(t.Clock.Observe()).UnixMilli()) },
		Rejection: func(promise, reason engine.Value, handled bool) {
			if t.OnRejection != nil {
				t.OnRejection(promise, reason, handled)
			}
		},
	}
}

func (t *Thread) boot() {
	t.VM.OnImport(t.Imports.importDynamically)
	t.VM.Scope(func() {
		t.GlobalLink = t.VM.Global().Resolve(t.Globals.Resolve).Keep()
		t.run.draws.start(t.VM, t.Agent.ID)
	})
	t.Clock.restartWork()
	if t.Steps.Recording() {
		t.Microtasks.promises.watch()
	}
}

// play runs a runtime's function for the thread.
func (t *Thread) play(main func(*Thread) model.End) (end model.End) {
	if thrown := t.VM.Try(func() { end = main(t) }); thrown != nil {
		halt(model.End{Reason: model.Crashed, Code: 1, Message: model.NewFact("end.broken-builtin")})
	}
	return end
}

func (t *Thread) poll() {
	t.Limiter.poll()
	t.Agent.keepPace()
}

// probe is called before each of the program's statements.
func (t *Thread) probe(site int32) {
	if t.Steps.Recording() {
		t.Steps.statement(site)
	} else if t.statements > t.Source.muteAfter {
		t.VM.MuteProbes(t.Input.Program.SiteCount())
	}
	t.site = site
	t.statements++
}

// skip charges the turns of an empty loop that were not really run.
func (t *Thread) skip(site int32, turns float64) {
	const most = 1 << 56
	if !(turns >= 1) {
		return
	}
	count := int64(min(turns, most))
	if t.Steps.Recording() {
		t.Steps.addToFold(site, count)
	}
	t.statements += count
	t.Clock.work.skipped += time.Duration(count / emptyTurnsPerNanosecond)
}

// Phase is the phase that the loop is in.
func (t *Thread) Phase() model.Phase { return t.phase }

// SetPhase notes which phase the loop is in, without a step.
func (t *Thread) SetPhase(phase model.Phase) {
	// Only a server's loop visits phases that have nothing to run.
	if t.Steps.Recording() && phase != t.phase && !t.Runtime.Browser && slices.Contains(t.Runtime.Phases, phase) {
		t.Steps.pass(phase)
	}
	t.phase, t.inPhase = phase, 0
}

// EnterPhase is SetPhase with a step.
func (t *Thread) EnterPhase(phase model.Phase, rule model.Rule) {
	if t.Steps.Recording() {
		t.Steps.settle()
	}
	t.SetPhase(phase)
	t.Steps.add(model.KindPhase, rule, model.Fact{})
}

// NextTurn starts a turn of the loop and gives its number, from 1.
func (t *Thread) NextTurn() int {
	t.Limiter.poll()
	t.turn++
	return t.turn
}

// Sleep jumps the clock to a Moment, and records a step, unless that Moment has passed. A letter ends it sooner.
func (t *Thread) Sleep(until Moment, rule model.Rule) {
	if from := t.Clock.Now().At; !t.Agent.sleep(until) && t.Clock.Block(until) {
		t.Slept += until.At - from
		t.Steps.add(model.KindWait, rule, model.Fact{})
	}
}

// FillRandom fills data with bytes that depend only on the run's input.
func (t *Thread) FillRandom(data []byte) { t.run.draws.fill(data) }

// Halt ends the run at once, or only the thread if that is a Worker that exits or crashes. It does not return.
func (t *Thread) Halt(end model.End) {
	if t.Agent.ID != model.MainThread && end.Reason.RanToEnd() {
		t.Agent.end(end)
	}
	halt(end)
}

// NotModelled ends the run because it used an API that the real runtime has and evtui lacks.
func (t *Thread) NotModelled(api model.Arg) {
	end := notModelled(t.Runtime, t.Source, api)
	if t.OnRefusal != nil {
		end.Message = t.OnRefusal(end.Message)
	}
	halt(end)
}

func notModelled(runtime *model.Runtime, locator *Locator, api model.Arg) model.End {
	at := locator.Here()
	return model.End{
		Reason: model.NotModelled, Code: model.ExitNotModelled, At: at,
		Message: model.NewFact("end.not-modelled", model.Text(runtime.Title), locator.onLine(api, at)),
	}
}

// WaitForever ends a run whose loop is kept alive by a task that can never run.
func (t *Thread) WaitForever(holder *Task, reason model.Fact) {
	halt(model.End{
		Reason: model.WaitingForever, Code: model.ExitNeverEnds, At: holder.At,
		Message: model.NewFact("end.waiting", t.Source.onLine(holder.Titled(), holder.At), reason),
	})
}
