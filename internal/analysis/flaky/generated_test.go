package flaky

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

var programs = flag.Int("programs", 4, "how many programs to generate")

// prelude gives a generated program its three kinds of step: a job of the pool, a message and a timer. Each prints
// its name as it ends. With GATES set, a job ends when its pipe there is opened, and messages pass through a relay.
const prelude = `const fs = require('fs'), net = require('net')
const gates = process.env.GATES, folder = gates ?? '/tmp', next = {}
let left = %d, client
function end(name) {
  console.log(name%s)
  if (--left === 0) process.exit()
  next[name]()
}
const job = (name, then) => (next[name] = then, fs.open(gates ? gates + '/' + name : __filename, 'r', () => end(name)))
const message = (name, then) => (next[name] = then, client.write(name + ' '))
const timer = (name, ms, then) => (next[name] = then, setTimeout(end, ms * (process.env.SLOWER ?? 1), name))
net.createServer((socket) => {
  socket.on('data', (data) => String(data).trim().split(' ').forEach(end))
  left++, next.start = main, end('start')
}).listen(folder + '/server', () => (client = net.connect(folder + (gates ? '/relay' : '/server'))))
const main = () => { %s }
`

// generate writes a program of so many steps, each of which starts at first or at the end of another.
func generate(seed, steps int, printsTime bool) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	children, timers := make([]string, steps+1), []int{120, 200}
	for n := steps; n > 0; n-- {
		step := fmt.Sprintf("job('j%d', ", n)
		switch kind := random.IntN(6); {
		case seed%4 == 0 && n <= 5: // more jobs than the pool has threads
			children[0] = step + "() => { " + children[n] + "}); " + children[0]
			continue
		case kind < 2:
			step = fmt.Sprintf("message('m%d', ", n)
		case kind < 4 && len(timers) > 0:
			step, timers = fmt.Sprintf("timer('t%d', %d, ", n, timers[0]), timers[1:]
		}
		parent := random.IntN(n) * random.IntN(2)
		children[parent] = step + "() => { " + children[n] + "}); " + children[parent]
	}
	clock := ""
	if printsTime {
		clock = ", performance.now()"
	}
	return fmt.Sprintf(prelude, steps, clock, children[0])
}

func namesIn(lines []string) string {
	var names []string
	for _, line := range lines {
		names = append(names, strings.Fields(line)[0])
	}
	return strings.Join(names, " ")
}

// triedOrders searches a program, and gives the output of one run for each order of its steps.
func triedOrders(t *testing.T, in scheduler.Input, runs int) (all map[string][]string, result Result) {
	usual, _ := scheduler.Try(t.Context(), in)
	all = map[string][]string{namesIn(usual.Stdout): usual.Stdout}
	var mu sync.Mutex
	s := session{progress: func(int, int) {}, tried: func(r *run) {
		mu.Lock()
		defer mu.Unlock()
		all[namesIn(r.Stdout)] = r.Stdout
	}}
	results, err := s.search(t.Context(), []scheduler.Input{in}, orders.Budget{Runs: runs, Time: -1})
	if err != nil || results[0][0].Verdict != Passed {
		t.Fatalf("%v %+v\n%s", err, results[0][0].Finding, in.Program.Text)
	}
	return all, results[0][0]
}

func TestCompleteSearchHasTheOrdersOfRandomDelays(t *testing.T) {
	for seed := 1; seed <= *programs; seed++ {
		in := tracetest.Input(t, "node", generate(seed, 4, false))
		tried, result := triedOrders(t, in, -1)
		if !result.Complete {
			t.Fatalf("seed %d: the search is not complete", seed)
		}
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		for range 40 {
			in.Choices = nil
			for operation := range 6 {
				if random.IntN(3) > 0 {
					in.Choices = append(in.Choices, model.Choice{Point: operation, Option: 1 + random.IntN(400_000), Delay: model.SlowWork})
				}
			}
			if outcome, _ := scheduler.Try(t.Context(), in); tried[namesIn(outcome.Stdout)] == nil {
				_, steps, _ := strings.Cut(in.Program.Text, "const main")
				t.Errorf("seed %d: %s gives %s, which was not tried\n%s", seed, orders.ID(in.Choices), namesIn(outcome.Stdout), steps)
				break
			}
		}
	}
}
