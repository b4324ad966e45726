package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
)

// What the browser's own work costs on the virtual clock. These are about the same for every vendor.
const (
	taskCost = 15 * time.Microsecond
	wakeCost = 200 * time.Microsecond
)

// navigationTime is how long after the page's time origin its first script runs.
const navigationTime = 10 * time.Millisecond

// profile holds the choices in which browsers differ. The zero value of each is the plainest reading of the standard.
type profile struct {
	// firstClampedTimer is the place, in a chain of nested timers, of the first that waits at least 4 ms.
	firstClampedTimer int
	// timersWaitForLoop keeps a due timer out of the task queue until the running task has ended.
	timersWaitForLoop bool
	// timerLeeway is how long a timer of longTimer or more lets shorter ones that are due after it go first.
	timerLeeway time.Duration
	// batchesTimers runs all due timers in one place in the task queue, for up to longestBatch.
	batchesTimers bool
	// intervalsKeepBeat sets an interval's next tick before its callback, on the beat of the first.
	// Otherwise it is set afterwards, one period from the callback's start.
	intervalsKeepBeat bool
	// delaysTasksWithTimers makes a delayed postTask wait as a timer, which then queues it.
	delaysTasksWithTimers bool

	// releasesPortBacklog queues all of a port's held messages after a delivery, and not only the next.
	releasesPortBacklog bool
	// deliversAfterClose lets a started port have the messages that were sent before it closed.
	deliversAfterClose bool
	// holdsMessagesUntilLoad keeps window messages back while the page loads.
	holdsMessagesUntilLoad bool

	// framesGoFirst puts a due frame ahead of every task. Otherwise it takes its turn among them.
	framesGoFirst bool
	// frameDelay is how long a settled page usually waits for a frame, and frameSpread how that varies.
	frameDelay  time.Duration
	frameSpread loop.Range
	// clickFrameSpread is how the frame after a click varies. Usually it comes at once.
	clickFrameSpread loop.Range
	// pressLength is the time from mouse down to mouse up.
	pressLength time.Duration

	// firstIdle is when a loading page is first idle, and idleGap the time from one idle period to the next.
	firstIdle, idleGap time.Duration
	// shortestIdle is the least time before the next timer in which an idle period starts.
	shortestIdle time.Duration

	// parserRunsModules runs modules and deferred scripts in the parser's task, and not in the next.
	parserRunsModules bool
	// pausesAfterDataScript lets tasks run after a script with a data: URL, before the parser goes on.
	pausesAfterDataScript bool
	// runsRemovedScripts runs each script of one insertion, even if an earlier one has removed it.
	runsRemovedScripts bool
	// blursOnRemoval fires blur at the focused element as it is taken out of the page.
	blursOnRemoval bool
	// followsHashLinksLater follows a link to a hash from a task, and only if the hash is another.
	followsHashLinksLater bool
	hops                  hops
	// closesDialogsInFrame fires a dialog's close event in the next frame, and not from a task.
	closesDialogsInFrame bool
	// finishesBeforeEnd fires an Animation's finish event before its transitionend or animationend.
	finishesBeforeEnd bool
	// parseCost is the time between the end of parsing and the first task.
	parseCost time.Duration
	// alwaysCapturesFirst runs capturing listeners first even on a target that is not a node.
	alwaysCapturesFirst bool
	// passiveTypes are the events whose listeners on the window, the document, its root and its body are passive
	// unless they say otherwise.
	passiveTypes []string
	// timeStep is the step in which a page sees time pass.
	timeStep time.Duration

	workers workerPolicy
	rules   profileRules
	wording wording
	manners common.Manners
	names   names.Table
}

// profileRules explain the choices that show in the steps.
type profileRules struct {
	zeroTimer, timer, clampedTimer, interval, timerDue model.Rule
	portMessage, heldMessage, windowMessage            model.Rule
	frame, module, loaded                              model.Rule
}

// wording is what a program can read of the vendor's own text.
type wording struct {
	userAgent string
	// thrownError and thrownValue go before the message of an error event.
	thrownError, thrownValue string
	// terse words a refused call as "Node.appendChild: …", and not as "Failed to execute …".
	terse bool
}

func (p *profile) isRealGlobal(name string) bool {
	_, found := p.names.Object(names.Globals).Own(name)
	return found
}

// duration gives a length of time as the page sees it, in milliseconds.
func (p *profile) duration(d time.Duration) engine.Value {
	step := p.timeStep
	return engine.Number(float64(d/step) / float64(time.Millisecond/step))
}

// timestamp gives a time of the run as performance.now does.
func (p *profile) timestamp(at time.Duration) engine.Value { return p.duration(navigationTime + at) }
