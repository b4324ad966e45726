package node

import (
	"net/url"
	"path"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
	"github.com/evtui/evtui/scheduler/source"
)

// commonJS is the state of require.
type commonJS struct {
	*loop.Thread
	builtins *builtins

	cache      engine.Value // require.cache: module objects by path. A program may delete from it.
	main       engine.Value
	resolved   map[[2]string]string // files by folder and specifier, which Node remembers too
	extensions engine.Value         // require.extensions, once the program has looked at it
}

func (cj *commonJS) install(timing loop.ImportTiming, files *files) {
	cj.cache, cj.resolved = cj.VM.Object().Keep(), map[[2]string]string{}
	cj.cache.SetPrototype(engine.Null())
	cj.Imports.Importer = loop.Importer{
		Builtin: cj.builtins.find,
		Require: func(unit *source.Unit) engine.Value { return cj.requireUnit(unit, engine.Undefined) },
		Memory:  files.inMemory,
		Timing:  timing,
	}
	cj.Globals.Add("Intl", cj.VM.Intl)
	cj.Modules.Add("module", cj.newModuleModule)
}

// runMain runs the main file's compiled body.
func (cj *commonJS) runMain(unit *source.Unit, compiled engine.Value) {
	cj.main = cj.newModule(unit.Path, engine.Null()).Keep()
	cj.main.Set("id", cj.VM.String("."))
	cj.cache.Define(unit.Path, cj.main)
	cj.runBody(unit, compiled, cj.main)
}

func (cj *commonJS) newModule(file string, parent engine.Value) engine.Value {
	vm := cj.VM
	module := vm.Object()
	module.Define("id", vm.String(file))
	module.Define("path", vm.String(path.Dir(file)))
	module.Define("exports", vm.Object())
	module.Define("filename", vm.String(file))
	module.Define("loaded", engine.Bool(false))
	module.Define("children", vm.Array())
	module.Define("paths", vm.Array(vm.String(path.Join(path.Dir(file), "node_modules"))))
	module.DefineHidden("parent", parent)
	cj.matchOnMiss(module, "commonjs.module")
	if siblings := parent.Get("children"); siblings.IsArray() {
		siblings.Method("push", module)
	}
	return module
}

func (cj *commonJS) runBody(unit *source.Unit, compiled, module engine.Value) {
	vm := cj.VM
	exports, require := module.Get("exports"), cj.newRequire(unit.Path, module)
	module.DefineHidden("require", require)
	vm.Call(vm.Run(compiled), exports, exports, require, module, vm.String(unit.Path), vm.String(path.Dir(unit.Path)))
	module.Set("loaded", engine.Bool(true))
}

// matchOnMiss matches an object that every file has, once a member that it lacks is looked up.
func (cj *commonJS) matchOnMiss(object engine.Value, title string) {
	cj.Library.Names().MatchOnUse(object, cj.Library.Names().Table.Object(title))
}

// newRequire makes the require function of the file at a path.
func (cj *commonJS) newRequire(from string, module engine.Value) engine.Value {
	module.Keep()
	require := cj.VM.Function("require", func(c engine.Call) engine.Value {
		specifier := cj.specifierOf(c)
		if exports, ok := cj.builtins.find(specifier); ok {
			return exports
		}
		file := cj.resolve(specifier, from)
		if cached := cj.cache.Get(file); cached.IsObject() {
			return cached.Get("exports")
		}
		if path.Ext(file) == ".node" {
			cj.NotModelled(model.NewFact("packages.addon", model.Text(path.Base(file))))
		}
		if load := cj.loaderOf(path.Ext(file)); load.IsFunction() {
			loaded := cj.newModule(file, module)
			cj.VM.Call(load, engine.Undefined, loaded, cj.VM.String(file))
			cj.cache.Define(file, loaded)
			return loaded.Get("exports")
		}
		unit, err := cj.Imports.Loader().Load(file)
		if err != nil {
			cj.Scripts.ThrowLoadError(cj.Scripts.StopIfBarred(err))
		}
		return cj.requireUnit(unit, module)
	})
	require.Define("resolve", cj.VM.Function("resolve", func(c engine.Call) engine.Value {
		if specifier := cj.specifierOf(c); !cj.builtins.names.isBuiltin(specifier) {
			return cj.VM.String(cj.resolve(specifier, from))
		}
		return c.Arg(0)
	}))
	require.Define("main", cj.main)
	require.Define("cache", cj.cache)
	require.DefineAccessor("extensions", cj.requireExtensions, nil)
	cj.matchOnMiss(require, "commonjs.require")
	return require
}

// requireExtensions gives the loaders by extension. A program may add to them, but not use or replace the runtime's.
func (cj *commonJS) requireExtensions(engine.Call) engine.Value {
	if cj.extensions.IsUndefined() {
		cj.extensions = cj.VM.Object().Keep()
		for _, extension := range ownExtensions {
			cj.refuseHook(cj.extensions, extension, "_extensions['"+extension+"']")
		}
	}
	return cj.extensions
}

