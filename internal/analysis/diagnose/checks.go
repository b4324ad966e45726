package diagnose

import (
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

const (
	starvingRounds    = 10  // of one callback, when other work is waiting
	longestChain      = 200 // causes followed; a chain this long is told even if nothing waits, unless it is known to end
	longTaskTime      = 50 * time.Millisecond
	loopingStatements = 1_000_000
	noticeableLag     = 10 * time.Millisecond
	waitingLooked     = 32 // entries of the waiting pane that are looked at
)

// starvation finds a tick or microtask that has been queueing itself, directly or through others.
func starvation(t *model.Trace, step model.Step) (Note, bool) {
	task := t.Task(step.Task)
	if !task.Queue.IsMicro() || task.IsImport() { // the loader's own chain soon ends
		return Note{}, false
	}
	rounds, length := 0, 0
	for link := task; link.Queue.IsMicro() && length < longestChain; length++ {
		if link.Label == task.Label {
			rounds++
		}
		_, parent := t.Cause(link.ID)
		link = t.Task(parent)
	}
	if rounds < starvingRounds {
		return Note{}, false
	}
	times := model.NewFact("diagnose.times", words.N(rounds))
	if length == longestChain {
		times = model.NewFact("diagnose.at-least", times)
	}
	fact := model.NewFact("diagnose.chain", words.Name(task), times, task.Queue)
	end, ended := t.End()
	mayNotEnd := length == longestChain && (!ended || end.Reason.CutShort())
	if starved, found := nextInLine(t, step, task.Queue); found && (mayNotEnd || starved.Due <= step.Time+time.Millisecond) {
		fact = model.NewFact("diagnose.starves", words.Name(task), times, task.Queue, words.Name(starved))
	} else if !mayNotEnd {
		return Note{}, false
	}
	return newNote(Starvation, step.Index, task.At, fact), true
}

// nextInLine finds a callback that could run but for the busy queue, or else a timer that is set.
func nextInLine(t *model.Trace, step model.Step, busy model.Queue) (model.Task, bool) {
	for _, q := range t.Runtime.Queues {
		if q != busy && q != model.Waiting {
			if head := t.Queue(step.Index, q, 1).Head; len(head) > 0 {
				return head[0].Task, true
			}
		}
	}
	return earliestTimer(t, step)
}

func earliestTimer(t *model.Trace, step model.Step) (timer model.Task, found bool) {
	for _, q := range []model.Queue{model.Timers, model.Tasks, model.Waiting} {
		for _, entry := range t.Queue(step.Index, q, waitingLooked).Head {
			if entry.Due > 0 && (!found || entry.Due < timer.Due) {
				timer, found = entry.Task, true
			}
		}
	}
	return timer, found
}

// longTask finds a callback that has held the thread for long, or for long enough to delay a timer.
func longTask(t *model.Trace, step model.Step) (Note, bool) {
	if step.Task == model.NoTask {
		return Note{}, false
	}
	task := t.Task(step.Task)
	start, next := t.Step(max(0, task.Started)), following(t, step)
	if next.Kind != model.KindWait { // count the step's own work, unless a sleep is mixed in with it
		step.Time = next.Time
	}
	held := step.Time - start.Time
	if held < noticeableLag {
		if next.Statements-start.Statements < loopingStatements {
			return Note{}, false
		}
		return endlessLoop(t, step, task)
	}
	fact := model.NewFact("diagnose.long-task", words.Name(task), model.Duration(held))
	if timer, found := earliestTimer(t, step); found && step.Time-timer.Due >= noticeableLag {
		fact = model.NewFact("diagnose.long-task-delays",
			words.Name(task), model.Duration(held), words.Name(timer), model.Duration(step.Time-timer.Due))
	} else if held < longTaskTime || step.Thread != model.MainThread { // long work is what a Worker is for
		return Note{}, false
	}
	return newNote(LongTask, step.Index, task.At, fact), true
}

// endlessLoop finds a loop that is stopped, or still goes on, before it has cost much virtual time.
func endlessLoop(t *model.Trace, step model.Step, task model.Task) (Note, bool) {
	end, ended := t.End()
	if ended && !end.Reason.CutShort() || t.Step(max(0, t.Len()-2)).Task != step.Task {
		return Note{}, false
	}
	starved, found := nextInLine(t, step, model.NoQueue)
	if !found {
		return Note{}, false
	}
	return newNote(LongTask, step.Index, task.At, model.NewFact("diagnose.looping", words.Name(task), words.Name(starved))), true
}

// following gives the next step of a step's thread, or the same one if there is none yet.
func following(t *model.Trace, step model.Step) model.Step {
	return t.Step(max(step.Index, t.Thread(step.Thread).Next(step.Index)))
}

// isLooping reports whether a step's task has run very many statements by the end of that step.
func isLooping(t *model.Trace, step model.Step) bool {
	start, next := t.Step(max(0, t.Task(step.Task).Started)), following(t, step)
	return step.Task != model.NoTask && next.Statements-start.Statements >= loopingStatements
}

// lateTimer finds a timer that starts late because other code was running.
func lateTimer(t *model.Trace, step model.Step) (Note, bool) {
	if step.Kind != model.KindStart {
		return Note{}, false
	}
	timer := t.Task(step.Task)
	lag := step.Time - timer.Due
	if timer.Due == 0 || lag < noticeableLag {
		return Note{}, false
	}
	thread := t.Thread(step.Thread)
	early, late := t.Step(thread.StepAt(timer.Due+lag/4)).Task, t.Step(thread.StepAt(step.Time-lag/4)).Task
	if early == model.NoTask && late == model.NoTask {
		return Note{}, false
	}
	var culprit model.Arg = model.NewFact("diagnose.other-callbacks")
	if early == late {
		culprit = words.Name(t.Task(early))
	} else if first := t.Task(early); first.Queue.IsMicro() && first.Label == t.Task(late).Label {
		culprit = model.NewFact("diagnose.chain-of", words.Name(first))
	}
	fact := model.NewFact("diagnose.late-timer", words.Name(timer), model.Duration(lag), model.Duration(timer.Due), culprit)
	return newNote(LateTimer, step.Index, timer.At, fact), true
}

// keepsAlive tells what a server process is waiting for when it sleeps, or when it does not end.
func keepsAlive(t *model.Trace, step model.Step) (Note, bool) {
	end, _ := t.End()
	stuck := step.Kind == model.KindEnd && (end.Reason == model.WaitingForever || end.Reason == model.OverLimit)
	if t.Runtime.Browser || step.Thread != model.MainThread || (step.Kind != model.KindWait || !step.Detail.IsZero()) && !stuck {
		return Note{}, false
	}
	if last := t.Step(t.Previous(step.Index)); stuck && (isLooping(t, last) || t.Task(last.Task).Queue.IsMicro()) {
		return Note{}, false // it is busy, and waits for nothing
	}
	waiting := t.Queue(step.Index, model.Waiting, waitingLooked)
	var holders []model.Task
	for _, entry := range waiting.Head {
		if !entry.Unref && t.Step(entry.Created).Thread == step.Thread {
			holders = append(holders, entry.Task)
		}
	}
	if len(holders) == 0 {
		return Note{}, false
	}
	fact := model.NewFact("diagnose.keeps-alive", words.N(len(holders)-1), words.Name(holders[0]))
	if len(holders) > 1 && waiting.Len > waitingLooked {
		fact = model.NewFact("diagnose.many-keep-alive", words.Name(holders[0]))
	}
	return newNote(KeepsAlive, step.Index, holders[0].At, fact), true
}
