package stage

import (
	"context"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/work"
)

// SeekWrite goes to the step that last changed the nth variable of a frame, as the variables pane lists them.
func (s *Stage) SeekWrite(frame, nth int) {
	state, _ := s.Inspection()
	if frame >= len(state.Frames) || nth >= len(state.Frames[frame].Variables) {
		return
	}
	side, in, from, name := s.Side, s.Run().Input, s.At[s.Side], state.Frames[frame].Variables[nth].Name
	s.Start(func(ctx context.Context) work.Report {
		step, err := scheduler.LastChange(ctx, in, from, frame, name)
		return func() {
			switch {
			case err != nil:
				s.Notice = words.Failure(err)
			case step == model.Never:
				s.Notice = words.Say("test.never-written", words.S(name))
			default:
				s.GoTo(side, step)
				s.Notice = words.Say("test.written", words.S(name))
			}
		}
	})
}
