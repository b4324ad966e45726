package loop

import (
	"strings"
	"time"

	"github.com/evtui/evtui/model"
)

// Limiter holds a run to its limits, and to its gate.
type Limiter struct {
	limits Limits
	gate   *Gate
	source *Locator // of the thread that is running

	steps                   int // that readers can see
	callbacks, lines, bytes int
	heldTasks               int
	threads                 int        // Workers that are alive
	startedAt               model.Span // the line that made the latest
}

// poll waits at the gate if the run has gone far enough.
func (l *Limiter) poll() {
	g := l.gate
	for int64(l.steps) >= g.goal.Load() || g.stop.Load() != nil {
		if g.Stopped() {
			halt(l.stopped(l.source.busyAt()))
		}
		signal(g.paused)
		<-g.changed
	}
}

func exceeds(used, limit int) bool { return limit >= 0 && used > limit }

// overLimit describes a stop at a limit, naming the flag that raises it.
func overLimit(at model.Span, cause model.Fact, flag model.Text) model.End {
	return model.End{
		Reason: model.OverLimit, Code: model.ExitNeverEnds, At: at,
		Message: model.NewFact("end.stopped", cause, flag),
	}
}

// starvingChain is the number of callbacks in one phase that makes a chain the likely culprit.
const starvingChain = 10_000

var wholeProgram = model.NewFact("end.culprit.program")

// manyThreads is the number of Workers at once that makes them the likely culprit.
const manyThreads = 32

// starter names the code that starts Workers at a place.
func (l *Limiter) starter(at model.Span) model.Arg {
	if at.Line == 0 {
		return wholeProgram
	}
	return model.NewFact("end.culprit.code", l.source.Where(at))
}

// culprit says what the run was busy with when it had to be stopped.
func (l *Limiter) culprit(at model.Span) model.Arg {
	if l.threads >= manyThreads {
		return model.NewFact("thread.culprit", l.starter(l.startedAt), model.Quantity(l.threads))
	}
	if at.Line == 0 {
		return wholeProgram
	}
	now, place := l.source.now, l.source.Where(at)
	latest := now.latest // a stop may come between two tasks
	switch starves := now.inPhase > starvingChain; {
	case starves && latest.ranFrom == model.Microtasks:
		return model.NewFact("end.culprit.microtasks", place)
	case starves && latest.ranFrom == model.Ticks:
		return model.NewFact("end.culprit.ticks", place)
	case latest != nil && now.turn > starvingChain:
		return model.NewFact("end.culprit.repeating", model.Text(latest.Name), place)
	}
	return model.NewFact("end.culprit.code", place)
}

// haltAt ends the run at a limit. The id is that of a message about the culprit and the limit.
func (l *Limiter) haltAt(id string, limit model.Arg, flag model.Text) {
	at := l.source.busyAt()
	halt(overLimit(at, model.NewFact(id, l.culprit(at), limit), flag))
}

// stopped is the end of a run whose gate has stopped it.
func (l *Limiter) stopped(at model.Span) model.End { return l.stoppedEnd(at, l.culprit(at)) }

// stoppedEnd may be called from any goroutine.
func (l *Limiter) stoppedEnd(at model.Span, culprit model.Arg) model.End {
	switch *l.gate.stop.Load() {
	case Cancel:
		return model.End{Reason: model.Cancelled, Code: model.ExitInterrupted, Message: model.NewFact("end.cancelled")}
	case Stalled:
		return overLimit(at, model.NewFact("end.stuck", culprit), "timeout")
	default:
		limit := model.Text(l.limits.Time.Round(time.Millisecond).String())
		return overLimit(at, model.NewFact("end.time", culprit, limit), "timeout")
	}
}

// LimitMemory ends the run if what the program holds outside the engine is over the memory limit.
func (l *Limiter) LimitMemory(bytes int) {
	if exceeds(bytes, l.limits.Memory) {
		l.outOfMemory()
	}
}

func (l *Limiter) outOfMemory() {
	l.haltAt("end.memory", size(l.limits.Memory), "max-memory")
}

// size gives a number of bytes exactly, in the largest unit that divides it.
func size(bytes int) model.Fact {
	for _, unit := range []struct {
		size int
		name model.Text
	}{{1 << 30, "GiB"}, {1e9, "GB"}, {1 << 20, "MiB"}, {1e6, "MB"}, {1 << 10, "KiB"}, {1e3, "KB"}} {
		if bytes%unit.size == 0 {
			return model.NewFact("end.size", model.Quantity(bytes/unit.size), unit.name)
		}
	}
	return model.NewFact("end.size-in-bytes", model.Quantity(bytes))
}

// taskSize is about what a queued task takes outside the engine, whose own limit cannot see it.
const taskSize = 256

// countHeld notes whether a task is in any queue, and bounds the memory of all that are.
func (l *Limiter) countHeld(t *Task, held bool) {
	switch was := t.held; {
	case held && !was:
		l.heldTasks++
		l.LimitMemory(l.heldTasks * taskSize)
	case was && !held:
		l.heldTasks--
	}
	t.held = held
}

// Callbacks counts the tasks that have started.
func (l *Limiter) Callbacks() int { return l.callbacks }

func (l *Limiter) countCallback(t *Task) {
	l.callbacks++
	if exceeds(l.callbacks, l.limits.Callbacks) {
		l.haltAt("end.callbacks", model.Quantity(l.limits.Callbacks), "max-callbacks")
	}
	if exceeds(t.repeats, l.limits.Repeats) {
		cause := model.NewFact("end.repeats", l.source.onLine(t.Titled(), t.At), model.Quantity(l.limits.Repeats))
		halt(overLimit(t.At, cause, "max-repeats"))
	}
}

// LimitRelayed ends the run if a Worker holds more output than the run could print.
func (l *Limiter) LimitRelayed(writes, bytes int) { l.limitOutput(l.lines+writes, l.bytes+bytes) }

func (l *Limiter) countOutput(text string) {
	l.lines += strings.Count(text, "\n")
	l.bytes += len(text)
	l.limitOutput(l.lines, l.bytes)
}

func (l *Limiter) limitOutput(lines, bytes int) {
	if exceeds(lines, l.limits.Lines) {
		l.haltAt("end.lines", model.Quantity(l.limits.Lines), "max-lines")
	}
	if exceeds(bytes, l.limits.Output) {
		l.haltAt("end.output", model.Quantity(l.limits.Output), "max-output")
	}
}

// allowStep ends the run unless there is room for a step and for the last one.
func (l *Limiter) allowStep() {
	if exceeds(l.steps+2, l.limits.Steps) {
		l.haltAt("end.steps", model.Quantity(l.limits.Steps), "max-steps")
	}
}
