package jit

import qjs "modernc.org/libquickjs"

func comparisonInstruction(e *emitter, op byte) bool {
	taken := 2
	switch op {
	case qjs.EOP_lt:
		compareNumbers(e, i64LtS, f64Lt)
	case qjs.EOP_lte:
		compareNumbers(e, i64LeS, f64Le)
	case qjs.EOP_gt:
		compareNumbers(e, i64GtS, f64Gt)
	case qjs.EOP_gte:
		compareNumbers(e, i64GeS, f64Ge)
	case qjs.EOP_eq, qjs.EOP_strict_eq:
		pushEquality(e, op == qjs.EOP_strict_eq, true)
	case qjs.EOP_neq, qjs.EOP_strict_neq:
		pushEquality(e, op == qjs.EOP_strict_neq, false)
	case qjs.EOP_lnot:
		pushTruth(e, e.peek(0))
		e.negate()
		taken = 1
	case qjs.EOP_is_undefined, qjs.EOP_is_null, qjs.EOP_is_undefined_or_null:
		pushIsNothing(e, e.peek(0), op != qjs.EOP_is_null, op != qjs.EOP_is_undefined)
		taken = 1
	case qjs.EOP_typeof:
		require(e.peek(0).isNumber())
		e.replace(1, inputAt(e, path{toAtom, rootOwner, qjs.EJS_ATOM_number}).operand)
		return true
	default:
		return false
	}
	e.replace(taken, e.keep(typ{kind: boolean}))
	return true
}

func compareNumbers(e *emitter, integers, floats opcode) {
	if a, b := e.number(e.peek(1)), e.number(e.peek(0)); a.kind == integer && b.kind == integer {
		e.get(a.as(i64))
		e.get(b.as(i64), integers)
	} else {
		e.pushFloat(a)
		e.pushFloat(b, floats)
	}
}

// pushEquality says whether the two values on the stack are equal, or whether they differ.
func pushEquality(e *emitter, strict, equal bool) {
	a, b := e.peek(1), e.peek(0)
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case a.kind == undefined || a.kind == null:
		pushIsNothing(e, b, !strict || a.kind == undefined, !strict || a.kind == null)
	case a.kind == boolean && b.kind == primitive && strict:
		e.tagIs(b, i32Eq, qjs.EJS_TAG_BOOL)
		e.get(b.as(i64), i32WrapI64)
		e.get(a.as(i32), i32Eq, i32And)
	case a.kind == boolean && b.isNumber() && strict:
		e.i32(0)
	case a.kind == fixed && a.typ == b.typ:
		e.i32(1)
	default:
		require(!strict || a.kind != boolean || b.kind == boolean)
		if equal {
			compareNumbers(e, i64Eq, f64Eq)
		} else {
			compareNumbers(e, i64Ne, f64Ne)
		}
		return
	}
	if !equal {
		e.op(i32Eqz)
	}
}

// pushIsNothing says whether a value is undefined or null, as far as each counts.
func pushIsNothing(e *emitter, value operand, isUndefined, isNull bool) {
	require(value.kind != mixed)
	e.i32(0)
	for _, k := range []kind{undefined, null} {
		switch counts := k == undefined && isUndefined || k == null && isNull; {
		case counts && value.kind == primitive:
			e.tagIs(value, i32Eq, k.tag())
			e.op(i32Or)
		case counts && value.kind == k:
			e.with32(1, i32Or)
		}
	}
}

func knownTruth(t typ) (truth, isKnown bool) {
	return t.class != 0, t.class != 0 || t.kind == undefined || t.kind == null
}

func pushTruth(e *emitter, value operand) {
	switch truth, isKnown := knownTruth(value.typ); {
	case truth:
		e.i32(1)
	case isKnown:
		e.i32(0)
	case value.kind == boolean:
		e.get(value.as(i32))
	case value.kind == integer:
		e.get(value.as(i64))
		e.with64(0, i64Ne)
	case value.kind == float:
		e.get(value.as(f64), f64Abs)
		e.withFloat(0, f64Gt)
	default:
		require(value.kind == primitive)
		e.tagIs(value, i32Eq, qjs.EJS_TAG_FLOAT64)
		e.open(opIf, i32)
		e.get(value.as(i64), f64ReinterpretI64, f64Abs)
		e.withFloat(0, f64Gt, opElse)
		e.get(value.as(i64), i32WrapI64)
		e.with32(0, i32Ne)
		e.end()
	}
}
