package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/view"
)

// popup is a box over a faded screen, as tall as its content needs.
type popup struct {
	overlay
	title     model.Fact
	body, box canvas.Area
}

func (p *popup) width(body canvas.Area) canvas.Area {
	const widest = 110
	return body.Sub(0, 0, min(body.W-2, widest)-4, 1)
}

func (p *popup) fit(body canvas.Area, rows int) (inside canvas.Area) {
	p.body, p.box = body, body.Centre(p.width(body).W+4, min(rows+2, body.H))
	return view.Inside(p.box)
}

func (p *popup) draw() {
	p.body.Fade(view.Faint)
	p.box.Clear()
	view.DrawFrame(p.box, words.Of(p.title), view.Accent.Bold(), view.Accent.Plain())
}

func (p *popup) isDismissedBy(m Mouse) bool { return m.Clicks(p.body) && !m.Clicks(p.box) }

// Menu is a dialog with a few options. Choosing one closes it.
type Menu struct {
	// Verb is the id of the message that says what enter does.
	Verb string
	// OtherSide, if set, turns the menu to the other side of the split view.
	OtherSide func()

	popup
	options
	stack     *Stack
	intro     model.Arg
	introArea canvas.Area
}

// OpenMenu opens a menu, with the first option from selected on selected.
func (s *Stack) OpenMenu(title model.Fact, intro model.Arg, all []Option, selected int) *Menu {
	m := &Menu{Verb: "hint.choose", popup: popup{title: title}, stack: s, intro: intro}
	m.set(all, selected)
	s.Open(m)
	return m
}

// Scopes implements Screen.
func (m *Menu) Scopes() []Scope { return []Scope{InList} }

// Hints implements Screen.
func (m *Menu) Hints() []Hint {
	hints := []Hint{{"list-move", "hint.move"}, {"choose", m.Verb}, {"back", "hint.close"}}
	if m.OtherSide != nil {
		hints = append(hints, Hint{"other-side", "hint.other-side"})
	}
	return hints
}

// Choose implements Chooser.
func (m *Menu) Choose() {
	m.stack.Close()
	if o, found := m.current(); found {
		o.Choose()
	}
}

// Shortcut chooses the option that has a key, if one has.
func (m *Menu) Shortcut(pressed string) bool {
	n := slices.IndexFunc(m.all, func(o Option) bool { return o.Key == pressed })
	if n >= 0 {
		m.selected = n
		m.Choose()
	}
	return n >= 0
}

// Fit implements Screen.
func (m *Menu) Fit(body, _ canvas.Area) {
	m.breakRows(m.width(body), true)
	introRows := min(len(view.Wrap(m.width(body), m.tell(m.intro))), body.H/2)
	inside := m.fit(body, introRows+1+len(m.rows))
	m.introArea = inside.Sub(0, 0, inside.W, introRows)
	m.turnPage(inside.Sub(0, introRows+1, inside.W, inside.H))
}

// Draw implements Screen.
func (m *Menu) Draw() *tea.Cursor {
	m.popup.draw()
	view.DrawLines(m.introArea, view.Wrap(m.introArea, m.tell(m.intro)))
	m.options.draw()
	return nil
}

// Point implements Screen.
func (m *Menu) Point(mouse Mouse) {
	if m.isDismissedBy(mouse) {
		m.stack.Close()
	} else if m.point(mouse) {
		m.Choose()
	}
}
