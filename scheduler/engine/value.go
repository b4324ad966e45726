package engine

import (
	"math"
	"strconv"
	"strings"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// Value is a JavaScript value. The zero Value is undefined. Two Values that are objects are equal
// when they are the same object.
type Value struct {
	vm   *VM
	bits uint64
	tag  int64 // offset so that zero means undefined
}

// Undefined is JavaScript's undefined.
var Undefined Value

func (v Value) raw() rawValue    { return rawOf(v.rawTag(), v.bits) }
func (v Value) rawTag() int64    { return v.tag + qjs.EJS_TAG_UNDEFINED }
func (v Value) address() uintptr { return uintptr(v.bits) }

func primitive(tag int64, bits uint64) Value {
	return Value{bits: bits, tag: tag - qjs.EJS_TAG_UNDEFINED}
}

// borrow wraps a value that someone else holds.
func (vm *VM) borrow(raw rawValue) Value {
	if raw.Ftag == qjs.EJS_TAG_UNDEFINED {
		return Undefined
	}
	return Value{vm, raw.Fu.Fuint641, raw.Ftag - qjs.EJS_TAG_UNDEFINED}
}

// own wraps an engine function's result, to be released with the current scope. It panics with
// the pending exception if there was no result.
func (vm *VM) own(raw rawValue) Value {
	if raw.Ftag == qjs.EJS_TAG_EXCEPTION {
		vm.rethrow()
	}
	if layout.RefCount(raw) != nil {
		vm.temporaries = append(vm.temporaries, raw)
	}
	return vm.borrow(raw)
}

// Scope releases the values made during f.
func (vm *VM) Scope(f func()) {
	mark := len(vm.temporaries)
	f()
	vm.releaseFrom(mark)
}

func (vm *VM) releaseFrom(mark int) {
	for n := len(vm.temporaries); n > mark; n-- {
		raw := vm.temporaries[n-1]
		vm.temporaries = vm.temporaries[:n-1]
		vm.release(raw)
	}
}

// Keep holds v until Release, or until the VM closes.
func (v Value) Keep() Value {
	retain(v.raw())
	return v
}

// Release undoes one Keep.
func (v Value) Release() { v.vm.release(v.raw()) }

// Unkeep undoes one Keep when the current scope ends, so v can still be used until then.
func (v Value) Unkeep() Value {
	if layout.RefCount(v.raw()) == nil {
		return v
	}
	return v.vm.own(v.raw())
}

// Null is JavaScript's null.
func Null() Value { return primitive(qjs.EJS_TAG_NULL, 0) }

// Bool makes a boolean.
func Bool(b bool) Value {
	if b {
		return primitive(qjs.EJS_TAG_BOOL, 1)
	}
	return primitive(qjs.EJS_TAG_BOOL, 0)
}

// Int makes a number.
func Int(n int) Value { return Number(float64(n)) }

// Number makes a number.
func Number(f float64) Value {
	if n := int32(f); float64(n) == f && (n != 0 || !math.Signbit(f)) {
		return primitive(qjs.EJS_TAG_INT, uint64(uint32(n)))
	}
	return primitive(qjs.EJS_TAG_FLOAT64, math.Float64bits(f))
}

// String makes a string from UTF-8.
func (vm *VM) String(text string) (v Value) {
	vm.withText(text, func(address uintptr) {
		v = vm.own(qjs.XJS_NewStringLen(vm.tls, vm.ctx, address, qjs.Tsize_t(len(text))))
	})
	return v
}

// IsUndefined reports whether v is undefined.
func (v Value) IsUndefined() bool { return v.tag == 0 }

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.rawTag() == qjs.EJS_TAG_NULL }

// IsNullish reports whether v is null or undefined.
func (v Value) IsNullish() bool { return v.IsUndefined() || v.IsNull() }

