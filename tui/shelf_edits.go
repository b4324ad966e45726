package tui

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/document"
	"github.com/evtui/evtui/tui/editor"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/view"
	"github.com/evtui/evtui/tui/work"
)

// editSpot is where in the main file to start editing, and the first line to show.
func (s *shelf) editSpot() (at editor.Position, top int) {
	spot, file := s.panes.layout.Spot(), s.panes.Sources.File(s.stage, 0)
	if spot.File != 0 || spot.Line == 0 {
		return at, 0
	}
	shown, _ := s.panes.layout.Chosen(view.PaneID{})
	line := min(int(spot.Line), len(file.Lines)) - 1
	return editor.Position{Line: line, Byte: file.Offset(line, spot.Col)}, shown.Top
}

// edit opens the editor. Leaving it runs the program again.
func (s *shelf) edit() {
	at, top := s.editSpot()
	s.screens.Open(dialog.NewEditor(s.stage.Program.Text(), s.stage.Program.Program().IsPage(), at, top, func(box canvas.Area) {
		s.panes.layout.DrawOutput(box, words.Say("dialog.output", words.S(s.stage.Run().Trace.Runtime.Title)))
	}))
}

// takeEdits brings the document up to date with the editor, if that is open.
func (s *shelf) takeEdits() {
	if e, p := s.screens.Editor(), s.stage.Program; e != nil && e.Changed {
		p.Change(func() { p.SetText(e.Buffer().Text()) })
		e.Changed = false
	}
}

// editOutside hands the terminal to the person's own editor. That gets the program's file, or a
// copy if there is no file or it would lack unsaved edits.
func (s *shelf) editOutside() {
	p := s.stage.Program
	path, isCopy := p.Path(), p.Path() == "" || p.Unsaved()
	if isCopy {
		var err error
		if path, err = p.WriteCopy(os.TempDir()); err != nil {
			s.stage.Notice = words.Failure(err)
			return
		}
	}
	at, _ := s.editSpot()
	s.pool.Command(tea.ExecProcess(document.EditorCommand(path, at.Line+1), func(failure error) tea.Msg {
		return work.Report(func() {
			if isCopy {
				s.takeCopy(path)
			} else {
				s.followDisk()
			}
			if failure != nil {
				s.fail("notice.editor-failed", failure)
			}
		})
	}))
}

func (s *shelf) fail(id string, err error) {
	s.stage.Notice = words.Say(id, faultOf(err))
}

// faultOf says what to do about a file that is in the way.
func faultOf(err error) model.Fact {
	if taken, is := errors.AsType[*fs.PathError](err); is && errors.Is(err, fs.ErrExist) {
		return model.NewFact("notice.name-taken", words.S(filepath.Base(taken.Path)))
	}
	return model.FactOf(err)
}

func (s *shelf) takeCopy(path string) {
	var err error
	s.stage.Program.Change(func() { err = s.stage.Program.ReadCopy(path) })
	if err != nil {
		s.stage.Remark = words.Say("notice.edits-stay", words.S(path), model.FactOf(err))
		return
	}
	_ = os.Remove(path)
	s.stage.RunEdits()
}

// watch follows a file, if there is one, in place of the last.
func (s *shelf) watch(path string) {
	if s.unwatch != nil {
		s.unwatch()
	}
	if path == "" {
		return
	}
	var ctx context.Context
	ctx, s.unwatch = context.WithCancel(s.life)
	if watcher, err := document.Watch(ctx, path); err != nil {
		s.fail("notice.unwatched", err)
	} else {
		s.awaitChange(watcher)
	}
}

func (s *shelf) awaitChange(watcher *document.Watcher) {
	s.pool.Command(func() tea.Msg {
		if !watcher.Wait() {
			return nil
		}
		return work.Report(func() {
			s.followDisk()
			s.awaitChange(watcher)
		})
	})
}

// followDisk reloads a file that was saved elsewhere, unless that would replace edits.
func (s *shelf) followDisk() {
	p := s.stage.Program
	if p.Path() == "" {
		return
	}
	s.takeEdits()
	switch disk, err := p.ReadDisk(); {
	case err != nil:
		s.fail("notice.cannot-reload", err)
	case disk == nil:
	case p.Unsaved() && disk.Text() != p.Text():
		s.stage.Notice = words.Say("notice.changed-on-disk")
	default:
		s.load(disk)
	}
}

// reload reads the file and its imports afresh. Edits move to the shelf, as a program of their own.
func (s *shelf) reload() {
	p := s.stage.Program
	if p.Path() == "" {
		s.stage.Notice = words.Say("notice.no-file")
		return
	}
	disk, err := p.Reopen()
	if err != nil {
		s.fail("notice.cannot-reload", err)
		return
	}
	edited := &stage.Program{Document: p.Document, Runtimes: s.stage.Runtimes()}
	if s.load(disk); edited.Unsaved() {
		s.programs = append(s.programs, edited)
		s.stage.Notice = words.Say("notice.reloaded-edits")
	}
}

func (s *shelf) load(disk *document.Document) {
	p := s.stage.Program
	p.Change(func() { p.Document = disk })
	if e := s.screens.Editor(); e != nil {
		e.Load(p.Text(), e.Buffer().Cursor())
	} else if _, typing := s.screens.Front().(dialog.Typist); !typing {
		s.screens.CloseAll() // they are about the old run
	}
	s.stage.RunEdits()
	s.stage.Notice = words.Say("notice.reloaded")
}
