package node

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
)

// describe gives what was thrown, without its stack or properties, and where it comes from.
func (e *uncaughtErrors) describe(err engine.Value) model.Failure {
	if err.IsObject() && !err.IsError() { // some packages' errors, such as Chai's, only inherit from Error
		e.VM.Try(func() {
			if err.Get("stack").IsString() {
				standIn := e.VM.Call(e.VM.Global().Get("Error"), engine.Undefined)
				for _, key := range []string{"name", "message", "stack"} {
					standIn.Define(key, err.Get(key))
				}
				err = standIn
			}
		})
	}
	failure := model.Failure{Test: model.None, Limit: model.None, At: e.VM.ErrorOrigin(err)}
	switch {
	case err.IsString():
		failure.Message = err.String()
	case !err.IsError() || e.VM.Try(func() { failure.Message = err.Get("name").String() + ": " + err.Get("message").String() }) != nil:
		failure.Message = inspect.Preview(e.VM, err, previewLength)
	case failure.At.Line == 0:
		if syscall, _ := err.Own("syscall"); syscall.Value.IsString() {
			failure.At = e.latestCall(syscall.Value.String())
		}
	}
	failure.Message = strings.ReplaceAll(failure.Message, engine.OwnWords, "")
	return failure
}

// latestCall gives the line that asked for a system call, since the error of one that ran elsewhere has no stack.
func (e *uncaughtErrors) latestCall(syscall string) model.Span {
	for _, c := range slices.Backward(e.Chooser.Operations.Journal.Callbacks) {
		if strings.Contains(c.Name+" "+c.Stage, syscall) {
			return c.At
		}
	}
	return model.Span{}
}