// IsBool reports whether v is a boolean.
func (v Value) IsBool() bool { return v.rawTag() == qjs.EJS_TAG_BOOL }

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool {
	return v.rawTag() == qjs.EJS_TAG_INT || v.rawTag() == qjs.EJS_TAG_FLOAT64
}

// IsBigInt reports whether v is a bigint.
func (v Value) IsBigInt() bool {
	return v.rawTag() == qjs.EJS_TAG_BIG_INT || v.rawTag() == qjs.EJS_TAG_SHORT_BIG_INT
}

// IsString reports whether v is a string.
func (v Value) IsString() bool {
	return v.rawTag() == qjs.EJS_TAG_STRING || v.rawTag() == qjs.EJS_TAG_STRING_ROPE
}

// IsSymbol reports whether v is a symbol.
func (v Value) IsSymbol() bool { return v.rawTag() == qjs.EJS_TAG_SYMBOL }

// IsObject reports whether v is an object or a function.
func (v Value) IsObject() bool { return v.rawTag() == qjs.EJS_TAG_OBJECT }

// IsFunction reports whether v can be called.
func (v Value) IsFunction() bool {
	return v.IsObject() && qjs.XJS_IsFunction(v.vm.tls, v.vm.ctx, v.raw()) != 0
}

// IsError reports whether v was made by an Error constructor.
func (v Value) IsError() bool { return v.class() == qjs.EJS_CLASS_ERROR }

// IsArray reports whether v is an array, and not a proxy for one.
func (v Value) IsArray() bool { return v.class() == qjs.EJS_CLASS_ARRAY }

// class is the engine's class of an object, and 0 for anything else.
func (v Value) class() uint16 {
	if !v.IsObject() {
		return 0
	}
	return at[qjs.TJSObject](v.address()).Fclass_id
}

// Bool converts as `!!v` does.
func (v Value) Bool() bool {
	if v.vm == nil {
		f := v.Float()
		return f != 0 && !math.IsNaN(f)
	}
	return qjs.XJS_ToBool(v.vm.tls, v.vm.ctx, v.raw()) != 0
}

// Float converts as `+v` does.
func (v Value) Float() float64 {
	switch v.rawTag() {
	case qjs.EJS_TAG_INT, qjs.EJS_TAG_BOOL, qjs.EJS_TAG_NULL:
		return float64(int32(v.bits))
	case qjs.EJS_TAG_FLOAT64:
		return math.Float64frombits(v.bits)
	case qjs.EJS_TAG_UNDEFINED:
		return math.NaN()
	}
	return output[float64](v.vm, func(result uintptr) {
		v.vm.check(qjs.XJS_ToFloat64(v.vm.tls, v.vm.ctx, result, v.raw()))
	})
}

// Int converts to a number and drops any fraction. NaN gives 0, and the infinities ±2^53.
func (v Value) Int() int {
	const limit = 1 << 53
	f := v.Float()
	if math.IsNaN(f) {
		return 0
	}
	return int(max(-limit, min(f, limit)))
}

// String converts as a template literal does.
func (v Value) String() string {
	if v.vm == nil {
		return v.primitiveString()
	}
	var text uintptr
	length := output[qjs.Tsize_t](v.vm, func(length uintptr) {
		text = qjs.XJS_ToCStringLen2(v.vm.tls, v.vm.ctx, length, v.raw(), 0)
	})
	if text == 0 {
		v.vm.rethrow()
	}
	defer qjs.XJS_FreeCString(v.vm.tls, v.vm.ctx, text)
	return string(view[byte](text, int(length)))
}

// primitiveString spells a value that was made without a VM.
func (v Value) primitiveString() string {
	switch {
	case v.IsUndefined():
		return "undefined"
	case v.IsNull():
		return "null"
	case v.IsBool():
		return strconv.FormatBool(v.Bool())
	default:
		return strings.Replace(strings.TrimPrefix(strconv.FormatFloat(v.Float(), 'f', -1, 64), "+"), "Inf", "Infinity", 1)
	}
}
