package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
)

var ruleFirefoxTimer = model.NewRule("firefox.timer")

var firefoxRules = profileRules{
	zeroTimer:     ruleFirefoxTimer,
	timer:         ruleFirefoxTimer,
	clampedTimer:  model.NewRule("firefox.clamped-timer"),
	interval:      model.NewRule("firefox.interval"),
	timerDue:      model.NewRule("firefox.timer-due"),
	portMessage:   model.NewRule("firefox.port-message"),
	heldMessage:   model.NewRule("firefox.port-backlog"),
	windowMessage: model.NewRule("firefox.window-message"),
	frame:         model.NewRule("firefox.frame"),
	module:        model.NewRule("firefox.module"),
	loaded:        model.NewRule("firefox.loaded"),
}

// Firefox runs its timers in batches and its frames first.
func Firefox() loop.Runtime {
	return newRuntime(model.Runtime{
		Name: "firefox", Title: "Firefox 153", Version: "153",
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
		finishesBeforeEnd:      true,
		runsRemovedScripts:     true,
		followsHashLinksLater:  true,
		hops:                   hops{inlineModule: 1, module: 1, image: 1, knownImage: 1, link: 1},
		passiveTypes:           []string{"wheel", "mousewheel"},
		timeStep:               time.Millisecond,
		alwaysCapturesFirst:    true,
		workers:                workerPolicy{start: 5 * time.Millisecond, startSpread: loop.Range{Early: 2, Late: 24}, hidesSyntaxErrors: true},
		rules:                  firefoxRules,
		names:                  names.Firefox,
		manners: common.Manners{
			Streams: &firefoxStreams,

			AbortMessage: "The operation was aborted. ", TimeoutMessage: "The operation timed out.",
			UsedBodyMessage: "CLASS.METHOD: Body has already been consumed.",
		},
		wording: wording{
			userAgent:   "Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0",
			thrownValue: "uncaught exception: ", terse: true,
		},
	})
}
