package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/editor"
)

func newKeyTable(a *app) keyTable {
	s, panes, ask, shelf := a.stage, a.panes, a.questions, a.shelf
	byHand := func(move func(int)) func(int) {
		return func(direction int) {
			a.player.pause()
			move(direction)
		}
	}
	return keyTable{
		{"move", dialog.InPanes, []binding{
			both("step", "right l", "left h", byHand(s.StepBy)),
			both("callback", "]", "[", s.SeekCallback),
			both("phase", "}", "{", s.SeekPhase),
			both("output", ".", ",", s.SeekOutput),
			both("edge", "G end", "g home", byHand(s.SeekEdge)),
			one("go-to", ":", ask.askForStep).with(takesInput),
			one("play", "space", a.player.toggle),
			both("speed", "+ =", "-", a.player.changeSpeed),
		}},
		{"ask", dialog.InPanes, []binding{
			one("why", "w enter", ask.openWhy),
			one("explain", "i", ask.openExplanation),
			one("difference", "d", s.SeekDifference),
			one("order", "o", s.NextOrder).with(needsRun),
			one("two-orders", "O", s.CompareOrders).with(needsRun),
			one("note", "!", s.SeekNote),
			one("quiz", "z", ask.openQuiz).with(needsRun),
			one("tour", "T", panes.tourOn),
		}},
		{"program", dialog.InPanes, []binding{
			one("presets", "p", shelf.browse).with(takesInput),
			one("next-lesson", "P", shelf.nextLesson),
			one("edit", "e", shelf.edit).with(needsRun | takesInput),
			one("edit-outside", "E", func() { a.player.pause(); shelf.editOutside() }).with(needsRun),
			one("save", "ctrl+s", shelf.save).with(needsRun | takesInput),
			one("reload", "R", shelf.reload),
			one("copy", "y", s.CopyMarkdown),
			one("export", "X", exporter{s, &a.screens}.ask).with(takesInput),
			one("suspend", "ctrl+z", func() { a.pool.Command(tea.Suspend) }),
			one("help", "?", func() { openHelp(&a.screens, a.keys) }),
			one("quit", "q", shelf.quit),
		}},
		{"debug", dialog.InPanes, []binding{
			one("breakpoint", "b", func() { s.ToggleBreakpoint(panes.layout.Spot()) }),
			both("continue", "c", "C", s.Continue),
			both("step-over", ">", "<", s.StepOver),
			both("own-code", "u", "U", s.SeekOwnCode),
			one("files", "F", panes.openFiles).with(takesInput),
			one("search", "/", panes.askForSearch).with(takesInput),
			both("match", "n", "N", panes.search),
			one("click", "x", ask.openClicks).with(needsRun),
		}},
		{"look", dialog.InPanes, []binding{
			both("focus", "tab", "shift+tab", panes.cycleFocus),
			both("select", "j down", "k up", panes.moveChoice),
			both("page", "pgdown", "pgup", panes.page),
			one("zoom", "f", panes.toggleZoom),
			one("split", "s", s.ToggleSplit).with(needsRun),
			one("runtime", "r", a.openRuntimesOrProcesses).with(takesInput),
			one("inspect", "v", panes.cycleInspector).with(needsRun),
			one("timeline", "t", panes.toggleTimeline),
			both("slide", "L", "H", s.Slide),
			one("mouse", "m", a.toggleMouse),
			one("language", "Z", a.nextLanguage),
		}},
		{"anywhere", dialog.Anywhere, []binding{one("back", "esc", a.back), one("interrupt", "ctrl+c", shelf.quitNow)}},
		{"list", dialog.InList, listKeys(a)},
		{"quiz", dialog.InQuiz, []binding{
			one("take-back", "backspace", on(a, (*dialog.Quiz).TakeBack)),
			one("next-question", "n", ask.nextQuestion),
		}},
		{"editor", dialog.InEditor, editorKeys(a)},
		{"prompt", dialog.InPrompt, []binding{one("accept", "enter", on(a, (*dialog.Prompt).Accept))}},
		{"text", dialog.InText, textKeys(a)},
	}
}

// on makes an action of a method of the screen that the binding's scope belongs to.
func on[S any](a *app, method func(S)) func() {
	return func() { method(a.screens.Front().(S)) }
}

func listKeys(a *app) []binding {
	const page = 10
	move := func(rows int) func(int) {
		return func(direction int) { a.screens.Front().(dialog.Chooser).Move(direction * rows) }
	}
	return []binding{
		both("list-move", "down j", "up k", move(1)),
		both("list-page", "pgdown", "pgup", move(page)),
		one("choose", "enter space", on(a, dialog.Chooser.Choose)),
		one("other-side", "tab", func() {
			if menu, open := a.screens.Front().(*dialog.Menu); open && menu.OtherSide != nil {
				menu.OtherSide()
			}
		}),
		one("language", "Z", a.nextLanguage),
		one("close", "q ?", a.back),
	}
}

// typing makes actions on the text that is being typed.
type typing struct{ screens *dialog.Stack }

func (t typing) edit(do func(*editor.Buffer)) func() {
	return func() { do(t.screens.Front().(dialog.Typist).Buffer()) }
}

func (t typing) along(do func(*editor.Buffer, editor.Motion), forward, backward editor.Motion) func(int) {
	return func(direction int) {
		motion := forward
		if direction == model.Backward {
			motion = backward
		}
		do(t.screens.Front().(dialog.Typist).Buffer(), motion)
	}
}

var move, extend, erase = (*editor.Buffer).Move, (*editor.Buffer).Select, (*editor.Buffer).Delete

func editorKeys(a *app) []binding {
	const page = 20
	t := typing{&a.screens}
	return []binding{
		one("save", "ctrl+s", a.shelf.save),
		one("new-line", "enter", t.edit((*editor.Buffer).Break)),
		one("indent", "tab", t.edit((*editor.Buffer).Indent)),
		both("line", "down", "up", t.along(move, editor.Down(1), editor.Down(-1))),
		both("text-page", "pgdown", "pgup", t.along(move, editor.Down(page), editor.Down(-page))),
		both("edge", "ctrl+end", "ctrl+home", t.along(move, editor.End, editor.To(editor.Position{}))),
		both("select-lines", "shift+down", "shift+up", t.along(extend, editor.Down(1), editor.Down(-1))),
		one("cut", "ctrl+x", on(a, (*dialog.Editor).Cut)),
		one("put-back", "ctrl+v", on(a, (*dialog.Editor).PutBack)),
	}
}

func textKeys(a *app) []binding {
	t := typing{&a.screens}
	return []binding{
		both("character", "right", "left", t.along(move, editor.Right, editor.Left)),
		both("word", "ctrl+right alt+f", "ctrl+left alt+b", t.along(move, editor.WordRight, editor.WordLeft)),
		both("line-edge", "end ctrl+e", "home", t.along(move, editor.LineEnd, editor.LineStart)),
		both("select-text", "shift+right", "shift+left", t.along(extend, editor.Right, editor.Left)),
		one("select-all", "ctrl+a", t.edit((*editor.Buffer).SelectAll)),
		both("delete", "delete", "backspace ctrl+h", t.along(erase, editor.Right, editor.Left)),
		both("delete-word", "alt+d", "ctrl+w", t.along(erase, editor.WordRight, editor.WordLeft)),
		both("delete-line", "ctrl+k", "ctrl+u", t.along(erase, editor.RestOfLine, editor.LineStart)),
		one("undo", "ctrl+z", t.edit((*editor.Buffer).Undo)),
		one("redo", "ctrl+y", t.edit((*editor.Buffer).Redo)),
	}
}
