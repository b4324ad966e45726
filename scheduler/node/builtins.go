package node

import (
	"strings"
	"time"
	"unicode"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
)

// builtins is the state behind the modules that a program can require.
type builtins struct {
	files  *files // nil until a file is touched
	loaded map[string]engine.Value
	// polledSocket is the one whose callback ran last.
	polledSocket *socket
	effects      effects
	imports      []arrivedModule // for Deno's next turn
}

func (h *host) installBuiltins() {
	shared := common.Install(h.Loop)
	shared.Warn = func(message string) { h.warn(message, "Warning") }
	h.MatchNames(h.flavor.table()).OnMatch = h.flavor.dropForeign
	shared.Lacks = func(name string) bool { return !h.Names().Table.Has(name) }
	h.shared = shared
	h.installFetch()
	h.Modules.Add("console", shared.NewConsole)
	h.Globals.Add("console", func() engine.Value { return h.module("console") })
	h.Globals.Add("Buffer", func() engine.Value { return h.module("buffer").Get("Buffer") })
	h.Host.Funcs(h.libraryFunction)
}

// builtin gives the exports of the module that a specifier names, if this version has one.
func (h *host) builtin(specifier string) (exports engine.Value, ok bool) {
	if !h.flavor.isBuiltin(specifier) {
		return engine.Undefined, false
	}
	return h.module(strings.TrimPrefix(specifier, "node:")), true
}

func (h *host) module(name string) engine.Value {
	if exports, known := h.builtins.loaded[name]; known {
		return exports
	}
	var exports engine.Value
	real, _ := h.Names().Table.Module("node:" + name)
	switch name {
	case "assert/strict", "dns/promises", "path/posix", "readline/promises":
		parent, member, _ := strings.Cut(name, "/")
		exports = h.module(parent).Get(member)
	case "bun":
		exports = h.VM.Global().Get("Bun")
	case "sys":
		exports = h.module("util")
	case "assert", "async_hooks", "buffer", "console", "crypto", "dns", "domain", "events", "fs", "fs/promises",
		"http", "https", "module", "net", "os", "path", "perf_hooks", "process", "querystring", "readline",
		"stream", "stream/consumers", "stream/promises", "string_decoder", "timers", "timers/promises", "tty",
		"url", "util", "util/types", "worker_threads", "zlib":
		exports = h.Require(name)
	default:
		exports = h.Names().StandIn(real)
	}
	h.Names().Match(exports, real.Object())
	if h.builtins.loaded == nil {
		h.builtins.loaded = map[string]engine.Value{}
	}
	h.builtins.loaded[name] = exports.Keep()
	return exports
}

// libraryFunction finds what the modules' files call as host.NAME.
func (h *host) libraryFunction(name string) engine.Func {
	switch name {
	case "fileCall":
		return h.fileCall
	case "digest":
		return h.digest
	case "deriveKey":
		return h.deriveKey
	case "compress":
		return h.compress
	case "statementText":
		return h.statementText
	case "poolJob":
		return engine.Action(h.sendToPool)
	case "spend":
		return engine.Action(func(c engine.Call) { h.Spend(systemCallCost + milliseconds(c.Arg(0))) })
	case "writeOutput":
		return engine.Action(func(c engine.Call) {
			if c.Arg(1).IsString() {
				h.writeOutput(c.Arg(0).Int(), inspect.WellFormed(c.Arg(1).String()))
			} else {
				h.writeOutput(c.Arg(0).Int(), string(c.Arg(1).Bytes()))
			}
		})
	}
	return h.socketFunction(name)
}

func milliseconds(v engine.Value) time.Duration {
	const longest = float64(24 * time.Hour)
	return time.Duration(min(v.Float()*float64(time.Millisecond), longest))
}

func (h *host) writeOutput(fd int, text string) {
	if fd == 1 {
		h.Write(model.Stdout, text)
	} else {
		h.Write(model.Stderr, text)
	}
}

// statementText gives the rest of the line from where the running call starts, for assert to quote.
func (h *host) statementText(engine.Call) engine.Value {
	at := h.Here()
	line, _ := h.Input.Program.File(at.File).Line(at.Line)
	characters := []rune(line)
	start := min(max(int(at.Col)-1, 0), len(characters))
	for start > 0 && (characters[start-1] == '.' || unicode.IsLetter(characters[start-1])) {
		start--
	}
	return h.VM.String(string(characters[start:]))
}
