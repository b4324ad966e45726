package tui

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/document"
	"github.com/evtui/evtui/tui/stage"
)

func (s *shelf) save() { s.saveThen(func() {}) }

// saveThen writes the current program, and calls then if it did. It asks for a name if there is
// none, and asks before it overwrites changes made elsewhere.
func (s *shelf) saveThen(then func()) {
	s.takeEdits()
	p := s.stage.Program
	finish := func(err error) {
		if err != nil {
			s.fail("notice.not-saved", err)
			return
		}
		p.Preset = nil
		s.adopt(p)
		s.stage.RunEdits()
		s.stage.Notice = words.Say("notice.saved", words.S(p.Name()))
		then()
	}
	if p.Path() == "" {
		s.screens.OpenPrompt(words.Say("dialog.save-as"), p.FileName(), func(name string) { finish(p.SaveAs(name)) })
		return
	}
	if err := p.Save(); !errors.Is(err, document.ErrChangedOnDisk) {
		finish(err)
		return
	}
	s.screens.OpenMenu(model.NewFact("dialog.save"), model.NewFact("dialog.conflict", words.S(p.Name())), []dialog.Option{
		goBack(),
		{Key: "o", Label: model.NewFact("dialog.overwrite"), Choose: func() { finish(p.Overwrite()) }},
		{Key: "r", Label: model.NewFact("dialog.load"), Choose: s.reload},
	}, 0)
}

func goBack() dialog.Option {
	return dialog.Option{Key: "esc", Label: model.NewFact("dialog.go-back"), Choose: func() {}}
}

func (s *shelf) unsaved() []*stage.Program {
	s.takeEdits()
	return slices.DeleteFunc(slices.Clone(s.programs), func(p *stage.Program) bool { return !p.Unsaved() })
}

// quit asks what to do with unsaved edits, if there are any.
func (s *shelf) quit() {
	var names []model.Arg
	for _, p := range s.unsaved() {
		names = append(names, words.S(p.Name()))
	}
	if len(names) == 0 {
		s.quitNow()
		return
	}
	options := []dialog.Option{{Key: "q", Label: model.NewFact("dialog.quit-draft"), Choose: s.quitNow}}
	if p := s.stage.Program; p.Unsaved() {
		options = append(options, dialog.Option{Key: "s", Label: model.NewFact("dialog.quit-save", words.S(p.Name())), Choose: func() { s.saveThen(s.quit) }})
	}
	discard := dialog.Option{Key: "D", Label: model.NewFact("dialog.quit-discard"), Choose: func() {
		s.programs = nil
		s.quitNow()
	}}
	s.screens.OpenMenu(model.NewFact("dialog.quit"), model.NewFact("dialog.unsaved", words.List(names...)), append(options, discard, goBack()), 0)
}

func (s *shelf) quitNow() { s.pool.Command(tea.Quit) }

// keepDrafts writes each program with unsaved edits to a file of its own, and says where.
func (s *shelf) keepDrafts(messages io.Writer) (failures error) {
	for _, p := range s.unsaved() {
		path, err := writeDraft(p)
		if err != nil {
			fmt.Fprintln(messages, plain.Text(p.Text()))
			failures = errors.Join(failures, words.Error("notice.no-draft", words.S(err.Error())))
			continue
		}
		fmt.Fprintln(messages, words.Say("notice.draft", words.S(p.Name()), words.S(path)))
	}
	return failures
}

func writeDraft(p *stage.Program) (path string, err error) {
	folder, err := os.UserConfigDir()
	if err == nil {
		path, err = p.WriteCopy(filepath.Join(folder, "evtui", "drafts"))
	}
	if err != nil {
		return p.WriteCopy(os.TempDir())
	}
	return path, nil
}
