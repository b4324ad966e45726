package node

import (
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// builtins holds the built-in modules that a program has asked for.
type builtins struct {
	*loop.Thread
	names    *realNames
	consoles consoles
	loaded   map[string]engine.Value
}

// find gives the exports of the module that a specifier names, if this version has one.
func (b *builtins) find(specifier string) (exports engine.Value, ok bool) {
	if !b.names.isBuiltin(specifier) {
		if name := strings.TrimPrefix(specifier, "node:"); b.names.hasPart(name) {
			b.NotModelled(model.Text(name))
		}
		return engine.Undefined, false
	}
	return b.module(strings.TrimPrefix(specifier, "node:")), true
}

// function finds the host functions that look into the runtime's modules.
func (b *builtins) function(name string) engine.Func {
	switch name {
	case "builtinModule":
		return func(c engine.Call) engine.Value {
			exports, _ := b.find(c.Arg(0).String())
			return exports
		}
	case "subtleCrypto":
		return func(engine.Call) engine.Value { return b.Library.Require("crypto/subtle").Get("subtle") }
	case "constantsOf":
		return func(c engine.Call) engine.Value {
			constants := b.VM.Object()
			for member := range b.names.table.Object(c.Arg(0).String()).Members() {
				constants.Define(member.Name, b.Library.Names().StandIn(member))
			}
			return constants
		}
	}
	return nil
}

// global finds the globals that are members of the library's files.
func (b *builtins) global(name string) (engine.Value, bool) {
	var file string
	switch name {
	case "navigator", "Navigator":
		file = "navigator"
	case "CryptoKey", "SubtleCrypto":
		file = "crypto/subtle"
	case "FormData":
		file = "form-data"
	case "WebAssembly":
		file = "webassembly"
	case "PerformanceObserver":
		file = "perf_hooks"
	}
	if file == "" || !b.names.table.Has(name) {
		return engine.Undefined, false
	}
	return b.Library.Require(file).Get(name), true
}

func (b *builtins) module(name string) engine.Value {
	if exports, known := b.loaded[name]; known {
		return exports
	}
	var exports engine.Value
	real, _ := b.Library.Names().Table.Module("node:" + name)
	switch name {
	case "assert/strict", "dns/promises", "path/posix", "path/win32", "readline/promises":
		parent, member, _ := strings.Cut(name, "/")
		exports = b.module(parent).Get(member)
	case "bun":
		exports = b.VM.Global().Get("Bun")
	case "console":
		exports = b.consoles.complete(b.Library.Require(name))
	case "cluster": // packages listen to it in case there are ever workers
		exports = b.VM.Construct(b.module("events"))
	case "sys":
		exports = b.module("util")
	case "assert", "async_hooks", "buffer", "crypto", "diagnostics_channel", "dns", "domain", "events",
		"fs", "fs/promises",
		"http", "https", "module", "net", "os", "path", "perf_hooks", "process", "querystring", "readline",
		"stream", "stream/consumers", "stream/promises", "string_decoder", "timers", "timers/promises", "tls", "tty",
		"url", "util", "util/types", "v8", "worker_threads", "zlib":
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
