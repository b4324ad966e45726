package loop

import (
	"encoding/base64"
	"errors"
	"net/url"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// Scripts compiles the program's files, and throws what the runtime throws for one that it cannot have.
type Scripts struct {
	// Dialect is how the runtime reads files. It is set before any are loaded.
	Dialect source.Dialect

	vm       *engine.VM
	program  *source.Program
	runtime  *model.Runtime
	locator  *Locator
	clock    *Clock
	recorder *model.Recorder

	// The latest error that was made with advice, to be given if nothing catches it.
	advised engine.Value
	advice  model.Fact
}

// Compile prepares a Script or CommonJS unit for VM.Run, or throws a SyntaxError. Running a
// CommonJS unit gives its function of exports, require, module, __filename and __dirname.
func (s *Scripts) Compile(unit *source.Unit) engine.Value {
	s.showFile(unit)
	compiled, err := s.vm.CompileUnit(unit)
	if err != nil {
		s.ThrowLoadError(err)
	}
	return compiled
}

// showFile lets the screen follow the run into a unit's file.
func (s *Scripts) showFile(unit *source.Unit) {
	if s.recorder != nil {
		for file := range unit.Files {
			s.recorder.AddFile(file, s.program.File(file))
		}
		if !unit.Remark.IsZero() {
			s.recorder.AddHint(unit.Remark)
		}
	}
}

// ParseJSON gives the value of a JSON unit.
func (s *Scripts) ParseJSON(unit *source.Unit) engine.Value {
	vm := s.vm
	value, thrown := vm.TryValue(func() engine.Value {
		return vm.Global().Get("JSON").Method("parse", vm.String(unit.Plain()))
	})
	if thrown != nil {
		vm.Fail(engine.SyntaxError, "%s: %s", unit.Path, thrown.Value.Get("message"))
	}
	return value
}

// ThrowLoadError throws what the runtime throws for a file that cannot be found, read or parsed.
func (s *Scripts) ThrowLoadError(err error) {
	vm := s.vm
	if fault, ok := errors.AsType[*model.SyntaxError](err); ok {
		problem := vm.NewError(engine.SyntaxError, fault.Message)
		if strings.Contains(fault.Message, source.Unerasable) {
			problem.Define("code", vm.String("ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"))
		}
		problem.Set("stack", vm.String(excerpt(fault)+"SyntaxError: "+fault.Message+"\n    at "+placeOf(fault)))
		if !fault.Advice.IsZero() {
			s.advised.Release()
			s.advised, s.advice = problem.Keep(), fault.Advice
		}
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
	if !refusal.Hint.IsZero() {
		s.Advise(problem, refusal.Hint)
	}
	vm.Throw(problem)
}

// StopIfBarred ends the run for a file that the real runtime would load and evtui may not. It gives back any other error.
func (s *Scripts) StopIfBarred(err error) error {
	if refusal, ok := errors.AsType[*source.LoadError](err); ok && refusal.Code == source.Barred {
		halt(model.End{
			Reason: model.NotModelled, Code: model.ExitNotModelled, At: s.locator.Here(),
			Message: model.NewFact("end.barred", refusal.Hint),
		})
	}
	return err
}

// DataURL gives the code in a data: URL as a unit. As in a browser, a bad escape stays as it is.
func (s *Scripts) DataURL(whole string, format source.Format) *source.Unit {
	kind, code, _ := strings.Cut(whole, ",")
	at := s.locator.Find(code)
	if text, err := url.PathUnescape(code); err == nil {
		code = text
	}
	if text, err := base64.StdEncoding.DecodeString(code); err == nil && strings.HasSuffix(kind, ";base64") {
		code = string(text)
	}
	return s.Inline(code, at, format)
}

// Inline gives a unit for code that starts at a place in the main file.
func (s *Scripts) Inline(code string, at model.Span, format source.Format) *source.Unit {
	return s.program.Inline(code, max(1, int(at.Line)), max(1, int(at.Col)), format, s.Dialect)
}

func (s *Scripts) notModelled(api model.Fact) { halt(notModelled(s.runtime, s.locator, api)) }

// Advise has a hint follow the report of an error, if nothing catches it.
func (s *Scripts) Advise(problem engine.Value, advice model.Fact) {
	s.advised.Release()
	s.advised, s.advice = problem.Keep(), advice
}
