package model

import "time"

// Handles for values that a trace stores once. The zero value of each means "none".
type (
	// FrameID stands for a Frame.
	FrameID int32
	// StackID stands for a whole call stack.
	StackID int32
	// LabelID stands for a Label.
	LabelID int32
)

// Recorder is the writing side of a Trace. The latest step is open: moves and output belong to it,
// and readers see it once the next one begins.
type Recorder struct{ t *Trace }

// NewTrace makes an empty trace and its only recorder.
func NewTrace(runtime Runtime) (*Trace, Recorder) {
	t := &Trace{Runtime: runtime, files: map[FileID]File{}, prompts: map[TaskID]Prompt{}}
	t.threads, t.stints = []*threadRecord{{moves: &t.moves, tallies: []tally{{}}, stints: []int32{0}}}, []stint{{}}
	t.firstUses = make([]int32, len(rules))
	t.awaited, t.marks.byLine = map[Span]Span{}, map[lineKey]*column[TaskID]{}
	t.excerpts.lines, t.excerpts.found = map[FileID][]string{}, map[Span]string{}
	t.frames.id(Frame{})
	t.stacks.id(stackNode{})
	r := Recorder{t}
	r.Label(Label{})
	t.tasks.add(taskRecord{queued: Never, started: Never})
	return t, r
}

// Open is the index of the open step, or 0 before the first.
func (r Recorder) Open() int { return max(0, r.t.steps.length-1) }

// Frame interns a frame.
func (r Recorder) Frame(f Frame) FrameID {
	f.Name = r.concealText(f.Name)
	if id, known := r.t.frames.find(f); known {
		return FrameID(id)
	}
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	return FrameID(r.t.frames.id(f))
}

// Push gives the stack that has frame on top of caller.
func (r Recorder) Push(caller StackID, frame FrameID) StackID {
	return r.stack(stackNode{caller, frame, r.t.stacks.values[caller].depth + 1})
}

// Point gives an empty stack that still points at a place in the source.
func (r Recorder) Point(at Span) StackID {
	return r.stack(stackNode{frame: r.Frame(Frame{At: at})})
}

func (r Recorder) stack(node stackNode) StackID {
	if id, known := r.t.stacks.find(node); known {
		return StackID(id)
	}
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	return StackID(r.t.stacks.id(node))
}

// Label interns a label.
func (r Recorder) Label(l Label) LabelID {
	l.Name, l.Callback, l.Tag = r.concealText(l.Name), r.concealText(l.Callback), r.concealText(l.Tag)
	if l.At.File != 0 {
		l.FileName = r.t.files[l.At.File].Name
	}
	if id, known := r.t.labels.find(l); known {
		return LabelID(id)
	}
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.marks.addLabel(l.At)
	r.t.runs = append(r.t.runs, nil)
	r.t.callbackOf = append(r.t.callbackOf, r.t.callbacks.id(l.Untagged()))
	return LabelID(r.t.labels.id(l))
}

// Begin finishes the open step and opens s. Its place and depth come from stack.
func (r Recorder) Begin(s *Step, stack StackID) {
	t := r.t
	t.mu.Lock()
	defer t.mu.Unlock()
	t.length = t.steps.add(stepRecord{s.Time, s.Statements, stepCore{s.Task, stack, s.Rule, s.Kind, s.Phase}})
	if !s.Detail.IsZero() {
		t.details.set(t.length, r.conceal(s.Detail))
	}
	if t.firstUses[s.Rule] == 0 {
		t.firstUses[s.Rule] = int32(t.length + 1)
	}
	if t.length > 0 { // moves made before the first step are part of it
		r.endStep()
	}
	thread := t.threads[s.Thread]
	if s.Thread != t.stints[len(t.stints)-1].thread {
		thread.stints, t.stints = append(thread.stints, int32(len(t.stints))), append(t.stints, stint{int32(t.length), s.Thread})
	}
	thread.peaks.depth = max(thread.peaks.depth, t.stacks.values[stack].depth)
	for thread.turns.length < s.Turn {
		thread.turns.add(int32(t.length))
	}
	if t.length == 0 || s.Kind == KindPhase || s.Phase != t.steps.at(t.previous(t.length)).phase {
		t.phases.add(int32(t.length))
	}
	if s.Kind == KindStart {
		t.starts.add(int32(t.length))
		task := t.tasks.at(int(s.Task))
		task.started = int32(t.length)
		callback := t.callbackOf[task.label]
		task.nth = int32(len(t.runs[callback]))
		t.runs[callback] = append(t.runs[callback], s.Task)
	}
}

