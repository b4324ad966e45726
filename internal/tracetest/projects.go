package tracetest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/evtui/evtui/scheduler"
)

// A ProjectRun is one entry of a project's expected.json.
type ProjectRun struct {
	Folder, Runtime, Entry, Stdin string
	Args, Stdout                  []string
	Env                           map[string]string
	Exit                          int
}

// ProjectRuns gives the runs of every project in a folder.
func ProjectRuns(t testing.TB, folder string) (all []ProjectRun) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(folder, "*", "expected.json"))
	if len(files) == 0 {
		t.Fatal("no projects")
	}
	for _, file := range files {
		var runs []ProjectRun
		text, _ := os.ReadFile(file) // no text is no JSON
		if err := json.Unmarshal(text, &runs); err != nil {
			t.Fatal(file, err)
		}
		for _, run := range runs {
			run.Folder = filepath.Dir(file)
			all = append(all, run)
		}
	}
	return all
}

// Name is the project's and the entry's.
func (r ProjectRun) Name() string { return filepath.Base(r.Folder) + "/" + r.Entry }

// Input prepares the run.
func (r ProjectRun) Input(t testing.TB) scheduler.Input {
	t.Helper()
	in := Open(t, r.Runtime, filepath.Join(r.Folder, r.Entry))
	in.Args, in.Stdin = r.Args, func() ([]byte, error) { return []byte(r.Stdin), nil }
	for name, value := range r.Env {
		in.Env = append(in.Env, name+"="+value)
	}
	return in
}
