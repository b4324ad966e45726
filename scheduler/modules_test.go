package scheduler_test

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

func projectInput(t *testing.T, name string) scheduler.Input {
	t.Helper()
	return tracetest.Open(t, "node", "testdata/project/"+name)
}

func pastedInput(t *testing.T, runtime, code string) scheduler.Input {
	t.Helper()
	return tracetest.Named(t, runtime, "pasted.js", code)
}

func TestModulesLoadAsInNode(t *testing.T) {
	for name, code := range map[string]int{"require.cjs": 0, "dynamic.cjs": 0, "import.mjs": 1} {
		want, _ := os.ReadFile("testdata/project/" + name + ".txt")
		if got, stderr, end := tracetest.Run(t, projectInput(t, name)); got != string(want) || end.Code != code {
			t.Errorf("%s exited with %d after\n%s%s\nwant\n%s", name, end.Code, got, stderr, want)
		}
	}
}

// placesOf lists the file and line of each step of a run.
func placesOf(t *testing.T, in scheduler.Input) (places []string, trace *model.Trace) {
	t.Helper()
	trace = tracetest.Trace(t, in)
	for i := range trace.Len() {
		at := trace.Step(i).At
		name := strings.ReplaceAll(trace.File(at.File).Name, string(os.PathSeparator), "/")
		places = append(places, fmt.Sprintf("%s:%d", strings.TrimPrefix(name, "testdata/project/"), at.Line))
	}
	return places, trace
}

func TestStepsFollowIntoTypeScriptAsWritten(t *testing.T) {
	if places, _ := placesOf(t, projectInput(t, "import.mjs")); !slices.Contains(places, "lib/typed.mts:4") {
		t.Errorf("steps are at %q", places)
	}
}

func TestPackagesHaveNoStepsButTheirTasksShow(t *testing.T) {
	places, trace := placesOf(t, projectInput(t, "require.cjs"))
	if !slices.Contains(places, "lib/cycle.cjs:2") || strings.Contains(strings.Join(places, " "), "node_modules") {
		t.Errorf("steps are at %q", places)
	}
	if _, label, _ := trace.NextStart(1); label.Name != "setTimeout" || label.At.Line != 13 {
		t.Errorf("the package's timer is shown as %+v", label)
	}
}

func TestSuppliedFilesCanBeRequired(t *testing.T) {
	in := pastedInput(t, "node", "console.log(require('./helper'))")
	in.Files = map[string]string{"helper.js": "module.exports = 'supplied'"}
	if got, stderr, _ := tracetest.Run(t, in); got != "supplied\n" {
		t.Errorf("got %s%s", got, stderr)
	}
}

func TestMistakesGetTheTrueErrorAndAHint(t *testing.T) {
	for _, c := range []struct{ runtime, code, failure, hint string }{
		{"node", "fs.readFile('a')", "ReferenceError: fs is not defined", "const fs = require('fs')"},
		{"node", "await 0; new EventEmitter()", "ReferenceError: EventEmitter is not defined", "import { EventEmitter } from 'node:events'"},
		{"node", "sleep(1)", "ReferenceError: sleep is not defined", "never defines it"},
		{"node", "import 'os'; require('fs')", "ReferenceError: require is not defined", "An ES module has no require"},
		{"node", "requestAnimationFrame(f)", "ReferenceError: requestAnimationFrame is not defined", "--runtime browser"},
		{"node", "require('./other')", "Cannot find module './other'", "sees no real files"},
		{"node10", "queueMicrotask(f)", "ReferenceError: queueMicrotask is not defined", "--runtime node."},
		{"node10", "(async () => queueMicrotask(f))()", "UnhandledPromiseRejectionWarning", "--runtime node."},
		{"node10", "const fs = require('fs'); fs.rm()", "TypeError: fs.rm is not a function", "--runtime node."},
		{"node10", "require('timers/promises')", "Cannot find module 'timers/promises'", "--runtime node."},
		{"browser", "process.nextTick(f)", "ReferenceError: process is not defined", "--runtime node."},
		{"browser", "import 'fs'", `Failed to resolve module specifier "fs"`, "--runtime node."},
	} {
		_, stderr, _ := tracetest.Run(t, pastedInput(t, c.runtime, c.code))
		_, hint, _ := strings.Cut(stderr, "evtui: ")
		hint, _, _ = strings.Cut(hint, "\n")
		if !strings.Contains(stderr, c.failure) || !strings.Contains(hint, c.hint) {
			t.Errorf("%s on %s:\n%s", c.code, c.runtime, stderr)
		}
	}
}

func TestUncaughtErrorShowsItsLine(t *testing.T) {
	_, stderr, end := tracetest.Run(t, pastedInput(t, "node", "let a\nif (!a) a.b // \x1b]0;title\a"))
	if want := "pasted.js:2:11\nif (!a) a.b //  ]0;title \n          ^\n\nTypeError: "; !strings.HasPrefix(stderr, want) || end.At.Line != 2 {
		t.Errorf("ended at %v with\n%s", end.At, stderr)
	}
}

