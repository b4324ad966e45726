// Package tracetest prepares and runs small programs for tests. Any error ends the test.
package tracetest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// Untimed lifts the limit on real time, so that no test depends on the machine's speed.
var Untimed = scheduler.Limits{Time: -1}

// Input prepares a program, which is either a preset's name or source text.
func Input(t testing.TB, runtime, program string) scheduler.Input {
	t.Helper()
	if preset, found := presets.Find(program); found {
		return Named(t, runtime, preset.File, preset.Source)
	}
	return Named(t, runtime, "main.js", program)
}

// Named prepares source text under a file name.
func Named(t testing.TB, runtime, name, text string) scheduler.Input {
	t.Helper()
	program, err := source.FromBytes(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return scheduler.Input{Program: program, Runtime: runtime, Limits: Untimed}
}

// Open prepares the program at a path.
func Open(t testing.TB, runtime, path string) scheduler.Input {
	t.Helper()
	program, err := source.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return scheduler.Input{Program: program, Runtime: runtime, Limits: Untimed}
}

// Folder writes files, by name, into a new temporary folder, and gives its path.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		file := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// Run gives what a run prints, and how it ends.
func Run(t testing.TB, in scheduler.Input) (stdout, stderr string, end model.End) {
	t.Helper()
	var out, errs strings.Builder
	end, err := scheduler.Run(t.Context(), in, &out, &errs, func(hint model.Fact) {
		errs.WriteString("evtui: " + words.Of(hint) + "\n")
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), end
}

// Trace gives the whole trace of a run.
func Trace(t testing.TB, in scheduler.Input) *model.Trace {
	t.Helper()
	trace, err := scheduler.Record(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

// Record is Trace for what Input prepares.
func Record(t testing.TB, runtime, program string) *model.Trace {
	t.Helper()
	return Trace(t, Input(t, runtime, program))
}
