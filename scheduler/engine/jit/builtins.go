package jit

import (
	"context"
	"math"
	"runtime"
	"strings"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// builtinName knows a built-in by the engine's code behind it, which no program can rename.
func builtinName(l look) string {
	if l.class != qjs.EJS_CLASS_C_FUNCTION {
		return ""
	}
	symbol := runtime.FuncForPC(*layout.At[uintptr](l.code)).Name()
	for _, prefix := range []string{"modernc.org/libquickjs._js_", "modernc.org/libc.X"} {
		if name, found := strings.CutPrefix(symbol, prefix); found {
			return strings.TrimPrefix(name, "math_")
		}
	}
	return ""
}

func callBuiltin(e *emitter, l look, this operand, arguments []operand) operand {
	switch name, count := builtinName(l), len(arguments); {
	case name == "random":
		return random(e)
	case name == "array_push" && l.variant == 0 && count == 1:
		return push(e, this, arguments[0])
	case name == "string_charCodeAt" && count == 1:
		return charCodeAt(e, this, arguments[0])
	case name == "imul" && count == 2:
		e.pushInt32(arguments[0])
		e.pushInt32(arguments[1])
		e.op(i32Mul, i64ExtendI32S)
		return e.keep(integerOf(31))
	case name == "min_max" && count > 0:
		result := e.number(arguments[0])
		for _, next := range arguments[1:] {
			result = extreme(e, l.variant != 0, result, e.number(next))
		}
		return result
	case name == "pow" && count == 2:
		return arithmetic(e, qjs.EOP_pow, arguments[0], arguments[1])
	case l.signature == qjs.EJS_CFUNC_f_f && count == 1:
		return unaryMath(e, name, l.code, e.number(arguments[0]))
	default:
		require(l.signature == qjs.EJS_CFUNC_f_f_f && count == 2)
		callMath(e, l.code, arguments...)
		return e.keep(anyNumber)
	}
}

func unaryMath(e *emitter, name string, function uintptr, x operand) operand {
	rounding, rounds := map[string]opcode{"floor": f64Floor, "ceil": f64Ceil, "trunc": f64Trunc, "round": f64Ceil}[name]
	switch {
	case rounds && x.kind == integer:
		return x
	case rounds:
		if e.pushFloat(x, rounding); name == "round" {
			up := e.hold(f64)
			e.get(up)
			e.withFloat(1, f64Sub)
			e.get(up)
			e.get(up)
			e.withFloat(0.5, f64Sub)
			e.pushFloat(x, f64Gt, opSelect)
		}
		rounded := e.keep(anyNumber)
		if e.lesson().general {
			return rounded
		}
		e.get(rounded.as(f64), i64ReinterpretF64)
		e.with64(math.MinInt64, i64Eq) // -0
		e.guard()
		return e.whole(rounded)
	case name == "fabs" && x.kind == integer:
		return extreme(e, true, x, integerArithmetic(e, qjs.EOP_sub, e.constant(0), x))
	case name == "fabs":
		e.pushFloat(x, f64Abs)
	case name == "sqrt":
		e.pushFloat(x, f64Sqrt)
	default:
		callMath(e, function, x)
	}
	return e.keep(anyNumber)
}

func extreme(e *emitter, greatest bool, a, b operand) operand {
	comparison, choice := i64LtS, f64Min
	if greatest {
		comparison, choice = i64GtS, f64Max
	}
	if a.kind == float || b.kind == float {
		e.pushFloat(a)
		e.pushFloat(b, choice)
		return e.keep(anyNumber)
	}
	for range 2 {
		e.get(a.as(i64))
		e.get(b.as(i64))
	}
	e.op(comparison, opSelect)
	return e.keep(integerOf(max(a.bits, b.bits)))
}

func power(e *emitter, base, exponent operand) operand {
	if exponent.constant == 2 && base.kind == integer && !e.lesson().general {
		return integerArithmetic(e, qjs.EOP_mul, base, base)
	}
	if exponent.constant != 2 {
		callMath(e, powerFunction(), base, exponent)
		return e.keep(anyNumber)
	}
	square := pushIsClearSquare(e, base)
	e.open(opIf, f64)
	e.get(square, opElse)
	callMath(e, powerFunction(), base, exponent)
	e.end()
	return e.keep(anyNumber)
}

// pushIsClearSquare says whether the engine's pow must give x*x. That is off by at most 0.52 of the last place for a
// moderate x, so it does unless the exact square, which Dekker's method gives, is almost halfway between two floats.
func pushIsClearSquare(e *emitter, x operand) (square register) {
	const splitter, margin, moderate = 1<<27 + 1, 1.05, 1 << 120
	apply := func(a register, op opcode, b register) register {
		e.get(a)
		e.get(b, op)
		return e.hold(f64)
	}
	constant := func(c float64) register {
		e.f64(c)
		return e.hold(f64)
	}
	e.pushFloat(x)
	whole := e.hold(f64)
	scaled := apply(whole, f64Mul, constant(splitter))
	high := apply(scaled, f64Sub, apply(scaled, f64Sub, whole))
	low := apply(whole, f64Sub, high)
	square = apply(whole, f64Mul, whole)
	lost := apply(apply(high, f64Mul, high), f64Sub, square)
	lost = apply(lost, f64Add, apply(apply(high, f64Add, high), f64Mul, low))
	lost = apply(lost, f64Add, apply(low, f64Mul, low))
	e.get(apply(square, f64Add, apply(lost, f64Mul, constant(margin))))
	e.get(square, f64Eq)
	e.get(square)
	e.withFloat(moderate, f64Lt, i32And)
	e.get(square)
	e.withFloat(1.0/moderate, f64Gt, i32And)
	return square
}

func charCodeAt(e *emitter, text, index operand) operand {
	require(text.kind == fixed && text.class == 0)
	element := elementOf(qjs.EJS_CLASS_UINT8_ARRAY)
	if e.inputs[text.input].look.wide {
		element = elementOf(qjs.EJS_CLASS_UINT16_ARRAY)
	}
	e.get(existingElement(e, text, index, element.shift))
	e.memory(element.load, 0)
	return e.keep(integerOf(element.bits))
}

// random steps the engine's own generator, which is xorshift64*.
func random(e *emitter) operand {
	const multiplier, one, spareBits = 0x2545f4914f6cdd1d, 0x3ff << 52, 12
	address := e.window.offset(uintptr(unsafe.Pointer(&e.context().Frandom_state)))
	e.i32(address)
	e.i32(address)
	e.memory(i64Load, 0)
	for _, step := range []struct {
		by    int64
		shift opcode
	}{{12, i64ShrU}, {25, i64Shl}, {27, i64ShrU}} {
		x := e.hold(i64)
		e.get(x)
		e.get(x)
		e.with64(step.by, step.shift, i64Xor)
	}
	state := e.hold(i64)
	e.get(state)
	e.memory(i64Store, 0)
	e.get(state)
	e.with64(multiplier, i64Mul)
	e.with64(spareBits, i64ShrU)
	e.with64(one, i64Or, f64ReinterpretI64)
	e.withFloat(1, f64Sub)
	return e.keep(anyNumber)
}

// The engine's functions of floats.
type (
	unaryFunction  = func(*libc.TLS, float64) float64
	binaryFunction = func(*libc.TLS, float64, float64) float64
)

//go:linkname enginePower modernc.org/libquickjs._js_pow
func enginePower(tls *libc.TLS, base, exponent float64) float64

func powerFunction() uintptr     { return layout.CodePointer(enginePower) }
func remainderFunction() uintptr { return layout.CodePointer(libc.Xfmod) }

// callMath pushes what the engine's own function gives for one or two numbers.
func callMath(e *emitter, function uintptr, arguments ...operand) {
	e.i64(int64(uintptr(unsafe.Pointer(e.host.TLS))))
	e.i64(int64(function))
	e.i32(int32(len(arguments)))
	e.pushFloat(arguments[0])
	e.pushFloat(arguments[len(arguments)-1])
	e.indexed(opCall, 0)
}

func mathParameters() []wasmType { return []wasmType{i64, i64, i32, f64, f64} }

// onMath is the other end of callMath.
func onMath(_ context.Context, stack []uint64) {
	tls, function, x := layout.At[libc.TLS](uintptr(stack[0])), uintptr(stack[1]), math.Float64frombits(stack[3])
	if uint32(stack[2]) == 1 {
		x = layout.FunctionAt[unaryFunction](function)(tls, x)
	} else {
		x = layout.FunctionAt[binaryFunction](function)(tls, x, math.Float64frombits(stack[4]))
	}
	stack[0] = math.Float64bits(x)
}
