package engine

import (
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// The classes that evtui adds to the engine's.
const (
	classFunction = qjs.EJS_CLASS_INIT_COUNT + iota
	classData
	classResolver
	classProbe
)

// Func is a JavaScript function written in Go.
type Func func(Call) Value

// Action makes a Func that returns undefined.
func Action(do func(Call)) Func {
	return func(c Call) Value {
		do(c)
		return Undefined
	}
}

// Call is one call of a Func.
type Call struct {
	This Value // new.target, when Constructing
	// Constructing is set for a call with `new`.
	Constructing bool

	vm   *VM
	args []rawValue
}

// Len is the number of arguments.
func (c Call) Len() int { return len(c.args) }

// Arg gives an argument, or undefined.
func (c Call) Arg(i int) Value {
	if i >= len(c.args) {
		return Undefined
	}
	return c.vm.borrow(c.args[i])
}

// Args gives the arguments from the i-th on.
func (c Call) Args(from int) []Value {
	if from >= len(c.args) {
		return nil
	}
	args := make([]Value, len(c.args)-from)
	for i := range args {
		args[i] = c.Arg(from + i)
	}
	return args
}

// Function makes a function.
func (vm *VM) Function(name string, f Func) Value {
	function := vm.attach(vm.borrow(vm.context().Ffunction_proto), classFunction, f)
	function.define(qjs.EJS_ATOM_length, Int(0), qjs.MJS_PROP_CONFIGURABLE)
	function.define(qjs.EJS_ATOM_name, vm.String(name), qjs.MJS_PROP_CONFIGURABLE)
	return function
}

// Class makes a constructor and its empty prototype. The Func must return the new object.
func (vm *VM) Class(name string, construct Func) (constructor, prototype Value) {
	constructor, prototype = vm.Function(name, construct), vm.Object()
	qjs.XJS_SetConstructorBit(vm.tls, vm.ctx, constructor.raw(), 1)
	constructor.DefineHidden("prototype", prototype)
	prototype.DefineHidden("constructor", constructor)
	return constructor, prototype
}

// Wrap makes an object that carries Go data, for Unwrap to find.
func (vm *VM) Wrap(prototype Value, data any) Value { return vm.attach(prototype, classData, data) }

// Unwrap gives the data of an object from Wrap, if it is a T.
func Unwrap[T any](v Value) (data T, ok bool) {
	if v.class() == classData {
		data, ok = v.vm.attached.values[opaqueOf(v.raw())].(T)
	}
	return data, ok
}

// attachments holds the Go values that JavaScript objects refer to, by index.
type attachments struct {
	values []any
	free   []uintptr
}

func (vm *VM) attach(prototype Value, class qjs.TJSClassID, data any) Value {
	return vm.attachTo(vm.own(qjs.XJS_NewObjectProtoClass(vm.tls, vm.ctx, prototype.raw(), class)), data)
}

func (vm *VM) attachTo(object Value, data any) Value {
	a := &vm.attached
	index := uintptr(len(a.values))
	if n := len(a.free); n > 0 {
		index, a.free = a.free[n-1], a.free[:n-1]
		a.values[index] = data
	} else {
		a.values = append(a.values, data)
	}
	qjs.XJS_SetOpaque(vm.tls, object.raw(), index)
	return object
}

func detach(_ *libc.TLS, rt uintptr, object rawValue) {
	a := &vmOfRuntime(rt).attached
	a.values[opaqueOf(object)] = nil
	a.free = append(a.free, opaqueOf(object))
}

func callFunction(_ *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr, flags int32) rawValue {
	vm := vmOf(ctx)
	f, _ := vm.attached.values[opaqueOf(function)].(Func)
	call := Call{vm.borrow(this), flags&qjs.MJS_CALL_FLAG_CONSTRUCTOR != 0, vm, view[rawValue](args, int(count))}
	vm.meter.spent += hostPrice.of(call, Undefined)
	return vm.answer(func() Value { return f(call) })
}

// answer runs Go code that the engine called, and hands back its result or its exception.
func (vm *VM) answer(f func() Value) (result rawValue) {
	mark := len(vm.temporaries)
	defer func() {
		if vm.thrown != nil {
			_ = recover()
			thrown := vm.thrown.Value.raw()
			vm.thrown = nil
			vm.releaseFrom(mark)
			result = qjs.XJS_Throw(vm.tls, vm.ctx, thrown)
		}
	}()
	result = retain(f().raw())
	vm.releaseFrom(mark)
	return result
}

func (vm *VM) registerClasses() {
	vm.registerClass(classFunction, "Function",
		qjs.TJSClassDef{Ffinalizer: codePointer(detach), Fcall: codePointer(callFunction)}, nil)
	vm.registerClass(classData, "Object", qjs.TJSClassDef{Ffinalizer: codePointer(detach)}, nil)
	vm.registerClass(classResolver, "Object", qjs.TJSClassDef{Ffinalizer: codePointer(detach)},
		&qjs.TJSClassExoticMethods{Fget_own_property: codePointer(resolveProperty)})
	vm.registerClass(classProbe, "Function", qjs.TJSClassDef{Fcall: codePointer(onSkip)},
		&qjs.TJSClassExoticMethods{Fget_property: codePointer(onProbe)})
}

func (vm *VM) registerClass(id qjs.TJSClassID, name string, class qjs.TJSClassDef, exotic *qjs.TJSClassExoticMethods) {
	if exotic != nil {
		class.Fexotic = vm.exoticMethods(*exotic)
	}
	vm.withText(name, func(text uintptr) {
		class.Fclass_name = text
		output[qjs.TJSClassDef](vm, func(definition uintptr) {
			*at[qjs.TJSClassDef](definition) = class
			qjs.XJS_NewClass(vm.tls, vm.rt, id, definition)
		})
	})
}

// exoticMethods copies a table of property hooks into the engine's memory.
func (vm *VM) exoticMethods(methods qjs.TJSClassExoticMethods) uintptr {
	address := qjs.Xjs_malloc(vm.tls, vm.ctx, qjs.Tsize_t(unsafe.Sizeof(methods)))
	*at[qjs.TJSClassExoticMethods](address) = methods
	return address
}

// class gives the engine's table of functions for a class, which hooks may change.
func (vm *VM) class(id int) *qjs.TJSClass {
	return &view[qjs.TJSClass](vm.runtime().Fclass_array, id+1)[id]
}
