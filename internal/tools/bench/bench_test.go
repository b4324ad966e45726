//go:build linux

package main

import (
	"cmp"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

func TestEveryProgramRunsToItsEnd(t *testing.T) {
	for _, p := range append(mainPrograms, otherPrograms...) {
		loaded, err := source.FromBytes(p.file, []byte(p.source(10)))
		if err != nil {
			t.Fatal(err)
		}
		var stdout strings.Builder
		in := scheduler.Input{Program: loaded, Runtime: cmp.Or(p.runtime, "node")}
		end, err := scheduler.Run(t.Context(), in, &stdout, io.Discard, nil)
		if err != nil || end.Code != 0 || !strings.Contains(stdout.String(), "2") {
			t.Errorf("%s printed %q and ended with %v, %v", p.file, &stdout, end, err)
		}
	}
}

func TestBenchmarkLinesAreRead(t *testing.T) {
	b := parseBenchmarks("pkg: tui\nBenchmarkKeys/step-back-2  \t 900\t 400000 ns/op\t 1.500 p99-ms\n" +
		"BenchmarkFirstFrame/1000-lines \t 5\t 9000000 ns/op\nPASS\n")
	mean, p99 := b.mean("Keys/step-back", "FirstFrame/1000-lines"), b.p99("Keys/step-back")
	if mean != 9*time.Millisecond || p99 != 1500*time.Microsecond {
		t.Errorf("got %v and %v from %v", mean, p99, b)
	}
}
