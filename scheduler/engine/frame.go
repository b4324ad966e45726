package engine

import (
	qjs "modernc.org/libquickjs"
)

// Script stands for the name that code was compiled under. It is 0 for built-in functions.
type Script uint32

// Code stands for the compiled body of a function. It is 0 for built-in functions.
type Code uintptr

// Frame is an active call, or a paused async one. It is valid only while that call lasts.
// Host functions have no frame. The zero Frame is the end of the stack.
type Frame struct {
	vm      *VM
	address uintptr
}

// Instruction is a place in compiled code.
type Instruction struct {
	Code   Code
	Offset int32
}

// Top is the innermost frame.
func (vm *VM) Top() Frame { return vm.frameAt(vm.runtime().Fcurrent_stack_frame) }

func (vm *VM) frameAt(address uintptr) Frame {
	if address == 0 {
		return Frame{}
	}
	return Frame{vm, address}
}

func (f Frame) state() *qjs.TJSStackFrame { return at[qjs.TJSStackFrame](f.address) }

// Valid reports whether f is a frame.
func (f Frame) Valid() bool { return f.address != 0 }

// Caller is the next frame out.
func (f Frame) Caller() Frame { return f.vm.frameAt(f.state().Fprev_frame) }

// Function is the function being run.
func (f Frame) Function() Value { return f.vm.borrow(f.state().Fcur_func) }

// Code is the body being run.
func (f Frame) Code() Code { return f.Function().Code() }

// Argument is one that a built-in function was called with, or undefined.
func (f Frame) Argument(n int) Value {
	if state := f.state(); n < int(state.Farg_count) {
		return f.vm.borrow(view[rawValue](state.Farg_buf, n+1)[n])
	}
	return Undefined
}

// Instruction is the place that the frame has reached. Its Code must not be 0.
func (f Frame) Instruction() Instruction {
	code := f.Code()
	return Instruction{code, int32(f.state().Fcur_pc-code.bytecode().Fbyte_code_buf) - 1}
}

// closure is the layout of a JavaScript function object's own data.
type closure struct {
	code       Code
	references uintptr
}

func (v Value) closure() *closure {
	return payload[closure](v)
}

// Code is the body of a function written in JavaScript, and 0 for any other value.
func (v Value) Code() Code {
	switch v.class() {
	case qjs.EJS_CLASS_BYTECODE_FUNCTION, qjs.EJS_CLASS_GENERATOR_FUNCTION,
		qjs.EJS_CLASS_ASYNC_FUNCTION, qjs.EJS_CLASS_ASYNC_GENERATOR_FUNCTION:
		return v.closure().code
	}
	return 0
}

// IsAsyncFunction reports whether v is an async function, and not a generator.
func (v Value) IsAsyncFunction() bool { return v.class() == qjs.EJS_CLASS_ASYNC_FUNCTION }

// FunctionName is the name that a function was given, found without running any JavaScript.
func (v Value) FunctionName() string {
	if !v.IsObject() || v.class() == qjs.EJS_CLASS_PROXY {
		return ""
	}
	vm := v.vm
	if code := v.Code(); code != 0 && code.bytecode().Ffunc_name != 0 {
		return vm.atomName(code.bytecode().Ffunc_name)
	}
	flags, slot := v.slot(qjs.EJS_ATOM_name)
	if slot == nil || flags&qjs.MJS_PROP_TMASK != qjs.MJS_PROP_NORMAL {
		return ""
	}
	if name := vm.borrow(*slot); name.IsString() && name.size() > 0 {
		return name.String()
	}
	return ""
}

func (c Code) bytecode() *qjs.TJSFunctionBytecode { return at[qjs.TJSFunctionBytecode](uintptr(c)) }

// Script tells where the code came from.
func (c Code) Script() Script {
	const hasDebugInfo = 0x4
	if c == 0 || c.bytecode().F__ccgo18&hasDebugInfo == 0 {
		return 0
	}
	return Script(c.bytecode().Fdebug.Ffilename)
}
