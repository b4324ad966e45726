package model

import "slices"

// Runtime describes one modelled JavaScript runtime.
type Runtime struct {
	Name    string   // what --runtime takes: "node10"
	Aliases []string // other names for it
	Title   string   // for people, with the major version: "Node 10"
	Version string   // the release that was measured: "10.22"
	Browser bool     // it runs pages rather than server programs
	Phases  []Phase  // the phase ring, in loop order
	Queues  []Queue  // its panes, Waiting included; every runtime also has Paused
	// Batches is set if microtasks wait for a whole batch of timers or immediates, not just for one.
	Batches bool
	// Recorded is set for a real process. Its trace has only the statements that were seen to have an effect.
	Recorded bool
}

// TagInferred is the Tag of a recorded task whose place was not seen, but taken from those before it.
const TagInferred = "inferred"

// QueueOf gives the queue that a phase runs, or NoQueue if it has none of its own.
func (r Runtime) QueueOf(phase Phase) Queue {
	if q := phaseQueues[phase]; slices.Contains(r.Queues, q) {
		return q
	}
	return NoQueue
}

var phaseQueues = [PhaseExit + 1]Queue{
	PhaseTimers: Timers, PhasePending: Pending, PhasePoll: IO, PhaseCheck: Check, PhaseClose: Close,
	PhaseTask: Tasks, PhaseMicrotasks: Microtasks, PhaseRender: Frames,
}

// Phase is a part of a loop's turn.
type Phase uint8

// The phases. Script, BeforeExit and Exit lie outside a server's ring.
const (
	PhaseScript Phase = iota
	PhaseTimers
	PhasePending
	PhasePrepare
	PhasePoll
	PhaseCheck
	PhaseClose
	PhaseTask
	PhaseMicrotasks
	PhaseRender
	PhaseIdle
	PhaseExit
)

var phaseNames = [...]string{
	"script", "timers", "pending", "idle/prepare", "poll", "check", "close",
	"task", "microtasks", "render", "idle", "exit",
}

func (p Phase) String() string { return phaseNames[p] }

// Queue is a place where a task can be before it runs.
type Queue uint8

// The queues. IO is the poll phase's. Waiting holds what cannot run yet: timers that are not due,
// unfinished requests and open handles. Paused holds the program's awaits and thens whose promises
// are pending; they keep nothing alive.
const (
	NoQueue Queue = iota
	Ticks
	Microtasks
	Timers
	Pending
	IO
	Check
	Close
	Tasks
	Frames
	Waiting
	Paused
	QueueCount
)

var queueNames = [QueueCount]string{
	"", "ticks", "microtasks", "timers", "pending", "io", "check", "close", "tasks", "frames", "waiting", "paused",
}

// String is the queue's stable name.
func (q Queue) String() string { return queueNames[q] }

// IsRunnable reports whether the queue's entries need only wait for their turn.
func (q Queue) IsRunnable() bool { return q != NoQueue && q != Waiting && q != Paused }

// IsIO reports whether the queue holds the callbacks of I/O.
func (q Queue) IsIO() bool { return q == Pending || q == IO }

// IsMicro reports whether the queue is emptied between callbacks, rather than in a phase.
func (q Queue) IsMicro() bool { return q == Ticks || q == Microtasks }
