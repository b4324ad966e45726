package stage

import (
	"context"
	"strings"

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

// mentioning finds a lower-case query, and gives up on reaching the step stop.
func mentioning(ctx context.Context, query string, numbering words.Numbering, stop int) finder {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), query) }
	return func(t *model.Trace, from, direction int) (int, bool) {
		last := t.Len() - 1
		printing, _ := t.SeekOutput(from, direction)
		for step := from + direction; step >= 0 && step <= last && step != stop && ctx.Err() == nil; step += direction {
			if step == printing {
				for n, end := t.LineCount(step-1), t.LineCount(step); n < end; n++ {
					if has(words.Line(t.Line(n, last))) {
						return step, true
					}
				}
				printing, _ = t.SeekOutput(step, direction)
			}
			if has(words.Describe(t, step, numbering)) {
				return step, true
			}
		}
		return from, false
	}
}
