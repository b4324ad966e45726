package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [FILE|-]",
		Short: "Print what a runtime would print",
		Long: `Run prints to stdout and stderr what the runtime would print, and exits with the
program's code. Time is virtual, so no timer makes it wait. A program that does
not end is stopped by a limit, with exit code 124.`,
		Example: "  evtui run --preset two-timers --runtime node10\n  echo 'setImmediate(console.log, 1)' | evtui run",
		Args:    atMost(1),
	}
	s := newSelection(cmd, withRuntime|withOrder)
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
		end, err := scheduler.Run(cmd.Context(), sub.Input, stdout, stderr, func(hint model.Fact) {
			fmt.Fprintln(stderr, remarkPrefix+words.Of(hint))
		})
		if err != nil {
			return err
		}
		if lines := gate.withheld(); end.Reason == model.OverLimit && lines > 0 {
			a.remark("%s more lines are not shown. Redirect the output, or set --max-lines, to see them.", model.Count(lines))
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
