//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// command is a way to call evtui. In its arguments FILE and RUNTIME stand for the program's.
type command struct{ title, args string }

var (
	runCommand = command{"run", "run FILE -r RUNTIME"}
	whyCommand = command{"why", "why FILE 2 -r RUNTIME"}

	allCommands = []command{
		runCommand,
		{"trace", "trace FILE -r RUNTIME"},
		{"json", "trace FILE -r RUNTIME -f json"},
		{"markdown", "trace FILE -r RUNTIME -f markdown"},
		{"perfetto", "trace FILE -r RUNTIME -f perfetto"},
		{"html", "trace FILE -r RUNTIME -f html --steps 1-200"},
		{"svg", "trace FILE -r RUNTIME -f svg --steps 1-50"},
		{"evtui", "trace FILE -r RUNTIME -f evtui"},
		{"compare", "compare FILE --runtimes browser,node"},
		{"orders", "orders FILE -r RUNTIME"},
		whyCommand,
	}
	runAndRecord = []command{runCommand, whyCommand}
)

// cost is what a whole process took.
type cost struct {
	time   time.Duration
	memory int64 // the peak, in bytes
}

// commandCosts holds, for one program, a cost for each command.
type commandCosts struct {
	program
	node        cost // zero if Node cannot run it
	full, tenth []cost
}

func (w workshop) timeAll(programs []program, commands []command, alsoTenth bool) (all []commandCosts, err error) {
	for _, p := range programs {
		costs := commandCosts{program: p}
		if alsoTenth && p.size > 0 {
			costs.tenth, err = w.timeCommands(p, p.size/10, commands)
			if err != nil {
				return nil, err
			}
		}
		costs.full, err = w.timeCommands(p, p.size, commands)
		if err != nil {
			return nil, err
		}
		if p.runsOnNode() {
			costs.node, err = timeProcess("node", w.path(p.file))
			if err != nil {
				return nil, err
			}
		}
		all = append(all, costs)
	}
	return all, nil
}

func (w workshop) timeCommands(p program, size int, commands []command) (costs []cost, err error) {
	path, err := w.save(p, size)
	if err != nil {
		return nil, err
	}
	fill := strings.NewReplacer("FILE", path, "RUNTIME", cmp.Or(p.runtime, "node"))
	for _, c := range commands {
		args := strings.Fields(c.args + " --timeout 0")
		for i := range args {
			args[i] = fill.Replace(args[i])
		}
		spent, err := timeProcess(w.evtui(), args...)
		if err != nil {
			return nil, err
		}
		costs = append(costs, spent)
	}
	return costs, nil
}

// timeProcess gives the median of as many runs as fit in a short while, with the output discarded.
func timeProcess(binary string, args ...string) (cost, error) {
	const mostRuns, while = 9, 500 * time.Millisecond
	var costs []cost
	for first := time.Now(); len(costs) < mostRuns && time.Since(first) < while; {
		process, start := exec.Command(binary, args...), time.Now()
		err := process.Run()
		if differs := args[0] == "compare" && process.ProcessState.ExitCode() == 1; err != nil && !differs {
			return cost{}, fmt.Errorf("%s: %w", process, err)
		}
		usage, _ := process.ProcessState.SysUsage().(*syscall.Rusage)
		costs = append(costs, cost{time.Since(start), usage.Maxrss << 10})
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.time, b.time) })
	return costs[(len(costs)-1)/2], nil
}

// duel is the mean times of one hyperfine run.
type duel struct{ evtui, node time.Duration }

func (w workshop) raceNode() (duel, error) {
	path, err := w.save(example, 0)
	if err != nil {
		return duel{}, err
	}
	export := w.path("hyperfine.json")
	if _, err := output("hyperfine", "-N", "--warmup", "5", "--runs", "60", "--export-json", export,
		fmt.Sprintf("'%s' run '%s'", w.evtui(), path), fmt.Sprintf("node '%s'", path)); err != nil {
		return duel{}, err
	}
	text, err := os.ReadFile(export)
	if err != nil {
		return duel{}, err
	}
	var report struct{ Results [2]struct{ Mean float64 } }
	err = json.Unmarshal(text, &report)
	mean := func(i int) time.Duration { return time.Duration(report.Results[i].Mean * float64(time.Second)) }
	return duel{mean(0), mean(1)}, err
}
