package engine

import (
	_ "unsafe" // for linkname

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// Objects with the same prototype and property names share a shape. The engine finds an object's
// next shape quickly only if another object has it, and otherwise builds it again.

//go:linkname retainShape modernc.org/libquickjs._js_dup_shape
func retainShape(tls *libc.TLS, shape uintptr) uintptr

//go:linkname objectOfShape modernc.org/libquickjs._JS_NewObjectFromShape
func objectOfShape(tls *libc.TLS, ctx, shape uintptr, class qjs.TJSClassID, values uintptr) rawValue

//go:linkname shapeEntries modernc.org/libquickjs._get_shape_prop
func shapeEntries(tls *libc.TLS, shape uintptr) uintptr

// keepCommonShapes holds the shapes that every new function and promise passes through.
func (vm *VM) keepCommonShapes() {
	keep := func(prototype rawValue) Value {
		return vm.own(qjs.XJS_NewObjectProto(vm.tls, vm.ctx, prototype)).Keep()
	}
	keep(vm.context().Ffunction_proto)
	keep(vm.context().Ffunction_proto).define(qjs.EJS_ATOM_length, Int(0), qjs.MJS_PROP_CONFIGURABLE)
	for _, class := range []qjs.TJSClassID{qjs.EJS_CLASS_OBJECT, qjs.EJS_CLASS_PROMISE} {
		keep(vm.own(qjs.XJS_GetClassProto(vm.tls, vm.ctx, class)).raw())
	}
}

// Layout makes many objects that have the same enumerable properties, each in one go.
type Layout struct{ sample Value }

// NewLayout makes a Layout, which lasts until the VM closes.
func (vm *VM) NewLayout(prototype Value, names ...string) *Layout {
	sample := vm.own(qjs.XJS_NewObjectProto(vm.tls, vm.ctx, prototype.raw())).Keep()
	for _, name := range names {
		sample.Define(name, Undefined)
	}
	return &Layout{sample}
}

// Wrap is VM.Wrap, with a value for each of the layout's names.
func (l *Layout) Wrap(data any, values ...Value) (object Value) {
	vm := l.sample.vm
	for _, value := range values {
		value.Keep() // for the object
	}
	vm.withValues(values, func(_ int32, array uintptr) {
		shape := retainShape(vm.tls, at[qjs.TJSObject](l.sample.address()).Fshape)
		object = vm.own(objectOfShape(vm.tls, vm.ctx, shape, classData, array))
	})
	return vm.attachTo(object, data)
}

// Copy makes an ordinary object with the prototype and the properties of another, private ones too, in one go.
// That must have had no property deleted or redefined, as it could not then share its shape.
func (v Value) Copy() Value {
	if v.class() != qjs.EJS_CLASS_OBJECT || v.shape().Fis_hashed == 0 {
		panic("the object cannot be copied")
	}
	vm, object := v.vm, at[qjs.TJSObject](v.address())
	entries := view[qjs.TJSShapeProperty](shapeEntries(vm.tls, object.Fshape), int(v.shape().Fprop_count))
	for i, value := range view[rawValue](object.Fprop, len(entries)) {
		const flagsShift = 26
		if entries[i].F__ccgo0>>flagsShift&qjs.MJS_PROP_TMASK != qjs.MJS_PROP_GETSET {
			retain(value)
			continue
		}
		for _, accessor := range view[uintptr](object.Fprop+uintptr(i)*valueSize, 2) {
			if accessor != 0 {
				retain(rawOf(qjs.EJS_TAG_OBJECT, uint64(accessor)))
			}
		}
	}
	return vm.own(objectOfShape(vm.tls, vm.ctx, retainShape(vm.tls, object.Fshape), qjs.EJS_CLASS_OBJECT, object.Fprop))
}
