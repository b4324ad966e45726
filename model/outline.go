package model

import "time"

// Outline is a step with its numbers and its output apart from the rest, which a long run repeats.
type Outline struct {
	Form Form
	// Irregular is set if there is more to the step: a detail, a delay, a signal, a prompt, the end, further moves
	// or another thread.
	Irregular    bool
	Time, Before time.Duration
	Due          time.Duration             // of the task that it sets waiting
	Marks        [1 + 2*outlinedMoves]Mark // the running task's, and then each moved task's Mark and After
	Printed      string                    // Effects.Line's text
}

const outlinedMoves = 2

// Form is what steps have in common that do the same at the same place, to tasks with the same labels.
type Form struct {
	frame, previous FrameID // the second is that of the step before, if it has the same task
	running         LabelID
	passed          Passage
	moves           [outlinedMoves]moveForm
	thread          ThreadID
	kind            Kind
	phase           Phase
	ranFrom         Queue
	prints          bool
}

type moveForm struct {
	label           LabelID
	from, to        Queue
	made, isRunning bool
}

// ReadOutlines fills all with the steps from the given one on, which is far quicker than to read each.
func (t *Trace) ReadOutlines(all []Outline, from int) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	before, epoch, end := t.steps.record(max(0, from-1)), t.steps.epochOf(from), from+len(all)
	for n := range all {
		epoch = t.steps.epochFrom(epoch, from+n)
		o, s := &all[n], t.steps.unpack(from+n, epoch)
		task := t.tasks.at(int(s.task))
		*o = Outline{Time: s.time, Before: before.time, Irregular: s.kind == KindEnd || s.kind == KindStart && task.ranFrom == NoQueue}
		o.Form.frame, o.Form.kind, o.Form.phase = t.stacks.values[s.stack].frame, s.kind, s.phase
		o.Form.running, o.Form.ranFrom, o.Marks[0] = task.label, task.ranFrom, task.mark
		if before.task == s.task {
			o.Form.previous = t.stacks.values[before.stack].frame
		}
		before, o.Form.thread = s, t.threadAt(from+n)
		if len(t.stints) > 1 && t.previous(from+n) != from+n-1 {
			o.Irregular = true
		}
	}
	for _, m := range t.moves.between(from, end, func(m *moveRecord) int32 { return m.step }) {
		all[int(m.step)-from].addMove(m, t.tasks.at(int(m.task)), m.task == t.steps.at(int(m.step)).task)
	}
	latest := -1
	for n, line := range t.console.lines.between(from, end, func(l *lineRecord) int32 { return l.step }) {
		if step := int(line.step); step != latest && line.stream != Hint {
			all[step-from].Form.prints, all[step-from].Printed = true, t.console.text(n, step)
		}
		latest = int(line.step)
	}
	for n, step := range t.passed.steps.between(from, end, itself) {
		all[int(*step)-from].Form.passed = *t.passed.values.at(n)
	}
	for _, steps := range []*column[int32]{&t.details.steps, &t.delays.steps} {
		for _, step := range steps.between(from, end, itself) {
			all[int(*step)-from].Irregular = true
		}
	}
	for i := range t.signals {
		if s := &t.signals[i]; s.Kind == Missed && from <= s.Step && s.Step < end {
			all[s.Step-from].Irregular = true
		}
	}
}

func itself(step *int32) int32 { return *step }

func (o *Outline) addMove(m *moveRecord, task *taskRecord, isRunning bool) {
	n := 0
	for n < outlinedMoves && o.Form.moves[n].made {
		n++
	}
	if n == outlinedMoves || task.thread != o.Form.thread || m.to == Waiting && o.Form.moves[0].to == Waiting {
		o.Irregular = true
		return
	}
	o.Form.moves[n] = moveForm{task.label, m.from, m.to, true, isRunning}
	o.Marks[1+2*n], o.Marks[2+2*n] = task.mark, task.after
	if m.to == Waiting {
		o.Due = task.due
	}
}
