package engine

import (
	"iter"
	"unsafe"

	qjs "modernc.org/libquickjs"
)

// FreeingCycles reports whether the collector is at work, so that any object may be half freed.
func (vm *VM) FreeingCycles() bool {
	// The phase is a bit field, whose generated name differs between platforms. It follows this list.
	phase := vm.rt + unsafe.Offsetof(qjs.TJSRuntime{}.Ftmp_obj_list) + unsafe.Sizeof(qjs.Tlist_head{})
	return *at[uint8](phase) == qjs.EJS_GC_PHASE_REMOVE_CYCLES
}

func (vm *VM) objectList() uintptr { return vm.rt + unsafe.Offsetof(qjs.TJSRuntime{}.Fgc_obj_list) }

// Promises lists every promise that has not been freed. Nothing may be allocated meanwhile.
func (vm *VM) Promises() iter.Seq[Value] { return vm.promisesAfter(vm.objectList()) }

// NewPromises is Promises for those made since the last call, and perhaps some older ones that the
// collector has moved. The engine has no hook for this, but it lists objects in order of creation,
// so an object of ours can mark the place.
func (vm *VM) NewPromises() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !vm.promises.newest.IsObject() {
			vm.promisesAfter(vm.objectList())(yield)
			vm.Scope(func() { vm.promises.newest = vm.Object().Keep() })
			return
		}
		mark := vm.promises.newest.address()
		vm.promisesAfter(mark)(yield)
		moveToEnd(mark, vm.objectList())
	}
}

func moveToEnd(link, list uintptr) {
	join := func(a, b uintptr) { at[qjs.Tlist_head](a).Fnext, at[qjs.Tlist_head](b).Fprev = b, a }
	join(at[qjs.Tlist_head](link).Fprev, nextLink(link))
	join(at[qjs.Tlist_head](list).Fprev, link)
	join(link, list)
}

// ResultOf finds the promise that a frame works towards, if that is paused at an await. It may look
// through every object.
func (vm *VM) ResultOf(frame Frame) (result PromiseID, paused bool) {
	for entry := range links(vm.jobList()) {
		if job := vm.describeJob(entry); job.Paused == frame {
			return job.Promise, true
		}
	}
	for promise := range vm.Promises() {
		for job := range promise.Waiters() {
			if job.Paused == frame {
				return job.Promise, true
			}
		}
	}
	return 0, false
}

func (vm *VM) promisesAfter(start uintptr) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		const typeBits = 0x7f
		for link := nextLink(start); link != vm.objectList(); link = nextLink(link) {
			if *at[uint8](link - gcTypeOffset)&typeBits != qjs.EJS_GC_OBJ_TYPE_JS_OBJECT {
				continue
			}
			object := vm.borrow(rawOf(qjs.EJS_TAG_OBJECT, uint64(link)))
			if object.IsPromise() && opaqueOf(object.raw()) != 0 && !yield(object) {
				return
			}
		}
	}
}
