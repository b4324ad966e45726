package engine

import (
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/jit"
	"github.com/evtui/evtui/scheduler/engine/layout"
)

// ProbeListener takes in bulk the statements that the Probe hook need not hear one by one.
type ProbeListener = jit.Listener

// coldPeriods of the meter pass before any code is compiled: about as long as compiling takes. Tests change it.
var coldPeriods = 6

const (
	// While the VM is alert, each probe offers to run compiled code. That lasts for alertProbes, and longer if it pays.
	alertProbes     = 200
	mostAlertProbes = 2000
	// longestLull is the most periods between two alerts.
	longestLull = 32
)

// hotCode decides when the compiler gets a chance.
type hotCode struct {
	compiler *jit.Compiler // nil until code has run for long
	listener ProbeListener

	alert        int64 // probes
	lull, waited int   // periods until the next alert, and since the last
	compiled     int64 // about how many beats were not interpreted
}

// OnBulkProbes lets compiled code run while probes are heard. Without a listener, it runs only while they are muted.
func (vm *VM) OnBulkProbes(listener ProbeListener) { vm.probes.hot.listener = listener }

// countPeriod is called once in each period of the meter that is interpreted.
func (h *hotCode) countPeriod() {
	if h.waited++; h.waited > max(h.lull, coldPeriods) {
		h.alert, h.waited, h.lull = alertProbes, 0, min(2*h.lull+1, longestLull)
	}
}

// offerProbe lets compiled code take over from a probe. If it does, it gives what the probe is to return.
func (vm *VM) offerProbe(site int32) (result rawValue, ran bool) {
	p, h := &vm.probes, &vm.probes.hot
	if h.alert--; h.alert == 0 {
		vm.switchProbes()
	}
	if !p.isMuted && h.listener == nil {
		return result, false
	}
	if h.compiler == nil {
		h.compiler = jit.New(vm.compilersHost())
	}
	outcome := h.compiler.Offer(site, h.listener)
	if outcome.Gain > 0 {
		h.alert, h.lull, h.compiled = min(h.alert+outcome.Gain, mostAlertProbes), 0, h.compiled+outcome.Gain
		vm.switchProbes()
	}
	if outcome.Threw {
		return rawOf(qjs.EJS_TAG_EXCEPTION, 0), true
	}
	return Undefined.raw(), outcome.Ran
}

func (vm *VM) compilersHost() jit.Host {
	return jit.Host{
		TLS: vm.tls, Context: vm.ctx, ProbeClass: classProbe, Memory: compilersMemory{&vm.arena.blocks},
		Meter: compilersMeter{vm}, Period: period, Window: window, Poll: vm.hooks.Poll,
		Probed: func(code uintptr) bool {
			unit := vm.UnitOf(Code(code).Script())
			return unit != nil && !unit.Library
		},
	}
}

type compilersMemory struct{ blocks *blocks }

func (m compilersMemory) Bounds() (low, high uintptr) {
	return m.blocks.regions.low, m.blocks.regions.high
}
func (m compilersMemory) Resize(block uintptr, size int) uintptr { return m.blocks.resize(block, size) }
func (m compilersMemory) Lock()                                  { m.blocks.regions.mu.Lock() }
func (m compilersMemory) Unlock()                                { m.blocks.regions.mu.Unlock() }

type compilersMeter struct{ vm *VM }

func (m compilersMeter) Price(code []byte, offset int, read func(layout.Variable) rawValue) jit.Price {
	e := estimateStatement(code, offset, func(v layout.Variable) Value { return m.vm.borrow(read(v)) })
	return jit.Price{Cost: int64(e.cost), Instructions: e.instructions}
}

func (m compilersMeter) Weight(value rawValue) int {
	var e estimate
	if e.note(m.vm.borrow(value)); e.growing {
		return 1
	}
	return e.digits + int(cacheMisses(e.keyed))
}

func (m compilersMeter) BuiltinPrice(function rawValue) int64 {
	return int64(m.vm.meter.builtins.of(m.vm.borrow(function)).fixed)
}

func (m compilersMeter) Beat() int32 {
	if m.vm.meter.sampling {
		return m.vm.context().Finterrupt_counter
	}
	return m.vm.context().Finterrupt_counter + window
}

func (m compilersMeter) Pass(beats, spent int64) {
	vm, meter := m.vm, &m.vm.meter
	left := int32(period - (period-int64(m.Beat())+beats)%period)
	meter.spent += cost(spent)
	meter.beats += beats - int64(vm.context().Finterrupt_counter)
	if meter.sampling = left <= window; !meter.sampling {
		left -= window
	}
	vm.interruptAfter(left)
	vm.switchProbes()
}

func (m compilersMeter) Sample(site int32, price jit.Price, times int) {
	m.vm.meter.charge(site, estimate{cost: cost(price.Cost), instructions: price.Instructions}, times)
}
