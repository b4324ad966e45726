package engine_test

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/node"
	"github.com/evtui/evtui/scheduler/source"
)

var computations = flag.Uint64("computations", 40, "how many generated programs to run both compiled and interpreted")

// farBytes stand for shared memory that the system has placed out of compiled code's reach.
var farBytes = slices.Repeat([]byte{1}, 1<<20)

// compute gives what a program prints and what it costs, and how much of it ran compiled.
func compute(t *testing.T, code string, compiling bool) (result string, share float64) {
	engine.SetCompiling(t, compiling)
	var out strings.Builder
	runtime := node.Node26()
	config := loop.Config{Gate: loop.NewGate(loop.Unlimited), Print: func(_ model.Stream, text string) { out.WriteString(text) }}
	end := loop.New(inputOf(t, code), runtime.Runtime, config).Play(func(main *loop.Thread) model.End {
		main.Globals.Add("farBuffer", func() engine.Value { return main.VM.FarBuffer(farBytes) })
		end := runtime.Main(main)
		fmt.Fprintln(&out, "cost", main.VM.Work())
		share = main.VM.CompiledShare()
		return end
	})
	if end.Reason != model.Finished {
		t.Errorf("%s%s%s\nin\n%s", out.String(), words.Of(end.Message), end.Stack, code)
	}
	return out.String(), share
}

func inputOf(t *testing.T, code string, breakpoints ...scheduler.Breakpoint) scheduler.Input {
	program, err := source.FromBytes("program.cjs", []byte(code))
	if err != nil {
		t.Fatal(err)
	}
	return scheduler.Input{Program: program, Runtime: "node", Breakpoints: breakpoints}
}

// steps lists a recorded run. A fold shows the stack of its last statement, which compiled code may have left.
func steps(t *testing.T, in scheduler.Input, compiling bool) string {
	engine.SetCompiling(t, compiling)
	trace, err := scheduler.Record(context.Background(), in)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for i := range trace.Len() {
		if step := trace.Step(i); step.Kind == model.KindFold {
			fmt.Fprintln(&out, step.Time, step.Statements, step.At, step.Detail)
		} else {
			fmt.Fprintln(&out, step, trace.Stack(i, 5))
		}
	}
	return out.String()
}

func mustMatch(t *testing.T, compiled, interpreted, code string) {
	t.Helper()
	got, want := strings.Split(compiled+"\nthe end", "\n"), strings.Split(interpreted+"\nthe end", "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("line %d\n   compiled %s\ninterpreted %s\nin\n%s", i+1, got[i], want[i], code)
		}
	}
}

func TestCompiledCodeMatchesTheInterpreter(t *testing.T) {
	var shares float64
	for seed := range *computations {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			code := computingProgram(seed)
			interpreted, _ := compute(t, code, false)
			compiled, share := compute(t, code, true)
			mustMatch(t, compiled, interpreted, code)
			if shares += share; seed%4 == 0 {
				mustMatch(t, steps(t, inputOf(t, code), true), steps(t, inputOf(t, code), false), code)
			}
		})
	}
	if mean := shares / float64(*computations); mean < 0.15 {
		t.Errorf("only %.0f%% of the programs' work was compiled", 100*mean)
	}
}

func TestWhatTutorialsComputeIsCompiled(t *testing.T) {
	for name, code := range map[string]string{
		"recursion":    "const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); console.log(fib(24))",
		"nested loops": "var n = 0; for (var i = 0; i < 300; i++) for (var j = 0; j < 300; j++) n++; console.log(n)",
		"primes": `function isPrime(n) { for (let d = 2; d <= Math.sqrt(n); d++) { if (n % d === 0) return false } return true }
			const primes = []; for (let n = 2; n < 9000; n++) if (isPrime(n)) primes.push(n); console.log(primes.length)`,
		"a hash in a callback": `let text = ''; while (text.length < 2000) text += 'some words'
			setTimeout(async () => { await 1; let h = 0, i = 0
				do { const c = text.charCodeAt(i % text.length); h = (h << 5) - h + c | 0 } while (++i < 1e5); console.log(h) })`,
		"a matrix": `const m = Array.from({ length: 40 }, () => new Array(40).fill(0.5)); let sum = 0
			for (let i = 0; i < 40; i++) for (let j = 0; j < 40; j++) for (let k = 0; k < 40; k++) sum += m[i][k] * m[k][j]
			console.log(sum)`,
		"a method": `class Sum { total = 0; add(n) { this.total += n % 7 } run() { for (let i = 0; i < 5e4; i++) this.add(i) } }
			const sum = new Sum(); sum.run(); console.log(sum.total)`,
		"a throw from deep inside": `let calls = 0
			function down(n) { if (++calls > 5e4) throw new Error('deep'); return n ? down(n - 1) + 1 : 0 }
			try { for (;;) down(70) } catch (error) { console.log(calls, error.stack) }`,
		"the depth of the stack": `let depth; const down = (n) => { depth = n; down(n + 1); return 1 }
			for (let i = 0; i < 9; i++) try { down(0) } catch (error) { console.log(depth, error.message) }`,
	} {
		t.Run(name, func(t *testing.T) {
			interpreted, _ := compute(t, code, false)
			compiled, share := compute(t, code, true)
			if mustMatch(t, compiled, interpreted, code); share < 0.6 {
				t.Errorf("only %.0f%% was compiled", 100*share)
			}
			mustMatch(t, steps(t, inputOf(t, code), true), steps(t, inputOf(t, code), false), code)
		})
	}
}

func TestArraysOutOfReachAreLeftToTheInterpreter(t *testing.T) {
	for _, choice := range []string{"i & 1 ? a : b", "rows[i & 1]"} {
		code := `const a = new Uint8Array(8).fill(2), b = new Uint8Array(farBuffer), rows = [b, a]; let sum = 0
			for (let i = 0; i < 1e5; i++) { const row = ` + choice + `; sum += row[i & 7] } console.log(sum)`
		if got, _ := compute(t, code, true); !strings.HasPrefix(got, "150000\n") {
			t.Errorf("%s: got %s", choice, got)
		}
	}
}

func TestABreakpointInCompiledCodeShowsItsVariables(t *testing.T) {
	const code = `function check(n, half) {
		if (n === 5e6)
			return half
		return 0
	}
	let total = 0
	for (let i = 0; i < 6e6; i++) total += 1 + check(i, i / 2)`
	in := inputOf(t, code, scheduler.Breakpoint{Line: 3})
	trace, err := scheduler.Record(context.Background(), in)
	if err != nil {
		t.Fatal(err)
	}
	step, _ := trace.Seek(0, 1, func(s model.Step) bool { return s.At.Line == 3 })
	inspection, err := scheduler.Inspect(context.Background(), in, step)
	for _, want := range []string{"half 2500000", "total 5000000", "i 5000000"} {
		if !strings.Contains(fmt.Sprint(inspection), want) {
			t.Errorf("no %q in %v (%v)", want, inspection, err)
		}
	}
}
