package scheduler

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// endless holds calls that would take from minutes to years, and run no JavaScript meanwhile.
var endless = []string{
	"const a = []; a[3e9] = 1; for (;;) a.includes(2)",
	"Array.prototype.lastIndexOf.call({ length: 2 ** 53 - 1 }, 1)",
	"Array.prototype.reverse.call({ length: 2 ** 53 - 1 })",
	"'a'.repeat(2e7).indexOf('a'.repeat(1e6) + 'b')",
	"/(a+)+$/.test('a'.repeat(80) + 'b')",
}

func nodeInput(t *testing.T, code string) Input {
	t.Helper()
	program, err := source.FromBytes("a.js", []byte(code))
	if err != nil {
		t.Fatal(err)
	}
	return Input{Program: program, Runtime: "node", Limits: Limits{Time: -1}}
}

func TestCloseStopsARunInsideABuiltIn(t *testing.T) {
	for _, code := range endless {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			s, _ := New(nodeInput(t, code))
			go s.Advance(t.Context(), 1000)
			for last := int32(-1); ; { // until it has started, and no JavaScript runs
				pulse := s.gate.Pulse()
				if s.trace.Len() > 0 && pulse == last {
					break
				}
				last = pulse
				time.Sleep(20 * time.Millisecond)
			}
			s.Close()
			<-s.over
			if end, _ := s.Trace().End(); end.Reason != model.Cancelled {
				t.Errorf("ended as %+v", end)
			}
		})
	}
}

func TestTimeLimitStopsARunInsideABuiltIn(t *testing.T) {
	in := nodeInput(t, endless[1])
	in.Limits.Time = 50 * time.Millisecond
	trace, _ := Record(t.Context(), in)
	if end, over := trace.End(); !over || end.Reason != model.OverLimit || trace.Len() == 0 {
		t.Errorf("ended as %+v after %d steps", end, trace.Len())
	}
}

// stuckWriter cancels a run at its first write, which lasts until the test is over.
type stuckWriter struct {
	cancel func()
	until  <-chan struct{}
}

func (w stuckWriter) Write([]byte) (int, error) {
	w.cancel()
	<-w.until
	return 0, io.ErrClosedPipe
}

func TestRunIsAbandonedInAWriteThatBlocks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	end, err := Run(ctx, nodeInput(t, "console.log(1)"), stuckWriter{cancel, t.Context().Done()}, io.Discard, nil)
	if end.Reason != model.Cancelled || err != nil {
		t.Errorf("ended as %+v, %v", end, err)
	}
}

func TestAdvanceDoesNothingOnceCancelled(t *testing.T) {
	s, _ := New(nodeInput(t, "for (;;);"))
	defer s.Close()
	s.start = func() { t.Error("the run started") }
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for range 20 {
		s.Advance(ctx, 1000)
	}
}

func TestMemoryLimitIsNamedExactly(t *testing.T) {
	for bytes, want := range map[int]string{1000: "1 KB", 1024: "1 KiB", 999: "999 bytes", 3 << 20: "3 MiB"} {
		in := nodeInput(t, "for (const a = []; ; ) a.push({})")
		in.Limits.Memory = bytes
		if end, _ := Run(t.Context(), in, io.Discard, io.Discard, nil); !strings.Contains(words.Of(end.Message), "more than "+want+" of") {
			t.Errorf("%d: %s", bytes, words.Of(end.Message))
		}
	}
}
