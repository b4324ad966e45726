package view

import (
	"path"
	"strconv"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/stage"
)

// side is one run at its current step, or one of its threads at the latest that it took.
type side struct {
	stage     *stage.Stage
	index     int
	trace     *model.Trace
	at        int // the step on show
	step      model.Step
	numbering words.Numbering
}

func (c columns) side(index int) side {
	s := c.stage
	return side{s, index, s.Sides[index].Trace, s.At[index], s.Step(index), s.Numbering(index)}
}

// letter ties a side of the split view to its marks in the source.
func letter(side int) string { return [...]string{"A", "B"}[side] }

// running is the zero Task between tasks.
func (s side) running() model.Task {
	if s.step.Task == model.NoTask {
		return model.Task{}
	}
	return s.trace.Task(s.step.Task)
}

func (s side) tell(id string, args ...model.Arg) words.Sentence {
	return words.Tell(model.NewFact(id, args...), s.numbering)
}

// mark is a callback's number as it is shown. The script has none.
func (s side) mark(mark model.Mark) Piece {
	if mark = s.numbering.Of(mark); mark == model.MainScript {
		return Piece{}
	}
	return Piece{"#" + strconv.Itoa(int(mark)), markStyle(mark)}
}

// where names a line briefly: ":3", or "util.js:3" outside the main file.
func (s side) where(at model.Span) string {
	switch line := ":" + strconv.Itoa(int(at.Line)); {
	case at.Line == 0:
		return ""
	case at.File == 0:
		return line
	default:
		return path.Base(s.trace.File(at.File).Name) + line
	}
}
