package cli

import (
	"bufio"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

const processFlag, allFlag = "process", "all"

func addRecordingFlags(flags *pflag.FlagSet) {
	flags.String(processFlag, "", "usage.record.process")
	flags.Bool(allFlag, false, "usage.record.all")
}

// needsNoRecording refuses the flags that only a recording has a use for.
func (s *selection) needsNoRecording(cmd *cobra.Command) error {
	if s.beside != "" {
		return words.Error("cli.compare-takes-two")
	}
	for _, flag := range []string{processFlag, allFlag} {
		if s.opensSaved && cmd.Flags().Changed(flag) {
			return words.Error("record.only-recordings", words.S(flag))
		}
	}
	return nil
}

// prepareRecording makes a trace of the process that the flags choose, and with --compare runs the model too.
func (s *selection) prepareRecording(cmd *cobra.Command, rec *recording.Recording) (sub subject, err error) {
	c := recording.Choice{Recording: rec, Index: rec.Usual()}
	c.All, _ = cmd.Flags().GetBool(allFlag) // a command that lacks these is refused below
	switch process, _ := cmd.Flags().GetString(processFlag); process {
	case "":
	case "list":
		listProcesses(&app{stdout: cmd.OutOrStdout()}, c)
		return sub, exitCode(0)
	default:
		n, err := strconv.Atoi(process)
		if c.Index = n - 1; err != nil || n < 1 || n > len(rec.Runs) {
			return sub, words.Error("record.no-such-process", model.Number(len(rec.Runs)))
		}
	}
	if cmd.Flags().Changed("compare") {
		if c.Like, err = s.model(cmd, c.Run()); err != nil {
			return sub, err
		}
	}
	sub, err = s.prepareSaved(cmd, c.Run().Trace(c.View))
	sub.recorded = c
	return sub, err
}

func listProcesses(a *app, c recording.Choice) {
	var rows [][]string
	for n, run := range c.Runs {
		number := strconv.Itoa(n + 1)
		if n == c.Index {
			number += " *"
		}
		rows = append(rows, []string{number, words.Of(run.Title()), words.Of(run.About())})
	}
	a.printTable(rows, terminalWidth())
}

// model runs a process's main file in the sandbox. If that is still on the disk, it has its project around it.
func (s *selection) model(cmd *cobra.Command, run *recording.Run) (*model.Trace, error) {
	if s.beside == "" {
		return nil, words.Error("record.compare-takes-one")
	} else if !run.HasOwnMain() {
		return nil, words.Error("record.cannot-model", run.Title())
	}
	main := run.Files[0]
	program := source.FromText(main.Name, main.Text)
	if info, err := os.Stat(main.Name); err == nil && info.Mode().IsRegular() {
		if onDisk, err := source.Open(main.Name); err == nil && onDisk.Text == main.Text {
			program = onDisk
		}
	}
	return scheduler.Record(cmd.Context(), scheduler.Input{Program: program, Runtime: s.beside, Limits: s.limits})
}

func isRecording(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return recording.Starts(bufio.NewReader(file))
}

// summarize answers the two questions that a recording is most often made for.
func (a *app) summarize(s *selection, cmd *cobra.Command, args []string) error {
	const most = 5
	sub, err := a.loadAndAnnounce(s, cmd, args)
	if err != nil {
		return err
	}
	trace := sub.saved
	item := func(step int, what model.Fact) {
		number := fmt.Sprintf("%*d", len(strconv.Itoa(trace.Len())), step+1)
		a.line("  %s  %s", words.Say("cli.why.step", words.S(number)), words.Of(what))
	}
	if holds := diagnose.Longest(trace, most); len(holds) > 0 {
		a.say("record.summary.slow", words.S(trace.Runtime.Title))
		for _, hold := range holds {
			item(hold.Started, model.NewFact("record.summary.held", words.Name(hold.Task), model.Duration(hold.For)))
		}
		a.line("")
	}
	holders := diagnose.Holders(trace, trace.Len()-1)
	if end, _ := trace.End(); end.RanDry() || len(holders) == 0 {
		a.say("record.summary.nothing")
		return nil
	}
	a.say("record.summary.alive")
	for _, task := range holders[:min(most, len(holders))] {
		item(task.Created, words.Alone(words.Name(task)))
	}
	if len(holders) > most {
		a.line("  %s", words.Count("record.summary.more", len(holders)-most))
	}
	return nil
}
