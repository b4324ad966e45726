package loop

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

var ruleImport = model.NewRule("microtask.import")

// ImportTiming is how long import() takes, in microtasks.
type ImportTiming struct {
	// Fetch, if set, queues the task in which a file that is not yet loaded arrives and runs.
	Fetch func(*Task)
	// Recall, if set, queues the task in which a module that has run is handed over.
	Recall func(*Task)
	// FetchGraph, if set, takes Fetch's place for a new module, and is told how many levels of new ones it imports.
	FetchGraph func(t *Task, levels int)
	// ReportsInTasks tells of a module that cannot be had, and of the end of one that awaited, as if a file arrived.
	ReportsInTasks bool
	// Unsupported rejects every call.
	Unsupported bool

	Fail     int // until a module that cannot be found or parsed is refused
	Load     int // until a new module runs
	PerLevel int // more, for each level of new modules below it
	Cached   int // in place of Load, for a module that has run
	Settle   int // from the end of its evaluation until the promise is settled
}

// A dynamicImport is one call of import() on its way.
type dynamicImport struct {
	imports         *Imports
	label           model.Label
	resolve, reject engine.Value
}

func (im *Imports) importDynamically(from *source.Unit, request engine.Import, resolve, reject engine.Value) {
	d := &dynamicImport{
		im, model.Label{Name: "import()", Callback: request.Specifier, At: im.scripts.locator.Here()}, resolve.Keep(), reject.Keep(),
	}
	timing := im.Importer.Timing

	var root *module
	if thrown := im.vm.Try(func() {
		var err error
		if timing.Unsupported {
			im.vm.Fail(engine.Error, "Not supported")
		}
		if root, err = im.findModule(from, request); err == nil {
			err = im.link(root)
		}
		if err != nil {
			im.scripts.ThrowLoadError(err)
		}
	}); thrown != nil {
		problem := thrown.Value.Keep()
		refuse := func() { d.settleAfter(timing.Fail, reject, problem.Unkeep()) }
		if timing.ReportsInTasks {
			timing.Fetch(d.task(refuse))
		} else {
			refuse()
		}
		return
	}

	switch run := func() { d.evaluate(root) }; {
	case root.started && timing.Recall != nil:
		timing.Recall(d.task(run))
	case root.Running(): // it cannot be evaluated from inside itself
		d.after(max(1, timing.Cached), run)
	case root.started:
		d.after(timing.Cached, run)
	case timing.FetchGraph != nil && root.unit != nil:
		timing.FetchGraph(d.task(run), newLevels(root))
	case timing.Fetch != nil && root.unit != nil:
		timing.Fetch(d.task(run))
	default:
		d.after(timing.Load+timing.PerLevel*newLevels(root), run)
	}
}

// newLevels counts the levels of imports below a module that hold something yet to be loaded.
func newLevels(root *module) (count int) {
	for depth, level := range levels(root) {
		for _, m := range level {
			if !m.started {
				count = depth
			}
		}
	}
	return count
}

func (d *dynamicImport) evaluate(root *module) {
	finish := func(ticks int, thrown *engine.Exception) {
		if thrown != nil {
			d.settleAfter(ticks, d.reject, thrown.Value)
		} else {
			d.settleAfter(ticks, d.resolve, root.Namespace())
		}
	}
	settle, awaits := d.imports.Importer.Timing.Settle, false
	thrown := d.imports.vm.Try(func() {
		// Hearing that an evaluation has ended takes a microtask of its own.
		awaits = d.imports.evaluate(root, func(thrown *engine.Exception) {
			if !d.imports.Importer.Timing.ReportsInTasks {
				finish(settle-1, thrown)
				return
			}
			if thrown != nil {
				thrown.Value.Keep()
			}
			d.imports.Importer.Timing.Fetch(d.task(func() { finish(0, thrown) }))
		})
	})
	if !awaits {
		finish(settle, thrown)
	}
}

func (d *dynamicImport) settleAfter(ticks int, settle, result engine.Value) {
	result.Keep()
	d.after(ticks, func() {
		d.resolve.Unkeep()
		d.reject.Unkeep()
		d.imports.vm.Call(settle, engine.Undefined, result.Unkeep())
	})
}

// after calls do at the end of a chain of microtasks, which stand for the loader's own promises.
func (d *dynamicImport) after(ticks int, do func()) {
	if ticks <= 0 {
		do()
		return
	}
	d.imports.microtasks.Queue(d.task(func() { d.after(ticks-1, do) }))
}

func (d *dynamicImport) task(do func()) *Task {
	t := d.imports.newTask("", engine.Undefined, do)
	t.Label, t.rule = d.label, ruleImport
	return t
}
