package web_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// The orders that real browsers give are checked against testdata/browser. These tests cover what a recording cannot.

func input(t testing.TB, name, code string) scheduler.Input {
	t.Helper()
	return tracetest.Named(t, "browser", name, code)
}

func TestCommonMistakesGetTheTrueErrorAndAHint(t *testing.T) {
	for _, c := range []struct{ name, code, fault, hint string }{
		{"a.js", `document.querySelector('#go').click()`, "Uncaught TypeError: Cannot read properties of null",
			`querySelector("#go") found no element: a script runs in an empty page`},
		{"a.html", `<script>document.getElementById('go').onclick = null</script><p id=go>`, "Uncaught TypeError", "only the elements above it"},
		{"a.js", `document.getElementsByTagName('li')[0].remove()`, "Uncaught TypeError", "found no element"},
		{"a.js", `process.nextTick(() => {})`, "Uncaught ReferenceError: process is not defined", "--runtime node"},
		{"a.js", `import fs from 'fs'`, "Uncaught TypeError: Failed to resolve module specifier", "--runtime node"},
		{"a.js", `new MessageChannel().port1.postMessage(1)`, "", "never arrives"},
		{"a.js", `fetch('/user')`, "", "--fetch '/user=TEXT'"},
		{"a.js", `document.body.offsetHeight`, "", "only approximates"},
		{"a.html", "<!-- click: #go -->\n<p>", "", "no element fits #go"},
		{"a.html", `<script src="app.js"></script>`, "Failed to load resource", "--fetch app.js=TEXT"},
	} {
		_, stderr, end := tracetest.Run(t, input(t, c.name, c.code))
		if !strings.HasPrefix(stderr, c.fault) || !strings.Contains(stderr, c.hint) || end.Code != 0 {
			t.Errorf("%s\nexited with %d after\n%s", c.code, end.Code, stderr)
		}
	}
}

func TestAQueryThatIsMeantToFailGetsNoHint(t *testing.T) {
	if _, stderr, _ := tracetest.Run(t, input(t, "a.js", `if (document.querySelector('#go')) throw 1`)); stderr != "" {
		t.Errorf("got %q", stderr)
	}
}

func TestPrintingTheWindowDoesNotListItsKeys(t *testing.T) {
	if got, stderr, end := tracetest.Run(t, input(t, "a.js", `var mine = 1; console.log(this)`)); !strings.Contains(got, "mine: 1") {
		t.Errorf("got %q, %q and %v", got, stderr, end.Reason)
	}
}

func TestWhatIsNotModelledStopsTheRun(t *testing.T) {
	for code, api := range map[string]string{
		`new Map().keys().includes(1)`: "Iterator.includes",
		`[].values().join()`:           "Iterator.join",
		`Iterator.zipKeyed({})`:        "Iterator.zipKeyed",
		`document.body.style.display = 'blok'; document.body.style.display`:                       "blok",
		`document.body.style.color = 'reed'; document.body.getAttribute('style')`:                 "reed",
		`document.body.style.margin = '0 0'; document.body.style.margin`:                          "margin",
		`document.body.style = 'overflow-x: auto; overflow-y: auto'; document.body.style.cssText`: "overflow-x",
		`Object.keys(window)`:                                                          "window's keys",
		`for (const key in self);`:                                                     "window's keys",
		`indexedDB.open('a')`:                                                          "IDBFactory.open",
		`document.body.animate([], 1).pause()`:                                         "Animation.pause",
		`document.createElement('canvas').getContext()`:                                "HTMLCanvasElement.getContext",
		`navigator.clipboard.readText()`:                                               "readText",
		`try { location.href = '/next' } catch {}`:                                     "navigation",
		`setTimeout(() => document.write('<p>'), 10)`:                                  "document.write",
		`history.back(); history.pushState(1, '')`:                                     "history",
		`document.body.scrollTop = 1`:                                                  "Element.scrollTop",
		`document.createElement('video').muted`:                                        "HTMLMediaElement.muted",
		`document.body.classList.supports('a')`:                                        "DOMTokenList.supports",
		`document.body.style.getPropertyPriority('top')`:                               "CSSStyleDeclaration.getPropertyPriority",
		`document.body.getBoundingClientRect().toJSON()`:                               "toJSON",
		`getComputedStyle(document.body).fontFamily`:                                   "font-family",
		`document.body.style.margin = '1px'; document.body.style.marginTop`:            "margin-top",
		`Object.assign(document.createElement('a'), { href: '/next' }).click()`:        "navigation",
		`document.body.innerHTML = '<form></form>'; document.forms[0].requestSubmit()`: "navigation",
		`document.createElement('link').onerror = () => {}`:                            "error event of <link>",
	} {
		if _, _, end := tracetest.Run(t, input(t, "a.js", code)); end.Reason != model.NotModelled || !strings.Contains(words.Of(end.Message), api) {
			t.Errorf("%s ended as %v: %s", code, end.Reason, words.Of(end.Message))
		}
	}
}

