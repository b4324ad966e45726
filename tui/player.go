package tui

import (
	"context"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/work"
)

// Speeds are in steps a second, and double or halve.
const (
	defaultSpeed  = 1
	fastestFlight = 4 // beyond which nothing is seen to travel
	fastestSpeed  = 64
)

// A flight takes this many frames, and this share of the time for its step.
const flightFrames, flightShare = 12, 0.45

// player steps forward by itself, and makes what moves travel. It sets no timer while it is paused.
type player struct {
	life    context.Context
	pool    *work.Pool
	stage   *stage.Stage
	panes   *panes
	screens *dialog.Stack
	speed   int
	still   bool // nothing is to travel

	stepping           bool // the move under way is the player's
	stopBeat, stopMove context.CancelFunc
}

func (p *player) toggle() {
	if p.panes.Playing > 0 {
		p.pause()
		return
	}
	if p.stage.AtEnd() {
		p.stage.GoTo(0, 0)
	} else {
		p.step()
	}
	p.beat()
}

func (p *player) pause() {
	p.panes.Playing, p.stepping = 0, false
	p.land()
	if p.stopBeat != nil {
		p.stopBeat()
	}
}

func (p *player) changeSpeed(direction int) {
	if direction == model.Forward {
		p.speed = min(p.speed*2, fastestSpeed)
	} else {
		p.speed = max(p.speed/2, 1)
	}
	if p.panes.Playing > 0 {
		p.beat()
	} else {
		p.stage.Notice = words.Count("notice.speed", p.speed)
	}
}

func (p *player) step() {
	p.stepping = true
	p.stage.StepBy(model.Forward)
}

func (p *player) period() time.Duration { return time.Second / time.Duration(p.speed) }

// beat sets the time of the next step.
func (p *player) beat() {
	if p.stopBeat != nil {
		p.stopBeat()
	}
	var ctx context.Context
	ctx, p.stopBeat = context.WithCancel(p.life)
	p.panes.Playing = p.speed
	p.pool.After(ctx, p.period(), func() {
		if p.stage.AtEnd() || p.screens.Front() != nil {
			p.pause()
			return
		}
		if !p.stage.Job.Running() {
			p.step()
		}
		p.beat()
	})
}

// moved starts the flight of a step that the player took.
func (p *player) moved() {
	p.land()
	if p.stepping && !p.still && p.speed <= fastestFlight && p.panes.layout.Moves() {
		var ctx context.Context
		ctx, p.stopMove = context.WithCancel(p.life)
		p.fly(ctx, 1)
	}
	p.stepping = false
}

func (p *player) fly(ctx context.Context, frame int) {
	if frame == flightFrames {
		p.land()
		return
	}
	p.panes.Flight = float64(frame) / flightFrames
	p.pool.After(ctx, time.Duration(float64(p.period())*flightShare/flightFrames), func() { p.fly(ctx, frame+1) })
}

// land cuts a flight short.
func (p *player) land() {
	if p.panes.Flight = 0; p.stopMove != nil {
		p.stopMove()
	}
}
