package stage

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/document"
)

// Program is a document and what the person has done with it.
type Program struct {
	*document.Document
	Preset      *presets.Preset // nil for the person's own
	Breakpoints []scheduler.Breakpoint
	Runtimes    []string // that it was last on show with

	place place // in its last run that loaded
}

// NewProgram makes a program that has no edits.
func NewProgram(p *scheduler.Program) *Program { return &Program{Document: document.New(p)} }

// NewLesson is NewProgram for a preset, or a lesson of the person's own course.
func NewLesson(p *scheduler.Program, lesson presets.Preset) *Program {
	if lesson.Plain {
		return &Program{Document: document.New(p), Preset: &lesson}
	}
	return &Program{Document: document.NewCopy(p), Preset: &lesson}
}

// Lesson gives the preset, as long as the program is still the one that its lesson is about.
func (p *Program) Lesson() *presets.Preset {
	if p.Unsaved() {
		return nil
	}
	return p.Preset
}

// Change alters the text, and keeps each breakpoint on its line when lines come or go above it.
func (p *Program) Change(alter func()) {
	before := p.Text()
	alter()
	if len(p.Breakpoints) == 0 {
		return
	}
	old, now := strings.Split(before, "\n"), strings.Split(p.Text(), "\n")
	var moved []scheduler.Breakpoint
	for _, point := range p.Breakpoints {
		if line := int(point.Line) - 1; point.File == 0 && line < len(old) {
			point.Line = int32(sameLine(old, now, line) + 1)
		}
		if !slices.Contains(moved, point) {
			moved = append(moved, point)
		}
	}
	p.Breakpoints = moved
}
