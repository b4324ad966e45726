package flaky

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/scheduler"
)

func pairs(t testing.TB, kind string) (inputs []scheduler.Input) {
	files, _ := filepath.Glob("../../../testdata/flaky/*." + kind + ".js")
	for _, file := range files {
		inputs = append(inputs, tracetest.Open(t, "node", file))
	}
	if len(inputs) == 0 {
		t.Fatal("no programs")
	}
	return inputs
}

func searchOne(t testing.TB, in scheduler.Input, runs int) []Result {
	results, err := Search(t.Context(), []scheduler.Input{in}, orders.Budget{Runs: runs, Time: -1}, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func TestRacyProgramsFailWithOneDelayThatReplays(t *testing.T) {
	for _, in := range pairs(t, "racy") {
		results := searchOne(t, in, 0)
		last := results[len(results)-1]
		if last.Verdict != Flaky || len(last.Finding.Choices) != 1 {
			t.Errorf("%s: %v %+v", in.Program.Name, last.Verdict, last.Finding)
			continue
		}
		var err error
		if in.Choices, err = orders.Parse(orders.ID(last.Finding.Choices)); err != nil {
			t.Fatal(err)
		}
		if end, _ := scheduler.Run(t.Context(), in, io.Discard, io.Discard, nil); end.Code == 0 {
			t.Errorf("%s passes with %s", in.Program.Name, orders.ID(in.Choices))
		}
	}
}

func TestSoundProgramsPass(t *testing.T) {
	for _, in := range pairs(t, "sound") {
		for _, result := range searchOne(t, in, 40) {
			if result.Verdict != Passed {
				t.Errorf("%s: %v %+v", in.Program.Name, result.Verdict, result.Finding)
			}
		}
	}
}

// tell puts a file's results on one line.
func tell(results []Result) string {
	var parts []string
	for _, r := range results {
		part := fmt.Sprint(r.Name, " ", r.Verdict)
		if r.Verdict == Passed && r.Complete {
			part += fmt.Sprint(" in all ", r.Orders)
		}
		if found := r.Finding; found != nil {
			part += ": " + found.Error + words.Of(found.Problem)
			for _, why := range found.Why {
				part += " " + words.Of(why)
			}
		}
		parts = append(parts, strings.TrimSpace(part))
	}
	return strings.Join(parts, "; ")
}

func TestVerdicts(t *testing.T) {
	const (
		head = "const fs = require('fs'), stat = () => fs.promises.stat('.'), " +
			"sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)), must = (ok) => { if (!ok) throw new Error('no') }\n"
		nodeTest = "const test = require('node:test')\n"
		missed   = "let wake; stat().then(() => (wake = done)); sleep(10).then(() => wake?.())"
	)
	for _, c := range []struct{ name, program, want string }{
		{"a script's exit code", "let done; stat().then(() => (done = true)); sleep(9).then(() => (process.exitCode = done ? 0 : 3))",
			"flaky: The process exits with code 3. The stat on line 1 took over 10 ms, so the timer on line 1 came first."},
		{"a timer and an immediate", "let n = 0; setTimeout(() => must(n++ === 1))\nsetImmediate(() => n++)",
			"So the timer on line 2 ran before the setImmediate on line 3."},
		{"random numbers", "must(Math.random() < 0.99)", "flaky: Error: no Math.random gave 0.99"},
		{"time alone", "const start = Date.now(); stat().then(() => must(Date.now() - start < 700))",
			"flaky: Error: no The stat on line 1 took over 700 ms."},
		{"two delays", "let n = 0; stat().then(() => n++)\nstat().then(() => n++)\nsleep(5).then(() => must(n > 0))",
			"came first. The stat on line 1 took over"},
		{"a timer that is set late", "let n = 0; stat().then(() => setTimeout((seen) => must(seen === n), 60, n))\nsetTimeout(() => n++, 100)",
			"So the timer on line 3 ran before the timer on line 2."},
		{"news that comes late", "let told; fs.mkdir('/tmp/a', () => (told = true))\nsleep(5).then(() => must(told || !fs.existsSync('/tmp/a')))",
			"The callback of the mkdir on line 2 took over"},
		{"a slow response", "let got; fetch('https://example.test/').then(() => (got = true)); sleep(500).then(() => must(got))",
			"The fetch on line 2 took over 50"},
		{"the pool's four threads", "let n = 0; for (const i of '12345') stat().then(() => must(n++ > 0 || i < 5))", "passed"},
		{"steps in turn", "(async () => { for (let i = 0; i < 20; i++) await stat() })()", "passed in all 1"},
		{"independent stages", "for (const n of 'ab') fs.appendFile('/tmp/' + n, n, () => n)", "passed in all 2"},
		{"slowness is no hang", nodeTest + "test('a', { timeout: 20 }, async () => { await stat(); await sleep(10); await stat() })", "a passed"},
		{"nor is it in Mocha", "it('a', async () => { await Promise.all([stat(), sleep(5)]); await sleep(1500) })", "a passed"},
		{"nor in waitFor", nodeTest + "test('a', (t) => { let done; stat().then(() => (done = true)); return t.waitFor(() => must(done)) })", "a passed"},
		{"a hang", nodeTest + "test('a', (t, done) => { " + missed + " })", "a flaky: The test never ends."},
		{"a hang that times out", "it('a', (done) => { " + missed + " })", "a flaky: The test never ends."},
		{"a hang that polls", nodeTest + "test('a', (t, end) => { let over; const done = () => (over = true); " + missed +
			"; const poll = () => (over ? end() : setTimeout(poll, 5)); poll() })", "a flaky: It never ends: "},
		{"a subtest", nodeTest + "test('a', (t) => t.test('b', async () => { let d; stat().then(() => (d = 1)); await sleep(5); must(d) }))\n" +
			"test('c', () => {}); test.skip('d')", "came first.; c passed in all 1; d skipped"},
		{"a failure beside a pass", nodeTest + "test('a', () => must(false)); test('b', () => Promise.all([stat(), stat()]))", "a failed: Error: no; b passed"},
		{"what is not modelled", nodeTest + "test('a', () => {}); test('b', () => require('child_process').exec('a'))", "a passed in all 1; b not-modelled"},
		{"a syntax error", "(", "SyntaxError"},
	} {
		if got := tell(searchOne(t, tracetest.Input(t, "node", head+c.program), 100)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// BenchmarkFlaky times the first failure of each racy program, and a folder of 200 tests that all pass.
func BenchmarkFlaky(b *testing.B) {
	for _, in := range pairs(b, "racy") {
		b.Run(strings.TrimSuffix(filepath.Base(in.Program.Name), ".js"), func(b *testing.B) {
			for b.Loop() {
				searchOne(b, tracetest.Open(b, "node", in.Program.Name), 0)
			}
		})
	}
	b.Run("200-tests", func(b *testing.B) {
		for b.Loop() {
			var folder []scheduler.Input
			for range 10 {
				folder = append(folder, pairs(b, "sound")...)
			}
			results, _ := Search(b.Context(), folder, orders.Budget{Time: -1}, func(int, int) {})
			tests := 0
			for _, file := range results {
				tests += len(file)
			}
			b.ReportMetric(float64(tests), "tests")
		}
	})
}
