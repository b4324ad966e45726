package view

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

// A plan shares a window's rows among panes. It knows what each needs at most in the whole run, and
// nothing of the step, so no pane jumps. It is tiers from top to bottom, each of columns side by side.
type plan struct {
	tiers [][]column
	dress dress
}

// dress is how much is spent on borders.
type dress uint8

const (
	boxed  dress = iota // each group has a box, and each queue's entries stand under its title
	joined              // the boxes of a column share their borders
	bare                // no boxes, and entries stand beside their title
)

type column struct {
	x, width int
	bands    []band
}

// A band is groups side by side, which have one height.
type band []*group

type role uint8

const (
	alone      role = iota // one pane, under its own title
	runTitle               // a row that names a run
	microtasks             // the queues that are emptied between callbacks
	macrotasks             // the phases, on their rail
)

// A group is the panes within one frame.
type group struct {
	role  role
	side  int
	panes []*Pane

	area         canvas.Area
	framed       bool
	below, above bool // it shares a border with the next group that way
}

// Pane is a pane and its place.
type Pane struct {
	ID PaneID
	// Area is the whole pane, and Body the part that holds its items.
	Area, Body canvas.Area

	phase       model.Phase // of its station on the rail
	station     bool
	titled      bool // it has a title of its own within its group
	label       canvas.Area
	least, want int // rows of items
	rows        int
}

// labelled reports whether the pane's title can stand beside its items.
func (p *Pane) labelled() bool {
	return p.ID.Kind == Stack || p.ID.Kind == Queue || p.ID.Kind == Console
}

func (p *Pane) height(d dress) int {
	if d != bare && p.titled {
		return 1 + p.rows
	}
	return max(p.rows, 1)
}

// chrome is the rows that a group spends above and below its panes.
func (g *group) chrome(d dress) (top, bottom int) {
	switch {
	case g.role == runTitle:
		return 1, 0
	case d == bare && g.role == alone && (g.panes[0].labelled() || g.panes[0].ID.Kind == Source || g.panes[0].ID.Kind == Timeline):
		return 0, 0
	case d == bare, d == joined && g.above:
		return 1, 0
	}
	return 1, 1
}

func (b band) height(d dress) (height int) {
	for _, g := range b {
		top, bottom := g.chrome(d)
		rows := top + bottom
		for _, p := range g.panes {
			rows += p.height(d)
		}
		height = max(height, rows)
	}
	return height
}

func (c column) height(d dress) (height int) {
	for _, b := range c.bands {
		height += b.height(d)
	}
	return height
}

// wanted is the rows that a column would take in boxes, with all that its panes want.
func (c column) wanted() int {
	for _, b := range c.bands {
		for _, g := range b {
			for _, p := range g.panes {
				p.rows = max(p.least, p.want)
			}
		}
	}
	return c.height(boxed)
}

func tierHeight(tier []column, d dress) (height int) {
	for _, c := range tier {
		height = max(height, c.height(d))
	}
	return height
}

func (p *plan) height() (height int) {
	for _, tier := range p.tiers {
		height += tierHeight(tier, p.dress)
	}
	return height
}

func (p *plan) groups() (groups []*group) {
	for _, tier := range p.tiers {
		for _, c := range tier {
			for n, b := range c.bands {
				for _, g := range b {
					g.below, g.above = n > 0 && c.bands[n-1][0].role != runTitle, n+1 < len(c.bands) && c.bands[n+1][0].role != runTitle
				}
				groups = append(groups, b...)
			}
		}
	}
	return groups
}

// fit picks the finest dress that leaves the panes enough of some rows, and shares those out.
func (p *plan) fit(rows int) {
	var panes []*Pane
	for _, g := range p.groups() {
		panes = append(panes, g.panes...)
	}
	// Enough is all that a short program needs for boxes, and a little more than the least for joined ones.
	for p.dress = boxed; ; p.dress++ {
		for _, pane := range panes {
			most := [...]int{boxed: 6, joined: 1, bare: 0}[p.dress]
			switch pane.ID.Kind {
			case Source:
				most = min(most*10, 14)
			case Console, Stack:
				most = min(most*3, 8)
			}
			pane.rows = max(pane.least, min(pane.want, most))
		}
		if p.dress == bare || p.height() <= rows {
			break
		}
	}
	// The source and the consoles are served first, and twice in each round.
	hungry := slices.DeleteFunc(slices.Clone(panes), func(pane *Pane) bool { return pane.ID.Kind != Source && pane.ID.Kind != Console })
	slices.Reverse(hungry)
	hungry = append(hungry, panes...)
	for len(hungry) > 0 {
		hungry = slices.DeleteFunc(hungry, func(pane *Pane) bool {
			pane.rows++
			if pane.rows <= pane.want && p.height() <= rows {
				return false
			}
			pane.rows--
			return true
		})
	}
}

// starvesSource reports whether too few lines of the source show to follow it.
func (p *plan) starvesSource() bool {
	const enough = 6
	first := p.groups()[0].panes
	return len(first) > 0 && first[0].ID.Kind == Source && first[0].rows < min(first[0].want, enough)
}

// place gives each group and pane its area. A column that is short lets its source or console grow.
func (p *plan) place(area canvas.Area) {
	for _, tier := range p.tiers {
		height := tierHeight(tier, p.dress)
		for _, c := range tier {
			rest := area.Sub(c.x, 0, c.width, height)
			elastic := slices.IndexFunc(c.bands, func(b band) bool { return b.has(Console) })
			if elastic < 0 {
				elastic = slices.IndexFunc(c.bands, func(b band) bool { return b.has(Source) })
			}
			spare := height - c.height(p.dress)
			for n, b := range c.bands {
				rows := b.height(p.dress)
				if n == elastic {
					rows += spare
				}
				var row canvas.Area
				row, rest = rest.CutRows(rows)
				for i, g := range b {
					g.place(row.Column(i, len(b)), p.dress)
				}
			}
		}
		_, area = area.CutRows(height)
	}
}

func (b band) has(kind Kind) bool { return b[0].role == alone && b[0].panes[0].ID.Kind == kind }

const (
	railWidth  = 4
	labelWidth = 12 // of a title that stands beside its items
)

func (g *group) place(area canvas.Area, d dress) {
	top, bottom := g.chrome(d)
	g.area, g.framed = area, d != bare
	inside := area.Sub(1, top, area.W-2, area.H-top-bottom)
	for _, p := range g.panes {
		rows := p.height(d)
		if len(g.panes) == 1 {
			rows = inside.H
		}
		p.Area, inside = inside.CutRows(rows)
		p.Body = p.Area
		indent := 0
		if g.role == macrotasks {
			indent = railWidth
		}
		switch {
		case d == bare && p.labelled():
			if g.role != alone {
				indent = railWidth
			}
			p.label, p.Body = p.Area.Sub(indent, 0, p.Area.W, 1), p.Area.Sub(indent+labelWidth-1, 0, p.Area.W, rows)
		case p.titled:
			p.label, p.Body = p.Area.Sub(indent+1, 0, p.Area.W-indent-2, 1), p.Area.Sub(indent+1, 1, p.Area.W, rows)
		}
	}
}
