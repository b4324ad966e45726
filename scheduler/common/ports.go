package common

import (
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// Port is the receiving side of a MessagePort. A runtime embeds it in a type that holds the messages.
type Port struct{ Started, Closed bool }

func (p *Port) port() *Port { return p }

type anyPort interface{ port() *Port }

// Delivery is how a runtime brings messages to its ports.
type Delivery[P anyPort] interface {
	// Open makes a port. emitClose may be undefined.
	Open(emitClose engine.Value) P
	// Post takes the function that dispatches a message, and the port's object. A message from another thread
	// may have been announced.
	Post(p P, dispatch, target engine.Value, announced *loop.Task)
	// Wake is called when a port may have something new to deliver.
	Wake(P)
	// Close sets Closed, unless the port is still to get its messages.
	Close(p P, target engine.Value)
}

// InstallPorts adds the host functions behind js/ports.js.
func InstallPorts[P anyPort](l *loop.Thread, d Delivery[P]) {
	l.Host.Func("openPort", func(c engine.Call) engine.Value { return l.VM.Wrap(engine.Null(), d.Open(c.Arg(0))) })
	l.Host.Func("postToPort", OnPort(func(p P, c engine.Call) {
		d.Post(p, c.Arg(1), c.Arg(2), SentOf(c.Arg(3)).Task)
		d.Wake(p)
	}))
	l.Host.Func("startPort", OnPort(func(p P, _ engine.Call) {
		p.port().Started = true
		d.Wake(p)
	}))
	l.Host.Func("closePort", OnPort(func(p P, c engine.Call) { d.Close(p, c.Arg(1)) }))
}

// OnPort makes a host function whose first argument is a port. It does nothing once that has closed.
func OnPort[P anyPort](do func(P, engine.Call)) engine.Func {
	return engine.Action(func(c engine.Call) {
		if p, ok := engine.Unwrap[P](c.Arg(0)); ok && !p.port().Closed {
			do(p, c)
		}
	})
}