func TestMotionThatCannotBeToldStopsTheRunOnlyIfItIsListenedFor(t *testing.T) {
	const page = `<style>p { transition: all 1s } .odd { clip-path: none; offset: auto } .held { animation: spin 1s paused }</style><p id=p></p>`
	for script, stop := range map[string]string{
		`p.ontransitionend = () => {}; setTimeout(() => p.className = 'odd', 50)`:                    "clip-path",
		`p.onanimationend = () => {}; setTimeout(() => p.className = 'held', 50)`:                    "animation-play-state",
		`document.head.innerHTML += '<link rel=stylesheet href=a.css>'; p.onanimationend = () => {}`: "animationend",
		`setTimeout(() => p.className = 'odd held', 50)`:                                             "",
	} {
		_, _, end := tracetest.Run(t, input(t, "a.html", page+"<script>"+script+"</script>"))
		if (end.Reason == model.NotModelled) != (stop != "") || !strings.Contains(words.Of(end.Message), stop) {
			t.Errorf("%s ended as %v: %s", script, end.Reason, words.Of(end.Message))
		}
	}
}

func TestMarkupThatNestsTooDeepIsRefused(t *testing.T) {
	for name, code := range map[string]string{
		"a.html": strings.Repeat("<div>", 600),
		"a.js":   `document.body.innerHTML = '<div>'.repeat(600)`,
	} {
		if _, _, end := tracetest.Run(t, input(t, name, code)); end.Reason != model.OverLimit || !strings.Contains(words.Of(end.Message), "512 deep") {
			t.Errorf("%s ended as %v: %s", name, end.Reason, words.Of(end.Message))
		}
	}
}

func TestEachVendorHasOnlyItsOwnGlobals(t *testing.T) {
	in := input(t, "a.js", `console.log(typeof webkitRequestAnimationFrame, typeof dump)`)
	for runtime, want := range map[string]string{"chromium": "function undefined\n", "firefox": "undefined function\n"} {
		in.Runtime = runtime
		if got, _, _ := tracetest.Run(t, in); got != want {
			t.Errorf("%s printed %q", runtime, got)
		}
	}
}

func TestSuppliedResponsesReachFetchAndScripts(t *testing.T) {
	responses := map[string]string{"/user": `{"name":"Ada"}`, "https://a.test/n": "7", "https://a.test/lib.js": "var lib = 'lib'"}
	page := input(t, "a.html", `<script src="https://a.test/lib.js"></script><script>
		const request = new XMLHttpRequest()
		request.open('GET', 'https://a.test/n', false)
		request.send()
		fetch('user').then((response) => response.json()).then(({ name }) => console.log(lib, request.responseText, name))
	</script>`)
	server := input(t, "a.js", `fetch('https://a.test/n').then((response) => response.text()).then(console.log)`)
	page.Responses, server.Responses, server.Runtime = responses, responses, "node"
	for want, in := range map[string]scheduler.Input{"lib 7 Ada\n": page, "7\n": server} {
		if stdout, stderr, _ := tracetest.Run(t, in); stdout != want || stderr != "" {
			t.Errorf("got %q and %q, want %q", stdout, stderr, want)
		}
	}
}

