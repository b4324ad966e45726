package loop

import (
	"cmp"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// NewLabel labels a callback that is scheduled from the running line.
func (l *Locator) NewLabel(name string, callback engine.Value) model.Label {
	label := model.Label{Name: name, At: l.Here()}
	l.nameCallback(&label, callback)
	return label
}

// nameCallback fills in what a label says of its function.
func (l *Locator) nameCallback(label *model.Label, function engine.Value) {
	label.Callback = callbackName(function)
	code := function.Code()
	if code == 0 {
		label.Callback = cmp.Or(label.Callback, function.SettlerName())
	}
	if !l.recording || code.Script() == 0 {
		return
	}
	if code.Script() != l.latest {
		label.Library = l.libraryOf(code.Script())
	}
	if label.Library == "" && code.Script() != l.latest && l.isHelper(code) {
		label.Callback, label.Library = "", "TypeScript"
	}
	if label.Library == "" {
		label.Code = l.bodyOf(code)
	}
}

// bodyOf gives where a function's code is written.
func (l *Locator) bodyOf(code engine.Code) model.Span {
	body, known := l.bodies[code]
	if !known && l.vm.UnitOf(code.Script()) != nil {
		body = l.vm.BodyOf(code)
		l.bodies[code] = body
	}
	return body
}

// pausePlace is where a function pauses, and what for.
type pausePlace struct {
	at      model.Span
	purpose model.Purpose
}

func (l *Locator) pauseOf(frame engine.Frame) (model.Span, model.Purpose) {
	p, known := l.pauses[frame.Instruction()]
	if !known {
		p.at, p.purpose = l.vm.PauseAt(frame.Instruction())
		l.pauses[frame.Instruction()] = p
	}
	return p.at, p.purpose
}

// callbackName is a function's name, unless that would say nothing to the program's author.
func callbackName(function engine.Value) string {
	name := strings.TrimPrefix(function.FunctionName(), "bound ")
	if name == "<eval>" {
		return ""
	}
	return name
}

// noteLibraryFile notes which built-in module a library file is a part of.
func (l *Locator) noteLibraryFile(name string) {
	if l.recording {
		l.libraries[l.vm.ScriptNamed(engine.LibraryPrefix+name)], _, _ = strings.Cut(name, "/")
	}
}

// libraryOf names the built-in module or the package that a script belongs to, or gives "".
func (l *Locator) libraryOf(script engine.Script) string {
	const folder = "/node_modules/"
	unit := l.vm.UnitOf(script)
	if unit == nil || !unit.Library {
		return l.libraries[script]
	}
	name, below, _ := strings.Cut(unit.Path[strings.LastIndex(unit.Path, folder)+len(folder):], "/")
	if strings.HasPrefix(name, "@") {
		below, _, _ = strings.Cut(below, "/")
		return name + "/" + below
	}
	return name
}
