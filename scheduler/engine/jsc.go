package engine

// The microtasks that JavaScriptCore saves, as source.Quirks lists them.

import (
	"maps"
	"slices"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// awaitWrappers follows the promises that await wraps around thenables. JavaScriptCore makes none, so if
// a thenable resolves with a promise, the await resumes from that one directly.
type awaitWrappers struct {
	construct builtin
	latest    Value // its operand may yet prove to be a thenable
	stages    map[Value]wrapperStage
	sweepAt   int // how many stages there may be before the settled ones go
}

type wrapperStage uint8

const (
	wrapsThenable wrapperStage = iota + 1
	calledThenable
	followsPromise
)

func (vm *VM) watchAwaitWrappers() {
	vm.async.wrappers = &awaitWrappers{stages: map[Value]wrapperStage{}}
	vm.async.wrappers.construct = functionAt[builtin](intercept(vm.borrow(vm.context().Fpromise_ctor), codePointer(constructPromise)))
}

var promiseMakers = []string{"then", "resolve", "reject", "all", "allSettled", "any", "race", "try", "withResolvers"}

// constructPromise is the Promise constructor. An await calls it with an executor of the engine's, as promiseMakers do.
func constructPromise(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	w := vm.async.wrappers
	promise := w.construct(tls, ctx, this, count, args)
	if promise.Ftag != qjs.EJS_TAG_OBJECT || vm.borrow(*at[rawValue](args)).class() != qjs.EJS_CLASS_C_FUNCTION_DATA {
		return promise
	}
	vm.Scope(func() {
		caller := vm.Top().Caller()
		if !caller.Valid() || caller.Code() != 0 || !slices.Contains(promiseMakers, caller.Function().FunctionName()) {
			w.sortLatest()
			w.latest = vm.borrow(promise).Keep()
		}
	})
	return promise
}

// sortLatest keeps the latest wrapper if it is pending, which only a thenable leaves it.
func (w *awaitWrappers) sortLatest() {
	if !w.latest.IsObject() {
		return
	}
	if !releaseIfSettled(w.latest, 0) {
		if len(w.stages) >= w.sweepAt {
			maps.DeleteFunc(w.stages, releaseIfSettled)
			w.sweepAt = 2 * len(w.stages)
		}
		w.stages[w.latest] = wrapsThenable
	}
	w.latest = Undefined
}

func releaseIfSettled(wrapper Value, _ wrapperStage) bool {
	state, _ := wrapper.PromiseState()
	if state != Pending {
		wrapper.Release()
	}
	return state != Pending
}

// before follows a job that is about to run. One that only passes a result on to a wrapper resumes the await.
func (w *awaitWrappers) before(vm *VM, entry uintptr) {
	if w.sortLatest(); len(w.stages) == 0 {
		return
	}
	job, args := vm.describeJob(entry), jobArguments(entry)
	if job.Kind == AdoptJob {
		job.Promise = vm.borrow(args[reactionHandler]).settles()
	}
	wrapper := vm.borrow(rawOf(qjs.EJS_TAG_OBJECT, uint64(job.Promise)))
	switch stage := w.stages[wrapper]; {
	case job.Kind == ThenableJob && stage == wrapsThenable:
		w.stages[wrapper] = calledThenable
	case job.Kind == ThenableJob && stage == calledThenable && vm.borrow(args[1]).IsPromise():
		w.stages[wrapper] = followsPromise
	case job.Kind == AdoptJob && stage == followsPromise:
		takeOver(args, wrapper, vm.borrow(args[reactionRejected]).Bool())
		delete(w.stages, wrapper)
		wrapper.Release()
	}
}

// takeOver makes a job that would settle a wrapper do what the wrapper's one reaction would.
func takeOver(args []rawValue, wrapper Value, rejected bool) {
	list := &wrapper.promise().Fpromise_reactions[0]
	if rejected {
		list = &wrapper.promise().Fpromise_reactions[1]
	}
	for link := range links(uintptr(unsafe.Pointer(list))) {
		r := at[qjs.TJSPromiseReactionData](link)
		for i, field := range []*rawValue{&r.Fresolving_funcs[0], &r.Fresolving_funcs[1], &r.Fhandler} {
			args[reactionResolve+i], *field = *field, args[reactionResolve+i]
		}
	}
}

// throwAtOnceThroughPlainIterators makes throw() on a yield* of a plain iterator that has no throw raise
// its TypeError directly, where the language rejects a promise with it.
func (vm *VM) throwAtOnceThroughPlainIterators() {
	vm.onMissingThrow(func(iterator, _ Value) Value {
		if finish := iterator.Get("return"); finish.IsFunction() {
			vm.Call(finish, iterator)
		}
		vm.Fail(TypeError, "Iterator does not provide a throw method")
		return Undefined
	})
}
