package cli

import (
	"bufio"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// loadCourse gives the lessons of the folder that args name, or nil if they name none. Runtimes on the
// command line go before a lesson's own.
func loadCourse(cmd *cobra.Command, args []string, s *selection, runtimes []string) ([]presets.Preset, error) {
	if len(args) == 0 || !isFolder(args[0]) {
		return nil, nil
	}
	for _, flag := range []string{"preset", "order", "answer"} {
		if cmd.Flags().Changed(flag) {
			return nil, words.Error("course.not-with", words.S(flag))
		}
	}
	if err := s.needsNoRecording(cmd); err != nil {
		return nil, err
	}
	if runtimes == nil && s.runtime != "" {
		runtime, err := findRuntime(s.runtime)
		if err != nil {
			return nil, err
		}
		runtimes = []string{runtime.Name}
	}
	course, err := presets.Folder(args[0], func(name string) string {
		runtime, _ := findRuntime(name)
		return runtime.Name
	})
	for n, lesson := range course {
		if runtimes != nil {
			course[n].Runtimes = runtimes
		} else if len(lesson.Runtimes) == 0 {
			program := source.FromText(lesson.File, lesson.Source)
			program.Path = lesson.Path
			chosen, _ := scheduler.ChooseRuntime(program)
			course[n].Runtimes = []string{chosen.Name}
		}
	}
	return course, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func loadLesson(ctx context.Context, s *selection, lesson presets.Preset) (subject, error) {
	program, err := lesson.Program()
	if err != nil {
		return subject{}, err
	}
	return s.prepare(ctx, program, lesson)
}

// quizCourse asks about each lesson in turn, and takes a line of stdin for each answer.
func (a *app) quizCourse(ctx context.Context, s *selection, course []presets.Preset) (verdict error) {
	input := bufio.NewScanner(os.Stdin)
	for _, lesson := range course {
		sub, err := loadLesson(ctx, s, lesson)
		if err != nil {
			return err
		}
		q, err := a.askAsText(ctx, sub, s)
		if code, reported := errors.AsType[exitCode](err); reported {
			verdict = code
		} else if err != nil {
			a.remark("course.skipped", words.S(lesson.File), model.FactOf(err))
		} else if err := a.judge(ctx, q, "", input); errors.Is(err, exitCode(exitNo)) {
			verdict = err
		} else if err != nil {
			return err
		}
		a.line("")
	}
	return verdict
}
