package node

import (
	"time"
	"unicode"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// natives are the parts of the library that are written in Go and keep no state.
type natives struct{ *loop.Thread }

// statementText gives the rest of the line from where the running call starts, for assert to quote.
func (n *natives) statementText(engine.Call) engine.Value {
	at := n.Source.Here()
	line, _ := n.Input.Program.File(at.File).Line(at.Line)
	characters := []rune(line)
	start := min(max(int(at.Col)-1, 0), len(characters))
	for start > 0 && (characters[start-1] == '.' || unicode.IsLetter(characters[start-1])) {
		start--
	}
	return n.VM.String(string(characters[start:]))
}

// installAtomicWait lets any thread sleep in Atomics.wait, which a browser forbids its main one.
func (n *natives) installAtomicWait() {
	loop.Atomics{Thread: n.Thread}.AllowWait()
}

func milliseconds(v engine.Value) time.Duration {
	const longest = float64(24 * time.Hour)
	return time.Duration(min(v.Float()*float64(time.Millisecond), longest))
}

func writeOutput(l *loop.Thread, fd int, text string) {
	if fd == 1 {
		l.Write(model.Stdout, text)
	} else {
		l.Write(model.Stderr, text)
	}
}

// requireFunction throws Node's error unless an argument is a function.
func requireFunction(l *loop.Thread, v engine.Value, name string) engine.Value {
	if !v.IsFunction() {
		l.Library.Require("errors").Method("checkType", v, l.VM.String(name), l.VM.String("function"))
	}
	return v
}
