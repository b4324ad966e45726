package tui

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/view"
)

// panes owns how the stage is looked at: the focus, what is chosen, and which panes are open.
type panes struct {
	view.State
	layout  *view.Layout
	stage   *stage.Stage
	screens *dialog.Stack
}

func (p *panes) arrange(window canvas.Area) *view.Layout {
	p.layout = view.Arrange(p.stage, &p.State, window)
	if p.layout.Pane(p.Focus) == nil { // it has been closed
		p.forgetFocus()
		p.layout = view.Arrange(p.stage, &p.State, window)
	}
	return p.layout
}

func (p *panes) forgetChoice() { p.Choice, p.Frame = view.Choice{}, 0 }

func (p *panes) forgetFocus() {
	p.Focus = view.PaneID{}
	p.forgetChoice()
}

func (p *panes) focusOn(id view.PaneID, choice view.Choice) {
	if !id.Shared() && id.Side != p.stage.Side {
		p.stage.Side, p.Frame = id.Side, 0
	}
	p.Focus, p.Choice = id, choice
	if id.Kind == view.Stack {
		p.Frame = choice.Index
	}
}

// cycleFocus goes round the panes that have something in them. When one is zoomed, the next is too.
func (p *panes) cycleFocus(direction int) {
	all := p.layout
	if p.Zoom {
		unzoomed := p.State
		unzoomed.Zoom = false
		all = view.Arrange(p.stage, &unzoomed, all.Window)
	}
	visited := slices.DeleteFunc(slices.Clone(all.Panes), func(pane *view.Pane) bool {
		_, count := all.Chosen(pane.ID)
		return count == 0 && pane.ID != p.Focus && pane.ID.Kind != view.Console && pane.ID.Kind != view.Timeline
	})
	current := slices.IndexFunc(visited, func(pane *view.Pane) bool { return pane.ID == p.Focus })
	p.focusOn(visited[(current+direction+len(visited))%len(visited)].ID, view.Choice{})
}

func (p *panes) moveChoice(by int) {
	choice, count := p.layout.Chosen(p.Focus)
	if count == 0 {
		return
	}
	if choice.Made {
		choice.Index = min(max(choice.Index+by, 0), count-1)
	}
	choice.Made = true
	p.focusOn(p.Focus, choice)
}

func (p *panes) page(direction int) { p.moveChoice(direction * p.layout.Window.H / 3) }

func (p *panes) toggleZoom() { p.Zoom = !p.Zoom }

func (p *panes) toggleTimeline() { p.Timeline, p.Zoom, p.Tour = !p.Timeline, false, 0 }

func (p *panes) cycleInspector() {
	p.Zoom = false
	if p.Inspector++; p.Inspector > view.ShowPromises || p.Inspector == view.ShowPromises && p.layout.Wide() {
		p.Inspector = view.NoInspector
	}
}

// tourOn starts the tour, or goes to its next stop. Every other key works as ever.
func (p *panes) tourOn() { p.Tour, p.Zoom, p.Timeline = (p.Tour+1)%(view.TourLength+1), false, false }

// back undoes one thing that was asked for.
func (p *panes) back() {
	switch {
	case p.Tour > 0, p.Zoom:
		p.Tour, p.Zoom = 0, false
	case p.Focus.Kind != view.Source || p.Choice.Made:
		p.forgetFocus()
	default:
		p.Timeline, p.Inspector, p.Query = false, view.NoInspector, ""
	}
}

// point lets a click focus or choose, the wheel scroll, and either move along a run.
func (p *panes) point(mouse dialog.Mouse) {
	target, found := p.layout.At(mouse.X, mouse.Y)
	switch {
	case !found:
	case target.Step != model.Never && mouse.Wheel != 0:
		p.stage.StepBy(mouse.Wheel)
	case target.Step != model.Never:
		p.stage.GoTo(target.Side, target.Step)
	case mouse.Wheel != 0:
		if p.Focus != target.Pane.ID {
			p.focusOn(target.Pane.ID, view.Choice{})
		}
		p.moveChoice(mouse.Wheel)
		p.Choice.Top = max(p.Choice.Top+mouse.Wheel, 0)
	case !mouse.Dragging:
		if p.focusOn(target.Pane.ID, target.Choice); target.InGutter {
			p.stage.ToggleBreakpoint(p.layout.Spot())
		}
	}
}

// hints lists the hints in order of use, as a narrow window shows only the first few.
func (p *panes) hints() (hints []dialog.Hint) {
	add := func(when bool, action, message string) {
		if when && !slices.ContainsFunc(hints, func(h dialog.Hint) bool { return h.Action == action }) {
			hints = append(hints, dialog.Hint{Action: action, Message: message})
		}
	}
	s, kind := p.stage, p.Focus.Kind
	broken, live := s.SyntaxError() != nil, !s.Saved()
	difference, _ := s.Difference()
	clickables := s.Run().Trace.Clickables()
	add(broken, "edit", "hint.edit")
	add(broken, "edit-outside", "hint.edit-outside")
	add(p.Tour > 0 && p.Tour < view.TourLength, "tour", "hint.next-stop")
	add(p.Tour > 0, "back", "hint.end-tour")
	add(!broken, "step", "hint.step")
	add(s.Run().Trace.Runtime.Recorded && !s.Split(), "runtime", "record.menu.hint")
	add(p.Playing > 0, "play", "hint.pause")
	add(p.Playing > 0, "speed", "hint.speed")
	add(p.Zoom, "zoom", "hint.unzoom")
	add(p.Timeline, "slide", "hint.slide")
	add(p.Timeline, "timeline", "hint.close")
	add(kind != view.Source && kind != view.Timeline, "select", "hint.choose")
	add(kind == view.Queue || kind == view.Console, "why", "hint.why")
	add(kind == view.Variables, "why", "test.hint.last-write")
	add(live && !s.Split() && s.ShowsFailingOrder(), "two-orders", "test.hint.beside-usual")
	add(kind != view.Source, "zoom", "hint.zoom")
	add(kind == view.Source && p.Choice.Made, "breakpoint", "hint.breakpoint")
	add(len(s.Program.Breakpoints) > 0, "continue", "hint.continue")
	add(p.Inspector == view.ShowVariables && !p.layout.Wide(), "inspect", "hint.promises")
	add(p.layout.ExplanationCut(), "explain", "hint.more")
	add(s.Ready() && s.AtEnd() && s.Program.Lesson() != nil, "next-lesson", "hint.next-lesson")
	add(!broken, "play", "hint.play")
	add(p.Tour == 0 && s.At == stage.Position{}, "tour", "hint.tour")
	add(difference != nil, "difference", "hint.difference")
	add(live && len(clickables) > 0 && clickables[0].Step <= s.At[s.Side], "click", "hint.click")
	for side := range s.Sides {
		result, _ := s.Orders(side)
		add(len(result.Orders) > 1, "order", "hint.order")
	}
	add(len(s.Run().Notes()) > 0, "note", "hint.note")
	several := len(s.Run().Trace.FileIDs()) > 1
	add(several, "own-code", "hint.own-code")
	add(several, "files", "hint.files")
	add(true, "presets", "hint.presets")
	add(live, "edit", "hint.edit")
	add(!broken, "why", "hint.why")
	add(live, "split", "hint.split")
	add(live, "runtime", "hint.runtime")
	add(true, "focus", "hint.focus")
	add(live, "inspect", "hint.variables")
	add(true, "timeline", "hint.timeline")
	add(live, "quiz", "hint.quiz")
	add(true, "language", "hint.language")
	add(!broken, "export", "hint.export")
	return hints
}
