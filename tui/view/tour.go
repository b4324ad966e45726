package view

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// tourStops are the groups that the tour lights up, one after another.
var tourStops = [...]struct {
	role role
	pane PaneID
	text string
}{
	{alone, PaneID{Kind: Source}, "tour.source"},
	{alone, PaneID{Kind: Stack}, "tour.stack"},
	{alone, PaneID{Kind: Queue, Queue: model.Waiting}, "tour.waiting"},
	{macrotasks, PaneID{}, "tour.macrotasks"},
	{microtasks, PaneID{}, "tour.microtasks"},
	{runTitle, PaneID{}, "tour.runs"},
	{alone, PaneID{Kind: Console}, "tour.console"},
}

// TourLength is the number of stops.
const TourLength = len(tourStops)

func (l *Layout) isToured(g *group) bool {
	if l.state.Tour == 0 {
		return false
	}
	stop := tourStops[l.state.Tour-1]
	stop.pane.Side = g.side
	return g.role == stop.role && (g.role != alone || g.panes[0].ID == stop.pane)
}

// drawTour fades all but the groups at this stop. One with no frame to light up gets a bar beside it.
func (l *Layout) drawTour() {
	if l.state.Tour == 0 {
		return
	}
	for _, g := range l.groups {
		if !l.isToured(g) {
			g.area.Fade(Faint)
		} else if !g.framed {
			g.area.Sub(0, 0, 1, g.area.H).Fill('▌', Accent.Plain())
		}
	}
}

func (l *Layout) tourProse() []Paragraph {
	return []Paragraph{
		Prose(words.Say("tour.stop", words.N(l.state.Tour), words.N(TourLength)), Accent.Bold()),
		Prose(words.Say(tourStops[l.state.Tour-1].text), PlainText),
	}
}
