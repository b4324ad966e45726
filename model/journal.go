package model

import "time"

// None stands for no entry of a Journal's list.
const None = -1

// Journal is what a run notes for the search of a failing order. Its lists refer to each other by index.
type Journal struct {
	Tests    []Test
	Failures []Failure // in the order that they came
	Limits   []TimeLimit
	Uncaught Failure // the error that ended the run, if one did

	// The rest is noted only in a run that is Followed.
	Followed   bool
	Callbacks  []Callback // the script first
	Operations []Operation
	Accesses   []Access // in the order that they took effect
}

// Test is a test, or a suite of them, as the program declared it.
type Test struct {
	Name   string // after those of its suites
	At     Span
	Parent int
	State  TestState
	Suite  bool
}

// TestState is how far a test got.
type TestState uint8

// The states of a test.
const (
	Declared TestState = iota
	Running
	Over
	Skipped // or it is still to do, so its result does not count
)

// Failure is an error that failed a test, or the whole file if Test is None.
type Failure struct {
	Test    int
	Message string
	At      Span // where the error was made
	Limit   int  // the TimeLimit that ran out, or None
}

// TimeLimit is a test runner's timeout for one test or hook.
type TimeLimit struct {
	From, Until time.Duration
	Settled     bool // the function finished, in time or later
}

// Callback is a macrotask with the ticks and microtasks that follow it.
type Callback struct {
	Label
	Test      int // the latest that began before it, or None
	Began     time.Duration
	Operation int  // whose result it is, or None
	Silent    bool // it ran no statement of the program's
	Alone     bool // nothing else was waiting as it began, but for time limits
}

// OperationKind says what an Operation waits for.
type OperationKind uint8

// The kinds of operation.
const (
	PoolJob OperationKind = iota
	SocketEvent
	Response // a simulated one
	WorkerStart
)

// Operation is something outside the loop that may take any time.
type Operation struct {
	Label
	Kind             OperationKind
	Test             int // the latest that began, or None
	Parent, Callback int // the callbacks that started it and heard of it; the latter may be None
	Start            time.Duration
	Due              time.Duration // when it would end with no delay
	Done             time.Duration
	Deadline         time.Duration // of the nearest time limit, or 0
	HasSteps         bool          // it can be held up Midway
	Continues        bool          // it is a later stage of the operation that its Parent heard of
}

// Access is one use of a file or a descriptor.
type Access struct {
	Path      string
	Writes    bool
	At        time.Duration
	Operation int // or None for a synchronous call
	Callback  int
}
