package engine

import (
	"slices"
	"strconv"
	"strings"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/source"
)

// Module is an ES module. The host builds the graph: it gives each module its dependencies with
// Link, and then evaluates the root. A Module lasts as long as its VM.
type Module struct {
	vm      *VM
	address uintptr
	exports []string                // of a synthetic module
	valueOf func(name string) Value // of a synthetic module
	awaits  bool
}

// Import is one module that another asks for.
type Import struct {
	Specifier string
	Type      string   // from `with { type: "json" }`
	Names     []string // what a static import takes from it
}

// ImportHandler answers import(). The unit is nil if the call is in no unit.
type ImportHandler func(from *source.Unit, request Import, resolve, reject Value)

type moduleState struct {
	all        map[uintptr]*Module
	onImport   ImportHandler
	evaluating int
	rejected   []Value // the promises last rejected during an evaluation, all for one reason
}

// OnImport sets what import() calls.
func (vm *VM) OnImport(handler ImportHandler) { vm.modules.onImport = handler }

// importItself makes every import name the importing module, so that compiling loads nothing.
func importItself(tls *libc.TLS, ctx, importer, _, _ uintptr) uintptr {
	return qjs.Xjs_strdup(tls, ctx, importer)
}

// CompileModule parses a Module unit. A fault in the text is a *model.SyntaxError.
func (vm *VM) CompileModule(unit *source.Unit) (*Module, error) {
	qjs.XJS_SetModuleLoaderFunc(vm.tls, vm.rt, codePointer(importItself), 0, 0)
	compiled, err := vm.CompileUnit(unit)
	if err != nil {
		return nil, err
	}
	m := vm.addModule(&Module{address: compiled.Keep().address()})
	m.awaits = m.definition().F__ccgo144&hasTopLevelAwait != 0
	return m, nil
}

// SyntheticModule makes a module that exports the names. It asks for their values when its turn
// comes to be evaluated.
func (vm *VM) SyntheticModule(names []string, valueOf func(name string) Value) *Module {
	exports := slices.Compact(slices.Sorted(slices.Values(names)))
	m := &Module{exports: exports, valueOf: valueOf}
	vm.withText("synthetic "+strconv.Itoa(len(vm.modules.all)), func(key uintptr) {
		m.address = qjs.XJS_NewCModule(vm.tls, vm.ctx, key, codePointer(fillModule))
	})
	for _, export := range exports {
		vm.withText(export, func(text uintptr) { vm.check(qjs.XJS_AddModuleExport(vm.tls, vm.ctx, m.address, text)) })
	}
	return vm.addModule(m)
}

func (vm *VM) addModule(m *Module) *Module {
	if vm.modules.all == nil {
		vm.modules.all = map[uintptr]*Module{}
	}
	m.vm, vm.modules.all[m.address] = vm, m
	return m
}

func fillModule(tls *libc.TLS, ctx, address uintptr) int32 {
	vm := vmOf(ctx)
	m := vm.modules.all[address]
	result := vm.answer(func() Value {
		for _, export := range m.exports {
			value := m.valueOf(export)
			vm.withText(export, func(text uintptr) { qjs.XJS_SetModuleExport(tls, ctx, address, text, retain(value.raw())) })
		}
		return Undefined
	})
	if result.Ftag == qjs.EJS_TAG_EXCEPTION {
		return -1
	}
	return 0
}

// A module's definition packs these into one word.
const (
	hasTopLevelAwait = 0xff
	statusShift      = 24
)

func (m *Module) definition() *qjs.TJSModuleDef { return at[qjs.TJSModuleDef](m.address) }

func (m *Module) requests() []qjs.TJSReqModuleEntry {
	return view[qjs.TJSReqModuleEntry](m.definition().Freq_module_entries, int(m.definition().Freq_module_entries_count))
}

// Imports lists what the module asks for, in order.
func (m *Module) Imports() (imports []Import) {
	for _, entry := range m.requests() {
		imports = append(imports, m.vm.importOf(m.vm.atomName(entry.Fmodule_name), entry.Fattributes))
	}
	for _, entry := range view[qjs.TJSImportEntry](m.definition().Fimport_entries,
		int(m.definition().Fimport_entries_count)) {
		if request := &imports[entry.Freq_module_idx]; entry.Fis_star == 0 {
			request.Names = append(request.Names, m.vm.atomName(entry.Fimport_name))
		}
	}
	return imports
}

func (vm *VM) importOf(specifier string, attributes rawValue) Import {
	request := Import{Specifier: specifier}
	if kind := vm.borrow(attributes).Get("type"); kind.IsString() {
		request.Type = kind.String()
	}
	return request
}

// Link answers the i-th of Imports.
func (m *Module) Link(i int, dependency *Module) { m.requests()[i].Fmodule = dependency.address }

// Awaits reports whether the module has a top-level await.
func (m *Module) Awaits() bool { return m.awaits }

