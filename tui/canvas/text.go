package canvas

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/plain"
)

const (
	longestCluster = 64  // bytes; a longer pile of marks is broken up
	invisible      = '·' // stands in for a character with no width
)

// glyph is the first character of a text, as it is shown.
type glyph struct {
	standsFor rune // what to draw, or 0 to draw the bytes as they are
	size      int  // bytes of the text
	width     int  // cells
}

func (c *Canvas) glyph(text string, column int) glyph {
	r, size := utf8.DecodeRuneInString(text)
	switch safe := plain.Rune(r); {
	case r == '\t':
		return glyph{' ', 1, plain.TabStop - column%plain.TabStop}
	case safe != r, r == utf8.RuneError, size == 1 && (len(text) == 1 || text[1] < utf8.RuneSelf):
		return glyph{safe, size, 1}
	}
	cluster, width := ansi.FirstGraphemeCluster(text[:min(len(text), longestCluster)], c.Method)
	if !utf8.ValidString(cluster) {
		cluster, width = ansi.FirstGraphemeCluster(text[:size], c.Method)
	}
	switch {
	case width == 0:
		return glyph{invisible, size, 1}
	case len(cluster) == size:
		return glyph{r, size, width}
	}
	return glyph{0, len(cluster), width}
}

// Text draws one line of any text from column x, and gives the column after it. If it does not
// fit, it ends in an ellipsis and the result is beyond the area's width.
func (a Area) Text(x, y int, text string, style Style) int {
	if y < 0 || y >= a.H || x < 0 || x > a.W {
		return x
	}
	c := a.canvas
	for text != "" {
		g := c.glyph(text, x)
		if x+g.width > a.W {
			a.Set(a.W-1, y, '…', style)
			return a.W + 1
		}
		switch g.standsFor {
		case ' ':
			a.Sub(x, y, g.width, 1).Fill(' ', style)
		case 0:
			c.put(a.X+x, a.Y+y, g.width, ^rune(len(c.clusters)), style)
			c.clusters = append(c.clusters, text[:g.size])
		default:
			c.put(a.X+x, a.Y+y, g.width, g.standsFor, style)
		}
		x, text = x+g.width, text[g.size:]
	}
	return x
}

// Right draws text against the right edge, and gives the column where it starts.
func (a Area) Right(y int, text string, style Style) int {
	x := max(0, a.W-a.Width(text))
	a.Text(x, y, text, style)
	return x
}

// Width measures a line of text. It stops counting once past the width of the screen.
func (a Area) Width(text string) (width int) {
	for text != "" && width <= a.canvas.width {
		g := a.canvas.glyph(text, width)
		width, text = width+g.width, text[g.size:]
	}
	return width
}

// Offset gives the byte of a line of text that is drawn in column x.
func (a Area) Offset(text string, x int) (offset int) {
	for column := 0; offset < len(text); {
		g := a.canvas.glyph(text[offset:], column)
		if column += g.width; column > x {
			break
		}
		offset += g.size
	}
	return offset
}
