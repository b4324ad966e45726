// Package canvas is a grid of terminal cells that panes draw on.
//
// Every character on the screen passes through [Area.Text], which clips it and makes it inert. So
// no pane can break the layout or reach the terminal, whatever text it is given, and drawing costs
// what is visible rather than what is passed.
package canvas

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Canvas is one frame. Its zero value is empty, and it can be reused from frame to frame.
type Canvas struct {
	// Method is how the terminal measures a cluster of several code points.
	Method ansi.Method

	width, height int
	cells         []cell
	clusters      []string
	out           []byte
}

// cell holds a rune, or covered, or the complement of an index into Canvas.clusters.
type cell struct {
	content rune
	style   Style
}

// covered marks the cells under the rest of a wide character.
const covered = 0

// Window gives the whole canvas at a size. Its areas can measure at once, and draw after a Reset.
func (c *Canvas) Window(width, height int) Area {
	c.width, c.height = width, height
	return Area{canvas: c, W: width, H: height}
}

// Reset blanks the canvas at a size, and gives the whole of it.
func (c *Canvas) Reset(width, height int) Area {
	c.clusters = c.clusters[:0]
	if cap(c.cells) < width*height {
		c.cells = make([]cell, width*height)
	}
	c.cells = c.cells[:width*height]
	for i := range c.cells {
		c.cells[i] = cell{content: ' '}
	}
	return c.Window(width, height)
}

// put writes a character that is width cells wide, and blanks what is left of any that it cuts.
// A style with no background keeps the one that is there.
func (c *Canvas) put(x, y, width int, content rune, style Style) {
	row := c.cells[y*c.width : (y+1)*c.width]
	for left, cut := x-1, row[x].content == covered; cut; left-- {
		cut = row[left].content == covered
		row[left].content = ' '
	}
	for right := x + width; right < len(row) && row[right].content == covered; right++ {
		row[right].content = ' '
	}
	if style.Back == Default {
		style.Back = row[x].style.Back
	}
	row[x] = cell{content, style}
	for i := 1; i < width; i++ {
		row[x+i] = cell{covered, style}
	}
}

// Cell gives a character and how many cells it takes, which is 0 under the rest of a wide one.
func (c *Canvas) Cell(x, y int) (symbol string, width int, style Style) {
	row := c.cells[y*c.width+x : (y+1)*c.width]
	if row[0].content == covered {
		return "", 0, row[0].style
	}
	for width = 1; width < len(row) && row[width].content == covered; {
		width++
	}
	if row[0].content < 0 {
		return c.clusters[^row[0].content], width, row[0].style
	}
	return string(row[0].content), width, row[0].style
}

// Render gives the frame as rows of text with escape sequences for its styles. Each row stands
// alone, which lets the renderer skip those that have not changed.
func (c *Canvas) Render(palette *Palette) string {
	out := c.out[:0]
	for y := range c.height {
		if y > 0 {
			out = append(out, '\n')
		}
		row := c.cells[y*c.width : (y+1)*c.width]
		for len(row) > 0 && row[len(row)-1] == (cell{content: ' '}) {
			row = row[:len(row)-1]
		}
		var pen Style
		for _, cell := range row {
			if cell.style != pen {
				pen = cell.style
				out = palette.appendSwitch(out, pen)
			}
			if cell.content > 0 {
				out = utf8.AppendRune(out, cell.content)
			} else if cell.content < 0 {
				out = append(out, c.clusters[^cell.content]...)
			}
		}
		if pen != (Style{}) {
			out = append(out, ansi.ResetStyle...)
		}
	}
	c.out = out
	return string(out)
}
