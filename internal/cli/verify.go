package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/real/verify"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE|-]",
		Short: "usage.verify.short",
		Long:  "usage.verify.long",
		Example: `  evtui verify race.js --runs 100
  evtui verify race.js --runtime bun
  evtui verify race.js --with ~/node-v10/bin/node`,
		Args: atMost(1),
	}
	var options verify.Options
	cmd.Flags().IntVar(&options.Runs, "runs", 30, "usage.flag.runs")
	with := cmd.Flags().String("with", "", "usage.flag.with")
	s := newSelection(cmd, withRuntime|withSearch)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.Runs < 1 {
			return words.Error("verify.no-runs")
		}
		if !cmd.Flags().Changed("runs") {
			options.Total = s.limits.Time
		}
		sub, err := s.load(cmd, args)
		if err != nil {
			return err
		}
		if sub.runtime().Browser && (sub.because.IsZero() || !scheduler.IsPortable(sub.Program)) {
			return words.Error("verify.no-browser", words.S(sub.Program.Name))
		}
		command := verify.Command(sub.runtime())
		return a.verify(cmd.Context(), sub, cmp.Or(*with, command), s.budget, options)
	}
	return cmd
}

func (a *app) verify(ctx context.Context, sub subject, command string, budget orders.Budget, options verify.Options) error {
	binary, err := verify.Find(ctx, command)
	if err != nil {
		return err
	}
	if sub.because.IsZero() && sub.Runtime != binary.Model.Name {
		a.remark("verify.other-version", words.S(binary.Title), words.S(binary.Version), words.S(sub.runtime().Title))
	}
	sub.Runtime = binary.Model.Name
	var readsStdin atomic.Bool
	if read := sub.Stdin; read != nil {
		sub.Stdin = func() ([]byte, error) {
			readsStdin.Store(true)
			return read()
		}
	}
	listed, err := a.search(ctx, sub.Input, budget)
	if err != nil {
		return err
	}
	if !readsStdin.Load() {
		sub.Stdin = nil
	}
	if end := listed.Orders[0].End; !end.Reason.RanToEnd() {
		defer a.remark("verify.not-run", words.S(binary.Title))
		return a.conclude(end)
	}

	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM) // so that the child and its folder go too
	defer stop()
	done := a.showPatience("verify.still-running", words.S(binary.Title))
	report, err := verify.Run(ctx, binary, sub.Input, listed, options)
	done()
	switch {
	case ctx.Err() != nil:
		return exitCode(model.ExitInterrupted)
	case errors.As(err, new(verify.StoppedError)):
		a.remarkText(err.Error())
		return exitCode(model.ExitNeverEnds)
	case err != nil:
		return err
	}
	a.printVerification(binary, listed, report)
	if report.Listed < report.Runs {
		return exitCode(exitNo)
	}
	return nil
}

func (a *app) printVerification(binary verify.Binary, listed orders.Result, report verify.Report) {
	times := func(n int) model.Fact { return model.NewFact("verify.times", words.N(n)) }
	a.say("verify.ran", times(report.Runs), words.S(binary.Title), words.S(binary.Version), words.S(binary.Path))
	if binary.Exact {
		a.say("verify.model", words.S(binary.Model.Title), words.S(binary.Model.Name))
	} else {
		a.say("verify.nearest-model", words.S(binary.Model.Title), words.S(binary.Model.Name))
	}
	for i, tally := range report.Tallies {
		if i >= shownOrders || tally.Count == 0 && len(report.Tallies) > shownOrders {
			a.line("")
			a.say("verify.more", words.N(len(report.Tallies)-i))
			break
		}
		a.line("")
		if tally.ID == "" {
			a.say("verify.unlisted", times(tally.Count))
		} else {
			a.say("verify.listed", times(tally.Count), words.S(tally.ID), tally.Cause)
		}
		a.printOutput(tally.Order, listed.Orders[0])
		if tally.Loose > 0 {
			a.line("    %s", words.Say("verify.loose", times(tally.Loose)))
		}
	}
	a.line("")
	a.say("verify.total", model.Number(report.Listed), model.Number(report.Runs))
	if report.Listed < report.Runs {
		a.line("%s", words.Of(listed.Assumption))
		a.say("verify.busy")
	}
}