func TestScriptsBesideThePageRun(t *testing.T) {
	folder := tracetest.Folder(t, map[string]string{
		"index.html": `<script type="module" src="main.js"></script><script src="first.js"></script><script>console.log('inline')</script>`,
		"first.js":   `console.log('first')`,
		"main.js":    `import { name } from './name.js'; console.log(name, document.readyState)`,
		"name.js":    `export const name = 'module'`,
	})
	in := tracetest.Open(t, "browser", filepath.Join(folder, "index.html"))
	if stdout, stderr, _ := tracetest.Run(t, in); stdout != "first\ninline\nmodule interactive\n" {
		t.Errorf("got %q and %q", stdout, stderr)
	}
}

// The output is that of esbuild's bundle of main.js, for a browser in development.
func TestAPageFindsPackagesAsABundlerDoes(t *testing.T) {
	folder := tracetest.Folder(t, map[string]string{
		"package.json": `{}`,
		"index.html":   `<script type="module" src="main.js"></script>`,
		"main.js": `import old, { mode } from 'old'; import { side } from 'both'; import part from 'both/part'; import { own } from './own'
			import field from 'field'; import table from 'table'; console.log(mode, old.version, old.again === old, side, part, own, field, table)`,
		"own.js":                          `export const own = 'own'`,
		"node_modules/old/package.json":   `{ "version": "1.2.3", "main": "start" }`,
		"node_modules/old/start.js":       `exports.mode = process.env.NODE_ENV; exports.version = require('./package.json').version; exports.again = require('old')`,
		"node_modules/both/package.json":  `{ "exports": { ".": { "node": "./node.js", "browser": "./web.js" }, "./part": { "require": "./no.js", "import": "./part.js" } } }`,
		"node_modules/both/web.js":        `export const side = 'web'`,
		"node_modules/both/part.js":       `export default 'part'`,
		"node_modules/field/package.json": `{ "main": "node.js", "browser": "web.js" }`,
		"node_modules/field/node.js":      `module.exports = 'for Node'`,
		"node_modules/table/package.json": `{ "browser": { "./index.js": "./web.js", "fs": false, "net": "field" } }`,
		"node_modules/table/index.js":     `module.exports = 'for Node'`,
		"node_modules/table/web.js":       `module.exports = JSON.stringify([require('fs'), require('net')])`,
		"node_modules/field/web.js":       `module.exports = 'field'`,
	})
	in := tracetest.Open(t, "browser", filepath.Join(folder, "index.html"))
	if stdout, stderr, _ := tracetest.Run(t, in); stdout != `development 1.2.3 true web part own field [{},"field"]`+"\n" {
		t.Errorf("got %q and %q", stdout, stderr)
	}
}

const pageWithListeners = `<!doctype html>
<button id="stop" onclick="clearInterval(timer); console.log('stopped at', ticks)">Stop</button><p>Quiet</p><ul></ul>
<script>
  let ticks = 0
  const timer = setInterval(() => ++ticks === 9 && clearInterval(timer), 100)
  for (const name of ['One', 'Two']) {
    const item = Object.assign(document.createElement('li'), { textContent: name, onclick: () => (console.log(name), item.remove()) })
    document.querySelector('ul').append(item)
  }
</script>`

func TestEveryListedElementCanBeClicked(t *testing.T) {
	in := input(t, "a.html", pageWithListeners)
	var labels []string
	for _, element := range tracetest.Trace(t, in).Clickables() {
		labels = append(labels, words.Of(element.Label))
		in.Clicks = append(in.Clicks, scheduler.Click{Selector: element.Selector, At: 350 * time.Millisecond})
	}
	if want := []string{`button#stop "Stop"`, `li "One"`, `li "Two"`}; !slices.Equal(labels, want) {
		t.Errorf("listed %q, want %q", labels, want)
	}
	if stdout, stderr, _ := tracetest.Run(t, in); stdout != "stopped at 3\nOne\nTwo\n" {
		t.Errorf("got %q and %q", stdout, stderr)
	}
}

func TestAPageThatIsNeverQuietStillGetsItsClick(t *testing.T) {
	stdout, _, end := tracetest.Run(t, input(t, "a.html", "<!-- click: p -->\n<p onclick=\"clearInterval(timer); console.log('stopped')\">x</p><script>const timer = setInterval(() => {}, 1000)</script>"))
	if stdout != "stopped\n" || end.Reason != model.Finished {
		t.Errorf("got %q, and ended as %v", stdout, end.Reason)
	}
}

