package engine

import (
	"iter"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

type rawValue = qjs.TJSValue

const valueSize = unsafe.Sizeof(rawValue{})

// Short names for what the whole package uses.

func at[T any](address uintptr) *T                { return layout.At[T](address) }
func view[T any](address uintptr, length int) []T { return layout.View[T](address, length) }
func codePointer[F any](function F) uintptr       { return layout.CodePointer(function) }
func functionAt[F any](pointer uintptr) F         { return layout.FunctionAt[F](pointer) }
func payload[T any](object Value) *T              { return layout.Payload[T](object.address()) }
func retain(raw rawValue) rawValue                { return layout.Retain(raw) }
func rawOf(tag int64, bits uint64) rawValue       { return layout.RawOf(tag, bits) }
func addressOf(raw rawValue) uintptr              { return layout.AddressOf(raw) }

// gcTypeOffset is how many bytes before an allocation the engine keeps its type.
const gcTypeOffset = 5

func (vm *VM) release(raw rawValue) {
	switch count := layout.RefCount(raw); {
	case count == nil:
	case *count > 1:
		*count--
	default:
		qjs.XFreeValue(vm.tls, vm.ctx, raw)
	}
}

// opaqueOf is the pointer that an object keeps for its class.
func opaqueOf(raw rawValue) uintptr { return at[qjs.TJSObject](addressOf(raw)).Fu.Fopaque }

// withText lends text to the engine as a NUL-terminated string.
func (vm *VM) withText(text string, use func(address uintptr)) {
	size := len(text) + 1
	address := vm.tls.Alloc(size)
	defer vm.tls.Free(size)
	buffer := view[byte](address, size)
	buffer[copy(buffer, text)] = 0
	use(address)
}

// withValues lends values to the engine as an array.
func (vm *VM) withValues(values []Value, use func(count int32, address uintptr)) {
	size := max(1, len(values)) * int(valueSize)
	address := vm.tls.Alloc(size)
	defer vm.tls.Free(size)
	array := view[rawValue](address, len(values))
	for i, value := range values {
		array[i] = value.raw()
	}
	use(int32(len(values)), address)
}

// output calls an engine function that fills in a T, and returns that.
func output[T any](vm *VM, fill func(address uintptr)) T {
	var zero T
	size := int(unsafe.Sizeof(zero))
	address := vm.tls.Alloc(size)
	defer vm.tls.Free(size)
	*at[T](address) = zero
	fill(address)
	return *at[T](address)
}

func (vm *VM) atomName(atom qjs.TJSAtom) string {
	name, known := vm.atomNames[atom]
	if !known && atom != 0 {
		vm.Scope(func() { name = vm.own(qjs.XJS_AtomToString(vm.tls, vm.ctx, atom)).String() })
		vm.atomNames[qjs.XJS_DupAtom(vm.tls, vm.ctx, atom)] = name
	}
	return name
}

// builtin is the signature of the engine's own functions and constructors.
type builtin = func(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue

// classCall is the signature of the function that calls an object of some class.
type classCall = func(tls *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr,
	flags int32) rawValue

func (v Value) native() *layout.Native { return payload[layout.Native](v) }

// intercept replaces the code behind a built-in function, unseen by programs, and returns the old code.
func intercept(builtin Value, code uintptr) (original uintptr) {
	function := builtin.native()
	original, function.Code = function.Code, code
	return original
}

func nextLink(link uintptr) uintptr { return at[qjs.Tlist_head](link).Fnext }

// links walks one of the engine's circular lists.
func links(head uintptr) iter.Seq[uintptr] {
	return func(yield func(uintptr) bool) {
		for link := nextLink(head); link != head && yield(link); {
			link = nextLink(link)
		}
	}
}
