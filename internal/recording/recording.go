// Package recording keeps what real Node processes did, and makes traces of it. A recording holds
// only what Node reported. Queues, phases and causes are worked out from that when it is opened.
package recording

import (
	"cmp"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

// Recording is all the processes and Workers of one command, in the order that they started.
type Recording struct {
	Runs []*Run
}

// Choice is what a person looks at of a recording.
type Choice struct {
	*Recording
	Index int // of the run
	View
}

// Run is the one that is chosen.
func (c Choice) Run() *Run { return c.Runs[c.Index] }

// Run is one process, or one Worker.
type Run struct {
	Script string // the name of its main file
	Node   string // the version
	PID    int
	Worker int // its threadId, or 0
	Files  []File
	Sites  []Site // from number 1

	Cut    bool          // its oldest events were dropped
	Lived  time.Duration // at least this long, if that is known
	Signal string        // that killed it, if that is known
	Alive  bool          // it outlived the recording

	Events []byte `json:"-"`
}

// File is one of the person's own. The main file comes first, or else the first that was seen.
type File struct {
	Name, Text string
}

// Site is a place where the process did something.
type Site struct {
	Type     string // what: "then", "await", "resolve", "print", "change", "exit", or the type of a resource
	API      string // the function that was called for it, if the type does not say
	Callback string
	Library  string  // the module of Node's or the package that did it, unless the person's code did
	Frames   []Frame // the person's own, innermost first
	Nested   int     // how many of those call one another with no library between
	Waiter   *Frame  // with no frames, the person's async function that waits for this work
	Bare     bool    // V8 did it, with no JavaScript on the stack
	Resumed  bool    // one function alone was on the stack
	Module   bool    // the person's code ran as an ES module's body
}

// The APIs of sites at which V8 makes a promise by itself.
const (
	CallsAsync      = "async"  // for the result of an async function
	ClosesGenerator = "return" // to await what a generator is closed with
)

// Frame is a call. Its column counts code points from 1.
type Frame struct {
	Function        string
	File, Line, Col int32
}

func (s *Site) isOwn() bool { return len(s.Frames) > 0 && s.Library == "" }

func (s *Site) place() (Frame, bool) {
	switch {
	case len(s.Frames) > 0:
		return s.Frames[0], true
	case s.Waiter != nil:
		return *s.Waiter, true
	}
	return Frame{}, false
}

// Title names the run for a person.
func (r *Run) Title() model.Fact {
	if r.Worker != 0 {
		return model.NewFact("record.worker", model.Text(r.Script), model.Number(r.PID), model.Number(r.Worker))
	}
	return model.NewFact("record.process", model.Text(r.Script), model.Number(r.PID))
}

// About says how much of the person's code is in the run.
func (r *Run) About() model.Fact {
	return model.NewFact("record.own-places", model.Quantity(r.ownSites()))
}

// ownSites counts the places at which the person's code was seen.
func (r *Run) ownSites() (n int) {
	for _, s := range r.Sites {
		n += min(1, len(s.Frames))
	}
	return n
}

// HasOwnMain reports whether the main file is the person's, and not a tool's.
func (r *Run) HasOwnMain() bool { return len(r.Files) > 0 && r.Files[0].Name == r.Script }

// Usual gives the index of the run to show unless another is asked for: the first whose main file is
// the person's, or else the one in which most of their code was seen.
func (rec *Recording) Usual() int {
	if n := slices.IndexFunc(rec.Runs, func(r *Run) bool { return r.HasOwnMain() && r.ownSites() > 0 }); n >= 0 {
		return n
	}
	return slices.Index(rec.Runs, slices.MaxFunc(rec.Runs, func(a, b *Run) int { return cmp.Compare(a.ownSites(), b.ownSites()) }))
}
