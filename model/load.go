package model

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// Load reads a .evtui file, and refuses with a *Problem any that is not whole and sound. A fact
// that is not one that the caller knows becomes the sentence that was saved with it.
func Load(r io.Reader, knows func(Fact) bool) (t *Trace, err error) {
	defer catchRefusal(&err)
	l := &loader{knows: knows, in: unpack(r)}
	l.trace, l.recorder = NewTrace(Runtime{})
	l.names, l.rules, l.facts = []string{""}, []Rule{0}, []Fact{{}}
	l.frames, l.stacks, l.labels = []FrameID{0}, []StackID{0}, []LabelID{0}
	for l.trace.end == nil {
		l.apply(l.next())
	}
	if _, err := l.in.ReadByte(); !errors.Is(err, io.EOF) { // which is where the checksum is tested
		check(err)
		l.fail()
	}
	l.require(l.trace.causesEnd())
	return l.trace, nil
}

func unpack(r io.Reader) *bufio.Reader {
	var head [len(Signature) + 1]byte
	n, err := io.ReadFull(r, head[:])
	if !strings.HasPrefix(Signature, string(head[:min(n, len(Signature))])) {
		refuse(NewFact("saved.not-a-trace"))
	}
	check(err)
	if version := head[len(Signature)]; version > RecordingVersion {
		refuse(NewFact("saved.newer", Number(version), Number(RecordingVersion)))
	} else if version != FormatVersion {
		refuse(NewFact("saved.damaged"))
	}
	unpacker, err := gzip.NewReader(r)
	check(err)
	return bufio.NewReaderSize(unpacker, 64<<10)
}

func check(err error) {
	if err == nil {
		return
	}
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		panic(refusal{err})
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		refuse(NewFact("saved.cut-short"))
	}
	refuse(NewFact("saved.damaged"))
}

// loader plays records to a Recorder, once it has seen that each keeps the trace sound.
type loader struct {
	codec
	in       *bufio.Reader
	body     []byte
	recorder Recorder
	knows    func(Fact) bool
	latest   Step
	turns    int // of all threads
}

func (l *loader) next() recordKind {
	kind, err := binary.ReadUvarint(l.in)
	check(err)
	size, err := binary.ReadUvarint(l.in)
	check(err)
	l.usage.add(recordKind(kind), size)
	l.body = slices.Grow(l.body[:0], int(size))[:size]
	_, err = io.ReadFull(l.in, l.body)
	check(err)
	l.data = l.body
	return recordKind(kind)
}

// apply passes over a record of a kind that came later.
func (l *loader) apply(kind recordKind) {
	t, r := l.trace, l.recorder
	switch kind {
	case recordName:
		l.names = append(l.names, read(l.text))
	case recordRuntime:
		l.runtime(&t.Runtime)
		l.require(isSet(t.Runtime.Phases) && isSet(t.Runtime.Queues) && !slices.Contains(t.Runtime.Queues, NoQueue))
	case recordThread:
		if l.usage.ofKind[recordThread] > 1 {
			r.AddThread()
		}
	case recordFile:
		r.AddFile(readPair(l.file))
	case recordRule:
		l.loadRule()
	case recordFact:
		l.loadFact()
	case recordFrame:
		l.frames = append(l.frames, r.Frame(read(l.frame)))
	case recordStack:
		l.loadStack()
	case recordLabel:
		l.labels = append(l.labels, r.Label(read(l.label)))
	case recordAwaited:
		at := read(l.span)
		t.awaited[at] = read(l.span)
	case recordStep:
		l.loadStep()
	case recordRemark:
		l.loadRemark()
	case recordPassed:
		l.loadPassed()
	case recordTask:
		l.loadTask()
	case recordPrompt:
		r.SetPrompt(readPair(l.prompt))
	case recordMove:
		l.loadMove()
	case recordPrint:
		l.loadPrint()
	case recordHint:
		r.AddHint(read(l.fact))
	case recordFinding:
		f := read(l.finding)
		f.Step = r.Open()
		t.findings = append(t.findings, f)
	case recordSignal:
		r.AddSignal(read(l.signal))
	case recordClickable:
		c := read(l.clickable)
		c.Step = r.Open()
		t.clickable = append(t.clickable, c)
	case recordEnd:
		_, hasMain := t.files[0]
		l.require(hasMain && t.steps.length > 0 && len(t.Runtime.Phases) > 0)
		r.Finish(read(l.end))
	}
}

