package jit

import (
	"math/bits"

	qjs "modernc.org/libquickjs"
)

var anyNumber = typ{kind: float}

func (e *emitter) constant(n int64) operand {
	e.i64(n)
	return e.keep(typ{kind: integer, bits: uint8(bits.Len64(uint64(max(n, -n)))), known: true, constant: n})
}

// number gives a value as an integer or a float. One with a tag is taken for an integer until that has failed.
func (e *emitter) number(value operand) operand {
	switch value.kind {
	case boolean:
		e.get(value.as(i32), i64ExtendI32U)
		return e.keep(integerOf(1))
	case primitive:
		e.tagIs(value, i32Ne, qjs.EJS_TAG_INT)
		if !e.lesson().general {
			e.guard()
			e.get(value.as(i64), i32WrapI64, i64ExtendI32S)
			return e.keep(integerOf(31))
		}
		e.open(opIf, f64)
		e.tagIs(value, i32Ne, qjs.EJS_TAG_FLOAT64)
		e.guard()
		e.get(value.as(i64), f64ReinterpretI64, opElse)
		e.get(value.as(i64), i32WrapI64, i64ExtendI32S, f64ConvertI64S)
		e.end()
		return e.keep(anyNumber)
	default:
		require(value.isNumber())
		return value
	}
}

func (e *emitter) tagIs(value operand, comparison opcode, tag int32) {
	e.get(value.as(i32))
	e.with32(tag, comparison)
}

// pushFloat pushes a value as a float, and then applies instructions.
func (e *emitter) pushFloat(value operand, ops ...opcode) {
	e.push(e.number(value), anyNumber)
	e.op(ops...)
}

// pushInt32 is the language's ToInt32.
func (e *emitter) pushInt32(value operand) {
	if value = e.number(value); value.known {
		e.i32(int32(value.constant))
		return
	} else if value.kind == integer {
		e.get(value.as(i64), i32WrapI64)
		return
	}
	x := value.as(f64)
	e.get(x, f64Abs)
	e.withFloat(1<<63, f64Lt)
	e.open(opIf, f64)
	e.get(x, opElse)
	e.get(x)
	e.get(x)
	e.withFloat(1.0/(1<<32), f64Mul, f64Floor)
	e.withFloat(1<<32, f64Mul, f64Sub) // which is exact, and makes NaN of an infinity
	e.end()
	e.op(saturating, i64TruncF64S, i32WrapI64)
}

// whole gives a value that must be an integer, or -0.
func (e *emitter) whole(value operand) operand {
	if value = e.number(value); value.kind == integer {
		return value
	}
	e.get(value.as(f64), saturating, i64TruncF64S)
	n := e.keep(integerOf(safeBits))
	e.get(n.as(i64), f64ConvertI64S)
	e.get(value.as(f64), f64Ne)
	e.guard()
	e.guardSize(n.as(i64), checkedBits)
	return n
}

// guardSize leaves unless a magnitude is at most 2 to a power.
func (e *emitter) guardSize(n register, power int) {
	e.get(n)
	e.with64(1<<power, i64Add)
	e.with64(2<<power, i64GtU)
	e.guard()
}

// guardIf leaves if an integer compares so with a constant.
func (e *emitter) guardIf(n operand, comparison opcode, constant int64) {
	e.get(n.as(i64))
	e.with64(constant, comparison)
	e.guard()
}

func arithmeticInstruction(e *emitter, op byte) bool {
	switch op {
	case qjs.EOP_add, qjs.EOP_sub, qjs.EOP_mul, qjs.EOP_div, qjs.EOP_mod, qjs.EOP_pow:
		e.replace(2, arithmetic(e, op, e.peek(1), e.peek(0)))
	case qjs.EOP_and, qjs.EOP_or, qjs.EOP_xor, qjs.EOP_shl, qjs.EOP_sar, qjs.EOP_shr:
		e.replace(2, bitwise(e, op, e.peek(1), e.peek(0)))
	case qjs.EOP_not:
		e.replace(1, bitwise(e, qjs.EOP_xor, e.peek(0), e.constant(-1)))
	case qjs.EOP_plus:
		e.replace(1, e.number(e.peek(0)))
	case qjs.EOP_neg:
		e.replace(1, negate(e, e.number(e.peek(0))))
	case qjs.EOP_inc, qjs.EOP_dec, qjs.EOP_post_inc, qjs.EOP_post_dec:
		old, step := e.number(e.peek(0)), byte(qjs.EOP_sub)
		if op == qjs.EOP_inc || op == qjs.EOP_post_inc {
			step = qjs.EOP_add
		}
		if next := arithmetic(e, step, old, e.constant(1)); op == qjs.EOP_inc || op == qjs.EOP_dec {
			e.replace(1, next)
		} else {
			e.replace(1, old, next)
		}
	default:
		return false
	}
	return true
}

func negate(e *emitter, a operand) operand {
	if a.kind == float || e.lesson().general {
		e.pushFloat(a, f64Neg)
		return e.keep(anyNumber)
	}
	e.guardIf(a, i64Eq, 0)
	return integerArithmetic(e, qjs.EOP_sub, e.constant(0), a)
}

