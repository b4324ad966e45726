package node

import (
	"context"
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// longestWasmCall ends WebAssembly code that does not come back, which the limits cannot reach.
const longestWasmCall = 5 * time.Second

// A wasmModule is compiled WebAssembly, which packages use for parsers and arithmetic. js/webassembly.js is its face.
type wasmModule struct {
	*loop.Thread
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	alarm    *time.Timer   // runs while its code does
	memories []*wasmMemory // of its instances
	escaped  any           // what an imported function panicked with
}

// compileWasm is host.compileWasm(bytes). It gives a function that instantiates the module, or why it is invalid.
func compileWasm(l *loop.Thread, code []byte) engine.Value {
	ctx := context.Background()
	m := &wasmModule{Thread: l}
	m.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter().WithCloseOnContextDone(true))
	var err error
	if m.compiled, err = m.runtime.CompileModule(ctx, code); err != nil {
		if strings.Contains(err.Error(), "is disabled") {
			l.NotModelled(model.NewFact("packages.wasm-feature"))
		}
		return l.VM.String(err.Error())
	}
	m.alarm = time.AfterFunc(longestWasmCall, func() { _ = m.runtime.Close(ctx) })
	m.alarm.Stop()
	return l.VM.Function("instantiate", func(c engine.Call) engine.Value { return m.instantiate(c.Arg(0), exportNames(code)) })
}

// exportNames reads the export section of a valid module, since the library lists only some kinds.
func exportNames(code []byte) (names []string) {
	const headerSize, exportSection = 8, 7
	rest := code[headerSize:]
	number := func() int {
		n, size := binary.Uvarint(rest)
		rest = rest[size:]
		return int(n)
	}
	for len(rest) > 0 {
		if id, size := number(), number(); id != exportSection {
			rest = rest[size:]
			continue
		}
		for range number() {
			size := number()
			names, rest = append(names, string(rest[:size])), rest[size+1:]
			number()
		}
	}
	return names
}

// instantiate gives each export as [name, kind, value]. findImport takes the two names of an imported function.
func (m *wasmModule) instantiate(findImport engine.Value, names []string) engine.Value {
	vm, memory := m.VM, &wasmMemory{vm: m.VM}
	m.memories = append(m.memories, memory)
	ctx := experimental.WithMemoryAllocator(context.Background(), memory)
	ctx = experimental.WithImportResolver(ctx, m.link(findImport))
	var instance api.Module
	m.enter(func() (err error) {
		instance, err = m.runtime.InstantiateModule(ctx, m.compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions())
		return err
	})
	var exports []engine.Value
	for _, name := range names {
		kind, value := "table", engine.Undefined
		if _, is := m.compiled.ExportedFunctions()[name]; is {
			kind, value = "function", vm.Function(name, m.caller(instance, name))
		} else if _, is := m.compiled.ExportedMemories()[name]; is {
			kind, value = "memory", vm.Function(name, func(c engine.Call) engine.Value {
				if c.Len() == 0 {
					return memory.buffer
				}
				_, grew := instance.Memory().Grow(uint32(c.Arg(0).Int()))
				return engine.Bool(grew)
			})
		} else if global := instance.ExportedGlobal(name); global != nil {
			kind, value = "global", vm.Function(name, func(engine.Call) engine.Value { return m.toJS(global.Get(), global.Type()) })
		}
		exports = append(exports, vm.Array(vm.String(name), vm.String(kind), value))
	}
	return vm.Array(exports...)
}

// link makes a module of host functions for each that is imported from.
func (m *wasmModule) link(findImport engine.Value) experimental.ImportResolver {
	builders := map[string]wazero.HostModuleBuilder{}
	for _, imported := range m.compiled.ImportedFunctions() {
		from, name, _ := imported.Import()
		if builders[from] == nil {
			builders[from] = m.runtime.NewHostModuleBuilder(from)
		}
		function := m.VM.Call(findImport, engine.Undefined, m.VM.String(from), m.VM.String(name)).Keep()
		builders[from].NewFunctionBuilder().
			WithGoFunction(m.callee(function, imported), imported.ParamTypes(), imported.ResultTypes()).Export(name)
	}
	modules := map[string]api.Module{}
	for from, builder := range builders {
		m.enter(func() error {
			compiled, err := builder.Compile(context.Background())
			if err == nil {
				modules[from], err = m.runtime.InstantiateModule(context.Background(), compiled, wazero.NewModuleConfig().WithName(""))
			}
			return err
		})
	}
	return func(name string) api.Module { return modules[name] }
}

