package scheduler

import (
	"io"
	"strconv"
	"strings"
	"testing"
)

// computations has one of each kind of work that is charged for, of the order of a millisecond.
var computations = []string{
	"let x = 0; for (let i = 0; i < 3e5; i++) x = (x * 31 + i) % 1000003",
	"const f = (n) => (n < 2 ? n : f(n - 1) + f(n - 2)); f(26)",
	"const all = []; for (let i = 0; i < 3e4; i++) all.push({ i, label: 'row ' + i })",
	"Float64Array.from({ length: 4e4 }, Math.random).sort()",
	"JSON.parse('[' + '1,'.repeat(3e5) + '1]')",
	"/^(a+)+$/.test('a'.repeat(17) + 'b')",
	"let f = 1n; for (let i = 1n; i < 4000n; i++) f *= i",
	"for (let i = 0; i < 3e4; i++) await i",
	"eval('for (let i = 0, s = \"\"; i < 1e5; i++) s += i')",
}

func TestWorkCostsTheSameWhetherRecordedOrNot(t *testing.T) {
	for _, code := range computations {
		in := nodeInput(t, "const t = performance.now(); (async () => {\n"+code+"\n})().then(() => console.log(performance.now() - t))")
		var printed strings.Builder
		if _, err := Run(t.Context(), in, &printed, io.Discard, nil); err != nil {
			t.Fatal(err)
		}
		ms, _ := strconv.ParseFloat(strings.TrimSpace(printed.String()), 64)
		if ms < 0.3 || ms > 100 {
			t.Errorf("%s\ncost %v ms", code, ms)
		}
		trace, _ := Record(t.Context(), in)
		if recorded := trace.Line(0, trace.Len()-1).Text + "\n"; recorded != printed.String() {
			t.Errorf("%s\ncost %s, but recorded %s", code, printed.String(), recorded)
		}
	}
}
