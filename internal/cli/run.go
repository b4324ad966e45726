package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [FILE|-] [-- ARG...]",
		Short: "usage.run.short",
		Long:  "usage.run.long",
		Example: "  evtui run --preset two-timers --runtime node10\n  echo 'setImmediate(console.log, 1)' | evtui run\n" +
			"  cat log.txt | evtui run grep.js --env LIMIT=5 -- --ignore-case error",
		Args: atMost(1),
	}
	s := newSelection(cmd, withRuntime|withOrder|withSaved)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		sub, err := a.loadAndAnnounce(s, cmd, args)
		if err != nil {
			return err
		}
		var gate floodgate
		stdout, stderr := a.stdout, a.stderr
		if !cmd.Flags().Changed("max-lines") && !cmd.Flags().Changed("max-output") {
			if isTerminal(os.Stdout) {
				stdout = gate.guard(stdout)
			}
			if isTerminal(os.Stderr) {
				stderr = gate.guard(stderr)
			}
		}
		end, err := sub.run(cmd.Context(), stdout, stderr)
		if err != nil {
			return err
		}
		if lines := gate.withheld(); end.Reason == model.OverLimit && lines > 0 {
			id := "cli.withheld"
			if sub.saved != nil {
				id = "cli.withheld-saved"
			}
			a.remark(id, words.N(lines))
		} else {
			gate.release()
		}
		if !end.Reason.RanToEnd() {
			a.report(end)
		}
		return exitCode(end.Code)
	}
	return cmd
}

// run writes what the program prints, or printed when its trace was saved.
func (sub subject) run(ctx context.Context, stdout, stderr io.Writer) (model.End, error) {
	hint := func(hint model.Fact) { fmt.Fprintln(stderr, remarkPrefix+words.Of(hint)) }
	if sub.saved == nil {
		return scheduler.Run(ctx, sub.Input, stdout, stderr, hint)
	}
	streams := [...]io.Writer{model.Stdout: stdout, model.Stderr: stderr}
	for piece := range sub.saved.Output() {
		switch {
		case piece.Stream == model.Hint:
			hint(piece.Hint)
		case piece.EndsLine:
			fmt.Fprintln(streams[piece.Stream], piece.Text)
		default:
			fmt.Fprint(streams[piece.Stream], piece.Text)
		}
	}
	end, _ := sub.saved.End()
	return end, nil
}
