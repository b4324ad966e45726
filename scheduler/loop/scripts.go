package loop

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// scripts knows which compiled code is the user's. Any other frame is hidden.
type scripts struct {
	vm     *engine.VM
	latest engine.Script // the last one found visible
	spans  map[engine.Instruction]model.Span
}

func (s *scripts) visible(frame engine.Frame) bool {
	script := frame.Code().Script()
	if script == s.latest {
		return script != 0
	}
	unit := s.vm.UnitOf(script)
	if unit == nil || unit.Library {
		return false
	}
	s.latest = script
	return true
}

// visibleFrom gives the first of the user's frames at or outside a frame.
func (l *Loop) visibleFrom(frame engine.Frame) engine.Frame {
	for frame.Valid() && !l.scripts.visible(frame) {
		frame = frame.Caller()
	}
	return frame
}

// spanOf gives the place that a visible frame has reached.
func (l *Loop) spanOf(frame engine.Frame) model.Span { return l.locate(frame.Instruction()) }

func (l *Loop) locate(instruction engine.Instruction) model.Span {
	at, known := l.scripts.spans[instruction]
	if !known {
		at = l.VM.Locate(instruction)
		l.scripts.spans[instruction] = at
	}
	return at
}

// Here is the place that the user's code has reached. When none of it is on the stack, it is the
// line that scheduled the running task.
func (l *Loop) Here() model.Span {
	if frame := l.visibleFrom(l.VM.Top()); frame.Valid() {
		return l.spanOf(frame)
	}
	if l.running != nil {
		return l.running.At
	}
	return model.Span{}
}

// SpanOfFunction gives the place of a function of the user's, and the zero Span for any other value.
func (l *Loop) SpanOfFunction(function engine.Value) model.Span {
	code := function.Code()
	if unit := l.VM.UnitOf(code.Script()); unit == nil || unit.Library {
		return model.Span{}
	}
	return l.locate(engine.Instruction{Code: code, Offset: -1})
}

// LastStatement is the statement that the program reached last, if that is known.
func (l *Loop) LastStatement() model.Span {
	if l.VM.ProbesMuted() {
		return model.Span{}
	}
	return l.Input.Program.Site(l.site).Span
}
