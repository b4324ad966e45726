package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/words"
)

// wordHelpWhenShown lets commands and flags hold the ids of their help texts, so that a run pays for none.
func wordHelpWhenShown(root *cobra.Command) {
	help, usage := root.HelpFunc(), root.UsageFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		wordHelp(root)
		help(cmd, args)
	})
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		wordHelp(root)
		return usage(cmd)
	})
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) {
		if cmd.Name() == cobra.ShellCompRequestCmd {
			wordHelp(root)
		}
	}
}

func wordHelp(cmd *cobra.Command) {
	word := func(text *string) {
		if area, _, _ := strings.Cut(*text, "."); area == "usage" {
			*text = words.Say(*text)
		}
	}
	word(&cmd.Short)
	word(&cmd.Long)
	cmd.Flags().VisitAll(func(f *pflag.Flag) { word(&f.Usage) })
	for _, sub := range cmd.Commands() {
		wordHelp(sub)
	}
}