// arithmetic works in integers until that has failed, as by overflow, a fraction or -0.
func arithmetic(e *emitter, op byte, a, b operand) operand {
	a, b = e.number(a), e.number(b)
	if op == qjs.EOP_pow {
		return power(e, a, b)
	}
	if a.kind == integer && b.kind == integer && !e.lesson().general {
		return integerArithmetic(e, op, a, b)
	}
	if op == qjs.EOP_mod {
		return floatRemainder(e, a, b)
	}
	e.pushFloat(a)
	e.pushFloat(b, map[byte]opcode{qjs.EOP_add: f64Add, qjs.EOP_sub: f64Sub, qjs.EOP_mul: f64Mul, qjs.EOP_div: f64Div}[op])
	return e.keep(anyNumber)
}

func integerArithmetic(e *emitter, op byte, a, b operand) operand {
	apply := func(op opcode, size uint8) operand {
		e.get(a.as(i64))
		e.get(b.as(i64), op)
		result := e.keep(integerOf(size))
		if size > checkedBits && (op == i64Mul || (op == i64Add || op == i64Sub) && min(a.bits, b.bits) > smallBits) {
			e.guardSize(result.as(i64), checkedBits)
		}
		return result
	}
	switch op {
	case qjs.EOP_add:
		return apply(i64Add, max(a.bits, b.bits)+1)
	case qjs.EOP_sub:
		return apply(i64Sub, max(a.bits, b.bits)+1)
	case qjs.EOP_mul:
		for _, factor := range []operand{a, b} {
			if a.bits+b.bits > 62 && factor.bits > 31 {
				e.guardSize(factor.as(i64), 31)
			}
		}
		product := apply(i64Mul, a.bits+b.bits)
		if a.constant <= 0 && b.constant <= 0 {
			guardNegativeZero(e, product, a, b)
		}
		return product
	}
	if b.constant <= 0 {
		e.guardIf(b, i64LeS, 0)
	}
	if b.constant > 0 && b.constant&(b.constant-1) == 0 {
		return divideByShifting(e, op, a, b)
	}
	if op == qjs.EOP_mod {
		quick := b.constant > 0 && b.bits <= 31
		if quick {
			e.get(a.as(i64))
			e.with64(1<<31, i64LtU)
			e.open(opIf, i64)
			pushSmallRemainder(e, a, b)
			e.op(opElse)
		}
		remainder := apply(i64RemS, b.bits)
		guardNegativeZero(e, remainder, a, b)
		if e.get(remainder.as(i64)); quick {
			e.end()
		}
		return e.keep(remainder.typ)
	}
	quotient := apply(i64DivS, a.bits)
	e.get(quotient.as(i64))
	e.get(b.as(i64), i64Mul)
	e.get(a.as(i64), i64Ne)
	e.guard()
	return quotient
}

// pushSmallRemainder divides a number of 31 bits by a constant, by multiplying it by the reciprocal.
func pushSmallRemainder(e *emitter, a, divisor operand) {
	shift := 31 + int64(divisor.bits)
	e.get(a.as(i64))
	e.get(a.as(i64))
	e.with64(1<<shift/divisor.constant+1, i64Mul)
	e.with64(shift, i64ShrU)
	e.with64(divisor.constant, i64Mul, i64Sub)
}

func divideByShifting(e *emitter, op byte, a, powerOfTwo operand) operand {
	e.get(a.as(i64))
	e.with64(powerOfTwo.constant-1, i64And)
	remainder := e.keep(integerOf(powerOfTwo.bits))
	if op == qjs.EOP_mod {
		e.guardIf(a, i64LtS, 0)
		return remainder
	}
	e.guardIf(remainder, i64Ne, 0)
	e.get(a.as(i64))
	e.with64(int64(powerOfTwo.bits-1), i64ShrS)
	return e.keep(integerOf(a.bits))
}

// guardNegativeZero leaves if a result is 0 and an operand is negative.
func guardNegativeZero(e *emitter, result, a, b operand) {
	e.get(a.as(i64))
	e.get(b.as(i64), i64Or)
	e.with64(0, i64LtS)
	e.open(opIf, void)
	e.guardIf(result, i64Eq, 0)
	e.end()
}

// floatRemainder divides in integers where both numbers are whole, as most are.
func floatRemainder(e *emitter, a, b operand) operand {
	var wholes [2]register
	for i, x := range []operand{a, b} {
		e.pushFloat(x, saturating, i64TruncF64S)
		wholes[i] = e.hold(i64)
		e.get(wholes[i], f64ConvertI64S)
		e.pushFloat(x, f64Eq)
		e.pushFloat(x, f64Abs)
		e.withFloat(1<<63, f64Lt, i32And)
	}
	e.get(wholes[1])
	e.with64(0, i64GtS, i32And, i32And)
	e.open(opIf, f64)
	e.get(wholes[0])
	e.get(wholes[1], i64RemS, f64ConvertI64S)
	e.pushFloat(a, f64Copysign, opElse)
	callMath(e, remainderFunction(), a, b)
	e.end()
	return e.keep(anyNumber)
}

func bitwise(e *emitter, op byte, a, b operand) operand {
	e.pushInt32(a)
	e.pushInt32(b)
	e.op(map[byte]opcode{
		qjs.EOP_and: i32And, qjs.EOP_or: i32Or, qjs.EOP_xor: i32Xor, qjs.EOP_shl: i32Shl, qjs.EOP_sar: i32ShrS, qjs.EOP_shr: i32ShrU,
	}[op])
	switch {
	case op == qjs.EOP_shr:
		e.op(i64ExtendI32U)
		return e.keep(integerOf(32))
	case op == qjs.EOP_and && b.constant > 0 && b.bits < 31:
		e.op(i64ExtendI32U)
		return e.keep(integerOf(b.bits))
	}
	e.op(i64ExtendI32S)
	return e.keep(integerOf(31))
}
