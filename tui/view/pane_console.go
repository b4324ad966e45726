package view

import (
	"strconv"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

func (s side) console() list {
	l := list{title: words.Say("screen.console"), count: s.trace.LineCount(s.step.Index), tail: true}
	l.pinned = 1 + s.latestError(l.count)
	if marks := s.trace.MarkCount(); marks > 0 {
		l.markWidth = len(strconv.Itoa(marks)) + 2
	}
	l.items = func(from, to int) (items []item) {
		for n := from; n < to; n++ {
			items = append(items, s.consoleItem(s.trace.Line(n, s.step.Index)))
		}
		return items
	}
	return l
}

func (s side) consoleItem(line model.Line) item {
	it := item{text: words.Line(line)}
	if line.Task != model.NoTask {
		it.mark = s.mark(s.trace.Task(line.Task).Mark)
	}
	if line.Step == s.step.Index {
		it.flag, it.arrived, it.style = arrivalFlag, true, BoldText
	}
	switch line.Stream {
	case model.Stderr:
		it.flag, it.style.Fore = '!', Red
	case model.Hint:
		it.flag, it.mark, it.style = '›', Piece{}, Warning.Plain()
	}
	return it
}

// latestError finds the message of the last thing written to stderr, or gives -1. A runtime puts it
// first, or after an excerpt of the source and an empty line.
func (s side) latestError(count int) int {
	const looked, longestExcerpt = 200, 4
	first, step := -1, 0
	for n := count - 1; n >= max(0, count-looked); n-- {
		if line := s.trace.Line(n, s.step.Index); line.Stream == model.Stderr && (first < 0 || line.Step == step) {
			first, step = n, line.Step
		} else if first >= 0 {
			break
		}
	}
	for n := first + 1; first >= 0 && n < min(first+longestExcerpt+1, count-1); n++ {
		if words.Line(s.trace.Line(n, s.step.Index)) == "" && s.trace.Line(n+1, s.step.Index).Step == step {
			return n + 1
		}
	}
	return first
}

// LatestMessage gives the line that heads what was printed last, such as an error's message above its stack.
// Something must have been printed.
func (l *Layout) LatestMessage() int {
	s := l.columns.side(l.stage.Side)
	count := s.trace.LineCount(s.at)
	last := s.trace.Line(count-1, s.at)
	if last.Stream == model.Stderr {
		return s.latestError(count)
	}
	return s.trace.LineCount(last.Step - 1)
}

// DrawOutput draws all that the run in focus has printed so far, in a box.
func (l *Layout) DrawOutput(box canvas.Area, title string) {
	f := frame{title: title, titleStyle: BoldText, asideStyle: Dim.Plain(), border: Faint.Plain()}
	if failure := l.stage.SyntaxError(); failure != nil {
		Inside(box).Paragraph(0, words.Failure(failure), Red.Plain())
	} else if l.stage.Ready() {
		s, pane := l.columns.side(l.stage.Side), &Pane{Body: box.Inset(1, 1)}
		s.step = s.trace.Step(l.stage.Run().Last())
		lines := s.console()
		shown := lines.place(pane, Choice{})
		f.aside = shown.hiddenAbove()
		shown.draw(pane.Body, lines)
	}
	f.draw(box)
}
