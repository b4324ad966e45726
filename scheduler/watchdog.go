package scheduler

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

const (
	// abandonAfter leaves a frozen run the time to end by itself.
	abandonAfter = 4 * loop.Patience
	// heartbeat is how often a long run is looked at.
	heartbeat = 250 * time.Millisecond
	// One call of a built-in, such as a regular expression, may take a quarter of the time limit,
	// and always this much.
	shortestStall = 2500 * time.Millisecond
)

// play runs a program on a goroutine of its own, so that it can be left behind if it sticks outside
// the engine. Then it gives no Run, and the caller must not read what the run writes.
func play(ctx context.Context, in Input, runtime loop.Runtime, config loop.Config) (*loop.Run, model.End) {
	config.Gate, config.Runtimes = loop.NewGate(loop.Unlimited), registry
	var dog watchdog
	if write := config.Print; write != nil {
		config.Print = func(stream model.Stream, text string) {
			dog.writes.Add(1)
			defer dog.writes.Add(1)
			write(stream, text)
		}
	}
	if hint := config.Hint; hint != nil {
		config.Hint = func(f model.Fact) {
			dog.writes.Add(1)
			defer dog.writes.Add(1)
			hint(f)
		}
	}
	if read := in.Stdin; read != nil {
		in.Stdin = func() ([]byte, error) {
			dog.writes.Add(1)
			defer dog.writes.Add(1)
			return read()
		}
	}
	run := loop.New(in, runtime.Runtime, config)
	over := make(chan model.End, 1)
	go func() { over <- run.Play(runtime.Main) }()

	limit := in.Limits.WithDefaults().Time
	var beats <-chan time.Time
	if limit > 0 {
		dog.lastBeat = time.Now()
		// The limit falls on a beat.
		ticker := time.NewTicker(limit/(limit/heartbeat+1) + time.Microsecond)
		defer ticker.Stop()
		beats = ticker.C
	}
	for !config.Gate.Stopped() {
		select {
		case end := <-over:
			return run, end
		case <-ctx.Done():
			config.Gate.Stop(loop.Cancel)
		case <-beats:
			if dog.beat(config.Gate.Pulse()); dog.running >= limit {
				config.Gate.Stop(loop.TimeUp)
			} else if dog.stalled >= max(shortestStall, limit/4) {
				config.Gate.Stop(loop.Stalled)
			}
		}
	}
	select {
	case end := <-over:
		return run, end
	case <-time.After(abandonAfter):
		return nil, run.Abandon()
	}
}

// watchdog times a run from outside. Waiting for a slow reader of the output, such as a pager,
// or for the standard input, does not count.
type watchdog struct {
	writes atomic.Int64 // odd while a write is under way

	lastBeat         time.Time
	running, stalled time.Duration
	lastWrites       int64
	lastPulse        int32
}

func (d *watchdog) beat(pulse int32) {
	writes, now := d.writes.Load(), time.Now()
	if writes != d.lastWrites || writes%2 == 0 {
		d.running += now.Sub(d.lastBeat)
		d.stalled += now.Sub(d.lastBeat)
	}
	if pulse != d.lastPulse || writes != d.lastWrites {
		d.stalled = 0
	}
	d.lastBeat, d.lastWrites, d.lastPulse = now, writes, pulse
}
