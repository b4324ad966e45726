package node

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// What a Worker costs on Node 26: medians of runs at real-time priority, read off process.hrtime.
const (
	newWorkerCost   = 2300 * time.Microsecond // the call of new Worker, the first time
	nextWorkerCost  = 400 * time.Microsecond
	workerStartCost = 21 * time.Millisecond // until it is online
	workerLoadCost  = 2 * time.Millisecond  // from then until its script runs
	workerEndCost   = 1400 * time.Microsecond
	workerPrintCost = 300 * time.Microsecond // the first time
)

var workerStartRange = loop.Range{Early: 5, Late: 21}

var (
	ruleWorkerNews = model.NewRule("thread.news")
	ruleWorkerExit = model.NewRule("thread.exit")
)

// workers starts a thread's Workers.
type workers struct {
	*host
	exchange *common.Exchange
	started  bool
}

// offerWorkers makes host.threads, for a runtime whose Workers are modelled.
func (h *host) offerWorkers() engine.Value {
	if !h.ports.policy.crossThreads {
		return engine.Undefined
	}
	return h.joinThreads(&common.Exchange{})
}

func (h *host) joinThreads(exchange *common.Exchange) engine.Value {
	exchange.Join(h.Thread)
	loop.Atomics{Thread: h.Thread}.Share(h.io.deliver)
	threads := h.VM.Object()
	threads.Define("id", engine.Int(int(h.Agent.ID)))
	threads.DefineMethod("spawn", (&workers{host: h, exchange: exchange}).spawn)
	return threads
}

// A worker is one Worker, as the thread that started it has it. js/worker/outside.js is its face.
type worker struct {
	*host          // the parent's
	agent          *loop.Agent
	object, events engine.Value
	handle         *handle
	// exit, news and messages are looked at in that order.
	exit, news, messages *port
	expectsOnline        bool
}

// spawn is host.threads.spawn(object, script, start, events).
func (ws *workers) spawn(c engine.Call) engine.Value {
	w := &worker{host: ws.host, object: c.Arg(0).Keep(), events: c.Arg(3).Keep()}
	inside := &workerThread{outside: w, exchange: ws.exchange, script: scriptOf(c.Arg(1))}
	w.agent = ws.Agent.Spawn(loop.Worker{
		Script: model.Label{Name: model.NameWorkerScript}, Main: inside.play, Ended: inside.ended, EndCost: workerEndCost,
	})
	ws.files.refresh()
	near, far := ws.exchange.Connect(ws.Agent, w.agent)
	inside.link, inside.start = far, ws.exchange.Pack(ws.Thread, c.Arg(2), w.agent)
	w.exit, w.news = ws.ports.openOwn(ruleWorkerExit), ws.ports.openOwn(ruleWorkerNews)
	w.exit.number = -model.MostWorkers + int(w.agent.ID) - 1
	w.handle = ws.io.openHandle(ws.NewTask("Worker", engine.Undefined, nil), model.NewFact("thread.forever", w.agent.ID.Name()))
	cost := nextWorkerCost
	if !ws.started {
		cost, ws.started = newWorkerCost, true
	}
	ws.Steps.Blame(cost, "thread.clock.new")
	ws.Clock.Spend(cost)
	ws.Agent.Start(w.agent, workerStartCost, workerStartRange)
	return w.face(near)
}

func (w *worker) face(link *common.Link) engine.Value {
	face := w.VM.Object()
	action := func(name string, do func(engine.Call)) { face.DefineMethod(name, engine.Action(do)) }
	face.Define("id", engine.Int(int(w.agent.ID)))
	face.Define("link", w.VM.Wrap(engine.Null(), link))
	action("adopt", func(c engine.Call) { w.messages, _ = engine.Unwrap[*port](c.Arg(0)) })
	action("expectOnline", func(engine.Call) { w.expectsOnline = true })
	action("hold", func(c engine.Call) { w.io.setHandleRef(w.handle, c.Arg(0).Bool()) })
	action("terminate", func(engine.Call) { w.Agent.Terminate(w.agent) })
	return face
}

// announce is called on the Worker's thread. It has the parent run a function in a task of a port's.
func (w *worker) announce(p *port, label model.Label, do func()) {
	announced := w.agent.Announce(w.Agent, label)
	w.agent.Send(w.Agent, func() { w.queue(p, announced, do) })
}

func (w *worker) queue(p *port, announced *loop.Task, do func()) {
	t := w.handle.task.Again()
	t.StandFor(announced)
	t.Do = do
	w.ports.add(p, t)
	w.ports.Wake(p)
}

// eventLabel names the task that emits one of the Worker's events.
func (w *worker) eventLabel(event string) model.Label {
	t := loop.Task{Label: model.Label{Name: "worker " + event, At: w.handle.task.At}}
	w.NameByListener(&t, w.object, event)
	return t.Label
}

// tellOnline gives the event a task only if anything listens for it.
func (w *worker) tellOnline() {
	emit := func() { w.events.Method("online") }
	if w.expectsOnline {
		w.announce(w.news, w.eventLabel("online"), emit)
		return
	}
	w.agent.Leave(w.Agent, func() {
		if w.expectsOnline {
			w.queue(w.news, &loop.Task{Label: w.eventLabel("online")}, emit)
		}
	})
}

// tellExit has the parent read all that the Worker left, with no microtasks between, and then emit the event.
func (w *worker) tellExit(code int) {
	w.exit.leftovers = []*port{w.messages, w.news}
	w.announce(w.exit, w.eventLabel("exit"), func() {
		w.io.closeHandle(w.handle, nil)
		for w.messages.messages.Len() > 0 { // nothing listened
			w.Drop(w.messages.messages.Pop())
		}
		w.events.Unkeep().Method("exit", engine.Int(code))
		w.object.Unkeep()
	})
}

// awaitMail is the sleep of a loop that only another thread can wake. It reports whether one did.
func (p *poll) awaitMail() bool {
	p.SetPhase(model.PhasePoll)
	return p.Agent.SleepUntilMail()
}
