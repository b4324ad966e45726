package conformance

import (
	"io"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func TestProjects(t *testing.T) {
	for _, run := range tracetest.ProjectRuns(t, "../../testdata/projects") {
		t.Run(run.Runtime+"/"+run.Name(), func(t *testing.T) {
			t.Parallel()
			var stdout strings.Builder
			end, err := scheduler.Run(t.Context(), run.Input(t), &stdout, io.Discard, func(model.Fact) {})
			got, want := strings.TrimSuffix(stdout.String(), "\n"), strings.Join(run.Stdout, "\n")
			if err != nil || got != want || end.Code != run.Exit {
				t.Errorf("exit %d (%v, %v), printed\n%s\nwant exit %d, and\n%s", end.Code, end.Message, err, got, run.Exit, want)
			}
			found := faults{}
			found.checkRun(t, run.Entry, run.Input(t))
			found.report(t)
		})
	}
}
