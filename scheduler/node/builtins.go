package node

import (
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// builtins holds the built-in modules that a program has asked for.
type builtins struct {
	*loop.Thread
	names  *realNames
	loaded map[string]engine.Value
}

// find gives the exports of the module that a specifier names, if this version has one.
func (b *builtins) find(specifier string) (exports engine.Value, ok bool) {
	if !b.names.isBuiltin(specifier) {
		return engine.Undefined, false
	}
	return b.module(strings.TrimPrefix(specifier, "node:")), true
}

func (b *builtins) module(name string) engine.Value {
	if exports, known := b.loaded[name]; known {
		return exports
	}
	var exports engine.Value
	real, _ := b.Library.Names().Table.Module("node:" + name)
	switch name {
	case "assert/strict", "dns/promises", "path/posix", "readline/promises":
		parent, member, _ := strings.Cut(name, "/")
		exports = b.module(parent).Get(member)
	case "bun":
		exports = b.VM.Global().Get("Bun")
	case "sys":
		exports = b.module("util")
	case "assert", "async_hooks", "buffer", "console", "crypto", "dns", "domain", "events", "fs", "fs/promises",
		"http", "https", "module", "net", "os", "path", "perf_hooks", "process", "querystring", "readline",
		"stream", "stream/consumers", "stream/promises", "string_decoder", "timers", "timers/promises", "tty",
		"url", "util", "util/types", "worker_threads", "zlib":
		exports = b.Library.Require(name)
	default:
		var own bool // the runtime has a model of it that others lack
		if exports, own = b.Modules.Resolve("node:" + name); !own {
			exports = b.Library.Names().StandIn(real)
		}
	}
	b.Library.Names().Match(exports, real.Object())
	if b.loaded == nil {
		b.loaded = map[string]engine.Value{}
	}
	b.loaded[name] = exports.Keep()
	return exports
}
