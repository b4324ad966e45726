package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
)

var ruleFirefoxTimer = model.NewRule("firefox.timer",
	"Firefox runs all due timers as one batch, in order of deadline, with microtasks after each.")

var firefoxRules = profileRules{
	zeroTimer: ruleFirefoxTimer,
	timer:     ruleFirefoxTimer,
	clampedTimer: model.NewRule("firefox.clamped-timer",
		"From the fifth timer in a nested chain, Firefox stretches any shorter delay to 4 ms."),
	interval: model.NewRule("firefox.interval",
		"Firefox sets an interval's next tick after the callback, one period from when the callback began."),
	timerDue: model.NewRule("firefox.timer-due",
		"In Firefox a timer joins the next batch the moment it is due, even while a task is running."),
	portMessage: model.NewRule("firefox.port-message",
		"In Firefox a port's message is a task, and a later timer can pass it by joining a batch that is ahead."),
	heldMessage: model.NewRule("firefox.port-backlog",
		"Firefox queues a port's next message only when the handler of the one before has returned."),
	windowMessage: model.NewRule("firefox.window-message",
		"In Firefox a window message waits for the page to load, and a later timer can pass it by joining a batch that is ahead."),
	frame: model.NewRule("firefox.frame",
		"Firefox puts a due frame ahead of every task, and a page at rest gets one as soon as it asks."),
	module: model.NewRule("firefox.module",
		"Firefox runs modules and deferred scripts as soon as parsing ends, before any timer."),
	loaded: model.NewRule("firefox.loaded",
		"After the modules, a task of its own fires DOMContentLoaded and then load."),
}

// Firefox runs its timers in batches and its frames first.
func Firefox() loop.Runtime {
	return newRuntime(model.Runtime{
		Name: "firefox", Title: "Firefox 153", Version: "153",
		Summary: "Like Chromium, but due timers run as a batch and frames go first.",
	}, &profile{
		firstClampedTimer:      5,
		batchesTimers:          true,
		delaysTasksWithTimers:  true,
		holdsMessagesUntilLoad: true,
		framesGoFirst:          true,
		frameSpread:            loop.Range{Late: 16},
		clickFrameSpread:       loop.Range{Late: 16},
		pressLength:            2 * time.Millisecond,
		firstIdle:              12 * time.Millisecond,
		idleGap:                100 * time.Millisecond,
		shortestIdle:           3 * time.Millisecond,
		parserRunsModules:      true,
		parseCost:              2 * time.Millisecond,
		deliversAfterClose:     true,
		pausesAfterDataScript:  true,
		runsRemovedScripts:     true,
		followsHashLinksLater:  true,
		hops:                   hops{inlineModule: 1, module: 1, image: 1, knownImage: 1, link: 1},
		passiveTypes:           []string{"wheel", "mousewheel"},
		timeStep:               time.Millisecond,
		alwaysCapturesFirst:    true,
		rules:                  firefoxRules,
		names:                  names.Firefox,
		wording: wording{
			userAgent: "Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0",
			aborted:   "The operation was aborted. ", timedOut: "The operation timed out.",
			thrownValue: "uncaught exception: ",
		},
	})
}
