package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/words"
)

const languageFlag = "lang"

// chooseLanguage looks at the locale and at --lang. That comes before a command reads its flags, so that
// their errors are in the language too. Any other fault in the arguments is left for the command to report.
func chooseLanguage(args []string) error {
	words.UseLocale()
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.BoolP("help", "h", false, "") // which would end the parse
	name := flags.String(languageFlag, "", "")
	_ = flags.Parse(args)
	if !flags.Changed(languageFlag) || strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return nil
	}
	return words.Use(*name)
}

// addLanguageFlag lets every command take the flag that [chooseLanguage] has read.
func addLanguageFlag(root *cobra.Command) {
	root.PersistentFlags().String(languageFlag, "", "usage.flag.lang")
	completeFlag(root, languageFlag, cobra.FixedCompletions(words.Languages(), cobra.ShellCompDirectiveNoFileComp))
}
