package model

import "time"

// Effects is what one step changed.
type Effects struct {
	Step
	Running   Task
	Before    time.Duration // when the thread's step before began
	Passed    []Phase
	Moves     []Move // the first few
	MoveCount int
	Line      Line // the first that it began, if Prints
	Prints    bool
}

// ReadEffects sets e to what step i changed, with at most limit moves. It reuses the room of e's own.
func (t *Trace) ReadEffects(e *Effects, i, limit int) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	t.readStep(&e.Step, i)
	e.Before, e.Passed = t.steps.record(t.previous(i)).time, t.passed.at(i).phases()
	e.Running = t.task(e.Task)
	e.Moves, e.MoveCount = t.movesAt(e.Moves, i, limit)
	e.Line, e.Prints = Line{}, false
	if first := t.console.count(i - 1); first < t.console.lines.length && int(t.console.lines.at(first).step) == i {
		e.Line = t.line(first, i)
		e.Prints = e.Line.Stream != Hint
	}
}
