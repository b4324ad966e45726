// Package loop holds what every event loop is made of: a virtual clock with its choice points,
// tasks and queues, the microtask queue, limits, and the recorder of steps.
//
// A runtime is a plain function that is handed a [Loop] and returns when the program is over.
// Whatever ends a run early unwinds that function with a panic, so it needs no checks of its own.
//
// The files, by subject:
//
//   - time and races: clock.go, work.go, chooser.go, draws.go
//   - what runs: task.go, callback.go, microtasks.go, promises.go, context.go, prompt.go
//   - what is recorded: steps.go, stack.go, fold.go, scripts.go, output.go, excerpt.go, observer.go
//   - what stops a run: gate.go, limits.go
//   - the program's files: input.go, load.go, inline.go
//   - its modules: modules.go, find_module.go, dynamic_import.go, module_interop.go
//   - the runtime's APIs: registry.go, library.go, hints.go
//   - containers: fifo.go, heap.go
package loop

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// Runtime is one modelled runtime.
type Runtime struct {
	model.Runtime
	// Main runs the program to its end.
	Main func(*Loop) model.End
	// Has reports whether the real runtime has a global, a member such as fs.rm, or a module such as node:fs.
	Has func(api string) bool
}

// Config says what to do with a run as it goes. All of it is optional but the Gate.
type Config struct {
	Gate *Gate
	// Recorder receives the steps.
	Recorder *model.Recorder
	// Print receives what is written to the console.
	Print func(model.Stream, string)
	// Search makes the run note which other choices could change it.
	Search bool
	// Observer watches a recorded run from the inside.
	Observer Observer
	// Runtimes lists every runtime, so that a hint can name one that has what this one lacks.
	Runtimes func() []Runtime
}

// Loop is the state of one run.
type Loop struct {
	VM    *engine.VM
	Input Input
	// Runtime is the one being run.
	Runtime model.Runtime
	// Dialect is how the runtime reads files. It is set before any are loaded.
	Dialect source.Dialect
	// Importer is how the runtime finds ES modules.
	Importer Importer
	// Globals, Host and Modules supply the global object, the `host` object of library files, and
	// what those files can require.
	Globals, Host, Modules Registry
	// GlobalLink is what the global object inherits from. To add to that, set the link's prototype.
	GlobalLink engine.Value
	// Context is the async context of the running code.
	Context *Context
	// ThrowContext is what Context was when a task last ended in a throw.
	ThrowContext *Context
	// OnRejection hears of a promise rejected with no handler, and again if it gets one. It must
	// not run JavaScript.
	OnRejection func(promise, reason engine.Value, handled bool)
	// OnPrint is called before each write to stdout or stderr, to charge its cost.
	OnPrint func(model.Stream)

	config     Config
	clock      clock
	chooser    chooser
	steps      stepper
	stack      shadowStack
	microtasks microtasks
	scripts    scripts
	library    library
	advised    advised
	modules    map[moduleKey]*module
	usage      usage

	phase   model.Phase
	turn    int
	running *Task
	site    int32  // of the latest probe
	made    uint64 // counts tasks
	moves   int64  // counts entries into queues, to order them
}

// halt is the panic that ends a run early.
type halt struct{ end model.End }

// New prepares a run.
func New(in Input, runtime model.Runtime, config Config) *Loop {
	in.Limits = in.Limits.WithDefaults()
	if in.Start.IsZero() {
		in.Start = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)
	}
	l := &Loop{Input: in, Runtime: runtime, config: config, site: noSite}
	l.chooser.start(in, config.Search)
	return l
}