func TestVariablesAreSeenOnlyInTheirBlocks(t *testing.T) {
	in := pastedInput(t, "node", `function f(a) {
		let b = 1
		{ let b = 2, c = 3
			a++ }
		for (const a of [4])
			b++
		try { throw 5 } catch (e) {
			b++ }
		return b
	}
	f(0)`)
	places, _ := placesOf(t, in)
	for line, want := range map[int]string{4: "a=0 b=2 c=3", 6: "a=4 b=1", 8: "a=1 b=2 e=5", 9: "a=1 b=3"} {
		inspection, err := scheduler.Inspect(t.Context(), in, slices.Index(places, fmt.Sprint("pasted.js:", line)))
		if err != nil {
			t.Fatal(err)
		}
		scope := slices.MaxFunc(inspection.Frames, func(a, b model.Scope) int { return -cmp.Compare(a.At.Line, b.At.Line) })
		var got []string
		for _, v := range scope.Variables {
			got = append(got, v.Name+"="+v.Value)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("line %d sees %q, want %s", line, got, want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range []string{"1000.js", "1000.ts", "5000.js", "5000.ts", "50000.js"} {
		var text strings.Builder
		lines, _ := strconv.Atoi(strings.TrimSuffix(name, filepath.Ext(name)))
		for i := range lines / 5 {
			fmt.Fprintf(&text, "function f%d(a, b) {\n  if (a < b) return g(a).then(x => x + 1)\n  for (const c of b) log(c)\n  return a\n}\n", i)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				program, _ := source.FromBytes(name, []byte(text.String()))
				end, err := scheduler.Run(b.Context(), scheduler.Input{Program: program, Runtime: "node"}, io.Discard, io.Discard, nil)
				if err != nil || end.Code != 0 {
					b.Fatal(end, err)
				}
			}
		})
	}
}

func TestUnusedGlobalsCanBeDeleted(t *testing.T) {
	got, _, _ := tracetest.Run(t, pastedInput(t, "node",
		"console.log(delete global.setTimeout, typeof setTimeout, delete global.none)"))
	if got != "true undefined true\n" {
		t.Errorf("got %s", got)
	}
}

func TestAtomicsWaitSleepsOnTheVirtualClock(t *testing.T) {
	const code = `const cell = new Int32Array(new SharedArrayBuffer(4)), start = Date.now()
		console.log(Atomics.wait(cell, 0, 1), Atomics.wait(cell, 0, 0, 50), Date.now() - start >= 50)
		Atomics.wait(cell, 0, 0)`
	got, _, end := tracetest.Run(t, pastedInput(t, "node", code))
	if got != "not-equal timed-out true\n" || end.Reason != model.WaitingForever {
		t.Errorf("got %s%v", got, end)
	}
}

func TestUsingIsRefusedWhereTheLanguageRefusesIt(t *testing.T) {
	for code, want := range map[string]string{
		"function f() { await using a = null }": "await is only valid in async functions and the top level bodies of modules",
		"switch (1) { case 1: using a = null }": "Unexpected identifier 'a'",
	} {
		if _, _, end := tracetest.Run(t, pastedInput(t, "node", code)); end.Syntax == nil || end.Syntax.Message != want {
			t.Errorf("%s: %v", code, end)
		}
	}
}

func TestUnmodelledDisposalStopsTheRun(t *testing.T) {
	for code, runtime := range map[string]string{
		"using a = { [Symbol.dispose]() {} }; export const b = null.b":                  "node",
		"const s = new AsyncDisposableStack(); s.defer(() => null.a); s.disposeAsync()": "bun",
	} {
		if _, _, end := tracetest.Run(t, pastedInput(t, runtime, code)); end.Reason != model.NotModelled {
			t.Errorf("%s: %v", code, end)
		}
	}
}

// Each answer is what the real runtime printed for those files.
func TestEachRuntimeReadsFilesItsOwnWay(t *testing.T) {
	const (
		order   = "process.nextTick(() => console.log('tick')); queueMicrotask(() => console.log('microtask'))"
		typed   = "console.log('loaded'); export type T = 1; export const v = 1"
		copying = ".forEach(function (key) { if (key === 'default') return; exports[key] = _a[key] })"
	)
	type files = map[string]string
	for _, c := range []struct {
		runtime, main string
		files         files
		want          string
	}{
		{"deno", "a.js", files{"a.js": order}, "microtask tick"},
		{"deno", "a.ts", files{"a.ts": order, "package.json": "{}"}, "microtask tick"},
		{"deno", "a.cjs", files{"a.cjs": order}, "tick microtask"},
		{"deno", "a.js", files{"a.js": order, "package.json": `{"type":"commonjs"}`}, "tick microtask"},
		{"deno", "a.js", files{"a.js": "try { require('fs') } catch (e) { console.log(e.name) }"}, "ReferenceError"},
		{"deno", "a.js", files{"a.js": "import('fs').catch((e) => console.log(e.code))"}, "ERR_MODULE_NOT_FOUND"},
		{"deno", "a.js", files{
			"a.js": "for (const name of 'bc') import(`./${name}.js`).then(() => console.log(name))", "b.js": "import './d.js'", "c.js": "", "d.js": "",
		}, "c b"},
		{"node", "a.mjs", files{"a.mjs": "const o = {}; try { for await (const x of o); } catch (e) { console.log(e.message) }"}, "o is not async iterable"},

		{"node", "a.ts", files{"a.ts": "import { v } from './b.ts'", "b.ts": typed}, "loaded"},
		{"node", "a.ts", files{"a.ts": "import { type T } from './b.ts'", "b.ts": typed}, "loaded"},
		{"node", "a.ts", files{"a.ts": "export { type T } from './b.ts'", "b.ts": typed}, "loaded"},
		{"node", "a.ts", files{"a.ts": "import type { T } from './b.ts'; console.log(typeof require)", "b.ts": typed}, "function"},
		{"deno", "a.ts", files{"a.ts": "import { v } from './b.ts'; console.log('main')", "b.ts": typed}, "main"},
		{"bun", "a.ts", files{"a.ts": "import { v } from './b.ts'; console.log('main')", "b.ts": typed}, "main"},
		{"bun", "a.ts", files{"a.ts": "enum E { a }; console.log(E.a)"}, "0"},

		{"bun", "a.ts", files{"a.ts": "import { v } from './b'; console.log(v)", "b.ts": typed}, "loaded 1"},
		{"bun", "a.ts", files{"a.ts": "import j from './b.json'; console.log(j, import.meta.file)", "b.json": "1"}, "1 a.ts"},
		{"bun", "a.mjs", files{"a.mjs": "import { v } from './b.cjs'; console.log(v)", "b.cjs": "Object.assign(exports, { v: 1 })"}, "1"},
		{"bun", "a.mjs", files{"a.mjs": "import './b.mjs'", "b.mjs": "console.log(__filename.slice(-5))"}, "b.mjs"},
		{"bun", "a.js", files{"a.js": "console.log(require('bun') === Bun)"}, "true"},

		{"node", "a.mjs", files{
			"a.mjs": "import { v } from './b.cjs'; console.log(v)", "c.cjs": "exports.v = 1",
			"b.cjs": "const _interopRequireWildcard = (m) => m; var _a = _interopRequireWildcard(require('./c.cjs')); Object.keys(_a)" + copying,
		}, "1"},
		{"node", "a.mjs", files{
			"a.mjs": "import { v } from './b.cjs'; console.log(v)", "c.cjs": "exports.v = 1",
			"b.cjs": "var _a = require('./c.cjs'); Object.keys(_a)" + copying,
		}, "1"},
		{"node", "a.cjs", files{
			"a.cjs": "const m = require('./b.mjs'); m.default(); console.log(m.count, m.__esModule, m === require('./b.mjs'))",
			"b.mjs": "export let count = 0; export default () => count++",
		}, "1 true true"},
	} {
		in := tracetest.Open(t, c.runtime, filepath.Join(tracetest.Folder(t, c.files), c.main))
		if got, stderr, _ := tracetest.Run(t, in); strings.Join(strings.Fields(got), " ") != c.want {
			t.Errorf("%s on %s printed %q %s, want %q", c.files[c.main], c.runtime, got, stderr, c.want)
		}
	}
}

func TestPastedTextIsCommonJSOnDenoOnlyIfItNeedsToBe(t *testing.T) {
	for code, want := range map[string]string{"require('fs');": "object\n", "": "undefined\n"} {
		if got, _, _ := tracetest.Run(t, pastedInput(t, "deno", code+"console.log(typeof this)")); got != want {
			t.Errorf("after %q, this is %q", code, got)
		}
	}
}

func TestNodeRefusesTypeScriptThatIsMoreThanTypes(t *testing.T) {
	for code, refused := range map[string]bool{
		"enum E { a }": true, "const enum E { a }": true, "namespace N { export const a = 1 }": true, "module N {}": true,
		"class A { constructor(a, private b) {} }": true, "import a = require('fs')": true, "export = 1": true,
		"let a = <any>1": true, "let a = <Array<number>>([])": true,
		"declare enum E { a }": false, "declare const enum E { a }": false, "namespace N { export type T = 1 }": false,
		"declare namespace N { enum E { a } }": false, "const f = <T>(a: T): T => a, g = <T,>(a: T) => a": false,
		"class A { constructor(readonly: readonly string[]) {} }": false, "module.exports = { enum: 1 < 2 }": false,
	} {
		_, _, end := tracetest.Run(t, tracetest.Named(t, "node", "a.ts", code))
		if strings.Contains(words.Of(end.Message), source.Unerasable) != refused || !refused && end.Code != 0 {
			t.Errorf("%s ended with %d %q", code, end.Code, words.Of(end.Message))
		}
	}
}

func TestAFileThatMayNotBeLoadedStopsTheRun(t *testing.T) {
	folder := tracetest.Folder(t, map[string]string{"a.js": "try { require('./b.txt') } catch { console.log('caught') }", "b.txt": ""})
	if got, _, end := tracetest.Run(t, tracetest.Open(t, "node", filepath.Join(folder, "a.js"))); got != "" || end.Reason != model.NotModelled {
		t.Errorf("printed %q and ended with %q", got, words.Of(end.Message))
	}
}
