package model

import "time"

// Kind says what sort of thing a step is.
type Kind uint8

// The kinds of step.
const (
	KindStart     Kind = iota // a task leaves its queue and starts
	KindStatement             // a statement runs
	KindResume                // a statement goes on after a call inside it has returned
	KindAwait                 // an async function pauses
	KindReturn                // a task has no more code to run
	KindFold                  // many repeats of a loop, shown as one step
	KindPhase                 // the loop enters a phase
	KindWait                  // the loop sleeps, and the clock jumps
	KindEvent                 // the runtime acts: it paints, reports an error, finds a timer due
	KindEnd                   // the run is over
)

var kindNames = [...]string{"start", "statement", "resume", "await", "return", "fold", "phase", "wait", "event", "end"}

func (k Kind) String() string { return kindNames[k] }

// Step is one moment of a run. Its snapshot shows the state after the step's effects: on the step
// of a console.log, the line is already printed.
type Step struct {
	Index  int // from 0; people count from 1
	Kind   Kind
	Rule   Rule // why this step is next
	Phase  Phase
	Thread ThreadID      // whose step it is; the fields below are that thread's
	Turn   int           // of the loop, 0 before it starts
	Time   time.Duration // on the virtual clock
	Task   TaskID        // the running task, or NoTask
	At     Span          // the statement, or the task's line on its start
	Depth  int           // of the call stack
	Detail Fact          // what happened, for the kinds that the other fields do not describe
	// Statements counts those run before this step, modulo 2^32. Folding does not change it.
	Statements uint32
}

// Frame is one call on the stack.
type Frame struct {
	Name string // the function's own, if it has one
	Role Role
	At   Span
}

// Role says what a function with no name is.
type Role uint8

// The roles.
const (
	Anonymous    Role = iota // some function
	TaskCallback             // the one that the running task calls
	TopLevel                 // the code of a script or module
)
