package node

// How Deno and Bun read files, where that is not as Node does.

import (
	"path"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

func (h *host) loadAsDeno() {
	h.Dialect = source.Dialect{Default: source.Module, NeedsMark: true, Quirks: h.flavor.quirks}
	h.Importer.Timing = loop.ImportTiming{Fetch: h.readForDeno, ReportsInTasks: true}
}

// readForDeno reads a file for import(). It is usually there when the next turn begins.
func (h *host) readForDeno(t *loop.Task) {
	if h.Choose(2, func(int) string { return t.String() + " had not read its file when the next turn began" }) == 1 {
		h.work(t, loadCost)
		return
	}
	h.builtins.imports = append(h.builtins.imports, h.arriveAt(t, h.Now()))
}

// finishImports begins a turn of Deno's loop.
func (h *host) finishImports() {
	jobs := h.builtins.imports
	if len(jobs) == 0 {
		return
	}
	h.builtins.imports = nil
	var tasks []*loop.Task
	for _, job := range jobs {
		if job.InHeap() {
			h.pool.jobs.Remove(job)
			tasks = append(tasks, job.task)
		}
	}
	for _, t := range h.collect(tasks) {
		h.queueAsReaction(t)
	}
	h.runMicrotasks(ruleDenoResult)
	h.drain(afterMicrotasks)
}

func (h *host) loadAsBun() {
	h.Dialect = source.Dialect{Default: source.Module, Bundles: true, Quirks: h.flavor.quirks}
	h.Importer.Timing = loop.ImportTiming{Fetch: h.readForBun, FetchesByLevel: true, Fail: 2, Load: 9}
	h.Importer.FillMeta = func(meta engine.Value, unit *source.Unit) {
		meta.Define("path", h.VM.String(unit.Path))
		meta.Define("dir", h.VM.String(path.Dir(unit.Path)))
		meta.Define("file", h.VM.String(path.Base(unit.Path)))
		meta.DefineAccessor("env", func(engine.Call) engine.Value { return h.Require("process").Get("env") }, nil)
		meta.Define("require", h.newRequire(unit.Path, engine.Undefined))
	}
	// An ES module has these too.
	main := h.Input.Program.Project().Main
	h.Globals.Add("__filename", func() engine.Value { return h.VM.String(main) })
	h.Globals.Add("__dirname", func() engine.Value { return h.VM.String(path.Dir(main)) })
	h.Globals.Add("require", func() engine.Value { return h.newRequire(main, engine.Undefined) })
}

// readForBun has another thread read and compile a file for import(). That usually beats the next turn.
func (h *host) readForBun(t *loop.Task) {
	done := h.work(t, loadCost)
	if h.Choose(2, func(int) string { return t.String() + " had not read its file when the next turn began" }) == 0 {
		h.Block(done)
	}
}
