package loop

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
)

// draws is a run's source of chance. Series 0 is what the seed gives, and a search tries others.
type draws struct {
	series      int
	used        bool
	engineState uint64 // of Math.random, before its first call
	bytes       *rand.Rand
	first       []string // the numbers that another series gave, as far as a cause names them
}

func (d *draws) stream(seed, use uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, use+uint64(d.series)<<40))
}

// startDraws leaves Math.random to the engine, unless the input chose another series.
func (l *Loop) startDraws() {
	d := &l.chooser.draws
	d.engineState = l.VM.RandomState()
	if d.series == 0 {
		return
	}
	random := d.stream(l.Input.Seed, 0)
	l.VM.Global().Get("Math").DefineHidden("random", l.VM.Function("random", func(engine.Call) engine.Value {
		const named = 6
		drawn := drawTowardsEnds(random)
		l.noteDraw()
		if len(d.first) < named {
			d.first = append(d.first, fmt.Sprintf("%.3f", math.Floor(drawn*1000)/1000))
		} else if len(d.first) == named {
			d.first = append(d.first, "…")
		}
		return engine.Number(drawn)
	}))
}

// drawTowardsEnds puts one draw in four close to 0 or 1, where the rare orders are.
func drawTowardsEnds(random *rand.Rand) float64 {
	const decades = 5
	switch drawn := random.Float64(); random.IntN(8) {
	case 0:
		return math.Pow(10, -1-drawn*(decades-1))
	case 1:
		return 1 - math.Pow(10, -1-drawn*(decades-1))
	default:
		return drawn
	}
}

// endDraws notes whether the engine's Math.random was called.
func (l *Loop) endDraws() {
	d := &l.chooser.draws
	d.used = d.used || l.chooser.searching && l.VM.RandomState() != d.engineState
}

// FillRandom fills data with bytes that depend only on the run's input.
func (l *Loop) FillRandom(data []byte) {
	const use = 0x6576747569 // any constant: it parts these bytes from other users of the seed
	d := &l.chooser.draws
	if d.bytes == nil {
		d.bytes = d.stream(l.Input.Seed, use)
	}
	l.noteDraw()
	for i := range data {
		data[i] = byte(d.bytes.Uint32())
	}
}

const otherDraws = "the random numbers came out otherwise"

func (l *Loop) noteDraw() {
	d := &l.chooser.draws
	if !d.used && d.series != 0 {
		l.showChoice(otherDraws)
	}
	d.used = true
}

// causes gives the clause for the choice of a series, if one was made.
func (d *draws) causes() []string {
	switch {
	case d.series == 0 || !d.used:
		return nil
	case len(d.first) == 0:
		return []string{otherDraws}
	}
	return []string{"Math.random gave " + strings.Join(d.first, ", ")}
}
