package loop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
)

// advised is the latest error that was made with advice, to be given if nothing catches it.
type advised struct {
	problem engine.Value
	advice  string
}

// HintAbout gives one line of advice on an uncaught error that comes from a missing name or module.
func (l *Loop) HintAbout(thrown engine.Value) {
	if thrown.IsObject() && thrown == l.advised.problem {
		l.Hint(l.advised.advice)
	}
	message, _ := thrown.Own("message")
	if !thrown.IsError() || !message.Value.IsString() {
		return
	}
	text := message.Value.String()
	if name, ok := strings.CutSuffix(text, " is not defined"); ok {
		l.Hint(l.adviseOnName(name))
	}
	for _, ending := range []string{" is not a function", " is not a constructor"} {
		if api, ok := strings.CutSuffix(text, ending); ok {
			if advice := l.adviseElsewhere(strings.TrimPrefix(api, "window.")); advice != "" {
				l.Hint(advice)
			}
		}
	}
}

// adviseElsewhere names a runtime that has an API, if this one lacks it.
func (l *Loop) adviseElsewhere(api string) string {
	if l.config.Runtimes == nil {
		return ""
	}
	having := slices.DeleteFunc(l.config.Runtimes(), func(r Runtime) bool { return !r.Has(api) })
	if len(having) == 0 || slices.ContainsFunc(having, func(r Runtime) bool { return r.Name == l.Runtime.Name }) {
		return ""
	}
	// Another version of the same runtime is the smaller change.
	other := having[max(0, slices.IndexFunc(having, func(r Runtime) bool { return r.Browser == l.Runtime.Browser }))]
	return fmt.Sprintf("%s has no %s, but %s has: try --runtime %s.", l.Runtime.Title, api, other.Title, other.Name)
}

func (l *Loop) adviseOnName(name string) string {
	module, binding := name, name
	switch name {
	case "EventEmitter":
		module, binding = "events", "{ EventEmitter }"
	case "promisify":
		module, binding = "util", "{ promisify }"
	case "readFile", "readFileSync", "writeFile":
		module, binding = "fs", "{ "+name+" }"
	case "Readable", "Writable", "Transform", "pipeline":
		module, binding = "stream", "{ "+name+" }"
	case "AsyncLocalStorage":
		module, binding = "async_hooks", "{ AsyncLocalStorage }"
	case "require", "module", "exports", "__dirname", "__filename":
		if l.Dialect.NeedsMark {
			return l.Runtime.Title + " runs a file as an ES module, which has no " + name +
				`, unless it is named .cjs or its package.json has "type": "commonjs".`
		}
		if l.Importer.Require != nil {
			return "An ES module has no " + name +
				": use import and import.meta, or remove the import, export or top-level await that makes this file one."
		}
	}
	if advice := l.adviseElsewhere(name); advice != "" {
		return advice
	}
	if l.Importer.Require != nil && l.has("node:"+module) {
		if main, err := l.Input.Program.Main(l.Dialect); err == nil && l.modules[moduleKey{unit: main}] != nil {
			return fmt.Sprintf("%s must be imported first: import %s from 'node:%s'", name, binding, module)
		}
		return fmt.Sprintf("%s must be imported first: const %s = require('%s')", name, binding, module)
	}
	if advice := l.adviseElsewhere("node:" + module); advice != "" && (module == "fs" || module != name) {
		return advice
	}
	return "The program uses " + name + " but never defines it, and " + l.Runtime.Title + " has nothing of that name."
}

func (l *Loop) has(api string) bool {
	return l.config.Runtimes != nil &&
		slices.ContainsFunc(l.config.Runtimes(), func(r Runtime) bool { return r.Name == l.Runtime.Name && r.Has(api) })
}
