package node

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/names"
)

// realNames are the names that the real runtime has.
type realNames struct {
	table       names.Table
	lacksPrefix bool     // it knows no "node:" in a specifier
	ownClasses  bool     // it puts methods elsewhere in a class than Node does
	lacksParts  []string // of moduleParts
}

// The parts of stream, http and tls that Node 24 lets a program load. The tables leave them out.
var (
	streamParts = []string{
		"_stream_duplex", "_stream_passthrough", "_stream_readable", "_stream_transform", "_stream_wrap", "_stream_writable",
	}
	moduleParts = append([]string{
		"_http_agent", "_http_client", "_http_common", "_http_incoming", "_http_outgoing", "_http_server", "_tls_common", "_tls_wrap",
	}, streamParts...)
)

func (n *realNames) hasPart(name string) bool {
	return slices.Contains(moduleParts, name) && !slices.Contains(n.lacksParts, name)
}

func (n *realNames) isBuiltin(specifier string) bool {
	_, found := n.table.Module(specifier)
	return found && (!n.lacksPrefix || !strings.HasPrefix(specifier, "node:"))
}

// has reports whether the runtime has a global, a module's member such as fs.rm, or a module such as node:fs.
func (n *realNames) has(api string) bool {
	switch api {
	case "require", "module", "exports", "__dirname", "__filename":
		return true
	}
	return n.table.Has(api)
}

// dropForeign takes from one of the library's objects the members that only other versions of Node have.
func (n *realNames) dropForeign(object engine.Value, real names.Object) {
	if real.IsPrototype() && n.ownClasses {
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
