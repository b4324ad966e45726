// Package dialog holds the screens that stand in front of the panes. Each owns its state, and acts
// on the rest of evtui only through the functions that it is given.
package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/editor"
)

// Scope is where a group of keys applies.
type Scope uint8

// The scopes.
const (
	InPanes Scope = iota
	InList
	InQuiz
	InEditor
	InPrompt
	InText
	Anywhere
)

// Hint is a reminder in the footer: the id of an action in the key table, and of a message for it.
type Hint struct{ Action, Message string }

// Mouse is a click, a drag or a turn of the wheel, in a cell.
type Mouse struct {
	X, Y     int
	Wheel    int // 1 down, -1 up
	Dragging bool
}

// Clicks reports whether the button went down in an area.
func (m Mouse) Clicks(area canvas.Area) bool {
	return m.Wheel == 0 && !m.Dragging && area.Contains(m.X, m.Y)
}

// A Screen takes the keys, and the place of the panes or a part of it.
type Screen interface {
	// Fit lays the screen out, and scrolls it as needed. It comes before Draw and Point.
	Fit(body, footer canvas.Area)
	// Draw changes nothing. It gives the terminal's cursor, or nil.
	Draw() *tea.Cursor
	Point(Mouse)
	Scopes() []Scope
	Hints() []Hint
}

// A Chooser is a screen with a list to move through.
type Chooser interface {
	Move(by int)
	Choose()
}

// A Typist is a screen with text to type in.
type Typist interface{ Buffer() *editor.Buffer }

// overlay marks a screen that lets what is behind it show.
type overlay struct{}

func (overlay) isOverlay() {}

// Stack is the open screens, from back to front.
type Stack struct{ screens []Screen }

// Open puts a screen in front.
func (s *Stack) Open(screen Screen) { s.screens = append(s.screens, screen) }

// Close closes the screen in front.
func (s *Stack) Close() { s.screens = s.screens[:max(len(s.screens)-1, 0)] }

// CloseAll leaves only the panes.
func (s *Stack) CloseAll() { s.screens = nil }

// Front is the screen that takes the keys, or nil.
func (s *Stack) Front() Screen {
	if len(s.screens) == 0 {
		return nil
	}
	return s.screens[len(s.screens)-1]
}

// Editor gives the editor, if it is open, even behind another screen.
func (s *Stack) Editor() *Editor {
	for _, screen := range s.screens {
		if e, editing := screen.(*Editor); editing {
			return e
		}
	}
	return nil
}

// Visible lists the screens to draw, and reports whether the panes show behind them.
func (s *Stack) Visible() (screens []Screen, panes bool) {
	for n, screen := range slices.Backward(s.screens) {
		if _, seeThrough := screen.(interface{ isOverlay() }); !seeThrough {
			return s.screens[n:], false
		}
	}
	return s.screens, true
}

// cursorAt is the terminal's own cursor. It does not blink, so an idle screen stays idle.
func cursorAt(area canvas.Area, x int) *tea.Cursor {
	return &tea.Cursor{Position: tea.Position{X: area.X + min(x, area.W-1), Y: area.Y}, Shape: tea.CursorBar}
}
