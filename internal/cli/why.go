package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/internal/analysis/why"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

func (a *app) whyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "why [FILE|-] (TEXT | --line N)",
		Short:   "usage.why.short",
		Long:    "usage.why.long",
		Example: "  evtui why app.js 'saved'\n  evtui why app.js --line 12\n  evtui why --preset two-timers --runtime node10 promise1",
		Args:    atMost(2),
	}
	s := newSelection(cmd, withRuntime|withOrder|withSaved)
	line := cmd.Flags().String("line", "", "usage.flag.line")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var text string
		args, _ := splitArgs(cmd)
		switch {
		case *line != "" && len(args) > 1:
			return words.Error("cli.why.one-question", words.S(cmd.UseLine()))
		case *line != "":
		case len(args) == 1 && isRecording(args[0]):
			return a.summarize(s, cmd, args)
		case len(args) == 0:
			return words.Error("cli.why.needs-text", words.S(cmd.UseLine()))
		default:
			text, args = args[len(args)-1], args[:len(args)-1]
		}
		sub, err := a.loadAndAnnounce(s, cmd, args)
		if errors.Is(err, errNoProgram) {
			return words.Error("cli.why.needs-both", words.S(cmd.UseLine()))
		} else if err != nil {
			return err
		}
		trace, end, err := a.record(cmd.Context(), sub)
		var ran bool
		switch {
		case err != nil || end.Reason == model.Invalid:
		case *line != "":
			ran, err = a.answerForSource(trace, *line)
		default:
			ran = a.answerForText(trace, text)
		}
		if err != nil {
			return err
		}
		if !ran && (end.Reason.RanToEnd() || trace.Runtime.Recorded) {
			return exitCode(exitNo)
		}
		return a.conclude(end)
	}
	return cmd
}

// answerForText reports whether the text is printed.
func (a *app) answerForText(trace *model.Trace, text string) bool {
	if line, found := why.FindLine(trace, text); found {
		a.printAnswer(trace, "why.title.printed", why.OfLine(trace, line))
		return true
	}
	a.remark("cli.why.not-printed", words.Quote(text), words.S(trace.Runtime.Title))
	if answer, found := why.OfUnprinted(trace, text); found {
		a.printAnswer(trace, "why.title.never", answer)
	} else {
		a.suggestReasons(trace)
	}
	return false
}

// answerForSource reports whether the line that --line names runs.
func (a *app) answerForSource(trace *model.Trace, named string) (bool, error) {
	colon := strings.LastIndexByte(named, ':')
	line, err := strconv.ParseInt(named[colon+1:], 10, 32)
	if err != nil || line < 1 {
		return false, words.Error("why.bad-line", words.Quote(named))
	}
	files, name := trace.FileIDs(), filepath.ToSlash(filepath.Clean(named[:max(0, colon)]))
	if colon < 0 {
		files = []model.FileID{source.WrittenMain(trace)}
	}
	n := slices.IndexFunc(files, func(id model.FileID) bool {
		return colon < 0 || strings.HasSuffix("/"+filepath.ToSlash(trace.File(id).Name), "/"+name)
	})
	if n < 0 {
		return false, words.Error("why.no-file", words.Quote(name))
	}
	answer := why.OfSource(trace, files[n], int32(line), model.Never)
	switch {
	case len(answer.Chain) == 0:
		return false, words.Error("why.no-statement", answer.About)
	case answer.Never && trace.Runtime.Recorded:
		a.remarkText(words.Of(answer.Chain[0].Fact))
	case answer.Never:
		a.printAnswer(trace, "why.title.never", answer)
	default:
		a.printAnswer(trace, "why.title.runs", answer)
	}
	return !answer.Never, nil
}

func (a *app) printAnswer(trace *model.Trace, title string, answer why.Answer) {
	latest := slices.MaxFunc(slices.Concat(answer.Chain, answer.Behind), func(a, b why.Link) int { return a.Step - b.Step })
	list := func(links []why.Link) {
		for _, link := range links {
			number := fmt.Sprintf("%*d", len(strconv.Itoa(latest.Step+1)), link.Step+1)
			a.line("  %s  %s", words.Say("cli.why.step", words.S(number)), words.Of(link.Fact))
		}
	}
	a.say(title, answer.About, words.S(trace.Runtime.Title))
	list(answer.Chain)
	if len(answer.Behind) > 0 {
		a.line("")
		a.say("why.title.behind")
		list(answer.Behind)
	}
}

// suggestReasons points at what may have kept a line from being printed.
func (a *app) suggestReasons(trace *model.Trace) {
	const most = 3
	shown := 0
	for _, note := range diagnose.All(trace) {
		if (note.Kind == diagnose.NeverSettles || note.Kind == diagnose.Starvation) && shown < most {
			a.remark("cli.why.note", model.Number(note.Step+1), note.Fact)
			shown++
		}
	}
}