// SetThread gives a task that is in no queue yet to a Worker.
func (r Recorder) SetThread(id TaskID, thread ThreadID) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.tasks.at(int(id)).thread = thread
}

// SetPassed notes the empty phases that led to the open step.
func (r Recorder) SetPassed(phases Passage) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.passed.set(r.Open(), phases)
}

// SetDelay notes what took the time before the open step.
func (r Recorder) SetDelay(what Fact) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.delays.set(r.Open(), r.conceal(what))
}

// AddTask creates a task that is in no queue yet. It gets a new mark, unless it carries on the
// callback of an earlier one and that is free. after is its Task.After.
func (r Recorder) AddTask(label LabelID, due time.Duration, carriesOn, after Mark) (TaskID, Mark) {
	t := r.t
	t.mu.Lock()
	defer t.mu.Unlock()
	id := TaskID(t.tasks.length)
	mark := r.markFor(id, label, carriesOn)
	t.tasks.add(taskRecord{
		label: label, mark: mark, after: after, due: due, created: int32(r.Open()), queued: Never, started: Never,
	})
	return id, mark
}

// SetPrompt says why the runtime makes a task that the program has not scheduled.
func (r Recorder) SetPrompt(id TaskID, prompt Prompt) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.prompts[id] = prompt
}

// SetAwaited notes what the await or then at a place waits for. It asks only the first time.
func (r Recorder) SetAwaited(at Span, find func() Span) {
	if _, known := r.t.awaited[at]; known {
		return
	}
	awaited := find()
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.awaited[at] = awaited
}

// Move takes a task out of its queue, if any, and puts it in another, unless that is NoQueue.
// A queue shows its lowest order first. An idle entry of Waiting does not keep the process alive,
// and an idle one of Paused will never go on.
func (r Recorder) Move(id TaskID, to Queue, order int64, idle bool) {
	t := r.t
	t.mu.Lock()
	defer t.mu.Unlock()
	task, step := t.tasks.at(int(id)), int32(r.Open())
	queues := &t.threads[task.thread].queues
	if task.in != NoQueue {
		queues[task.in].leave(*t.places.at(int(id)), step)
	}
	if to != NoQueue {
		for t.places.length <= int(id) {
			t.places.add(0)
		}
		*t.places.at(int(id)) = queues[to].enter(stay{order: order, task: id, entered: step, idle: idle, again: to == task.in})
	}
	if to == task.in {
		return
	}
	if to.IsRunnable() {
		task.queued, task.ranFrom = step, to
	}
	r.addMove(moveRecord{step, id, task.in, to, task.thread})
	task.in = to
}

// Write adds text, which may hold several lines or part of one, to the console.
func (r Recorder) Write(stream Stream, text string) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.console.write(stream, text, int32(r.Open()))
}

// AddHint adds a remark of evtui's own to the console.
func (r Recorder) AddHint(hint Fact) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.console.hints.set(r.t.console.lines.length, r.conceal(hint))
	r.t.console.write(Hint, "\n", int32(r.Open()))
}

// AddFile makes a source file known to readers.
func (r Recorder) AddFile(id FileID, file File) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.files[id] = file
}

// AddFinding notes something at the open step.
func (r Recorder) AddFinding(kind FindingKind, at Span, cause Fact) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.findings = append(r.t.findings, Finding{kind, r.Open(), at, r.conceal(cause)})
}

// AddClickable notes an element that has a listener from the open step on.
func (r Recorder) AddClickable(selector string, label Fact) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.t.clickable = append(r.t.clickable, Clickable{selector, label, r.Open()})
}

// Finish closes the open step and the trace.
func (r Recorder) Finish(end End) {
	r.t.mu.Lock()
	defer r.t.mu.Unlock()
	r.endStep()
	end.Message = r.conceal(end.Message)
	r.t.length, r.t.end = r.t.steps.length, &end
}
