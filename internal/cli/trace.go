package cli

import (
	"cmp"
	"context"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/film"
	"github.com/evtui/evtui/tui/stage"
)

// endlessSteps is how much is written of a trace that a limit has stopped.
const endlessSteps = 200

// The formats that neither export.Write nor package film knows.
const (
	markdownFormat = "markdown"
	savedFormat    = "evtui"
)

// exportFlags say what trace is to write.
type exportFlags struct {
	format, pair, step, steps string
}

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace [FILE|-]",
		Short: "usage.trace.short",
		Long:  "usage.trace.long",
		Example: `  evtui trace --preset two-timers --runtime node10
  evtui trace app.js --compare browser,node --format html > app.html
  evtui trace app.js --format svg --step 12 > app.svg
  evtui trace app.js --format evtui > app.evtui`,
		Args: atMost(1),
	}
	var e exportFlags
	formats := append(export.Formats(), "html", "svg", markdownFormat, savedFormat)
	cmd.Flags().StringVarP(&e.format, "format", "f", string(export.Text), "usage.flag.format")
	completeFlag(cmd, "format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().StringVar(&e.pair, "compare", "", "usage.flag.compare")
	completeFlag(cmd, "compare", completeRuntimeList)
	cmd.Flags().StringVar(&e.step, "step", "", "usage.flag.one-step")
	cmd.Flags().StringVar(&e.steps, "steps", "", "usage.flag.steps")
	s := newSelection(cmd, withRuntime|withOrder|withSaved)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains(formats, e.format) {
			return unknown("cli.unknown.format", e.format, formats)
		}
		steps, err := e.check()
		if err != nil {
			return err
		}
		runtimes, err := findPair(s, e.pair)
		if err != nil {
			return err
		}
		sub, err := a.loadAndAnnounce(s, cmd, args)
		if err != nil {
			return err
		}
		return a.export(cmd, sub, runtimes, e.format, steps)
	}
	return cmd
}

// check refuses the flags that the format has no use for, and gives the steps to draw.
func (e exportFlags) check() (steps film.Range, err error) {
	_, isPicture := film.Formats[e.format]
	switch {
	case e.format == savedFormat && isTerminal(os.Stdout):
		return steps, words.Error("cli.binary-to-terminal")
	case e.pair != "" && !isPicture && e.format != markdownFormat && e.format != string(export.Text):
		return steps, words.Error("film.one-run", words.S(e.format))
	case e.step == "" && e.steps == "":
		return steps, nil
	case !isPicture:
		return steps, words.Error("film.only-pictures")
	case e.step != "" && e.steps != "":
		return steps, words.Error("film.step-or-steps")
	}
	return film.ParseRange(e.step + e.steps)
}

// export records a program, on each of two runtimes if they are given, and writes that. An order is the first's.
func (a *app) export(cmd *cobra.Command, sub subject, pair []string, format string, steps film.Range) error {
	var runs []*stage.Run
	var traces []*model.Trace
	var worst model.End // the first that did not run to its end
	sides := max(len(pair), 1)
	if sub.recorded.Like != nil {
		sides = 2
	}
	for side := range sides {
		own := sub
		if pair != nil {
			own.Runtime, own.Limits.Time, own.Limits.Steps = pair[side], orders.Share(sub.Limits.Time, sides), orders.Share(sub.Limits.Steps, sides)
		}
		if side > 0 {
			own.Choices, own.saved = nil, sub.recorded.Like
		}
		trace, end, err := a.record(cmd.Context(), own)
		if err != nil {
			return err
		} else if end.Syntax != nil && format != savedFormat && format != string(export.JSON) {
			return a.conclude(end)
		}
		if side == 0 || worst.Reason.RanToEnd() {
			worst = end
		}
		if runs, traces = append(runs, &stage.Run{Trace: trace}), append(traces, trace); sub.saved == nil {
			runs[side].Input = own.Input
		}
	}
	var err error
	switch picture, isPicture := film.Formats[format]; {
	case isPicture:
		err = picture.Write(cmd.Context(), a.stdout, sub.lesson(), runs, steps)
	case format == savedFormat:
		err = saved.Write(a.stdout, traces[0], sub.Program.Path)
	case format == markdownFormat:
		err = export.WriteMarkdown(a.stdout, saved.Hider(sub.Program.Path, traces...), stepsToWrite(cmd, sub, traces...), traces...)
	default:
		err = a.writeInTurn(traces, export.Format(format), func(t *model.Trace) int { return cmp.Or(steps.Last, stepsToWrite(cmd, sub, t)) })
	}
	if err != nil {
		return err
	}
	return a.conclude(worst)
}

// writeInTurn writes one run, or two and then where they part.
func (a *app) writeInTurn(traces []*model.Trace, format export.Format, steps func(*model.Trace) int) error {
	for side, trace := range traces {
		if side > 0 {
			a.line("")
		}
		if err := export.Write(a.stdout, trace, format, steps(trace)); err != nil {
			return err
		}
	}
	if len(traces) == 2 {
		if d, differs := compare.NewPair(traces[0], traces[1]).Difference(); differs {
			a.line("")
			a.say("cli.outputs-part", model.Number(d.Line+1), d.Both())
		}
	}
	return nil
}

func (sub subject) lesson() *presets.Preset {
	if sub.preset.Name == "" {
		return nil
	}
	return &sub.preset
}

// record gives the trace of a run, or the saved one.
func (a *app) record(ctx context.Context, sub subject) (trace *model.Trace, end model.End, err error) {
	if trace = sub.saved; trace == nil {
		defer a.showPatience("cli.still.running")()
		if trace, err = scheduler.Record(ctx, sub.Input); err != nil {
			return nil, end, err
		}
	}
	end, _ = trace.End()
	return trace, end, nil
}

func stepsToWrite(cmd *cobra.Command, sub subject, traces ...*model.Trace) int {
	switch {
	case !cmd.Flags().Changed("max-steps") && slices.ContainsFunc(traces, func(t *model.Trace) bool {
		end, _ := t.End()
		return end.Reason == model.OverLimit
	}):
		return endlessSteps
	case cmd.Flags().Changed("max-steps") && sub.saved != nil && sub.Limits.Steps > 0:
		return sub.Limits.Steps // which had no say in the run
	}
	return math.MaxInt
}
