package conformance

import (
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// A projectRun is one entry of a project's expected.json.
type projectRun struct {
	Runtime, Entry, Stdin string
	Args, Stdout          []string
	Env                   map[string]string
	Exit                  int
}

func (r projectRun) input(t *testing.T, folder string) scheduler.Input {
	t.Helper()
	program, err := source.Open(filepath.Join(folder, r.Entry))
	if err != nil {
		t.Fatal(err)
	}
	in := scheduler.Input{Program: program, Runtime: r.Runtime, Limits: tracetest.Untimed}
	in.Args, in.Stdin = r.Args, func() ([]byte, error) { return []byte(r.Stdin), nil }
	for name, value := range r.Env {
		in.Env = append(in.Env, name+"="+value)
	}
	return in
}

func TestProjects(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/projects/*/expected.json")
	if len(files) == 0 {
		t.Fatal("no projects")
	}
	for _, file := range files {
		var runs []projectRun
		if err := json.Unmarshal([]byte(readFile(t, file)), &runs); err != nil {
			t.Fatal(file, err)
		}
		folder := filepath.Dir(file)
		for _, run := range runs {
			t.Run(run.Runtime+"/"+filepath.Base(folder)+"/"+run.Entry, func(t *testing.T) {
				t.Parallel()
				var stdout strings.Builder
				end, err := scheduler.Run(t.Context(), run.input(t, folder), &stdout, io.Discard, func(model.Fact) {})
				got, want := strings.TrimSuffix(stdout.String(), "\n"), strings.Join(run.Stdout, "\n")
				if err != nil || got != want || end.Code != run.Exit {
					t.Errorf("exit %d (%v, %v), printed\n%s\nwant exit %d, and\n%s", end.Code, end.Message, err, got, run.Exit, want)
				}
				found := faults{}
				found.checkRun(t, run.Entry, run.input(t, folder))
				found.report(t)
			})
		}
	}
}
