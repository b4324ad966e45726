package node

import (
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleOnline     = model.NewRule("thread.online")
	ruleMoreOutput = model.NewRule("thread.more-output")
)

// workerScript finds a Worker's code, on its thread. It throws what the runtime does if there is none.
type workerScript func(h *host) *source.Unit

// scriptOf takes a path, a data: URL, or code.
func scriptOf(script engine.Value) workerScript {
	if path := script.Get("path"); path.IsString() {
		file := path.String()
		return func(h *host) *source.Unit { return h.loadFile(h.commonJS.resolve(file, file)) }
	}
	if url := script.Get("url"); url.IsString() {
		whole := url.String()
		return func(h *host) *source.Unit { return h.Scripts.DataURL(whole, source.Module) }
	}
	code := script.Get("code").String()
	return func(h *host) *source.Unit { return h.Imports.UnitOfText(code, source.CommonJS) }
}

func (h *host) loadFile(file string) *source.Unit {
	unit, err := h.Imports.Loader().Load(file)
	if err != nil {
		h.Scripts.ThrowLoadError(h.Scripts.StopIfBarred(err))
	}
	return unit
}

// workerThread is one Worker from the inside.
type workerThread struct {
	*host    // nil until it starts
	outside  *worker
	exchange *common.Exchange
	script   workerScript
	start    *engine.Parcel
	link     *common.Link

	output  [model.Hint]relay
	failure *engine.Parcel // what it threw
}

// relay is a Worker's stdout or stderr. Its parent prints for it, one batch at a time.
type relay struct {
	busy    bool // the parent has yet to ask for more
	waiting []string
	bytes   int // of that
}

// play is playNode for a Worker, whose script runs in a poll phase: so its immediates come before its timers.
func (w *workerThread) play(l *loop.Thread, script *loop.Task) model.End {
	h := w.setUp(l)
	h.Steps.Event(ruleOnline, model.NewFact("thread.online", model.Duration(h.Clock.Now().At)))
	w.outside.tellOnline()
	h.Steps.Blame(workerLoadCost, "thread.clock.load")
	h.Clock.Spend(workerLoadCost)
	h.Agent.Sync()
	h.main.runFile(script, loop.RuleWorkerStarts, func() (*source.Unit, engine.Value) {
		unit := w.script(h)
		if unit.Format == source.Module {
			return unit, engine.Undefined
		}
		return unit, h.Scripts.Compile(unit)
	}, h.main.microtasksFirst)
	h.ticks.drain(h.main.after)
	if h.NextTurn(); h.backlog.alive() {
		h.immediates.checkPhase()
		h.io.closePhase()
	}
	h.warmUp.chargeLoopStart()
	return h.live(func() { runNode(h) })
}

func (w *workerThread) setUp(l *loop.Thread) *host {
	input, parent := *l.Input, w.outside.host
	input.Stdin, l.Input = nil, &input
	h := newHost(l, parent.profile)
	w.host, h.poll.polled = h, true
	h.Relay, h.errors.crash, h.errors.listenerThrew = w.write, w.crash, w.fail
	h.files.FS = parent.files.FS
	refuseSocket := func(engine.Call) { h.NotModelled(model.NewFact("thread.unmodelled.socket")) }
	h.Host.Action("openSocket", refuseSocket)
	h.Host.Func("request", func(c engine.Call) engine.Value {
		if parent.Library.Loaded("net/loopback") { // the parent's own server may be what it asks
			refuseSocket(c)
		}
		return h.fetcher.request(c)
	})
	h.Host.Add("threads", func() engine.Value {
		threads := h.joinThreads(w.exchange)
		threads.Define("link", h.VM.Wrap(engine.Null(), w.link))
		threads.DefineMethod("startedWith", func(engine.Call) engine.Value { return w.exchange.Unpack(l, w.start) })
		return threads
	})
	h.VM.Scope(func() { h.Library.Require("worker/inside") })
	return h
}

