package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/tui/dialog"
)

// accept puts input in line. A key that stops or quits goes ahead, and drops the keys that wait.
func (a *app) accept(msg tea.Msg) {
	pressed := ""
	if key, isKey := msg.(tea.KeyPressMsg); isKey {
		pressed = key.String()
	}
	hidden := a.width > 0 && a.tooSmall()
	_, typing := a.screens.Front().(dialog.Typist)
	switch {
	case pressed == "ctrl+c", pressed == "q" && hidden:
		a.waiting = nil
		a.shelf.quitNow()
		return
	case hidden:
		return
	case (pressed == "esc" || pressed == "q") && a.stage.Job.Running() && !typing:
		// What follows a key that opens a text is typing, this key too, and none of that may be lost.
		text := slices.IndexFunc(a.waiting, a.keys.opensText)
		if text < 0 {
			text = len(a.waiting)
		}
		a.waiting = a.waiting[text:]
		a.stage.Job.Stop()
	}
	a.waiting = append(a.waiting, msg)
}

// takeInput acts on input in the order it came. Each key sees the result of the one before, so it
// waits for a job, and stops one that is taking long.
func (a *app) takeInput() {
	for len(a.waiting) > 0 && !a.stage.Job.Running() {
		msg := a.waiting[0]
		a.waiting = a.waiting[1:]
		a.player.land()
		switch msg := msg.(type) {
		case tea.KeyPressMsg:
			a.press(msg)
		case tea.PasteMsg:
			a.paste(msg.Content)
		case tea.MouseMsg:
			a.point(msg)
		}
		if !a.stage.Job.Running() || a.screens.Front() != nil { // else its report arranges
			a.arrange()
		}
	}
	if len(a.waiting) > 0 {
		a.stage.Job.Hurry()
	}
}

// press does what a key means on the screen in front. Where text is typed, letters are text.
func (a *app) press(pressed tea.KeyPressMsg) {
	a.stage.Notice = ""
	front, scopes := a.screens.Front(), []dialog.Scope{dialog.InPanes}
	if field, typing := front.(dialog.Typist); typing && pressed.Text != "" {
		field.Buffer().Type(pressed.Text)
		return
	}
	if menu, open := front.(*dialog.Menu); open && menu.Shortcut(pressed.String()) {
		return
	}
	if front != nil {
		scopes = front.Scopes()
	}
	switch b, direction := a.keys.find(pressed, scopes); {
	case b == nil:
	case b.traits&needsRun != 0 && a.stage.Saved():
		a.stage.Notice = words.Say("notice.saved-trace")
	default:
		b.do(direction)
	}
}

// paste puts text in the editor or a field that can hold it, and otherwise opens it as a program.
func (a *app) paste(text string) {
	a.stage.Notice, text = "", plain.UnixLines(text)
	_, editing := a.screens.Front().(*dialog.Editor)
	if field, typing := a.screens.Front().(dialog.Typist); editing || typing && !strings.Contains(text, "\n") {
		field.Buffer().Insert(text)
	} else if strings.TrimSpace(text) != "" {
		a.shelf.openText("pasted", text)
	}
}

func (a *app) point(event tea.MouseMsg) {
	mouse := dialog.Mouse{X: event.Mouse().X, Y: event.Mouse().Y}
	_, mouse.Dragging = event.(tea.MouseMotionMsg)
	switch event.Mouse().Button {
	case tea.MouseWheelDown:
		mouse.Wheel = 1
	case tea.MouseWheelUp:
		mouse.Wheel = -1
	case tea.MouseLeft:
		a.stage.Notice = ""
	default:
		return
	}
	if front := a.screens.Front(); front != nil {
		front.Point(mouse)
	} else {
		a.panes.point(mouse)
	}
}
