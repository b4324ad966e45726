package tui

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/internal/analysis/quiz"
	"github.com/evtui/evtui/internal/analysis/why"
	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/view"
	"github.com/evtui/evtui/tui/work"
)

// questions opens the dialogs that ask about a run, or ask the person something about it.
type questions struct {
	stage   *stage.Stage
	panes   *panes
	screens *dialog.Stack
	shelf   *shelf
}

func (q *questions) askForStep() {
	q.screens.OpenPrompt(words.Say("dialog.go-to"), "", func(text string) {
		if step, err := strconv.Atoi(strings.ReplaceAll(text, ",", "")); err == nil && step > 0 {
			q.stage.GoTo(q.stage.Side, step-1)
		} else {
			q.stage.Notice = words.Say("notice.not-a-step", words.Quote(text))
		}
	})
}

func (q *questions) openExplanation() {
	if !q.stage.Ready() {
		return
	}
	q.screens.OpenReader(model.NewFact("dialog.this-step"), func(area canvas.Area) (lines []view.Line) {
		for _, section := range q.panes.layout.FullExplanation() {
			for _, p := range append([]view.Paragraph{view.Prose(section.Title, view.Accent.Bold())}, section.Paragraphs...) {
				lines = append(lines, view.Wrap(area, p)...)
			}
			lines = append(lines, nil)
		}
		return lines[:len(lines)-1]
	})
}

// openWhy shows the chain of causes of a console line, a task or a line of source. Each link jumps to its step.
func (q *questions) openWhy() {
	if choice, count := q.panes.layout.Chosen(q.panes.Focus); q.panes.Focus.Kind == view.Variables && count > 0 {
		q.stage.SeekWrite(q.panes.Frame, choice.Index)
		return
	}
	s, ask := q.stage, q.whyQuestion()
	if ask == nil {
		s.Notice = words.Say("notice.nothing-to-ask")
		return
	}
	side, numbering, title := s.Side, s.Numbering(s.Side), model.NewFact("dialog.why", words.S(s.Run().Trace.Runtime.Title))
	s.Start(func(context.Context) work.Report {
		answer := ask()
		if len(answer.Chain) == 0 {
			return func() { s.Notice = words.Say("why.no-statement", answer.About) }
		}
		var options []dialog.Option
		add := func(heading string, links []why.Link) {
			if len(links) > 0 {
				options = append(options, dialog.Option{Label: model.NewFact(heading)})
			}
			for _, link := range links {
				options = append(options, dialog.Option{
					Name: model.NewFact("dialog.step", words.N(link.Step+1)), Label: link.Fact, Choose: func() { s.GoTo(side, link.Step) },
				})
			}
		}
		if answer.Never {
			add("dialog.why-never", answer.Chain)
		} else {
			add("dialog.why-chain", answer.Chain)
		}
		add("dialog.why-behind", answer.Behind)
		return func() {
			menu := q.screens.OpenMenu(title, answer.About, options, 0)
			menu.Verb, menu.Numbering = "hint.go-there", numbering
		}
	})
}

// whyQuestion is about what is chosen, or else what this step printed, the running task, or the
// latest message, in that order.
func (q *questions) whyQuestion() func() why.Answer {
	if !q.stage.Ready() {
		return nil
	}
	t, step := q.stage.Run().Trace, q.stage.Step(q.stage.Side)
	aboutLine := func(n int) func() why.Answer { return func() why.Answer { return why.OfLine(t, n) } }
	aboutTask := func(id model.TaskID) func() why.Answer {
		return func() why.Answer { return why.OfTask(t, id, step.Index) }
	}
	choice, _ := q.panes.layout.Chosen(q.panes.Focus)
	switch entry, lines := q.panes.layout.ChosenTask(), t.LineCount(step.Index); {
	case q.panes.Focus.Kind == view.Console && choice.Made:
		return aboutLine(choice.Index)
	case q.panes.Focus.Kind == view.Source && q.panes.Choice.Made:
		return func() why.Answer { return why.OfSource(t, choice.File, int32(choice.Index+1), step.Index) }
	case entry != model.NoTask:
		return aboutTask(entry)
	case step.Task != model.NoTask && lines == t.LineCount(step.Index-1):
		return aboutTask(step.Task)
	case lines > 0:
		return aboutLine(q.panes.layout.LatestMessage())
	}
	return nil
}

