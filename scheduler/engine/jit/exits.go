package jit

import (
	"bytes"
	"math"
	"slices"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// unwinding is returned in place of the beat by a call that has handed its frame back.
const unwinding = math.MinInt32

// An exit is a place where compiled code hands a frame to the interpreter. It writes a record: the exit's index
// and the frame's site, and then a word for each part of each value.
type exit struct {
	state
	function *function
	offset   int  // where the interpreter goes on
	beats    int  // that are still to be counted
	waiting  bool // for the result of a call
	returns  bool // that result at once
}

const (
	wordSize   = 8
	siteOffset = 4
)

// recordSize is the most that the record of a frame with so many values takes.
func recordSize(values int) int { return wordSize + values*int(valueSize) }

func (e *emitter) addExit(offset int) int {
	x := exit{state: e.clone(), function: e.function, offset: offset, beats: e.beats}
	if e.function.input == rootOwner {
		clear(x.slots)
		for _, in := range e.inputs {
			if in.written && !in.shared {
				slot := e.slotOf(layout.Variable{Space: layout.Space(in.step), Index: in.index})
				x.slots[slot] = e.slots[slot]
			}
		}
	}
	e.exits = append(e.exits, x)
	return len(e.exits) - 1
}

// goToExit jumps out of an exit's block. Each exit has a block around the whole function, the first innermost.
func (e *emitter) goToExit(exit int) {
	e.indexed(opBr, e.depth+exit-e.firstExit)
	e.live = false
}

// leave lets the interpreter go on from an offset.
func (e *emitter) leave(offset int) { e.goToExit(e.addExit(offset)) }

// guard leaves the instruction to the interpreter if WebAssembly's stack says so.
func (e *emitter) guard() {
	if e.guardExit < 0 {
		e.guardExit = e.addExit(e.offset)
	}
	e.exitIf(e.guardExit)
}

// exitIf is a br_if, in the form for which wazero writes one comparison and a jump that is not taken.
func (e *emitter) exitIf(exit int) {
	e.negate()
	e.open(opIf, void)
	e.op(opElse)
	e.goToExit(exit)
	e.end()
	e.live = true
}

// registers lists what an exit writes.
func (x *exit) registers() (all []register) {
	for b, types := range [][]typ{slotBank: x.slots, stackBank: x.stack} {
		for i, t := range types {
			for _, part := range t.parts() {
				all = append(all, place{bank(b), i}.as(part))
			}
		}
	}
	return all
}

// writeExits puts the blocks of the exits around the body, and their code after it.
func (e *emitter) writeExits(results []wasmType) {
	exits := e.exits[e.firstExit:]
	body := e.code
	e.code = bytes.Repeat([]byte{byte(opBlock), byte(void)}, len(exits)+1)
	e.copyAllowances(allowanceBank, ownAllowanceBank)
	e.code = append(append(e.code, body...), byte(opUnreachable))
	for i, x := range exits {
		e.op(opEnd)
		e.get(cursorGlobal)
		e.set(cursorLocal)
		all := x.registers()
		for n, r := range slices.Backward(all) { // so that the first check of bounds covers the rest
			e.get(cursorLocal)
			e.get(r)
			e.memory(storeOf(r.typ), uintptr(wordSize+n*wordSize))
		}
		e.get(cursorLocal)
		e.get(siteLocal)
		e.memory(i32Store, siteOffset)
		e.get(cursorLocal)
		e.i32(int32(e.firstExit + i))
		e.memory(i32Store, 0)
		e.add(cursorGlobal, int64(wordSize+len(all)*wordSize))
		if !x.waiting {
			e.get(beatLocal)
			e.with32(int32(x.beats), i32Sub)
			e.set(beatGlobal)
		}
		e.indexed(opBr, len(exits)-1-i)
	}
	e.op(opEnd)
	e.copyAllowances(ownAllowanceBank, allowanceBank)
	for _, part := range results[:len(results)-1] {
		e.zero(part)
	}
	e.i32(unwinding)
}

func (e *emitter) copyAllowances(from, to bank) {
	for i, p := range e.probes {
		if e.counted && p.inRoot && e.function.input == rootOwner {
			e.get(place{from, i}.as(i32))
			e.set(place{to, i}.as(i32))
		}
	}
}

func storeOf(part wasmType) opcode {
	switch part {
	case i32:
		return i32Store
	case i64:
		return i64Store
	default:
		return f64Store
	}
}
