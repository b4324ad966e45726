package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui"
)

// firstPreset is what opens when no program is given.
const firstPreset = "two-timers"

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	cmd := &cobra.Command{
		Use:   "evtui [FILE|-]",
		Short: "usage.root.short",
		Long:  "usage.root.long",
		Example: `  evtui
  evtui app.js --runtime node
  evtui app.js --compare node,bun
  evtui --preset await-ticks --step 12`,
		Version:           versionName(),
		Args:              atMost(1),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	cmd.SetFlagErrorFunc(explainFlagError)
	wordHelpWhenShown(cmd)
	addLanguageFlag(cmd)
	cmd.AddCommand(a.runCommand(), a.traceCommand(), a.ordersCommand(), a.whyCommand(), a.compareCommand(),
		a.verifyCommand(), a.quizCommand(), a.presetsCommand(), a.runtimesCommand(), a.completionCommand())

	pair := cmd.Flags().String("compare", "", "usage.flag.compare")
	completeFlag(cmd, "compare", completeRuntimeList)
	step := cmd.Flags().Uint32("step", 0, "usage.flag.step")
	noMouse := cmd.Flags().Bool("no-mouse", false, "usage.flag.no-mouse")
	noMotion := cmd.Flags().Bool("no-motion", false, "usage.flag.no-motion")
	s := newSelection(cmd, withRuntime|withOrder|withSlip|withSaved)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		sub, options, err := loadForScreen(cmd, args, s, *pair)
		if err != nil {
			return err
		}
		options.Step, options.NoMouse, options.NoMotion = int(*step), *noMouse, *noMotion
		if isTerminal(os.Stdout) {
			return a.openScreen(cmd.Context(), options)
		}
		if len(options.Runtimes) == 1 {
			a.announce(sub)
		}
		return a.printSteps(cmd, options)
	}
	return cmd
}

// loadForScreen finds the program, and the one or two runtimes to show it on. An --order belongs
// to the first.
func loadForScreen(cmd *cobra.Command, args []string, s *selection, pair string) (subject, tui.Options, error) {
	var names []string
	if pair != "" {
		runtimes, err := findRuntimes(pair)
		if err == nil && (len(runtimes) != 2 || s.runtime != "") {
			err = words.Error("cli.compare-takes-two")
		}
		if err != nil {
			return subject{}, tui.Options{}, err
		}
		names, s.runtime = []string{runtimes[0].Name, runtimes[1].Name}, runtimes[0].Name
	}
	sub, err := s.load(cmd, args)
	if errors.Is(err, errNoProgram) {
		s.preset = firstPreset
		sub, err = s.load(cmd, nil)
	}
	options := screenOptions(sub)
	if s.runtime == "" && s.order == "" && len(sub.preset.Runtimes) > 1 {
		names = sub.preset.Runtimes
	}
	if names != nil {
		options.Runtimes = names
	}
	return sub, options, err
}

func screenOptions(sub subject) tui.Options {
	options := tui.Options{Input: sub.Input, Runtimes: []string{sub.Runtime}, Preset: sub.preset.Name, Trace: sub.saved}
	if options.Preset == "" {
		options.Because = sub.because
	}
	return options
}

func (a *app) openScreen(ctx context.Context, options tui.Options) error {
	if err := a.console.flush(); err != nil {
		return err
	}
	return tui.Run(ctx, options)
}

// printSteps stands in for the screen when there is no terminal. It stops at options.Step, if set.
func (a *app) printSteps(cmd *cobra.Command, options tui.Options) error {
	in, sides := options.Input, len(options.Runtimes)
	in.Limits.Time, in.Limits.Steps = orders.Share(in.Limits.Time, sides), orders.Share(in.Limits.Steps, sides)
	var traces []*model.Trace
	var failure error
	for i, runtime := range options.Runtimes {
		in.Runtime = runtime
		if i > 0 {
			in.Choices = nil
			fmt.Fprintln(a.stdout)
		}
		sub := subject{Input: in, saved: options.Trace}
		trace, end, err := a.record(cmd.Context(), sub)
		if err != nil {
			return err
		}
		if end.Syntax != nil {
			return a.conclude(end)
		}
		steps := options.Step
		if steps == 0 {
			steps = stepsToWrite(cmd, trace, sub)
		}
		if err := export.Write(a.stdout, trace, export.Text, steps); err != nil {
			return err
		}
		if failure == nil {
			failure = a.conclude(end)
		}
		traces = append(traces, trace)
	}
	if sides == 2 {
		if d, differs := compare.NewPair(traces[0], traces[1]).Difference(); differs {
			a.line("")
			a.say("cli.outputs-part", model.Number(d.Line+1), words.S(d.Sentence))
		}
	}
	return failure
}
