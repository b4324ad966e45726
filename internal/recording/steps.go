package recording

import (
	"strings"
	"time"

	"github.com/evtui/evtui/model"
)

// steps decides where one step ends and the next begins.
type steps struct {
	model.Step // the open one, but with the phase, turn and task that the next will have
	recorder   model.Recorder
	begun      int
	stack      model.StackID
	closed     bool // nothing more may join the open step
	fold       fold
}

// fold is a run of callbacks that are not shown.
type fold struct {
	count int
	from  time.Duration
	phase model.Phase
	turn  int
	long  bool // it has a macrotask, or takes time
	loads bool // they only load the program, and take no step
}

func (s *steps) begin(kind model.Kind, rule model.Rule, at time.Duration, stack model.StackID, detail model.Fact) {
	s.Kind, s.Rule, s.Time, s.Detail, s.stack, s.closed = kind, rule, max(s.Time, at), detail, stack, false
	s.begun++
	s.recorder.Begin(&s.Step, stack)
}

// event is a step between callbacks.
func (s *steps) event(rule model.Rule, at time.Duration, what model.Fact) {
	s.flush()
	s.begin(model.KindEvent, rule, at, 0, what)
}

// aside is a step of code that is not the person's. Those of one moment are one.
func (s *steps) aside(rule model.Rule, at time.Duration, what model.Fact) {
	if s.closed || s.Kind != model.KindEvent || s.Detail.ID != what.ID || at-s.Time >= time.Millisecond || s.fold.count > 0 {
		s.event(rule, at, what)
	}
}

// statement goes on with the open step if that is of the same statement, and has printed nothing.
func (s *steps) statement(kind model.Kind, rule model.Rule, at time.Duration, stack model.StackID) {
	if s.closed || s.Kind != kind || s.Rule != rule || s.stack != stack || at-s.Time >= time.Millisecond {
		s.flush()
		s.begin(kind, rule, at, stack, model.Fact{})
	}
	s.closed = kind == model.KindAwait
}

func (s *steps) print(p printed) {
	s.recorder.Write(p.stream, strings.ToValidUTF8(string(p.text), "\uFFFD"))
	s.closed = true
}

func (s *steps) start(task model.TaskID, rule model.Rule, at time.Duration, stack model.StackID) {
	s.Task = task
	s.begin(model.KindStart, rule, at, stack, model.Fact{})
}

// returns opens the step in which a callback's result takes effect, unless its start can stand for that.
func (s *steps) returns(at time.Duration) {
	if s.Kind != model.KindStart && s.Kind != model.KindReturn || at-s.Time >= time.Millisecond {
		s.begin(model.KindReturn, ruleReturned, at, 0, model.Fact{})
	}
}

// end ends the running callback, with a step if it has taken time since its last.
func (s *steps) end(at time.Duration) {
	if s.Task != model.NoTask && at-s.Time >= time.Millisecond {
		s.begin(model.KindReturn, ruleCompletes, at, 0, model.Fact{})
	}
	s.Task, s.closed = model.NoTask, true
}

// hide counts a callback that is not shown.
func (s *steps) hide(at time.Duration, isMacrotask, loads bool) {
	if s.fold.count == 0 {
		s.fold = fold{from: at, phase: s.Phase, turn: s.Turn, loads: loads}
	}
	s.fold.count++
	s.fold.long = s.fold.long || isMacrotask || at-s.fold.from >= time.Millisecond
}

// showFold opens a step for the callbacks that are hidden so far, as the latest has changed a queue that is shown.
func (s *steps) showFold() {
	if s.fold.count > 0 || s.closed {
		s.fold.loads, s.fold.long, s.fold.count = false, true, max(s.fold.count, 1)
		s.flush()
	}
}

// flush gives the hidden callbacks their step. The tick that follows each console.log is not worth one.
func (s *steps) flush() {
	f := s.fold
	if s.fold.count = 0; f.count == 0 || f.loads || !f.long {
		return
	}
	phase, turn := s.Phase, s.Turn
	s.Phase, s.Turn = f.phase, f.turn
	s.begin(model.KindEvent, ruleFolded, f.from, 0, model.NewFact("record.folded", model.Quantity(f.count)))
	s.Phase, s.Turn = phase, turn
}

// sleep is the wait in the poll phase before a job.
func (s *steps) sleep(until time.Duration, before *job) {
	if s.flush(); s.fold.loads && s.begun == 0 {
		return
	}
	turn := int(before.turn)
	if before.kind == jobTimer {
		turn--
	}
	s.Phase, s.Turn = model.PhasePoll, max(s.Turn, turn, 1)
	s.begin(model.KindWait, ruleSleeps, until, 0, model.Fact{})
}

func (s *steps) enter(at time.Duration) {
	s.flush()
	s.begin(model.KindPhase, rulePhase, at, 0, model.Fact{})
}
