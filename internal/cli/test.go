package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/analysis/flaky"
	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
)

func (a *app) testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "test [FILE|FOLDER]...",
		Short:   "usage.test.short",
		Long:    "usage.test.long",
		Example: "  evtui test\n  evtui test test/cache.test.js --search-time 10s --json",
	}
	asJSON := cmd.Flags().Bool("json", false, "usage.flag.json")
	budget := orders.Budget{Runs: flaky.DefaultRuns, Time: flaky.DefaultTime}
	cmd.Flags().Var(count(&budget.Runs), "max-runs", "usage.test.max-runs")
	cmd.Flags().Var(duration(&budget.Time), "search-time", "usage.flag.search-time")
	s := newSelection(cmd, withRuntime|withSlip)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		inputs, err := loadTests(cmd, args, s)
		if err != nil {
			return err
		}
		bar := progressBar{app: a, shown: isTerminal(os.Stderr), drawn: time.Now()}
		results, err := flaky.Search(cmd.Context(), inputs, budget, bar.draw)
		if bar.erase(); err != nil {
			return err
		}
		report := testReport{inputs, results, replayFlags(cmd.Flags())}
		if *asJSON {
			err = a.printJSON(report.asJSON())
		} else {
			report.print(a)
		}
		return cmp.Or(err, report.exitCode())
	}
	return cmd
}

// loadTests prepares each file that args name or hold.
func loadTests(cmd *cobra.Command, args []string, s *selection) (inputs []scheduler.Input, err error) {
	if s.preset != "" {
		sub, err := s.load(cmd, args)
		return []scheduler.Input{sub.Input}, err
	}
	if s.launch, args, err = readLaunch(cmd, args, s.limits); err != nil {
		return nil, err
	}
	s.launch.Stdin = nil // a replay would not have it
	paths, err := findTestFiles(args)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		in, err := readInput(cmd, []string{path})
		if err != nil {
			return nil, err
		} else if in.program == nil {
			return nil, words.Error("cli.needs-run", words.S(cmd.Name()))
		}
		sub, err := s.prepare(cmd.Context(), in.program, presets.Preset{})
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, sub.Input)
	}
	return inputs, nil
}

// replayFlags spells the flags that were given and that a run depends on.
func replayFlags(flags *pflag.FlagSet) (spelled string) {
	flags.Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		if list, isList := f.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch f.Name {
			case "env": // its value may be a secret
				name, _, _ := strings.Cut(value, "=")
				spelled += " --env " + forShell(name) + "=…"
			case "preset", "runtime", "seed", "file", "fetch":
				spelled += " --" + f.Name + " " + forShell(value)
			}
		}
	})
	return spelled
}

func forShell(text string) string {
	isPlain := func(r rune) bool {
		return r > '~' || strings.ContainsRune("+,-./:=@_", r) || '0' <= r && r <= '9' || 'a' <= r|' ' && r|' ' <= 'z'
	}
	if text != "" && strings.TrimLeftFunc(text, isPlain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// progressBar is one line of a terminal.
type progressBar struct {
	*app
	shown, used bool
	drawn       time.Time
}

func (b *progressBar) draw(done, known int) {
	const width, pause = 30, 100 * time.Millisecond
	if b.shown && known > 0 && time.Since(b.drawn) >= pause {
		filled := width * done / known
		fmt.Fprintf(b.stderr, "\r%s%s %s\x1b[K", strings.Repeat("━", filled), strings.Repeat("─", width-filled),
			words.Say("test.progress", words.N(done), words.N(known)))
		b.used, b.drawn = true, time.Now()
	}
}

func (b *progressBar) erase() {
	if b.used {
		fmt.Fprint(b.stderr, "\r\x1b[K")
	}
}
