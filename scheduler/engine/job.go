package engine

import (
	"iter"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// JobKind says what a microtask does.
type JobKind uint8

// The kinds of job.
const (
	EngineJob   JobKind = iota // the engine's own, such as a finalizer
	HostJob                    // a place held by ReserveJob
	ReactionJob                // calls a function that was given to then
	RelayJob                   // passes a result on, as then had no function for it
	AwaitJob                   // resumes an async function or generator
	ThenableJob                // calls then on the thenable that a promise was resolved with
	AdoptJob                   // settles a promise as the one that it follows has settled
)

// Job describes a microtask, or a reaction that will become one. It is valid until that has run.
type Job struct {
	Kind JobKind
	// Promise is the one that the job works towards: that returned by then or by the async
	// function, or the one resolved with the thenable.
	Promise PromiseID
	Handler Value // what it calls, unless that is a generator's; the thenable of a ThenableJob
	Paused  Frame // of an AwaitJob
	// Generator is the async generator that an AwaitJob resumes, or undefined.
	Generator Value
}

func (vm *VM) jobList() uintptr { return vm.rt + unsafe.Offsetof(qjs.TJSRuntime{}.Fjob_list) }

// HasJob reports whether any microtask is queued.
func (vm *VM) HasJob() bool { return nextLink(vm.jobList()) != vm.jobList() }

// NextJob describes the first microtask, which must exist.
func (vm *VM) NextJob() Job { return vm.describeJob(nextLink(vm.jobList())) }

// Jobs describes the queued microtasks, in order.
func (vm *VM) Jobs() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		for link := range links(vm.jobList()) {
			if !yield(vm.describeJob(link)) {
				return
			}
		}
	}
}

// NextJobIsHost reports whether the first microtask is a place held by ReserveJob.
func (vm *VM) NextJobIsHost() bool { return isHostJob(nextLink(vm.jobList())) }

// RunJob runs the first microtask.
func (vm *VM) RunJob() {
	if vm.promises.lastSeenJob == nextLink(vm.jobList()) {
		vm.promises.lastSeenJob = 0
	}
	vm.completeJob(nextLink(vm.jobList()))
	vm.runJob(nextLink(vm.jobList()))
}

// ReserveJob queues a microtask that does nothing, to hold a place for one that the host runs.
func (vm *VM) ReserveJob() { qjs.XJS_EnqueueJob(vm.tls, vm.ctx, codePointer(reservedJob), 0, 0) }

func reservedJob(*libc.TLS, uintptr, int32, uintptr) rawValue { return Undefined.raw() }

func isHostJob(entry uintptr) bool {
	return at[qjs.TJSJobEntry](entry).Fjob_func == codePointer(reservedJob)
}

func (vm *VM) firstUnseenJob() uintptr {
	if vm.promises.lastSeenJob == 0 {
		return nextLink(vm.jobList())
	}
	return nextLink(vm.promises.lastSeenJob)
}

// HasUnseenJob reports whether a microtask was queued that SeeJob has not described. The engine
// has no hook for queueing, so a host that shows the queue asks at each step.
func (vm *VM) HasUnseenJob() bool { return vm.firstUnseenJob() != vm.jobList() }

// SeeJob describes the oldest unseen microtask, which must exist.
func (vm *VM) SeeJob() Job {
	vm.promises.lastSeenJob = vm.firstUnseenJob()
	return vm.describeJob(vm.promises.lastSeenJob)
}

// The arguments of a job that runs a promise's reaction.
const (
	reactionResolve = iota
	_               // reject
	reactionHandler
	reactionRejected
	_ // the value or reason
	reactionArguments
)

// thenableArguments counts those of a job that calls a thenable: the promise, the thenable and its then.
const thenableArguments = 3

func jobArguments(entry uintptr) []rawValue {
	return view[rawValue](entry+unsafe.Sizeof(qjs.TJSJobEntry{}), int(at[qjs.TJSJobEntry](entry).Fargc))
}

