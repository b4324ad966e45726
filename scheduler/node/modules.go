package node

import (
	"net/url"
	"path"
	"slices"
	"time"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
	"github.com/evtui/evtui/scheduler/source"
)

// loadCost is the time that finding, reading and compiling a small file takes.
const loadCost = 300 * time.Microsecond

// commonJS is the state of require.
type commonJS struct {
	cache engine.Value // require.cache: module objects by path. A program may delete from it.
	main  engine.Value
}

func (h *host) installModules() {
	h.commonJS.cache = h.VM.Object().Keep()
	h.commonJS.cache.SetPrototype(engine.Null())
	h.Importer = loop.Importer{
		Builtin: h.builtin,
		Require: func(unit *source.Unit) engine.Value { return h.requireUnit(unit, engine.Undefined) },
		Memory:  h.memoryFile,
		// Node reads modules synchronously, so import() spends only its loader's promises.
		Timing: loop.ImportTiming{Fail: 4, Load: 5, PerLevel: 2, Cached: 2, Settle: 5},
	}
	if h.flavor.major < 13 {
		h.Importer.Timing = loop.ImportTiming{Unsupported: true}
	}
	h.Dialect.OnlyErasesTypes = true
	h.Globals.Add("Intl", h.VM.Intl)
	h.Modules.Add("module", h.newModuleModule)
}

// runCommonJS runs the main file's compiled body.
func (h *host) runCommonJS(unit *source.Unit, compiled engine.Value) {
	h.commonJS.main = h.newModule(unit.Path, engine.Null()).Keep()
	h.commonJS.main.Set("id", h.VM.String("."))
	h.commonJS.cache.Define(unit.Path, h.commonJS.main)
	h.runBody(unit, compiled, h.commonJS.main)
}

func (h *host) newModule(file string, parent engine.Value) engine.Value {
	vm := h.VM
	module := vm.Object()
	module.Define("id", vm.String(file))
	module.Define("path", vm.String(path.Dir(file)))
	module.Define("exports", vm.Object())
	module.Define("filename", vm.String(file))
	module.Define("loaded", engine.Bool(false))
	module.Define("children", vm.Array())
	module.Define("paths", vm.Array(vm.String(path.Join(path.Dir(file), "node_modules"))))
	module.DefineHidden("parent", parent)
	h.matchOnMiss(module, "commonjs.module")
	if siblings := parent.Get("children"); siblings.IsArray() {
		siblings.Method("push", module)
	}
	return module
}

func (h *host) runBody(unit *source.Unit, compiled, module engine.Value) {
	vm := h.VM
	exports, require := module.Get("exports"), h.newRequire(unit.Path, module)
	module.DefineHidden("require", require)
	vm.Call(vm.Run(compiled), exports, exports, require, module, vm.String(unit.Path), vm.String(path.Dir(unit.Path)))
	module.Set("loaded", engine.Bool(true))
}

// matchOnMiss matches an object that every file has, once a member that it lacks is looked up.
func (h *host) matchOnMiss(object engine.Value, title string) {
	h.Names().MatchOnUse(object, h.Names().Table.Object(title))
}

// newRequire makes the require function of the file at a path.
func (h *host) newRequire(from string, module engine.Value) engine.Value {
	module.Keep()
	require := h.VM.Function("require", func(c engine.Call) engine.Value {
		specifier := h.specifierOf(c)
		if exports, ok := h.builtin(specifier); ok {
			return exports
		}
		file := h.resolve(specifier, from)
		if cached := h.commonJS.cache.Get(file); cached.IsObject() {
			return cached.Get("exports")
		}
		unit, err := h.Loader().Load(file)
		if err != nil {
			h.ThrowLoadError(h.StopIfBarred(err))
		}
		return h.requireUnit(unit, module)
	})
	require.Define("resolve", h.VM.Function("resolve", func(c engine.Call) engine.Value {
		if specifier := h.specifierOf(c); !h.flavor.isBuiltin(specifier) {
			return h.VM.String(h.resolve(specifier, from))
		}
		return c.Arg(0)
	}))
	require.Define("main", h.commonJS.main)
	require.Define("cache", h.commonJS.cache)
	h.matchOnMiss(require, "commonjs.require")
	return require
}

func (h *host) specifierOf(c engine.Call) string {
	if !c.Arg(0).IsString() {
		h.ThrowLoadError(&source.LoadError{
			IsTypeError: true, Code: "ERR_INVALID_ARG_TYPE", Message: `The "id" argument must be of type string.`,
		})
	}
	return c.Arg(0).String()
}

func (h *host) resolve(specifier, from string) string {
	file, err := h.Loader().Resolve(source.Request{Specifier: specifier, From: from})
	if err != nil {
		h.ThrowUnresolved(specifier, err)
	}
	return file
}

// requireUnit runs a unit unless it is in the cache, and gives its exports.
func (h *host) requireUnit(unit *source.Unit, parent engine.Value) engine.Value {
	cache := h.commonJS.cache
	if cached := cache.Get(unit.Path); cached.IsObject() {
		return cached.Get("exports")
	}
	h.Spend(loadCost)
	module := h.newModule(unit.Path, parent)
	cache.Define(unit.Path, module) // before it runs, so that files may require each other
	if thrown := h.VM.Try(func() {
		switch unit.Format {
		case source.JSON:
			module.Set("exports", h.ParseJSON(unit))
		case source.Module:
			cache.Delete(unit.Path) // it has no exports to show a cycle
			module.Set("exports", h.RequireModule(unit))
			cache.Define(unit.Path, module)
		default:
			h.runBody(unit, h.Compile(unit), module)
		}
	}); thrown != nil {
		cache.Delete(unit.Path)
		h.VM.Throw(thrown.Value)
	}
	return module.Get("exports")
}

// newModuleModule makes the exports of node:module.
func (h *host) newModuleModule() engine.Value {
	vm := h.VM
	exports, prototype := vm.Class("Module", engine.Action(func(engine.Call) { h.NotModelled("the Module constructor") }))
	// The loader calls none of these, so to replace one is to use it.
	hook := func(holder engine.Value, name string) {
		refuse := engine.Action(func(engine.Call) { h.NotModelled("Module's " + name) })
		standIn := vm.Function(name, refuse).Keep()
		holder.DefineAccessor(name, func(engine.Call) engine.Value { return standIn }, refuse)
	}
	hook(exports, "_load")
	hook(exports, "_resolveFilename")
	hook(prototype, "_compile")
	hook(prototype, "require")
	var specifiers []string
	for module := range h.Names().Table.Object(names.Modules).Members() {
		specifiers = append(specifiers, module.Name)
	}
	slices.Sort(specifiers)
	exports.Define("builtinModules", vm.Strings(specifiers))
	exports.Define("isBuiltin", vm.Function("isBuiltin", func(c engine.Call) engine.Value {
		return engine.Bool(h.flavor.isBuiltin(c.Arg(0).String()))
	}))
	exports.Define("createRequire", vm.Function("createRequire", func(c engine.Call) engine.Value {
		from := c.Arg(0).String()
		if u, err := url.Parse(from); err == nil && u.Scheme == "file" {
			from = u.Path
		}
		if !path.IsAbs(from) {
			h.ThrowLoadError(&source.LoadError{
				IsTypeError: true, Code: "ERR_INVALID_ARG_VALUE",
				Message: "The argument 'filename' must be a file URL object, file URL string, or absolute path string.",
			})
		}
		return h.newRequire(from, engine.Undefined)
	}))
	exports.Define("Module", exports)
	return exports
}
