package engine

import (
	"time"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// cost is the time that V8 would take, in picoseconds. Whole numbers add up alike on every machine.
type cost int64

const (
	ns = 1000
	us = 1000 * ns
)

// The engine counts its branches and calls, called beats here. Of every period, the statements that
// run in a short window are priced, and stand for the rest. Both are prime, so that no loop keeps step.
const (
	period = 7993
	window = 31
)

const (
	beatCost = 0.2 * ns
	// compileCost is for each byte of a file: scanning it, and compiling the parts that run.
	compileCost = 25 * ns
	// Code is interpreted until it has been sampled this often, at coldCost more for each instruction.
	coldStatementSamples = 38
	coldFileSamples      = 10
	coldCost             = 3 * ns
)

// meter estimates the time that V8 would take for what the VM has run. It depends on nothing but
// the program's own progress: not on whether probes are heard, nor on addresses.
type meter struct {
	spent    cost
	beats    int64 // up to the next interrupt
	sampling bool

	statementSamples []uint8 // by site
	fileSamples      map[Script]int
	builtins         builtinPrices
}

func (vm *VM) installMeter() {
	vm.meter.fileSamples = map[Script]int{}
	vm.interruptAfter(period - window)
	class := vm.class(qjs.EJS_CLASS_C_FUNCTION)
	vm.meter.builtins.call = functionAt[classCall](class.Fcall)
	class.Fcall = codePointer(callMetered)
}

// Work is about how long Node would have taken to run all that the VM has run.
func (vm *VM) Work() time.Duration {
	beats := vm.meter.beats - int64(vm.context().Finterrupt_counter)
	return time.Duration((vm.meter.spent + cost(beats)*beatCost) / ns)
}

func (vm *VM) interruptAfter(beats int32) {
	vm.context().Finterrupt_counter = beats
	vm.meter.beats += int64(beats)
}

func onInterrupt(_ *libc.TLS, _, handle uintptr) int32 {
	vm := at[VM](handle)
	if compiler := vm.probes.hot.compiler; compiler != nil && compiler.Land() {
		return 0
	}
	if vm.context().Finterrupt_counter == qjs.MJS_INTERRUPT_COUNTER_INIT { // the engine has just reset it
		vm.toggleSampling()
	} else { // a regular expression counts its own steps
		vm.meter.spent += qjs.MINTERRUPT_COUNTER_INIT * vm.patternStepCost()
	}
	vm.hooks.Poll()
	return 0
}

// patternStepCost follows V8, which interprets a new regular expression unless its subject is long.
func (vm *VM) patternStepCost() cost {
	const longSubject = 1000
	if top := vm.Top(); top.Valid() && top.Code() == 0 && top.argument(0).size() < longSubject {
		return 15 * ns
	}
	return 1.5 * ns
}

func (vm *VM) toggleSampling() {
	m := &vm.meter
	if m.sampling = !m.sampling; m.sampling {
		vm.interruptAfter(window)
		vm.sampleUnprobed()
		vm.probes.hot.countPeriod()
	} else {
		vm.interruptAfter(period - window)
	}
	vm.switchProbes()
}

// sampleStatement prices the statement that follows a probe.
func (vm *VM) sampleStatement(site int32) {
	if frame := vm.Top(); frame.Valid() && frame.Code() != 0 {
		e := estimateStatement(frame.Code().instructions(), int(frame.Instruction().Offset)+1, frame.variable)
		vm.meter.charge(site, e, 1)
	}
}

// charge counts samples of a statement.
func (m *meter) charge(site int32, e estimate, times int) {
	const mostSites = 1 << 22
	if site >= mostSites {
		return
	}
	if missing := int(site) + 1 - len(m.statementSamples); missing > 0 {
		m.statementSamples = append(m.statementSamples, make([]uint8, missing)...)
	}
	cold := min(times, coldStatementSamples-int(m.statementSamples[site]))
	m.statementSamples[site] += uint8(cold)
	m.spent += (e.cost + cost(e.instructions)*coldCost) * period / window * cost(cold)
	m.spent += e.cost * period / window * cost(times-cold)
}

// sampleUnprobed prices a period of code that has no probes, by the mean of the running function.
func (vm *VM) sampleUnprobed() {
	m, frame := &vm.meter, vm.Top()
	for frame.Valid() && frame.Code() == 0 {
		frame = frame.Caller()
	}
	if !frame.Valid() {
		return
	}
	script := frame.Code().Script()
	unit := vm.UnitOf(script)
	if unit != nil && !unit.Library {
		return
	}
	e := estimateFunction(frame)
	if unit != nil && m.fileSamples[script] < coldFileSamples {
		m.fileSamples[script]++
		e.cost += cost(e.instructions) * coldCost
	}
	m.spent += e.cost * period / cost(1+e.beats)
}
