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
		Use:   "quiz [FILE|-]",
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
		sub, err := subject{}, error(errNoProgram)
		if !*random {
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
			options.Quiz = true
			return a.openScreen(cmd.Context(), options)
		}
		a.announce(sub)
		return a.quizAsText(cmd.Context(), sub, s, *answer)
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

func (a *app) quizAsText(ctx context.Context, sub subject, s *selection, answer string) error {
	// The usual run alone shows whether there is a quiz, so a long search is not spent on one that is refused.
	usual, err := a.search(ctx, sub.Input, orders.Budget{Runs: 1})
	if err != nil {
		return err
	}
	if err := a.conclude(usual.Orders[0].End); err != nil {
		return err
	}
	if _, err := quiz.New(sub.Input, usual, s.seed); err != nil {
		return err
	}
	result, err := a.search(ctx, sub.Input, s.budget)
	if err != nil {
		return err
	}
	q, err := quiz.New(sub.Input, result, s.seed)
	if err != nil {
		return err
	}
	a.say("export.title", words.S(sub.Program.Name), words.S(sub.runtime().Title))
	a.printSource(sub.Program.Text)
	a.say("cli.quiz.question")
	for i, line := range q.Lines {
		a.line("%4d) %s", i+1, line)
	}
	a.line("")
	if answer == "" {
		a.say("cli.quiz.how")
		input := bufio.NewScanner(os.Stdin)
		if !input.Scan() {
			return input.Err()
		}
		answer = input.Text()
	}
	return a.judge(ctx, q, answer)
}

func (a *app) judge(ctx context.Context, q *quiz.Quiz, answer string) error {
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
		a.line("%s", verdict.Text)
		return nil
	}
	a.say("cli.quiz.wrong", model.Number(verdict.Step+1), words.S(verdict.Text))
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
