package view

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

func (l *Layout) drawGroup(g *group) {
	f := frame{titleStyle: BoldText, asideStyle: Dim.Plain(), border: Faint.Plain(), below: g.below, above: g.above}
	switch g.role {
	case runTitle:
		if l.columns.showsThreads() {
			l.drawThreadTitle(g.area.Inset(1, 0), g.side)
		} else {
			l.columns.side(g.side).drawTitle(g.area.Inset(1, 0), l.tracks[g.side])
		}
		return
	case microtasks:
		l.columns.at(g.side).headMicrotasks(&f)
		l.drawQueues(g)
	case macrotasks:
		l.columns.at(g.side).headMacrotasks(&f)
		l.drawQueues(g)
		l.columns.at(g.side).drawRail(g, l.state.Flight)
	default:
		l.drawLonePane(g.panes[0], &f)
	}
	if len(g.panes) == 1 && g.panes[0].ID == l.state.Focus && (l.state.Focus.Kind != Source || l.state.Choice.Made) {
		f.titleStyle = focusStyle
	}
	if l.isToured(g) {
		f.border, f.heavy = Accent.Plain(), true
	}
	if top, _ := g.chrome(bare); g.framed {
		f.draw(g.area)
	} else if top > 0 {
		f.drawHeading(g.area.Sub(0, 0, g.area.W-1, 1))
	}
	if g.role == alone && g.panes[0].ID.Kind == Source {
		l.sourceOf(g.panes[0].ID).drawHidden(g)
	}
}

var focusStyle = canvas.Style{Fore: Accent, Attr: canvas.Bold | canvas.Reverse}

func (l *Layout) drawLonePane(p *Pane, f *frame) {
	switch p.ID.Kind {
	case Source:
		f.title = KeepEnd(p.Area, l.sourceOf(p.ID).name, p.Area.W-16)
		l.sourceOf(p.ID).draw()
	case Timeline:
		f.title = words.Say("screen.timeline")
		l.columns.side(p.ID.Side).timeline(p.Body).draw()
	default:
		items := l.list(p.ID)
		shown := items.place(p, l.choiceIn(items))
		f.title, f.aside = items.countedTitle(), shown.hiddenAbove()
		l.drawLabel(p, items, shown)
		shown.draw(p.Body, items)
	}
}

func (l *Layout) drawQueues(g *group) {
	for _, p := range g.panes {
		items := l.list(p.ID)
		if p.station {
			items.title = words.PhaseTitle(p.phase)
		}
		if p.station && p.phase == model.PhaseMicrotasks {
			items.title = words.Say("screen.then-microtasks")
		}
		shown := items.place(p, l.choiceIn(items))
		l.drawLabel(p, items, shown)
		shown.draw(p.Body, items)
	}
}

// drawLabel draws a pane's own title, above or beside its items, and says if its callback is running.
func (l *Layout) drawLabel(p *Pane, items list, shown placement) {
	if p.label.H == 0 {
		return
	}
	s := l.columns.at(p.ID.column())
	style, active := Dim.Plain(), s.isActive(p, l.state.Flight)
	switch {
	case l.state.Focus == p.ID:
		style = focusStyle
	case active && p.station && p.phase != model.PhaseMicrotasks && s.emptiesMicrotasks():
		style = PlainText // the loop waits here, and the microtasks have the light
	case active:
		style = Accent.Bold()
	case !p.titled && !p.ID.Queue.IsMicro(): // it stands for a group's title
		style = BoldText
	case items.count > 0:
		style = PlainText
	}
	if p.Body.Y == p.label.Y {
		label := p.label
		if items.count > 0 {
			label = label.Sub(0, 0, labelWidth-1, 1)
		}
		if x := label.Text(0, 0, items.shortTitle(), style); shown.before > 0 && items.tail {
			count := "↑" + words.Of(words.N(shown.before))
			label.Text(max(min(x+1, label.W-1-label.Width(count)), x), 0, count, Dim.Plain())
		} else if shown.before > 0 {
			label.Set(min(x, label.W-1), 0, '↑', Dim.Plain())
		}
		return
	}
	x := p.label.Text(0, 0, items.countedTitle(), style) + 1
	aside := Prose(shown.hiddenAbove(), Dim.Plain()).line()
	if running := s.running(); active && running.Mark != model.MainScript && running.Queue == p.ID.Queue && shown.before == 0 {
		aside = Paragraph{Sentence: s.tell("screen.running", running.Mark), Style: Dim.Plain()}.line()
	}
	if width := p.label.Width(aside.String()); x+width <= p.label.W {
		aside.Draw(p.label, p.label.W-width)
	}
}
