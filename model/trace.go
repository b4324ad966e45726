package model

import (
	"slices"
	"sync"
	"time"
)

// Trace is the record of a run. It stores each change once, and rebuilds any step's [Snapshot]
// from those changes, so going back costs the same as going forward.
//
// One [Recorder] may add to a trace while any number of goroutines read it. What a step below
// Len shows never changes. Methods that take a step need one below Len.
type Trace struct {
	Runtime Runtime

	secrets []secret // only the Recorder reads them

	mu         sync.RWMutex
	length     int // of finished steps; one more may be open
	steps      stepLog
	details    sparse[Fact]
	delays     sparse[Fact]
	passed     sparse[Passage]
	firstUses  []int32       // for each rule, 1 more than the step
	starts     column[int32] // the steps that start a task
	phases     column[int32] // the steps that begin a phase
	frames     interned[Frame]
	stacks     interned[stackNode]
	labels     interned[Label]
	tasks      column[taskRecord]
	places     column[int32]   // of each task, in the history of the queue that it is in
	callbacks  interned[Label] // labels without their tags
	callbackOf []int32         // for each label
	runs       [][]TaskID      // for each callback, its tasks in the order they started
	moves      column[moveRecord]
	threads    []*threadRecord
	stints     []stint
	console    console
	files      map[FileID]File
	excerpts   excerpts
	awaited    map[Span]Span
	marks      marks
	prompts    map[TaskID]Prompt
	findings   []Finding
	signals    []Signal
	clickable  []Clickable
	end        *End
}

type stackNode struct {
	caller StackID
	frame  FrameID
	depth  int32
}

type taskRecord struct {
	due                      time.Duration
	label                    LabelID
	mark, after              Mark
	created, queued, started int32
	nth                      int32 // how many runs of its callback started before it
	in, ranFrom              Queue
	thread                   ThreadID
}

type moveRecord struct {
	step     int32
	task     TaskID
	from, to Queue
	thread   ThreadID
}

// Len is the number of steps recorded so far.
func (t *Trace) Len() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.length
}

// End tells how the run ended, once it has.
func (t *Trace) End() (End, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if t.end == nil {
		return End{}, false
	}
	return *t.end, true
}

// File gives a source file that the run has loaded.
func (t *Trace) File(id FileID) File {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.files[id]
}

// Findings lists what the run has noticed so far, in the order it did.
func (t *Trace) Findings() []Finding {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.Clip(t.findings)
}

// Clickables lists the elements that have had a listener so far.
func (t *Trace) Clickables() []Clickable {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.Clip(t.clickable)
}

// Step gives step i.
func (t *Trace) Step(i int) (step Step) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	t.readStep(&step, i)
	return step
}

// readStep sets every field of s. To copy a step costs more than to read it.
func (t *Trace) readStep(s *Step, i int) {
	t.readBriefStep(s, i)
	s.Turn = t.threads[s.Thread].turns.search(func(first *int32) bool { return int(*first) > i })
	s.Detail = t.details.at(i)
}

// readBriefStep leaves out the two fields that need a search: Turn and Detail.
func (t *Trace) readBriefStep(s *Step, i int) {
	r := t.steps.record(i)
	top := t.stacks.values[r.stack]
	s.Index, s.Kind, s.Rule, s.Phase, s.Time, s.Task = i, r.kind, r.rule, r.phase, r.time, r.task
	s.At, s.Depth, s.Statements = t.frames.values[top.frame].At, int(top.depth), r.statements
	s.Thread = t.threadAt(i)
}

// Task gives a task that has been created.
func (t *Trace) Task(id TaskID) Task {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.task(id)
}

// TaskCount is the highest TaskID so far.
func (t *Trace) TaskCount() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.tasks.length - 1
}

func (t *Trace) task(id TaskID) Task {
	r := t.tasks.at(int(id))
	return Task{
		ID: id, Label: t.labels.values[r.label], Thread: r.thread, Mark: r.mark, After: r.after, Due: r.due, Queue: r.ranFrom,
		Created: int(r.created), Queued: int(r.queued), Started: int(r.started), Nth: int(r.nth),
	}
}

// Stack gives up to limit frames of step i's call stack, innermost first.
func (t *Trace) Stack(i, limit int) []Frame {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.stack(i, limit)
}

func (t *Trace) stack(i, limit int) []Frame {
	var frames []Frame
	for node := t.stacks.values[t.steps.at(i).stack]; node.depth > 0 && len(frames) < limit; node = t.stacks.values[node.caller] {
		frames = append(frames, t.frames.values[node.frame])
	}
	return frames
}

// Moves gives up to limit of the moves made during step i, and how many there were.
func (t *Trace) Moves(i, limit int) (moves []Move, count int) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.movesAt(nil, i, limit)
}

func (t *Trace) movesAt(room []Move, i, limit int) (moves []Move, count int) {
	first := t.moves.search(func(m *moveRecord) bool { return int(m.step) >= i })
	count = t.moves.searchFrom(first, func(m *moveRecord) bool { return int(m.step) > i }) - first
	given := max(0, min(count, limit))
	moves = slices.Grow(room[:0], given)[:given]
	for n := range moves {
		m := t.moves.at(first + n)
		moves[n] = Move{Task: t.task(m.task), From: m.from, To: m.to}
	}
	return moves, count
}
