package view

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/stage"
)

const (
	wideWidth = 120 // from which the source stands beside the loop
	mostRows  = 12  // that a list asks for; zooming shows more
)

// Layout is where everything is in one frame.
type Layout struct {
	// Body is all of the Window between the header and the footer.
	Window, Header, Body, Footer canvas.Area
	// Panes are in the order that the focus visits them.
	Panes []*Pane

	stage        *stage.Stage
	state        *State
	groups       []*group
	tracks       []canvas.Area // each side's progress bar
	explanation  canvas.Area
	prose        prose
	source       sourceView
	columns      columns
	workerSource sourceView // if its file has a pane of its own
}

// Arrange lays a stage out in a window of at least the minimum height.
func Arrange(s *stage.Stage, state *State, window canvas.Area) *Layout {
	l := &Layout{Window: window, stage: s, state: state, columns: columns{stage: s, threads: pairThreads(s)}}
	l.Header, l.Body = window.CutRows(1)
	l.Body, l.Footer = l.Body.CutRows(l.Body.H - 1)

	// A tall window has more rows for the explanation. It has one for progress, as has any with one to spare.
	height := window.H - state.Overflow
	explanationRows, trackRows := min(3+(height-MinHeight)/8, 6)+state.Overflow, 0
	if height >= MinHeight+6 {
		trackRows = 1
	}
	p := l.plan(window.W)
	room := l.Body.H - explanationRows - trackRows
	if p.fit(room); l.columns.count() > 1 && p.starvesSource() {
		l.columns.tight = true
		p = l.plan(window.W)
		p.fit(room)
	}
	if p.height() < room {
		trackRows = 1
	}
	panes, below := l.Body.CutRows(min(p.height(), room))
	p.place(panes)
	l.groups = p.groups()
	for _, g := range l.groups {
		if p.dress != joined {
			g.below, g.above = false, false
		}
		l.Panes = append(l.Panes, g.panes...)
	}
	l.Panes = slices.DeleteFunc(l.Panes, func(p *Pane) bool { return p.ID.Kind == Queue && p.ID.Queue == model.NoQueue })
	slices.SortStableFunc(l.Panes, func(a, b *Pane) int { return a.ID.tabOrder() - b.ID.tabOrder() })
	l.placeTracks(below.Sub(0, 0, below.W, trackRows))
	l.explanation = below.Sub(1, trackRows, below.W-2, below.H)
	l.prose = l.fitExplanation()
	if pane := l.Pane(PaneID{}); pane != nil {
		l.source = l.placeSource(pane)
	}
	if pane := l.Pane(workerSourceID); pane != nil {
		l.workerSource = l.placeSource(pane)
	}
	return l
}

func (id PaneID) tabOrder() int {
	switch {
	case id.Shared():
		return min(int(id.Kind), 1)
	case id.Kind == Console:
		return 3 + 2*id.Side
	}
	return 2 + 2*id.column()
}

// Wide reports whether a window has room for the source beside the loop, and for both inspectors.
func (l *Layout) Wide() bool { return l.Body.W >= wideWidth }

// Pane finds a pane, if it is on show.
func (l *Layout) Pane(id PaneID) *Pane {
	if n := slices.IndexFunc(l.Panes, func(p *Pane) bool { return p.ID == id }); n >= 0 {
		return l.Panes[n]
	}
	return nil
}

