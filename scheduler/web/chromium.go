package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
)

var chromiumRules = profileRules{
	zeroTimer:     model.NewRule("chromium.zero-timer"),
	timer:         model.NewRule("chromium.timer"),
	clampedTimer:  model.NewRule("chromium.clamped-timer"),
	interval:      model.NewRule("chromium.interval"),
	timerDue:      model.NewRule("chromium.timer-due"),
	portMessage:   model.NewRule("chromium.port-message"),
	heldMessage:   model.NewRule("chromium.port-backlog"),
	windowMessage: model.NewRule("chromium.window-message"),
	frame:         model.NewRule("chromium.frame"),
	module:        model.NewRule("chromium.module"),
	loaded:        model.NewRule("chromium.loaded"),
}

// Chromium is the browser under Chrome and Edge: one first-in, first-out queue for each priority.
func Chromium() loop.Runtime {
	return newRuntime(model.Runtime{
		Name: "browser", Aliases: []string{"chromium", "chrome"}, Title: "Chromium 156", Version: "156",
	}, &profile{
		firstClampedTimer:    7,
		timersWaitForLoop:    true,
		timerLeeway:          8 * time.Millisecond,
		intervalsKeepBeat:    true,
		releasesPortBacklog:  true,
		frameDelay:           500 * time.Microsecond,
		frameSpread:          loop.Range{Early: 1, Late: 16},
		firstIdle:            7 * time.Millisecond,
		idleGap:              25 * time.Millisecond,
		closesDialogsInFrame: true,
		blursOnRemoval:       true,
		hops:                 hops{script: 1, inlineModule: 1, importingModule: 1, image: 1},
		passiveTypes:         []string{"touchstart", "touchmove", "wheel", "mousewheel"},
		timeStep:             100 * time.Microsecond,
		workers:              workerPolicy{start: 8 * time.Millisecond, startSpread: loop.Range{Early: 4, Late: 16}, holdsMessages: true},
		rules:                chromiumRules,
		names:                names.Chromium,
		manners: common.Manners{
			Streams: &chromiumStreams,

			SkipsMuteListeners: true, IgnoresStopOutsideTrees: true, KeepsStopOutsideTrees: true, InitKeepsTarget: true,
			AbortMessage: "signal is aborted without reason", TimeoutMessage: "signal timed out",
			NeedsDuplex: true, UsedBodyMessage: "Failed to execute 'METHOD' on 'CLASS': body stream already read",
		},
		wording: wording{
			userAgent:   "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36",
			thrownError: "Uncaught ", thrownValue: "Uncaught ",
		},
	})
}
