package view

import (
	"strings"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/tui/canvas"
)

// Paragraph is text in one style, but for the callbacks that it names.
type Paragraph struct {
	words.Sentence
	Style    canvas.Style
	optional bool // it is left out where it does not fit whole
}

// Prose makes a paragraph that names no callback.
func Prose(text string, style canvas.Style) Paragraph {
	return Paragraph{Sentence: words.Sentence{Text: plain.Line(text, plain.MaxLine)}, Style: style}
}

// Piece is a stretch of text in one style.
type Piece struct {
	Text  string
	Style canvas.Style
}

// Line is one row of text.
type Line []Piece

// Draw draws the line from column x of an area's first row, and gives the column after it.
func (l Line) Draw(row canvas.Area, x int) int {
	for _, piece := range l {
		x = row.Text(x, 0, piece.Text, piece.Style)
	}
	return x
}

// String is the line without its styles.
func (l Line) String() string {
	var text strings.Builder
	for _, piece := range l {
		text.WriteString(piece.Text)
	}
	return text.String()
}

// cut gives the part of a line between two bytes.
func (l Line) cut(from, to int) (part Line) {
	for _, piece := range l {
		if start, end := max(from, 0), min(to, len(piece.Text)); start < end {
			part = append(part, Piece{piece.Text[start:end], piece.Style})
		}
		from, to = from-len(piece.Text), to-len(piece.Text)
	}
	return part
}

// line gives the paragraph unbroken, with each mark in its callback's colour.
func (p Paragraph) line() (line Line) {
	done := 0
	for _, mention := range p.Marks {
		line = append(line, Piece{p.Text[done:mention.Start], p.Style}, Piece{p.Text[mention.Start:mention.End], markStyle(mention.Mark)})
		done = mention.End
	}
	return append(line, Piece{p.Text[done:], p.Style})
}

// Wrap runs paragraphs together, and breaks them into lines that fit an area.
func Wrap(area canvas.Area, paragraphs ...Paragraph) (lines []Line) {
	var whole Line
	for n, p := range paragraphs {
		if n > 0 {
			whole = append(whole, Piece{Text: canvas.Gap(paragraphs[n-1].Text, p.Text)})
		}
		whole = append(whole, p.line()...)
	}
	text, start := whole.String(), 0
	for _, line := range area.Wrap(text) {
		start += max(strings.Index(text[start:], line), 0)
		end := min(start+len(line), len(text))
		lines, start = append(lines, whole.cut(start, end)), end
	}
	return lines
}

// fitProse gives each paragraph its own rows if there is room, and otherwise runs them together. The
// result may still be too long. It reports whether it has every paragraph.
func fitProse(area canvas.Area, rows int, paragraphs []Paragraph) (lines []Line, whole bool) {
	for _, p := range paragraphs {
		lines = append(lines, Wrap(area, p)...)
	}
	if len(lines) > rows {
		lines = Wrap(area, paragraphs...)
	}
	if last := len(paragraphs) - 1; len(lines) > rows && last > 0 && paragraphs[last].optional {
		lines, _ = fitProse(area, rows, paragraphs[:last])
		return lines, false
	}
	return lines, true
}

// shorten keeps some lines. If there were more, the last runs on, so that it is drawn with an ellipsis.
func shorten(lines []Line, rows int) []Line {
	if len(lines) <= rows || rows <= 0 {
		return lines[:min(len(lines), max(rows, 0))]
	}
	gap := Piece{Text: canvas.Gap(lines[rows-1].String(), lines[rows].String())}
	lines[rows-1] = append(append(lines[rows-1], gap), lines[rows]...)
	return lines[:rows]
}

// DrawLines draws as many lines as fit.
func DrawLines(area canvas.Area, lines []Line) {
	for y, line := range lines[:min(len(lines), area.H)] {
		line.Draw(area.Row(y), 0)
	}
}

// Bounded keeps no more of a text than a screen can show, before it is joined to more.
func Bounded(text string) string {
	const mostBytes = 4000
	return text[:min(len(text), mostBytes)]
}
