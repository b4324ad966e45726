package dialog

import (
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/view"
)

// Reader is a dialog that is only read: the help, or a step's explanation in full.
type Reader struct {
	popup
	stack    *Stack
	content  func(width canvas.Area) []view.Line
	lines    []view.Line
	language string // of the lines
	inside   canvas.Area
	viewport viewport.Model
}

// OpenReader opens a reader. It asks for its lines again when the window or the language changes.
func (s *Stack) OpenReader(title model.Fact, content func(width canvas.Area) []view.Line) {
	s.Open(&Reader{popup: popup{title: title}, stack: s, content: content, viewport: viewport.New()})
}

// Scopes implements Screen.
func (r *Reader) Scopes() []Scope { return []Scope{InList} }

// Hints implements Screen.
func (r *Reader) Hints() []Hint { return []Hint{{"list-move", "hint.scroll"}, {"back", "hint.close"}} }

// Move implements Chooser.
func (r *Reader) Move(by int) { r.viewport.SetYOffset(r.viewport.YOffset() + by) }

// Choose implements Chooser.
func (r *Reader) Choose() { r.stack.Close() }

// Fit implements Screen.
func (r *Reader) Fit(body, _ canvas.Area) {
	if body == r.body && r.language == words.Language() {
		return
	}
	r.lines, r.language = r.content(r.width(body)), words.Language()
	r.inside = r.fit(body, len(r.lines))
	r.viewport.SetHeight(r.inside.H)
	r.viewport.SetContentLines(make([]string, len(r.lines))) // it scrolls, and the canvas draws
	r.Move(0)
}

// Draw implements Screen.
func (r *Reader) Draw() *tea.Cursor {
	r.draw()
	top := min(r.viewport.YOffset(), len(r.lines))
	view.DrawLines(r.inside, r.lines[top:])
	if below := len(r.lines) - top - r.inside.H; below > 0 {
		r.box.Inset(1, 0).Right(r.box.H-1, " "+words.Count("screen.below", below)+" ", view.Accent.Plain())
	}
	return nil
}

// Point implements Screen.
func (r *Reader) Point(m Mouse) {
	if r.Move(m.Wheel); r.isDismissedBy(m) {
		r.stack.Close()
	}
}
