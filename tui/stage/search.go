package stage

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/work"
)

// Search goes to the nearest step that prints the query or has it in its sentence, and wraps round.
// If there is none it calls elsewhere, which reports whether it found the query itself.
func (s *Stage) Search(query string, direction int, elsewhere func() bool) {
	runs, side, from := s.Runs, s.Side, s.At[s.Side]
	r, lower := s.Run(), strings.ToLower(query)
	s.Start(func(ctx context.Context) work.Report {
		if step, found := r.find(ctx, from, direction, mentioning(ctx, lower, runs.Numbering(side), model.Never)); found {
			return func() { s.GoTo(side, step) }
		}
		edge := -1
		if direction == model.Backward {
			edge = r.Trace.Len()
		}
		if step, found := mentioning(ctx, lower, runs.Numbering(side), from+direction)(r.Trace, edge, direction); found {
			return func() {
				s.GoTo(side, step)
				s.Notice = words.Say("notice.wrapped")
			}
		}
		failure := "notice.not-found"
		if ctx.Err() != nil || !r.Over() {
			failure = "notice.not-found-yet"
		}
		return func() {
			if !elsewhere() {
				s.Notice = words.Say(failure, words.Quote(query))
			}
		}
	})
}

// mentioning finds a lower-case query, and gives up on reaching the step stop. Each core takes a stretch of steps.
func mentioning(ctx context.Context, query string, numbering words.Numbering, stop int) finder {
	const stretch = 1 << 15
	return func(t *model.Trace, from, direction int) (int, bool) {
		last, found := t.Len()-1, make([]int, runtime.GOMAXPROCS(0))
		left := from
		if direction == model.Forward {
			left = last - from
		}
		if stop != model.Never {
			left = min(left, (stop-from)*direction-1)
		}
		for done := 0; done < left && ctx.Err() == nil; done += stretch * len(found) {
			var cores sync.WaitGroup
			for n := range found {
				s, skipped := seeker{words.Narrator{Trace: t, Numbering: numbering, Lower: true}, query, last}, done+n*stretch
				cores.Go(func() { found[n] = s.seek(from+skipped*direction, direction, min(stretch, left-skipped)) })
			}
			cores.Wait()
			if n := slices.IndexFunc(found, func(step int) bool { return step != model.Never }); n >= 0 {
				return found[n], true
			}
		}
		return from, false
	}
}

// seeker looks for a query in sentences, and in the console as it is at the last step.
type seeker struct {
	words.Narrator
	query string
	last  int
}

// seek gives the nearest of count steps beyond from that has the query, or Never.
func (s *seeker) seek(from, direction, count int) int {
	sought, lines := []byte(s.query), s.Trace.LineCount(s.last)
	n := s.Trace.LineCount(from)
	if direction == model.Backward {
		n = s.Trace.LineCount(from-1) - 1
	}
	nextLine := func() (line model.Line) {
		if line.Step = model.Never; 0 <= n && n < lines {
			line, n = s.Trace.Line(n, s.last), n+direction
		}
		return line
	}
	for step, line := from+direction, nextLine(); count > 0; step, count = step+direction, count-1 {
		for ; line.Step == step; line = nextLine() {
			if strings.Contains(strings.ToLower(words.Line(line)), s.query) {
				return step
			}
		}
		if bytes.Contains(s.Bytes(step), sought) {
			return step
		}
	}
	return model.Never
}
