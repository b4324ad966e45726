package conformance

import (
	"path/filepath"
	"testing"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/scheduler"
)

type program struct {
	file, source string
	marked       bool // Deno ran it beside a package.json that makes it CommonJS
}

func (p program) input(t *testing.T, runtime string) scheduler.Input {
	if p.marked && runtime == "deno" {
		folder := tracetest.Folder(t, map[string]string{p.file: p.source, "package.json": `{"type":"commonjs"}`})
		return tracetest.Open(t, runtime, filepath.Join(folder, p.file))
	}
	return tracetest.Named(t, runtime, p.file, p.source)
}

// run does what `evtui run` does.
func run(t *testing.T, p program, runtime string) outcome {
	stdout, _, end := tracetest.Run(t, p.input(t, runtime))
	return outcome{Exit: end.Code, Stdout: linesOf(stdout)}
}

// Most orders are found within a short search.
const shortSearch, longSearch = 200, 1000

// listOrders does what `evtui orders` does. Its budget is in runs alone, so that a slow machine lists the same.
func listOrders(t *testing.T, p program, runtime string, runs int) []outcome {
	result, err := orders.Search(t.Context(), p.input(t, runtime), orders.Budget{Runs: runs, Time: -1})
	if err != nil {
		t.Fatal(err)
	}
	var listed []outcome
	for _, order := range result.Orders {
		listed = append(listed, outcome{Exit: order.End.Code, Stdout: order.Stdout})
	}
	return listed
}
