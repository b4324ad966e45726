package tui

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/tui/work"
)

// millionSteps has over a million steps on each runtime, with a long queue and a long console.
const millionSteps = `async function work(n) {
  const twice = await (n * 2)
  console.log('line', n, twice)
}
for (let n = 0; n < 150000; n++) {
  setTimeout(() => {
    work(n)
  }, n % 50)
}
`

func longProgram(lines int) string {
	var text strings.Builder
	for n := range lines {
		fmt.Fprintf(&text, "setTimeout(() => { console.log(`line ${%d}`) }, %d) // a comment\n", n, n%7)
	}
	return text.String()
}

// frame presses a key and waits for the frame that answers it, but for nothing in the background.
func (s *session) frame(key string) {
	s.send(keyPress(key))
	s.until(func() bool { return !s.app.stage.Job.Running() })
}

// measure times each round by itself, and reports the 99th percentile beside the mean.
func measure(b *testing.B, prepare, round func()) {
	var times []time.Duration
	var total time.Duration
	for b.Loop() {
		prepare()
		start := time.Now()
		round()
		times = append(times, time.Since(start))
		total += times[len(times)-1]
	}
	slices.Sort(times)
	b.ReportMetric(float64(total)/float64(len(times)), "ns/op")
	b.ReportMetric(float64(times[len(times)*99/100])/float64(time.Millisecond), "p99-ms")
}

// BenchmarkFirstFrame runs from the options to a frame with the first step of both runs in it.
func BenchmarkFirstFrame(b *testing.B) {
	for _, c := range [][2]string{{"example", "two-timers"}, {"1000-lines", longProgram(999)}, {"endless", "while (true) {}"}} {
		b.Run(c[0], func(b *testing.B) {
			var s *session
			stop := func() {
				if s != nil {
					s.app.close()
				}
			}
			measure(b, stop, func() {
				s = launch(b, 200, 50, Options{Input: tracetest.Input(b, "", c[1]), Runtimes: []string{"browser", "node10"}})
				s.until(func() bool { return !s.app.stage.Job.Running() })
			})
		})
	}
}

// BenchmarkKeys presses keys at 200x50 in split view, at random places in a million-step trace.
func BenchmarkKeys(b *testing.B) {
	s := show(b, 200, 50, "browser,node", millionSteps)
	s.colour(colorprofile.TrueColor, color.Black)
	for !s.app.stage.AtEnd() {
		s.press("G")
	}
	steps, random := s.app.stage.Run().Trace.Len(), rand.New(rand.NewPCG(1, 1))
	if steps < 1_000_000 {
		b.Fatalf("the trace has only %d steps", steps)
	}
	anywhere := func() {
		s.app.stage.GoTo(0, 1+random.IntN(steps-100))
		s.send(work.Report(func() {}))
		s.settle()
	}
	for _, c := range [][2]string{{"step", "l"}, {"step-back", "h"}, {"callback", "]"}, {"phase-back", "{"}, {"console-line", "."}} {
		b.Run(c[0], func(b *testing.B) { measure(b, anywhere, func() { s.frame(c[1]) }) })
	}
	b.Run("seek", func(b *testing.B) {
		measure(b, func() { s.press(":").write(strconv.Itoa(1 + random.IntN(steps))) }, func() { s.frame("enter") })
	})
	b.Run("search-whole-trace", func(b *testing.B) {
		measure(b, func() { s.press("g /").write("nowhere") }, func() { s.frame("enter") })
	})
	b.Run("step-to-the-terminal", func(b *testing.B) {
		measureRendered(b, s.app, func() { s.app.stage.GoTo(0, 1+random.IntN(steps-100)) })
	})
}

// writes tells of each write to it.
type writes chan struct{}

func (w writes) Write(data []byte) (int, error) {
	select {
	case w <- struct{}{}:
	default:
	}
	return len(data), nil
}

// measureRendered times a step in each direction through Bubble Tea itself, to the write of its frame.
func measureRendered(b *testing.B, a *app, jump work.Report) {
	written := make(writes, 1)
	a.options.Step = a.stage.Run().Last() / 2 // where Init goes; at either end, a key may draw nothing
	p := tea.NewProgram(a, tea.WithInput(nil), tea.WithOutput(written), tea.WithFPS(framesPerSecond),
		tea.WithWindowSize(a.width, a.height), tea.WithColorProfile(colorprofile.TrueColor))
	go func() { _, _ = p.Run() }()
	defer p.Kill()
	keys := []string{"l", "h"}
	measure(b, func() {
		for p.Send(jump); ; { // until the screen is still, as it is between a person's keys
			select {
			case <-written:
			case <-time.After(2 * time.Second / framesPerSecond):
				return
			}
		}
	}, func() {
		slices.Reverse(keys)
		p.Send(keyPress(keys[0]))
		select {
		case <-written:
		case <-time.After(time.Minute):
			b.Fatal("no frame followed the key")
		}
	})
}

func BenchmarkKeyOnAMegabyteLine(b *testing.B) {
	s := show(b, 200, 50, "browser,node", "const s = '"+strings.Repeat("世界", 1<<20/6)+"'; console.log(s); console.log(s)").press(". .")
	measure(b, func() { s.frame("h") }, func() { s.frame("l") })
}

func BenchmarkEdit(b *testing.B) {
	s := show(b, 200, 50, "node", longProgram(5000)).press("e ctrl+end")
	b.Run("type", func(b *testing.B) { measure(b, func() { s.frame("backspace") }, func() { s.frame(" ") }) })
	s.press("esc")
	b.Run("run-again", func(b *testing.B) { measure(b, func() { s.write("e;") }, func() { s.frame("esc") }) })
}

func BenchmarkReload(b *testing.B) {
	path := b.TempDir() + "/a.js"
	writeFile(b, path, longProgram(5000))
	s := showPath(b, path).press(". . .")
	measure(b, func() {}, func() { s.frame("R") })
}

// BenchmarkKeysAmongThreads steps a long exchange with a Worker, and exports a page of it.
func BenchmarkKeysAmongThreads(b *testing.B) {
	s := show(b, 200, 50, "node", `const { Worker } = require('worker_threads')
const echo = "const port = require('worker_threads').parentPort; port.on('message', (n) => port.postMessage(n))"
const worker = new Worker(echo, { eval: true }).on('message', (n) => n < 20000 ? worker.postMessage(n + 1) : worker.terminate())
worker.postMessage(0)`)
	for !s.app.stage.AtEnd() {
		s.press("G")
	}
	random := rand.New(rand.NewPCG(1, 1))
	b.Run("step", func(b *testing.B) {
		measure(b, func() {
			s.press(":").write(strconv.Itoa(1 + random.IntN(s.app.stage.Run().Last()))).press("enter")
		}, func() { s.frame("l") })
	})
	b.Run("export", func(b *testing.B) {
		measure(b, func() { s.press("X").paste(b.TempDir() + "/page.html").press("enter") }, func() { s.frame("enter") })
		s.want("Exported")
	})
}
