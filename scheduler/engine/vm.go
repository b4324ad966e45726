// Package engine runs JavaScript on QuickJS. It is the only package that sees QuickJS or unsafe.
//
// Three conventions keep its callers simple:
//
//   - A [Value] lives until the enclosing host function, [VM.Try] or [VM.Scope] ends. Call
//     [Value.Keep] to hold one for longer.
//   - A JavaScript exception is a Go panic, which a host function passes back to its caller and
//     [VM.Try] catches.
//   - Any other panic goes straight through QuickJS, where no catch block or promise can swallow
//     it. That is how a run is stopped. Only [VM.Close] may follow.
//
// A VM belongs to one goroutine at a time.
package engine

import (
	"math/rand/v2"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// stackSlots lets plain calls nest about as deep as they do in Node.
const stackSlots = 11_000

// Hooks are the calls that a VM makes to its host. All must be set.
type Hooks struct {
	// Probe is called before each probed statement.
	Probe func(site int32)
	// MaySkip is asked, every few turns of a counting loop, whether the rest may be skipped.
	MaySkip func(site int32) bool
	// Skip is called for the turns of an empty loop that were not really run.
	Skip func(site int32, turns float64)
	// Poll is called every few thousand branches, and in regular expressions: at the same places in every run.
	Poll func()
	// Grow is called as memory grows.
	Grow func()
	// OutOfMemory is called in place of an allocation that would pass the limit. It must panic.
	OutOfMemory func()
	// Now gives the milliseconds since 1970 for Date.
	Now func() float64
	// Rejection reports a promise that was rejected with no handler, and again if it gets one.
	Rejection func(promise, reason Value, handled bool)
	// Unmodelled is called when a program needs a part of the language that evtui lacks. It must panic.
	Unmodelled func(api model.Arg)
}

// Options set up a VM.
type Options struct {
	Hooks
	MemoryLimit int    // in bytes; not positive means none
	Seed        uint64 // for Math.random
	// Shared, unless it is nil, holds the SharedArrayBuffers, so that other VMs can have them.
	Shared *SharedMemory
}

// VM is one JavaScript realm.
type VM struct {
	tls   *libc.TLS
	rt    uintptr
	ctx   uintptr
	hooks Hooks
	arena *arena

	temporaries []rawValue
	thrown      *Exception // set while a JavaScript exception is a Go panic
	atoms       atomTable
	atomNames   map[qjs.TJSAtom]string
	probes      probes
	meter       meter
	attached    attachments
	lineTables  map[Code][]lineEntry
	promises    promiseWatch
	newDate     uintptr // the engine's own Date constructor
	units       map[Script]*source.Unit
	modules     moduleState
	async       asyncState
	builtins    builtinState
	errors      errorState
	weak        weakState
}

// New makes a VM.
func New(options Options) *VM {
	arena := newArena()
	vm := &VM{
		arena:     arena,
		tls:       arena.tls,
		hooks:     options.Hooks,
		atoms:     atomTable{byName: map[string]qjs.TJSAtom{}},
		atomNames: map[qjs.TJSAtom]string{},
	}
	handle := uintptr(unsafe.Pointer(vm)) // Go's heap does not move, and the caller keeps vm alive
	vm.rt = newRuntime(vm.tls, handle)
	vm.runtime().Fuser_opaque = handle
	vm.ctx = qjs.XJS_NewContext(vm.tls, vm.rt)
	qjs.XJS_SetMaxStackSize(vm.tls, vm.rt, stackSlots)
	qjs.XJS_SetInterruptHandler(vm.tls, vm.rt, codePointer(onInterrupt), handle)
	qjs.XJS_SetHostPromiseRejectionTracker(vm.tls, vm.rt, codePointer(onRejection), handle)
	vm.registerClasses()
	if options.Shared != nil {
		vm.useSharedMemory(options.Shared)
	}
	vm.Scope(func() {
		vm.keepCommonShapes()
		vm.installProbes()
		vm.installMeter()
		vm.installClock()
		vm.rememberThen()
		vm.quickenShift()
		vm.watchGlobalDeletes()
		vm.installErrors()
		vm.installAsync()
		vm.completeBuiltins()
		vm.installWeakReferences()
	})
	vm.seedRandom(options.Seed)
	vm.arena.limit, vm.arena.watched = options.MemoryLimit, true
	return vm
}

// seedRandom spreads the seed over the generator's state, which must not be zero.
func (vm *VM) seedRandom(seed uint64) { vm.context().Frandom_state = rand.NewPCG(seed, 1).Uint64() | 1 }

// Close frees everything that the VM holds, kept values included.
func (vm *VM) Close() { vm.arena.close() }

// Global is the global object.
func (vm *VM) Global() Value { return vm.borrow(vm.context().Fglobal_obj) }

func (vm *VM) runtime() *qjs.TJSRuntime { return at[qjs.TJSRuntime](vm.rt) }
func (vm *VM) context() *qjs.TJSContext { return at[qjs.TJSContext](vm.ctx) }

func vmOfRuntime(rt uintptr) *VM { return at[VM](at[qjs.TJSRuntime](rt).Fuser_opaque) }
func vmOf(ctx uintptr) *VM       { return vmOfRuntime(at[qjs.TJSContext](ctx).Frt) }

func onRejection(_ *libc.TLS, _ uintptr, promise, reason rawValue, handled int32, handle uintptr) {
	vm := at[VM](handle)
	if handled == 0 {
		vm.modules.noteRejection(vm.borrow(promise), vm.borrow(reason))
	}
	vm.hooks.Rejection(vm.borrow(promise), vm.borrow(reason), handled != 0)
}
