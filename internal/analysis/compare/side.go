package compare

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

const (
	errorWindow = 100 // console lines searched for an error that came before a difference
	errorLength = 160 // runes of it that are quoted
)

// side is one of the two runs, with the name that sentences give it.
type side struct {
	*model.Trace
	name      model.Arg
	numbering words.Numbering
	// completions lists, for each call, the I/O tasks that ran its callback.
	completions func() map[model.Label][]model.TaskID
}

type sides [2]side

func newSides(p *Pair) sides {
	var s sides
	for i, t := range p.traces {
		s[i] = side{Trace: t, name: words.S(t.Runtime.Title), numbering: p.Numbering(i)}
		s[i].completions = sync.OnceValue(s[i].findCompletions)
	}
	if s[0].name == s[1].name {
		s[0].name, s[1].name = model.NewFact("compare.first-run"), model.NewFact("compare.second-run")
	}
	return s
}

func (s side) findCompletions() map[model.Label][]model.TaskID {
	byCall := map[model.Label][]model.TaskID{}
	for step, _, more := s.NextStart(0); more; step, _, more = s.NextStart(step) {
		if task := s.taskAt(step); task.Queue.IsIO() && s.hasCode(step) {
			byCall[callOf(task)] = append(byCall[callOf(task)], task.ID)
		}
	}
	return byCall
}

// stages counts the tasks in a row that one I/O call has taken, up to and including this one.
func (s side) stages(task model.Task) int {
	count := 1
	for _, cause := range s.ancestors(task, maxDetour) {
		if !task.Queue.IsIO() || !sameCallback(cause, task) || s.hasCode(cause.Started) {
			break
		}
		count++
	}
	return count
}

// taskAt gives the task that a step belongs to, or the zero Task.
func (s side) taskAt(step int) model.Task { return s.Task(s.Step(step).Task) }

// ruleOf gives the rule by which a task that has started was next.
func (s side) ruleOf(task model.Task) model.Rule { return s.Step(task.Started).Rule }

// delay is how long a task that has started was set to wait, in whole milliseconds.
func (s side) delay(task model.Task) int64 {
	if task.Due == 0 {
		return 0
	}
	return (task.Due - s.Step(task.Created).Time).Round(time.Millisecond).Milliseconds()
}

// hasCode reports whether the task that starts at a step runs any of the program's statements.
func (s side) hasCode(start int) bool {
	return start+1 < s.Len() && s.Step(start+1).Kind == model.KindStatement
}

// ancestors gives up to limit of a task's causes, the nearest first.
func (s side) ancestors(task model.Task, limit int) (causes []model.Task) {
	for id := task.ID; id != model.NoTask && len(causes) < limit; {
		if _, id = s.Cause(id); id != model.NoTask {
			causes = append(causes, s.Task(id))
		}
	}
	return causes
}

// microtasksTo gives the unbroken chain of microtasks that ends in a task, oldest first.
func (s side) microtasksTo(task model.Task) []model.Task {
	chain := append([]model.Task{task}, s.ancestors(task, maxAncestors)...)
	if n := slices.IndexFunc(chain, func(t model.Task) bool { return t.Queue != model.Microtasks }); n >= 0 {
		chain = chain[:n]
	}
	slices.Reverse(chain)
	return chain
}

// countMicrotasks words a chain: "3 microtasks (#2, #5 and #3)".
func (s side) countMicrotasks(chain []model.Task) model.Fact {
	const mostNamed = 5
	count := model.NewFact("compare.microtasks", words.N(len(chain)))
	if len(chain) < 2 || len(chain) > mostNamed {
		return count
	}
	marks := make([]model.Arg, len(chain))
	for i, task := range chain {
		marks[i] = s.numbering.Of(task.Mark)
	}
	return model.NewFact("compare.chain", count, words.List(marks...))
}

// nameOf names a task in a way that holds for both sides.
func (s side) nameOf(task model.Task) model.Arg {
	task.Mark = s.numbering.Of(task.Mark)
	return words.Name(task)
}

// shortOrder says in one line why the winner goes before a task, which the second mark stands for.
func (s side) shortOrder(winner, task model.Task, second model.Arg) model.Fact {
	first, held := s.numbering.Of(winner.Mark), s.holdUp(task, winner)
	isQueued := task.Queue != model.NoQueue && task.Queued <= winner.Started
	switch own := winner.Queue; {
	case own.IsMicro() && task.Queue != model.NoQueue && !task.Queue.IsMicro():
		return model.NewFact("compare.short.microtask", first, second)
	case isQueued && task.Queue.IsMicro() && s.Runtime.Batches && (own == model.Timers || own == model.Check):
		return model.NewFact("compare.short.batch", first, second, s.name)
	case held.IsZero():
		return model.NewFact("compare.short.before", first, second)
	}
	return model.NewFact("compare.short.held", first, second, held)
}