func TestAGrowingPageMeetsTheMemoryLimit(t *testing.T) {
	in := input(t, "a.js", `for (;;) document.body.innerHTML += document.body.innerHTML + '<p>x</p>'`)
	in.Limits.Memory = 16 << 20
	if _, _, end := tracetest.Run(t, in); end.Reason != model.OverLimit || !strings.Contains(words.Of(end.Message), "memory") {
		t.Errorf("ended as %v: %s", end.Reason, words.Of(end.Message))
	}
}

func TestRewritingAnElementHoldsNoMemory(t *testing.T) {
	in := input(t, "a.js", `for (let i = 0; i < 20000; i++) document.body.innerHTML = '<b>' + i + '</b>'; console.log(document.body.textContent)`)
	in.Limits.Memory = 4 << 20
	if stdout, _, end := tracetest.Run(t, in); stdout != "19999\n" {
		t.Errorf("got %q: %s", stdout, words.Of(end.Message))
	}
}

func TestWhateverRunsWasFirstInItsPane(t *testing.T) {
	recordings, _ := filepath.Glob("../../testdata/browser*/*.*")
	recordings = slices.DeleteFunc(recordings, func(path string) bool { return filepath.Ext(path) == ".json" })
	if len(recordings) == 0 {
		t.Fatal("found no programs")
	}
	for _, path := range recordings {
		for _, runtime := range []string{"browser", "firefox"} {
			trace := tracetest.Trace(t, tracetest.Open(t, runtime, path))
			for i := 1; i < trace.Len(); i++ {
				step := trace.Step(i)
				if step.Rule == 0 {
					t.Fatalf("%s on %s: step %d has no rule", path, runtime, i)
				}
				if step.Kind != model.KindStart {
					continue
				}
				task := trace.Task(step.Task)
				if task.Name == "" || task.At.Line == 0 {
					t.Fatalf("%s on %s: step %d starts %q, with no name or no line", path, runtime, i, task.Name)
				}
				if task.Queue == model.NoQueue && !task.IsScript() && !strings.HasSuffix(task.Name, " listener") {
					t.Fatalf("%s on %s: step %d starts %v, which was in no pane", path, runtime, i, task)
				}
				if head := trace.Queue(i-1, task.Queue, 1).Head; task.Queue != model.NoQueue && (len(head) == 0 || head[0].ID != task.ID) {
					t.Fatalf("%s on %s: step %d starts %v, but the pane held %v", path, runtime, i, task, head)
				}
			}
		}
	}
}

func BenchmarkLargePrograms(b *testing.B) {
	for _, c := range []struct{ name, code string }{
		{"timers", `for (let i = 0; i < 1e5; i++) setTimeout(() => {}, i * 7919 % 1000)`},
		{"messages", `const { port1, port2 } = new MessageChannel(); port1.onmessage = () => {}; for (let i = 0; i < 1e5; i++) port2.postMessage(i)`},
		{"elements", `const { body } = document; for (let i = 0; i < 1e5; i++) body.append(document.createElement('p')); while (body.children.length) body.children[0].remove()`},
	} {
		for _, runtime := range []string{"browser", "firefox"} {
			b.Run(c.name+"/"+runtime, func(b *testing.B) {
				in := input(b, "a.js", c.code)
				in.Runtime = runtime
				for b.Loop() {
					if _, _, end := tracetest.Run(b, in); end.Reason != model.Finished {
						b.Fatal(words.Of(end.Message))
					}
				}
			})
		}
	}
}

func TestClearedIntervalsAreFreed(t *testing.T) {
	in := input(t, "a.js", `
let left = 200
function next() {
  const held = new ArrayBuffer(1 << 20)
  clearInterval(setInterval(() => held))
  const id = setInterval((more) => { clearInterval(id); if (--left) next(); else console.log(more.byteLength) }, 0, held)
}
next()`)
	in.Limits.Memory = 32 << 20
	if stdout, _, end := tracetest.Run(t, in); stdout != "1048576\n" {
		t.Errorf("printed %q and ended with %q", stdout, words.Of(end.Message))
	}
}
