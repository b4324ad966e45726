package view

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/syntax"
)

// Code is highlighted text, as the source pane, the editor, the quiz and previews show it.
type Code struct {
	Lines       []string
	Highlighter syntax.Highlighter
}

// NewCode makes code of a script, or of a page.
func NewCode(text string, page bool) *Code {
	return &Code{strings.Split(strings.TrimSuffix(text, "\n"), "\n"), syntax.Highlighter{Page: page}}
}

// numberWidth is the room that line numbers take, with the gap after them.
func (c *Code) numberWidth() int { return max(len(strconv.Itoa(len(c.Lines))), 2) + 1 }

// Draw fills an area with numbered lines, from line top on. Lines count from 0.
func (c *Code) Draw(area canvas.Area, top int) {
	for y := range min(area.H, len(c.Lines)-top) {
		c.DrawRow(c.Row(area.Row(y), top+y, 0), Dim.Plain())
	}
}

// CodeRow is the place of a line of code, or of a part of one.
type CodeRow struct {
	Line   int
	Area   canvas.Area // of its text
	number canvas.Area
	text   string // what is shown
	skip   int    // bytes before that
	isRest bool   // the row above has the start of the line
}

// Row places line n, scrolled sideways if that is needed to show byte focus.
func (c *Code) Row(row canvas.Area, n, focus int) CodeRow {
	const context = 12 // columns to keep after the focus
	number, area := row.CutColumns(c.numberWidth())
	line, skip := c.Lines[n], 0
	if area.Width(line[:focus]) > area.W-context && area.Width(line) >= area.W {
		for skip = max(0, focus-area.W/3); skip > 0 && !utf8.RuneStart(line[skip]); {
			skip--
		}
	}
	return CodeRow{Line: n, Area: area, number: number, text: line[skip:], skip: skip}
}

// wrappedRows places every line, with further rows for a long one. They all lie in row 0 of the area.
// It gives nil if that would take more than limit rows.
func (c *Code) wrappedRows(area canvas.Area, limit int) (rows []CodeRow) {
	const hang = 4
	number, text := area.Row(0).CutColumns(c.numberWidth())
	for n, line := range c.Lines[:min(len(c.Lines), limit+1)] {
		place, indent := text, min(text.Width(line[:len(line)-len(strings.TrimLeft(line, " \t"))])+hang, text.W/2)
		for from := 0; ; place = text.Sub(indent, 0, text.W, 1) {
			to := from + place.Offset(line[from:], place.W)
			if len(rows) == limit || to == from && from < len(line) {
				return nil
			}
			for _, after := range []string{" ", "("} {
				if cut := strings.LastIndex(line[from:to], after); to < len(line) && cut > (to-from)/4 {
					to = from + cut + 1
					break
				}
			}
			rows = append(rows, CodeRow{n, place, number, line[from:to], from, from > 0})
			if from = to; from == len(line) {
				break
			}
		}
	}
	return rows
}

// DrawRow draws a row with its line's number.
func (c *Code) DrawRow(r CodeRow, numberStyle canvas.Style) {
	if !r.isRest {
		r.number.Right(0, strconv.Itoa(r.Line+1)+" ", numberStyle)
		if r.skip > 0 {
			r.number.Set(r.number.W-1, 0, '…', Dim.Plain())
		}
	}
	x, start := 0, 0
	for _, token := range c.Highlighter.Line(c.Lines, r.Line) {
		if end := min(token.End-r.skip, len(r.text)); end > start && x <= r.Area.W {
			x, start = r.Area.Text(x, 0, r.text[start:end], tokenColors[token.Kind].Plain()), end
		}
	}
}

// Column gives where a byte of the line is in the row's area.
func (r CodeRow) Column(offset int) int {
	return r.Area.Width(r.text[:min(max(offset-r.skip, 0), len(r.text))])
}

// Offset gives the byte of the line that is in a column of the row's area.
func (r CodeRow) Offset(x int) int { return r.skip + r.Area.Offset(r.text, x) }

// Span gives the cells between two bytes of the line.
func (r CodeRow) Span(from, to int) canvas.Area {
	x := r.Column(from)
	return r.Area.Sub(x, 0, r.Column(to)-x, 1)
}
