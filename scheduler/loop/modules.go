package loop

import (
	"errors"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// Importer is what differs between runtimes in how ES modules are found. The zero value is a
// browser's: it knows only relative URLs, and every file is a module.
type Importer struct {
	// Builtin gives the exports of the runtime's own module that a specifier names, if it does.
	// Only a runtime that has these also finds packages.
	Builtin func(specifier string) (exports engine.Value, ok bool)
	// Locate, unless it is nil, gives the file of a page's import that is not a plain URL, if it knows one.
	Locate func(source.Request) (file string, found bool)
	// Require runs a CommonJS unit, once, and gives its exports.
	Require func(*source.Unit) engine.Value
	// Memory gives a file that the run holds in memory.
	Memory func(path string) ([]byte, bool)
	// FillMeta, unless it is nil, adds the runtime's own members to a module's import.meta.
	FillMeta func(meta engine.Value, unit *source.Unit)
	// Timing is how long import() takes.
	Timing ImportTiming
}

// Imports finds, links and evaluates a thread's ES modules.
type Imports struct {
	// Importer is how the runtime finds them.
	Importer Importer

	vm         *engine.VM
	scripts    *Scripts
	microtasks *Microtasks
	newTask    func(name string, callback engine.Value, do func()) *Task
	runtimes   runtimes

	modules map[moduleKey]*module
}

// A module is a node of the graph of imports.
type module struct {
	*engine.Module
	unit    *source.Unit // nil for a built-in
	needs   []*module
	started bool // its evaluation has begun
}

// Loader finds the files that the program requires or imports.
func (im *Imports) Loader() *source.Loader {
	return &source.Loader{Program: im.scripts.program, Dialect: im.scripts.Dialect, Memory: im.Importer.Memory}
}

// LoadMain compiles the main file, or ends the run if it has a syntax error. The Value is what
// Compile gives, or undefined for a Module, which is for RunModule.
func (im *Imports) LoadMain() (*source.Unit, engine.Value) {
	compiled := engine.Undefined
	unit, err := im.scripts.program.Main(im.scripts.Dialect)
	switch {
	case err != nil:
	case unit.Format == source.JSON:
		halt(invalid(model.NewFact("end.json", model.Text(unit.Name))))
	case unit.Format == source.Module:
		_, err = im.moduleOf(unit, "")
	default:
		im.scripts.showFile(unit)
		compiled, err = im.vm.CompileUnit(unit)
	}
	if err != nil {
		end := invalid(model.FactOf(err))
		if refusal, ok := errors.AsType[*source.LoadError](err); ok {
			end.Message = refusal.Hint
		}
		errors.As(err, &end.Syntax)
		halt(end)
	}
	im.scripts.clock.restartWork() // the clock starts with the script
	return unit, compiled
}

func invalid(why model.Fact) model.End {
	return model.End{Reason: model.Invalid, Code: 1, Message: why}
}

// RunModule evaluates a Module unit, after all that it imports. It throws what they throw before
// any await. If they await, it reports so, and later calls done with what they threw, or nil.
func (im *Imports) RunModule(unit *source.Unit, done func(*engine.Exception)) (awaits bool) {
	return im.evaluate(im.linked(unit), done)
}

// RequireModule evaluates a Module unit for require, which cannot wait, and gives its exports.
func (im *Imports) RequireModule(unit *source.Unit) engine.Value {
	root := im.linked(unit)
	for _, level := range levels(root) {
		for _, m := range level {
			if m.Awaits() {
				im.scripts.ThrowLoadError(&source.LoadError{
					Code:    "ERR_REQUIRE_ASYNC_MODULE",
					Message: "require() cannot be used on an ESM graph with top-level await. Use import() instead.",
				})
			}
			if m.Running() {
				im.scripts.ThrowLoadError(&source.LoadError{
					Code: "ERR_REQUIRE_CYCLE_MODULE", Message: "Cannot require() ES Module " + unit.Path + " in a cycle.",
				})
			}
		}
	}
	im.evaluate(root, nil)
	return im.required(root)
}

// linked compiles a Module unit and all that it imports, or throws.
func (im *Imports) linked(unit *source.Unit) *module {
	root, err := im.tryLink(unit)
	if err != nil {
		im.scripts.ThrowLoadError(err)
	}
	return root
}

func (im *Imports) evaluate(root *module, done func(*engine.Exception)) (awaits bool) {
	for _, level := range levels(root) {
		for _, m := range level {
			m.started = true
		}
	}
	return root.Evaluate(im.microtasks.promises.noteModulePause, done)
}

// levels lists a module and all that it imports, by their distance from it.
func levels(root *module) (all [][]*module) {
	seen := map[*module]bool{root: true}
	for level := []*module{root}; len(level) > 0; {
		all = append(all, level)
		var next []*module
		for _, m := range level {
			for _, need := range m.needs {
				if !seen[need] {
					seen[need], next = true, append(next, need)
				}
			}
		}
		level = next
	}
	return all
}

// link finds and compiles all that a module imports. After a failure it can be tried again.
func (im *Imports) link(root *module) error {
	seen := map[*module]bool{root: true}
	for queue := []*module{root}; len(queue) > 0; queue = queue[1:] {
		m := queue[0]
		for _, request := range m.Imports()[len(m.needs):] {
			need, err := im.findModule(m.unit, request)
			if err != nil {
				return err
			}
			m.Link(len(m.needs), need.Module)
			m.needs = append(m.needs, need)
		}
		for _, need := range m.needs {
			if !seen[need] {
				seen[need], queue = true, append(queue, need)
			}
		}
	}
	return nil
}

// A moduleKey tells modules apart: a file imported with another query is another module.
type moduleKey struct {
	unit  *source.Unit
	query string
}

func (im *Imports) remember(key moduleKey, compiled *engine.Module) *module {
	if im.modules == nil {
		im.modules = map[moduleKey]*module{}
	}
	im.modules[key] = &module{Module: compiled, unit: key.unit}
	return im.modules[key]
}

func (im *Imports) moduleOf(unit *source.Unit, query string) (*module, error) {
	key := moduleKey{unit, query}
	if m, known := im.modules[key]; known {
		return m, nil
	}
	if unit.Format != source.Module {
		return im.remember(key, im.wrapperModule(unit)), nil
	}
	im.scripts.showFile(unit)
	compiled, err := im.vm.CompileModule(unit)
	if err != nil {
		return nil, err
	}
	im.fillMeta(compiled.Meta(), unit, query)
	return im.remember(key, compiled), nil
}
