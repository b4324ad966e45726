package why

import (
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// showsStatement reports whether a step is the one for a statement. In a recording an await has no other.
func showsStatement(t *model.Trace, s model.Step) bool {
	return s.Kind == model.KindStatement || s.Kind == model.KindAwait && t.Runtime.Recorded
}

// answerRecorded explains a line of a real run. If it was never seen, that may only be for lack of
// an effect, so the answer is about the callback that it is in.
func (c *code) answerRecorded(statement model.Span, line int32, now int) Answer {
	for _, at := range slices.Backward(c.Statements) {
		if at.Line == line && c.ran(at) {
			return c.answerRun(at, now)
		}
	}
	t, body := c.trace, c.functionAround(statement).Body
	unseen := model.NewFact("record.unseen", t.Place(statement))
	task, found := latestTask(t, func(task model.Task) bool { return sameStart(task.Code, body) && !task.Skipped })
	if !found {
		answer := about(t.Place(statement))
		answer.Never, answer.Chain = true, []Link{link(t.Len()-1, unseen)}
		return answer
	}
	step := max(task.Created, task.Started)
	answer := OfTask(t, task.ID, step)
	answer.Chain = slices.Insert(answer.Chain, 0, link(step, unseen, model.NewFact("why.in-callback", words.Name(task))))
	answer.Never = task.Started == model.Never
	return answer
}
