package scheduler

import (
	"maps"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/names"
	"github.com/evtui/evtui/scheduler/source"
)

// The globals that say most about the family of runtimes that a program is for, the most telling first.
var (
	pageGlobals = []string{
		"requestAnimationFrame", "requestIdleCallback", "MutationObserver", "ResizeObserver", "document", "window",
		"XMLHttpRequest", "alert", "postMessage", "addEventListener", "localStorage", "scheduler", "location",
		"IntersectionObserver", "Worker", "getComputedStyle", "sessionStorage", "confirm", "prompt",
	}
	// Scheduling with these outweighs any use of a page's globals.
	serverQueues  = []string{"process.nextTick", "setImmediate"}
	serverGlobals = []string{"require", "process", "Buffer", "__filename", "__dirname", "module", "global", "fs"}
)

// ChooseRuntime picks a runtime for a program by the APIs that it uses, and says why.
func ChooseRuntime(p *Program) (runtime model.Runtime, because model.Fact) {
	name, because := choose(p)
	runtime, _ = FindRuntime(name)
	return runtime, because
}

const becausePortable = "choose.portable"

func uses(global string) model.Fact    { return model.NewFact("choose.uses", model.Text(global)) }
func imports(module string) model.Fact { return model.NewFact("choose.imports", model.Text(module)) }

// IsPortable reports whether a program uses nothing that ties it to a browser or to a server.
func IsPortable(p *Program) bool {
	_, because := choose(p)
	return because.ID == becausePortable
}

func choose(p *Program) (name string, because model.Fact) {
	if p.IsPage() {
		return "browser", model.NewFact("choose.page")
	}
	usage := p.Uses()
	for _, specifier := range usage.Modules {
		switch scheme, _, _ := strings.Cut(specifier, ":"); {
		case scheme == "bun":
			return "bun", imports(specifier)
		case scheme != specifier && (scheme == "npm" || scheme == "jsr"):
			return "deno", imports(specifier)
		}
	}
	if name, because := chooseByProject(p); name != "" && !usage.Any("Deno", "Bun") && !usage.Any("document", "window") {
		return name, because
	}
	for _, family := range []struct {
		runtime string
		globals []string
	}{
		{"deno", []string{"Deno"}},
		{"bun", []string{"Bun"}},
		{"node", serverQueues},
		{"browser", pageGlobals},
		{"node", serverGlobals},
	} {
		if i := slices.IndexFunc(family.globals, func(global string) bool { return usage.Globals[global] }); i >= 0 {
			return family.runtime, uses(family.globals[i])
		}
	}
	if len(usage.Modules) > 0 {
		return "node", imports(strings.TrimPrefix(usage.Modules[0], "node:"))
	}
	for _, global := range slices.Sorted(maps.Keys(usage.Globals)) {
		if isPageAPI(global, usage) {
			return "browser", uses(global)
		}
	}
	return "node", model.NewFact(becausePortable)
}

// chooseByProject goes by the files that only one runtime's projects have, and by JSX, which Node refuses.
func chooseByProject(p *Program) (name string, because model.Fact) {
	for _, mark := range []struct{ runtime, file string }{
		{"deno", "deno.json"}, {"deno", "deno.jsonc"}, {"bun", "bun.lock"}, {"bun", "bun.lockb"}, {"bun", "bunfig.toml"},
	} {
		if p.Path != "" && p.Project().Has(mark.file) {
			return mark.runtime, model.NewFact("project.has", model.Text(mark.file))
		}
	}
	if strings.HasSuffix(p.Name, ".tsx") || strings.HasSuffix(p.Name, ".jsx") {
		return "bun", uses("JSX")
	}
	return "", because
}

// isPageAPI reports whether a global, or its member, is a browser's and not Node's. A plain word such as name,
// length or open is more likely a variable that the program forgot, so only an object such as history counts.
func isPageAPI(global string, usage source.Usage) bool {
	name, _, hasMember := strings.Cut(global, ".")
	member, found := names.Chromium.Object(names.Globals).Find(name)
	if !found || usage.Assigned[name] || names.Node26.Has(name) {
		return false
	}
	if member.Object().Title == names.Globals { // top, parent, self and frames
		return hasMember && names.Chromium.Has(global)
	}
	return member.Kind == names.KindObject || name != strings.ToLower(name)
}
