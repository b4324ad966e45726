package cli

import (
	"cmp"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

const (
	envFlag = "env"
	// maxStdin is how many bytes may be piped to a program.
	maxStdin = 64 << 20
)

func addEnvFlag(cmd *cobra.Command) { cmd.Flags().StringArray(envFlag, nil, "usage.flag.env") }

// splitArgs parts a command's own arguments from the program's, which follow "--". Those of its
// own that it still lacks come first there, so that a file or a text may start with a dash.
func splitArgs(cmd *cobra.Command) (own, passed []string) {
	flags := cmd.Flags()
	args, dash := flags.Args(), flags.ArgsLenAtDash()
	if dash < 0 || flags.Lookup(envFlag) == nil {
		return args, nil
	}
	wanted := 0
	if !flags.Changed("preset") {
		wanted++
	}
	if line := flags.Lookup("line"); line != nil && !line.Changed { // why's TEXT
		wanted++
	}
	end := min(max(dash, wanted), len(args))
	return args[:end], args[end:]
}

// readLaunch gives what the program is to be started with, and what is left of args.
func readLaunch(cmd *cobra.Command, args []string, limits loop.Limits) (launch loop.Launch, rest []string, err error) {
	own, passed := splitArgs(cmd)
	launch.Args, rest = passed, args[:min(len(args), len(own))]
	if launch.Env, err = cmd.Flags().GetStringArray(envFlag); err != nil {
		return launch, nil, err
	}
	for _, pair := range launch.Env {
		if strings.Index(pair, "=") <= 0 {
			return launch, nil, words.Error("launch.wants-pair", quoted(pair))
		}
	}
	if isProgram := !cmd.Flags().Changed("preset") && (len(rest) == 0 || rest[0] == "-"); !isProgram && isPiped(os.Stdin) {
		patience := cmp.Or(limits.Time, loop.DefaultLimits().Time)
		launch.Stdin = sync.OnceValues(func() ([]byte, error) { return readToEnd(os.Stdin, patience) })
	}
	return launch, rest, nil
}

// isPiped reports whether a file is neither a terminal nor the null device.
func isPiped(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}

// readToEnd waits for ever only if patience is negative.
func readToEnd(r io.Reader, patience time.Duration) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(r, maxStdin+1))
		done <- err
	}()
	var late <-chan time.Time
	if patience > 0 {
		late = time.After(patience)
	}
	select {
	case <-late:
		return nil, model.NewProblem("launch.stdin-open", model.Text(patience.String()))
	case err := <-done:
		if len(data) > maxStdin {
			return nil, model.NewProblem("launch.stdin-too-large", model.Number(maxStdin>>20))
		}
		return data, err
	}
}
