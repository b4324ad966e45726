package scheduler_test

import (
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func TestLastChange(t *testing.T) {
	for _, c := range []struct {
		name, program string
		asked, want   int32 // lines; the last step on the first is asked about
	}{
		{"a declaration", "const x = 1\nvoid 0\nx", 3, 1},
		{"a callback", "let x = 1\nsetTimeout(() => {\nx = 2\nvoid x\n})\nsetTimeout(() => {\nvoid x\n}, 9)", 7, 3},
		{"a change inside", "const x = []\nx.push(1)\nvoid 0\nx", 4, 2},
		{"a parameter", "function f(x) {\nvoid x\n}\nf(1)\nf(2)", 2, 5},
		{"another call's", "async function f(n) {\nlet x = n\nif (n) x = 5\nawait n\nif (!n) {\nvoid x\n}}\nf(0)\nf(1)", 6, 2},
		{"a closure that outlives it", "function f() {\nlet x = 1\nx = 2\nreturn () => {\nvoid x\n}}\nconst g = f()\ng()", 5, 3},
	} {
		in := tracetest.Input(t, "node", c.program)
		trace, _ := scheduler.Record(t.Context(), in)
		from := trace.Len() - 1
		for trace.Step(from).At.Line != c.asked || trace.Step(from).Kind != model.KindStatement {
			from--
		}
		step, err := scheduler.LastChange(t.Context(), in, from, 0, "x")
		if err != nil || step == model.Never {
			t.Errorf("%s: no step: %v", c.name, err)
		} else if got := trace.Step(step).At.Line; got != c.want {
			t.Errorf("%s: line %d, want %d", c.name, got, c.want)
		}
	}
}
