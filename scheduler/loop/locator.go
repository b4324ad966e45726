package loop

import (
	"strings"
	"unicode/utf8"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

const noSite = -1

// heardStatements is how many statements in a row an unrecorded run listens to, so that it can name
// the line of a fault. After that it mutes the probes, which halves the time of a long loop.
const heardStatements = 1000

// Locator tells where a thread is in the user's source. Frames of any other code are hidden.
type Locator struct {
	vm        *engine.VM
	program   *source.Program
	now       *activity
	recording bool
	muteAfter int64 // statements

	latest    engine.Script // the last one found visible
	spans     map[engine.Instruction]model.Span
	pauses    map[engine.Instruction]pausePlace
	bodies    map[engine.Code]model.Span
	helpers   map[engine.Code]bool
	libraries map[engine.Script]string // the built-in module of each library file, in a recorded run
}

func newLocator(vm *engine.VM, program *source.Program, now *activity, recording bool) *Locator {
	l := &Locator{vm: vm, program: program, now: now, recording: recording, spans: map[engine.Instruction]model.Span{}}
	if recording {
		l.pauses = map[engine.Instruction]pausePlace{}
		l.bodies, l.libraries = map[engine.Code]model.Span{}, map[engine.Script]string{}
	}
	return l
}

func (l *Locator) hearProbes() {
	l.muteAfter = l.now.statements + heardStatements
	l.vm.HearProbes()
}

func (l *Locator) visible(frame engine.Frame) bool {
	script := frame.Code().Script()
	if script == l.latest {
		return script != 0
	}
	unit := l.vm.UnitOf(script)
	if unit == nil || unit.Library {
		return false
	}
	if unit.HasHelpers() {
		return !l.isHelper(frame.Code())
	}
	l.latest = script
	return true
}

// isHelper reports whether a function is a compiler's, such as the one that applies decorators.
func (l *Locator) isHelper(code engine.Code) bool {
	is, known := l.helpers[code]
	if !known {
		if l.helpers == nil {
			l.helpers = map[engine.Code]bool{}
		}
		is = l.vm.IsHelper(code)
		l.helpers[code] = is
	}
	return is
}

// visibleFrom gives the first of the user's frames at or outside a frame.
func (l *Locator) visibleFrom(frame engine.Frame) engine.Frame {
	for frame.Valid() && !l.visible(frame) {
		frame = frame.Caller()
	}
	return frame
}

// visibleTop gives the innermost of the user's frames.
func (l *Locator) visibleTop() engine.Frame { return l.visibleFrom(l.vm.Top()) }

// InProgram reports whether any of the user's code is on the stack.
func (l *Locator) InProgram() bool { return l.visibleTop().Valid() }

// spanOf gives the place that a visible frame has reached.
func (l *Locator) spanOf(frame engine.Frame) model.Span { return l.locate(frame.Instruction()) }

func (l *Locator) locate(instruction engine.Instruction) model.Span {
	at, known := l.spans[instruction]
	if !known {
		at = l.vm.Locate(instruction)
		l.spans[instruction] = at
	}
	return at
}

// Here is the place that the user's code has reached. When none of it is on the stack, it is the
// line that scheduled the running task.
func (l *Locator) Here() model.Span {
	if frame := l.visibleTop(); frame.Valid() {
		return l.spanOf(frame)
	}
	if l.now.running != nil {
		return l.now.running.At
	}
	return model.Span{}
}

// SpanOfFunction gives the place of a function of the user's, and the zero Span for any other value.
func (l *Locator) SpanOfFunction(function engine.Value) model.Span {
	code := function.Code()
	if unit := l.vm.UnitOf(code.Script()); unit == nil || unit.Library {
		return model.Span{}
	}
	return l.locate(engine.Instruction{Code: code, Offset: -1})
}

// LastStatement is the statement that the program reached last, if that is known.
func (l *Locator) LastStatement() model.Span {
	if l.vm.ProbesMuted() {
		return model.Span{}
	}
	return l.program.Site(l.now.site).Span
}

// busyAt is the line that the program has reached.
func (l *Locator) busyAt() model.Span {
	if l.vm.ProbesMuted() {
		return l.Here()
	}
	return l.LastStatement()
}

// Find gives where code that came as a string is written in the main file, or else the running line.
func (l *Locator) Find(code string) model.Span {
	before, _, found := strings.Cut(l.program.Text, code)
	if !found || code == "" {
		return l.Here()
	}
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return model.Span{Line: int32(strings.Count(before, "\n") + 1), Col: int32(utf8.RuneCountInString(line) + 1)}
}

// Where gives the line that a span starts on, for a fact.
func (l *Locator) Where(at model.Span) model.Place {
	if at.File == 0 {
		return model.Place{Line: at.Line}
	}
	return model.Place{Line: at.Line, File: l.program.File(at.File).Name}
}

// onLine adds a line to something that is named, if the line is known.
func (l *Locator) onLine(named model.Arg, at model.Span) model.Arg {
	if at.Line == 0 {
		return named
	}
	return model.NewFact("label.at", named, l.Where(at))
}
