package conformance

import (
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
)

func TestPresetsAreRecordedWhereTheyOpen(t *testing.T) {
	for _, preset := range presets.All() {
		var usual []outcome
		for _, runtime := range preset.Runtimes {
			recorded := recordedPreset(t, preset).outcomes(runtime)
			if recorded == nil {
				t.Fatalf("%s opens on %s, but has no recording there", preset.Name, runtime)
			}
			usual = append(usual, recorded[0])
		}
		if len(usual) == 2 && usual[0].same(usual[1]) {
			t.Errorf("%s compares %v, which print the same", preset.Name, preset.Runtimes)
		}
	}
}

func TestPresetsFillEveryQueue(t *testing.T) {
	var used [model.QueueCount]bool
	for _, preset := range presets.All() {
		trace := tracetest.Record(t, preset.Runtimes[0], preset.Name)
		for queue := model.NoQueue + 1; queue < model.QueueCount; queue++ {
			used[queue] = used[queue] || trace.Thread(model.MainThread).Used(queue)
		}
	}
	for queue := model.NoQueue + 1; queue < model.QueueCount; queue++ {
		if !used[queue] {
			t.Errorf("no preset puts anything in the %s queue", queue)
		}
	}
}
