// Package why traces a console line, a queue entry or a line of source back to the main script, and
// tells what it had to wait behind, or why it never ran.
package why

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// A long chain keeps its nearest and its oldest causes, and a long wait its first callbacks.
const (
	nearCauses   = 6
	oldestCauses = 2
	namedBehind  = 8
)

// Link is one fact, and the step at which it can be seen.
type Link struct {
	Step int
	Fact model.Fact
}

func link(step int, sentences ...model.Fact) Link { return Link{step, words.Join(sentences...)} }

func sameText(a, b Link) bool { return words.Of(a.Fact) == words.Of(b.Fact) }

// Answer says why something happened when it did. Its texts quote the program's own names.
type Answer struct {
	About  model.Arg // the line or the callback
	Chain  []Link    // from the subject back to the main script
	Never  bool      // the subject is a statement that has not run, and Chain says why
	Behind []Link    // what ran while the subject's callback was ready, in order
}

func about(subject model.Arg) Answer { return Answer{About: subject} }

// FindLine gives the number of the first console line that contains text.
func FindLine(t *model.Trace, text string) (n int, found bool) {
	last := t.Len() - 1
	for n := range t.LineCount(last) {
		if line := t.Line(n, last); line.Stream != model.Hint && strings.Contains(line.Text, text) {
			return n, true
		}
	}
	return 0, false
}

// OfLine explains console line n.
func OfLine(t *model.Trace, n int) Answer {
	line := t.Line(n, t.Len()-1)
	step := t.Step(line.Step)
	answer := about(words.Quote(line.Text))
	if step.Task == model.NoTask {
		answer.Chain = []Link{link(line.Step, model.NewFact("why.printed-by-runtime"), words.Rule(step.Rule))}
		if before := t.Step(t.Previous(line.Step)); line.Stream == model.Stderr && before.Task != model.NoTask {
			last := link(before.Index, model.NewFact("why.last-code", place(t, before.Index)))
			answer.Chain = append(answer.Chain, last)
			answer.Chain = append(answer.Chain, chain(t, t.Task(before.Task), before.Index, line.Step)...)
		}
		return answer
	}
	task := t.Task(step.Task)
	answer.Chain = append([]Link{link(line.Step, model.NewFact("why.printed", place(t, line.Step)))}, chain(t, task, line.Step, line.Step)...)
	answer.Behind = behind(t, task)
	return answer
}

// OfTask explains a task that a pane shows at the given step.
func OfTask(t *model.Trace, id model.TaskID, step int) Answer {
	task := t.Task(id)
	answer := about(words.Name(task))
	answer.Chain, answer.Behind = chain(t, task, step, step), behind(t, task)
	if !recorded(t, task.Started) {
		status := []Link{link(step, model.NewFact("why.not-yet", task.Mark))}
		if _, ended := t.End(); ended {
			status = slices.CompactFunc(append([]Link{link(step, model.NewFact("why.never", task.Mark))}, fate(t, task)...), sameText)
		}
		answer.Chain = append(status, answer.Chain...)
	}
	return answer
}

func recorded(t *model.Trace, step int) bool { return step != model.Never && step < t.Len() }

// chain tells the story of a task, which is of interest at a step, and then of each of its causes.
// now is the step asked from.
func chain(t *model.Trace, task model.Task, step, now int) (links []Link) {
	lineage := lineageOf(t, task, step)
	for i, c := range lineage {
		switch left := len(lineage) - oldestCauses - i; {
		case i < nearCauses || left <= 0 || i == nearCauses && left == 1:
			if c.skipped > 0 {
				links = append(links, link(c.latest, model.NewFact("why.library-causes", words.N(c.skipped))))
			}
			links = append(links, story(t, t.Task(c.id), c.prompt, now)...)
		case i == nearCauses:
			for _, c := range lineage[i : i+left] {
				left += c.skipped
			}
			links = append(links, link(t.Task(c.id).Started, model.NewFact("why.more-causes", words.N(left))))
		}
	}
	return links
}

// cause is a task in a chain. It stands for the library's own tasks that follow from it, too.
type cause struct {
	id      model.TaskID
	prompt  model.Prompt
	skipped int
	latest  int // the step that starts the last of those
}

// lineageOf lists a task and its causes, the nearest first. Of a long run of a library's own
// callbacks it keeps the one that the program set off.
func lineageOf(t *model.Trace, task model.Task, step int) (lineage []cause) {
	const fewestSkipped = 2
	run := 0
	for id := task.ID; id != model.NoTask; {
		next := t.Task(id)
		if len(lineage) > 0 && (next.Library != "" || next.IsImport()) {
			run++
		} else {
			if first := len(lineage) - run; run > fewestSkipped {
				oldest, latest := lineage[len(lineage)-1], t.Task(lineage[first].id).Started
				lineage = append(lineage[:first], cause{oldest.id, oldest.prompt, run - 1, latest})
			}
			run = 0
		}
		prompt := promptOf(t, next, step)
		lineage = append(lineage, cause{id: id, prompt: prompt})
		if step, id = t.Cause(id); prompt.Kind == model.Listening && id != model.NoTask {
			step, id = prompt.Step, t.Step(prompt.Step).Task
		}
	}
	return lineage
}

