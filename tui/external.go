package tui

import (
	"os"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/tui/document"
)

// editOutside hands the terminal to the person's own editor. That gets the program's file, or a
// copy if there is no file or it would lack unsaved edits.
func (a *app) editOutside() {
	p := a.program
	path, isCopy := p.Path(), p.Path() == "" || p.Unsaved()
	if isCopy {
		var err error
		if path, err = p.WriteCopy(os.TempDir()); err != nil {
			a.notice = err.Error()
			return
		}
	}
	a.player.playing = false
	a.command(tea.ExecProcess(document.EditorCommand(path, a.mainFileSpot().Line+1), func(failure error) tea.Msg {
		return report(func() {
			if isCopy {
				a.takeCopy(path)
			} else {
				a.followDisk()
			}
			if failure != nil {
				a.notice = "The editor failed (" + failure.Error() + "). Check $VISUAL and $EDITOR."
			}
		})
	}))
}

func (a *app) takeCopy(path string) {
	var err error
	a.change(func() { err = a.program.ReadCopy(path) })
	if err != nil {
		a.remark = "The edits stay in " + path + ": " + err.Error()
		return
	}
	_ = os.Remove(path)
	a.runEdits()
}
