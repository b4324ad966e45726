package loop

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

var ruleFold = model.NewRule("fold")

const (
	// shownRepeats is how often one task shows a statement before its repeats are folded.
	shownRepeats = 50
	// shownSpins is the same for the test of a loop that does nothing else, such as a busy-wait.
	shownSpins = 3
	// A fold ends at either of these, so that an endless loop gives a step now and then.
	mostRepeats = 10_000_000
	longestFold = 40_000_000
	// shortestFold is the fewest statements worth a step. Fewer, between two that show, are left out.
	shortestFold = 16
)

// folder hides the statements that a task has already shown many times.
type folder struct {
	program     *source.Program
	breakpoints []Breakpoint

	epoch int32  // counts tasks, so that heat need not be cleared
	heat  []heat // by site

	statements int64 // folded since the last step
	site       int32 // the first of them
	repeats    int64 // of that site

	quietLoop int32 // 1 more than the loop that last asked to skip, if no breakpoint has been met since
}

type heat struct {
	epoch, count int32
	spun         bool // it came straight after itself last time
}

// knows reports whether a site is a real probe's, and makes room to count it.
func (f *folder) knows(site int32) bool {
	if int(site) >= len(f.heat) && f.program.Site(site).Span.Line != 0 {
		f.heat = append(f.heat, make([]heat, int(site)+1-len(f.heat))...)
	}
	return int(site) < len(f.heat)
}

// hides reports whether a statement goes into a fold rather than a step of its own.
func (f *folder) hides(site, previous int32) bool {
	h := &f.heat[site]
	if h.epoch != f.epoch {
		*h = heat{epoch: f.epoch}
	}
	spins := site == previous && h.count >= shownSpins && (h.spun || f.program.Site(site).Kind == source.LoopTest)
	if h.spun = spins; h.count < shownRepeats && !spins {
		if len(f.breakpoints) == 0 || !f.isBreakpoint(site) {
			h.count++
		} else {
			f.quietLoop = 0
		}
		return false
	}
	return true
}

func (f *folder) isBreakpoint(site int32) bool {
	at := f.program.Site(site).Span
	return slices.Contains(f.breakpoints, Breakpoint{at.File, at.Line})
}

// maySkip keeps a loop that has a breakpoint in it running for real. That shows after a few turns.
func (f *folder) maySkip(site int32) bool {
	quiet := f.quietLoop == site+1
	f.quietLoop = site + 1
	return quiet || len(f.breakpoints) == 0
}

func (s *Steps) addToFold(site int32, count int64) {
	f := &s.fold
	if f.statements >= longestFold || f.statements > 0 && site == f.site && f.repeats >= mostRepeats {
		s.endFold()
	}
	if f.statements == 0 {
		f.site, f.repeats = site, 0
		s.source.vm.OnBulkProbes(bulkProbes{s})
	}
	f.statements += count
	if site == f.site {
		f.repeats += count
	}
}

// bulkProbes lets compiled code run the statements that would only be added to the open fold.
type bulkProbes struct{ *Steps }

func (s bulkProbes) Allowance(site int32, among int) int32 {
	f := &s.fold
	if f.statements == 0 || !f.knows(site) || f.heat[site].epoch != f.epoch {
		return 0
	}
	// The latest statement was hidden. If that was only for spinning, nothing else may come between its turns.
	if site != s.now.site && min(f.heat[site].count, f.heat[s.now.site].count) < shownRepeats {
		return 0
	}
	room := longestFold - f.statements
	if site == f.site {
		room = min(room, mostRepeats-f.repeats)
	}
	return int32(max(0, room) / int64(among))
}

func (s bulkProbes) Ran(site, times int32) {
	s.fold.statements += int64(times)
	s.now.statements += int64(times)
	if site == s.fold.site {
		s.fold.repeats += int64(times)
	}
}

func (s bulkProbes) Reached(site, latest int32) {
	s.stack.follow(s.source.vm.Top(), site)
	s.now.site = latest
}

// endFold records the statements folded so far as one step.
func (s *Steps) endFold() {
	f := &s.fold
	if f.statements < shortestFold {
		f.statements = 0
		return
	}
	f.statements = 0
	site := f.program.Site(f.site)
	id := "step.fold.code"
	if site.Kind == source.LoopTest {
		id = "step.fold.loop"
		if s.now.site == f.site { // the test that ends a loop is not a turn of it
			f.repeats--
		}
	}
	detail := model.NewFact(id, s.source.Where(site.Span), model.Quantity(f.repeats))
	s.begin(model.KindFold, ruleFold, detail, s.stack.folded(site.Span))
}
