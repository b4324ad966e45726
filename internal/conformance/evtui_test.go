package conformance

import (
	"testing"

	"github.com/evtui/evtui/internal/orders"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/scheduler"
)

type program struct{ file, source string }

// input has no limit on real time, so that a slow machine gives the same result.
func (p program) input(t *testing.T, runtime string) scheduler.Input {
	in := tracetest.Named(t, runtime, p.file, p.source)
	in.Limits.Time = -1
	return in
}

// run does what `evtui run` does.
func run(t *testing.T, p program, runtime string) outcome {
	stdout, _, end := tracetest.Run(t, p.input(t, runtime))
	return outcome{Exit: end.Code, Stdout: linesOf(stdout)}
}

// listOrders does what `evtui orders` does. Its budget is in runs alone, so that a slow machine lists the same.
func listOrders(t *testing.T, p program, runtime string) []outcome {
	result, err := orders.Search(t.Context(), p.input(t, runtime), orders.Budget{Runs: 200, Time: -1})
	if err != nil {
		t.Fatal(err)
	}
	var listed []outcome
	for _, order := range result.Orders {
		listed = append(listed, outcome{Exit: order.End.Code, Stdout: order.Stdout})
	}
	return listed
}
