package scheduler_test

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// withPackage gives a program that calls the package @scope/tool, whose second line is code.
func withPackage(t *testing.T, runtime, code string) scheduler.Input {
	t.Helper()
	t.Chdir(tracetest.Folder(t, map[string]string{
		"my app.cjs":                         "require('@scope/tool')()",
		"node_modules/@scope/tool/index.js":  "module.exports = () =>\n  " + code,
		"node_modules/@scope/tool/fast.node": "",
	}))
	program, err := source.Open("my app.cjs")
	if err != nil {
		t.Fatal(err)
	}
	return scheduler.Input{Program: program, Runtime: runtime}
}

func TestARefusalNamesThePackageAndHowToRecord(t *testing.T) {
	for code, api := range map[string]string{
		"require('child_process').spawn('ls')":                                  "child_process.spawn",
		"require('cluster').fork()":                                             "cluster.fork",
		"require('dgram').createSocket('udp4')":                                 "dgram.createSocket",
		"require('tls').connect(1)":                                             "tls.connect",
		"require('https').get('https://localhost')":                             "HTTPS",
		"new (require('tls').TLSSocket)(new (require('net').Socket)())":         "tls.TLSSocket",
		"require('./fast.node')":                                                "fast.node",
		"require('_http_common')":                                               "_http_common",
		"require('net').connect(1)._handle.readStart = () => 0":                 "socket._handle.readStart",
		"fetch('data:,a')":                                                      "fetch('data:",
		"process.kill(1)":                                                       "other processes",
		"require('diagnostics_channel').subscribe('net.server.socket', f => f)": "net.server.socket",
	} {
		_, _, end := tracetest.Run(t, withPackage(t, "node", code))
		message := words.Of(end.Message)
		for _, want := range []string{api, "package @scope/tool", "line 2 of node_modules", "evtui record -- node 'my app.cjs'"} {
			if end.Reason != model.NotModelled || !strings.Contains(message, want) {
				t.Errorf("%s: %q lacks %q", code, message, want)
			}
		}
	}
	_, _, end := tracetest.Run(t, withPackage(t, "bun", "require('child_process').spawn('ls')"))
	if message := words.Of(end.Message); !strings.Contains(message, "@scope/tool") || strings.Contains(message, "record") {
		t.Errorf("on Bun, which cannot be recorded: %q", message)
	}
}

func TestOnlyARuntimeThatHasAPartOfStreamRefusesIt(t *testing.T) {
	const code = "try { require('_stream_readable') } catch (error) { console.log(error.code) }"
	if stdout, _, _ := tracetest.Run(t, pastedInput(t, "node", code)); strings.TrimSpace(stdout) != "MODULE_NOT_FOUND" {
		t.Errorf("Node 26 printed %q", stdout)
	}
	if _, _, end := tracetest.Run(t, pastedInput(t, "node24", code)); end.Reason != model.NotModelled {
		t.Errorf("Node 24 ended with %v", end.Reason)
	}
}

func TestAnUnheardSignalEndsTheProcessAtOnce(t *testing.T) {
	const code = "process.on('exit', () => console.log('exit')); process.kill(process.pid); console.log('went on')"
	if stdout, _, end := tracetest.Run(t, pastedInput(t, "node", code)); stdout != "" || end.Code != 143 {
		t.Errorf("printed %q and ended with %d", stdout, end.Code)
	}
}

func TestWebAssemblyCannotOutliveItsRunOrItsMemory(t *testing.T) {
	// A page of memory, and run(), which calls the import f and then reads a byte.
	const module = `const start = (f) => new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0,
  1, 4, 1, 96, 0, 0, 2, 7, 1, 1, 101, 1, 102, 0, 0, 3, 2, 1, 0, 5, 3, 1, 0, 1, 7, 11, 2, 1, 109, 2, 0, 3, 114, 117, 110, 0, 1,
  10, 12, 1, 10, 0, 16, 0, 65, 0, 45, 0, 0, 26, 11])), { e: { f } }).exports
`
	for code, want := range map[string]model.End{
		"try { start(() => process.exit(3)).run() } catch {} process.exit(4)": {Code: 3},
		"const it = start(() => it.m.buffer.transfer(8)); it.run()":           {Reason: model.NotModelled, Code: model.ExitNotModelled},
		"const it = start(() => {}); it.m.buffer.transfer(8); it.run()":       {Reason: model.NotModelled, Code: model.ExitNotModelled},
	} {
		if _, stderr, end := tracetest.Run(t, pastedInput(t, "node", module+code)); end.Reason != want.Reason || end.Code != want.Code {
			t.Errorf("%s ended with %+v %s", code, end, stderr)
		}
	}
}