// Running reports whether the module's evaluation is on the call stack.
func (m *Module) Running() bool {
	return m.definition().F__ccgo144>>statusShift == qjs.EJS_MODULE_STATUS_EVALUATING
}

// Meta is the module's import.meta.
func (m *Module) Meta() Value { return m.vm.own(qjs.XJS_GetImportMeta(m.vm.tls, m.vm.ctx, m.address)) }

// Namespace is what `import * as` gives. Evaluate must have been called.
func (m *Module) Namespace() Value {
	return m.vm.own(qjs.XJS_GetModuleNamespace(m.vm.tls, m.vm.ctx, m.address))
}

// MarkedNamespace is Namespace with __esModule added, as transpilers mark a module with a default export.
// Its bindings stay live.
func (m *Module) MarkedNamespace() Value {
	const code = "export * from 'm'; export { default } from 'm'; export const __esModule = true"
	vm := m.vm
	compiled := vm.Compile(code, "marked "+strconv.Itoa(len(vm.modules.all)), AsModule)
	marked := vm.addModule(&Module{address: compiled.Keep().address()})
	for i := range marked.requests() {
		marked.Link(i, m)
	}
	marked.Evaluate(nil, nil)
	return marked.Namespace()
}

// Evaluate runs the module after those that it imports, each once. It throws what a module throws
// before any await. If one awaits, it calls paused and reports so, and a microtask later calls done
// with what was thrown, or nil.
func (m *Module) Evaluate(paused func(), done func(*Exception)) (awaits bool) {
	vm, self := m.vm, m.vm.borrow(rawOf(qjs.EJS_TAG_MODULE, uint64(m.address)))
	vm.modules.evaluating++
	evaluation, thrown := vm.TryValue(func() Value { return vm.Run(self) })
	if thrown != nil {
		vm.modules.evaluating--
		vm.Throw(vm.nameMissingExport(thrown.Value))
	}
	evaluation.Keep() // until endEvaluation
	if state, _ := evaluation.PromiseState(); state == Pending {
		paused()
		ended := vm.Function("module", func(Call) Value {
			done(vm.endEvaluation(evaluation))
			return Undefined
		})
		vm.Call(vm.promises.builtinThen, evaluation, ended, ended)
		return true
	}
	if thrown := vm.endEvaluation(evaluation); thrown != nil {
		vm.Throw(thrown.Value)
	}
	return false
}

// endEvaluation withdraws the reports of a failed evaluation's own promises, which no program could
// handle: the engine runs each module as an async function, and only peeks at its promise.
func (vm *VM) endEvaluation(evaluation Value) *Exception {
	vm.modules.evaluating--
	state, reason := evaluation.Unkeep().PromiseState()
	if state != Rejected {
		return nil
	}
	vm.checkDisposed()
	for _, promise := range vm.modules.rejected {
		if _, own := promise.PromiseState(); own == reason && promise.promise().Fis_handled == 0 {
			promise.promise().Fis_handled = 1
			vm.hooks.Rejection(promise, reason, true)
		}
	}
	return &Exception{reason}
}

func (s *moduleState) noteRejection(promise, reason Value) {
	if s.evaluating == 0 {
		return
	}
	if len(s.rejected) > 0 {
		if _, last := s.rejected[0].PromiseState(); last != reason {
			for _, old := range s.rejected {
				old.Release()
			}
			s.rejected = s.rejected[:0]
		}
	}
	s.rejected = append(s.rejected, promise.Keep())
}

// nameMissingExport rewords the error for an import of a name that is not exported.
func (vm *VM) nameMissingExport(problem Value) Value {
	rest, isMissing := strings.CutPrefix(problem.Get("message").String(), "Could not find export '")
	export, key, _ := strings.Cut(strings.TrimSuffix(rest, "'"), "' in module '")
	for _, importer := range vm.modules.all {
		for _, entry := range importer.requests() {
			if isMissing && vm.atomName(at[qjs.TJSModuleDef](entry.Fmodule).Fmodule_name) == key {
				return vm.NewError(SyntaxError,
					"The requested module '"+vm.atomName(entry.Fmodule_name)+"' does not provide an export named '"+export+"'")
			}
		}
	}
	return problem
}

// RunningUnit is the innermost unit on the call stack, or nil.
func (vm *VM) RunningUnit() (unit *source.Unit) {
	for f := vm.Top(); f.Valid() && unit == nil; f = f.Caller() {
		unit = vm.UnitOf(f.Code().Script())
	}
	return unit
}

// callImport is import().
func (vm *VM) callImport(c Call) Value {
	promise, resolve, reject := vm.NewPromise()
	if thrown := vm.Try(func() {
		vm.modules.onImport(vm.RunningUnit(), vm.importOf(c.Arg(0).String(), c.Arg(1).Get("with").raw()), resolve, reject)
	}); thrown != nil {
		vm.Call(reject, Undefined, thrown.Value)
	}
	return promise
}
