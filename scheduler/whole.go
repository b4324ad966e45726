package scheduler

import (
	"context"
	"io"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// Record runs a program to its end, or to a limit, and gives its steps.
func Record(ctx context.Context, in Input) (*model.Trace, error) {
	runtime, err := lookUp(in.Runtime)
	if err != nil {
		return nil, err
	}
	trace, recorder := model.NewTrace(runtime.Runtime)
	if _, end := play(ctx, in, runtime, loop.Config{Recorder: &recorder}); trace.Len() == 0 {
		// The run was abandoned before its first step, and a trace has at least one.
		trace, recorder = model.NewTrace(runtime.Runtime)
		loop.New(in, runtime.Runtime, loop.Config{Gate: loop.NewGate(loop.Unlimited), Recorder: &recorder}).
			Play(func(*loop.Thread) model.End { return end })
	}
	return trace, nil
}

// Run runs a program without recording it, and writes what it prints. Hints go to hint, unless that is nil.
// The End's own message is left for the caller to show.
func Run(ctx context.Context, in Input, stdout, stderr io.Writer, hint func(model.Fact)) (model.End, error) {
	runtime, err := lookUp(in.Runtime)
	if err != nil {
		return model.End{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	failures := make(chan error, 1)
	_, end := play(ctx, in, runtime, loop.Config{Hint: hint, Print: func(stream model.Stream, text string) {
		w := stderr
		if stream == model.Stdout {
			w = stdout
		}
		if _, failure := io.WriteString(w, text); failure != nil && ctx.Err() == nil {
			failures <- failure
			cancel()
		}
	}})
	select {
	case err = <-failures:
	default:
	}
	return end, err
}

// Try runs a program without recording it, and tells what it printed and which other choices
// could change that.
func Try(ctx context.Context, in Input) (model.Outcome, error) { return try(ctx, in, false) }

// Follow is Try with a whole Journal.
func Follow(ctx context.Context, in Input) (model.Outcome, error) { return try(ctx, in, true) }

func try(ctx context.Context, in Input, followed bool) (model.Outcome, error) {
	runtime, err := lookUp(in.Runtime)
	if err != nil {
		return model.Outcome{}, err
	}
	var stdout strings.Builder
	var operations *loop.Operations
	watched := runtime
	watched.Main = func(t *loop.Thread) model.End {
		if operations = &t.Chooser.Operations; followed {
			operations.Follow()
		}
		return runtime.Main(t)
	}
	run, end := play(ctx, in, watched, loop.Config{Search: true, Print: func(stream model.Stream, text string) {
		if stream == model.Stdout {
			stdout.WriteString(text)
		}
	}})
	if run == nil {
		return model.Outcome{End: end}, nil
	}
	outcome := run.Outcome()
	outcome.End = end
	if operations != nil {
		outcome.Journal = operations.Journal
	}
	if text := stdout.String(); text != "" {
		outcome.Stdout = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	return outcome, nil
}
