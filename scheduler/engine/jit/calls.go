package jit

import (
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

func callInstruction(e *emitter, code []byte) bool {
	switch op := code[0]; op {
	case qjs.EOP_call0, qjs.EOP_call1, qjs.EOP_call2, qjs.EOP_call3:
		call(e, int(op-qjs.EOP_call0), false, false)
	case qjs.EOP_call, qjs.EOP_tail_call:
		call(e, layout.Index(code), false, op == qjs.EOP_tail_call)
	case qjs.EOP_call_method, qjs.EOP_tail_call_method:
		call(e, layout.Index(code), true, op == qjs.EOP_tail_call_method)
	case qjs.EOP_return:
		giveBack(e, e.peek(0))
	case qjs.EOP_return_undef:
		giveBack(e, operand{typ: typ{kind: undefined}})
	default:
		return false
	}
	return true
}

// giveBack returns from a callee. The root's frame is the interpreter's to end.
func giveBack(e *emitter, result operand) {
	require(e.function.input != rootOwner)
	e.flushBeats()
	e.widen(&e.function.result, result.typ)
	e.push(result, e.function.result)
	e.get(beatLocal, opReturn)
	e.live = false
}

func call(e *emitter, count int, isMethod, isTail bool) {
	callee, this, taken := e.peek(count), operand{typ: typ{kind: undefined}}, count+1
	if isMethod {
		this, taken = e.peek(count+1), count+2
	}
	require(callee.kind == fixed && e.probed && (!isTail || e.function.input != rootOwner))
	arguments := make([]operand, count)
	for i := range arguments {
		arguments[i] = e.peek(count - 1 - i)
	}
	if callee.class == qjs.EJS_CLASS_C_FUNCTION {
		e.replace(taken, callBuiltin(e, e.inputs[callee.input].look, this, arguments))
		chargeBuiltin(e, callee.input)
	} else {
		require(callee.class == qjs.EJS_CLASS_BYTECODE_FUNCTION && (this.kind == fixed || this.kind == undefined))
		result := callFunction(e, callee.input, this.typ, arguments)
		e.replace(taken)
		waiting := e.addExit(e.next)
		e.exits[waiting].waiting, e.exits[waiting].returns = true, isTail
		if result.kind == unreached { // as far as is known, it never returns
			e.goToExit(waiting)
			return
		}
		e.get(beatLocal)
		e.with32(unwinding, i32Eq)
		e.exitIf(waiting)
		e.replace(0, result)
	}
	if isTail {
		giveBack(e, e.peek(0))
	}
}

func callFunction(e *emitter, input int, this typ, arguments []operand) (result operand) {
	types := make([]typ, bytecodeOf(e.found[input].value).Farg_count)
	for i := range types {
		if i == len(arguments) {
			arguments = append(arguments, operand{typ: typ{kind: undefined}})
		}
		types[i] = arguments[i].typ
	}
	index := e.callee(input, this, types)
	e.get(depthLocal)
	e.with32(0, i32Eq)
	e.guard()
	e.get(beatLocal)
	e.with32(int32(e.beats+1), i32Sub)
	e.get(depthLocal)
	e.with32(1, i32Sub)
	for i, as := range e.functions[index].arguments {
		e.push(arguments[i], as)
	}
	e.indexed(opCall, index+1)
	e.set(beatLocal)
	e.beats, e.repeats, e.unsampled = 0, true, false
	return e.keep(e.functions[index].result)
}

func chargeBuiltin(e *emitter, input int) {
	e.beats++
	if price := e.host.BuiltinPrice(e.found[input].value); price > 0 {
		e.add(spentGlobal, price)
	}
}
