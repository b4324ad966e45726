package engine

import (
	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/source"
)

// adopt makes the VM's built-ins behave as those of an engine other than today's V8.
func (vm *VM) adopt(quirks source.Quirks) {
	if vm.async.quirks == quirks {
		return
	}
	vm.async.quirks = quirks
	if quirks.SlowAwait {
		vm.slowAwait()
	}
	if quirks.QuickFinally {
		finally := vm.Global().Get("Promise").Get("prototype").Get("finally")
		vm.async.finally = functionAt[builtin](intercept(finally, codePointer(quickFinally)))
	}
	if quirks.QuickThenables {
		vm.watchAwaitWrappers()
	}
	if quirks.QuickMissingThrow {
		vm.throwAtOnceThroughPlainIterators()
	}
	if quirks.LeavesIteratorsOpen {
		vm.rethrowThroughPlainIterators()
	}
}

// slowAwait makes every await wrap its operand in a new promise, as engines did before 2019.
// The fast path compares the operand's constructor with the one replaced here, so it always misses.
func (vm *VM) slowAwait() {
	constructor := &vm.context().Fpromise_ctor
	*constructor = vm.borrow(*constructor).Method("bind").Keep().raw()
}

// quickFinally is JavaScriptCore's finally, which settles its result with no promise in between.
func quickFinally(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	promise, callback := vm.borrow(this), vm.borrow(*at[rawValue](args))
	if !promise.IsPromise() || !callback.IsFunction() {
		return vm.async.finally(tls, ctx, this, count, args)
	}
	return vm.answer(func() Value {
		result, resolve, reject := vm.NewPromise()
		promise.Method("then", vm.script("async").Method("finallyHandlers", callback, resolve, reject).Items()...)
		return result
	})
}

// rethrowThroughPlainIterators makes throw() on a yield* of a plain iterator that has no throw
// reject with its argument. Since 2025 it closes the iterator and raises a TypeError.
func (vm *VM) rethrowThroughPlainIterators() {
	vm.onMissingThrow(func(_, reason Value) Value {
		promise, _, reject := vm.NewPromise()
		vm.Call(reject, Undefined, reason)
		return promise
	})
}

// onMissingThrow sets what answers a throw() that a yield* passes to a plain iterator with no such method.
func (vm *VM) onMissingThrow(answer func(iterator, reason Value) Value) {
	wrappers := vm.own(qjs.XJS_GetClassProto(vm.tls, vm.ctx, qjs.EJS_CLASS_ASYNC_FROM_SYNC_ITERATOR))
	modern := wrappers.Get("throw").Keep()
	wrappers.DefineMethod("throw", func(c Call) Value {
		iterator := vm.borrow(at[qjs.TJSAsyncFromSyncIteratorData](opaqueOf(c.This.raw())).Fsync_iter)
		if !iterator.Get("throw").IsNullish() {
			return vm.Call(modern, c.This, c.Arg(0))
		}
		return answer(iterator, c.Arg(0))
	})
}

// leaveIteratorOpen drops the handler that closes a plain iterator when a promise that it gave to
// for await rejects, which is a rule of 2025. No other built-in handler of a rejection holds one value.
func (vm *VM) leaveIteratorOpen(reaction []rawValue) {
	handler, rejected := vm.borrow(reaction[reactionHandler]), vm.borrow(reaction[reactionRejected]).Bool()
	if rejected && handler.class() == qjs.EJS_CLASS_C_FUNCTION_DATA &&
		at[qjs.TJSCFunctionDataRecord](opaqueOf(reaction[reactionHandler])).Fdata_len == 1 {
		reaction[reactionHandler] = Undefined.raw()
		handler.Release()
	}
}
