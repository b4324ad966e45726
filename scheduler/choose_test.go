package scheduler_test

import (
	"testing"

	"github.com/evtui/evtui/scheduler"
)

func TestRuntimeIsChosenByTheRealOnesNames(t *testing.T) {
	for code, want := range map[string]string{
		"history.pushState({}, '')":                "browser",
		"console.log(innerWidth)":                  "browser",
		"matchMedia('print')":                      "browser",
		"new Image()":                              "browser",
		"self.scrollTo(0, 0)":                      "browser",
		"import { sleep } from 'bun'":              "bun",
		"import { test } from 'bun:test'":          "bun",
		"import a from 'jsr:@std/async'":           "deno",
		"console.log(name, length, status, top.x)": "node",
		"open(); close(); event.target":            "node",
		"history = []; history.push(1)":            "node",
		"interface Node { next: Node }":            "node",
		"require('fs'); new Image()":               "node",
		"new MessageChannel(); performance.now()":  "node",
	} {
		if runtime, because := scheduler.ChooseRuntime(pastedInput(t, "", code).Program); runtime.Name != want {
			t.Errorf("%s: chose %s, as %s", code, runtime.Name, because.ID)
		}
	}
}
