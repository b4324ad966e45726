package model

// Snapshot is the whole state of a thread at one of its steps. Long lists are cut, and their full lengths given. A
// reader that needs only a part, as a pane does, asks the Trace for that part.
type Snapshot struct {
	Step
	Running   Task    // the zero Task between tasks
	Stack     []Frame // innermost first; Depth is its full length
	Queues    [QueueCount]QueueState
	Moves     []Move // what entered or left a queue during this step
	MoveCount int
	Console   []Line // the last lines
	LineCount int
}

// Snapshot rebuilds step i, with at most limit items in each list.
func (t *Trace) Snapshot(i, limit int) Snapshot {
	t.mu.RLock()
	defer t.mu.RUnlock()
	s := Snapshot{Stack: t.stack(i, limit), LineCount: t.console.count(i)}
	t.readStep(&s.Step, i)
	if s.Task != NoTask {
		s.Running = t.task(s.Task)
	}
	for q := NoQueue + 1; q < QueueCount; q++ {
		s.Queues[q] = t.queue(s.Thread, i, q, limit)
	}
	s.Moves, s.MoveCount = t.movesAt(nil, i, limit)
	for n := max(0, s.LineCount-limit); n < s.LineCount; n++ {
		s.Console = append(s.Console, t.line(n, i))
	}
	return s
}
