package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/analysis/quiz"
	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler/source"
)

func (a *app) quizCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "quiz [FILE|FOLDER|-]",
		Short: "usage.quiz.short",
		Long:  "usage.quiz.long",
		Example: `  evtui quiz --preset interview-puzzle
  evtui quiz --random --runtime node
  evtui quiz --preset two-timers --answer 2,4,1,3`,
		Args: atMost(1),
	}
	random := cmd.Flags().Bool("random", false, "usage.flag.random")
	answer := cmd.Flags().String("answer", "", "usage.flag.answer")
	s := newSelection(cmd, withRuntime|withSearch)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *random && (len(args) > 0 || s.preset != "") {
			return words.Error("cli.quiz.random-alone")
		}
		course, err := loadCourse(cmd, args, s, nil)
		if err != nil {
			return err
		} else if course != nil && !isTerminal(os.Stdout) {
			return a.quizCourse(cmd.Context(), s, course)
		}
		sub, err := subject{}, error(errNoProgram)
		if course != nil {
			sub, err = loadLesson(cmd.Context(), s, course[0])
		} else if !*random {
			sub, err = s.load(cmd, args)
		}
		if errors.Is(err, errNoProgram) {
			sub, err = a.puzzle(cmd, s)
		}
		if err != nil {
			return err
		}
		if isTerminal(os.Stdout) && *answer == "" {
			options := screenOptions(sub)
			options.Quiz, options.Course = true, course
			return a.openScreen(cmd.Context(), options)
		}
		a.announce(sub)
		q, err := a.askAsText(cmd.Context(), sub, s)
		if err != nil {
			return err
		}
		return a.judge(cmd.Context(), q, *answer, bufio.NewScanner(os.Stdin))
	}
	return cmd
}

func (a *app) puzzle(cmd *cobra.Command, s *selection) (subject, error) {
	if !cmd.Flags().Changed("seed") {
		s.seed = rand.Uint64N(1_000_000)
		a.remark("cli.quiz.seed", model.Number(s.seed))
	}
	nodeAPIs := false
	if s.runtime != "" {
		runtime, err := findRuntime(s.runtime)
		if err != nil {
			return subject{}, err
		}
		nodeAPIs = !runtime.Browser
	}
	program, err := source.FromBytes(fmt.Sprintf("puzzle-%d.js", s.seed), []byte(generate.Puzzle(s.seed, nodeAPIs)))
	if err != nil {
		return subject{}, err
	}
	return s.prepare(cmd.Context(), program, presets.Preset{})
}

// askAsText prints a program and its shuffled output.
func (a *app) askAsText(ctx context.Context, sub subject, s *selection) (*quiz.Quiz, error) {
	// The usual run alone shows whether there is a quiz, so a long search is not spent on one that is refused.
	usual, err := a.search(ctx, sub.Input, orders.Budget{Runs: 1})
	if err != nil {
		return nil, err
	}
	if err := a.conclude(usual.Orders[0].End); err != nil {
		return nil, err
	}
	if _, err := quiz.New(sub.Input, usual, s.seed); err != nil {
		return nil, err
	}
	result, err := a.search(ctx, sub.Input, s.budget)
	if err != nil {
		return nil, err
	}
	q, err := quiz.New(sub.Input, result, s.seed)
	if err != nil {
		return nil, err
	}
	a.say("export.title", words.S(sub.Program.Name), words.S(sub.runtime().Title))
	a.printSource(sub.Program.Text)
	a.say("cli.quiz.question")
	for i, line := range q.Lines {
		a.line("%4d) %s", i+1, line)
	}
	a.line("")
	return q, nil
}

// judge takes the answer from the input if it is empty. With none there either, nothing is wrong.
func (a *app) judge(ctx context.Context, q *quiz.Quiz, answer string, input *bufio.Scanner) error {
	if answer == "" {
		if a.say("cli.quiz.how"); !input.Scan() {
			return input.Err()
		}
		answer = input.Text()
	}
	var indexes []int
	for field := range strings.FieldsFuncSeq(answer, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		number, err := strconv.Atoi(field)
		if err != nil {
			return words.Error("cli.quiz.not-a-number", quoted(field))
		}
		indexes = append(indexes, number-1)
	}
	verdict, err := q.Check(ctx, indexes)
	if err != nil {
		return err
	}
	if verdict.Right {
		a.line("%s", words.Of(verdict.Fact))
		return nil
	}
	a.say("cli.quiz.wrong", model.Number(verdict.Step+1), verdict.Fact)
	for n, line := range verdict.Order.Stdout[:min(len(verdict.Order.Stdout), shownLines)] {
		a.line("  %s %s", marker(n == verdict.Line), line)
	}
	return exitCode(exitNo)
}

// printSource shows a program with line numbers, between blank lines.
func (a *app) printSource(text string) {
	const most = 200
	a.line("")
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > most {
			a.line("   …")
			break
		}
		a.line("%s", strings.TrimRight(fmt.Sprintf("%4d | %s", number, line), " \n"))
	}
	a.line("")
}
