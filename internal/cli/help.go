package cli

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/words"
)

// wordHelpWhenShown lets commands and flags hold the ids of their help texts, so that a run pays for none.
func wordHelpWhenShown(root *cobra.Command) {
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		wordHelp(root)
		help(cmd, args)
	})
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		wordHelp(root)
		_, err := io.WriteString(cmd.OutOrStderr(), usageOf(cmd))
		return err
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
	if cmd.Name() == "help" { // this command, and the two flags below, are cobra's
		cmd.Short, cmd.Long = "usage.help.short", ""
	}
	word(&cmd.Short)
	word(&cmd.Long)
	cmd.PersistentFlags().VisitAll(func(f *pflag.Flag) { word(&f.Usage) })
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		switch f.Name {
		case "help":
			f.Usage = "usage.flag.help"
		case "version":
			f.Usage = "usage.flag.version"
		}
		word(&f.Usage)
	})
	for _, sub := range cmd.Commands() {
		wordHelp(sub)
	}
}

// usageOf takes the place of cobra's text, whose headings are English.
func usageOf(cmd *cobra.Command) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n  %s\n", words.Say("usage.heading.usage"), cmd.UseLine())
	if cmd.HasSubCommands() {
		fmt.Fprintf(&text, "  %s [command]\n", cmd.Name())
	}
	if cmd.HasExample() {
		fmt.Fprintf(&text, "\n%s\n%s\n", words.Say("usage.heading.examples"), cmd.Example)
	}
	if cmd.HasSubCommands() {
		fmt.Fprintf(&text, "\n%s\n", words.Say("usage.heading.commands"))
		for _, sub := range cmd.Commands() {
			if !sub.Hidden {
				fmt.Fprintf(&text, "  %-*s %s\n", sub.NamePadding(), sub.Name(), sub.Short)
			}
		}
	}
	cmd.Flags().AddFlagSet(cmd.InheritedFlags())
	flags := regexp.MustCompile(`(?m) \(default (.*)\)$`).ReplaceAllString(cmd.Flags().FlagUsages(), words.Say("usage.default", words.S("${1}")))
	fmt.Fprintf(&text, "\n%s\n%s", words.Say("usage.heading.flags"), flags)
	if cmd.HasSubCommands() {
		fmt.Fprintf(&text, "\n%s\n", words.Say("usage.more"))
	}
	return text.String()
}
