package web

import (
	"time"

	"github.com/evtui/evtui/scheduler/engine"
)

// navigationTime is how long after the page's time origin its first script runs.
const navigationTime = 10 * time.Millisecond

// duration gives a length of time as the page sees it, in milliseconds.
func (b *browser) duration(d time.Duration) engine.Value {
	step := b.vendor.timeStep
	return engine.Number(float64(d/step) / float64(time.Millisecond/step))
}

// timestamp gives a time of the run as performance.now does.
func (b *browser) timestamp(at time.Duration) engine.Value { return b.duration(navigationTime + at) }

func (b *browser) newPerformance() engine.Value {
	performance := b.VM.Object()
	performance.DefineMethod("now", func(engine.Call) engine.Value { return b.timestamp(b.Observe()) })
	performance.Define("timeOrigin", engine.Number(float64(b.Input.Start.Add(-navigationTime).UnixMilli())))
	performance.Resolve(func(name string) (engine.Value, bool) {
		if listed("mark measure getEntries getEntriesByName getEntriesByType clearMarks clearMeasures", name) {
			return b.Require("user-timing").Get(name), true
		}
		return engine.Undefined, false
	})
	return performance
}