// openRuntimes lists the runtimes for the side in focus.
func (q *questions) openRuntimes() {
	s, runtimes := q.stage, scheduler.Runtimes()
	var options []dialog.Option
	for n, runtime := range runtimes {
		options = append(options, dialog.Option{
			Key: strconv.Itoa(n + 1), Name: words.S(runtime.Title), Label: words.Summary(runtime), Choose: func() { s.SetRuntime(runtime.Name) },
		})
	}
	intro := "dialog.run-on"
	if s.Split() {
		intro = [...]string{"dialog.run-left-on", "dialog.run-right-on"}[s.Side]
	}
	current := slices.IndexFunc(runtimes, func(r model.Runtime) bool { return r.Name == s.Run().Trace.Runtime.Name })
	if menu := q.screens.OpenMenu(model.NewFact("dialog.runtime"), model.NewFact(intro), options, current); s.Split() {
		menu.OtherSide = func() {
			q.screens.Close()
			q.panes.forgetFocus()
			s.Side = 1 - s.Side
			q.openRuntimes()
		}
	}
}

// openClicks offers a real click on any element that has a listener.
func (q *questions) openClicks() {
	s := q.stage
	var options []dialog.Option
	for _, element := range s.Run().Trace.Clickables() {
		options = append(options, dialog.Option{Label: element.Label, Choose: func() { s.Click(element) }})
	}
	if options == nil {
		s.Notice = words.Say("notice.no-listener")
		return
	}
	if made := len(s.Run().Input.Clicks); made > 0 {
		options = append(options, dialog.Option{Key: "u", Label: model.NewFact("dialog.unclick", words.N(made)), Choose: s.Reset})
	}
	intro := model.NewFact("dialog.click-intro")
	q.screens.OpenMenu(model.NewFact("dialog.click"), intro, options, 0).Verb = "hint.click"
}

// openQuiz asks about the program on the runtime in focus.
func (q *questions) openQuiz() {
	s := q.stage
	in, search := s.Run().Input, s.AskForOrders(s.Side)
	in.Choices = nil
	s.Start(func(ctx context.Context) work.Report {
		result, done := search.Wait(ctx)
		if !done || len(result.Orders) == 0 {
			return nil
		}
		question, err := quiz.New(in, result, in.Seed)
		return func() {
			if err != nil {
				s.Remark = words.Say("notice.no-quiz", words.S(err.Error()))
				return
			}
			q.screens.OpenQuiz(s.Run().Trace.Runtime.Title, q.panes.Sources.File(s, 0).Code, question.Lines,
				func(screen *dialog.Quiz, answer []int) { q.check(question, screen, answer) })
		}
	})
}

// check praises a right answer. A wrong one leads to the step where it broke.
func (q *questions) check(question *quiz.Quiz, screen *dialog.Quiz, answer []int) {
	s := q.stage
	s.Start(func(ctx context.Context) work.Report {
		verdict, err := question.Check(ctx, answer)
		return func() {
			switch {
			case err != nil:
				s.Notice = err.Error()
			case verdict.Right:
				screen.Praise = verdict.Fact
			default:
				q.screens.CloseAll()
				remark := "✗ " + words.Tell(verdict.Fact, s.Numbering(s.Side)).Text
				s.ShowOrder(verdict.Order.Choices, verdict.Step)
				s.Remark = remark
			}
		}
	})
}

// nextQuestion goes on through the course, or after any other program, makes up a puzzle.
func (q *questions) nextQuestion() {
	s := q.stage
	if next, found := q.shelf.nextPreset(); found {
		q.shelf.openPreset(next)
	} else {
		q.shelf.openText("puzzle", generate.Puzzle(rand.Uint64(), !s.Split() && !s.Run().Trace.Runtime.Browser))
	}
	q.openQuiz()
}
