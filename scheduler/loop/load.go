package loop

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// LoadMain compiles the main file, or ends the run if it has a syntax error. The Value is what
// Compile gives, or undefined for a Module, which is for RunModule.
func (l *Loop) LoadMain() (*source.Unit, engine.Value) {
	compiled := engine.Undefined
	unit, err := l.Input.Program.Main(l.Dialect)
	switch {
	case err != nil:
	case unit.Format == source.JSON:
		err = fmt.Errorf("%s is JSON, not a program", unit.Name)
	case unit.Format == source.Module:
		_, err = l.moduleOf(unit, "")
	default:
		compiled, err = l.VM.CompileUnit(unit)
	}
	if err != nil {
		l.stopAtUnmodelledSyntax(err)
		end := model.End{Reason: model.Invalid, Code: 1, Message: err.Error()}
		errors.As(err, &end.Syntax)
		l.Halt(end)
	}
	l.restartWork() // the clock starts with the script
	return unit, compiled
}

// Compile prepares a Script or CommonJS unit for VM.Run, or throws a SyntaxError. Running a
// CommonJS unit gives its function of exports, require, module, __filename and __dirname.
func (l *Loop) Compile(unit *source.Unit) engine.Value {
	l.showFile(unit)
	compiled, err := l.VM.CompileUnit(unit)
	if err != nil {
		l.ThrowLoadError(err)
	}
	return compiled
}

// showFile lets the screen follow the run into a unit's file.
func (l *Loop) showFile(unit *source.Unit) {
	if l.Recording() {
		l.config.Recorder.AddFile(unit.File, l.Input.Program.File(unit.File))
	}
}

// ParseJSON gives the value of a JSON unit.
func (l *Loop) ParseJSON(unit *source.Unit) engine.Value {
	vm := l.VM
	value, thrown := vm.TryValue(func() engine.Value {
		return vm.Global().Get("JSON").Method("parse", vm.String(unit.Plain()))
	})
	if thrown != nil {
		vm.Fail(engine.SyntaxError, "%s: %s", unit.Path, thrown.Value.Get("message"))
	}
	return value
}

// ThrowLoadError throws what the runtime throws for a file that cannot be found, read or parsed.
func (l *Loop) ThrowLoadError(err error) {
	l.stopAtUnmodelledSyntax(err)
	vm := l.VM
	if fault, ok := errors.AsType[*model.SyntaxError](err); ok {
		problem := vm.NewError(engine.SyntaxError, fault.Message)
		if strings.Contains(fault.Message, source.Unerasable) {
			problem.Define("code", vm.String("ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"))
		}
		problem.Set("stack", vm.String(excerpt(fault)+"SyntaxError: "+fault.Message+"\n    at "+placeOf(fault)))
		vm.Throw(problem)
	}
	refusal, ok := errors.AsType[*source.LoadError](err)
	if !ok {
		refusal = &source.LoadError{Message: err.Error()}
	}
	kind := engine.Error
	if refusal.IsTypeError {
		kind = engine.TypeError
	}
	problem := vm.NewError(kind, refusal.Message)
	if refusal.Code != "" {
		problem.Define("code", vm.String(refusal.Code))
	}
	if refusal.Hint != "" {
		l.advised.problem.Release()
		l.advised = advised{problem.Keep(), refusal.Hint}
	}
	vm.Throw(problem)
}

func (l *Loop) stopAtUnmodelledSyntax(err error) {
	if fault, ok := errors.AsType[*model.SyntaxError](err); ok && fault.Message == source.UsingDeclaration {
		l.NotModelled(fmt.Sprintf("the using declaration (line %d of %s)", fault.Line, fault.File))
	}
}

// ThrowUnresolved is ThrowLoadError for a specifier that led nowhere, and may be another runtime's built-in.
func (l *Loop) ThrowUnresolved(specifier string, err error) {
	l.ThrowLoadError(l.explainUnresolved(specifier, err))
}

func (l *Loop) explainUnresolved(specifier string, err error) error {
	if refusal, ok := errors.AsType[*source.LoadError](err); ok && refusal.Hint != "" {
		refusal.Hint = cmp.Or(l.adviseElsewhere("node:"+strings.TrimPrefix(specifier, "node:")), refusal.Hint)
	}
	return err
}