// Play runs the program under a runtime, on the calling goroutine, and frees its memory.
func (l *Loop) Play(main func(*Loop) model.End) (end model.End) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		stop, frozen := recover(), l.config.Gate.loan.end()
		switch halted, isHalt := stop.(halt); {
		case stop == nil:
		case isHalt:
			end = halted.end
		case frozen:
			end = l.stopped(*l.config.Gate.stop.Load(), l.LastStatement())
		default:
			end = model.End{
				Reason: model.Faulted, Code: model.ExitNotModelled, Message: fmt.Sprintf("evtui has a bug: %v\n%s",
					stop, debug.Stack()),
			}
		}
		l.finish(end)
		if l.config.Observer != nil && end.Reason <= model.WaitingForever {
			l.config.Observer.Ended(l)
		}
		if l.VM != nil {
			l.endDraws()
			l.VM.Close()
		}
	}()
	growStack(0)
	l.boot()
	if thrown := l.VM.Try(func() { end = main(l) }); thrown != nil {
		end = model.End{Reason: model.Crashed, Code: 1, Message: "The program broke a built-in that the runtime needs."}
	}
	return end
}

// growStack makes room for a usual run while the goroutine's stack is still cheap to copy, rather
// than in several doublings deep inside the engine. Its argument is always 0.
//
//go:noinline
func growStack(index int) byte {
	if index == 0 {
		return 0
	}
	var room [48 << 10]byte
	room[index] = 1
	return room[index/2]
}

func (l *Loop) boot() {
	if l.Recording() {
		l.config.Recorder.AddFile(0, l.Input.Program.File(0))
	}
	l.VM = engine.New(engine.Options{
		MemoryLimit: l.Input.Limits.Memory,
		Seed:        l.Input.Seed,
		Hooks: engine.Hooks{
			Probe:       l.probe,
			MaySkip:     l.maySkip,
			Skip:        l.skip,
			Poll:        l.poll,
			OutOfMemory: l.outOfMemory,
			Unmodelled:  func(api model.Arg) { l.NotModelled(api) },
			Now:         func() float64 { return float64(l.Input.Start.Add(l.Observe()).UnixMilli()) },
			Rejection: func(promise, reason engine.Value, handled bool) {
				if l.OnRejection != nil {
					l.OnRejection(promise, reason, handled)
				}
			},
		},
	})
	l.config.Gate.loan.begin(l.VM)
	l.VM.OnImport(l.importDynamically)
	l.scripts = scripts{vm: l.VM, spans: map[engine.Instruction]model.Span{}}
	l.microtasks.runJob = l.VM.RunJob
	l.VM.Scope(l.installRegistries)
	l.VM.Scope(l.startDraws)
	l.restartWork()
	if l.Recording() {
		l.watchPromises()
	}
}

// Halt ends the run at once. It does not return.
func (l *Loop) Halt(end model.End) { panic(halt{end}) }

// NotModelled ends the run because it used an API that the real runtime has and evtui lacks.
func (l *Loop) NotModelled(api any) {
	at := l.Here()
	l.Halt(model.End{
		Reason: model.NotModelled, Code: model.ExitNotModelled, At: at,
		Message: fmt.Sprintf("%s has %s%s, but evtui does not model it, so the run stops here.",
			l.Runtime.Title, worded(api), l.onLine(at)),
	})
}

// WaitForever ends a run whose loop is kept alive by a task that can never run.
func (l *Loop) WaitForever(holder *Task, reason any) {
	l.Halt(model.End{
		Reason: model.WaitingForever, Code: model.ExitNeverEnds, At: holder.At,
		Message: fmt.Sprintf("The loop is waiting forever: %s%s %s.", holder.Title(), l.onLine(holder.At), worded(reason)),
	})
}

// Place names a position in a sentence: "line 3", or "line 3 of util.js" outside the main file.
func (l *Loop) Place(at model.Span) string {
	if at.File == 0 {
		return fmt.Sprintf("line %d", at.Line)
	}
	return fmt.Sprintf("line %d of %s", at.Line, l.Input.Program.File(at.File).Name)
}

func (l *Loop) onLine(at model.Span) string {
	if at.Line == 0 {
		return ""
	}
	return " (" + l.Place(at) + ")"
}