// story tells, latest first, how one task came to run.
func story(t *model.Trace, task model.Task, prompt model.Prompt, now int) (links []Link) {
	if recorded(t, task.Started) {
		links = append(links, start(t, task, now))
	}
	if prompt.Kind != model.Scheduling {
		return append(links, prompting(t, task, prompt)...)
	}
	if task.Started == task.Created || !recorded(t, task.Created) {
		return links
	}
	if recorded(t, task.Queued) && task.Queued != task.Started {
		links = append(links, link(task.Queued, joining(t, task)))
	}
	switch where, sender := place(t, task.Created), t.Step(task.Created).Thread; {
	case sender != task.Thread:
		return append(links, link(task.Created, model.NewFact("thread.why.sent", sender.Name(), task.Thread.Name(), where)))
	case task.Queued == task.Created, task.FollowsPromise() && recorded(t, task.Queued): // the chain goes on with what settled it
		return links
	case task.FollowsPromise():
		return append(links, link(task.Created, model.NewFact("why.paused", where)))
	case task.Due > 0:
		return append(links, link(task.Created, model.NewFact("why.scheduled-for", where, model.Duration(task.Due))))
	default:
		return append(links, link(task.Created, model.NewFact("why.scheduled", where)))
	}
}

// prompting tells how a task that the program did not schedule came about.
func prompting(t *model.Trace, task model.Task, prompt model.Prompt) (links []Link) {
	if recorded(t, task.Queued) {
		links = append(links, link(task.Queued, model.NewFact("why.added", task.Queue, model.Duration(t.Step(task.Queued).Time))))
	}
	deed := [...]string{model.Listening: "why.listening", model.Rejecting: "why.rejecting", model.Throwing: "why.throwing"}[prompt.Kind]
	if deed != "" && recorded(t, prompt.Step) {
		links = append(links, link(prompt.Step, model.NewFact(deed, place(t, prompt.Step))))
	}
	return links
}

func start(t *model.Trace, task model.Task, now int) Link {
	step, id := t.Step(task.Started), "why.started"
	if task.Started > now {
		id = "why.will-start"
	}
	return link(task.Started, model.NewFact(id, words.Name(task), model.Duration(step.Time)), words.Rule(step.Rule))
}

// joining says what made a waiting task runnable.
func joining(t *model.Trace, task model.Task) model.Fact {
	step := t.Step(task.Queued)
	switch when := model.Duration(step.Time); {
	case task.FollowsPromise():
		return model.NewFact("why.joined-when-settled", task.Queue, place(t, task.Queued))
	case task.Queued == task.Created && step.Task == model.NoTask, t.Step(task.Created).Thread != task.Thread:
		return model.NewFact("why.joined-when-ready", task.Queue, when)
	case task.Queued != task.Created && task.Queue.IsIO():
		return model.NewFact("why.joined-when-done", task.Queue, when)
	case task.Queued != task.Created && task.Due > 0:
		return model.NewFact("why.joined-when-due", task.Queue, when)
	}
	return model.NewFact("why.joined", task.Queue, place(t, task.Queued))
}

// place says where the program was at a step: "on line 3, in #1". The chain's next link says what #1 is.
func place(t *model.Trace, index int) model.Fact {
	step := t.Step(index)
	switch mark := t.Task(step.Task).Mark; {
	case step.Task == model.NoTask:
		return model.NewFact("why.place.runtime", step.Phase)
	case step.Kind == model.KindReturn:
		return model.NewFact("why.place.end", mark)
	case step.Kind == model.KindStart:
		return model.NewFact("why.place.during", mark)
	case step.At.Line == 0:
		return model.NewFact("why.place.in", mark)
	default:
		return model.NewFact("why.place.line", t.Place(step.At), mark)
	}
}

// behind lists what held the thread between a task being ready and its start.
func behind(t *model.Trace, task model.Task) (links []Link) {
	ready, until := task.Queued, task.Started
	if task.Due > 0 {
		if due := max(task.Created, t.Thread(task.Thread).StepAt(task.Due)); ready == model.Never || due < ready {
			ready = due
		}
	}
	if !recorded(t, until) {
		until = t.Len() - 1
	}
	if ready == model.Never || ready >= until {
		return nil
	}
	thread := t.Thread(task.Thread)
	own := max(thread.Latest(ready), thread.Created) // another thread may have made the task ready
	if running := t.Step(own).Task; running != model.NoTask && t.Step(own).Thread == task.Thread &&
		(t.Step(max(0, thread.Next(own))).Task == running || t.Step(own).Kind != model.KindStart) {
		links = append(links, link(own, model.NewFact("why.behind.rest", words.Name(t.Task(running)))))
	}
	more, firstUnnamed := 0, 0
	for step, _, found := t.NextStart(ready); found && step < until; step, _, found = t.NextStart(step) {
		if t.Step(step).Thread != task.Thread {
			continue
		}
		if len(links) < namedBehind {
			links = append(links, link(step, ahead(t.Task(t.Step(step).Task))))
		} else if more++; more == 1 {
			firstUnnamed = step
		}
	}
	if more > 0 {
		links = append(links, link(firstUnnamed, model.NewFact("why.behind.more", words.N(more))))
	}
	return links
}

func ahead(task model.Task) model.Fact {
	if task.Queue == model.NoQueue {
		return words.Alone(words.Name(task))
	}
	return model.NewFact("why.behind.queued", words.Name(task), task.Queue)
}
