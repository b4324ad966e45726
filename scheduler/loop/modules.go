package loop

import (
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// Importer is what differs between runtimes in how ES modules are found. The zero value is a
// browser's: it knows only relative URLs, and every file is a module.
type Importer struct {
	// Builtin gives the exports of the runtime's own module that a specifier names, if it does.
	// Only a runtime that has these also finds packages.
	Builtin func(specifier string) (exports engine.Value, ok bool)
	// Require runs a CommonJS unit, once, and gives its exports.
	Require func(*source.Unit) engine.Value
	// Memory gives a file that the run holds in memory.
	Memory func(path string) ([]byte, bool)
	// FillMeta, unless it is nil, adds the runtime's own members to a module's import.meta.
	FillMeta func(meta engine.Value, unit *source.Unit)
	// Timing is how long import() takes.
	Timing ImportTiming
}

// A module is a node of the graph of imports.
type module struct {
	*engine.Module
	unit    *source.Unit // nil for a built-in
	needs   []*module
	started bool // its evaluation has begun
}

// Loader finds the files that the program requires or imports.
func (l *Loop) Loader() *source.Loader {
	return &source.Loader{Program: l.Input.Program, Dialect: l.Dialect, Memory: l.Importer.Memory}
}

// RunModule evaluates a Module unit, after all that it imports. It throws what they throw before
// any await. If they await, it reports so, and later calls done with what they threw, or nil.
func (l *Loop) RunModule(unit *source.Unit, done func(*engine.Exception)) (awaits bool) {
	return l.evaluate(l.linked(unit), done)
}

// RequireModule evaluates a Module unit for require, which cannot wait, and gives its exports.
func (l *Loop) RequireModule(unit *source.Unit) engine.Value {
	root := l.linked(unit)
	for _, level := range levels(root) {
		for _, m := range level {
			if m.Awaits() {
				l.ThrowLoadError(&source.LoadError{
					Code:    "ERR_REQUIRE_ASYNC_MODULE",
					Message: "require() cannot be used on an ESM graph with top-level await. Use import() instead.",
				})
			}
			if m.Running() {
				l.ThrowLoadError(&source.LoadError{
					Code: "ERR_REQUIRE_CYCLE_MODULE", Message: "Cannot require() ES Module " + unit.Path + " in a cycle.",
				})
			}
		}
	}
	l.evaluate(root, nil)
	return l.required(root)
}

// linked compiles a Module unit and all that it imports, or throws.
func (l *Loop) linked(unit *source.Unit) *module {
	root, err := l.moduleOf(unit, "")
	if err == nil {
		err = l.link(root)
	}
	if err != nil {
		l.ThrowLoadError(err)
	}
	return root
}

func (l *Loop) evaluate(root *module, done func(*engine.Exception)) (awaits bool) {
	for _, level := range levels(root) {
		for _, m := range level {
			m.started = true
		}
	}
	return root.Evaluate(func() { l.noteModulePause(root.unit.File) }, done)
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
func (l *Loop) link(root *module) error {
	seen := map[*module]bool{root: true}
	for queue := []*module{root}; len(queue) > 0; queue = queue[1:] {
		m := queue[0]
		for _, request := range m.Imports()[len(m.needs):] {
			need, err := l.findModule(m.unit, request)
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

func (l *Loop) remember(key moduleKey, compiled *engine.Module) *module {
	if l.modules == nil {
		l.modules = map[moduleKey]*module{}
	}
	l.modules[key] = &module{Module: compiled, unit: key.unit}
	return l.modules[key]
}

func (l *Loop) moduleOf(unit *source.Unit, query string) (*module, error) {
	key := moduleKey{unit, query}
	if m, known := l.modules[key]; known {
		return m, nil
	}
	if unit.Format != source.Module {
		return l.remember(key, l.wrapperModule(unit)), nil
	}
	l.showFile(unit)
	compiled, err := l.VM.CompileModule(unit)
	if err != nil {
		return nil, err
	}
	l.fillMeta(compiled.Meta(), unit, query)
	return l.remember(key, compiled), nil
}
