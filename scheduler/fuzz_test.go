package scheduler_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// FuzzLoadAndRun checks that any bytes, under any name and runtime, end in a trace that can be read.
func FuzzLoadAndRun(f *testing.F) {
	names := []string{"a.js", "a.mjs", "a.ts", "a.html"}
	runtimes := scheduler.Runtimes()
	presets, _ := filepath.Glob("../presets/*.*[slm]")
	for i, preset := range presets {
		data, err := os.ReadFile(preset)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, map[string]uint8{".mjs": 1, ".ts": 2, ".html": 3}[filepath.Ext(preset)], uint8(i))
	}
	f.Add([]byte("```ts\nenum A { B }\nimport('./a.js').catch((e: Error) => null!.x)\n```"), uint8(0), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, name, runtime uint8) {
		program, err := source.FromBytes(names[int(name)%len(names)], data)
		if err != nil {
			return
		}
		scheduler.ChooseRuntime(program)
		trace, err := scheduler.Record(t.Context(), scheduler.Input{
			Program: program, Runtime: runtimes[int(runtime)%len(runtimes)].Name,
			Limits: scheduler.Limits{Time: time.Second / 2, Memory: 32 << 20, Callbacks: 500, Steps: 2000},
		})
		if err != nil {
			t.Fatal(err)
		}
		if end, ended := trace.End(); !ended || end.Reason == model.Faulted {
			t.Fatalf("ended: %v: %s", ended, words.Of(end.Message))
		}
		trace.Snapshot(trace.Len()-1, 10)
	})
}
