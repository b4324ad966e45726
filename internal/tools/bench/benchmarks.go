//go:build linux

package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// benchmarks holds the figures of Go benchmarks, by name and then by unit.
type benchmarks map[string]map[string]float64

// screenBenchmarks are the rows of the table of what a person does on the screen.
var screenBenchmarks = []struct{ name, title string }{
	{"FirstFrame/example", "First frame: the example"},
	{"FirstFrame/1000-lines", "First frame: 1,000 lines"},
	{"FirstFrame/endless", "First frame: an endless loop"},
	{"Keys/step", "Step, in a million-step trace"},
	{"Keys/step-back", "Step back"},
	{"Keys/callback", "Next callback"},
	{"Keys/phase-back", "Previous phase"},
	{"Keys/console-line", "Next console line"},
	{"Keys/seek", "Seek to a step"},
	{"Keys/search-whole-trace", "Search the whole trace"},
	{"Keys/step-to-the-terminal", "Step, until the terminal is written to"},
	{"KeysAmongThreads/step", "Step, among 20,000 replies of a Worker"},
	{"KeysAmongThreads/export", "Export 1,000 of those steps as a page"},
	{"KeyOnAMegabyteLine", "Step, with a 1 MB line on screen"},
	{"Edit/type", "Type in a 5,000-line file"},
	{"Edit/run-again", "Run that file after an edit"},
	{"Reload", "Reload that file"},
	{"Variables/example", "Variables: the example"},
	{"Variables/statements", "Variables at step 100,000: statements"},
	{"Variables/timers", "Variables at step 100,000: timers"},
	{"Variables/promises", "Variables at step 100,000: promises"},
}

func runBenchmarks() (benchmarks, error) {
	text, err := output("go", "test", "-p", "1", "-run", "^$", "-benchtime", "500ms",
		"-bench", "^Benchmark(FirstFrame|Key.*|Edit|Reload|Record|Variables|Search|Flaky)$",
		"./tui", "./scheduler", "./internal/analysis/orders", "./internal/analysis/flaky")
	if err != nil {
		return nil, err
	}
	found := parseBenchmarks(text)
	for _, b := range screenBenchmarks {
		if found[b.name] == nil {
			return nil, fmt.Errorf("no benchmark is named %s", b.name)
		}
	}
	return found, nil
}

func parseBenchmarks(text string) benchmarks {
	found := benchmarks{}
	nameAndFigures := regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)$`)
	for _, line := range nameAndFigures.FindAllStringSubmatch(text, -1) {
		figures, fields := map[string]float64{}, strings.Fields(line[2])
		for i := 0; i+1 < len(fields); i += 2 {
			figures[fields[i+1]], _ = strconv.ParseFloat(fields[i], 64)
		}
		found[line[1]] = figures
	}
	return found
}

// worst gives the highest figure in a unit among some benchmarks.
func (b benchmarks) worst(unit string, names ...string) (figure float64) {
	for _, name := range names {
		figure = max(figure, b[name][unit])
	}
	return figure
}

func (b benchmarks) mean(names ...string) time.Duration {
	return time.Duration(b.worst("ns/op", names...))
}

func (b benchmarks) p99(names ...string) time.Duration {
	return time.Duration(b.worst("p99-ms", names...) * float64(time.Millisecond))
}
