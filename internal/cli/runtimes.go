package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func (a *app) runtimesCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "runtimes",
		Short:             "usage.runtimes.short",
		Args:              atMost(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		Run: func(*cobra.Command, []string) {
			rows := [][]string{{
				words.Say("cli.runtimes.name"), words.Say("cli.runtimes.models"), words.Say("cli.runtimes.version"), words.Say("cli.runtimes.loop"),
			}}
			for _, r := range scheduler.Runtimes() {
				summary := words.Of(words.Summary(r))
				if len(r.Aliases) > 0 {
					summary = words.Say("cli.runtimes.aliases", words.S(strings.TrimRight(summary, ".。")), words.S(strings.Join(r.Aliases, ", ")))
				}
				rows = append(rows, []string{r.Name, r.Title, r.Version, summary})
			}
			a.printTable(rows, plain.MaxLine)
		},
	}
}

func findRuntime(name string) (model.Runtime, error) {
	runtime, found := scheduler.FindRuntime(name)
	if !found {
		return runtime, unknown("cli.unknown.runtime", name, runtimeNames())
	}
	return runtime, nil
}

func findRuntimes(list string) (runtimes []model.Runtime, err error) {
	for name := range strings.SplitSeq(list, ",") {
		runtime, err := findRuntime(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		runtimes = append(runtimes, runtime)
	}
	return runtimes, nil
}

func runtimeNames() (names []string) {
	for _, runtime := range scheduler.Runtimes() {
		names = append(names, runtime.Name)
	}
	return names
}
