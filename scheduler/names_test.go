package scheduler_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/names"
)

var tables = map[string]names.Table{
	"node": names.Node26, "node24": names.Node24, "node10": names.Node10, "deno": names.Deno, "bun": names.Bun,
	"browser": names.Chromium, "firefox": names.Firefox,
}

// graph maps the title of each object to its members, and those to their own titles or "".
type graph map[string]map[string]string

func (g graph) add(object names.Object) string {
	if !object.Exists() || g[object.Title] != nil {
		return object.Title
	}
	members := map[string]string{}
	g[object.Title] = members
	for link := range object.Chain() {
		for member := range link.Members() {
			if _, shadowed := members[member.Name]; !shadowed {
				members[member.Name] = ""
				if link.Title == object.Title {
					members[member.Name] = g.add(member.Object())
				}
			}
		}
	}
	return object.Title
}

// walkNames prints each path of the graph that leads to nothing.
const walkNames = `
// Intl refuses by itself, RegExp.$1 is made for code that spells it, and the rest is the engine's or private.
// The table of Window.prototype lists the globals, which really are the window's own.
const unmatched = /^\.Window\.prototype\.|^\.Intl\.|^\.RegExp\.([$]|input|last|left|right|multi)|(prepare|append)StackTrace$|defaultOptions\.|readableBuffer\./
// To spell Atomics.wake and Symbol.metadata, as this line does, has them matched.
const unstandard = ['.DataView.BYTES_PER_ELEMENT', '.AggregateError.prototype.stack']
const seen = new Set(), missing = []
function walk(object, title, path) {
  if (Object(object) !== object || seen.has(object)) return
  seen.add(object)
  for (const [name, next] of Object.entries(graph[title])) {
    const key = name[0] === '@' ? Symbol[name.slice(1)] : name
    if (unmatched.test(path + '.' + name) || unstandard.includes(path + '.' + name)) continue
    if (!(key in object) && typeof object[key] === 'undefined') name === 'prototype' || missing.push(path + '.' + name)
    else if (next) walk(object[key], next, path + '.' + name)
  }
}
for (const [name, title] of Object.entries(graph.modules)) if (title) walk(require(name), title, name)
walk(globalThis, 'globalThis', '')
console.log(missing.join(' ') || 'none', seen.size > 200)
`

func TestEveryRealNameExists(t *testing.T) {
	for runtime, table := range tables {
		g := graph{}
		g.add(table.Object(names.Globals))
		g.add(table.Object(names.Modules))
		text, _ := json.Marshal(g)
		in := tracetest.Named(t, runtime, "walk.cjs", "const graph = "+string(text)+walkNames)
		if got, stderr, end := tracetest.Run(t, in); got != "none true\n" {
			t.Errorf("%s lacks %s%s%s", runtime, got, stderr, words.Of(end.Message))
		}
	}
}

func TestUnmodelledNamesStopTheRunByName(t *testing.T) {
	for _, c := range []struct{ runtime, code, api string }{
		{"node", "require('dns').resolve4('localhost', () => {})", "dns.resolve4"},
		{"node", "require('fs').promises.watch('.')", "fs.promises.watch"},
		{"node", "new (require('vm').Script)('1')", "vm.Script"},
		{"node", "require('node:test').snapshot.setResolveSnapshotPath()", "setResolveSnapshotPath"},
		{"node", "process.report.getReport()", "process.report.getReport"},
		{"node", "console.log(process.debugPort)", "process.debugPort"},
		{"node", "Object.keys(process.allowedNodeEnvironmentFlags)", "process.allowedNodeEnvironmentFlags"},
		{"node", "console.log(setTimeout(() => {})._idlePrev)", "Timeout._idlePrev"},
		{"node", "require.extensions['.js'] = () => {}", "_extensions['.js']"},
		{"node10", "process.binding('fs')", "process.binding"},
		{"browser", "Iterator.zip([])", "Iterator.zip"},
		{"deno", "Deno.permissions.query({})", "query"},
		{"deno", "new Deno.Command('ls')", "Deno.Command"},
		{"deno", "caches.open('a')", "open"},
		{"bun", "Bun.hash.crc32('a')", "hash.crc32"},
		{"bun", "Bun.file('a').stream()", "stream"},
		{"bun", "import { Database } from 'bun:sqlite'; new Database()", "Database"},
	} {
		_, stderr, end := tracetest.Run(t, pastedInput(t, c.runtime, c.code))
		if end.Reason != model.NotModelled || !strings.Contains(words.Of(end.Message), c.api) {
			t.Errorf("%s: %s ended with %q %s", c.runtime, c.code, words.Of(end.Message), stderr)
		}
	}
}

func TestLookingForANameIsHarmless(t *testing.T) {
	const code = `import { Script } from 'vm'
import * as cluster from 'cluster'
import fs from 'fs'
const { native } = fs.realpath, copy = { ...fs }
console.log(typeof Script, typeof native, typeof copy.watch, typeof process.debugPort, 'debugPort' in process,
  typeof fs.nothing, cluster.isPrimary, fs.constants.O_NOCTTY, process.domain)`
	const want = "function function function number true undefined true 256 null\n" // as Node prints
	if got, stderr, end := tracetest.Run(t, pastedInput(t, "node", code)); got != want {
		t.Errorf("got %s%s%s", got, stderr, words.Of(end.Message))
	}
}
