package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
)

var chromiumRules = profileRules{
	zeroTimer: model.NewRule("chromium.zero-timer",
		"Chromium queues a 0 ms timer the moment it is set, and runs one task at a time, oldest first."),
	timer: model.NewRule("chromium.timer",
		"Each due timer is a task of its own, behind whatever was queued before the loop found it due."),
	clampedTimer: model.NewRule("chromium.clamped-timer",
		"From the seventh timer in a nested chain, Chromium stretches any shorter delay to 4 ms."),
	interval: model.NewRule("chromium.interval",
		"Chromium sets an interval's next tick before the callback runs, on the original beat, and drops missed ticks."),
	timerDue: model.NewRule("chromium.timer-due",
		"Chromium looks for due timers only between tasks, so they queue behind all that the last task posted."),
	portMessage: model.NewRule("chromium.port-message",
		"In Chromium a port's message and 0 ms timers run in the order that they were queued."),
	heldMessage: model.NewRule("chromium.port-backlog",
		"Messages behind another on a port wait for its handler; Chromium then queues them all at once."),
	windowMessage: model.NewRule("chromium.window-message",
		"In Chromium a window message and 0 ms timers run in the order that they were queued."),
	frame: model.NewRule("chromium.frame",
		"A frame is due about every 17 ms, and in Chromium waits its turn behind tasks that were queued before then."),
	module: model.NewRule("chromium.module",
		"Chromium runs modules and deferred scripts in a task after parsing, so earlier 0 ms timers come first."),
	loaded: model.NewRule("chromium.loaded",
		"The end of parsing is a task of its own, which fires DOMContentLoaded and then load."),
}

// Chromium is the browser under Chrome and Edge: one first-in, first-out queue for each priority.
func Chromium() loop.Runtime {
	return newRuntime(model.Runtime{
		Name: "browser", Aliases: []string{"chromium", "chrome"}, Title: "Chromium 156", Version: "156",
		Summary: "One task, then all microtasks, then perhaps a frame.",
	}, &profile{
		firstClampedTimer:   7,
		timersWaitForLoop:   true,
		timerLeeway:         8 * time.Millisecond,
		intervalsKeepBeat:   true,
		releasesPortBacklog: true,
		frameDelay:          500 * time.Microsecond,
		frameSpread:         loop.Range{Early: 1, Late: 16},
		firstIdle:           7 * time.Millisecond,
		idleGap:             25 * time.Millisecond,
		blursOnRemoval:      true,
		hops:                hops{script: 1, inlineModule: 1, importingModule: 1, image: 1},
		passiveTypes:        []string{"touchstart", "touchmove", "wheel", "mousewheel"},
		timeStep:            100 * time.Microsecond,
		rules:               chromiumRules,
		names:               names.Chromium,
		wording: wording{
			userAgent: "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36",
			aborted:   "signal is aborted without reason", timedOut: "signal timed out",
			thrownError: "Uncaught ", thrownValue: "Uncaught ",
		},
	})
}
