package why

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// mostDetours bounds how many unreached statements one answer follows back.
const mostDetours = 6

// OfSource explains a line of source: its latest run up to step now, which may be Never, or else its
// first, or why it has none.
// The chain is empty if no statement that evtui follows starts there.
func OfSource(t *model.Trace, file model.FileID, line int32, now int) Answer {
	c := readCode(t, file)
	statement, found := c.statementOn(line)
	if !found || t.File(file).Library {
		return about(t.Place(model.Span{File: file, Line: line}))
	}
	if t.Runtime.Recorded {
		return c.answerRecorded(statement, line, now)
	} else if !c.ran(statement) {
		return c.answerUnreached(statement)
	}
	return c.answerRun(statement, now)
}

func (c *code) answerRun(statement model.Span, now int) Answer {
	t := c.trace
	index, found := t.Seek(now+1, model.Backward, func(s model.Step) bool { return showsStatement(t, s) && s.At == statement })
	if !found {
		index = c.runs[statement].first
	}
	if now == model.Never {
		now = index
	}
	answer, task := about(t.Place(statement)), t.Task(t.Step(index).Task)
	answer.Chain = append([]Link{link(index, model.NewFact("why.ran", place(t, index)))}, chain(t, task, index, now)...)
	answer.Behind = behind(t, task)
	return answer
}

// OfUnprinted explains a statement that holds some text and never ran, if there is one.
func OfUnprinted(t *model.Trace, text string) (Answer, bool) {
	for _, id := range t.FileIDs() {
		if file := t.File(id); !file.Library && !t.Runtime.Recorded && strings.Contains(file.Text, text) {
			c := readCode(t, id)
			if statement, found := c.unreachedWith(func(code string) bool { return strings.Contains(code, text) }); found {
				return c.answerUnreached(statement), true
			}
		}
	}
	return Answer{}, false
}

func (c *code) answerUnreached(statement model.Span) Answer {
	var subject model.Arg = c.trace.Place(statement)
	if slices.ContainsFunc(c.Statements, func(at model.Span) bool { return at.Line == statement.Line && c.ran(at) }) {
		subject = model.NewFact("why.part-of-line", words.Quote(c.trace.Excerpt(statement)), subject)
	}
	answer := about(subject)
	answer.Never, answer.Chain = true, c.unreached(statement, nil)
	switch end, ended := c.trace.End(); {
	case !ended:
		answer.Chain = []Link{link(c.trace.Len()-1, model.NewFact("why.not-yet", subject))}
	case end.Reason.CutShort(): // and so it might have run later
		answer.Chain = slices.CompactFunc(append(answer.Chain, ending(c.trace)...), sameText)
	}
	return answer
}

// unreached says why a statement never ran. seen holds those whose explanation has led here.
func (c *code) unreached(statement model.Span, seen []model.Span) []Link {
	f := c.functionAround(statement)
	own := c.statementsOf(f)
	if script, found := innermost(c.scripts, statement, func(at model.Span) model.Span { return at }); found {
		own = slices.DeleteFunc(own, func(at model.Span) bool { return !script.Holds(at) })
	}
	var before model.Span // the nearest statement above it that did run
	for _, at := range own {
		if c.ran(at) && (at.CompareStart(statement) < 0 || before.Line == 0) {
			before = at
		}
	}
	switch {
	case before.Line != 0:
		return c.passedBy(statement, before, f)
	case f.Body.Line != 0:
		return c.uncalled(f, append(seen, statement))
	}
	return append([]Link{link(c.trace.Len()-1, model.NewFact("why.file-unreached"))}, leftBehind(c.trace)...)
}

