// Package tui is evtui's screen: a Bubble Tea model around one run of a program, or two side by side.
//
// The model only routes. What is being studied is in package stage, how it looks in view, and what
// stands in front of it in dialog. keys.go is the one table of keys.
package tui

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
)

// Options says what the screen opens on.
type Options struct {
	Input    scheduler.Input  // its Runtime is ignored, and its Choices apply to the first runtime
	Runtimes []string         // one, or two for the split view
	Because  model.Fact       // why the runtime was chosen, if the person did not name it
	Preset   string           // the program's name, if it is a preset
	Course   []presets.Preset // the person's own; the program is its first lesson
	Step     int              // to open at, counted from 1
	Quiz     bool             // open on the quiz
	NoMouse  bool
	NoMotion bool
	Recorded recording.Choice // what Trace is of, if it is of a recording
	Trace    *model.Trace     // a saved one, to show in place of a run; Input has only its main file
}

const framesPerSecond = 120

// Run shows the screen until the person quits or ctx is done. Keys come from the terminal even when
// the program was piped in. However it ends, it restores the terminal and keeps unsaved edits.
func Run(ctx context.Context, options Options) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	a, err := newApp(ctx, options)
	if err != nil {
		return err
	}
	defer a.close()
	_, err = tea.NewProgram(a, tea.WithContext(ctx), tea.WithFPS(framesPerSecond)).Run()
	if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
		err = nil
	}
	return errors.Join(err, a.shelf.keepDrafts(os.Stderr))
}
