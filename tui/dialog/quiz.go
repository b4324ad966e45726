package dialog

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/view"
)

// Quiz has the person put a program's shuffled output in order.
type Quiz struct {
	// Praise is set once the answer is found right.
	Praise model.Fact

	options // the lines that are left
	stack   *Stack
	runtime string
	code    *view.Code
	lines   []string
	check   func(q *Quiz, answer []int)
	answer  []int
	codeTop int

	listing, pool, placed canvas.Area
}

// OpenQuiz asks what some code prints on a runtime, and hands the answer to check.
func (s *Stack) OpenQuiz(runtime string, code *view.Code, lines []string, check func(q *Quiz, answer []int)) {
	q := &Quiz{stack: s, runtime: runtime, code: code, lines: lines, check: check}
	q.offer(0)
	s.Open(q)
}

// offer lists the lines that are not yet in the answer.
func (q *Quiz) offer(selected int) {
	var left []Option
	for n, line := range q.lines {
		if !slices.Contains(q.answer, n) {
			left = append(left, Option{Label: words.S(line), Choose: func() { q.answer = append(q.answer, n) }})
		}
	}
	q.set(left, selected)
}

func (q *Quiz) complete() bool { return len(q.answer) == len(q.lines) }

// Choose implements Chooser.
func (q *Quiz) Choose() {
	switch o, found := q.current(); {
	case found:
		o.Choose()
		q.offer(q.selected)
	case !q.Praise.IsZero():
		q.stack.Close()
	default:
		q.check(q, slices.Clone(q.answer))
	}
}

// TakeBack takes the last line out of the answer.
func (q *Quiz) TakeBack() {
	if len(q.answer) > 0 {
		q.answer, q.Praise = q.answer[:len(q.answer)-1], model.Fact{}
		q.offer(max(q.selected, 0))
	}
}

// Scopes implements Screen.
func (q *Quiz) Scopes() []Scope { return []Scope{InList, InQuiz} }

// Move scrolls the program when it is by a page, as the lines to order are few.
func (q *Quiz) Move(by int) {
	if by < -1 || by > 1 {
		q.codeTop += by / 2
	} else {
		q.options.Move(by)
	}
}

// Hints implements Screen.
func (q *Quiz) Hints() []Hint {
	takeBack, back := Hint{"take-back", "hint.take-back"}, Hint{"back", "hint.close"}
	switch {
	case !q.Praise.IsZero():
		return []Hint{{"choose", "hint.step-through"}, {"next-question", "hint.next-question"}}
	case q.complete():
		return []Hint{{"choose", "hint.check"}, takeBack, back}
	}
	return []Hint{{"list-move", "hint.move"}, {"choose", "hint.prints-next"}, takeBack, {"next-question", "hint.skip"}, back}
}

// Fit implements Screen.
func (q *Quiz) Fit(body, _ canvas.Area) {
	const wide = 130
	var rest canvas.Area
	q.listing, rest = body.CutColumns(body.W - max(body.W/3, 26))
	q.pool, q.placed = rest.CutRows(rest.H / 2)
	if rows := max(len(q.lines), 4) + 2; len(q.code.Lines)+2+rows <= body.H && body.W < wide {
		q.listing, rest = body.CutRows(len(q.code.Lines) + 2)
		q.pool, q.placed = rest.CutColumns(rest.W / 2)
	}
	q.codeTop = max(0, min(q.codeTop, len(q.code.Lines)-view.Inside(q.listing).H))
	q.breakRows(view.Inside(q.pool), false)
	q.turnPage(view.Inside(q.pool))
}

// Draw implements Screen.
func (q *Quiz) Draw() *tea.Cursor {
	title := words.Say("dialog.quiz", words.S(q.runtime))
	view.DrawFrame(q.listing, title, view.Accent.Bold(), view.Faint.Plain())
	q.code.Draw(view.Inside(q.listing), q.codeTop)
	if len(q.code.Lines) > view.Inside(q.listing).H {
		q.listing.Inset(1, 0).Right(q.listing.H-1, " "+words.Say("dialog.quiz-scroll")+" ", view.Dim.Plain())
	}
	switch {
	case !q.Praise.IsZero():
		view.DrawFrame(q.pool, "✓", view.Green.Bold(), view.Green.Plain())
		q.area.Paragraph(0, words.Of(q.Praise), view.PlainText)
	case q.complete():
		view.DrawFrame(q.pool, "", view.PlainText, view.Accent.Plain())
		q.area.Paragraph(0, words.Say("dialog.quiz-check"), view.PlainText)
	default:
		view.DrawFrame(q.pool, words.Say("dialog.quiz-next"), view.Accent.Bold(), view.Accent.Plain())
		q.draw()
	}
	view.DrawFrame(q.placed, words.Say("dialog.quiz-answer"), view.BoldText, view.Faint.Plain())
	placed := view.Inside(q.placed)
	first := max(0, len(q.answer)-placed.H)
	for y, n := range q.answer[first:] {
		placed.Text(0, y, strconv.Itoa(first+y+1), view.Dim.Plain())
		placed.Text(3, y, q.lines[n], view.PlainText)
	}
	return nil
}

// Point implements Screen.
func (q *Quiz) Point(m Mouse) {
	if q.listing.Contains(m.X, m.Y) {
		q.codeTop += m.Wheel
	} else if q.point(m) {
		q.Choose()
	}
}