func (l *Layout) plan(width int) *plan {
	s := l.stage
	whole := func(bands ...band) []column { return []column{{0, width, bands}} }
	if !s.Ready() || s.Invalid() {
		return &plan{tiers: [][]column{whole(l.sourceBand(width))}}
	}
	titles, consoles := l.columns.eachColumn(l.columns.titleGroup), l.columns.eachSide(l.columns.consoleGroup)
	stacks, waiting := l.columns.eachColumn(l.columns.stackGroup), l.columns.eachColumn(l.columns.waitingGroup)
	micro, macro := l.columns.eachColumn(l.columns.microtaskGroup), l.columns.eachColumn(l.columns.macrotaskGroup)
	switch {
	case l.state.Zoom:
		pane := &Pane{ID: l.state.Focus, least: 1, want: l.Body.H}
		return &plan{tiers: [][]column{whole(titles, band{{side: pane.ID.column(), panes: []*Pane{pane}}})}}
	case l.state.Timeline:
		return &plan{tiers: [][]column{whole(l.topBand(width)), whole(titles, l.columns.eachSide(l.columns.timelineGroup), consoles)}}
	case l.Wide():
		return l.widePlan(width, []band{titles, stacks, micro, macro, waiting}, consoles)
	case l.columns.count() > 1, width < MinWidth:
		return &plan{tiers: [][]column{whole(l.topBand(width)), whole(titles, stacks, micro, macro, waiting, consoles)}}
	}
	return &plan{tiers: [][]column{whole(l.topBand(width), titles), {
		{0, width / 2, []band{stacks, micro, consoles}}, {width / 2, width - width/2, []band{macro, waiting}},
	}}}
}

// widePlan puts the source beside the loop. A single console goes under whichever needs fewer rows.
func (l *Layout) widePlan(width int, loop []band, consoles band) *plan {
	const narrowestLoop, widestLoop, roomForTwo = 44, 68, 80
	sides := l.columns.count()
	loopWidth := min(width*sides/(sides+1), widestLoop*sides) &^ 1
	if beside := (width - l.sourceWidth()) &^ 1; sides > 1 && beside >= sides*narrowestLoop {
		loopWidth = min(loopWidth, beside) // no line need be wrapped
	} else if l.columns.showsThreads() {
		loopWidth = min(loopWidth, sides*narrowestLoop)
	}
	left := column{0, width - loopWidth, []band{l.sourceBand(width - loopWidth)}}
	if l.columns.threads.file != 0 {
		left.bands = []band{l.fileBand(PaneID{}, 0, left.width), l.fileBand(workerSourceID, l.columns.threads.file, left.width)}
	}
	right := column{left.width, loopWidth, loop}
	if inspectors := l.inspectorGroups(); len(inspectors) > 0 && left.width >= roomForTwo {
		left.bands = append(left.bands, inspectors)
	} else {
		for _, g := range inspectors {
			left.bands = append(left.bands, band{g})
		}
	}
	if sides > 1 || left.wanted() > right.wanted() && right.wanted() < l.Body.H*2/3 {
		right.bands = append(right.bands, consoles)
	} else {
		left.bands = append(left.bands, consoles)
	}
	return &plan{tiers: [][]column{{left, right}}}
}

// topBand is the source, with the inspectors beside it.
func (l *Layout) topBand(width int) band {
	inspectors := l.inspectorGroups()
	return append(l.sourceBand(width/(1+len(inspectors))), inspectors...)
}

func (l *Layout) inspectorGroups() (groups []*group) {
	const rows = 6
	if l.state.Inspector == ShowVariables || l.state.Inspector != NoInspector && l.Wide() {
		groups = append(groups, lone(PaneID{Kind: Variables}, rows))
	}
	if l.state.Inspector == ShowPromises || l.state.Inspector != NoInspector && l.Wide() {
		groups = append(groups, lone(PaneID{Kind: Promises}, rows))
	}
	for _, g := range groups {
		g.panes[0].least = 3
	}
	return groups
}

// Draw draws the panes and the explanation.
func (l *Layout) Draw() {
	for _, g := range l.groups {
		l.drawGroup(g)
	}
	for side, track := range l.tracks {
		l.drawTrack(track, side)
	}
	l.fadeIdleThread()
	l.drawFlight()
	l.drawTour()
	DrawLines(l.explanation, l.prose.lines)
	if l.TakesFooter() {
		l.prose.lines[l.explanation.H].Draw(l.Footer.Inset(1, 0), 0)
	}
}
