package web

import (
	"path"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

// workerThread is one Worker from the inside. It has a page's loop, with no document and so no frames.
type workerThread struct {
	outside *worker
	script  workerScript
	name    string
	link    *common.Link

	loop     *loop.Thread
	scripts  *scripts
	workers  *workers
	closedAt *model.Span // where it called close
}

func (w *workerThread) play(l *loop.Thread, first *loop.Task) model.End {
	b := w.setUp(l)
	unit := w.load(w.script)
	if unit == nil || w.isRefused(unit) {
		w.outside.tellOfError(nil)
		return model.End{Reason: model.Crashed}
	}
	first.Do = func() {
		if unit.Format != source.Module {
			l.VM.Run(l.Scripts.Compile(unit))
		} else if w.scripts.runModule(&script{unit: unit}) != nil {
			w.outside.tellOfError(nil)
			l.Halt(model.End{Reason: model.Crashed})
		}
	}
	holds := w.scripts.profile.workers.holdsMessages
	if !holds {
		l.VM.Scope(w.acceptMessages)
	}
	l.VM.Scope(func() { b.runner.run(first, loop.RuleWorkerStarts) })
	b.timers.leave()
	if holds {
		w.askForMessages()
	}
	for w.closedAt == nil {
		l.VM.Scope(func() { b.turn() })
	}
	return model.End{At: *w.closedAt}
}

func (w *workerThread) setUp(l *loop.Thread) *browser {
	v := *w.outside.profile
	v.names, v.passiveTypes = v.names.InWorker(), nil
	l.Scripts.Dialect = source.Dialect{Default: source.Script}
	l.Library.Add(library)
	shared, document := common.Install(l, &v.manners), &document{loop: l, state: complete}
	errors := &errorReporter{loop: l, profile: &v, shared: shared, passOn: w.outside.tellOfError}
	runner := &runner{loop: l, errors: errors}
	tasks := &taskQueue{loop: l, profile: &v, runner: runner}
	timers := &timers{loop: l, profile: &v, tasks: tasks}
	frames := &frames{loop: l, profile: &v}
	rejections := &rejections{loop: l, errors: errors, tasks: tasks}
	ports := &ports{loop: l, profile: &v, tasks: tasks}
	w.loop, w.scripts = l, &scripts{loop: l, profile: &v, runner: runner}
	w.workers = &workers{loop: l, profile: &v, tasks: tasks, errors: errors, folder: w.outside.folder}
	if w.script.src != "" && !strings.Contains(w.script.src, ":") {
		w.workers.folder = path.Dir(w.script.src)
	}
	for _, part := range [...]interface{ install() }{
		&window{loop: l, profile: &v, shared: shared, document: document}, &network{loop: l, tasks: tasks},
		&taskScheduler{loop: l, profile: &v, tasks: tasks}, errors, runner, tasks, timers, ports, w.workers,
	} {
		part.install()
	}
	w.workers.join(w.outside.exchange)
	b := &browser{
		loop: l, runner: runner, tasks: tasks, timers: timers, frames: frames, idle: &idle{frames: frames}, clicks: &clicks{},
	}
	l.Holder, l.OnRejection, runner.afterCheckpoint = holder{tasks, frames, b.idle, &page{}, ports}, rejections.track, rejections.queueReport
	l.Imports.Importer.Timing.Fetch = func(t *loop.Task) { tasks.send(&task{Task: t, rule: ruleImport}, journey{trips: 1}) }
	l.Imports.Importer.Timing.Recall = func(t *loop.Task) { tasks.queue(&task{Task: t, rule: ruleRecall}) }
	w.installScope(tasks)
	return b
}

func (w *workerThread) installScope(tasks *taskQueue) {
	l := w.loop
	loop.Atomics{Thread: l}.AllowWait()
	// A page's location and broadcasts would be wrong here, and so stop the run by name.
	l.Globals.Only(func(name string) bool {
		return name != "location" && name != "BroadcastChannel" && w.scripts.profile.isRealGlobal(name) ||
			name == "SharedArrayBuffer" || name == "constructor"
	})
	l.Globals.Add("name", func() engine.Value { return l.VM.String(w.name) })
	l.Globals.Action("close", func(engine.Call) { w.closedAt = new(l.Source.Here()) })
	for _, name := range []string{"postMessage", "importScripts", "WorkerGlobalScope", "DedicatedWorkerGlobalScope"} {
		l.Globals.Add(name, func() engine.Value { return l.Library.Require("worker-scope").Get(name) })
	}
	l.Host.Add("parent", func() engine.Value { return (&inbox{tasks: tasks}).face(w.link) })
	l.Host.Add("isModuleWorker", func() engine.Value { return engine.Bool(w.script.format == source.Module) })
	l.Host.Action("listenedForLoad", func(engine.Call) {})
	l.Host.Action("listenedForClick", func(engine.Call) {})
	l.Host.Func("importScript", func(c engine.Call) engine.Value {
		unit := w.load(w.workers.scriptOf(c.Arg(0), false))
		if unit != nil {
			l.VM.Run(l.Scripts.Compile(unit))
		}
		return engine.Bool(unit != nil)
	})
	l.VM.Scope(func() { l.Library.Require("worker-scope") })
}

// load gives nil for a script that is not there.
func (w *workerThread) load(s workerScript) *source.Unit {
	if s.src == "" {
		return w.loop.Imports.UnitOfText(s.code, s.format)
	}
	if text, supplied := common.SuppliedBody(w.loop, "", s.src); supplied {
		return w.loop.Imports.UnitOfText(text, s.format)
	}
	unit := w.scripts.external(&script{src: s.src, format: s.format})
	if unit == nil {
		w.loop.Hint(model.NewFact("thread.advice.no-script", model.Text(s.src)))
	}
	return unit
}

// isRefused reports whether a syntax error keeps the script from starting at all. It prints the error if so.
func (w *workerThread) isRefused(unit *source.Unit) bool {
	l := w.loop
	thrown := l.VM.Try(func() {
		if unit.Format == source.Module {
			_ = l.Imports.LinkModule(unit) // what cannot be fetched is met as it runs
		} else if w.scripts.profile.workers.hidesSyntaxErrors {
			l.Scripts.Compile(unit)
		}
	})
	if thrown != nil {
		w.workers.errors.logUncaught("Uncaught ", thrown.Value)
	}
	return thrown != nil
}

func (w *workerThread) acceptMessages() { w.loop.Library.Require("worker-scope").Method("accept") }

// askForMessages tells the parent that the script has run. Its loop then lets go of what it has kept back.
func (w *workerThread) askForMessages() {
	own, parent := w.loop.Agent, w.outside.loop.Agent
	own.Sync()
	own.Send(parent, func() {
		w.outside.queueUnseen(func() {
			parent.Sync()
			parent.Send(own, w.acceptMessages)
		})
	})
}
