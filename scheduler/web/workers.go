package web

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleWorkerError = model.NewRule("thread.error")
	ruleNotified    = model.NewRule("thread.notified")
)

// workerPolicy is how a browser runs Workers.
type workerPolicy struct {
	// start is the time from the page's request for the script until that runs, and startSpread how it varies.
	start       time.Duration
	startSpread loop.Range
	// holdsMessages keeps back what is sent to a Worker until its parent has heard that the script has run.
	holdsMessages bool
	// hidesSyntaxErrors reports a script that cannot be parsed as one that cannot be had.
	hidesSyntaxErrors bool
}

// workers starts a thread's Workers. js/worker.js is their face.
type workers struct {
	loop    *loop.Thread
	profile *profile
	tasks   *taskQueue
	errors  *errorReporter

	exchange *common.Exchange // nil until there is a second thread
	folder   string           // that the thread's URLs are relative to
}

func (ws *workers) install() {
	ws.loop.Globals.Add("Worker", func() engine.Value { return ws.loop.Library.Require("worker").Get("Worker") })
	ws.loop.Host.Func("spawn", ws.spawn)
}

func (ws *workers) join(exchange *common.Exchange) {
	ws.exchange = exchange
	exchange.Join(ws.loop)
	loop.Atomics{Thread: ws.loop}.Share(func(t *loop.Task) { ws.tasks.queue(&task{Task: t, rule: ruleNotified}) })
}

// A workerScript is where a Worker's code is: in a blob, or at a URL.
type workerScript struct {
	code, src string
	format    source.Format
}

// scriptOf takes what locate gives in js/worker.js.
func (ws *workers) scriptOf(found engine.Value, isModule bool) (s workerScript) {
	if s.format = source.Script; isModule {
		s.format = source.Module
	}
	src := found.Get("src")
	if src.IsUndefined() {
		s.code = found.Get("code").String()
		return s
	}
	s.src = strings.TrimPrefix(src.String(), origin)
	s.src = strings.TrimPrefix(s.src, strings.TrimSuffix(source.FileURL(ws.loop.Input.Program.Project().Root), "/"))
	if ws.folder != "" && !strings.HasPrefix(s.src, "/") && !strings.Contains(s.src, ":") {
		s.src = path.Join(ws.folder, s.src)
	}
	return s
}

// A worker is one Worker, as the thread that started it has it.
type worker struct {
	*workers
	agent   *loop.Agent
	inbox   inbox
	onError engine.Value
	at      model.Span
}

// spawn is host.spawn(script, isModule, name, onError).
func (ws *workers) spawn(c engine.Call) engine.Value {
	l, policy := ws.loop, ws.profile.workers
	if ws.exchange == nil {
		ws.join(&common.Exchange{})
	}
	w := &worker{workers: ws, inbox: inbox{tasks: ws.tasks}, onError: c.Arg(3).Keep(), at: l.Source.Here()}
	inside := &workerThread{outside: w, script: ws.scriptOf(c.Arg(0), c.Arg(1).Bool()), name: c.Arg(2).String()}
	w.agent = l.Agent.Spawn(loop.Worker{
		Script: model.Label{Name: model.NameWorkerScript}, Main: inside.play, Ended: func(model.End) { ws.exchange.Leave(w.agent) },
	})
	var near *common.Link
	near, inside.link = ws.exchange.Connect(l.Agent, w.agent)
	ws.queueUnseen(func() { l.Agent.Start(w.agent, policy.start, policy.startSpread) }) // the script comes through this loop
	face := w.inbox.face(near)
	face.DefineMethod("terminate", engine.Action(func(engine.Call) {
		l.Agent.Terminate(w.agent)
		w.inbox.close()
	}))
	return face
}

func (ws *workers) queueUnseen(do func()) {
	ws.tasks.queue(&task{Task: &loop.Task{Do: do}, unseen: true})
}

// tellOfError is called on the Worker's thread. With no fault, the script could not be had.
func (w *worker) tellOfError(f *fault) {
	w.agent.Sync()
	sent := w.agent.Announce(w.loop.Agent, model.Label{Name: "worker error", At: w.at})
	at := w.agent.Now()
	w.agent.Send(w.loop.Agent, func() {
		w.inbox.add(w.tasks.ownTask("", ruleWorkerError, func() {
			vm := w.loop.VM
			if f == nil {
				vm.Call(w.onError, engine.Undefined)
			} else if vm.Call(w.onError, engine.Undefined, vm.String(f.message), engine.Int(int(f.at.Line)), engine.Int(int(f.at.Col))).Bool() {
				w.errors.reportFromWorker(*f)
			}
		}), common.Sent{Task: sent, At: at})
	})
}

// inbox queues what the other side of a Worker sends, each as a task.
type inbox struct {
	tasks  *taskQueue
	queued []*task
	closed bool
}

func (in *inbox) face(link *common.Link) engine.Value {
	vm := in.tasks.loop.VM
	face := vm.Object()
	face.Define("link", vm.Wrap(engine.Null(), link))
	face.DefineMethod("queue", engine.Action(func(c engine.Call) {
		in.add(in.tasks.libraryTask("", c.Arg(0), ruleWorkerMessage), common.SentOf(c.Arg(1)))
	}))
	return face
}

// add gives a task the place that it would have had if it had been queued as it was sent.
func (in *inbox) add(t *task, sent common.Sent) {
	if t.StandFor(sent.Task); in.closed {
		in.tasks.loop.Drop(t.Task)
		return
	}
	if len(in.queued) == cap(in.queued) {
		in.queued = slices.DeleteFunc(in.queued, func(old *task) bool { return old.In() == model.NoQueue })
		in.queued = slices.Grow(in.queued, len(in.queued))
	}
	in.queued = append(in.queued, t)
	t.unseen = true // as it is shown already
	in.tasks.expect(t, sent.At)
	t.unseen = false
}

func (in *inbox) close() {
	in.closed = true
	for _, t := range in.queued {
		in.tasks.cancel(t)
	}
}

// awaitMail is the sleep of a loop that only another thread can wake. It reports whether one did.
func (b *browser) awaitMail() bool {
	if !b.loop.Agent.HasCompany() && !b.loop.Agent.HasMail() {
		return false
	}
	b.loop.SetPhase(model.PhaseIdle)
	b.tasks.justWoke = !b.loop.Agent.HasMail()
	return b.loop.Agent.SleepUntilMail()
}