func read[T any](code func(*T)) (value T) {
	code(&value)
	return value
}

func readPair[A, B any](code func(*A, *B)) (a A, b B) {
	code(&a, &b)
	return a, b
}

func isSet[T ~uint8](values []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(values)))) == len(values)
}

func (l *loader) loadRule() {
	rule := ruleFromFile(read(l.text), read(l.text))
	l.rules = append(l.rules, rule)
	if lacking := int(rule) + 1 - len(l.trace.firstUses); lacking > 0 {
		l.trace.firstUses = append(l.trace.firstUses, make([]int32, lacking)...)
	}
}

func (l *loader) loadFact() {
	arg, understood := l.arg(0)
	fact, isFact := arg.(Fact)
	l.require(isFact)
	if !understood || !l.knows(fact) {
		fact = Text(read(l.text)).Fact()
	}
	l.facts = append(l.facts, fact)
}

func (l *loader) loadStack() {
	var s stackEntry
	if l.stack(&s); s.empty {
		l.stacks = append(l.stacks, l.recorder.stack(stackNode{frame: s.frame}))
	} else {
		l.stacks = append(l.stacks, l.recorder.Push(s.caller, s.frame))
	}
}

func (l *loader) loadStep() {
	var entry stepEntry
	l.step(&entry)
	s := &l.latest
	s.Thread, s.Turn = ThreadID(entry.thread), l.trace.threads[entry.thread].turns.length
	l.require(s.Thread == MainThread || l.trace.steps.length > 0)
	s.Kind, s.Phase, s.Rule, s.Task = entry.kind, entry.phase, entry.rule, entry.task
	s.Turn, s.Time, s.Statements = s.Turn+entry.turns, s.Time+entry.time, s.Statements+entry.statements
	l.turns += entry.turns
	l.require(l.turns <= MaxRecords && s.Time >= 0 && (s.Task == NoTask || l.trace.tasks.at(int(s.Task)).thread == s.Thread))
	if started := l.trace.tasks.at(int(s.Task)).started != Never; s.Kind == KindStart {
		l.require(s.Task != NoTask && !started)
	} else {
		l.require(s.Task == NoTask || started)
	}
	l.recorder.Begin(s, entry.stack)
}

func (l *loader) loadRemark() {
	var name string
	var fact Fact
	l.name(&name)
	l.fact(&fact)
	for _, list := range l.trace.remarkLists() {
		if list.name == name {
			list.facts.set(l.recorder.Open(), fact)
		}
	}
}

func (l *loader) loadPassed() {
	var phases []Phase
	var passage Passage
	list(&l.codec, &phases, mostPassed, l.phase)
	for _, phase := range phases {
		l.require(phase != PhaseScript)
		passage = passage.Then(phase)
	}
	l.recorder.SetPassed(passage)
}

// loadTask is Recorder.AddTask for a task whose mark is settled.
func (l *loader) loadTask() {
	task := taskRecord{created: int32(l.recorder.Open()), queued: Never, started: Never}
	l.task(&task)
	id, marks := TaskID(l.trace.tasks.length), &l.trace.marks
	switch {
	case task.mark == MainScript:
		marks.hasScript = true
	case int(task.mark) <= marks.holders.length:
		*marks.holders.at(int(task.mark - 1)) = id
	default:
		l.require(marks.add(id, task.label) == task.mark)
	}
	l.trace.tasks.add(task)
}

func (l *loader) loadMove() {
	var to Queue
	var s stay
	l.move(&to, &s)
	l.require(s.task != NoTask)
	l.recorder.Move(s.task, to, s.order, s.idle)
}

func (l *loader) loadPrint() {
	var p Piece
	l.print(&p)
	if l.require(!strings.Contains(p.Text, "\n")); p.EndsLine {
		p.Text += "\n"
	}
	l.recorder.Write(p.Stream, p.Text)
}

// causesEnd reports whether no task is among its own causes, so that following them comes to an end.
func (t *Trace) causesEnd() bool {
	reachedFrom := make([]TaskID, t.tasks.length)
	for first := TaskID(1); int(first) < t.tasks.length; first++ {
		id := first
		for ; id != NoTask && reachedFrom[id] == NoTask; _, id = t.Cause(id) {
			reachedFrom[id] = first
		}
		if reachedFrom[id] == first {
			return false
		}
	}
	return true
}
