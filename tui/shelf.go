package tui

import (
	"context"
	"slices"
	"strconv"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/work"
)

// shelf keeps the person's programs: it opens, edits, saves and reloads them, and loses none.
type shelf struct {
	life    context.Context
	pool    *work.Pool
	stage   *stage.Stage
	panes   *panes
	screens *dialog.Stack

	course   []presets.Preset   // their own
	programs []*stage.Program   // their own and edited presets, the current one included
	unwatch  context.CancelFunc // ends the watch on the current one's file
}

// open shows a program from its start. The one that it replaces stays on the shelf.
func (s *shelf) open(p *stage.Program, runtimes []string) {
	s.takeEdits()
	s.stage.Program.Runtimes = s.stage.Runtimes()
	s.screens.CloseAll()
	s.stage.Open(p, runtimes)
	s.adopt(p)
}

// adopt puts the current program first, and watches its file.
func (s *shelf) adopt(p *stage.Program) {
	s.programs = slices.DeleteFunc(s.programs, func(other *stage.Program) bool { return other == p || other.Lesson() != nil })
	if !s.stage.Saved() {
		s.programs = slices.Insert(s.programs, 0, p)
	}
	s.watch(p.Path())
}

func (s *shelf) openPreset(preset presets.Preset) {
	if p, err := preset.Program(); err != nil {
		s.stage.Notice = words.Failure(err)
	} else {
		s.open(stage.NewLesson(p, preset), preset.Runtimes)
	}
}

// nextPreset gives the one after the current program in its course, if it is in one and not the last.
func (s *shelf) nextPreset() (next presets.Preset, found bool) {
	p := s.stage.Program
	for _, course := range [][]presets.Preset{s.course, presets.All()} {
		n := slices.IndexFunc(course, func(lesson presets.Preset) bool {
			return p.Preset != nil && lesson.File == p.Preset.File && lesson.Path == p.Preset.Path || lesson.Plain && lesson.Path == p.Path()
		})
		if n >= 0 && n+1 < len(course) {
			return course[n+1], true
		}
	}
	return next, false
}

// lessons lists the person's own course, and then evtui's.
func (s *shelf) lessons() []presets.Preset { return slices.Concat(s.course, presets.All()) }

// nextLesson goes on through a course, or starts the first.
func (s *shelf) nextLesson() {
	next, found := s.nextPreset()
	if !found {
		next = s.lessons()[0]
		s.stage.Notice = words.Say("notice.first-lesson")
	}
	s.openPreset(next)
}

// openText opens pasted or generated code. It keeps the runtimes unless the code needs another kind.
func (s *shelf) openText(stem, text string) {
	name := stem
	for n := 2; slices.ContainsFunc(s.programs, func(p *stage.Program) bool { return p.Name() == name }); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	program, err := source.FromBytes(name, []byte(text))
	if err != nil {
		s.stage.Notice = words.Failure(err)
		return
	}
	p := stage.NewProgram(program)
	chosen, because := scheduler.ChooseRuntime(p.Program())
	if !s.stage.Saved() && (scheduler.IsPortable(p.Program()) ||
		!slices.ContainsFunc(s.stage.Sides, func(r *stage.Run) bool { return r.Trace.Runtime.Browser != chosen.Browser })) {
		s.open(p, s.stage.Runtimes())
		return
	}
	s.open(p, []string{chosen.Name})
	s.stage.Because = because
}

// browse lists the person's programs, and then the courses.
func (s *shelf) browse() {
	s.stage.Program.Runtimes = s.stage.Runtimes()
	var entries []dialog.Entry
	for _, p := range s.programs {
		if p.Lesson() != nil {
			continue
		}
		title := p.Name()
		if p.Unsaved() {
			title += " " + words.Say("screen.edited")
		}
		entries = append(entries, dialog.Entry{
			Chapter: words.Say("dialog.your-programs"), Title: title, Name: p.Name(), About: against(p.Runtimes), Source: p.Text(),
			Open: func() {
				s.open(p, p.Runtimes)
				s.followDisk()
			},
		})
	}
	for _, p := range s.lessons() {
		entries = append(entries, dialog.Entry{
			Chapter: p.Chapter, Title: p.Title, Name: p.File, Question: p.Question, About: against(p.Runtimes), Source: p.Source,
			Open: func() { s.openPreset(p) },
		})
	}
	s.screens.OpenPicker(words.Say("dialog.presets"), entries, s.stage.Program.Name())
}

// against names one runtime or two.
func against(names []string) string {
	first, _ := scheduler.FindRuntime(names[0])
	if len(names) == 1 {
		return first.Title
	}
	second, _ := scheduler.FindRuntime(names[1])
	return words.Say("dialog.against", words.S(first.Title), words.S(second.Title))
}
