package view

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/stage"
)

// The groups of panes that stand in a column, with the rows that each wants.

func (c columns) eachSide(group func(side int) *group) (b band) {
	for side := range c.stage.Sides {
		b = append(b, group(side))
	}
	return b
}

func (c columns) eachColumn(group func(column int) *group) (b band) {
	for column := range c.count() {
		b = append(b, group(column))
	}
	return b
}

func (c columns) trace(side int) *model.Trace { return c.stage.Sides[side].Trace }

func (c columns) titleGroup(side int) *group { return &group{role: runTitle, side: side} }

func (c columns) stackGroup(side int) *group {
	return lone(c.paneID(Stack, side, model.NoQueue), c.most(side, model.Thread.PeakDepth))
}

func (c columns) waitingGroup(side int) *group {
	return lone(c.paneID(Queue, side, model.Waiting), c.most(side, model.Thread.PeakWaiting))
}

func (c columns) consoleGroup(side int) *group {
	return lone(PaneID{Kind: Console, Side: side}, c.trace(side).LineCount(c.stage.Sides[side].Last()))
}

func (c columns) queuePane(side int, q model.Queue) *Pane {
	peak := 0
	if q != model.NoQueue {
		peak = c.most(side, func(t model.Thread) int { return t.Peak(q) })
	}
	return &Pane{ID: c.paneID(Queue, side, q), titled: true, least: min(peak, 1), want: min(peak, mostRows)}
}

func (c columns) microtaskGroup(side int) *group {
	g := &group{role: microtasks, side: side}
	ticks := !c.tight || slices.ContainsFunc(c.stage.Sides, func(r *stage.Run) bool { return isUsed(r.Trace, model.Ticks) })
	for _, q := range c.at(side).trace.Runtime.Queues {
		if q.IsMicro() && (q != model.Ticks || ticks) {
			g.panes = append(g.panes, c.queuePane(side, q))
		}
	}
	g.panes[0].titled = len(g.panes) > 1
	return g
}

// macrotaskGroup has a station for each phase. A queue that this runtime empties in no phase of its
// own follows them, if it is ever used.
func (c columns) macrotaskGroup(side int) *group {
	g, runtime := &group{role: macrotasks, side: side}, c.at(side).trace.Runtime
	for _, phase := range runtime.Phases {
		q := runtime.QueueOf(phase)
		if q.IsMicro() {
			q = model.NoQueue
		}
		pane := c.queuePane(side, q)
		pane.phase, pane.station = phase, true
		g.panes = append(g.panes, pane)
	}
	for _, q := range runtime.Queues {
		if q.IsRunnable() && !q.IsMicro() && isUsed(c.at(side).trace, q) && !slices.ContainsFunc(g.panes, func(p *Pane) bool { return p.ID.Queue == q }) {
			g.panes = append(g.panes, c.queuePane(side, q))
		}
	}
	return g
}

func lone(id PaneID, want int) *group {
	return &group{side: id.column(), panes: []*Pane{{ID: id, least: 1, want: min(want, mostRows)}}}
}

func isUsed(t *model.Trace, q model.Queue) bool {
	return slices.ContainsFunc(t.Threads(), func(thread model.Thread) bool { return thread.Used(q) })
}
