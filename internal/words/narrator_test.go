package words_test

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
)

// variations makes steps that differ in nothing but what a sentence may depend on.
const variations = `const emitter = new (require('events'))()
async function pause(p) { await p }
for (const n of [0, 1, 2, 0, 1200, 1]) {
  setTimeout(function work() {
    for (const end = Date.now() + n % 3; Date.now() < end;);
    const timer = setInterval(() => clearInterval(timer), n)
    process.stdout.write(n % 2 ? '部分\t#1' : 'A'.repeat(n) + '\n')
    pause(n % 2 ? Promise.resolve().then(() => {}) : new Promise(done => setTimeout(done, n)))
    if (n === 2) emitter.on('a', () => {})
    emitter.emit('a')
  }, n)
}`

func TestNarratorSaysWhatDescribeDoes(t *testing.T) {
	traces := []*model.Trace{tracetest.Record(t, "node", variations)}
	for _, preset := range presets.All() {
		in := tracetest.Input(t, append(preset.Runtimes, "node")[0], preset.Name)
		in.Limits.Steps = 1000
		traces = append(traces, tracetest.Trace(t, in))
	}
	thrice := func(code string) string {
		return "for (const ms of [0, 1, 30]) setTimeout(async () => {\n" + code + "\n}, ms)"
	}
	for seed := range uint64(20) {
		traces = append(traces, tracetest.Record(t, "node", thrice(generate.RaceFree(seed, false))),
			tracetest.Record(t, "browser", thrice(generate.Close(seed, true))))
	}
	numbering := func(mark model.Mark) model.Mark { return 1000 - mark }
	for range words.Languages() { // and back to the first
		for _, trace := range traces {
			forward := words.Narrator{Trace: trace}
			backward := words.Narrator{Trace: trace, Numbering: numbering, Lower: true}
			for i := range trace.Len() {
				if got, want := forward.Step(i), words.Describe(trace, i, nil); got != want {
					t.Errorf("step %d is %q, want %q", i, got, want)
				}
				i = trace.Len() - 1 - i
				if got, want := backward.Step(i), strings.ToLower(words.Describe(trace, i, numbering)); got != want {
					t.Errorf("going back, step %d is %q, want %q", i, got, want)
				}
			}
		}
		words.UseNext()
	}
}
