package loop

import (
	"io/fs"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/names"
)

// library is the part of a runtime that is written in JavaScript.
type library struct {
	folders       []fs.FS
	loaded        map[string]engine.Value // module objects
	host, require engine.Value
	names         *names.Matcher
	modules       map[engine.Script]string // that the files of a recorded run belong to
}

func (l *Loop) installRegistries() {
	l.Globals.vm, l.Host.vm, l.Modules.vm = l.VM, l.VM, l.VM
	l.GlobalLink = l.VM.Global().Resolve(l.Globals.Resolve).Keep()
}

// MatchNames holds the globals, and the classes of each library file, to a real runtime's: what evtui lacks of
// them stops the run when it is used. A library file matches any other object with host.matchReal(title, object).
func (l *Loop) MatchNames(table names.Table) *names.Matcher {
	matcher := names.NewMatcher(l.VM, table, func(api string) { l.NotModelled(api) })
	l.library.names = matcher
	matcher.Match(l.VM.Global(), table.Object(names.Globals))
	matcher.MatchLanguage(l.Input.Program.Text)
	l.Host.Func("matchReal", func(c engine.Call) engine.Value {
		matcher.Match(c.Arg(1), table.Object(c.Arg(0).String()))
		return c.Arg(1)
	})
	return matcher
}

// Names is the matcher that MatchNames made.
func (l *Loop) Names() *names.Matcher { return l.library.names }

// AddLibrary lets Require load js/NAME.js from a file system. Such a file is the body of a function
// of exports, require, module and host, in strict mode. It has no probes, and its frames are hidden.
func (l *Loop) AddLibrary(folder fs.FS) { l.library.folders = append(l.library.folders, folder) }

// HostObject is the `host` of library files.
func (l *Loop) HostObject() engine.Value {
	lib := &l.library
	if lib.host.IsUndefined() {
		lib.host = l.VM.Object().Keep()
		lib.host.Resolve(l.Host.Resolve)
		lib.require = l.VM.Function("require", func(c engine.Call) engine.Value { return l.Require(c.Arg(0).String()) }).Keep()
	}
	return lib.host
}

// Require gives the exports of a module from Modules, or else of a library file.
func (l *Loop) Require(name string) engine.Value {
	lib := &l.library
	if module, known := lib.loaded[name]; known {
		return module.Get("exports")
	}
	if lib.loaded == nil {
		lib.loaded = map[string]engine.Value{}
	}
	module := l.VM.Object()
	if exports, known := l.Modules.Resolve(name); known {
		module.Define("exports", exports)
		lib.loaded[name] = module.Keep()
		return exports
	}
	host, body := l.HostObject(), l.compileLibraryFile(name)
	module.Define("exports", l.VM.Object())
	lib.loaded[name] = module.Keep() // before it runs, so that files may require each other
	run := func() { l.VM.Call(body, engine.Undefined, module.Get("exports"), lib.require, module, host) }
	if thrown := l.VM.Try(run); thrown != nil {
		delete(lib.loaded, name)
		l.VM.Throw(thrown.Value)
	}
	if lib.names != nil {
		lib.names.MatchExports(module.Get("exports"))
	}
	return module.Get("exports")
}

// Loaded reports whether Require has been asked for a name.
func (l *Loop) Loaded(name string) bool {
	_, known := l.library.loaded[name]
	return known
}

func (l *Loop) compileLibraryFile(name string) engine.Value {
	for _, folder := range l.library.folders {
		if text, err := fs.ReadFile(folder, "js/"+name+".js"); err == nil {
			code := "(function (exports, require, module, host) {'use strict';" + string(text) + "\n})"
			l.noteLibraryFile(engine.LibraryPrefix+name, name)
			return l.VM.Run(l.VM.CompileShared(code, engine.LibraryPrefix+name))
		}
	}
	panic("no library module is named " + name)
}

func (l *Loop) noteLibraryFile(script, name string) {
	if !l.Recording() {
		return
	}
	if l.library.modules == nil {
		l.library.modules = map[engine.Script]string{}
	}
	l.library.modules[l.VM.ScriptNamed(script)], _, _ = strings.Cut(name, "/")
}

// libraryOf names the built-in module or the package that a script belongs to, or gives "".
func (l *Loop) libraryOf(script engine.Script) string {
	const folder = "/node_modules/"
	unit := l.VM.UnitOf(script)
	if unit == nil || !unit.Library {
		return l.library.modules[script]
	}
	name, rest, _ := strings.Cut(unit.Path[strings.LastIndex(unit.Path, folder)+len(folder):], "/")
	if strings.HasPrefix(name, "@") {
		rest, _, _ = strings.Cut(rest, "/")
		return name + "/" + rest
	}
	return name
}
