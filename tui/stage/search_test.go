package stage

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

func TestSearchFindsTheNearestStepAcrossStretches(t *testing.T) {
	trace := tracetest.Record(t, "node", "for (let i = 0; i < 30000; i++) setImmediate(() => console.log('a\\nLine', i + '.'))")
	texts := make([]string, trace.Len())
	for i := range texts {
		texts[i] = strings.ToLower(words.Describe(trace, i, nil))
	}
	for _, line := range trace.Lines(model.Stdout, 0) {
		texts[line.Step] += "\n" + strings.ToLower(line.Text)
	}
	last := len(texts) - 1
	for _, query := range []string{"line 29999.", "line 7.", "#15000 ", "prints", "nowhere"} {
		for _, c := range [][3]int{
			{-1, model.Forward, model.Never}, {last + 1, model.Backward, model.Never}, {40000, model.Forward, 80000},
			{80000, model.Backward, 40000}, {last, model.Forward, model.Never}, {0, model.Backward, model.Never},
		} {
			from, direction, stop := c[0], c[1], c[2]
			want := from + direction
			for want >= 0 && want <= last && want != stop && !strings.Contains(texts[want], query) {
				want += direction
			}
			exists := want >= 0 && want <= last && want != stop
			if got, found := mentioning(t.Context(), query, nil, stop)(trace, from, direction); found != exists || found && got != want {
				t.Errorf("%q from %v: got %d, %v; want %d, %v", query, c, got, found, want, exists)
			}
		}
	}
}
