// Package cli is evtui's commands, one to a file. They parse flags and lay out text: the answers
// come from the same functions that the screen calls.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// version is set by a release build, with -ldflags -X.
var version = ""

// Exit codes of evtui's own. model has those for a run that does not end.
const (
	exitNo    = 1 // the outputs differ, the answer is wrong, the line is not printed
	exitUsage = 2
)

// exitCode is an error that has been reported already.
type exitCode int

func (c exitCode) Error() string { return "exit code " + strconv.Itoa(int(c)) }

// app is the process's side of a command.
type app struct {
	console        *console
	stdout, stderr io.Writer
}

// Main runs the command that args name, on the process's own streams, and returns the exit code.
// A closed pipe and ctrl+c keep their default effect, which is to end the process quietly.
func Main(args []string) int {
	putOffFirstCollection()
	console := newConsole(os.Stdout, os.Stderr)
	a := &app{console, console.stdout(), console.stderr()}
	root := a.rootCommand(args)
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	var code exitCode
	err := chooseLanguage(args)
	if err == nil {
		err = root.Execute()
	}
	if err != nil && !errors.As(err, &code) {
		a.remarkText(words.Failure(err))
		code = exitUsage
	}
	if err := console.flush(); err != nil {
		fmt.Fprintln(os.Stderr, remarkPrefix+words.Say("cli.cannot-write", words.S(err.Error())))
		code = exitUsage
	}
	return int(code)
}

// putOffFirstCollection lets the heap reach 16 MB, not 4, before Go first looks for garbage. That is
// enough for a first frame, and for the whole of most commands.
func putOffFirstCollection() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// remarkPrefix starts each line that is evtui's own, rather than the program's.
const remarkPrefix = "evtui: "

// remark writes a message to stderr.
func (a *app) remark(id string, args ...model.Arg) { a.remarkText(words.Say(id, args...)) }

// remarkText writes one inert line to stderr.
func (a *app) remarkText(text string) {
	fmt.Fprintln(a.stderr, remarkPrefix+plain.Line(text, plain.MaxLine))
}

// say writes a message to stdout.
func (a *app) say(id string, args ...model.Arg) { a.line("%s", words.Say(id, args...)) }

// line writes one inert line to stdout. Its format holds no words.
func (a *app) line(format string, args ...any) {
	fmt.Fprintln(a.stdout, plain.Line(fmt.Sprintf(format, args...), plain.MaxLine))
}

// quoted is something that the user typed.
func quoted(text string) words.S { return words.S(strconv.Quote(text)) }

func (a *app) printJSON(value any) error {
	return plain.NewJSONEncoder(a.stdout).Encode(value)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

func versionName() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// atMost accepts up to n arguments, with an error that shows the usage.
func atMost(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, _ []string) error {
		args, _ := splitArgs(cmd)
		if len(args) <= n {
			return nil
		}
		if _, err := os.Stat(args[0]); err != nil && !cmd.HasParent() && args[0] != "-" {
			return unknown("cli.unknown.command", args[0], commandNames(cmd))
		}
		if cmd.Flags().Lookup(envFlag) != nil {
			return words.Error("launch.extra-argument", quoted(args[n]), words.S(cmd.UseLine()))
		}
		return words.Error("cli.extra-argument", quoted(args[n]), words.S(cmd.UseLine()))
	}
}

func commandNames(cmd *cobra.Command) (names []string) {
	for _, sub := range cmd.Root().Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	return names
}
