//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/evtui/evtui/internal/words"
)

// target is a row of the table of targets.
type target struct {
	what, goal string
	measured   string
	met        bool
	obstacle   string // what a profile shows to be in the way; it is printed for a miss
}

func targetTable(targets []target) string {
	t, reasons := newTable("---", "What", "Target", "Measured", "Result"), ""
	for _, row := range targets {
		if row.met {
			t.row(row.what, row.goal, row.measured, "met")
			continue
		}
		t.row(row.what, row.goal, row.measured, "**missed**")
		if row.obstacle != "" {
			reasons += fmt.Sprintf("\n**Missed: %s.** %s\n", row.what, row.obstacle)
		}
	}
	return t.String() + reasons
}

func (r results) targets() []target {
	b := r.benchmarks
	share := float64(r.example.evtui) / float64(r.example.node)
	rate := b["Record/statements"]["statements/s"]
	slowdown := b.worst("x-unrecorded", "Record/promises", "Record/awaits")
	size := b.worst("B/step", "Record/statements", "Record/promises", "Record/awaits", "Record/timers")
	replay := b.mean("Variables/statements", "Variables/timers", "Variables/promises")
	key := b.p99("Keys/step", "Keys/step-back", "Keys/callback", "Keys/phase-back", "Keys/console-line")
	runs := b["Search"]["runs/s/core"]
	search := b.mean("Keys/search-whole-trace")
	messages := r.others[slices.IndexFunc(r.others, func(c commandCosts) bool { return c.file == "messages.js" })].full[0].time
	grown := r.worstGrowth()
	const noCPU = 0.0005 // rounds to 0.0%

	return []target{{
		"`evtui run` on the example", "1/6 of Node's time",
		fmt.Sprintf("1/%.1f: %s against %s", 1/share, ms(r.example.evtui), ms(r.example.node)), share <= 1.0/6,
		"Nearly three quarters of the time is the start of the process, of Go and of the libraries, which\n" +
			"`--version` takes too. Asking for the heap's pages in one call gained nothing.\n" +
			"A build with `CGO_ENABLED=0`, as in a release archive, is not linked to the C library and starts an eighth sooner.",
	}, {
		"First frame, under 1,000 lines", "30 ms", ms(r.screen.firstFrame), r.screen.firstFrame <= 30*time.Millisecond,
		"The frame waits for QuickJS to compile the file, once for each runtime.\n" +
			"Starting the process and Bubble Tea's first paint of 10,000 cells take about as long again.",
	}, {
		"Recording statement steps", "1 million a second", fmt.Sprintf("%.1f million", rate/1e6), rate >= 1e6, "",
	}, {
		"Recording a promise-heavy program", "2 times its unrecorded time",
		fmt.Sprintf("%.1f times", slowdown), slowdown <= 2,
		"Each promise is looked up by address to find its line, and each job makes three or four steps.",
	}, {
		"Trace memory", "64 bytes a step",
		fmt.Sprintf("%.0f for statements, %.0f at worst", b["Record/statements"]["B/step"], size), size <= 64,
		"A step takes 16 bytes. A timer adds about 140 for its task and its two queues,\n" +
			"and the timers measured have only three steps each to share that.",
	}, {
		"Variables at any step of 100,000", "100 ms",
		fmt.Sprintf("%s for statements, %s at worst", ms(b.mean("Variables/statements")), ms(replay)),
		replay <= 100*time.Millisecond,
		"Variables come from running the program again. 100,000 steps can hold\n" +
			"34,000 promises or timers, and running those is most of the time.",
	}, {
		"Searching a million steps", "100 ms", ms(search), search <= 100*time.Millisecond,
		"It takes about 120 ms of CPU, and so needs two cores.",
	}, {
		"100,000 browser messages", "400 ms", ms(messages), messages <= 400*time.Millisecond,
		"Each message makes about a dozen calls of the library's JavaScript, which is interpreted.",
	}, {
		"Key press to finished frame, 99th percentile", "2 ms", ms(key), key <= 2*time.Millisecond, "",
	}, {
		"`orders` on a short program", "1,000 runs a second on each core", words.Of(words.N(runs)), runs >= 1000,
		"Each run needs a fresh engine, which is nearly half of its time.",
	}, {
		"Ten times the input, every command", "12 times the time and memory",
		fmt.Sprintf("at worst %.1f times the time, %.1f the memory", grown.time, grown.memory),
		max(grown.time, grown.memory) <= 12, "",
	}, {
		"An idle screen", "no CPU", fmt.Sprintf("%.1f%% of a core", 100*r.screen.idleShare), r.screen.idleShare < noCPU, "",
	}}
}

func (r results) worstGrowth() (worst growth) {
	for _, costs := range r.commands {
		for _, g := range costs.growths() {
			worst = growth{max(worst.time, g.time), max(worst.memory, g.memory)}
		}
	}
	return worst
}
