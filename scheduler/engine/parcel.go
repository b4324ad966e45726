package engine

import (
	"slices"
	"unsafe"

	qjs "modernc.org/libquickjs"
)

// Parcel is a flat list of values on its way from one VM to another with the same SharedMemory.
type Parcel struct {
	items []any
	// Size is about how many bytes it takes.
	Size int
}

type sharedBlock struct {
	address uintptr
	length  int
}

type wrapped struct{ data any }

// Pack copies an array of buffers, objects from Wrap, and primitives other than symbols and BigInts.
func Pack(list Value) (p Parcel) {
	for _, v := range list.Items() {
		var item any
		switch {
		case v.IsString():
			text := v.String()
			item, p.Size = text, p.Size+len(text)
		case !v.IsObject():
			item = Value{bits: v.bits, tag: v.tag}
		case v.Kind() == KindArrayBuffer:
			item, p.Size = slices.Clone(v.Bytes()), p.Size+len(v.Bytes())
		case v.Kind() == KindSharedArrayBuffer:
			buffer := at[qjs.TJSArrayBuffer](opaqueOf(v.raw()))
			holdShared(nil, 0, buffer.Fdata)
			item = sharedBlock{buffer.Fdata, int(buffer.Fbyte_length)}
		default:
			data, _ := Unwrap[any](v)
			item = wrapped{data}
		}
		p.items, p.Size = append(p.items, item), p.Size+int(unsafe.Sizeof(item)+unsafe.Sizeof(v))
	}
	return p
}

// Unpack gives the array that was packed. It may be called once for each Parcel.
func (vm *VM) Unpack(p Parcel) Value {
	list := vm.Array()
	for i, item := range p.items {
		vm.Scope(func() { list.DefineKey(Int(i), vm.unpackItem(item)) })
	}
	return list
}

func (vm *VM) unpackItem(item any) Value {
	switch item := item.(type) {
	case string:
		return vm.String(item)
	case []byte:
		return vm.ArrayBuffer(item)
	case sharedBlock:
		defer releaseShared(nil, uintptr(unsafe.Pointer(vm)), item.address)
		return vm.own(qjs.XJS_NewArrayBuffer(vm.tls, vm.ctx, item.address, qjs.Tsize_t(item.length), 0, 0, 1))
	case wrapped:
		return vm.Wrap(Null(), item.data)
	}
	value, _ := item.(Value)
	return value
}