// holdUp says where a task was when the winner started, if that is worth saying.
func (s side) holdUp(task, winner model.Task) model.Fact {
	now := s.Step(winner.Started)
	switch {
	case task.ID == model.NoTask:
		return model.Fact{}
	case s.stages(task) > 1:
		return model.NewFact("compare.held.trips", words.N(s.stages(task)))
	case task.Due > 0 && task.Due.Milliseconds() == winner.Due.Milliseconds() && task.Created > winner.Created:
		return model.NewFact("compare.held.set-later", model.Duration(task.Due))
	case task.Queue.IsMicro() && !winner.Queue.IsMicro() && s.threwBetween(task.Queued, now.Index):
		return model.NewFact("compare.held.after-error", task.Queue)
	case task.Queued != model.Never && task.Queued <= now.Index:
		return model.NewFact("compare.held.queued", task.Queue)
	case task.Created > now.Index:
		return model.NewFact("compare.held.unscheduled")
	case task.FollowsPromise():
		return model.NewFact("compare.held.paused")
	case task.Due > now.Time:
		return model.NewFact("compare.held.not-due", model.Duration(task.Due))
	case task.Due > 0:
		return model.NewFact("compare.held.due")
	case task.Queue.IsIO():
		return model.NewFact("compare.held.not-ready", model.Number(s.Step(task.Started).Turn))
	}
	return model.Fact{}
}

// threwBetween reports whether a listener was given an uncaught error between two steps.
func (s side) threwBetween(from, to int) bool {
	for step, _, more := s.NextStart(from); more && step < to; step, _, more = s.NextStart(step) {
		if s.Prompt(s.Step(step).Task).Kind == model.Throwing {
			return true
		}
	}
	return false
}

// lastEvents says what made a run crash.
func (s side) lastEvents() (sentences model.Fact) {
	for at := s.Len() - 2; at >= max(0, s.Len()-errorWindow); at-- {
		if step := s.Step(at); step.Kind == model.KindEvent && step.Task == model.NoTask {
			sentences = words.Join(model.NewFact("step.event", step.Detail), sentences)
		} else if !sentences.IsZero() {
			break
		}
	}
	return sentences
}

// waiting finds a callback of either side in this side's waiting pane, at a step.
func (s side) waiting(task model.Task, step int) (model.Entry, bool) {
	const looked = 100
	for _, entry := range s.Queue(step, model.Waiting, looked).Head {
		if sameCallback(entry.Task, task) {
			return entry, true
		}
	}
	return model.Entry{}, false
}

// failure says what has gone wrong shortly before a step, if anything has.
func (s side) failure(before int) (step int, sentence model.Fact) {
	count := s.LineCount(before)
	for n := max(0, count-errorWindow); n < count; n++ {
		line := s.Line(n, before)
		at := max(strings.Index(line.Text, "Error: "), strings.Index(line.Text, "Error ["))
		if line.Stream == model.Stderr && at >= 0 {
			text := strings.TrimSuffix(line.Text[strings.LastIndexByte(line.Text[:at], ' ')+1:], ".")
			return line.Step, model.NewFact("compare.fails", s.name, words.S(plain.Line(text, errorLength)))
		}
	}
	switch end, ended := s.End(); {
	case !ended || before < s.Len()-1:
	case end.Syntax != nil:
		return before, model.NewFact("compare.cannot-load", s.name, words.S(strings.TrimSuffix(words.Failure(end.Syntax), ".")))
	case end.Reason == model.Crashed:
		return before, model.NewFact("compare.crashes", s.name, model.Number(end.Code))
	case end.Reason != model.Finished:
		return before, model.NewFact("compare.does-not-finish", s.name, s.Step(before).Detail)
	}
	return 0, model.Fact{}
}

// race gives the last departure from the usual order up to a step, if there is one.
func (s side) race(step int) model.Fact {
	for _, f := range slices.Backward(s.Findings()) {
		if f.Kind == model.Race && f.Step <= step {
			return model.NewFact("compare.race", f.Cause)
		}
	}
	return model.Fact{}
}
