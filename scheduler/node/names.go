package node

import (
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/names"
)

// table lists the names that the real runtime has.
func (f *flavor) table() names.Table {
	return map[string]names.Table{
		"node": names.Node26, "node24": names.Node24, "node10": names.Node10, "deno": names.Deno, "bun": names.Bun,
	}[f.Name]
}

// builtinModule finds the module that a specifier names, if the runtime has one.
func (f *flavor) builtinModule(specifier string) (names.Member, bool) {
	if f.major < 14 && strings.HasPrefix(specifier, "node:") {
		return names.Member{}, false
	}
	return f.table().Module(specifier)
}

func (f *flavor) isBuiltin(specifier string) bool {
	_, found := f.builtinModule(specifier)
	return found
}

// has reports whether the runtime has a global, a module's member such as fs.rm, or a module such as node:fs.
func (f *flavor) has(api string) bool {
	switch api {
	case "require", "module", "exports", "__dirname", "__filename":
		return true
	}
	return f.table().Has(api)
}

// dropForeign takes from one of the library's objects the members that only other versions of Node have.
// Deno and Bun put methods elsewhere in a class than Node does, so their prototypes keep everything.
func (f *flavor) dropForeign(object engine.Value, real names.Object) {
	if real.IsPrototype() && !strings.HasPrefix(f.Name, "node") {
		return
	}
	for _, key := range object.OwnKeys() {
		if !key.IsString() {
			continue
		}
		name := key.String()
		if _, stays := real.Find(name); stays || strings.HasPrefix(name, "_") || name == "prototype" {
			continue
		}
		for _, version := range []names.Table{names.Node26, names.Node24, names.Node10} {
			if member, has := version.Object(real.Title).Own(name); has && (member.Kind == names.KindFunction || !real.IsPrototype()) {
				object.Delete(name)
			}
		}
	}
}
