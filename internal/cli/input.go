package cli

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// stdinName is what a piped program is called.
const stdinName = "stdin"

var errNoProgram = model.NewProblem("cli.no-program")

// input is one of these.
type input struct {
	program   *source.Program
	trace     *model.Trace
	recording *recording.Recording
}

// readInput gives what args name, or what is piped in.
func readInput(cmd *cobra.Command, args []string) (input, error) {
	if len(args) > 0 && args[0] != "-" {
		in, err := openFile(args[0])
		return in, cannotOpen(cmd, args[0], err)
	}
	if len(args) == 0 && isTerminal(os.Stdin) {
		return input{}, errNoProgram
	}
	in, err := readFile(stdinName, os.Stdin, false)
	if len(args) == 0 && in.program != nil && in.program.Text == "" {
		err = errNoProgram
	}
	return in, err
}

func openFile(path string) (input, error) {
	file, err := os.Open(path)
	if err != nil {
		return input{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	return readFile(path, file, err == nil && info.Mode().IsRegular())
}

// readFile reads a pipe only once. A file that has a place has a project around it, too.
func readFile(name string, file *os.File, hasPlace bool) (in input, err error) {
	switch r := bufio.NewReader(file); {
	case recording.Starts(r):
		in.recording, err = recording.Read(name, r)
	case strings.EqualFold(filepath.Ext(name), saved.Extension) || saved.Starts(r):
		in.trace, err = saved.Read(name, r)
	case hasPlace:
		in.program, err = source.Open(name)
	default:
		in.program, err = source.Read(name, r)
	}
	return in, err
}

// viewingFlags say only how to show a run. Any other would change it.
var viewingFlags = []string{"step", "no-mouse", "no-motion", "format", "line", "steps", "max-steps", processFlag, allFlag, languageFlag}

// prepareSaved refuses whatever would have to run the program again.
func (s *selection) prepareSaved(cmd *cobra.Command, trace *model.Trace) (subject, error) {
	wanting := ""
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if wanting == "" && !slices.Contains(viewingFlags, f.Name) && (f.Name != "compare" || s.beside == "") {
			wanting = "--" + f.Name
		}
	})
	if _, passed := splitArgs(cmd); len(passed) > 0 {
		wanting = "-- " + passed[0]
	}
	if !s.opensSaved {
		wanting = cmd.Name()
	}
	if wanting != "" {
		return subject{}, words.Error("cli.needs-run", words.S(wanting))
	}
	main := trace.File(0)
	in := scheduler.Input{Program: source.FromText(main.Name, main.Text), Runtime: trace.Runtime.Name, Limits: s.limits}
	return subject{Input: in, saved: trace}, nil
}
