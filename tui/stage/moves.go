package stage

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// StepBy takes one step.
func (s *Stage) StepBy(direction int) { s.travel(byStep(direction)) }

// GoTo goes to a step of one side, or as near as there is.
func (s *Stage) GoTo(side, step int) { s.travel(toStep(side, step)) }

// SeekEdge goes to the end or the start.
func (s *Stage) SeekEdge(direction int) {
	if direction == model.Forward {
		s.travel(toEnd)
	} else {
		s.GoTo(0, 0)
	}
}

// SeekCallback goes to where the nearest callback starts.
func (s *Stage) SeekCallback(direction int) { s.seek(direction, callbackStart) }

// SeekPhase goes to where the nearest phase starts.
func (s *Stage) SeekPhase(direction int) { s.seek(direction, (*model.Trace).SeekPhase) }

// SeekOutput goes to the nearest step that prints.
func (s *Stage) SeekOutput(direction int) { s.seek(direction, (*model.Trace).SeekOutput) }

// SeekOwnCode goes to the nearest step in the person's own files, past the work of packages and the loop.
func (s *Stage) SeekOwnCode(direction int) { s.seek(direction, ownCode) }

func (s *Stage) seek(direction int, look finder) {
	s.travel(toNearest(s.SidesByFocus(), direction, look, ""))
}

func callbackStart(t *model.Trace, from, direction int) (int, bool) {
	return t.SeekKind(from, direction, model.KindStart)
}

func ownCode(t *model.Trace, from, direction int) (int, bool) {
	own := map[model.FileID]bool{}
	for _, id := range t.FileIDs() {
		own[id] = !t.File(id).Library
	}
	return t.Seek(from, direction, func(s model.Step) bool {
		return s.At.Line > 0 && own[s.At.File] && (s.Kind == model.KindStatement || s.Kind == model.KindFold)
	})
}

// Slide moves along the timeline: by a callback, or in a long run by a share of it.
func (s *Stage) Slide(direction int) {
	const shares, longRun = 50, 2000
	if r := s.Run(); r.Last() > longRun {
		s.GoTo(s.Side, min(s.At[s.Side]+direction*r.Last()/shares, r.Last()))
	} else {
		s.travel(toNearest([]int{s.Side}, direction, callbackStart, ""))
	}
}

// SeekDifference goes to where the two runs part.
func (s *Stage) SeekDifference() {
	if s.Split() {
		s.travel(toDifference)
	} else {
		s.Notice = words.Say("notice.needs-split")
	}
}

// StepOver passes the calls that the current statement makes. Backward, it leaves the current call.
func (s *Stage) StepOver(direction int) {
	if !s.Ready() {
		return
	}
	from := s.Step(s.Side)
	depth := from.Depth
	if direction == model.Backward {
		depth--
	}
	s.travel(toNearest([]int{s.Side}, model.Forward, matching(func(step model.Step) bool {
		return step.Depth <= depth || step.Task != from.Task || from.Depth == 0
	}), ""))
}
