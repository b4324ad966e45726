package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
)

// bashScript takes the place of cobra's, which needs the bash-completion package and cannot
// complete a word that has a comma. The last line of the answer is a cobra.ShellCompDirective.
const bashScript = `_evtui_complete() {
    local line=${COMP_LINE:0:COMP_POINT} words answer
    read -ra words <<< "$line"
    [[ $line == *' ' ]] && words+=('')
    answer=$("$1" __completeNoDesc "${words[@]:1}" 2>/dev/null) || return
    (( ${answer##*:} & 2 )) && compopt -o nospace 2>/dev/null
    (( ${answer##*:} & 4 )) && compopt +o default 2>/dev/null
    COMPREPLY=($(compgen -W "${answer%:*}" -- "$2"))
}
complete -o default -F _evtui_complete evtui
`

func (a *app) completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish"}
	return &cobra.Command{
		Use:   "completion bash|zsh|fish",
		Short: "usage.completion.short",
		Long:  "usage.completion.long",
		Example: `  source <(evtui completion bash)
  source <(evtui completion zsh)     # after compinit
  evtui completion fish | source`,
		Args:      atMost(1),
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch shell := strings.Join(args, ""); shell {
			case "bash":
				_, err := fmt.Fprint(a.stdout, bashScript)
				return err
			case "zsh":
				return cmd.Root().GenZshCompletion(a.stdout)
			case "fish":
				return cmd.Root().GenFishCompletion(a.stdout, true)
			default:
				return unknown("cli.unknown.shell", shell, shells)
			}
		},
	}
}

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	_ = cmd.RegisterFlagCompletionFunc(flag, complete) // fails only for a flag that was not declared
}

func completePrograms(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

func completePresets(_ *cobra.Command, _ []string, typed string) (matches []string, _ cobra.ShellCompDirective) {
	for _, preset := range presets.All() {
		if strings.HasPrefix(preset.Name, typed) {
			matches = append(matches, cobra.CompletionWithDesc(preset.Name, preset.Title))
		}
	}
	return matches, cobra.ShellCompDirectiveNoFileComp
}

// completeRuntimes completes the last name of a list with commas, and offers none twice.
func completeRuntimes(_ *cobra.Command, _ []string, typed string) (matches []string, _ cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	for _, runtime := range scheduler.Runtimes() {
		list := earlier + runtime.Name
		if strings.HasPrefix(list, typed) && !slices.Contains(strings.Split(earlier, ","), runtime.Name) {
			matches = append(matches, cobra.CompletionWithDesc(list, runtime.Title))
		}
	}
	return matches, cobra.ShellCompDirectiveNoFileComp
}

func completeRuntimeList(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	matches, directive := completeRuntimes(cmd, args, typed)
	return matches, directive | cobra.ShellCompDirectiveNoSpace
}
