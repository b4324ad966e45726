package node

import (
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// consoles adds what only a server's console has.
type consoles struct {
	*loop.Thread
	shared *common.Shared
}

func (cs consoles) complete(console engine.Value) engine.Value {
	for _, name := range []string{"stdout", "stderr"} {
		console.DefineAccessor("_"+name, func(engine.Call) engine.Value { return cs.Library.Require("process").Get(name) }, nil)
	}
	class, _ := cs.VM.Class("Console", cs.newConsole)
	console.Define("Console", class)
	if _, has := cs.Library.Names().Table.Object("node:console").Own("createTask"); has {
		console.Define("createTask", cs.VM.Function("createTask", cs.createTask))
	}
	return console
}

// createTask gives what only a debugger could tell from a plain call.
func (cs consoles) createTask(engine.Call) engine.Value {
	task := cs.VM.Object()
	task.DefineMethod("run", func(c engine.Call) engine.Value { return cs.VM.Call(c.Arg(0), engine.Undefined) })
	return task
}

// newConsole takes one or two streams, by themselves or as options.
func (cs consoles) newConsole(c engine.Call) engine.Value {
	stdout, stderr := c.Arg(0), c.Arg(1)
	if stdout.IsObject() && !stdout.Get("write").IsFunction() {
		stdout, stderr = stdout.Get("stdout"), stdout.Get("stderr")
	}
	if !stdout.IsObject() {
		cs.VM.Fail(engine.TypeError, "Console expects a writable stream instance for stdout")
	}
	if !stderr.IsObject() {
		stderr = stdout
	}
	streams := map[model.Stream]engine.Value{model.Stdout: stdout.Keep(), model.Stderr: stderr.Keep()}
	return cs.shared.NewDivertedConsole(func(stream model.Stream, text string, groups int) bool {
		margin := strings.Repeat("  ", groups)
		streams[stream].Method("write", cs.VM.String(margin+strings.ReplaceAll(text[:len(text)-1], "\n", "\n"+margin)+"\n"))
		return true
	})
}
