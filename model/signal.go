package model

import (
	"slices"
	"sort"
)

// MostSignals bounds the signals of a run, and so the targets that it keeps alive.
const MostSignals = 5000

// SignalKind says what happened to an event of an emitter or an event target.
type SignalKind uint8

// The kinds of signal.
const (
	Listened         SignalKind = iota // one of the program's functions was added as a listener
	ListenedToStream                   // the same, on a readable stream
	Unlistened                         // it was removed
	Emitted                            // the event was emitted
	Missed                             // the program emitted it itself, and nothing listened
)

// Signal is the first time that one such thing happened, to one event of one target.
type Signal struct {
	Kind   SignalKind
	Step   int
	At     Span
	Target int32 // tells the targets of a run apart; 0 stands for any
	Event  string
	Code   Span // inside the listener
}

// AddsListener reports whether the signal is the adding of a listener.
func (s Signal) AddsListener() bool { return s.Kind == Listened || s.Kind == ListenedToStream }

// Signals lists those so far, in order. A long run keeps only its first MostSignals.
func (t *Trace) Signals() []Signal {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.Clip(t.signals)
}

// SignalsAt gives those of step i.
func (t *Trace) SignalsAt(i int) []Signal {
	all := t.Signals()
	from := func(step int) int { return sort.Search(len(all), func(n int) bool { return all[n].Step >= step }) }
	return all[from(i):from(i+1)]
}

// AddSignal notes a signal at the open step.
func (r Recorder) AddSignal(s Signal) {
	s.Event = r.concealText(s.Event)
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	s.Step = r.Open()
	r.t.signals = append(r.t.signals, s)
}
