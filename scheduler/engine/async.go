package engine

import (
	"strings"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/source"
)

// QuickJS's async iteration differs from the language's in four ways. source.AddWorkarounds corrects for
// await, bytecode.go corrects yield* and the closing of a for-of, and runJob keeps a finished
// generator answering. This file applies them to all code, eval's included.

//go:linkname getIterator modernc.org/libquickjs._JS_GetIterator
func getIterator(tls *libc.TLS, ctx uintptr, iterable rawValue, async int32) rawValue

//go:linkname resumeGenerator modernc.org/libquickjs._js_async_generator_resume_next
func resumeGenerator(tls *libc.TLS, ctx, generator uintptr)

type evaluator = func(tls *libc.TLS, ctx uintptr, this rawValue, text uintptr, length qjs.Tsize_t, name uintptr,
	flags, scope int32) rawValue

type asyncState struct {
	quirks         source.Quirks // of the units that the VM has compiled
	evaluate       evaluator
	startGenerator classCall
	finally        builtin
	onRejection    map[uintptr]uintptr // instructions, as patcher has them
	wrappers       *awaitWrappers      // nil without QuickThenables
	patched        map[Code]bool
}

func (vm *VM) installAsync() {
	generators := vm.class(qjs.EJS_CLASS_ASYNC_GENERATOR_FUNCTION)
	vm.async = asyncState{
		evaluate:       functionAt[evaluator](vm.context().Feval_internal),
		startGenerator: functionAt[classCall](generators.Fcall),
		patched:        map[Code]bool{},
		onRejection:    map[uintptr]uintptr{},
	}
	vm.context().Feval_internal = codePointer(evaluateRewritten)
	generators.Fcall = codePointer(startPatchedGenerator)

	helper := vm.Object()
	helper.Define("loop", vm.scripted("async", "loop"))
	helper.Define("resources", vm.scripted("using", "resources"))
	helper.DefineMethod("untyped", vm.refuseTypeMetadata)
	helper.DefineMethod("import", vm.callImport)
	helper.DefineMethod("none", func(Call) Value { return Null() })
	vm.Global().define(vm.atom(source.HelperName), helper, 0)
}

func evaluateRewritten(tls *libc.TLS, ctx uintptr, this rawValue, text uintptr, length qjs.Tsize_t, name uintptr,
	flags, scope int32) (result rawValue) {
	vm := vmOf(ctx)
	if !strings.HasPrefix(libc.GoString(name), unitPrefix) {
		code := unsafe.String(at[byte](text), length)
		if rewritten := source.AddWorkarounds(code, vm.async.quirks); len(rewritten) != len(code) {
			vm.withText(rewritten, func(text uintptr) {
				result = vm.async.evaluate(tls, ctx, this, text, qjs.Tsize_t(len(rewritten)), name, flags, scope)
			})
			return result
		}
	}
	return vm.async.evaluate(tls, ctx, this, text, length, name, flags, scope)
}

func startPatchedGenerator(tls *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr, flags int32) rawValue {
	vm := vmOf(ctx)
	if code := vm.borrow(function).Code(); !vm.async.patched[code] {
		vm.async.patched[code] = true
		retain(rawOf(qjs.EJS_TAG_FUNCTION_BYTECODE, uint64(code))) // so that no other takes its address
		vm.patchGenerator(code)
	}
	return vm.async.startGenerator(tls, ctx, function, this, count, args, flags)
}

// asyncIteratorOf gets what for await loops over: an async iterator, or the engine's wrapper for a plain one.
func (vm *VM) asyncIteratorOf(c Call) Value {
	return vm.own(getIterator(vm.tls, vm.ctx, c.Arg(0).raw(), 1))
}

// runJob runs the job at the head of the queue.
func (vm *VM) runJob(entry uintptr) {
	if vm.async.wrappers != nil {
		vm.async.wrappers.before(vm, entry)
	}
	args, generator := jobArguments(entry), Undefined
	if len(args) == reactionArguments {
		generator = vm.borrow(args[reactionHandler]).resumes().Keep()
		if vm.async.quirks.LeavesIteratorsOpen && generator.IsUndefined() {
			vm.leaveIteratorOpen(args)
		}
	}
	if generator.IsObject() {
		vm.divertRejection(opaqueOf(generator.raw()), opaqueOf(args[reactionHandler]))
	}
	vm.check(qjs.XJS_ExecutePendingJob(vm.tls, vm.rt, 0))
	if generator.IsObject() {
		vm.answerRequests(opaqueOf(generator.raw()))
		generator.Release()
	}
}

// divertRejection makes a generator that is about to hear of a rejection go on where its patches
// say, with the reason as a value.
func (vm *VM) divertRejection(generator, handler uintptr) {
	const fulfils, rejects = 0, 1
	record := at[qjs.TJSCFunctionDataRecord](handler)
	paused := vm.pausedFrame(at[qjs.TJSAsyncGeneratorData](generator).Ffunc_state)
	if record.Fmagic == rejects && paused.Valid() {
		if target, diverted := vm.async.onRejection[paused.state().Fcur_pc]; diverted {
			paused.state().Fcur_pc, record.Fmagic = target, fulfils
		}
	}
}

// answerRequests settles the calls that still wait on a finished generator, which QuickJS can forget.
func (vm *VM) answerRequests(generator uintptr) {
	queue := generator + unsafe.Offsetof(qjs.TJSAsyncGeneratorData{}.Fqueue)
	data := at[qjs.TJSAsyncGeneratorData](generator)
	for data.Fstate == qjs.EJS_ASYNC_GENERATOR_STATE_COMPLETED && nextLink(queue) != queue {
		resumeGenerator(vm.tls, vm.ctx, generator)
	}
}
