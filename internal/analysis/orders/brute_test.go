package orders

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

var (
	brutePrograms = flag.Uint64("programs", 4, "how many programs to compare with brute force on each runtime")
	bruteSlip     = flag.Int("slip", 2, "how many slips brute force allows")
)

// everyOutput tries every option at every choice point after the input's last, within a budget. It
// notes the first id that gives each output.
func everyOutput(t *testing.T, in scheduler.Input, budget int, ids map[string]string) {
	outcome, err := scheduler.Try(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	if output := strings.Join(outcome.Stdout, " "); ids[output] == "" {
		ids[output] = ID(in.Choices)
	}
	made, first := slices.Clip(in.Choices), 0
	if len(made) > 0 {
		first = made[len(made)-1].Point + 1
	}
	for number := first; number+1 < len(outcome.Timing.Points); number++ {
		point := outcome.Timing.Points[number+1]
		try := func(option, cost int) {
			in.Choices = append(made, model.Choice{Point: number, Option: option})
			everyOutput(t, in, budget-cost, ids)
		}
		for option := 1; option < point.Options && point.Cost(0) <= budget; option++ {
			try(option, point.Cost(0))
		}
		for slip := -point.Early; point.Options == 0 && point.Cost(slip) <= budget; slip++ {
			if slip != 0 {
				try(model.OptionOf(slip), point.Cost(slip))
			}
		}
	}
}

func checkAgainstBruteForce(t *testing.T, runtime, program string, slip int) {
	t.Helper()
	in := tracetest.Input(t, runtime, program)
	in.Slip = slip
	result, ids := mustSearch(t, in, Budget{}), map[string]string{}
	everyOutput(t, in, slip, ids)
	for _, output := range outputs(result) {
		if ids[output] == "" {
			t.Errorf("no choices within the budget give %q:\n%s", output, program)
		}
		delete(ids, output)
	}
	if len(ids) > 0 || !result.Complete {
		t.Errorf("%s, without those of %v:\n%s", result.Summary(), slices.Sorted(maps.Values(ids)), program)
	}
}

func TestSearchFindsWhatBruteForceDoes(t *testing.T) {
	for _, runtime := range scheduler.Runtimes() {
		t.Run(runtime.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range *brutePrograms {
				checkAgainstBruteForce(t, runtime.Name, generate.Close(seed, runtime.Browser), *bruteSlip)
			}
		})
	}
}

func TestRowsOfTimersHideNoOrder(t *testing.T) {
	const row = "for (let i = 0; i < 13; i++) setTimeout(() => i === 5 && Promise.resolve().then(sixth), 3)\n"
	for _, runtime := range []string{"node", "node10", "bun"} {
		for _, rest := range []string{
			"const sixth = () => setImmediate(console.log, 'immediate'); setTimeout(console.log, 3, 'last')",
			"const sixth = () => setTimeout(console.log, 60, 'inner'); setTimeout(console.log, 65, 'outer')",
		} {
			checkAgainstBruteForce(t, runtime, row+rest, 2)
		}
	}
}

func TestOtherKindsOfWaitHideNoOrder(t *testing.T) {
	const note = "const ran = [], note = (n) => () => ran.push(n); setTimeout(() => console.log(ran.join()), 500)\n"
	for _, c := range []struct{ runtime, program string }{
		{"node", "setTimeout(note(1), 9); for (let i = 0; i < 1.2e7; i++); setTimeout(note(2), 1); setImmediate(note(3))"},
		{"node", "setTimeout(note(1), 9); for (const end = Date.now() + 5; Date.now() < end; ); setTimeout(note(2), 2); setImmediate(note(3))"},
		{"node", "for (const n of [1, 2, 3, 4, 5]) require('fs').stat('.', note(n)); setImmediate(note(6))"},
		{"deno", "require('fs').readFile('main.js', note(1)); setTimeout(() => setTimeout(note(2)), 3); setImmediate(note(3))"},
		{"bun", "const { port1, port2 } = new MessageChannel(); port1.onmessage = () => (note(1)(), port1.close()); setTimeout(() => port2.postMessage(0), 2); setTimeout(note(2), 3)"},
		{"browser", "fetch('/a').then(note(1)); setTimeout(note(2), 30); requestAnimationFrame(note(3))"},
	} {
		checkAgainstBruteForce(t, c.runtime, note+c.program, 2)
	}
}
