package flaky

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/scheduler"
)

var (
	realNode = flag.String("node", "", "a real Node 26, for the tests that need one")
	record   = flag.String("record", "", "record testdata/runners anew, with Mocha and Jest from this node_modules")
)

// digest keeps what every real run agrees on: the program's own lines, node:test's results with no times, and the exit code.
func digest(file, stdout string, code int) string {
	var own, results strings.Builder
	stdout, _, _ = strings.Cut(stdout, "\n✖ failing tests:")
	for line := range strings.Lines(regexp.MustCompile(` \([\d.]+ms\)|ℹ duration_ms.*\n| at \S+:\d+:\d+`).ReplaceAllString(stdout, "")) {
		if strings.HasPrefix(line, ">") {
			own.WriteString(line)
		} else if strings.Count(filepath.Base(file), ".") == 1 {
			results.WriteString(line)
		}
	}
	return fmt.Sprintf("%s%sexit %d\n", &own, &results, code)
}

func runForReal(t *testing.T, file string) string {
	args := []string{file}
	switch filepath.Ext(strings.TrimSuffix(file, ".js")) {
	case ".mocha":
		args = []string{filepath.Join(*record, "mocha/bin/mocha.js"), file}
	case ".jest":
		args = []string{filepath.Join(*record, "jest/bin/jest.js"), "-i", "--config", `{"transform":{},"testRegex":"jest.js$"}`, file}
	}
	command := exec.CommandContext(t.Context(), *realNode, args...)
	stdout, err := command.Output()
	if failed := new(exec.ExitError); err != nil && !errors.As(err, &failed) {
		t.Fatal(err)
	}
	return digest(file, string(stdout), command.ProcessState.ExitCode())
}

func TestRunnersAgreeWithRecordings(t *testing.T) {
	t.Chdir("../../../testdata/runners")
	files, _ := filepath.Glob("*.js")
	if len(files) == 0 {
		t.Fatal("no programs")
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			recording := strings.TrimSuffix(file, "js") + "txt"
			if *record != "" {
				if err := os.WriteFile(recording, []byte(runForReal(t, file)), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(recording)
			if err != nil {
				t.Fatal(err)
			}
			var stdout strings.Builder
			end, err := scheduler.Run(t.Context(), tracetest.Open(t, "node", file), &stdout, io.Discard, nil)
			if got := digest(file, stdout.String(), end.Code); err != nil || got != string(want) {
				t.Errorf("%v %v\ngot:\n%s\nwant:\n%s", err, end.Message, got, want)
			}
		})
	}
}
