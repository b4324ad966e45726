package model

// Directions for the Seek methods.
const (
	Forward  = 1
	Backward = -1
)

// Seek finds the nearest recorded step beyond from that passes the test. The test sees no Turn or
// Detail, and must not call the trace.
func (t *Trace) Seek(from, direction int, test func(Step) bool) (int, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	var step Step
	return t.seek(from, direction, func(i int) bool {
		t.readBriefStep(&step, i)
		return test(step)
	})
}

// SeekKind finds the nearest recorded step of a kind beyond from.
func (t *Trace) SeekKind(from, direction int, kind Kind) (int, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if kind == KindStart {
		return t.seekIn(&t.starts, from, direction)
	}
	return t.seek(from, direction, func(i int) bool { return t.steps.at(i).kind == kind })
}

// SeekPhase finds the first step of the next phase, or going back, of this or the previous one.
func (t *Trace) SeekPhase(from, direction int) (int, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.seekIn(&t.phases, from, direction)
}

// seekIn finds the nearest recorded step beyond from in a rising list of steps.
func (t *Trace) seekIn(steps *column[int32], from, direction int) (int, bool) {
	n := steps.search(func(step *int32) bool { return int(*step) > from })
	if direction == Backward {
		n = steps.search(func(step *int32) bool { return int(*step) >= from }) - 1
	}
	if n < 0 || n == steps.length || int(*steps.at(n)) >= t.length {
		return from, false
	}
	return int(*steps.at(n)), true
}

// SeekOutput finds the nearest recorded step beyond from that starts a console line.
func (t *Trace) SeekOutput(from, direction int) (int, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	n := t.console.count(from)
	if direction == Backward {
		n = t.console.count(from-1) - 1
	}
	if n < 0 || n >= t.console.count(t.length-1) {
		return from, false
	}
	return int(t.console.lines.at(n).step), true
}

func (t *Trace) seek(from, direction int, test func(int) bool) (int, bool) {
	for i := from + direction; i >= 0 && i < t.length; i += direction {
		if test(i) {
			return i, true
		}
	}
	return from, false
}

// Counterpart finds this trace's run of a task that started in another trace of the same program:
// the one with the same label, whatever its tag, and the same count of earlier runs.
func (t *Trace) Counterpart(other Task) (Task, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	label, known := t.callbacks.lookUp(other.Untagged())
	if !known || other.Nth >= len(t.runs[label]) {
		return Task{}, false
	}
	task := t.task(t.runs[label][other.Nth])
	return task, task.Started < t.length
}

// NextStart gives the first step after from that starts a task, and that task's label.
func (t *Trace) NextStart(from int) (step int, label Label, found bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if step, found = t.seekIn(&t.starts, from, Forward); found {
		label = t.labels.values[t.tasks.at(int(t.steps.at(step).task)).label]
	}
	return step, label, found
}