func (w *workerThread) write(stream model.Stream, text string) {
	if !w.warmUp.printed {
		w.warmUp.printed = true
		w.Clock.Spend(workerPrintCost)
	}
	w.Clock.Spend(printCost)
	out := &w.output[stream]
	out.bytes += len(text)
	w.Limiter.LimitRelayed(len(out.waiting), out.bytes)
	if out.waiting = append(out.waiting, text); !out.busy {
		w.Agent.Sync()
		w.sendOutput(stream)
	} else if len(out.waiting) == 1 {
		w.Steps.Remark(ruleMoreOutput, model.NewFact("thread.output-waits", w.Source.Where(w.Source.Here())))
	}
}

// sendOutput keeps the Worker alive until its parent has printed the batch.
func (w *workerThread) sendOutput(stream model.Stream) {
	out, parent := &w.output[stream], w.outside
	batch := out.waiting
	*out = relay{busy: true}
	w.io.open++
	label := model.Label{Name: model.NameOutput, At: parent.handle.task.At}
	if w.exchange.MayQuote() {
		first, rest, _ := strings.Cut(batch[0], "\n")
		if label.Callback = strings.ToValidUTF8(first[:min(len(first), previewLength)], ""); rest != "" || len(batch) > 1 {
			label.Callback += "…"
		}
	}
	if w.Running() != nil {
		label.At = w.Source.Here()
	}
	parent.announce(parent.news, label, func() {
		for _, text := range batch {
			parent.events.Method("output", engine.Int(1+int(stream)), parent.VM.String(text))
		}
		w.askForMore(stream)
	})
}

// askForMore is called on the parent's thread. A Worker that sleeps, and would only go back to sleep, is not woken.
func (w *workerThread) askForMore(stream model.Stream) {
	out, parent := &w.output[stream], w.outside.Agent
	if parent.Sync(); w.Agent.IsAsleep() && len(out.waiting) == 0 && (w.io.open > 1 || w.timers.referenced > 0) {
		out.busy = false
		w.io.open--
		return
	}
	parent.Send(w.Agent, func() {
		out.busy = false
		if w.io.open--; len(out.waiting) > 0 {
			w.Steps.Remark(ruleMoreOutput, model.NewFact("thread.more-output"))
			w.sendOutput(stream)
		}
	})
	if len(out.waiting) > 0 {
		w.outside.Clock.Read(model.NewFact("thread.cause.asked", w.Agent.ID.Name()))
	}
}

// flush sends what is left of the output, as the thread is ending.
func (w *workerThread) flush() {
	for stream := range w.output {
		if len(w.output[stream].waiting) > 0 {
			w.sendOutput(model.Stream(stream))
		}
	}
}

func (w *workerThread) crash(err engine.Value) {
	if !w.process.exiting {
		w.process.exiting = true
		w.process.setExitCode(exitUncaught)
		w.process.emit("exit", ruleExit, noPrompt, engine.Int(exitUncaught))
	}
	w.fail(err)
}

// fail ends the thread, and hands its error to the parent.
func (w *workerThread) fail(err engine.Value) {
	w.failure = w.exchange.Pack(w.Thread, w.Library.Require("worker/inside").Method("flattenError", err), nil)
	w.Halt(model.End{Reason: model.Crashed, Code: w.process.exitCodeOr(exitUncaught)})
}

func (w *workerThread) ended(end model.End) {
	parent := w.outside
	switch {
	case end.Reason != model.Cancelled:
		w.flush()
	case w.host != nil:
		end.Code = exitUncaught
	}
	if w.failure != nil {
		parent.announce(parent.news, parent.eventLabel("error"), func() {
			parent.events.Method("error", w.exchange.Unpack(parent.Thread, w.failure))
		})
	}
	w.exchange.Leave(parent.agent)
	parent.tellExit(end.Code)
}
