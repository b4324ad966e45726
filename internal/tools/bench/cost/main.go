// Cost compares the virtual time that evtui charges for computing with the CPU time that Node takes,
// and prints the figures of docs/races.md. It needs Node 26:
//
//	go run ./internal/tools/bench/cost [-node PATH] internal/tools/bench/cost/held-out.txt
package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

const (
	nodeRuns = 7
	// On Linux, asking for the process's time brings the thread's up to date.
	nodeClock = "((t) => (t.user + t.system) / 1000)((process.cpuUsage(), process.threadCpuUsage()))"
)

func main() {
	node := flag.String("node", "node", "the Node to measure")
	flag.Parse()
	if err := report(*node, flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "cost:", err)
		os.Exit(1)
	}
}

func report(node, file string) error {
	workloads, err := txtar.ParseFile(file)
	if err != nil {
		return err
	}
	if len(workloads.Files) == 0 {
		return fmt.Errorf("%s holds no workload", file)
	}
	var factors []float64
	fmt.Println("| Workload | Node, ms | evtui, ms | Ratio |\n|---|--:|--:|--:|")
	for _, workload := range workloads.Files {
		taken, err := onNode(node, timed(workload.Data, nodeClock))
		if err != nil {
			return fmt.Errorf("%s on Node: %w", workload.Name, err)
		}
		charged, err := onEvtui(timed(workload.Data, "performance.now()"))
		if err != nil {
			return fmt.Errorf("%s on evtui: %w", workload.Name, err)
		}
		fmt.Printf("| %s | %.1f | %.1f | %.2f |\n", workload.Name, taken, charged, charged/taken)
		factors = append(factors, max(charged/taken, taken/charged))
	}
	slices.Sort(factors)
	fmt.Printf("\nOff by %.1f times at the median, and %.1f at worst.\n", factors[len(factors)/2], slices.Max(factors))
	return nil
}

// timed makes a program that prints how many milliseconds a workload takes by a clock.
func timed(workload []byte, clock string) string {
	return fmt.Sprintf("const now = () => %s, began = now();\n(async () => {\n%s})().then(() => console.log(`${now() - began}`))",
		clock, workload)
}

// onNode gives the best of several runs, each in a new process.
func onNode(node, program string) (float64, error) {
	best := math.Inf(1)
	for range nodeRuns {
		output, err := exec.CommandContext(context.Background(), node, "-e", program).Output()
		if err != nil {
			return 0, err
		}
		taken, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
		if err != nil {
			return 0, err
		}
		best = min(best, taken)
	}
	return best, nil
}

func onEvtui(code string) (float64, error) {
	program, err := source.FromBytes("workload.js", []byte(code))
	if err != nil {
		return 0, err
	}
	var output strings.Builder
	in := scheduler.Input{Program: program, Runtime: "node", Limits: scheduler.Limits{Time: -1}}
	if _, err := scheduler.Run(context.Background(), in, &output, os.Stderr, nil); err != nil {
		return 0, err
	}
	return strconv.ParseFloat(strings.TrimSpace(output.String()), 64)
}
