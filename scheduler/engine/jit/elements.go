package jit

import (
	"unsafe"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// Where an array keeps what.
const (
	flagsOffset  = unsafe.Offsetof(qjs.TJSObject{}.F__ccgo16)
	classOffset  = unsafe.Offsetof(qjs.TJSObject{}.Fclass_id)
	shapeOffset  = unsafe.Offsetof(qjs.TJSObject{}.Fshape)
	lengthOffset = unsafe.Offsetof(qjs.TJSObject{}.Fprop) // its length is its first property
	sizeOffset   = unsafe.Offsetof(qjs.TJSObject{}.Fu)
	valuesOffset = sizeOffset + unsafe.Offsetof(layout.Elements{}.Values)
	countOffset  = sizeOffset + unsafe.Offsetof(layout.Elements{}.Count)
)

// An object's flags.
const (
	isPlainPrototype = 0x01 // it is Array.prototype, and neither it nor Object.prototype has elements
	isExtensible     = 0x02
	isDense          = 0x10
)

const valueShift = 4

// An element says how a typed array stores its numbers.
type element struct {
	load, store opcode
	shift       int32 // of its size
	bits        uint8 // 0 for a float
}

// elementOf gives the zero element for any other class.
func elementOf(class uint16) element {
	switch class {
	case qjs.EJS_CLASS_UINT8_ARRAY, qjs.EJS_CLASS_UINT8C_ARRAY:
		return element{i64Load8U, i32Store8, 0, 8}
	case qjs.EJS_CLASS_INT8_ARRAY:
		return element{i64Load8S, i32Store8, 0, 8}
	case qjs.EJS_CLASS_UINT16_ARRAY:
		return element{i64Load16U, i32Store16, 1, 16}
	case qjs.EJS_CLASS_INT16_ARRAY:
		return element{i64Load16S, i32Store16, 1, 16}
	case qjs.EJS_CLASS_UINT32_ARRAY:
		return element{i64Load32U, i32Store, 2, 32}
	case qjs.EJS_CLASS_INT32_ARRAY:
		return element{i64Load32S, i32Store, 2, 31}
	case qjs.EJS_CLASS_FLOAT32_ARRAY:
		return element{f32Load, f32Store, 2, 0}
	case qjs.EJS_CLASS_FLOAT64_ARRAY:
		return element{f64Load, f64Store, 3, 0}
	}
	return element{}
}

func elementInstruction(e *emitter, op byte) bool {
	switch op {
	case qjs.EOP_get_array_el:
		e.replace(2, readElement(e, e.peek(1), e.peek(0)))
	case qjs.EOP_get_array_el3:
		e.replace(0, readElement(e, e.peek(1), e.peek(0)))
	case qjs.EOP_put_array_el:
		writeElement(e, e.peek(2), e.peek(1), e.peek(0))
		e.replace(3)
	case qjs.EOP_to_propkey:
		require(e.peek(0).isNumber()) // which means the same as its text
	case qjs.EOP_get_length:
		e.replace(1, lengthOf(e, e.peek(0)))
	default:
		return false
	}
	return true
}

// field pushes a part of an array object.
func field(e *emitter, list operand, load opcode, offset uintptr) {
	e.push(list, typ{kind: array})
	e.memory(load, offset)
}

// pointerField pushes the place in the window that a part of an array object points to.
func pointerField(e *emitter, list operand, offset uintptr) {
	field(e, list, i32Load, offset)
	e.with32(int32(e.window.base), i32Sub)
}

// isCopied reports whether the place and number of a value's elements are in registers, since they cannot change.
func isCopied(e *emitter, list operand) bool {
	copied := list.kind == fixed && (list.class != qjs.EJS_CLASS_ARRAY || !e.grows)
	require(!copied || e.inputs[list.input].look.readable)
	return copied
}

func pushCount(e *emitter, list operand) {
	if isCopied(e, list) {
		e.get(place{countBank, list.input}.as(i64))
	} else {
		field(e, list, i64Load32U, countOffset)
	}
}

// addressOfElement gives the place of an element, whether or not it exists.
func addressOfElement(e *emitter, list, index operand, shift int32) register {
	if isCopied(e, list) {
		e.get(place{dataBank, list.input}.as(i32))
	} else {
		pointerField(e, list, valuesOffset)
	}
	if e.get(index.as(i64), i32WrapI64); shift > 0 {
		e.with32(shift, i32Shl)
	}
	e.op(i32Add)
	return e.hold(i32)
}

// pushIsMissing says whether an index is out of bounds.
func pushIsMissing(e *emitter, list, index operand) {
	e.get(index.as(i64))
	pushCount(e, list)
	e.op(i64GeU)
}

func indexOf(e *emitter, key operand) operand {
	require(key.kind != boolean)
	return e.whole(key)
}

// existingElement gives the place of an element or a character, and leaves one that is missing to the interpreter.
func existingElement(e *emitter, list, key operand, shift int32) register {
	index := indexOf(e, key)
	pushIsMissing(e, list, index)
	e.guard()
	return addressOfElement(e, list, index, shift)
}

func readElement(e *emitter, list, key operand) operand {
	if require(list.isArray()); list.class == qjs.EJS_CLASS_ARRAY {
		return readValue(e, existingElement(e, list, key, valueShift), guessElement(e, list))
	}
	element := elementOf(list.class)
	e.get(existingElement(e, list, key, element.shift))
	if e.memory(element.load, 0); element.bits > 0 {
		return e.keep(integerOf(element.bits))
	}
	if element.load == f32Load {
		e.op(f64Promote)
	}
	return e.keep(anyNumber)
}

// guessElement takes an array's elements to be like its first, until one has turned out otherwise.
func guessElement(e *emitter, list operand) typ {
	if list.kind == fixed {
		list.example = layout.AddressOf(e.found[list.input].value)
	}
	switch first, learnt := elementAt(list.example, 0), e.lesson(); {
	case learnt.class != 0:
		return typ{kind: array, class: learnt.class}
	case typ{class: classOf(first)}.isArray() && !learnt.general:
		return typ{kind: array, class: classOf(first), example: layout.AddressOf(first)}
	}
	return typ{kind: primitive}
}

// elementAt gives 0 for what a plain array lacks, and for no array.
func elementAt(list uintptr, index uint32) rawValue {
	if list == 0 || index >= layout.Payload[layout.Elements](list).Count {
		return rawValue{}
	}
	return *layout.At[rawValue](layout.Payload[layout.Elements](list).Values + uintptr(index)*valueSize)
}

func readValue(e *emitter, address register, guess typ) operand {
	e.get(address)
	e.memory(i32Load, tagOffset)
	tag := e.hold(i32)
	if guess.kind == primitive {
		guardPrimitive(e, tag)
		e.get(address)
		e.memory(i64Load, 0)
		e.get(tag)
		return e.keep(typ{kind: primitive})
	}
	e.get(tag)
	e.with32(qjs.EJS_TAG_OBJECT, i32Ne)
	e.guard()
	e.get(address)
	e.memory(i32Load, 0)
	e.with32(int32(e.window.base), i32Sub)
	row := e.keep(guess)
	field(e, row, i32Load, countOffset) // the furthest part, so that one check of bounds serves for all
	e.op(opDrop)
	field(e, row, i32Load16U, classOffset)
	e.with32(int32(guess.class), i32Ne)
	e.guard()
	if guess.class != qjs.EJS_CLASS_ARRAY { // its buffer may not be the VM's own
		field(e, row, i64Load, valuesOffset)
		e.with64(int64(e.window.base), i64Sub)
		e.i64(windowSize)
		field(e, row, i64Load32U, countOffset)
		e.with64(int64(elementOf(guess.class).shift), i64Shl, i64Sub, i64GeU)
		e.guard()
	}
	return row
}

// guardPrimitive passes the tags of integers, booleans, null, undefined and floats, in one comparison.
func guardPrimitive(e *emitter, tag register) {
	e.get(tag)
	e.with32(qjs.EJS_TAG_FLOAT64, i32Xor)
	e.with32(qjs.EJS_TAG_FLOAT64^qjs.EJS_TAG_UNDEFINED, i32GtU)
	e.guard()
}

func writeElement(e *emitter, list, key, value operand) {
	if require(list.isArray() && value.isPrimitive()); list.class == qjs.EJS_CLASS_ARRAY {
		index := indexOf(e, key)
		address := addressOfElement(e, list, index, valueShift)
		pushIsMissing(e, list, index)
		grows := e.lesson().general
		if grows {
			e.open(opIf, void)
			grow(e, list, index)
			e.op(opElse)
		} else {
			e.guard()
		}
		e.get(address)
		e.memory(i32Load, tagOffset)
		e.with32(0, i32LtS) // it would have to be freed
		if e.guard(); grows {
			e.end()
		}
		writeValue(e, address, value)
		return
	}
	element := elementOf(list.class)
	e.get(existingElement(e, list, key, element.shift))
	switch {
	case list.class == qjs.EJS_CLASS_UINT8C_ARRAY:
		e.pushFloat(value)
		e.withFloat(255, f64Min)
		e.withFloat(0, f64Max, f64Nearest, saturating, i64TruncF64S, i32WrapI64)
	case element.bits > 0:
		e.pushInt32(value)
	case element.store == f32Store:
		e.pushFloat(value, f32DemoteF64)
	default:
		e.pushFloat(value)
	}
	e.memory(element.store, 0)
}

func writeValue(e *emitter, address register, value operand) {
	e.push(value, typ{kind: primitive})
	boxed := e.keep(typ{kind: primitive})
	e.get(address)
	e.get(boxed.as(i32), i64ExtendI32U)
	e.memory(i64Store, tagOffset)
	e.get(address)
	e.get(boxed.as(i64))
	e.memory(i64Store, 0)
}

// grow counts one more element, if the index is just past the last and a plain array has room for it.
func grow(e *emitter, list, index operand) {
	if !e.grows {
		e.grows, e.changed = true, true
	}
	field(e, list, i64Load, shapeOffset)
	e.with64(int64(e.context().Farray_shape), i64Ne)
	field(e, list, i32Load8U, flagsOffset)
	e.with32(isDense|isExtensible, i32And)
	e.with32(isDense|isExtensible, i32Ne, i32Or)
	pushCount(e, list)
	e.get(index.as(i64), i64Ne, i32Or)
	e.get(index.as(i64))
	field(e, list, i64Load32U, sizeOffset)
	e.op(i64GeU, i32Or)
	e.guard()
	length := lengthOf(e, list)
	e.get(index.as(i64), i32WrapI64)
	e.with32(1, i32Add)
	count := e.hold(i32)
	e.push(list, typ{kind: array})
	e.get(count)
	e.memory(i32Store, countOffset)
	pointerField(e, list, lengthOffset)
	e.get(length.as(i64), i32WrapI64)
	e.get(count)
	e.get(length.as(i64))
	e.get(index.as(i64), i64GtS, opSelect)
	e.memory(i32Store, 0)
}

// push is Array.prototype.push, for one primitive.
func push(e *emitter, list, value operand) operand {
	require(list.class == qjs.EJS_CLASS_ARRAY && value.isPrimitive())
	index := lengthOf(e, list)
	grow(e, list, index)
	writeValue(e, addressOfElement(e, list, index, valueShift), value)
	e.get(index.as(i64))
	e.with64(1, i64Add)
	return e.keep(integerOf(32))
}

func lengthOf(e *emitter, list operand) operand {
	switch {
	case list.class == qjs.EJS_CLASS_ARRAY:
		pointerField(e, list, lengthOffset)
		length := e.hold(i32)
		e.get(length)
		e.memory(i32Load, tagOffset)
		e.with32(qjs.EJS_TAG_INT, i32Ne)
		e.guard()
		e.get(length)
		e.memory(i64Load32U, 0)
	case list.kind == fixed && list.isArray():
		getter, look := e.reach(path{toProperty, list.input, qjs.EJS_ATOM_length})
		require(look.getter && builtinName(look) == "typed_array_get_length")
		pushCount(e, list)
		chargeBuiltin(e, getter)
	default:
		require(list.kind == fixed && list.class == 0)
		pushCount(e, list)
	}
	return e.keep(integerOf(31))
}
