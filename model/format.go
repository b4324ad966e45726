package model

import "math"

// This file is the .evtui format, which docs/evtui-format.md describes. Each function below both
// writes and reads one kind of record. A file must open for ever, so a number, a name or a field's
// place never changes: add a field at the end of its record, and a record with a new number.

// Signature starts every .evtui file. No JavaScript does.
const Signature = "\x89evtui\r\n"

// FormatVersion rises only when an older reader would show a file wrongly, and not just in part.
const FormatVersion = 1

// RecordingVersion marks a file that holds real processes' events, and no trace. Package recording reads it.
const RecordingVersion = 2

// The limits of a file, beside those of each kind of record.
const (
	MaxUnpacked = 256 << 20 // bytes
	MaxRecords  = 32_000_000

	maxRecordSize = 64 << 20
	maxSourceSize = 16 << 20 // decoding can make a source file grow
	maxTextSize   = 64 << 10 // of a name or a sentence
	maxFiles      = 100_000
	maxFactDepth  = 32
	maxPosition   = 1 << 30
)

type recordKind uint64

const (
	recordName      recordKind = 1
	recordRuntime   recordKind = 2
	recordThread    recordKind = 3
	recordFile      recordKind = 4
	recordRule      recordKind = 5
	recordFact      recordKind = 6
	recordFrame     recordKind = 7
	recordStack     recordKind = 8
	recordLabel     recordKind = 9
	recordAwaited   recordKind = 10
	recordStep      recordKind = 11
	recordRemark    recordKind = 12
	recordPassed    recordKind = 13
	recordTask      recordKind = 14
	recordPrompt    recordKind = 15
	recordMove      recordKind = 16
	recordPrint     recordKind = 17
	recordFinding   recordKind = 18
	recordClickable recordKind = 19
	recordEnd       recordKind = 20
	recordHint      recordKind = 21
	recordSignal    recordKind = 22
)

// mostRecords bounds each kind, and so the memory that a small file can ask for.
var mostRecords = [...]int{
	recordName: 100_000, recordRuntime: 1, recordThread: 1 + MostWorkers, recordFile: maxFiles, recordRule: 10_000,
	recordFact: 4_000_000, recordFrame: 1_000_000, recordStack: 8_000_000, recordLabel: 1_000_000, recordAwaited: 1_000_000,
	recordStep: 8_000_000, recordRemark: 8_000_000, recordPassed: 8_000_000, recordTask: 8_000_000, recordPrompt: 4_000_000,
	recordMove: 24_000_000, recordPrint: 8_000_000, recordFinding: 1_000_000, recordClickable: 1_000_000, recordEnd: 1,
	recordHint: 100_000, recordSignal: 100_000,
}

// The stable names of the values that have no String of their own.
var (
	streamNames  = []string{Stdout: "stdout", Stderr: "stderr"}
	roleNames    = []string{Anonymous: "", TaskCallback: "callback", TopLevel: "top-level"}
	findingNames = []string{Race: "race", NeverSettles: "never-settles"}
	signalNames  = []string{
		Listened: "listened", ListenedToStream: "listened-to-stream", Unlistened: "unlistened", Emitted: "emitted", Missed: "missed",
	}
	promptNames = []string{
		Scheduling: "scheduling", Unprompted: "unprompted", Listening: "listening", Rejecting: "rejecting", Throwing: "throwing",
	}
)

// remarkList is one kind of fact that a step can have.
type remarkList struct {
	name  string
	facts *sparse[Fact]
}

func (t *Trace) remarkLists() []remarkList {
	return []remarkList{
		{"detail", &t.details},
		{"delay", &t.delays},
	}
}

func (c *codec) runtime(r *Runtime) {
	c.text(&r.Name)
	list(c, &r.Aliases, 16, c.text)
	c.text(&r.Title)
	c.text(&r.Version)
	c.flag(&r.Browser)
	list(c, &r.Phases, len(phaseNames), c.phase)
	list(c, &r.Queues, len(queueNames), c.queue)
	c.flag(&r.Batches)
	c.flag(&r.Recorded)
}

