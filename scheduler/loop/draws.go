package loop

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// draws is a run's source of chance. Series 0 is what the seed gives, and a search tries others.
type draws struct {
	chooser *Chooser
	seed    uint64
	series  int
	used    bool
	bytes   *rand.Rand
	first   []string // the numbers that another series gave, as far as a cause names them
}

func (d *draws) stream(use uint64) *rand.Rand {
	return rand.New(rand.NewPCG(d.seed, use+uint64(d.series)<<40))
}

// start leaves Math.random to the engine, unless the input chose another series.
func (d *draws) start(vm *engine.VM, thread model.ThreadID) {
	if d.series == 0 {
		return
	}
	random := d.stream(uint64(thread))
	vm.Global().Get("Math").DefineHidden("random", vm.Function("random", func(engine.Call) engine.Value {
		const named = 6
		drawn := drawTowardsEnds(random)
		d.note()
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

// end notes whether an engine's Math.random was called, given its state at the start.
func (d *draws) end(vm *engine.VM, first uint64) {
	d.used = d.used || d.chooser.searching && vm.RandomState() != first
}

// fill fills data with bytes that depend only on the run's input.
func (d *draws) fill(data []byte) {
	const use = 0x6576747569 // any constant: it parts these bytes from other users of the seed
	if d.bytes == nil {
		d.bytes = d.stream(use)
	}
	d.note()
	for i := range data {
		data[i] = byte(d.bytes.Uint32())
	}
}

var otherDraws = model.NewFact("slip.draws")

func (d *draws) note() {
	if !d.used && d.series != 0 {
		d.chooser.show(otherDraws)
	}
	d.used = true
}

// causes gives the clause for the choice of a series, if one was made.
func (d *draws) causes() []model.Fact {
	switch {
	case d.series == 0 || !d.used:
		return nil
	case len(d.first) == 0:
		return []model.Fact{otherDraws}
	}
	return []model.Fact{model.NewFact("slip.random", model.Text(strings.Join(d.first, ", ")))}
}