// describeJob tells the engine's jobs apart by their arguments, as their functions are private.
func (vm *VM) describeJob(entry uintptr) Job {
	args := jobArguments(entry)
	switch {
	case isHostJob(entry):
		return Job{Kind: HostJob}
	case len(args) == thenableArguments && vm.borrow(args[0]).IsPromise():
		return Job{Kind: ThenableJob, Promise: vm.borrow(args[0]).PromiseID(), Handler: vm.borrow(args[1])}
	case len(args) == reactionArguments && args[reactionRejected].Ftag == qjs.EJS_TAG_BOOL:
		return vm.describeReaction(vm.borrow(args[reactionResolve]), vm.borrow(args[reactionHandler]))
	}
	return Job{}
}

func (vm *VM) describeReaction(resolve, handler Value) Job {
	switch class := handler.class(); {
	case handler.IsUndefined():
		return Job{Kind: RelayJob, Promise: resolve.settles()}
	case class == qjs.EJS_CLASS_ASYNC_FUNCTION_RESOLVE || class == qjs.EJS_CLASS_ASYNC_FUNCTION_REJECT:
		state := opaqueOf(handler.raw())
		result := vm.borrow(at[qjs.TJSAsyncFunctionState](state).Fresolving_funcs[0])
		return Job{Kind: AwaitJob, Promise: result.settles(), Handler: handler, Paused: vm.pausedFrame(state)}
	case class == qjs.EJS_CLASS_C_FUNCTION_DATA && resolve.IsUndefined():
		return vm.describeGeneratorAwait(handler)
	case handler.settles() != 0:
		return Job{Kind: AdoptJob, Promise: resolve.settles(), Handler: handler}
	}
	return Job{Kind: ReactionJob, Promise: resolve.settles(), Handler: handler}
}

// resumes gives the async generator that a reaction's handler resumes, or undefined.
func (v Value) resumes() Value {
	const dataOffset = 16 // of a built-in closure's values, after its record
	if v.class() == qjs.EJS_CLASS_C_FUNCTION_DATA && at[qjs.TJSCFunctionDataRecord](opaqueOf(v.raw())).Fdata_len > 0 {
		if first := v.vm.borrow(*at[rawValue](opaqueOf(v.raw()) + dataOffset)); first.class() == qjs.EJS_CLASS_ASYNC_GENERATOR {
			return first
		}
	}
	return Undefined
}

func (vm *VM) describeGeneratorAwait(handler Value) Job {
	generator := handler.resumes()
	if generator.IsUndefined() {
		return Job{}
	}
	return vm.GeneratorJob(generator)
}

// GeneratorJob gives the job that would resume an async generator. It has no Promise if no call waits for an answer.
func (vm *VM) GeneratorJob(generator Value) Job {
	data := opaqueOf(generator.raw())
	job := Job{Kind: AwaitJob, Generator: generator, Paused: vm.pausedFrame(at[qjs.TJSAsyncGeneratorData](data).Ffunc_state)}
	for request := range links(data + unsafe.Offsetof(qjs.TJSAsyncGeneratorData{}.Fqueue)) {
		job.Promise = PromiseID(addressOf(at[qjs.TJSAsyncGeneratorRequest](request).Fpromise))
		break
	}
	return job
}

func (vm *VM) pausedFrame(state uintptr) Frame {
	if state == 0 {
		return Frame{}
	}
	return vm.frameAt(state + unsafe.Offsetof(qjs.TJSAsyncFunctionState{}.Fframe))
}

// latestReaction describes the one that then has just added to a promise.
func (vm *VM) latestReaction(promise Value) Job {
	last := func(list uintptr) uintptr { return at[qjs.Tlist_head](list).Fprev }
	if state, _ := promise.PromiseState(); state != Pending {
		return vm.describeJob(last(vm.jobList()))
	}
	return vm.describeWaiter(last(promise.waiterList()))
}

func (v Value) waiterList() uintptr {
	return opaqueOf(v.raw()) + unsafe.Offsetof(qjs.TJSPromiseData{}.Fpromise_reactions)
}

func (vm *VM) describeWaiter(link uintptr) Job {
	reaction := at[qjs.TJSPromiseReactionData](link)
	return vm.describeReaction(vm.borrow(reaction.Fresolving_funcs[0]), vm.borrow(reaction.Fhandler))
}

// Waiters describes the reactions that will be queued if a pending promise is fulfilled.
func (v Value) Waiters() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		for link := range links(v.waiterList()) {
			if !yield(v.vm.describeWaiter(link)) {
				return
			}
		}
	}
}
