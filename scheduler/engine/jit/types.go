package jit

import (
	"math"
	"unsafe"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

type rawValue = qjs.TJSValue

const (
	valueSize = unsafe.Sizeof(rawValue{})
	tagOffset = unsafe.Offsetof(rawValue{}.Ftag)
)

// classOf is 0 for what is not an object.
func classOf(value rawValue) uint16 {
	if value.Ftag != qjs.EJS_TAG_OBJECT {
		return 0
	}
	return layout.At[qjs.TJSObject](layout.AddressOf(value)).Fclass_id
}

// A kind is what the compiler knows of a value.
type kind uint8

const (
	unreached kind = iota // no value has come this way

	undefined
	null
	uninitialized
	boolean
	integer   // a whole number of at most safeBits, and not -0
	float     // any number
	primitive // any of the above, with its tag

	fixed // what one input held when the code was entered: an object, a string or the like
	array // any array of one class, such as the row of a matrix
	mixed // anything, with its tag: it can be overwritten or handed back, but not used
)

const (
	// safeBits is the size of the whole numbers that floating point holds exactly.
	safeBits = 53
	// An integer is of checkedBits when it is copied in or has been checked. Adding one of smallBits needs no
	// check: one run of compiled code is too short to take it from there past safeBits.
	checkedBits = 52
	smallBits   = 17
)

// A typ is a kind with its details.
type typ struct {
	kind     kind
	bits     uint8 // an integer's magnitude is at most 2 to this power
	known    bool  // the integer is the constant
	constant int64
	class    uint16  // of an array, or of a fixed object
	example  uintptr // an object that an array may be
	input    int     // of a fixed value
}

func integerOf(bits uint8) typ { return typ{kind: integer, bits: min(bits, safeBits)} }

func (t typ) isPrimitive() bool { return t.kind >= undefined && t.kind <= primitive }
func (t typ) isNumber() bool    { return t.kind == integer || t.kind == float }
func (t typ) isArray() bool     { return t.class == qjs.EJS_CLASS_ARRAY || elementOf(t.class).load != 0 }

// parts gives the registers that a value of the type takes.
func (t typ) parts() []wasmType {
	switch t.kind {
	case boolean, array:
		return []wasmType{i32}
	case integer:
		return []wasmType{i64}
	case float:
		return []wasmType{f64}
	case primitive, mixed:
		return []wasmType{i64, i32}
	default:
		return nil
	}
}

// join gives a type that holds the values of two. It forgets an integer's details, so that joining ends soon.
func join(a, b typ) typ {
	if a.kind == unreached {
		a = b
	} else if b.kind == unreached {
		b = a
	}
	switch {
	case a.kind == integer && b.kind == integer:
		return integerOf(safeBits)
	case a == b:
		return a
	case a.isNumber() && b.isNumber():
		return typ{kind: float}
	case a.isPrimitive() && b.isPrimitive():
		return typ{kind: primitive}
	case a.isArray() && a.class == b.class:
		return typ{kind: array, class: a.class}
	}
	return typ{kind: mixed}
}

// primitiveType gives the narrowest type of a value, or unreached if it is not of a primitive kind.
func primitiveType(value rawValue) typ {
	switch value.Ftag {
	case qjs.EJS_TAG_UNDEFINED:
		return typ{kind: undefined}
	case qjs.EJS_TAG_NULL:
		return typ{kind: null}
	case qjs.EJS_TAG_UNINITIALIZED:
		return typ{kind: uninitialized}
	case qjs.EJS_TAG_BOOL:
		return typ{kind: boolean}
	case qjs.EJS_TAG_INT:
		return integerOf(safeBits)
	case qjs.EJS_TAG_FLOAT64:
		if x := numberIn(value); math.Abs(x) <= 1<<checkedBits && math.Float64bits(float64(int64(x))) == value.Fu.Fuint641 {
			return integerOf(safeBits)
		}
		return typ{kind: float}
	}
	return typ{}
}

func numberIn(value rawValue) float64 {
	if value.Ftag == qjs.EJS_TAG_FLOAT64 {
		return math.Float64frombits(value.Fu.Fuint641)
	}
	return float64(int32(value.Fu.Fuint641))
}

// tag gives the engine's tag for a kind that has only one.
func (k kind) tag() int32 {
	switch k {
	case undefined:
		return qjs.EJS_TAG_UNDEFINED
	case null:
		return qjs.EJS_TAG_NULL
	case uninitialized:
		return qjs.EJS_TAG_UNINITIALIZED
	case boolean:
		return qjs.EJS_TAG_BOOL
	case float:
		return qjs.EJS_TAG_FLOAT64
	default:
		return qjs.EJS_TAG_OBJECT
	}
}

// words are the parts of a value, as Go sees them.
type words [2]uint64

// split takes apart a value of a primitive type.
func (t typ) split(value rawValue) words {
	switch t.kind {
	case integer:
		return words{uint64(int64(numberIn(value)))}
	case float:
		return words{math.Float64bits(numberIn(value))}
	default:
		return words{value.Fu.Fuint641, uint64(value.Ftag)}
	}
}

// value undoes split, for any type but fixed. An array's address counts from a base.
func (t typ) value(parts words, base uintptr) rawValue {
	switch t.kind {
	case integer, float:
		x := math.Float64frombits(parts[0])
		if t.kind == integer {
			x = float64(int64(parts[0]))
		}
		if whole := int32(x); math.Float64bits(float64(whole)) == math.Float64bits(x) {
			return layout.RawOf(qjs.EJS_TAG_INT, uint64(uint32(whole)))
		}
		return layout.RawOf(qjs.EJS_TAG_FLOAT64, math.Float64bits(x))
	case boolean:
		return layout.RawOf(qjs.EJS_TAG_BOOL, uint64(uint32(parts[0])))
	case array:
		return layout.RawOf(qjs.EJS_TAG_OBJECT, uint64(base)+uint64(uint32(parts[0])))
	case primitive, mixed:
		return layout.RawOf(int64(int32(parts[1])), parts[0])
	default:
		return layout.RawOf(int64(t.kind.tag()), 0)
	}
}
