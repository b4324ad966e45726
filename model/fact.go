package model

import "time"

// Fact is something to tell a person, in no language yet. Package words makes a sentence of it.
// The zero Fact says nothing.
type Fact struct {
	ID   string // of a message in the catalogue: "area.name"
	Args []Arg
}

// NewFact makes a fact.
func NewFact(id string, args ...Arg) Fact { return Fact{id, args} }

// Fact makes a fact of text alone, such as a name or the system's own error.
func (t Text) Fact() Fact {
	if t == "" {
		return Fact{}
	}
	return NewFact("text.verbatim", t)
}

// IsZero reports whether there is nothing to say.
func (f Fact) IsZero() bool { return f.ID == "" }

// Arg is an argument of a Fact: one of the types below, a Mark, a Queue, a Phase, a Rule or another Fact.
type Arg interface{ isArg() }

type (
	// Quantity is how many there are: "1,200". A message's first one picks its plural form.
	Quantity int64
	// Number names something, such as a port or an exit code, and is written as it is: "8080".
	Number int64
	// Text is the user's own, or a name that no language changes.
	Text string
	// Duration is a time on the virtual clock, or a length of it: "1,250 ms".
	Duration time.Duration
	// Place is a line of source: "line 3", or with a file "line 3 of db.js".
	Place struct {
		Line int32
		File string // empty for the main file
	}
)

func (Quantity) isArg() {}
func (Number) isArg()   {}
func (Text) isArg()     {}
func (Duration) isArg() {}
func (Place) isArg()    {}
func (Mark) isArg()     {}
func (Queue) isArg()    {}
func (Phase) isArg()    {}
func (Rule) isArg()     {}
func (Fact) isArg()     {}

// Place gives the line that a span starts on.
func (t *Trace) Place(at Span) Place {
	if at.File == 0 {
		return Place{Line: at.Line}
	}
	return Place{at.Line, t.File(at.File).Name}
}
