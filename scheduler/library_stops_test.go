package scheduler_test

import (
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
)

func TestLibraryStopsWhereARuntimeWouldDiffer(t *testing.T) {
	const port = "const { port1: port } = new MessageChannel(); "
	for _, it := range []struct{ runtime, code string }{
		{"node", "console.log(setTimeout(() => {}))"},
		{"node", "console.log([setImmediate(() => {})])"},
		{"deno", port + "port.emit('x')"},
		{"deno", port + "port.postMessage(1, 5)"},
		{"bun", port + "port.on('message', () => {})"},
	} {
		stdout, _, end := tracetest.Run(t, pastedInput(t, it.runtime, "try { "+it.code+" } catch {} console.log('went on')"))
		if stdout != "" || end.Reason != model.NotModelled {
			t.Errorf("%s on %s printed %q and did not stop as not modelled", it.code, it.runtime, stdout)
		}
	}
}
