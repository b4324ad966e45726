package loop

import (
	"fmt"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

var ruleFold = model.NewRule("fold",
	"Repeats that change no queue and print nothing are shown as one step; they still block the loop and cost their time.")

const (
	// shownRepeats is how often one task shows a statement before its repeats are folded.
	shownRepeats = 50
	// A fold ends at either of these, so that an endless loop gives a step now and then.
	mostRepeats = 10_000_000
	longestFold = 40_000_000
	// shortestFold is the fewest statements worth a step. Fewer, between two that show, are left out.
	shortestFold = 16
)

// folder hides the statements that a task has already shown many times.
type folder struct {
	epoch int32  // counts tasks, so that heat need not be cleared
	heat  []heat // by site

	statements int64 // folded since the last step
	site       int32 // the first of them
	repeats    int64 // of that site

	quietLoop int32 // 1 more than the loop that last asked to skip, if no breakpoint has been met since
}

type heat struct{ epoch, count int32 }

// knows reports whether a site is a real probe's, and makes room to count it.
func (f *folder) knows(l *Loop, site int32) bool {
	if int(site) >= len(f.heat) && l.Input.Program.Site(site).Span.Line != 0 {
		f.heat = append(f.heat, make([]heat, int(site)+1-len(f.heat))...)
	}
	return int(site) < len(f.heat)
}

// foldAway reports whether a statement goes into a fold rather than a step of its own.
func (l *Loop) foldAway(site int32) bool {
	f := &l.steps.fold
	h := &f.heat[site]
	if h.epoch != f.epoch {
		*h = heat{epoch: f.epoch}
	}
	if h.count < shownRepeats {
		if len(l.Input.Breakpoints) == 0 || !l.isBreakpoint(site) {
			h.count++
		} else {
			f.quietLoop = 0
		}
		return false
	}
	l.fold(site, 1)
	return true
}

func (l *Loop) isBreakpoint(site int32) bool {
	at := l.Input.Program.Site(site).Span
	return slices.Contains(l.Input.Breakpoints, Breakpoint{at.File, at.Line})
}

func (l *Loop) fold(site int32, count int64) {
	f := &l.steps.fold
	if f.statements >= longestFold || f.statements > 0 && site == f.site && f.repeats >= mostRepeats {
		l.endFold()
	}
	if f.statements == 0 {
		f.site, f.repeats = site, 0
	}
	f.statements += count
	if site == f.site {
		f.repeats += count
	}
}

// maySkip keeps a loop that has a breakpoint in it running for real. That shows after a few turns.
func (l *Loop) maySkip(site int32) bool {
	f := &l.steps.fold
	quiet := f.quietLoop == site+1
	f.quietLoop = site + 1
	return quiet || len(l.Input.Breakpoints) == 0
}

// skip charges the turns of an empty loop that were not really run.
func (l *Loop) skip(site int32, turns float64) {
	const most = 1 << 56
	if !(turns >= 1) {
		return
	}
	count := int64(min(turns, most))
	if l.Recording() {
		l.fold(site, count)
	}
	l.steps.statements += count
	l.clock.work.skipped += time.Duration(count / emptyTurnsPerNanosecond)
}

// endFold records the statements folded so far as one step.
func (l *Loop) endFold() {
	f := &l.steps.fold
	if f.statements < shortestFold {
		f.statements = 0
		return
	}
	f.statements = 0
	site := l.Input.Program.Site(f.site)
	what := "The code"
	if site.Kind == source.LoopTest {
		what = "The loop"
		if l.site == f.site { // the test that ends a loop is not a turn of it
			f.repeats--
		}
	}
	detail := fmt.Sprintf("%s on %s repeats ×%s more", what, l.Place(site.Span), model.Count(f.repeats))
	l.begin(model.KindFold, ruleFold, detail, l.foldStack(site.Span))
}
