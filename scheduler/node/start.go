package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleScript          = model.NewRule("node.script")
	ruleModuleMicrotask = model.NewRule("microtasks.in-module")
)

// mainFile runs the program's main file.
type mainFile struct {
	*loop.Thread
	commonJS *commonJS
	errors   *uncaughtErrors
	ticks    *ticks
	// scriptThrew and moduleThrew deal with its error, as CommonJS or an ES module.
	scriptThrew, moduleThrew func(err engine.Value)

	after  drainRules // explain the drain that follows it
	awaits bool       // it has a top-level await to finish
}

// run runs the main file, and reports whether it returned. afterBody follows the body of an
// ES module.
func (m *mainFile) run(afterBody func()) (returned bool) {
	unit, compiled := m.Imports.LoadMain()
	load := func() (*source.Unit, engine.Value) { return unit, compiled }
	return m.runFile(&loop.Task{Label: model.Label{Name: "script"}}, ruleScript, load, afterBody)
}

// runFile is run for any thread. load is a part of the task, and may throw.
func (m *mainFile) runFile(script *loop.Task, rule model.Rule, load func() (*source.Unit, engine.Value), afterBody func()) bool {
	threw := m.scriptThrew
	m.after = afterScript
	script.Do = func() {
		unit, compiled := load()
		if unit.Format != source.Module {
			m.commonJS.runMain(unit, compiled)
			return
		}
		m.after, threw = afterModule, m.moduleThrew
		m.awaits = m.Imports.RunModule(unit, func(thrown *engine.Exception) {
			if thrown != nil {
				m.moduleThrew(thrown.Value)
			}
			m.awaits = false
		})
	}
	returned := m.errors.try(script, rule, func(err engine.Value) { threw(err) })
	if m.after == afterModule {
		afterBody()
	}
	return returned
}

func (m *mainFile) microtasksFirst() { m.ticks.runMicrotasks(ruleModuleMicrotask) }

// loaderPromises is how many promises stand between the main module and Node's report of its error.
const loaderPromises = 4

// raiseThroughLoader passes the main module's error down the promises of Node's loader, so that a
// few microtasks still run before it is uncaught.
func (m *mainFile) raiseThroughLoader(err engine.Value) {
	promises := loaderPromises
	if m.awaits { // hearing of the error took the first
		promises--
	}
	err.Keep()
	var passOn func()
	passOn = func() {
		if promises--; promises < 0 {
			m.errors.uncaught(err.Unkeep(), "unhandledRejection")
			return
		}
		m.Microtasks.Queue(m.NewTask("module loader", engine.Undefined, passOn))
	}
	passOn()
}