// enter runs WebAssembly code, and passes on whatever ended it early.
func (m *wasmModule) enter(run func() error) {
	m.checkMemories()
	m.alarm.Reset(longestWasmCall)
	err := run()
	m.alarm.Stop()
	if escaped := m.escaped; escaped != nil {
		m.escaped = nil
		panic(escaped)
	}
	if fault, frozen := errors.AsType[runtime.Error](err); frozen {
		panic(fault)
	}
	if err == nil {
		return
	}
	_, trap, trapped := strings.Cut(err.Error(), "wasm error: ")
	if !trapped {
		m.NotModelled(model.NewFact("packages.wasm-feature"))
	}
	trap, _, _ = strings.Cut(trap, "\n")
	m.Library.Require("webassembly").Method("trap", m.VM.String(trap))
}

// checkMemories stops the run if the program has detached a memory, which a real engine would not let it do.
func (m *wasmModule) checkMemories() {
	if slices.ContainsFunc(m.memories, func(memory *wasmMemory) bool { return len(memory.buffer.Bytes()) < memory.size }) {
		m.NotModelled(model.NewFact("packages.wasm-feature"))
	}
}

// caller lets JavaScript call an exported function.
func (m *wasmModule) caller(instance api.Module, name string) engine.Func {
	definition := m.compiled.ExportedFunctions()[name]
	var idle []api.Function // one of these cannot be entered twice
	return func(c engine.Call) engine.Value {
		var stack []uint64
		for i, kind := range definition.ParamTypes() {
			stack = append(stack, m.fromJS(c.Arg(i), kind))
		}
		if len(idle) == 0 {
			idle = append(idle, instance.ExportedFunction(name))
		}
		function := idle[len(idle)-1]
		idle = idle[:len(idle)-1]
		m.enter(func() (err error) {
			stack, err = function.Call(context.Background(), stack...)
			return err
		})
		idle = append(idle, function)
		results := m.allToJS(stack, definition.ResultTypes())
		if len(results) > 1 {
			return m.VM.Array(results...)
		}
		return append(results, engine.Undefined)[0]
	}
}

// callee lets WebAssembly call an imported function.
func (m *wasmModule) callee(function engine.Value, definition api.FunctionDefinition) api.GoFunc {
	return func(_ context.Context, stack []uint64) {
		m.alarm.Stop()
		defer func() {
			if m.escaped = recover(); m.escaped != nil {
				panic(m.escaped)
			}
			m.alarm.Reset(longestWasmCall)
		}()
		results := []engine.Value{m.VM.Call(function, engine.Undefined, m.allToJS(stack, definition.ParamTypes())...)}
		if len(definition.ResultTypes()) > 1 {
			results = append(results[0].Items(), make([]engine.Value, len(stack))...)
		}
		for i, kind := range definition.ResultTypes() {
			stack[i] = m.fromJS(results[i], kind)
		}
		m.checkMemories()
	}
}

func (m *wasmModule) allToJS(stack []uint64, kinds []api.ValueType) (values []engine.Value) {
	for i, kind := range kinds {
		values = append(values, m.toJS(stack[i], kind))
	}
	return values
}

func (m *wasmModule) toJS(bits uint64, kind api.ValueType) engine.Value {
	switch kind {
	case api.ValueTypeI32:
		return engine.Int(int(int32(bits)))
	case api.ValueTypeI64:
		return m.VM.Global().Method("BigInt", m.VM.String(strconv.FormatInt(int64(bits), 10)))
	case api.ValueTypeF32:
		return engine.Number(float64(api.DecodeF32(bits)))
	case api.ValueTypeF64:
		return engine.Number(api.DecodeF64(bits))
	}
	m.NotModelled(model.NewFact("packages.wasm-feature"))
	return engine.Undefined
}

func (m *wasmModule) fromJS(value engine.Value, kind api.ValueType) uint64 {
	switch kind {
	case api.ValueTypeI32:
		return uint64(uint32(m.VM.Global().Get("Math").Method("imul", value, engine.Int(1)).Int()))
	case api.ValueTypeI64:
		bits, _ := strconv.ParseInt(m.VM.Global().Get("BigInt").Method("asIntN", engine.Int(64), value).String(), 10, 64)
		return uint64(bits)
	case api.ValueTypeF32:
		return api.EncodeF32(float32(value.Float()))
	case api.ValueTypeF64:
		return api.EncodeF64(value.Float())
	}
	m.NotModelled(model.NewFact("packages.wasm-feature"))
	return 0
}

// wasmMemory keeps an instance's memory in an ArrayBuffer, where the program sees it and the limit counts it.
type wasmMemory struct {
	vm     *engine.VM
	buffer engine.Value
	size   int
}

func (w *wasmMemory) Allocate(_, _ uint64) experimental.LinearMemory { return w }

func (w *wasmMemory) Free() {}

func (w *wasmMemory) Reallocate(size uint64) []byte {
	old := w.buffer
	w.buffer = w.vm.Construct(w.vm.Global().Get("ArrayBuffer"), engine.Number(float64(size))).Keep()
	if !old.IsUndefined() {
		copy(w.buffer.Bytes(), old.Bytes())
		old.Detach()
		old.Release()
	}
	w.size = int(size)
	return slices.Clip(w.buffer.Bytes())
}
