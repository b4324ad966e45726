package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/tui"
	"github.com/evtui/evtui/tui/film"
)

// firstPreset is what opens when no program is given.
const firstPreset = "two-timers"

// rootCommand may leave out what args have no use for.
func (a *app) rootCommand(args []string) *cobra.Command {
	cobra.EnableCommandSorting = false
	cmd := &cobra.Command{
		Use:   "evtui [FILE|FOLDER|-]",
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
	for _, command := range []func() *cobra.Command{
		a.runCommand, a.traceCommand, a.ordersCommand, a.testCommand, a.whyCommand, a.compareCommand,
		a.verifyCommand, a.recordCommand, a.quizCommand, a.presetsCommand, a.runtimesCommand, a.completionCommand,
	} {
		sub := command()
		if cmd.AddCommand(sub); len(args) > 0 && args[0] == sub.Name() {
			return cmd // to make the other commands' flags would slow the start
		}
	}

	pair := cmd.Flags().String("compare", "", "usage.flag.compare")
	completeFlag(cmd, "compare", completeRuntimeList)
	step := cmd.Flags().Uint32("step", 0, "usage.flag.step")
	noMouse := cmd.Flags().Bool("no-mouse", false, "usage.flag.no-mouse")
	noMotion := cmd.Flags().Bool("no-motion", false, "usage.flag.no-motion")
	s := newSelection(cmd, withRuntime|withOrder|withSlip|withSaved)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		runtimes, err := findPair(s, *pair)
		if err != nil {
			return err
		}
		course, err := loadCourse(cmd, args, s, runtimes)
		if err != nil {
			return err
		} else if course != nil && !isTerminal(os.Stdout) {
			a.listLessons(course)
			return nil
		}
		sub, options, err := loadForScreen(cmd, args, s, runtimes, course)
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
		return a.export(cmd, sub, options.Runtimes, string(export.Text), film.Range{Last: options.Step})
	}
	return cmd
}

// findPair gives the two runtimes of a --compare, or nil, and makes the first the selection's.
func findPair(s *selection, pair string) ([]string, error) {
	if pair == "" {
		return nil, nil
	}
	runtimes, err := findRuntimes(pair)
	if err != nil {
		return nil, err
	} else if len(runtimes) == 1 && s.runtime == "" {
		s.beside = runtimes[0].Name
		return nil, nil
	} else if len(runtimes) != 2 || s.runtime != "" {
		return nil, words.Error("cli.compare-takes-two")
	}
	s.runtime = runtimes[0].Name
	return []string{runtimes[0].Name, runtimes[1].Name}, nil
}

// loadForScreen finds the program, and the one or two runtimes to show it on.
func loadForScreen(cmd *cobra.Command, args []string, s *selection, pair []string, course []presets.Preset) (sub subject, options tui.Options, err error) {
	if course != nil {
		sub, err = loadLesson(cmd.Context(), s, course[0])
	} else if sub, err = s.load(cmd, args); errors.Is(err, errNoProgram) {
		s.preset = firstPreset
		sub, err = s.load(cmd, nil)
	}
	options = screenOptions(sub)
	if options.Course = course; s.runtime == "" && s.order == "" && len(sub.preset.Runtimes) > 1 {
		pair = sub.preset.Runtimes
	}
	if pair != nil {
		options.Runtimes = pair
	}
	return sub, options, err
}

func screenOptions(sub subject) tui.Options {
	options := tui.Options{Input: sub.Input, Runtimes: []string{sub.Runtime}, Preset: sub.preset.Name, Trace: sub.saved}
	if options.Recorded = sub.recorded; options.Preset == "" {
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
