package node

// How Deno and Bun read files, where that is not as Node does.

import (
	"path"
	"slices"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

func (h *host) loadAsDeno() {
	h.Dialect = source.Dialect{Default: source.Module, NeedsMark: true, NeedsPrefix: true, Quirks: h.flavor.quirks}
	h.Importer.Timing = loop.ImportTiming{
		Fetch: func(t *loop.Task) { h.readForDeno(t, 0) }, FetchGraph: h.readForDeno, ReportsInTasks: true,
	}
}

// An arrivedModule is one that import() has read, with some levels of modules below it.
type arrivedModule struct {
	job    *poolJob
	levels int
}

// importIsLate chooses whether an import() misses the next turn.
func (h *host) importIsLate(t *loop.Task) bool {
	return h.Choose(2, func(int) string { return t.String() + " had not read its file when the next turn began" }) == 1
}

// readForDeno reads files for import(). They are usually there when the next turn begins.
func (h *host) readForDeno(t *loop.Task, levels int) {
	if h.importIsLate(t) {
		h.work(t, loadCost)
	} else {
		h.builtins.imports = append(h.builtins.imports, arrivedModule{h.arriveAt(t, h.Now()), levels})
	}
}

// finishImports begins a turn of Deno's loop. The modules with the fewest levels below them run first.
func (h *host) finishImports() {
	read := h.builtins.imports
	if len(read) == 0 {
		return
	}
	h.builtins.imports = nil
	slices.SortStableFunc(read, func(a, b arrivedModule) int { return a.levels - b.levels })
	var tasks []*loop.Task
	for _, module := range read {
		if module.job.InHeap() {
			h.pool.jobs.Remove(module.job)
			tasks = append(tasks, module.job.task)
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
	h.Importer.Timing = loop.ImportTiming{FetchGraph: h.readForBun, Fail: 2, Load: 9}
	h.Importer.FillMeta = func(meta engine.Value, unit *source.Unit) {
		meta.Define("path", h.VM.String(unit.Path))
		meta.Define("dir", h.VM.String(path.Dir(unit.Path)))
		meta.Define("file", h.VM.String(path.Base(unit.Path)))
		meta.DefineAccessor("env", func(engine.Call) engine.Value { return h.Require("process").Get("env") }, nil)
		meta.Define("require", h.newRequire(unit.Path, engine.Undefined))
	}
	h.addModuleVariable("__filename", h.VM.String)
	h.addModuleVariable("__dirname", func(file string) engine.Value { return h.VM.String(path.Dir(file)) })
	h.addModuleVariable("require", func(file string) engine.Value { return h.newRequire(file, engine.Undefined) })
}

// addModuleVariable gives ES modules one of CommonJS's variables, as a global whose value depends on who reads it.
func (h *host) addModuleVariable(name string, valueFor func(file string) engine.Value) {
	global, values := h.VM.Global(), map[string]engine.Value{}
	global.DefineAccessor(name, func(engine.Call) engine.Value {
		file := h.Input.Program.Project().Main
		if unit := h.VM.RunningUnit(); unit != nil {
			file = unit.Path
		}
		if _, made := values[file]; !made {
			values[file] = valueFor(file).Keep()
		}
		return values[file]
	}, engine.Action(func(c engine.Call) { h.VM.Global().Define(name, c.Arg(0)) }))
}

// readForBun has another thread read and compile a file for import(), and then each level of its imports. A trip
// usually beats the next turn.
func (h *host) readForBun(t *loop.Task, levels int) {
	trip := t
	if levels > 0 {
		trip = h.NewTask(t.Name, engine.Undefined, func() { h.readForBun(t, levels-1) })
		trip.Label = t.Label
	}
	if done := h.work(trip, loadCost); !h.importIsLate(t) {
		h.Block(done)
	}
}
