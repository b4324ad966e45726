// Package common holds the APIs that every runtime shares: the console, events, URLs, text encoding and cloning.
package common

import (
	"embed"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
	"github.com/evtui/evtui/scheduler/loop"
)

//go:embed js
var library embed.FS

// Shared is one run's share of these APIs.
type Shared struct {
	// Warn reports a misuse of the console. If it is nil, that is a line on stderr.
	Warn func(message string)
	// Lacks, unless it is nil, names the shared globals that the runtime does not have.
	Lacks func(global string) bool
	// OnFormat, unless it is nil, is told of the values that are about to be formatted, to charge for it.
	OnFormat func([]engine.Value)

	loop      *loop.Thread
	vm        *engine.VM
	inspector *inspect.Inspector
	defaults  engine.Value // util.inspect.defaultOptions, once a program can reach it
}

// Install adds the shared globals to a run, each to be made on first use.
//
// The runtime must add three functions to the host object: now (as performance.now), reportError
// (for what a listener throws) and signalTimeout (the timer behind AbortSignal.timeout).
func Install(l *loop.Thread, manners *Manners) *Shared {
	s := &Shared{loop: l, vm: l.VM}
	s.inspector = inspect.New(l.VM, func() engine.Value { return l.Library.Require("inspect") })
	l.Library.Add(library)
	l.Modules.Add("manners", func() engine.Value { return Flags(l.VM, *manners) })
	l.Globals.Add("console", s.NewConsole)
	l.Globals.Fallback(func(name string) (engine.Value, bool) {
		if name == "DisposableStack" || name == "AsyncDisposableStack" || name == "SuppressedError" {
			return l.VM.Disposal(name), s.Lacks == nil || !s.Lacks(name)
		}
		if file := fileOfGlobal(name); file != "" && (s.Lacks == nil || !s.Lacks(name)) {
			return l.Library.Require(file).Get(name), true
		}
		return engine.Undefined, false
	})
	l.Host.Funcs(s.hostFunction)
	s.installStreams(manners.Streams)
	return s
}

func fileOfGlobal(name string) string {
	switch name {
	case "AbortController", "AbortSignal":
		return "abort"
	case "DOMException":
		return "dom-exception"
	case "Event", "EventTarget", "CustomEvent", "MessageEvent", "ErrorEvent":
		return "event-target"
	case "TextEncoder", "TextDecoder", "atob", "btoa":
		return "encoding"
	case "URL", "URLSearchParams":
		return "web-url"
	case "structuredClone":
		return "clone"
	case "crypto":
		return "web-crypto"
	}
	return ""
}

// hostFunction finds what the library's files call as host.NAME.
func (s *Shared) hostFunction(name string) engine.Func {
	switch name {
	case "inspect":
		return func(c engine.Call) engine.Value {
			return s.vm.String(s.inspector.Inspect(c.Arg(0), inspect.DefaultOptions().With(c.Arg(1))))
		}
	case "format":
		return func(c engine.Call) engine.Value {
			return s.vm.String(s.inspector.Format(c.Args(1), s.options().With(c.Arg(0))))
		}
	case "setInspectDefaults":
		return engine.Action(func(c engine.Call) { s.defaults = c.Arg(0).Keep() })
	case "kindOf":
		return func(c engine.Call) engine.Value { return s.vm.String(string(c.Arg(0).Kind())) }
	case "copy":
		return func(c engine.Call) engine.Value { return c.Arg(0).Copy() }
	case "lastPlace":
		return func(c engine.Call) engine.Value { return engine.Int(c.Arg(0).LastPlace(c.Arg(1), c.Arg(2).String())) }
	case "notModelled":
		return engine.Action(func(c engine.Call) { s.loop.NotModelled(c.Arg(0).Told()) })
	case "hint":
		return engine.Action(func(c engine.Call) { s.loop.Hint(c.Arg(0).Fact()) })
	case "fillRandom":
		return s.fillRandom
	case "parseURL":
		return s.parseURL
	case "editURL":
		return s.editURL
	}
	return s.bytesFunction(name)
}

// options are what the console prints with.
func (s *Shared) options() inspect.Options { return inspect.DefaultOptions().With(s.defaults) }

// Format joins values as console.log does.
func (s *Shared) Format(args ...engine.Value) string {
	if s.OnFormat != nil {
		s.OnFormat(args)
	}
	return inspect.WellFormed(s.inspector.Format(args, s.options()))
}

// fillRandom fills a typed array with bytes that depend only on the run's seed.
func (s *Shared) fillRandom(c engine.Call) engine.Value {
	s.loop.FillRandom(c.Arg(0).Bytes())
	return c.Arg(0)
}
