package view

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

func (s side) emptiesMicrotasks() bool { return s.running().Queue.IsMicro() }

func (s side) headMicrotasks(f *frame) {
	f.title, f.aside = words.Say("screen.microtasks"), words.Of(words.Drain(s.trace.Runtime))
	f.fullAside = words.Say("screen.emptied", words.Drain(s.trace.Runtime))
	if s.emptiesMicrotasks() {
		f.titleStyle, f.asideStyle, f.border, f.heavy = purple.Bold(), purple.Plain(), purple.Plain(), true
	}
}

// headMacrotasks says where the loop is when that is on no station: the marker then waits in the heading.
func (s side) headMacrotasks(f *frame) {
	f.title = words.Say("screen.macrotasks")
	switch {
	case s.step.Index == model.Never:
	case s.step.Kind == model.KindEnd || s.step.Phase == model.PhaseExit:
		f.aside = words.Say("screen.loop-over")
	case s.step.Turn == 0 && s.emptiesMicrotasks():
		f.aside, f.asideStyle = words.Say("screen.loop-waits-more"), Accent.Plain()
	case s.step.Turn == 0:
		f.aside, f.asideStyle = words.Say("screen.loop-waits"), Accent.Plain()
	default:
		f.aside = words.Say("screen.turn", words.N(s.step.Turn))
		f.fullAside = words.Say("screen.phase-by-phase", words.N(s.step.Turn))
	}
}

// marker is the phase that the loop is in. In flight, it visits the empty ones on the way.
func (s side) marker(flight float64) (phase model.Phase, shown bool) {
	if passed := s.trace.Passed(s.at); flight > 0 && s.takesStep() && len(passed) > 0 {
		return passed[int(flight*float64(len(passed)))], true
	}
	return s.step.Phase, s.step.Turn > 0 && s.step.Kind != model.KindEnd
}

// isActive reports whether the loop is at a pane's station, or is emptying its microtask queue.
func (s side) isActive(p *Pane, flight float64) bool {
	if p.station {
		phase, shown := s.marker(flight)
		return shown && phase == p.phase
	}
	return p.ID.Queue.IsMicro() && s.running().Queue == p.ID.Queue
}

// drawRail draws the line that leads down through the phases, and back up to the first.
func (s side) drawRail(g *group, flight float64) {
	first, last := g.panes[0].Area, g.panes[len(g.panes)-1].Area
	left := 0
	if g.framed {
		left = 1
	}
	rail, style := g.area.Sub(1+left, first.Y-g.area.Y, 3, last.Y+last.H-first.Y), Dim.Plain()
	rail.Sub(0, 0, 1, rail.H).Fill('│', style)
	rail.Sub(2, 0, 1, rail.H).Fill('│', style)
	rail.Text(0, 0, "╭▸", style)
	rail.Text(0, rail.H-1, "╰─╯", style)
	for _, p := range g.panes {
		switch y := p.Area.Y - rail.Y; {
		case !p.station:
		case s.isActive(p, flight):
			rail.Set(2, y, '●', Accent.Bold())
		default:
			rail.Set(2, y, '○', style)
		}
	}
}
