package tui

import (
	"strconv"
	"time"

	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/dialog"
)

// openRuntimesOrProcesses offers what else can be shown: another runtime, or another process of a recording.
func (a *app) openRuntimesOrProcesses() {
	switch s := a.stage; {
	case !s.Saved():
		a.questions.openRuntimes()
	case a.options.Recorded.Recording == nil:
		s.Notice = words.Say("notice.saved-trace")
	case s.Split():
		s.Notice = words.Say("record.menu.alone")
	default:
		a.openProcesses(&a.options.Recorded)
	}
}

func (a *app) openProcesses(shown *recording.Choice) {
	show := func(c recording.Choice, at time.Duration) func() {
		return func() {
			a.stage.OpenTrace(func() *model.Trace { return c.Run().Trace(c.View) }, at, func() { *shown = c })
		}
	}
	other, toggle := *shown, "record.menu.unfold"
	if other.All = !shown.All; shown.All {
		toggle = "record.menu.fold"
	}
	options := []dialog.Option{{Key: "a", Label: model.NewFact(toggle), Choose: show(other, a.stage.Step(0).Time+1)}}
	for n, run := range shown.Runs {
		other = *shown
		other.Index = n
		options = append(options, dialog.Option{
			Key: strconv.Itoa(n + 1), Label: model.NewFact("record.menu.entry", run.Title(), run.About()), Choose: show(other, 0),
		})
	}
	a.screens.OpenMenu(model.NewFact("record.menu"), model.NewFact("record.menu.intro"), options, shown.Index+1)
}
