package model

import (
	"strings"
	"time"
)

// TaskID names a task within one trace. IDs count up from 1 in order of creation.
type TaskID int32

// NoTask is the absence of a task.
const NoTask TaskID = 0

// Never stands for a step that has not happened.
const Never = -1

// Label says what a task is. Two runs of one program line up by a Label and its count of runs.
type Label struct {
	Name     string // what scheduled it: "setTimeout", "then", "await", "resolve thenable"
	Stage    string // of an operation that takes several trips: "open"
	Callback string // the function's own name, if it has one
	Library  string // the built-in module or the package that the function belongs to, if any
	Tag      string // a short qualifier: "poll", "pending", "background", "simulated"
	FileName string // of At, unless that is in the main file; the Recorder fills it in
	At       Span   // the line that scheduled it
	Code     Span   // what is inside the function, if it is the user's
	Skipped  bool   // a then or catch has no callback for the outcome, and only passes it on
	Purpose  Purpose
}

// The names of tasks that no API of that name schedules. Like a rule's id, each is stable.
const (
	NameAwait    = "await"
	NameThenable = "resolve thenable"
	NameAdopt    = "adopt result"
	NameUnwrap   = "unwrap item"
	NameEngine   = "engine job"

	NameWorkerScript = "worker script"
	NameMessage      = "thread message" // its Callback is a few words of the data
	NameOutput       = "worker output"  // the same
)

// TagModule is the Tag of an await at the top level of a module.
const TagModule = "module"

// TagOwn is the Tag of a task that the runtime schedules with one of the program's APIs.
const TagOwn = "the runtime's own"

// FullName is the name in exports, with all that qualifies it: "readFile (open)", "pass through .catch".
func (l Label) FullName() string {
	switch {
	case l.Skipped:
		return "pass through ." + l.Name
	case l.Stage != "":
		return l.Name + " (" + l.Stage + ")"
	}
	return l.Name
}

// IsTimer reports whether setTimeout or setInterval scheduled the task.
func (l Label) IsTimer() bool { return l.Name == "setTimeout" || l.Name == "setInterval" }

// HoldsData reports whether the task's Callback quotes what another thread has sent.
func (l Label) HoldsData() bool { return l.Name == NameMessage || l.Name == NameOutput }

// IsScript reports whether the task runs a whole script or module.
func (l Label) IsScript() bool { return l.Name == "script" || l.Name == "module" }

// Untagged is the label without its Tag, which tells how one runtime happens to deliver the callback.
func (l Label) Untagged() Label {
	l.Tag = ""
	return l
}

// Titled names the task in a fact: "setTimeout tick". A promise's method takes its dot, so that ".then"
// does not read as a word of the sentence around it.
func (l Label) Titled() Fact {
	name := Term(l.Name)
	switch {
	case l.Skipped:
		name = NewFact("label.skipped", name)
	case l.Stage != "":
		name = NewFact("task.staged", name, Term(l.Stage))
	case l.IsPromiseMethod():
		name = Text("." + l.Name).Fact()
	}
	switch {
	case l.Library != "" && l.OnlyDefers():
		return NewFact("label.inside", name, Text(l.Library))
	case l.Library != "" || l.Callback == "": // a library's own names say nothing to the program's author
		return name
	}
	return NewFact("label.named", name, Text(l.Callback))
}

// Placed is Titled with the line: "setTimeout tick (line 3)", or "readFile (open, line 3 of db.js)".
func (l Label) Placed() Fact {
	title, place := l.Titled(), Place{l.At.Line, l.FileName}
	switch {
	case place.Line == 0:
		return title
	case title.ID == "task.staged":
		return NewFact("label.staged-at", Term(l.Name), Term(l.Stage), place)
	}
	return NewFact("label.at", title, place)
}

// OnlyDefers reports whether the name tells how the callback was put off, but not what for.
func (l Label) OnlyDefers() bool {
	switch l.Name {
	case "nextTick", "queueMicrotask", "setImmediate", "setTimeout", "setInterval":
		return true
	}
	return l.FollowsPromise()
}

// IsPromiseMethod reports whether the task is a then, a catch or a finally.
func (l Label) IsPromiseMethod() bool {
	return l.Name == "then" || l.Name == "catch" || l.Name == "finally"
}

// IsCombinator reports whether the task gives Promise.all, or its like, one of its results.
func (l Label) IsCombinator() bool { return strings.HasPrefix(l.Name, "Promise.") }

// SettlesPromise reports whether a promise waits for what the task returns.
func (l Label) SettlesPromise() bool {
	return l.FollowsPromise() || l.IsCombinator() || l.Name == NameThenable || l.Name == NameAdopt || l.Name == NameUnwrap
}

// IsImport reports whether the task is a piece of the module loader's work for import().
func (l Label) IsImport() bool { return strings.HasPrefix(l.Name, "import()") }

// FollowsPromise reports whether the task is one that the settling of a promise queues.
func (l Label) FollowsPromise() bool { return l.IsPromiseMethod() || l.Name == NameAwait }

// PromptKind says what the program did to make the runtime start a task of its own.
type PromptKind uint8

// The kinds of prompt.
const (
	Scheduling PromptKind = iota // the program scheduled the task itself
	Unprompted                   // nothing: the task would come anyway
	Listening                    // it added a listener
	Rejecting                    // it rejected a promise that has no handler
	Throwing                     // it threw an error that nothing caught
)

// Prompt is the step that a task of the runtime's own answers. Only the last three kinds have one.
type Prompt struct {
	Kind PromptKind
	Step int
}

// Task is one callback on its way through the queues, or an open handle that keeps the loop alive.
// Each round of an interval is a task of its own. The step fields tell all that is recorded so
// far, so they may lie after the step of a snapshot that holds the task.
type Task struct {
	ID TaskID
	Label
	Thread  ThreadID // whose queues hold it
	Mark    Mark
	After   Mark          // of a then: the callback whose result it waits for, or 0
	Due     time.Duration // when it may run; 0 if it has no deadline
	Created int           // the step that scheduled it
	Queued  int           // the step that made it runnable, or Never
	Started int           // the step that started it, or Never
	Queue   Queue         // where it was runnable
	Nth     int           // how many tasks with this Label, whatever its tag, started before it
}

// Move is a task changing place during a step. From is NoQueue for a new task. To is NoQueue for
// one that starts or is cancelled.
type Move struct {
	Task     Task
	From, To Queue
}
