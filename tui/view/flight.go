package view

import (
	"math"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

// mostInFlight is how many of a step's moves are shown travelling.
const mostInFlight = 4

// Moves reports whether the step has anything that travels.
func (l *Layout) Moves() bool {
	for side := range l.stage.Sides {
		_, count := l.columns.trace(side).Moves(l.stage.At[side], 0)
		if !l.stage.Waits[side] && count+len(l.columns.trace(side).Passed(l.stage.At[side])) > 0 {
			return true
		}
	}
	return false
}

// drawFlight draws each moving entry part of the way from its last place to its new one.
func (l *Layout) drawFlight() {
	if l.state.Flight == 0 || !l.stage.Ready() {
		return
	}
	eased := (1 - math.Cos(math.Pi*l.state.Flight)) / 2
	between := func(from, to int) int { return from + int(math.Round(eased*float64(to-from))) }
	for side := range l.stage.Sides {
		moves, _ := l.columns.trace(side).Moves(l.stage.At[side], mostInFlight)
		for _, move := range moves {
			from, left := l.origin(side, move)
			to, arrives := l.destination(side, move)
			if !left || !arrives || l.stage.Waits[side] {
				continue
			}
			name := to.name(inBrief)
			width := min(l.Body.Width(name.String())+2, max(to.area.W, 6))
			chip := l.Body.Sub(min(between(from.X, to.area.X), l.Body.W-width), between(from.Y, to.area.Y)-l.Body.Y, width, 1)
			chip.Clear()
			name.Draw(chip, 1)
			chip.Tint(SelectedTint, 0)
		}
	}
}

func (l *Layout) paneOf(column int, thread model.ThreadID, q model.Queue) *Pane {
	if l.columns.showsThreads() {
		column = min(int(thread), 1)
	}
	switch q {
	case model.NoQueue:
		return l.Pane(l.columns.paneID(Stack, column, q))
	case model.Paused:
		q = model.Waiting
	}
	return l.Pane(l.columns.paneID(Queue, column, q))
}

// origin is the front of the queue that an entry leaves, or the line that makes a new one. What is sent to
// another thread crosses from the sender's stack.
func (l *Layout) origin(side int, move model.Move) (canvas.Area, bool) {
	thread := l.stage.Step(side).Thread
	for _, v := range []*sourceView{&l.source, &l.workerSource} {
		for _, row := range v.rows {
			if at := move.Task.At; move.From == model.NoQueue && move.Task.Thread == thread && at.File == v.id && int(at.Line) == row.Line+1 {
				return row.Area, true
			}
		}
	}
	if pane := l.paneOf(side, thread, move.From); pane != nil {
		return pane.Body, true
	}
	return canvas.Area{}, false
}

func (l *Layout) destination(side int, move model.Move) (slot, bool) {
	if pane := l.paneOf(side, move.Task.Thread, move.To); pane != nil {
		for _, s := range l.slots(pane) {
			if s.task == move.Task.ID {
				return s, true
			}
		}
	}
	return slot{}, false
}