// uncalled says why a function never began.
func (c *code) uncalled(f source.Function, seen []model.Span) []Link {
	t, last, where := c.trace, c.trace.Len()-1, c.trace.Place(model.Span{File: f.Body.File, Line: f.Line})
	if links := unheard(t, f.Body); links != nil {
		return links
	}
	if task, found := latestTask(t, func(task model.Task) bool { return sameStart(task.Code, f.Body) }); found &&
		(task.Skipped || task.Started == model.Never) {
		written := task
		written.Skipped = false
		return append([]Link{link(task.Created, model.NewFact("why.in-callback", words.Name(written)))}, fate(t, task)...)
	}
	detour := func(statement model.Span, first model.Fact) []Link {
		if slices.Contains(seen, statement) || len(seen) > mostDetours {
			return []Link{link(last, first)}
		}
		rest := c.unreached(statement, seen)
		return append([]Link{link(rest[0].Step, first)}, rest...)
	}
	if maker, found := c.maker(f); found && !c.ran(maker) {
		return detour(maker, model.NewFact("why.never-made", t.Place(maker)))
	}
	if f.Name == "" {
		return append([]Link{link(last, model.NewFact("why.uncalled", where))}, leftBehind(t)...)
	}
	user, found := c.unreachedWith(func(text string) bool { return slices.Contains(wordsOf(text), f.Name) })
	if found && !f.Body.Holds(user) {
		return detour(user, model.NewFact("why.user-unreached", words.S(f.Name), t.Place(user)))
	}
	return append([]Link{link(last, model.NewFact("why.uncalled-named", words.S(f.Name)))}, leftBehind(t)...)
}

// passedBy says why a function that got as far as one statement never reached another.
func (c *code) passedBy(statement, before model.Span, f source.Function) []Link {
	t, step := c.trace, c.runs[before].last
	if task, found := latestTask(t, func(task model.Task) bool {
		return task.Name == model.NameAwait && task.Started == model.Never && task.Created >= step && task.At.File == statement.File &&
			task.At.Line <= statement.Line && (sameStart(task.Code, f.Body) || f.Body.Line == 0 && task.Tag == model.TagModule)
	}); found {
		return append([]Link{link(task.Created, model.NewFact("why.stops-at-await", t.Place(task.At), task.Mark))}, fate(t, task)...)
	}
	if at, stopped := stoppedIn(t, before); stopped {
		return append([]Link{link(at, model.NewFact("why.gets-no-further", t.Place(before)))}, ending(t)...)
	}
	if branch, found := c.branchNotTaken(statement, before, f); found {
		for _, at := range c.Statements {
			if branch.Head.Holds(at) && c.ran(at) {
				step = c.runs[at].last
				break
			}
		}
		return []Link{link(step, model.NewFact("why.branch."+branch.Keyword, t.Place(branch.Head)))}
	}
	if first := append(wordsOf(t.Excerpt(before)), "")[0]; slices.Contains([]string{"return", "throw", "break", "continue"}, first) {
		return []Link{link(step, model.NewFact("why.jumps", words.S(first), t.Place(before)))}
	}
	if slices.Contains(wordsOf(t.Excerpt(before)), "yield") {
		return []Link{link(step, model.NewFact("why.stops-at-yield", t.Place(before)))}
	}
	return []Link{link(step, model.NewFact("why.throws", t.Place(before)))}
}

// branchNotTaken finds the outermost branch around a statement that its function never went into.
// A switch counts even so, as its cases share one arm.
func (c *code) branchNotTaken(statement, before model.Span, f source.Function) (source.Branch, bool) {
	for _, b := range c.Branches {
		if !b.Arm.Holds(statement) || f.Body.Line != 0 && !f.Body.Holds(b.Head) {
			continue
		}
		reached := b.Keyword == "catch" || b.Head.CompareStart(before) <= 0
		if reached && (!b.Arm.Holds(before) || b.Keyword == "switch" && strings.HasPrefix(c.trace.Excerpt(before), "break")) {
			return b, true
		}
	}
	return source.Branch{}, false
}

// stoppedIn reports whether the run was ended while a statement was under way, and gives the last step of that.
func stoppedIn(t *model.Trace, statement model.Span) (int, bool) {
	last := t.Step(t.Len() - 1)
	end, _ := t.End()
	if end.RanDry() {
		return 0, false
	}
	index, found := t.Seek(last.Index, model.Backward, func(s model.Step) bool {
		return s.Task != model.NoTask && s.Kind != model.KindStart && s.Kind != model.KindReturn
	})
	if task := t.Task(t.Step(index).Task); found && task.Started > 0 && isExitListener(t, task.ID) {
		index = task.Started - 1
	}
	const deepest = 1000
	return index, found && slices.ContainsFunc(t.Stack(index, deepest), func(f model.Frame) bool { return statement.Holds(f.At) })
}
