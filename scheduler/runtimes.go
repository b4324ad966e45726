package scheduler

import (
	"slices"
	"strconv"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/node"
	"github.com/evtui/evtui/scheduler/web"
)

// registry lists every runtime, in the order that people see them.
func registry() []loop.Runtime {
	return []loop.Runtime{
		web.Chromium(),
		node.Node26(),
		node.Node24(),
		node.Node10(),
		node.Deno(),
		node.Bun(),
		web.Firefox(),
	}
}

// Runtimes lists the modelled runtimes.
func Runtimes() []model.Runtime {
	var all []model.Runtime
	for _, r := range registry() {
		all = append(all, r.Runtime)
	}
	return all
}

// FindRuntime looks a runtime up by its name or an alias.
func FindRuntime(name string) (model.Runtime, bool) {
	r, err := lookUp(name)
	return r.Runtime, err == nil
}

func lookUp(name string) (loop.Runtime, error) {
	for _, r := range registry() {
		if r.Name == name || slices.Contains(r.Aliases, name) {
			return r, nil
		}
	}
	return loop.Runtime{}, model.NewProblem("cli.unknown.runtime", model.Text(strconv.Quote(name)))
}
