// Package layout reads QuickJS's memory and instructions in place, for the engine and its compiler.
package layout

import (
	"unsafe"

	qjs "modernc.org/libquickjs"
)

// At views the engine's memory at an address.
func At[T any](address uintptr) *T { return (*T)(unsafe.Add(nil, address)) }

// View is the engine's memory as a slice. It does not copy.
func View[T any](address uintptr, length int) []T {
	if length == 0 {
		return nil
	}
	return unsafe.Slice(At[T](address), length)
}

// RawOf makes a value of a tag and its bits.
func RawOf(tag int64, bits uint64) qjs.TJSValue {
	return qjs.TJSValue{Fu: qjs.TJSValueUnion{Fuint641: bits}, Ftag: tag}
}

// AddressOf is where a value that has memory of its own is kept.
func AddressOf(value qjs.TJSValue) uintptr { return uintptr(value.Fu.Fuint641) }

// RefCount points at the count of a value that has one, and is nil otherwise.
func RefCount(value qjs.TJSValue) *int32 {
	const bytesBefore = 4
	if value.Ftag >= 0 {
		return nil
	}
	return At[int32](uintptr(value.Fu.Fuint641) - bytesBefore)
}

// Retain counts one more reference to a value.
func Retain(value qjs.TJSValue) qjs.TJSValue {
	if count := RefCount(value); count != nil {
		*count++
	}
	return value
}

// Slot finds where an object stores an own property, and gives nil if it does not.
func Slot(object uintptr, atom qjs.TJSAtom) (flags uint32, value *qjs.TJSValue) {
	const nextBits = 26 // an entry's first word holds the next index in its chain, then its flags
	o := At[qjs.TJSObject](object)
	shape := At[qjs.TJSShape](o.Fshape)
	tableAt, size := o.Fshape+unsafe.Sizeof(*shape), int(shape.Fprop_hash_mask)+1
	entries := View[qjs.TJSShapeProperty](tableAt+uintptr(4*size), int(shape.Fprop_count))
	for i := View[uint32](tableAt, size)[atom&shape.Fprop_hash_mask]; i != 0; i = entries[i-1].F__ccgo0 & (1<<nextBits - 1) {
		if entries[i-1].Fatom == atom {
			return entries[i-1].F__ccgo0 >> nextBits, &View[qjs.TJSValue](o.Fprop, len(entries))[i-1]
		}
	}
	return 0, nil
}

// Elements is the own data of an array or a typed array.
type Elements struct {
	Size   uint32 // that an array has room for
	Values uintptr
	Count  uint32
}

// Closure is the own data of a function written in JavaScript.
type Closure struct {
	Code       uintptr
	References uintptr
}

// Native is the own data of a built-in function.
type Native struct {
	_         uintptr // its realm
	Code      uintptr
	_         uint8 // its length
	Signature uint8
	Variant   uint16 // tells apart the functions that share code
}

// Payload is the part of an object that its class lays out, as a T.
func Payload[T any](object uintptr) *T { return (*T)(unsafe.Pointer(&At[qjs.TJSObject](object).Fu)) }

// CodePointer turns a top-level Go function into the function pointer that the engine calls.
func CodePointer[F any](function F) uintptr { return *(*uintptr)(unsafe.Pointer(&function)) }

// FunctionAt undoes CodePointer.
func FunctionAt[F any](pointer uintptr) F { return *(*F)(unsafe.Pointer(&pointer)) }
