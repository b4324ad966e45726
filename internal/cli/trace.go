package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// endlessSteps is how much is written of a trace that a limit has stopped.
const endlessSteps = 200

// savedFormat is the --format of a .evtui file.
const savedFormat = "evtui"

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace [FILE|-]",
		Short: "usage.trace.short",
		Long:  "usage.trace.long",
		Example: `  evtui trace --preset two-timers --runtime node10
  evtui trace app.js --format perfetto > app.trace.json
  evtui trace app.js --format evtui > app.evtui`,
		Args: atMost(1),
	}
	formats := append(export.Formats(), savedFormat)
	format := cmd.Flags().StringP("format", "f", string(export.Text), "usage.flag.format")
	completeFlag(cmd, "format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	s := newSelection(cmd, withRuntime|withOrder|withSaved)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains(formats, *format) {
			return unknown("cli.unknown.format", *format, formats)
		}
		if *format == savedFormat && isTerminal(os.Stdout) {
			return words.Error("cli.binary-to-terminal")
		}
		sub, err := a.loadAndAnnounce(s, cmd, args)
		if err != nil {
			return err
		}
		trace, end, err := a.record(cmd.Context(), sub)
		if err != nil {
			return err
		}
		if *format == savedFormat {
			err = saved.Write(a.stdout, trace, sub.Program.Path)
		} else if end.Syntax == nil || export.Format(*format) == export.JSON {
			err = export.Write(a.stdout, trace, export.Format(*format), stepsToWrite(cmd, trace, sub))
		}
		if err != nil {
			return err
		}
		return a.conclude(end)
	}
	return cmd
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

func stepsToWrite(cmd *cobra.Command, trace *model.Trace, sub subject) int {
	switch end, _ := trace.End(); {
	case !cmd.Flags().Changed("max-steps") && end.Reason == model.OverLimit:
		return endlessSteps
	case cmd.Flags().Changed("max-steps") && sub.saved != nil && sub.Limits.Steps > 0:
		return sub.Limits.Steps // which had no say in the run
	}
	return trace.Len()
}
