package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/real/record"
	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/safefile"
	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

func (a *app) recordCommand() *cobra.Command {
	const mostMiB = recording.MaxEvents >> 20
	cmd := &cobra.Command{
		Use:   "record [-o FILE] -- COMMAND...",
		Short: "usage.record.short",
		Long:  "usage.record.long",
		Example: `  evtui record -- node app.js
  evtui record -o tests.evtui -- npm test
  evtui recording.evtui`,
	}
	cmd.Flags().SetInterspersed(false)
	output := cmd.Flags().StringP("output", "o", "recording"+saved.Extension, "usage.record.output")
	keep := cmd.Flags().Uint8("keep", mostMiB, "usage.record.keep")
	exact := cmd.Flags().Bool("exact", false, "usage.record.exact")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return words.Error("record.needs-command", words.S(cmd.UseLine()))
		case *keep < 1 || *keep > mostMiB:
			return words.Error("record.bad-keep", model.Number(mostMiB))
		}
		if err := checkOutput(*output); err != nil {
			return err
		}
		a.remark("record.starting")
		if err := a.console.flush(); err != nil {
			return err
		}
		command := exec.Command(args[0], args[1:]...)
		command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
		outcome, err := record.Run(command, record.Options{Limit: int(*keep) << 20, Exact: *exact})
		if err != nil {
			return err
		}
		return a.keepRecording(outcome, *output, int(*keep))
	}
	return cmd
}

// checkOutput refuses a file that cannot be written, or whose loss would matter: any but evtui's own.
func checkOutput(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && path != "" || err == nil && info.Mode().IsRegular() && (info.Size() == 0 || isOurs(path)) {
		return safefile.CanWritePrivate(path)
	}
	return words.Error("record.will-not-replace", quoted(path))
}

func isOurs(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len(model.Signature))))
	return string(head) == model.Signature
}

func (a *app) keepRecording(outcome record.Outcome, path string, keep int) error {
	rec := outcome.Recording
	if outcome.TooOld != "" {
		a.remark("record.too-old", words.S(outcome.TooOld))
	} else if len(rec.Runs) == 0 {
		a.remark("record.no-node")
	}
	if len(rec.Runs) == 0 {
		if outcome.Code == 0 {
			return exitCode(exitUsage)
		}
		return exitCode(outcome.Code)
	}
	if err := safefile.WritePrivate(path, rec.Bytes()); err != nil {
		return err
	}
	for _, run := range rec.Runs {
		if run.Cut {
			a.remark("record.kept-newest", run.Title(), model.Number(keep))
		}
		if run.Alive && run.Worker == 0 {
			a.remark("record.left-running", run.Title())
		}
	}
	a.remark("record.saved", words.N(len(rec.Runs)), words.S(path))
	return exitCode(outcome.Code)
}