func (c *codec) file(id *FileID, f *File) {
	whole(c, id, maxFiles)
	c.text(&f.Name)
	c.verbatim(&f.Text, maxSourceSize)
	c.flag(&f.Library)
}

func (c *codec) span(s *Span) {
	whole(c, &s.File, maxFiles)
	whole(c, &s.Line, maxPosition)
	whole(c, &s.Col, maxPosition)
	whole(c, &s.EndLine, maxPosition)
	whole(c, &s.EndCol, maxPosition)
}

func (c *codec) frame(f *Frame) {
	c.text(&f.Name)
	named(c, &f.Role, roleNames)
	c.span(&f.At)
}

// stackEntry is a frame on top of a stack, or a place that an empty stack points at.
type stackEntry struct {
	caller StackID
	frame  FrameID
	empty  bool
}

func (c *codec) stack(s *stackEntry) {
	reference(c, &s.caller, c.stacks)
	reference(c, &s.frame, c.frames)
	c.flag(&s.empty)
}

func (c *codec) label(l *Label) {
	c.text(&l.Name)
	c.text(&l.Stage)
	c.flag(&l.Skipped)
	c.text(&l.Callback)
	c.text(&l.Library)
	c.text(&l.Tag)
	c.span(&l.At)
	c.span(&l.Code)
	named(c, &l.Purpose, purposeNames[:])
}

// stepEntry is a step whose time and statements count from the step before, and whose turn from its thread's.
type stepEntry struct {
	stepRecord
	thread, turns int
}

func (c *codec) step(s *stepEntry) {
	whole(c, &s.thread, uint64(len(c.trace.threads)-1))
	named(c, &s.kind, kindNames[:])
	c.phase(&s.phase)
	c.rule(&s.rule)
	whole(c, &s.turns, MaxRecords)
	signed(c, &s.time)
	whole(c, &s.statements, math.MaxUint32)
	c.taskID(&s.task)
	reference(c, &s.stack, c.stacks)
}

func (c *codec) task(t *taskRecord) {
	reference(c, &t.label, c.labels)
	whole(c, &t.mark, MaxRecords)
	whole(c, &t.after, MaxRecords)
	signed(c, &t.due)
	if c.saver == nil || t.thread != MainThread {
		whole(c, &t.thread, uint64(len(c.trace.threads)-1))
	}
}

func (c *codec) prompt(id *TaskID, p *Prompt) {
	c.taskID(id)
	named(c, &p.Kind, promptNames)
	whole(c, &p.Step, MaxRecords)
}

func (c *codec) move(to *Queue, s *stay) {
	c.taskID(&s.task)
	c.queue(to)
	signed(c, &s.order)
	c.flag(&s.idle)
}

func (c *codec) print(p *Piece) {
	named(c, &p.Stream, streamNames)
	c.verbatim(&p.Text, maxRecordSize)
	c.flag(&p.EndsLine)
}

func (c *codec) finding(f *Finding) {
	named(c, &f.Kind, findingNames)
	c.span(&f.At)
	c.fact(&f.Cause)
}

func (c *codec) clickable(e *Clickable) {
	c.text(&e.Selector)
	c.fact(&e.Label)
}

func (c *codec) signal(s *Signal) {
	named(c, &s.Kind, signalNames)
	c.span(&s.At)
	whole(c, &s.Target, MaxRecords)
	c.text(&s.Event)
	c.span(&s.Code)
}

func (c *codec) end(e *End) {
	named(c, &e.Reason, reasonNames[:])
	signed(c, &e.Code)
	c.fact(&e.Message)
	c.span(&e.At)
	optional(c, &e.Syntax, func(s *SyntaxError) {
		c.text(&s.File)
		whole(c, &s.Line, maxPosition)
		whole(c, &s.Col, maxPosition)
		c.text(&s.Message)
		c.verbatim(&s.Text, maxSourceSize)
		c.fact(&s.Advice)
	})
}

func (c *codec) phase(p *Phase) { named(c, p, phaseNames[:]) }
func (c *codec) queue(q *Queue) { named(c, q, queueNames[:]) }
