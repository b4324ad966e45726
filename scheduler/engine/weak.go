package engine

import (
	"time"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/model"
)

// firstCollection is about the least computing after which V8 may have collected garbage. It does
// not while it is idle.
const firstCollection = time.Millisecond

// weakState makes weak references last as they do in V8: QuickJS would empty one as soon as nothing
// else refers to its target. When V8 would is not modelled, so a run that could tell is stopped.
type weakState struct {
	newRef, deref, newRegistry builtin

	held     []Value       // the targets that no collection can have reached
	watching bool          // the program has a WeakRef or a FinalizationRegistry
	began    time.Duration // the VM's Work when it made the first
	wait     time.Duration // the work from then until the next collection
}

func (vm *VM) installWeakReferences() {
	w, refs := &vm.weak, vm.Global().Get("WeakRef")
	w.newRef = functionAt[builtin](intercept(refs, codePointer(constructWeakRef)))
	w.deref = functionAt[builtin](intercept(refs.Get("prototype").Get("deref"), codePointer(deref)))
	w.newRegistry = functionAt[builtin](intercept(vm.Global().Get("FinalizationRegistry"), codePointer(constructRegistry)))
}

// watchGarbage reports whether the program's own code called the running built-in. For a library,
// which must work either way, nothing is ever collected.
func (vm *VM) watchGarbage() bool {
	caller := vm.Top().Caller()
	if !caller.Valid() {
		return false
	}
	if unit := vm.UnitOf(caller.Code().Script()); unit == nil || unit.Library {
		return false
	}
	if w := &vm.weak; !w.watching {
		w.watching, w.began, w.wait = true, vm.Work(), firstCollection
	}
	return true
}

func constructWeakRef(tls *libc.TLS, ctx uintptr, newTarget rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	target := vm.borrow(*at[rawValue](args)).Keep()
	if vm.watchGarbage() {
		vm.weak.held = append(vm.weak.held, target)
	}
	return vm.weak.newRef(tls, ctx, newTarget, count, args)
}

func deref(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	result := vm.weak.deref(tls, ctx, this, count, args)
	w, target := &vm.weak, vm.borrow(result)
	if target.IsUndefined() {
		vm.hooks.Unmodelled(model.NewFact("unmodelled.weak-ref"))
	}
	if n := len(w.held); result.Ftag != qjs.EJS_TAG_EXCEPTION && w.watching && (n == 0 || w.held[n-1] != target) {
		w.held = append(w.held, target.Keep())
	}
	return result
}

func constructRegistry(tls *libc.TLS, ctx uintptr, newTarget rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	if !vm.borrow(*at[rawValue](args)).IsFunction() {
		return vm.weak.newRegistry(tls, ctx, newTarget, count, args)
	}
	watched := vm.watchGarbage()
	return vm.answer(func() (registry Value) {
		cleanUp := vm.Function("cleanUp", Action(func(Call) {
			if watched {
				vm.hooks.Unmodelled(model.NewFact("unmodelled.finalization"))
			}
		}))
		var raw rawValue
		vm.withValues([]Value{cleanUp}, func(count int32, args uintptr) {
			raw = vm.weak.newRegistry(tls, ctx, newTarget, count, args)
		})
		return vm.own(raw)
	})
}

// BetweenTasks must be called when no JavaScript is running and no microtask is queued.
func (vm *VM) BetweenTasks() {
	w := &vm.weak
	if !w.watching || vm.Work()-w.began < w.wait {
		return
	}
	w.wait = 2 * (vm.Work() - w.began) // so that a long run has few collections
	for _, target := range w.held {
		target.Release()
	}
	w.held = nil
	qjs.XJS_RunGC(vm.tls, vm.rt)
}
