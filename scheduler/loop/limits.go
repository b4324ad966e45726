package loop

import (
	"fmt"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
)

// usage counts what the limits bound.
type usage struct {
	callbacks, lines, bytes int
	heldTasks               int
	sinceTurn               int   // callbacks since the loop last changed phase
	repeats                 int   // of the latest task, which its microtasks inherit
	latest                  *Task // the one that started last
	hints                   map[string]bool
}

func exceeds(used, limit int) bool { return limit >= 0 && used > limit }

// overLimit describes a stop at a limit, naming the flag that raises it.
func overLimit(at model.Span, cause, flag string) model.End {
	return model.End{
		Reason: model.OverLimit, Code: model.ExitNeverEnds, At: at,
		Message: fmt.Sprintf("Stopped: %s. Raise --%s to go further.", cause, flag),
	}
}

// starvingChain is the number of callbacks in one phase that makes a chain the likely culprit.
const starvingChain = 10_000

// culprit says what the run was busy with when it had to be stopped.
func (l *Loop) culprit(at model.Span) (model.Span, string) {
	if at.Line == 0 {
		return at, "the program"
	}
	latest := l.usage.latest // a stop may come between two tasks
	if l.usage.sinceTurn > starvingChain {
		switch latest.ranFrom {
		case model.Microtasks:
			return at, "a chain of microtasks that starves the loop" + l.onLine(at)
		case model.Ticks:
			return at, "a chain of nextTick callbacks that starves the loop" + l.onLine(at)
		}
	}
	if latest != nil && l.turn > starvingChain {
		return at, latest.Name + " scheduled again and again" + l.onLine(at)
	}
	return at, "the code on " + l.Place(at)
}

// busyAt is the line that the program has reached.
func (l *Loop) busyAt() model.Span {
	if l.VM.ProbesMuted() {
		return l.Here()
	}
	return l.LastStatement()
}

func (l *Loop) haltAtLimit(what, flag string) {
	at, culprit := l.culprit(l.busyAt())
	l.Halt(overLimit(at, culprit+" "+what, flag))
}

func (l *Loop) stopped(reason Stop, at model.Span) model.End {
	at, culprit := l.culprit(at)
	return stoppedEnd(reason, l.Input.Limits, at, culprit)
}

func stoppedEnd(reason Stop, limits Limits, at model.Span, culprit string) model.End {
	if reason == Cancel {
		return model.End{Reason: model.Cancelled, Code: model.ExitInterrupted, Message: "Cancelled."}
	}
	if reason == Stalled {
		return overLimit(at, culprit+" is stuck in one call of a built-in function or regular expression", "timeout")
	}
	limit := limits.Time.Round(time.Millisecond)
	return overLimit(at, fmt.Sprintf("%s was still running after %v", culprit, limit), "timeout")
}

// Abandon ends a stopped run from outside, when it is busy or blocked outside the engine. It reads
// none of the run's state, and neither may its caller. The run ends when it next looks at its gate.
func (l *Loop) Abandon() model.End {
	end := stoppedEnd(*l.config.Gate.stop.Load(), l.Input.Limits, model.Span{}, "the program")
	if l.Recording() && !l.steps.over.Swap(true) {
		l.config.Recorder.Finish(end)
	}
	return end
}

// LimitMemory ends the run if what the program holds outside the engine is over the memory limit.
func (l *Loop) LimitMemory(bytes int) {
	if exceeds(bytes, l.Input.Limits.Memory) {
		l.outOfMemory()
	}
}

func (l *Loop) outOfMemory() {
	l.haltAtLimit("needed more than "+sizeText(l.Input.Limits.Memory)+" of memory", "max-memory")
}

// sizeText spells a number of bytes exactly, in the largest unit that divides it.
func sizeText(bytes int) string {
	for _, unit := range []struct {
		size int
		name string
	}{{1 << 30, "GiB"}, {1e9, "GB"}, {1 << 20, "MiB"}, {1e6, "MB"}, {1 << 10, "KiB"}, {1e3, "KB"}} {
		if bytes%unit.size == 0 {
			return model.Count(bytes/unit.size) + " " + unit.name
		}
	}
	return model.Count(bytes) + " bytes"
}

// taskSize is about what a queued task takes outside the engine, whose own limit cannot see it.
const taskSize = 256

// countHeld notes whether a task is in any queue, and bounds the memory of all that are.
func (l *Loop) countHeld(t *Task, held bool) {
	switch was := t.held; {
	case held && !was:
		l.usage.heldTasks++
		l.LimitMemory(l.usage.heldTasks * taskSize)
	case was && !held:
		l.usage.heldTasks--
	}
	t.held = held
}

func (l *Loop) countCallback(t *Task) {
	if !t.ranFrom.IsMicro() && !l.VM.Top().Valid() {
		l.VM.BetweenTasks()
	}
	limits := &l.Input.Limits
	l.usage.repeats, l.usage.latest = t.repeats, t
	l.usage.callbacks++
	l.usage.sinceTurn++
	if exceeds(l.usage.callbacks, limits.Callbacks) {
		l.haltAtLimit("was still going after "+model.Count(limits.Callbacks)+" callbacks", "max-callbacks")
	}
	if exceeds(t.repeats, limits.Repeats) {
		cause := fmt.Sprintf("%s%s had repeated %s times with no sign of ending",
			t.Title(), l.onLine(t.At), model.Count(limits.Repeats))
		l.Halt(overLimit(t.At, cause, "max-repeats"))
	}
}

// Callbacks counts the tasks that have started.
func (l *Loop) Callbacks() int { return l.usage.callbacks }

func (l *Loop) countOutput(text string) {
	limits := &l.Input.Limits
	l.usage.lines += strings.Count(text, "\n")
	l.usage.bytes += len(text)
	if exceeds(l.usage.lines, limits.Lines) {
		l.haltAtLimit("printed more than "+model.Count(limits.Lines)+" lines", "max-lines")
	}
	if exceeds(l.usage.bytes, limits.Output) {
		l.haltAtLimit("printed more than "+model.Count(limits.Output)+" bytes", "max-output")
	}
}
