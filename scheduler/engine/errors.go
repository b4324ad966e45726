package engine

import (
	"fmt"
	"strings"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/model"
)

const defaultStackTraceLimit = 10

type errorState struct {
	class          Value // Error
	setStack       Value
	defaultPrepare Value // the Error.prepareStackTrace that a run starts with, if any
	receiver       Value // of the built-in that is running, which its frame does not hold
	compiling      bool  // a unit
	preparing      bool  // Error.prepareStackTrace is running
}

// installErrors makes errors look like V8's. QuickJS has no hook for a new error, but it gives each
// a stack property while the failing call is still active, and a class may watch definitions.
func (vm *VM) installErrors() {
	class := vm.class(qjs.EJS_CLASS_ERROR)
	class.Fexotic = vm.exoticMethods(qjs.TJSClassExoticMethods{Fdefine_own_property: codePointer(onErrorProperty)})

	vm.errors.setStack = vm.Function("stack", func(c Call) Value {
		if c.This.IsObject() {
			c.This.DefineHidden("stack", c.Arg(0))
		}
		return Undefined
	}).Keep()
	vm.errors.class = vm.Global().Get("Error").Keep()
	vm.errors.class.Define("stackTraceLimit", Int(defaultStackTraceLimit))
	vm.errors.class.DefineMethod("captureStackTrace", func(c Call) Value {
		if !c.Arg(0).IsObject() {
			vm.Fail(TypeError, "Invalid argument %s", c.Arg(0).brief())
		}
		top := vm.Top()
		if c.Arg(1).IsFunction() {
			for top.Valid() && top.Function() != c.Arg(1) {
				top = top.Caller()
			}
			if top.Valid() {
				top = top.Caller()
			}
		}
		vm.captureStack(c.Arg(0), top)
		return Undefined
	})
}

func onErrorProperty(tls *libc.TLS, ctx uintptr, raw rawValue, name qjs.TJSAtom, value, getter, setter rawValue,
	flags int32) int32 {
	status := qjs.XJS_DefineProperty(tls, ctx, raw, name, value, getter, setter, flags|qjs.MJS_PROP_NO_EXOTIC)
	vm := vmOf(ctx)
	if top := vm.Top(); top.Valid() { // spare QuickJS a trace of its own, of every frame
		top.state().Fjs_mode |= qjs.MJS_MODE_BACKTRACE_BARRIER
	}
	if name == qjs.EJS_ATOM_errors && !vm.constructsError() { // Promise.any's, which has no other property
		vm.Scope(func() {
			problem := vm.borrow(raw)
			problem.DefineHidden("message", vm.String("All promises were rejected"))
			problem.DefineHidden("stack", Undefined)
		})
	}
	if name != qjs.EJS_ATOM_stack || status <= 0 {
		return status
	}
	at[qjs.TJSObject](addressOf(raw)).F__ccgo16 &^= isExotic

	inFlight := qjs.XJS_GetException(tls, ctx) // perhaps this very error
	vm.Scope(func() { vm.Try(func() { vm.finishError(vm.borrow(raw)) }) })
	vm.runtime().Fcurrent_exception = inFlight
	return status
}

// constructsError reports whether the innermost call is of an Error constructor.
func (vm *VM) constructsError() bool {
	return vm.Top().Valid() && vm.Top().Function().sharesCodeWith(vm.errors.class)
}

func (vm *VM) finishError(problem Value) {
	top := vm.Top()
	if !vm.constructsError() {
		vm.reword(problem, top)
		vm.captureStack(problem, top)
		return
	}
	// A stack starts outside the error's own constructors.
	for top = top.Caller(); top.Valid() && problem.Inherits(top.Function().ownData(qjs.EJS_ATOM_prototype)); {
		top = top.Caller()
	}
	vm.captureStack(problem, top)
}

func (vm *VM) captureStack(target Value, top Frame) {
	limit := vm.errors.class.Get("stackTraceLimit")
	if !limit.IsNumber() {
		target.DefineHidden("stack", Undefined)
		return
	}
	sites := vm.callSites(top, limit.Int())
	if prepare := vm.errors.class.Get("prepareStackTrace"); prepare.IsFunction() && !vm.errors.preparing &&
		prepare != vm.errors.defaultPrepare {
		vm.errors.preparing = true
		defer func() { vm.errors.preparing = false }()
		target.DefineHidden("stack", vm.Call(prepare, vm.errors.class, target, vm.callSiteObjects(sites)))
		return
	}
	var calls strings.Builder
	for _, site := range sites {
		calls.WriteString("\n    at " + site.String())
	}
	// As in V8, the heading is worded when it is first read, after a constructor has set the name.
	// The getter holds the text itself, where the memory limit counts it.
	getter, headed := Undefined, false
	getter = vm.attach(vm.borrow(vm.context().Ffunction_proto), classFunction, Func(func(c Call) Value {
		if !headed {
			headed = true
			getter.DefineHidden("text", vm.String(errorHeading(c.This)+getter.Get("text").String()))
		}
		return getter.Get("text")
	}))
	getter.DefineHidden("text", vm.String(calls.String()))
	target.defineAccessor(qjs.EJS_ATOM_stack, getter, vm.errors.setStack)
}

func errorHeading(problem Value) string {
	name, message := "Error", ""
	if value := problem.Get("name"); !value.IsUndefined() {
		name = value.String()
	}
	if value := problem.Get("message"); !value.IsUndefined() {
		message = value.String()
	}
	if name == "" || message == "" {
		return name + message
	}
	return name + ": " + message
}

// ErrorOrigin gives the first place in an error's stack that is in the user's own files, or the zero Span.
func (vm *VM) ErrorOrigin(problem Value) model.Span {
	stack := ""
	if problem.IsError() {
		vm.Try(func() { stack = problem.Get("stack").String() })
	}
	for line := range strings.Lines(stack) {
		for _, unit := range vm.units {
			for file, path := range unit.Files {
				_, position, found := strings.Cut(line, callSite{unit: unit, path: path}.file()+":")
				span := model.Span{File: file}
				if found && !unit.Library && strings.HasPrefix(line, "    at ") {
					if _, err := fmt.Sscanf(position, "%d:%d", &span.Line, &span.Col); err == nil {
						return span
					}
				}
			}
		}
	}
	return model.Span{}
}

func (v Value) sharesCodeWith(builtin Value) bool {
	return v.class() == qjs.EJS_CLASS_C_FUNCTION && v.native().Code == builtin.native().Code
}
