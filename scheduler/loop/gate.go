package loop

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/evtui/evtui/scheduler/engine"
)

// Gate lets another goroutine pause a run, resume it, or stop it. A run looks at its gate before
// each step and every few thousand branches.
type Gate struct {
	goal    atomic.Int64 // the run pauses once it has this many steps
	stop    atomic.Pointer[Stop]
	changed chan struct{}
	paused  chan struct{}
	loan    loan
}

// Patience is how long a stopped run gets to notice. After that it is taken to be in a built-in that
// never looks at the gate, and its engine is frozen.
const Patience = 200 * time.Millisecond

// Unlimited is the goal of a run that is not to pause.
const Unlimited = math.MaxInt

// NewGate makes a gate that lets a run record goal steps.
func NewGate(goal int) *Gate {
	g := &Gate{changed: make(chan struct{}, 1), paused: make(chan struct{}, 1)}
	g.goal.Store(int64(goal))
	return g
}

// SetGoal lets the run go on until it has goal steps. A goal of 0 pauses it soon.
func (g *Gate) SetGoal(goal int) {
	g.goal.Store(int64(goal))
	signal(g.changed)
}

// Stop is a reason to end a run from outside.
type Stop uint8

// The reasons.
const (
	Cancel Stop = iota
	TimeUp
	Stalled // one call of a built-in has taken too long
)

// Stopped reports whether Stop has been called.
func (g *Gate) Stopped() bool { return g.stop.Load() != nil }

// Stop ends the run soon.
func (g *Gate) Stop(reason Stop) {
	if g.stop.CompareAndSwap(nil, &reason) {
		time.AfterFunc(Patience, g.loan.freeze)
	}
	g.SetGoal(0)
}

// Paused has a value after the run has paused, perhaps for an earlier goal.
func (g *Gate) Paused() <-chan struct{} { return g.paused }

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Pulse changes as long as JavaScript runs.
func (g *Gate) Pulse() int32 {
	g.loan.Lock()
	defer g.loan.Unlock()
	if g.loan.vm == nil || g.loan.frozen {
		return 0
	}
	return g.loan.vm.Pulse()
}

// loan lends the running thread's VM to other goroutines.
type loan struct {
	sync.Mutex
	vm     *engine.VM
	frozen bool
}

func (n *loan) begin(vm *engine.VM) {
	n.Lock()
	defer n.Unlock()
	if n.frozen { // the run has been stopped, and is about to see that
		n.vm.Thaw()
	}
	n.vm, n.frozen = vm, false
}

func (n *loan) freeze() {
	n.Lock()
	defer n.Unlock()
	if n.vm != nil {
		n.frozen = true
		n.vm.Freeze()
	}
}

// end takes the VM back, thawed, and reports whether it had been frozen.
func (n *loan) end() bool {
	n.Lock()
	defer n.Unlock()
	if n.frozen {
		n.vm.Thaw()
	}
	n.vm = nil
	return n.frozen
}
