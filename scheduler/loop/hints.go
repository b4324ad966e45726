package loop

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// HintAbout gives one line of advice on an uncaught error that comes from a missing name or module.
func (t *Thread) HintAbout(thrown engine.Value) {
	if thrown.IsObject() && thrown == t.Scripts.advised {
		t.Hint(t.Scripts.advice)
	}
	message, _ := thrown.Own("message")
	if !thrown.IsError() || !message.Value.IsString() {
		return
	}
	text := message.Value.String()
	if name, ok := strings.CutSuffix(text, " is not defined"); ok {
		t.Hint(t.adviseOnName(name))
	}
	if module, name, ok := strings.Cut(text, "' does not provide an export named "); ok &&
		t.Scripts.Dialect.OnlyErasesTypes && strings.HasSuffix(module, "ts") {
		t.Hint(model.NewFact("project.type-import", model.Text(strings.Trim(name, "'"))))
	}
	for _, ending := range []string{" is not a function", " is not a constructor"} {
		if api, ok := strings.CutSuffix(text, ending); ok {
			if advice := t.run.runtimes().adviseOn(strings.TrimPrefix(api, "window.")); !advice.IsZero() {
				t.Hint(advice)
			}
		}
	}
}

func (t *Thread) adviseOnName(name string) model.Fact {
	title, runtimes := model.Text(t.Runtime.Title), t.run.runtimes()
	if t.Agent.ID != model.MainThread && t.Runtime.Browser && runtimes.ownHas(name) {
		return model.NewFact("thread.advice.page-only", model.Text(name))
	}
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
		if t.Scripts.Dialect.NeedsMark {
			return model.NewFact("missing.mark", title, model.Text(name))
		}
		if t.Imports.Importer.Require != nil {
			return model.NewFact("missing.in-module", model.Text(name))
		}
	}
	if advice := runtimes.adviseOn(name); !advice.IsZero() {
		return advice
	}
	if t.Imports.Importer.Require != nil && runtimes.ownHas("node:"+module) {
		code := "const " + binding + " = require('" + module + "')"
		if main, err := t.Input.Program.Main(t.Scripts.Dialect); err == nil && t.Imports.modules[moduleKey{unit: main}] != nil {
			code = "import " + binding + " from 'node:" + module + "'"
		}
		return model.NewFact("missing.import", model.Text(name), model.Text(code))
	}
	if advice := runtimes.adviseOn("node:" + module); !advice.IsZero() && (module == "fs" || module != name) {
		return advice
	}
	return model.NewFact("missing.name", model.Text(name), title)
}

// runtimes holds the runtime that is being run against the others.
type runtimes struct {
	own  *model.Runtime
	list func() []Runtime
}

func (r *Run) runtimes() runtimes { return runtimes{&r.runtime, r.config.Runtimes} }

func (r runtimes) having(api string) []Runtime {
	if r.list == nil {
		return nil
	}
	return slices.DeleteFunc(r.list(), func(other Runtime) bool { return !other.Has(api) })
}

func (r runtimes) isOwn(other Runtime) bool { return other.Name == r.own.Name }

func (r runtimes) ownHas(api string) bool { return slices.ContainsFunc(r.having(api), r.isOwn) }

// adviseOn names a runtime that has an API, if this one lacks it.
func (r runtimes) adviseOn(api string) model.Fact {
	having := r.having(api)
	if len(having) == 0 || slices.ContainsFunc(having, r.isOwn) {
		return model.Fact{}
	}
	// Another version of the same runtime is the smaller change.
	other := having[max(0, slices.IndexFunc(having, func(other Runtime) bool { return other.Browser == r.own.Browser }))]
	return model.NewFact("missing.elsewhere",
		model.Text(r.own.Title), model.Text(api), model.Text(other.Title), model.Text(other.Name))
}
