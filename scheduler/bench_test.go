package scheduler_test

import (
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// longRuns each take a little over 100,000 steps.
var longRuns = []struct{ name, code string }{
	{"statements", `function work(round) {
  let sum = 0
  for (let i = 0; i < 40; i++) { // too few turns to be folded
    const square = i * i
    if (square % 2) sum += square
  }
  if (round < 750) setImmediate(work, round + 1)
}
work(0)`},
	{"promises", `let p = Promise.resolve(0)
for (let i = 0; i < 34000; i++) p = p.then(x => x + 1)`},
	{"awaits", `(async () => {
  for (let i = 0; i < 25000; i++) await i
})()`},
	{"timers", `let count = 0
for (let i = 0; i < 34000; i++) setTimeout(() => { count++ }, i % 10)`},
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkRecord(b *testing.B) {
	for _, c := range longRuns {
		b.Run(c.name, func(b *testing.B) {
			in := tracetest.Input(b, "node", c.code)
			var trace *model.Trace
			var unrecorded time.Duration
			for b.Loop() {
				trace, _ = scheduler.Record(b.Context(), in)
				b.StopTimer()
				start := time.Now()
				_, _ = scheduler.Run(b.Context(), in, io.Discard, io.Discard, nil)
				unrecorded += time.Since(start)
				b.StartTimer()
			}
			held, steps := heapInUse(), trace.Len()
			statements := len(sentences(trace, ofKind(model.KindStatement)))
			// Nothing uses the trace from here on, so the next collection frees it.
			b.ReportMetric((held-heapInUse())/float64(steps), "B/step")
			b.ReportMetric(float64(statements*b.N)/b.Elapsed().Seconds(), "statements/s")
			b.ReportMetric(float64(b.Elapsed())/float64(unrecorded), "x-unrecorded")
		})
	}
}

// BenchmarkVariables replays to a late step, which is the slowest to reach.
func BenchmarkVariables(b *testing.B) {
	replay := func(name, program string, step int) {
		b.Run(name, func(b *testing.B) {
			in := tracetest.Input(b, "node", program)
			for b.Loop() {
				if _, err := scheduler.Inspect(b.Context(), in, step); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	replay("example", "two-timers", 15)
	for _, c := range longRuns {
		replay(c.name, c.code, 99_999)
	}
}