var ownExtensions = []string{".js", ".json", ".node"}

// loaderOf gives the function that the program has set to load files with an extension, if there is one.
func (cj *commonJS) loaderOf(extension string) engine.Value {
	if cj.extensions.IsUndefined() || slices.Contains(ownExtensions, extension) {
		return engine.Undefined
	}
	return cj.extensions.Get(extension)
}

// refuseHook defines a part of the real loader. This one calls none of them, so to replace one is to use it.
func (cj *commonJS) refuseHook(holder engine.Value, key, name string) {
	refuse := engine.Action(func(engine.Call) { cj.NotModelled(model.NewFact("unmodelled.module-hook", model.Text(name))) })
	standIn := cj.VM.Function(key, refuse).Keep()
	holder.DefineAccessor(key, func(engine.Call) engine.Value { return standIn }, refuse)
}

func (cj *commonJS) specifierOf(c engine.Call) string {
	if !c.Arg(0).IsString() {
		cj.Scripts.ThrowLoadError(&source.LoadError{
			IsTypeError: true, Code: "ERR_INVALID_ARG_TYPE", Message: `The "id" argument must be of type string.`,
		})
	}
	return c.Arg(0).String()
}

func (cj *commonJS) resolve(specifier, from string) string {
	key := [2]string{path.Dir(from), specifier}
	if file, known := cj.resolved[key]; known {
		return file
	}
	file, err := cj.Imports.Loader().Resolve(source.Request{Specifier: specifier, From: from})
	if err != nil {
		cj.Imports.ThrowUnresolved(specifier, err)
	}
	cj.resolved[key] = file
	return file
}

// requireUnit runs a unit unless it is in the cache, and gives its exports.
func (cj *commonJS) requireUnit(unit *source.Unit, parent engine.Value) engine.Value {
	cache := cj.cache
	if cached := cache.Get(unit.Path); cached.IsObject() {
		return cached.Get("exports")
	}
	cj.Clock.Spend(loadCost)
	module := cj.newModule(unit.Path, parent)
	cache.Define(unit.Path, module) // before it runs, so that files may require each other
	if thrown := cj.VM.Try(func() {
		switch unit.Format {
		case source.JSON:
			module.Set("exports", cj.Scripts.ParseJSON(unit))
		case source.Module:
			cache.Delete(unit.Path) // it has no exports to show a cycle
			module.Set("exports", cj.Imports.RequireModule(unit))
			cache.Define(unit.Path, module)
		default:
			cj.runBody(unit, cj.Scripts.Compile(unit), module)
		}
	}); thrown != nil {
		cache.Delete(unit.Path)
		cj.VM.Throw(thrown.Value)
	}
	return module.Get("exports")
}

// newModuleModule makes the exports of node:module.
func (cj *commonJS) newModuleModule() engine.Value {
	vm := cj.VM
	exports, prototype := vm.Class("Module", engine.Action(func(engine.Call) {
		cj.NotModelled(model.NewFact("unmodelled.constructor", model.Text("Module")))
	}))
	hook := func(holder engine.Value, name string) { cj.refuseHook(holder, name, name) }
	hook(exports, "_load")
	hook(exports, "_resolveFilename")
	hook(prototype, "_compile")
	hook(prototype, "require")
	var specifiers []string
	for module := range cj.Library.Names().Table.Object(names.Modules).Members() {
		specifiers = append(specifiers, module.Name)
	}
	slices.Sort(specifiers)
	exports.Define("builtinModules", vm.Strings(specifiers))
	exports.Define("isBuiltin", vm.Function("isBuiltin", func(c engine.Call) engine.Value {
		return engine.Bool(cj.builtins.names.isBuiltin(c.Arg(0).String()))
	}))
	exports.Define("createRequire", vm.Function("createRequire", func(c engine.Call) engine.Value {
		from := c.Arg(0).String()
		if u, err := url.Parse(from); err == nil && u.Scheme == "file" {
			from = u.Path
		}
		if !path.IsAbs(from) {
			cj.Scripts.ThrowLoadError(&source.LoadError{
				IsTypeError: true, Code: "ERR_INVALID_ARG_VALUE",
				Message: "The argument 'filename' must be a file URL object, file URL string, or absolute path string.",
			})
		}
		return cj.newRequire(from, engine.Undefined)
	}))
	exports.Define("Module", exports)
	return exports
}

// addModuleVariable gives ES modules one of CommonJS's variables, as a global whose value depends on who reads it.
func (cj *commonJS) addModuleVariable(name string, valueFor func(file string) engine.Value) {
	global, values := cj.VM.Global(), map[string]engine.Value{}
	global.DefineAccessor(name, func(engine.Call) engine.Value {
		file := cj.Input.Program.Project().Main
		if unit := cj.VM.RunningUnit(); unit != nil {
			file = unit.Path
		}
		if _, made := values[file]; !made {
			values[file] = valueFor(file).Keep()
		}
		return values[file]
	}, engine.Action(func(c engine.Call) { cj.VM.Global().Define(name, c.Arg(0)) }))
}
