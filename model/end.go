package model

// Reason says why a run ended.
type Reason uint8

// The ways for a run to end.
const (
	Finished       Reason = iota // nothing was left to do, or the program called exit
	Crashed                      // an uncaught error or rejection
	Invalid                      // the program could not be loaded; see End.Syntax
	WaitingForever               // the loop waits for something that can never come
	OverLimit                    // a limit stopped it
	NotModelled                  // it used an API that the real runtime has and evtui lacks
	Cancelled                    // the caller stopped it
	Faulted                      // a bug in evtui
)

var reasonNames = [...]string{
	"finished", "crashed", "invalid", "waiting-forever", "over-limit", "not-modelled", "cancelled", "faulted",
}

func (r Reason) String() string { return reasonNames[r] }

// CutShort reports whether evtui stopped the run, so that a real one would have gone on.
func (r Reason) CutShort() bool { return r >= OverLimit }

// RanToEnd reports whether the program reached an end of its own, even if by crashing.
func (r Reason) RanToEnd() bool { return r == Finished || r == Crashed }

// Exit codes that come from evtui rather than from the program.
const (
	ExitNotModelled = 70
	ExitNeverEnds   = 124
	ExitInterrupted = 130
)

// End is how a run ended.
type End struct {
	Reason  Reason
	Code    int          // the process's exit code
	Message Fact         // one sentence, with the cause and its line; zero for a plain finish
	At      Span         // where the cause is
	Stack   string       // Go's, when evtui has a bug
	Syntax  *SyntaxError // set when a syntax error kept the program from starting
}

// RanDry reports whether the run ended because nothing was left to keep it going.
func (e End) RanDry() bool { return e.Reason == Finished && e.At.Line == 0 && e.Message.IsZero() }

// FindingKind sorts the things that a run notices about itself.
type FindingKind uint8

// The kinds of finding.
const (
	Race         FindingKind = iota // a choice other than the usual one was made here
	NeverSettles                    // something waits on a promise that can no longer settle
)

// Finding is something worth pointing out at a step, which the steps alone do not show.
type Finding struct {
	Kind  FindingKind
	Step  int
	At    Span
	Cause Fact // of a Race
}

// Clickable is an element with a listener, from a step on.
type Clickable struct {
	Selector string // finds exactly this element
	Label    Fact   // `button#save "Save"`
	Step     int
}
