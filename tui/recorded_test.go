package tui

import (
	"os"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

func showRecording(t *testing.T, choose func(*recording.Choice)) *session {
	file, err := os.Open("../internal/recording/testdata/node26.evtui")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rec, err := recording.Read("a.evtui", file)
	if err != nil {
		t.Fatal(err)
	}
	c := recording.Choice{Recording: rec}
	choose(&c)
	trace := c.Run().Trace(c.View)
	in := scheduler.Input{Program: source.FromText(trace.File(0).Name, trace.File(0).Text)}
	return start(t, 100, 30, Options{Input: in, Runtimes: []string{"node"}, Trace: trace, Recorded: c})
}

func TestTheMenuOfARecordingChoosesWhatIsShown(t *testing.T) {
	s := showRecording(t, func(*recording.Choice) {}).press("] ] ]")
	steps, time := s.app.stage.Run().Last(), s.app.stage.Step(0).Time
	if s.press("r a"); s.app.stage.Run().Last() <= steps || s.app.stage.Step(0).Time != time {
		t.Errorf("unfolding does not keep the place among more steps:\n%s", s.text())
	}
	if text := s.press("r 3 end").text(); !strings.Contains(text, "helper.js") || !strings.Contains(text, "real Node 26") {
		t.Errorf("the Worker is not shown:\n%s", text)
	}
}

func TestARecordingStepsWithTheModel(t *testing.T) {
	s := showRecording(t, func(c *recording.Choice) {
		c.Index = 1
		c.Like = tracetest.Trace(t, tracetest.Named(t, "node", "helper.js", c.Run().Files[0].Text))
	}).press("]")
	label := func(side int) any { return s.app.stage.Sides[side].Trace.Task(s.app.stage.Step(side).Task).Label }
	if label(0) != label(1) || !strings.Contains(s.text(), "real Node 26") {
		t.Errorf("the sides are at %+v and %+v:\n%s", label(0), label(1), s.text())
	}
}
