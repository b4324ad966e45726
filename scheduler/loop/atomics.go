package loop

import (
	"math"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

var (
	ruleBlocks   = model.NewRule("thread.blocks")
	ruleUnblocks = model.NewRule("thread.unblocks")
)

// atomicStride is how long a thread may go on with atomic operations before the others get theirs in.
const atomicStride = 50 * time.Microsecond

// waiter is a call of Atomics.wait or waitAsync that has not been notified.
type waiter struct {
	cell  *byte
	agent *Agent
	// notify is called by the thread that does so.
	notify func(by *Agent)
}

// Atomics makes a thread's Atomics object work between threads.
type Atomics struct{ *Thread }

// AllowWait lets the thread block in Atomics.wait.
func (at Atomics) AllowWait() { at.VM.Global().Get("Atomics").DefineMethod("wait", at.wait) }

// Share is for a thread that has, or is, a Worker. deliver queues the task that settles a waitAsync.
func (at Atomics) Share(deliver func(*Task)) {
	atomics, spin := at.VM.Global().Get("Atomics"), &spinLock{}
	for _, name := range []string{"add", "and", "compareExchange", "exchange", "load", "or", "store", "sub", "xor", "notify"} {
		operate := atomics.Get(name).Keep()
		atomics.DefineMethod(name, func(c engine.Call) engine.Value {
			if name == "notify" || at.Clock.Now().At-at.Agent.caughtUp >= atomicStride {
				at.Agent.Sync()
			}
			result := at.VM.Call(operate, c.This, c.Args(0)...)
			if name == "notify" {
				return at.notify(c)
			}
			at.Clock.Spend(spin.costOf(cellOf(c), result))
			return result
		})
	}
	at.Host.Func("watchCell", func(c engine.Call) engine.Value { return at.watch(c, deliver) })
	atomics.DefineMethod("waitAsync", func(c engine.Call) engine.Value {
		return at.VM.Call(at.Library.Require("wait-async"), engine.Undefined, c.Args(0)...)
	})
}

// spinLock notices a thread that finds the same value in one element again and again.
type spinLock struct {
	cell  *byte
	value float64
	turns time.Duration
}

// costOf makes each turn dearer, as Clock.Observe does, so that a long wait takes few.
func (s *spinLock) costOf(cell *byte, found engine.Value) time.Duration {
	const grace = 1000
	if !found.IsNumber() {
		return 0
	}
	if s.turns++; s.cell != cell || s.value != found.Float() {
		*s = spinLock{cell, found.Float(), 0}
	}
	return min(max(0, s.turns-grace)*clockReadCost, atomicStride)
}

// cellOf gives the first byte of the element that a call names, if that is there.
func cellOf(c engine.Call) *byte {
	bytes, index := c.Arg(0).Bytes(), c.Arg(1).Int()
	if c.Arg(0).Kind() != engine.KindTypedArray || index < 0 || index >= c.Arg(0).ElementCount() {
		return nil
	}
	return &bytes[index*(len(bytes)/c.Arg(0).ElementCount())]
}

// isUnchanged checks the arguments of a wait, and reports whether the element has the value that is given.
func (at Atomics) isUnchanged(c engine.Call) bool {
	array, global := c.Arg(0), at.VM.Global()
	kind := array.GetKey(at.VM.ToStringTag()).String()
	if array.Kind() != engine.KindTypedArray || kind != "Int32Array" && kind != "BigInt64Array" {
		at.VM.Fail(engine.TypeError, "[object %s] is not an int32 or BigInt64 typed array.", kind)
	}
	if buffer, _ := array.Window(); buffer.Kind() != engine.KindSharedArrayBuffer {
		at.VM.Fail(engine.TypeError, "[object %s] is not a shared typed array.", kind)
	}
	expected := global.Get(kind).Method("of", c.Arg(2)).Index(0)
	at.Agent.Sync()
	return global.Get("Atomics").Method("load", array, c.Arg(1)).String() == expected.String()
}

func (at Atomics) wait(c engine.Call) engine.Value {
	const longest = float64(24 * time.Hour)
	a, until, timeout := at.Agent, never, c.Arg(3).Float()
	if !at.isUnchanged(c) {
		return at.VM.String("not-equal")
	}
	if !math.IsNaN(timeout) && !math.IsInf(timeout, 1) {
		until = at.Clock.Now().Add(time.Duration(max(0, min(timeout*float64(time.Millisecond), longest))))
	}
	var notifier model.Fact
	w := &waiter{cellOf(c), a, func(by *Agent) {
		notifier = by.ID.Name()
		by.wake(a)
	}}
	a.crew.waiters = append(a.crew.waiters, w)
	a.rest(blocked, until, func() { at.Steps.Remark(ruleBlocks, model.NewFact("thread.blocks", at.Source.Where(at.Source.Here()))) })
	switch {
	case !a.crew.forget(w):
		at.Steps.Remark(ruleUnblocks, model.NewFact("thread.unblocks", notifier, at.Source.Where(at.Source.Here())))
		return at.VM.String("ok")
	case until == never:
		at.WaitForever(at.NewTask("Atomics.wait", engine.Undefined, nil), model.NewFact("forever.atomic-wait"))
	}
	at.Clock.Block(until)
	return at.VM.String("timed-out")
}

// forget takes a waiter off the list, and reports whether it was still on it.
func (c *crew) forget(w *waiter) bool {
	count := len(c.waiters)
	c.waiters = slices.DeleteFunc(c.waiters, func(other *waiter) bool { return other == w })
	return len(c.waiters) < count
}

// watch is host.watchCell(array, index, value, notified). Unless the value differs, it gives a function that ends
// the watch and reports whether that was still on.
func (at Atomics) watch(c engine.Call, deliver func(*Task)) engine.Value {
	if !at.isUnchanged(c) {
		return engine.Undefined
	}
	a, task := at.Agent, at.CallbackTask("Atomics.waitAsync", c.Arg(3))
	at.Wait(task, 0, false)
	w := &waiter{cellOf(c), a, func(by *Agent) { by.Send(a, func() { deliver(task) }) }}
	a.crew.waiters = append(a.crew.waiters, w)
	return at.VM.Function("cancel", func(engine.Call) engine.Value {
		waited := a.crew.forget(w)
		if waited {
			at.Drop(task)
		}
		return engine.Bool(waited)
	})
}

func (at Atomics) notify(c engine.Call) engine.Value {
	crew, cell, most, count := at.Agent.crew, cellOf(c), math.Inf(1), 0
	if !c.Arg(2).IsUndefined() {
		most = c.Arg(2).Float()
	}
	crew.waiters = slices.DeleteFunc(crew.waiters, func(w *waiter) bool {
		wakes := w.cell == cell && float64(count+1) <= most
		if wakes {
			count++
			w.notify(at.Agent)
		}
		return wakes
	})
	return engine.Int(count)
}
