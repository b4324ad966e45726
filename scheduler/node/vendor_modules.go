package node

import (
	"path"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

// How Deno and Bun read files, where that is not as Node does.

// An arrivedModule is one that import() has read, with some levels of modules below it.
type arrivedModule struct {
	job    *poolJob
	levels int
}

// importIsLate chooses whether an import() misses the next turn.
func (h *host) importIsLate(t *loop.Task) bool {
	return h.Chooser.Choose(2, func(int) model.Fact { return model.NewFact("cause.late-import", t.Placed()) }) == 1
}

// readModule reads files for import(). They are usually there when the next turn begins.
func (d *deno) readModule(t *loop.Task, levels int) {
	if d.importIsLate(t) {
		d.pool.work(t, loadCost)
	} else {
		d.imports = append(d.imports, arrivedModule{d.pool.arriveAt(t, d.Clock.Now()), levels})
	}
}

// finishImports begins a turn of Deno's loop. The modules with the fewest levels below them run first.
func (d *deno) finishImports() {
	read := d.imports
	if len(read) == 0 {
		return
	}
	d.imports = nil
	slices.SortStableFunc(read, func(a, b arrivedModule) int { return a.levels - b.levels })
	var tasks []*loop.Task
	for _, module := range read {
		if module.job.InHeap() {
			d.pool.jobs.Remove(module.job)
			tasks = append(tasks, module.job.task)
		}
	}
	for _, t := range d.poll.collect(tasks) {
		d.ticks.queueAsReaction(t)
	}
	d.ticks.runMicrotasks(ruleDenoResult)
	d.ticks.drain(afterMicrotasks)
}

func (b *bun) setUpModules() {
	b.Imports.Importer.Timing.FetchGraph = b.readModule
	b.Imports.Importer.FillMeta = func(meta engine.Value, unit *source.Unit) {
		meta.Define("path", b.VM.String(unit.Path))
		meta.Define("dir", b.VM.String(path.Dir(unit.Path)))
		meta.Define("file", b.VM.String(path.Base(unit.Path)))
		meta.DefineAccessor("env", func(engine.Call) engine.Value { return b.Library.Require("process").Get("env") }, nil)
		meta.Define("require", b.commonJS.newRequire(unit.Path, engine.Undefined))
	}
	b.commonJS.addModuleVariable("__filename", b.VM.String)
	b.commonJS.addModuleVariable("__dirname", func(file string) engine.Value { return b.VM.String(path.Dir(file)) })
	b.commonJS.addModuleVariable("require", func(file string) engine.Value { return b.commonJS.newRequire(file, engine.Undefined) })
}

// readModule has another thread read and compile a file for import(), and then each level of its imports. A trip
// usually beats the next turn.
func (b *bun) readModule(t *loop.Task, levels int) {
	trip := t
	if levels > 0 {
		trip = b.NewTask(t.Name, engine.Undefined, func() { b.readModule(t, levels-1) })
		trip.Label = t.Label
	}
	if done := b.pool.work(trip, loadCost); !b.importIsLate(t) {
		b.Clock.Block(done)
	}
}
