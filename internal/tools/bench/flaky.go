//go:build linux

package main

import (
	"fmt"
	"strings"
	"time"
)

// flakyTargets are those of `evtui test`, on the programs in testdata/flaky. No time budget cuts the folder short.
func (b benchmarks) flakyTargets() []target {
	const folder = "Flaky/200-tests"
	var racy []string
	for name := range b {
		if strings.HasPrefix(name, "Flaky/") && name != folder {
			racy = append(racy, name)
		}
	}
	return []target{{
		"`test` on a racy test, until its failure is told", "200 ms",
		fmt.Sprintf("%s at worst, of %d", ms(b.mean(racy...)), len(racy)), b.mean(racy...) <= 200*time.Millisecond,
		"Each order is a fresh run, and half of a run is the loading of Node's library and the test runner.",
	}, {
		"`test` on a folder of 200 tests that pass", "60 s",
		fmt.Sprintf("%.0f s for %.0f", b.mean(folder).Seconds(), b[folder]["tests"]), b.mean(folder) <= time.Minute, "",
	}}
}
