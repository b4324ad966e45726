package inspect

import (
	"math"
	"slices"
	"strings"
)

// The measures of the blocks in which Node prints long lists.
const (
	separator      = ", "
	mostColumns    = 15
	columnsPerStep = 4   // that each step of the compact option allows
	fewestAcross   = 3   // cells of the widest kind that a line must hold
	narrowCell     = 6   // a list of cells up to this wide is always set in columns
	characterShape = 2.5 // height to width
)

// A grid is the cells of a list, to be read row by row.
type grid struct {
	cells  []string
	widths []int
	widest int
	text   int // the width of all cells on one line, each with its separator
}

func newGrid(cells []string) grid {
	g := grid{cells: cells}
	for _, cell := range cells {
		w := width(cell)
		g.widths, g.widest, g.text = append(g.widths, w), max(g.widest, w), g.text+w+len(separator)
	}
	return g
}

// pitch is the room that the widest cell takes.
func (g grid) pitch() int { return g.widest + len(separator) }

// lopsided reports whether one wide cell is a fifth or more of all the text.
func (g grid) lopsided() bool { return g.widest > narrowCell && 5*g.pitch() >= g.text }

// squareColumns is how many columns make the block as wide as it is tall. A column counts as
// narrower the more the average of the list's entries falls short of the widest.
func (g grid) squareColumns(entries int) int {
	shortfall := float64(g.pitch()) - float64(g.text)/float64(entries)
	column := max(float64(g.widest-1)-math.Sqrt(shortfall), 1)
	area := characterShape * column * float64(len(g.cells))
	return int(math.Round(math.Sqrt(area) / column))
}

// rows sets the cells in columns, each as wide as its widest cell.
func (g grid) rows(columns int, alignRight bool) (rows []string) {
	room := make([]int, columns)
	for i, w := range g.widths {
		room[i%columns] = max(room[i%columns], w)
	}
	padded := make([]string, len(g.cells))
	for i, cell := range g.cells {
		gap := strings.Repeat(" ", room[i%columns]-g.widths[i])
		before, after := "", separator+gap
		if alignRight {
			before, after = gap, separator
		}
		if (i+1)%columns == 0 || i+1 == len(g.cells) {
			after = ""
		}
		padded[i] = before + cell + after
	}
	for row := range slices.Chunk(padded, columns) {
		rows = append(rows, strings.Join(row, ""))
	}
	return rows
}

// inColumns joins the entries of a long list of short items into rows.
func (p *printer) inColumns(entries []string, alignRight bool) []string {
	cells := entries
	if len(entries) > p.MaxArrayLength {
		cells = entries[:len(entries)-1] // the note of how many more there are has its own line
	}
	g, line := newGrid(cells), p.BreakLength-p.indent
	columns := min(g.squareColumns(len(entries)), line/g.pitch(), p.Compact*columnsPerStep, mostColumns)
	if columns < 2 || line <= fewestAcross*g.pitch() || g.lopsided() {
		return entries
	}
	return append(g.rows(columns, alignRight), entries[len(cells):]...)
}
