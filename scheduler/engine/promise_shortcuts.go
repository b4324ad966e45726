package engine

import (
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// The engine makes each promise as the language spells it out: by constructing it with an executor. Where no program
// could tell, then, Promise.resolve, async calls and await go without that. They queue the same jobs, at the same cost.

//go:linkname addReactions modernc.org/libquickjs._perform_promise_then
func addReactions(tls *libc.TLS, ctx uintptr, promise rawValue, handlers, settlers uintptr) int32

//go:linkname reactionJob modernc.org/libquickjs._promise_reaction_job
func reactionJob(tls *libc.TLS, ctx uintptr, count int32, args uintptr) rawValue

//go:linkname settledPromise modernc.org/libquickjs._js_promise_resolve
func settledPromise(tls *libc.TLS, ctx uintptr, class rawValue, count int32, args uintptr, rejected int32) rawValue

//go:linkname newAsyncCall modernc.org/libquickjs._async_func_init
func newAsyncCall(tls *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr) uintptr

//go:linkname runAsyncCall modernc.org/libquickjs._async_func_resume
func runAsyncCall(tls *libc.TLS, ctx, call uintptr) rawValue

//go:linkname releaseAsyncCall modernc.org/libquickjs._async_func_free
func releaseAsyncCall(tls *libc.TLS, rt, call uintptr)

//go:linkname newResumers modernc.org/libquickjs._js_async_function_resolve_create
func newResumers(tls *libc.TLS, ctx, call, pair uintptr) int32

// shortcuts holds what the quick ways need. All but then is found when the first promise is made.
type shortcuts struct {
	then builtin // the engine's own

	promiseShape, settlerShape uintptr
	settlerProperties          uintptr // a length and a name
	speciesGetter              uintptr
	constructorCost            cost
	buffer                     *[reactionArguments]rawValue // for a call that reads it before any script can run
}

func (vm *VM) installShortcuts() {
	s, class := &vm.promises.shortcuts, vm.borrow(vm.context().Fpromise_ctor)
	s.then = functionAt[builtin](intercept(vm.promises.builtinThen, codePointer(quickThen)))
	intercept(class.Get("resolve"), codePointer(quickResolve))
	_, species := class.slot(qjs.EJS_ATOM_Symbol_species)
	s.speciesGetter = addressOf(retain(rawOf(qjs.EJS_TAG_OBJECT, species.Fu.Fuint641)))
	vm.class(qjs.EJS_CLASS_ASYNC_FUNCTION).Fcall = codePointer(callAsync)
	vm.class(qjs.EJS_CLASS_ASYNC_FUNCTION_RESOLVE).Fcall = codePointer(resumeAsync)
	vm.class(qjs.EJS_CLASS_ASYNC_FUNCTION_REJECT).Fcall = codePointer(resumeAsync)
}

func (vm *VM) shortcuts() *shortcuts {
	s := &vm.promises.shortcuts
	if s.buffer == nil {
		s.buffer = at[[reactionArguments]rawValue](qjs.Xjs_malloc(vm.tls, vm.ctx, qjs.Tsize_t(unsafe.Sizeof(*s.buffer))))
		s.constructorCost = priceOf("Promise").fixed
		vm.Scope(func() {
			settler := vm.own(qjs.XJS_NewObjectProto(vm.tls, vm.ctx, vm.context().Ffunction_proto)).Keep()
			settler.define(qjs.EJS_ATOM_length, Int(1), qjs.MJS_PROP_CONFIGURABLE)
			settler.define(qjs.EJS_ATOM_name, vm.String(""), qjs.MJS_PROP_CONFIGURABLE)
			promise := vm.own(qjs.XJS_NewObjectClass(vm.tls, vm.ctx, qjs.EJS_CLASS_PROMISE))
			plain := vm.own(qjs.XJS_NewObjectProto(vm.tls, vm.ctx, rawOf(qjs.EJS_TAG_OBJECT, uint64(promise.shape().Fproto)))).Keep()
			s.promiseShape = at[qjs.TJSObject](plain.address()).Fshape
			s.settlerShape, s.settlerProperties = at[qjs.TJSObject](settler.address()).Fshape, at[qjs.TJSObject](settler.address()).Fprop
		})
	}
	return s
}

// lend puts values in the buffer.
func (s *shortcuts) lend(values ...rawValue) uintptr {
	copy(s.buffer[:], values)
	return uintptr(unsafe.Pointer(s.buffer))
}

// allocate gives a T of the engine's to fill in. Running out of memory is a panic.
func allocate[T any](vm *VM) (*T, uintptr) {
	var zero T
	address := qjs.Xjs_malloc(vm.tls, vm.ctx, qjs.Tsize_t(unsafe.Sizeof(zero)))
	return at[T](address), address
}

func (vm *VM) newBarePromise(state PromiseState, result rawValue) rawValue {
	promise := objectOfShape(vm.tls, vm.ctx, retainShape(vm.tls, vm.shortcuts().promiseShape), qjs.EJS_CLASS_PROMISE, 0)
	data, address := allocate[qjs.TJSPromiseData](vm)
	*data = qjs.TJSPromiseData{Fpromise_state: qjs.TJSPromiseStateEnum(state), Fpromise_result: result}
	for i := range data.Fpromise_reactions {
		list := &data.Fpromise_reactions[i]
		list.Fprev, list.Fnext = uintptr(unsafe.Pointer(list)), uintptr(unsafe.Pointer(list))
	}
	at[qjs.TJSObject](addressOf(promise)).Fu.Fopaque = address
	return promise
}

// newSettlers makes a promise's resolve and reject.
func (vm *VM) newSettlers(promise rawValue) (settlers [2]rawValue) {
	s := vm.shortcuts()
	settled, shared := allocate[qjs.TJSPromiseFunctionDataResolved](vm)
	*settled = qjs.TJSPromiseFunctionDataResolved{Fref_count: int32(len(settlers))}
	for i, class := range [...]qjs.TJSClassID{qjs.EJS_CLASS_PROMISE_RESOLVE_FUNCTION, qjs.EJS_CLASS_PROMISE_REJECT_FUNCTION} {
		retain(view[rawValue](s.settlerProperties, 2)[1])
		settlers[i] = objectOfShape(vm.tls, vm.ctx, retainShape(vm.tls, s.settlerShape), class, s.settlerProperties)
		data, address := allocate[qjs.TJSPromiseFunctionData](vm)
		*data = qjs.TJSPromiseFunctionData{Fpromise: retain(promise), Fpresolved: shared}
		at[qjs.TJSObject](addressOf(settlers[i])).Fu.Fopaque = address
	}
	return settlers
}

// isPlainPromise reports whether a value is a promise whose constructor, and that one's species, is Promise.
func (vm *VM) isPlainPromise(value Value) bool {
	s, class := vm.shortcuts(), vm.context().Fpromise_ctor
	if !value.IsPromise() || at[qjs.TJSObject](value.address()).Fshape != s.promiseShape {
		return false
	}
	flags, constructor := vm.borrow(rawOf(qjs.EJS_TAG_OBJECT, uint64(value.shape().Fproto))).slot(qjs.EJS_ATOM_constructor)
	if constructor == nil || flags&qjs.MJS_PROP_TMASK != qjs.MJS_PROP_NORMAL || *constructor != class {
		return false
	}
	flags, species := vm.borrow(class).slot(qjs.EJS_ATOM_Symbol_species)
	return species != nil && flags&qjs.MJS_PROP_TMASK == qjs.MJS_PROP_GETSET && addressOf(*species) == s.speciesGetter
}

func quickThen(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	s := vm.shortcuts()
	if !vm.isPlainPromise(vm.borrow(this)) {
		return s.then(tls, ctx, this, count, args)
	}
	vm.meter.spent += s.constructorCost
	derived := vm.newBarePromise(Pending, Undefined.raw())
	addReactions(tls, ctx, this, args, s.lend(derived, Undefined.raw()))
	return derived
}

// completeJob gives a job its settlers, if quickThen left the promise itself in their place. A long chain would
// otherwise hold two functions for each link.
func (vm *VM) completeJob(entry uintptr) {
	if args := jobArguments(entry); len(args) == reactionArguments && vm.borrow(args[reactionResolve]).IsPromise() {
		promise := args[reactionResolve]
		settlers := vm.newSettlers(promise)
		copy(args, settlers[:])
		vm.release(promise)
	}
}

func quickResolve(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr, rejected int32) rawValue {
	vm, value := vmOf(ctx), *at[rawValue](args)
	if this != vm.context().Fpromise_ctor || value.Ftag == qjs.EJS_TAG_OBJECT {
		return settledPromise(tls, ctx, this, count, args, rejected)
	}
	vm.meter.spent += vm.shortcuts().constructorCost
	return vm.newBarePromise(Fulfilled, retain(value))
}

func callAsync(tls *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr, _ int32) rawValue {
	vm, call := vmOf(ctx), newAsyncCall(tls, ctx, function, this, count, args)
	result := vm.newBarePromise(Pending, Undefined.raw())
	at[qjs.TJSAsyncFunctionState](call).Fresolving_funcs = vm.newSettlers(result)
	vm.continueAsync(call, Undefined)
	releaseAsyncCall(tls, vm.rt, call)
	return result
}

// resumeAsync is the handler of an await, for either outcome.
func resumeAsync(tls *libc.TLS, ctx uintptr, function, _ rawValue, _ int32, args uintptr, _ int32) rawValue {
	vm, call, outcome := vmOf(ctx), opaqueOf(function), retain(*at[rawValue](args))
	state, resumer := at[qjs.TJSAsyncFunctionState](call), vm.borrow(function)
	if resumer.class() == qjs.EJS_CLASS_ASYNC_FUNCTION_REJECT {
		state.Fthrow_flag, resumer = 1, Undefined
		qjs.XJS_Throw(tls, ctx, outcome)
	} else {
		state.Fthrow_flag, *at[rawValue](state.Fframe.Fcur_sp - valueSize) = 0, outcome
	}
	vm.continueAsync(call, resumer)
	return Undefined.raw()
}

// continueAsync runs an async call to its next await or its end. It may have a handler that resumes it already.
func (vm *VM) continueAsync(call uintptr, resumer Value) {
	const resolve, reject = 0, 1
	state, result := at[qjs.TJSAsyncFunctionState](call), runAsyncCall(vm.tls, vm.ctx, call)
	for state.Fis_completed == 0 {
		top := at[rawValue](state.Fframe.Fcur_sp - valueSize)
		operand := *top
		*top = Undefined.raw()
		waits := vm.await(call, operand, resumer)
		if vm.release(operand); waits {
			return
		}
		state.Fthrow_flag = 1
		result = runAsyncCall(vm.tls, vm.ctx, call)
	}
	settler := state.Fresolving_funcs[resolve]
	if result.Ftag == qjs.EJS_TAG_EXCEPTION {
		settler, result = state.Fresolving_funcs[reject], qjs.XJS_GetException(vm.tls, vm.ctx)
	}
	vm.withValues([]Value{vm.borrow(result)}, func(count int32, args uintptr) {
		vm.release(qjs.XJS_Call(vm.tls, vm.ctx, settler, Undefined.raw(), count, args))
	})
	vm.release(result)
}

// await reports false if looking at the operand threw.
func (vm *VM) await(call uintptr, operand rawValue, resumer Value) bool {
	s, none := vm.shortcuts(), Undefined.raw()
	var promise rawValue
	switch {
	case operand.Ftag == qjs.EJS_TAG_OBJECT:
		vm.withValues([]Value{vm.borrow(operand)}, func(count int32, args uintptr) {
			promise = settledPromise(vm.tls, vm.ctx, vm.context().Fpromise_ctor, count, args, 0)
		})
		if promise.Ftag == qjs.EJS_TAG_EXCEPTION {
			return false
		}
	case resumer.IsObject():
		vm.meter.spent += s.constructorCost
		args := s.lend(none, none, resumer.raw(), Bool(false).raw(), operand)
		qjs.XJS_EnqueueJob(vm.tls, vm.ctx, codePointer(reactionJob), reactionArguments, args)
		return true
	default:
		vm.meter.spent += s.constructorCost
		promise = vm.newBarePromise(Fulfilled, retain(operand))
	}
	resumers := s.lend(none, none, none, none) // and then no settlers
	newResumers(vm.tls, vm.ctx, call, resumers)
	handlers := [2]rawValue(s.buffer[:])
	addReactions(vm.tls, vm.ctx, promise, resumers, resumers+2*valueSize)
	vm.release(promise)
	vm.release(handlers[0])
	vm.release(handlers[1])
	return true
}
