package view

import (
	"charm.land/lipgloss/v2"

	"github.com/evtui/evtui/tui/canvas"
)

// frame is the border of a group of panes, with its heading.
type frame struct {
	title, aside string
	fullAside    string // in place of the aside, in a wide frame
	titleStyle   canvas.Style
	asideStyle   canvas.Style
	border       canvas.Style
	heavy        bool // its top line is, to light it up where there is no colour
	below, above bool // it shares its top with the frame above, and its bottom with the one below
}

func (f frame) draw(area canvas.Area) {
	border := lipgloss.RoundedBorder()
	part := func(x, y, w, h int, symbol string) { area.Sub(x, y, w, h).Fill([]rune(symbol)[0], f.border) }
	right, bottom := area.W-1, area.H-1
	part(0, 0, 1, area.H, border.Left)
	part(right, 0, 1, area.H, border.Right)
	if !f.above {
		part(0, bottom, area.W, 1, border.Bottom)
		part(0, bottom, 1, 1, border.BottomLeft)
		part(right, bottom, 1, 1, border.BottomRight)
	}
	if f.below {
		border.TopLeft, border.TopRight = border.MiddleLeft, border.MiddleRight
	}
	part(0, 0, 1, 1, border.TopLeft)
	part(right, 0, 1, 1, border.TopRight)
	f.drawHeading(area.Inset(1, 0).Row(0))
}

// drawHeading draws a rule with the title on its left, and the aside on its right if that fits.
func (f frame) drawHeading(row canvas.Area) {
	rule := '─'
	if f.heavy {
		rule = '━'
	}
	row.Fill(rule, f.border)
	x := 0
	if f.title != "" {
		x = row.Text(row.Text(row.Text(0, 0, " ", PlainText), 0, f.title, f.titleStyle), 0, " ", PlainText)
	}
	const roomy = 46
	if f.fullAside != "" && row.W >= roomy {
		f.aside = f.fullAside
	}
	if f.aside != "" && x+row.Width(f.aside)+2 <= row.W {
		row.Right(0, " "+f.aside+" ", f.asideStyle)
	}
}

// DrawFrame draws a box with a title. Inside gives what is within it.
func DrawFrame(area canvas.Area, title string, titleStyle, border canvas.Style) {
	frame{title: title, titleStyle: titleStyle, border: border}.draw(area)
}

// Inside is the area within a box, clear of its sides.
func Inside(box canvas.Area) canvas.Area { return box.Inset(2, 1) }

// KeepEnd shortens text from its start.
func KeepEnd(area canvas.Area, text string, width int) string {
	if area.Width(text) <= width {
		return text
	}
	runes := []rune(text)
	runes = runes[max(0, len(runes)-max(width, 0)):]
	for len(runes) > 0 && area.Width(string(runes)) >= width {
		runes = runes[1:]
	}
	return "…" + string(runes)
}
