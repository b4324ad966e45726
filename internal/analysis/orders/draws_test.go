package orders

import (
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
)

func TestOtherDrawsAreListedAndReplay(t *testing.T) {
	const sleep = "const sleep = (ms) => new Promise((done) => setTimeout(done, ms))\n"
	for name, c := range map[string]struct {
		runtime, program string
		orders           int
	}{
		"timers":         {"browser", "for (const n of [1, 2, 3]) setTimeout(console.log, Math.random() * 1000, n)", 6},
		"promise timers": {"deno", "for (const n of 'ab') require('timers/promises').setTimeout(Math.random() * 900, n).then(console.log)", 2},
		"random bytes":   {"node", "for (const n of 'ab') setTimeout(console.log, require('crypto').randomInt(900), n)", 2},
		"a rare draw":    {"firefox", "setTimeout(console.log, Math.random() * 1e5, 'a'); setTimeout(console.log, 100, 'b')", 2},
		"printed delays": {"node", sleep + "for (const n of [1, 2, 3]) { const ms = Math.random() * 900; sleep(ms).then(() => console.log(n, 'took', ms)) }", 6},
		"printed ids":    {"bun", sleep + "for (const n of 'ab') sleep(Math.random() * 900).then(() => console.log(n, Math.random().toString(36)))", 2},
		"a silent race":  {"node", sleep + "Promise.all([1, 2, 3].map(() => sleep(Math.random() * 900))).then(() => console.log(Date.now()))", 1},
		"with a slip":    {"node", "setTimeout(console.log, 0, 't'); setImmediate(console.log, 'i'); for (const n of 'ab') setTimeout(console.log, 100 + Math.random() * 900, n)", 4},
		"a failure":      {"node", "new Promise((ok, fail) => setTimeout(Math.random() < 0.9 ? ok : fail)).then(() => console.log('ok'))", 2},
		"a coin":         {"node", "console.log(Math.random() < 0.5 ? 'heads' : 'tails')", 2},
		"a number":       {"node", "console.log(Math.random() - 0.5)", 1},
		"dice":           {"browser", "for (const n of [1, 2, 3]) console.log(Math.ceil(Math.random() * 6))", 1},
		"an id":          {"node", "console.log(Math.random().toString(36), crypto.randomUUID())", 1},
		"bare numbers":   {"node", "console.log(Math.random()); for (const n of [1, 2]) setTimeout(console.log, Math.random() * 900, n)", 2},
	} {
		t.Run(name, func(t *testing.T) {
			in := tracetest.Input(t, c.runtime, c.program)
			result := mustSearch(t, in, Budget{})
			if len(result.Orders) != c.orders || result.Complete || !result.Sampled {
				t.Fatalf("%s, want at least %d: %.300q", result.Summary(), c.orders, strings.Join(outputs(result), " / "))
			}
			for _, order := range result.Orders {
				in.Choices, _ = Parse(order.ID)
				stdout, _, _ := tracetest.Run(t, in)
				if !slices.Equal(strings.Fields(stdout), strings.Fields(strings.Join(order.Stdout, " "))) {
					t.Errorf("%s replays as %q, want %q", order.ID, stdout, order.Stdout)
				}
			}
		})
	}
}
