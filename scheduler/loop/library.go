package loop

import (
	"io/fs"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/names"
)

// Library is the part of a runtime that is written in JavaScript.
type Library struct {
	vm                 *engine.VM
	source             *Locator
	functions, modules *Registry // of the host object, and of require

	folders       []fs.FS
	loaded        map[string]engine.Value // module objects
	host, require engine.Value
	names         *names.Matcher
}

// MatchNames holds the globals, and the classes of each library file, to a real runtime's: what evtui lacks of
// them stops the run when it is used. A library file matches any other object with host.matchReal(title, object).
func (t *Thread) MatchNames(table names.Table) *names.Matcher {
	matcher := names.NewMatcher(t.VM, table, func(api string) { t.NotModelled(model.Text(api)) })
	t.Library.names = matcher
	matcher.Match(t.VM.Global(), table.Object(names.Globals))
	matcher.MatchLanguage(t.Input.Program.Text)
	t.Host.Func("matchReal", func(c engine.Call) engine.Value {
		matcher.Match(c.Arg(1), table.Object(c.Arg(0).String()))
		return c.Arg(1)
	})
	return matcher
}

// Names is the matcher that MatchNames made.
func (l *Library) Names() *names.Matcher { return l.names }

// Add lets Require load js/NAME.js from a file system. Such a file is the body of a function
// of exports, require, module and host, in strict mode. It has no probes, and its frames are hidden.
func (l *Library) Add(folder fs.FS) { l.folders = append(l.folders, folder) }

// HostObject is the `host` of library files.
func (l *Library) HostObject() engine.Value {
	if l.host.IsUndefined() {
		l.host = l.vm.Object().Keep()
		l.host.Resolve(l.functions.Resolve)
		l.require = l.vm.Function("require", func(c engine.Call) engine.Value { return l.Require(c.Arg(0).String()) }).Keep()
	}
	return l.host
}

// Require gives the exports of a module from Modules, or else of a library file.
func (l *Library) Require(name string) engine.Value {
	if module, known := l.loaded[name]; known {
		return module.Get("exports")
	}
	if l.loaded == nil {
		l.loaded = map[string]engine.Value{}
	}
	module := l.vm.Object()
	if exports, known := l.modules.Resolve(name); known {
		module.Define("exports", exports)
		l.loaded[name] = module.Keep()
		return exports
	}
	host, body := l.HostObject(), l.compile(name)
	module.Define("exports", l.vm.Object())
	l.loaded[name] = module.Keep() // before it runs, so that files may require each other
	run := func() { l.vm.Call(body, engine.Undefined, module.Get("exports"), l.require, module, host) }
	if thrown := l.vm.Try(run); thrown != nil {
		delete(l.loaded, name)
		l.vm.Throw(thrown.Value)
	}
	if l.names != nil {
		l.names.MatchExports(module.Get("exports"))
	}
	return module.Get("exports")
}

// Loaded reports whether Require has been asked for a name.
func (l *Library) Loaded(name string) bool {
	_, known := l.loaded[name]
	return known
}

func (l *Library) compile(name string) engine.Value {
	for _, folder := range l.folders {
		if text, err := fs.ReadFile(folder, "js/"+name+".js"); err == nil {
			l.source.noteLibraryFile(name)
			return l.vm.LibraryFunction(engine.LibraryPrefix+name, text)
		}
	}
	panic("no library module is named " + name)
}
