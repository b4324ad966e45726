package scheduler_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// twoThreads is a program of code for the main thread, and from line 4 on for its Workers.
func twoThreads(t *testing.T, main, worker string) scheduler.Input {
	const form = "const { Worker, isMainThread, parentPort, workerData } = require('worker_threads')\n" +
		"if (isMainThread) { %s }\nelse {\n%s }"
	in := tracetest.Named(t, "node", "main.js", fmt.Sprintf(form, main, worker))
	in.Limits.Time = -1
	return in
}

func TestWorkersAreStoppedWithTheirCause(t *testing.T) {
	const one, shared = "new Worker(__filename)", "const cell = workerData ?? new Int32Array(new SharedArrayBuffer(4));"
	for _, c := range []struct {
		main, worker string
		limits       scheduler.Limits
		says         string
	}{
		{"for (;;) " + one, "", scheduler.Limits{}, "line 2 starts Workers again and again"},
		{"for (let n = 0; n < 400; n++) " + one, "setInterval(() => {}, 1e3)", scheduler.Limits{Memory: 4 << 20}, "Workers running"},
		{one + ";" + one, "globalThis.kept = new Uint8Array(9e6); setTimeout(() => {}, 99)", scheduler.Limits{Memory: 16 << 20}, "16 MiB"},
		{"new SharedArrayBuffer(2e7)", "", scheduler.Limits{Memory: 16 << 20}, "16 MiB"},
		{"const w = " + one + "; for (;;) w.postMessage(new ArrayBuffer(1e6))", "", scheduler.Limits{Memory: 16 << 20}, "16 MiB"},
		{one, "for (;;) console.log(1)", scheduler.Limits{Lines: 100}, "line 4 printed more than 100 lines"},
		{one, "setImmediate(function again() { setImmediate(again) })", scheduler.Limits{Callbacks: 100}, "line 4"},
		{one, "parentPort.on('message', () => {})", scheduler.Limits{}, "Worker 1 waits for something that never comes"},
		{shared + "new Worker(__filename, { workerData: cell }); Atomics.wait(cell, 0, 0)", shared + "Atomics.wait(cell, 0, 0)",
			scheduler.Limits{}, "Atomics.wait (line 2) has no timeout"},
		{"require('http').createServer().listen(80);" + one, "fetch('http://localhost/')", scheduler.Limits{}, "sockets inside a Worker"},
		{one, "require('net').createServer().listen(80)", scheduler.Limits{}, "sockets inside a Worker (line 4)"},
	} {
		in := twoThreads(t, c.main, c.worker)
		in.Limits = c.limits
		in.Limits.Time = -1
		if _, _, end := tracetest.Run(t, in); !strings.Contains(words.Of(end.Message), c.says) {
			t.Errorf("%s with %s ends with %q, want %q", c.main, c.worker, words.Of(end.Message), c.says)
		}
	}
}

func TestAMessageKeepsItsMarkAndItsCause(t *testing.T) {
	trace := tracetest.Record(t, "node", "worker")
	printer := trace.Task(trace.Line(0, trace.Len()-1).Task)
	_, parent := trace.Cause(printer.ID)
	order := trace.Task(parent)
	if printer.Thread != model.MainThread || order.Thread != 1 || order.Callback != "{ dish: 'tea' }" {
		t.Fatalf("%+v was printed because of %+v", printer, order)
	}
	sent, waiting := trace.Step(order.Created), trace.Thread(1).Queue(order.Created, model.Waiting, 2).Head
	if sent.Thread != model.MainThread || sent.At.Line != 7 || waiting[1].Mark != order.Mark {
		t.Errorf("#%d was sent at %+v, when the Worker had %+v waiting", order.Mark, sent, waiting)
	}
}

func TestTheMainThreadGoesOnWhileAWorkerComputes(t *testing.T) {
	in := twoThreads(t, `const cell = new Int32Array(new SharedArrayBuffer(4))
		new Worker(__filename, { workerData: cell }).on('message', console.log).once('online', () => {
			setTimeout(() => { console.log('timer'); cell[0] = 1 }, 4)
		})`, "let turns = 0; while (workerData[0] === 0) turns++; parentPort.postMessage('saw it')")
	trace := tracetest.Trace(t, in)
	if stdout, _, _ := tracetest.Run(t, in); stdout != "timer\nsaw it\n" || trace.Len() > 1000 {
		t.Errorf("it prints %q in %d steps", stdout, trace.Len())
	}
}

func TestVariablesAreThoseOfTheStepsThread(t *testing.T) {
	in := twoThreads(t, "var own = 'main'; new Worker(__filename)", "var own = 'worker'\nglobalThis.later = new Promise(() => {})\nown.length")
	trace := tracetest.Trace(t, in)
	step, _ := trace.Seek(0, model.Forward, func(s model.Step) bool { return s.At.Line == 6 })
	found, err := scheduler.Inspect(t.Context(), in, step)
	if text := fmt.Sprint(found.Frames); err != nil || !strings.Contains(text, "own 'worker'") || len(found.Promises) != 1 {
		t.Errorf("got %v, %v", found, err)
	}
	for i := range trace.Len() {
		if _, err := scheduler.Inspect(t.Context(), in, i); err != nil {
			t.Errorf("step %d: %v", i, err)
		}
	}
}

func BenchmarkRoundTripsToAWorker(b *testing.B) {
	in := tracetest.Named(b, "node", "main.js", `const { Worker, isMainThread, parentPort } = require('worker_threads')
		const port = isMainThread ? new Worker(__filename) : parentPort
		port.on('message', (n) => (n < 20000 ? port.postMessage(n + 1) : port.terminate()))
		if (!isMainThread) port.postMessage(0)`)
	for b.Loop() {
		if _, _, end := tracetest.Run(b, in); end.Reason != model.Finished {
			b.Fatal(words.Of(end.Message))
		}
	}
}
