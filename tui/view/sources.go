package view

import (
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/editor"
	"github.com/evtui/evtui/tui/stage"
)

// Sources is a cache of the files that have been shown. Its zero value is empty.
type Sources struct {
	files map[model.FileID]*SourceFile
}

// SourceFile is a file of the program, as code.
type SourceFile struct {
	*Code
	Name       string
	text       string
	milestones map[int][]int // for each long line, the byte of every milestone-th rune
}

// File gives a file of the run in focus.
func (c *Sources) File(s *stage.Stage, id model.FileID) *SourceFile {
	program := s.Run().Input.Program
	file := model.File{Name: program.Name, Text: program.Text} // known before the run has begun
	for _, side := range s.SidesByFocus() {
		if loaded := s.Sides[side].Trace.File(id); id != 0 && loaded.Name != "" {
			file = loaded
			break
		}
	}
	if known := c.files[id]; known == nil || known.Name != file.Name || known.text != file.Text {
		if c.files == nil {
			c.files = map[model.FileID]*SourceFile{}
		}
		c.files[id] = &SourceFile{NewCode(file.Text, id == 0 && program.IsPage()), file.Name, file.Text, map[int][]int{}}
	}
	return c.files[id]
}

// Offset turns a column of line n, counted in runes from 1, into a byte.
func (f *SourceFile) Offset(n int, column int32) int {
	const milestone = 1024
	line, runes := f.Lines[n], max(int(column)-1, 0)
	if runes < milestone {
		return editor.RuneOffset(line, runes)
	}
	if f.milestones[n] == nil {
		for at := 0; at < len(line); at += editor.RuneOffset(line[at:], milestone) {
			f.milestones[n] = append(f.milestones[n], at)
		}
	}
	if runes/milestone >= len(f.milestones[n]) {
		return len(line)
	}
	start := f.milestones[n][runes/milestone]
	return start + editor.RuneOffset(line[start:], runes%milestone)
}

// covered gives the bytes of line n that a span covers, without the indentation.
func (f *SourceFile) covered(n int, at model.Span) (from, to int) {
	line := f.Lines[n]
	from, to = len(line)-len(strings.TrimLeft(line, " \t")), len(line)
	if n == int(at.Line)-1 && at.EndLine > 0 {
		from = max(from, f.Offset(n, at.Col))
	}
	if n == int(at.EndLine)-1 {
		to = f.Offset(n, at.EndCol)
	}
	return from, max(from, to)
}
