package cli

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/diagnose"
	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/why"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

func (a *app) whyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why [FILE|-] (TEXT | --line N)",
		Short: "Explain why a line is printed when it is, or why it never runs",
		Long: `Why finds the first console line that contains TEXT, and shows its chain of
causes back to the main script and what it had to wait behind. Each has a step
number, which --step opens on the screen. If no line contains TEXT, it says why
the statement that holds TEXT never runs, and exits 1. With --line it answers
for a line of source in the same way.`,
		Example: "  evtui why app.js 'saved'\n  evtui why app.js --line 12\n  evtui why --preset two-timers --runtime node10 promise1",
		Args:    atMost(2),
	}
	s := newSelection(cmd, withRuntime|withOrder)
	line := cmd.Flags().String("line", "", "ask about line `N` of the main file, or FILE:N of another")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var text string
		switch {
		case *line != "" && len(args) > 1:
			return errors.New("why takes either TEXT or --line. Usage: " + cmd.UseLine())
		case *line != "":
		case len(args) == 0:
			return errors.New("why needs the text of a console line, or --line. Usage: " + cmd.UseLine())
		default:
			text, args = args[len(args)-1], args[:len(args)-1]
		}
		sub, err := a.loadAndAnnounce(s, cmd, args)
		if errors.Is(err, errNoProgram) {
			return errors.New("why needs both a program and the text of a console line, or --line. Usage: " + cmd.UseLine())
		} else if err != nil {
			return err
		}
		trace, end, err := a.record(cmd.Context(), sub.Input)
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
		if !ran && end.Reason.RanToEnd() {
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
	a.remark("no console line contains %s on %s.", plain.Quote(text), trace.Runtime.Title)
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
			a.say("  step %*d  %s", len(strconv.Itoa(latest.Step+1)), link.Step+1, link.Text)
		}
	}
	a.say("%s", words.Say(title, answer.About, words.S(trace.Runtime.Title)))
	list(answer.Chain)
	if len(answer.Behind) > 0 {
		a.say("")
		a.say("%s", words.Say("why.title.behind"))
		list(answer.Behind)
	}
}

// suggestReasons points at what may have kept a line from being printed.
func (a *app) suggestReasons(trace *model.Trace) {
	const most = 3
	shown := 0
	for _, note := range diagnose.All(trace) {
		if (note.Kind == diagnose.NeverSettles || note.Kind == diagnose.Starvation) && shown < most {
			a.remark("step %d: %s", note.Step+1, note.Text)
			shown++
		}
	}
}
