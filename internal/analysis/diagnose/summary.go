package diagnose

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

// Hold is a callback, and for how long it held the thread.
type Hold struct {
	model.Task
	For time.Duration
}

// Longest gives up to most of the callbacks that held the thread for a millisecond or more, the longest first.
func Longest(t *model.Trace, most int) (holds []Hold) {
	var start, latest model.Step
	t.Seek(-1, model.Forward, func(s model.Step) bool {
		if s.Task != latest.Task || s.Kind == model.KindStart {
			if held := latest.Time - start.Time; latest.Task != model.NoTask && held >= time.Millisecond {
				at, _ := slices.BinarySearchFunc(holds, held, func(h Hold, held time.Duration) int { return int(held - h.For) })
				holds = slices.Insert(holds, at, Hold{model.Task{ID: latest.Task}, held})
				holds = holds[:min(len(holds), most)]
			}
			start = s
		}
		latest = s
		return false
	})
	for i := range holds {
		holds[i].Task = t.Task(holds[i].ID)
	}
	return holds
}

// Holders lists what keeps the process alive at a step.
func Holders(t *model.Trace, step int) (holders []model.Task) {
	const looked = 1 << 12
	for _, entry := range t.Queue(step, model.Waiting, looked).Head {
		if !entry.Unref {
			holders = append(holders, entry.Task)
		}
	}
	return holders
}
