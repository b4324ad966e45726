package engine

import (
	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// PromiseID stands for a promise until it is freed, after which another may take the same ID.
type PromiseID uintptr

// PromiseState is one of a promise's three states.
type PromiseState int32

// The states.
const (
	Pending   PromiseState = qjs.EJS_PROMISE_PENDING
	Fulfilled PromiseState = qjs.EJS_PROMISE_FULFILLED
	Rejected  PromiseState = qjs.EJS_PROMISE_REJECTED
)

func (s PromiseState) String() string { return [...]string{"pending", "fulfilled", "rejected"}[s] }

// NewPromise makes a pending promise and the two functions that settle it.
func (vm *VM) NewPromise() (promise, resolve, reject Value) {
	functions := output[[2]rawValue](vm, func(functions uintptr) {
		promise = vm.own(qjs.XJS_NewPromiseCapability(vm.tls, vm.ctx, functions))
	})
	return promise, vm.own(functions[0]), vm.own(functions[1])
}

// IsPromise reports whether v is a native promise.
func (v Value) IsPromise() bool { return v.class() == qjs.EJS_CLASS_PROMISE }

// PromiseID identifies a promise.
func (v Value) PromiseID() PromiseID { return PromiseID(v.address()) }

func (v Value) promise() *qjs.TJSPromiseData { return at[qjs.TJSPromiseData](opaqueOf(v.raw())) }

// PromiseState gives a promise's state, and its value or reason.
func (v Value) PromiseState() (PromiseState, Value) {
	return PromiseState(v.promise().Fpromise_state), v.vm.borrow(v.promise().Fpromise_result)
}

// PromiseHooks report what promises do. They change no order. All must be set, and none may run
// JavaScript.
type PromiseHooks struct {
	// Then is called after then, which catch, finally and the combinators also use, with the
	// promise that it was called on and the one that it returns.
	// The source is 0 if the reaction cannot be traced to that one, as a subclass wraps its resolve.
	Then func(source, derived PromiseID)
	// Settled is called after a promise's resolve or reject function.
	Settled func(PromiseID)
	// Started is called when a call of an async function returns its promise.
	Started func(result PromiseID, body Code)
	// Requested is called when next, return or throw of an async generator returns its promise.
	// The job is the zero Job unless the generator has paused on its way to this result.
	Requested func(result PromiseID, next Job)
	// Freed is called just before a promise is freed.
	Freed func(promise Value)
}

// promiseWatch holds the hooks and the engine functions that they stand in front of.
type promiseWatch struct {
	PromiseHooks
	shortcuts   shortcuts
	builtinThen Value
	then        builtin
	settle      classCall
	start       classCall
	request     func(*libc.TLS, uintptr, rawValue, int32, uintptr, int32) rawValue
	free        func(*libc.TLS, uintptr, rawValue)
	lastSeenJob uintptr
	newest      Value // marks where NewPromises has got to
}

// WatchPromises installs the hooks, once. Until then promises run at the engine's full speed.
func (vm *VM) WatchPromises(hooks PromiseHooks) {
	w := &vm.promises
	if w.then != nil {
		return
	}
	w.PromiseHooks = hooks
	w.then = functionAt[builtin](intercept(w.builtinThen, codePointer(watchThen)))
	w.settle = functionAt[classCall](vm.class(qjs.EJS_CLASS_PROMISE_RESOLVE_FUNCTION).Fcall)
	vm.class(qjs.EJS_CLASS_PROMISE_RESOLVE_FUNCTION).Fcall = codePointer(watchSettle)
	vm.class(qjs.EJS_CLASS_PROMISE_REJECT_FUNCTION).Fcall = codePointer(watchSettle)
	w.start = functionAt[classCall](vm.class(qjs.EJS_CLASS_ASYNC_FUNCTION).Fcall)
	vm.class(qjs.EJS_CLASS_ASYNC_FUNCTION).Fcall = codePointer(watchStart)
	w.free = functionAt[func(*libc.TLS, uintptr, rawValue)](vm.class(qjs.EJS_CLASS_PROMISE).Ffinalizer)
	vm.class(qjs.EJS_CLASS_PROMISE).Ffinalizer = codePointer(watchFree)

	generators := vm.own(qjs.XJS_GetClassProto(vm.tls, vm.ctx, qjs.EJS_CLASS_ASYNC_GENERATOR))
	for _, name := range []string{"next", "return", "throw"} {
		if method := generators.Get(name); method.class() == qjs.EJS_CLASS_C_FUNCTION {
			original := intercept(method, codePointer(watchRequest))
			w.request = functionAt[func(*libc.TLS, uintptr, rawValue, int32, uintptr, int32) rawValue](original)
		}
	}
}

// rememberThen finds the engine's then before a program can replace it.
func (vm *VM) rememberThen() {
	vm.promises.builtinThen = vm.borrow(vm.context().Fpromise_ctor).Get("prototype").Get("then").Keep()
	vm.installShortcuts()
}

func watchThen(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	result := vm.promises.then(tls, ctx, this, count, args)
	if derived := vm.borrow(result); derived.IsPromise() {
		var source PromiseID
		if promise := vm.borrow(this); vm.latestReaction(promise).Promise == derived.PromiseID() {
			source = promise.PromiseID()
		}
		vm.promises.Then(source, derived.PromiseID())
	}
	return result
}

func watchSettle(tls *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr, flags int32) rawValue {
	vm := vmOf(ctx)
	promise := vm.borrow(function).settles()
	result := vm.promises.settle(tls, ctx, function, this, count, args, flags)
	vm.promises.Settled(promise)
	return result
}

func watchStart(tls *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr, flags int32) rawValue {
	vm := vmOf(ctx)
	result := vm.promises.start(tls, ctx, function, this, count, args, flags)
	if promise := vm.borrow(result); promise.IsPromise() {
		vm.promises.Started(promise.PromiseID(), vm.borrow(function).Code())
	}
	return result
}

func watchRequest(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr, kind int32) rawValue {
	vm := vmOf(ctx)
	result := vm.promises.request(tls, ctx, this, count, args, kind)
	if promise := vm.borrow(result); promise.IsPromise() {
		var next Job
		if generator := vm.borrow(this); generator.class() == qjs.EJS_CLASS_ASYNC_GENERATOR {
			if job := vm.GeneratorJob(generator); job.Promise == promise.PromiseID() {
				next = job
			}
		}
		vm.promises.Requested(promise.PromiseID(), next)
	}
	return result
}

func watchFree(tls *libc.TLS, rt uintptr, promise rawValue) {
	vm := vmOfRuntime(rt)
	if opaqueOf(promise) != 0 {
		vm.promises.Freed(vm.borrow(promise))
	}
	vm.promises.free(tls, rt, promise)
}

// SettlerName is "resolve" or "reject" for a promise's function of that job, and otherwise empty.
func (v Value) SettlerName() string {
	switch v.class() {
	case qjs.EJS_CLASS_PROMISE_RESOLVE_FUNCTION:
		return "resolve"
	case qjs.EJS_CLASS_PROMISE_REJECT_FUNCTION:
		return "reject"
	}
	return ""
}

// settles gives the promise that a resolve or reject function settles, and 0 for any other function.
// In a reaction, a promise may stand in for its own.
func (v Value) settles() PromiseID {
	class := v.class()
	if class == qjs.EJS_CLASS_PROMISE {
		return v.PromiseID()
	}
	if class != qjs.EJS_CLASS_PROMISE_RESOLVE_FUNCTION && class != qjs.EJS_CLASS_PROMISE_REJECT_FUNCTION {
		return 0
	}
	if data := opaqueOf(v.raw()); data != 0 {
		return PromiseID(addressOf(at[qjs.TJSPromiseFunctionData](data).Fpromise))
	}
	return 0
}
