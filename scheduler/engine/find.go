package engine

import (
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

//go:linkname denseElements modernc.org/libquickjs._js_get_fast_array
func denseElements(tls *libc.TLS, ctx uintptr, array rawValue, elements, count uintptr) int32

// LastPlace gives the last index in an array of an object, or of one that has it as its own property of some name.
// It gives -1 if there is none, or if the array has holes.
func (v Value) LastPlace(object Value, name string) int {
	type dense struct {
		elements uintptr
		count    uint32
	}
	vm := object.vm
	array := output[dense](vm, func(out uintptr) {
		denseElements(vm.tls, vm.ctx, v.raw(), out, out+unsafe.Offsetof(dense{}.count))
	})
	var shape, offset uintptr // of the latest item, and 1 more than where its property is, or 0
	items := view[rawValue](array.elements, int(array.count))
	for i := len(items) - 1; i >= 0; i-- {
		if object.isAt(&items[i]) {
			return i
		}
		if name == "" || items[i].Ftag != qjs.EJS_TAG_OBJECT {
			continue
		}
		item := at[qjs.TJSObject](uintptr(items[i].Fu.Fuint641))
		if item.Fshape != shape {
			shape, offset = item.Fshape, 0
			if _, own := vm.borrow(items[i]).slot(vm.atom(name)); own != nil {
				offset = uintptr(unsafe.Pointer(own)) - item.Fprop + 1
			}
		}
		if offset != 0 && object.isAt(at[rawValue](item.Fprop+offset-1)) {
			return i
		}
	}
	return -1
}

func (v Value) isAt(raw *rawValue) bool { return raw.Fu.Fuint641 == v.bits && raw.Ftag == v.rawTag() }
