package node

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// backlog answers what the loop still has to do. It changes nothing.
type backlog struct {
	*loop.Thread
	process    *process
	timers     *timers
	immediates *immediates
	pool       *pool
	io         *ioQueues
	ports      *ports
}

// alive reports whether anything keeps the loop turning. Promises do not, and once the process has
// failed, only immediates do.
func (b *backlog) alive() bool {
	return b.immediates.referenced > 0 ||
		!b.process.failed && (b.timers.referenced > 0 || b.pool.jobs.Len() > 0 || b.io.busy())
}

// hasReadyWork reports whether a callback can run without any wait.
func (b *backlog) hasReadyWork() bool {
	return b.immediates.referenced > 0 || b.io.hasCallbacks() || b.ports.signalled()
}

// onlyTimersRemain reports whether all that the phases could run soon is timers of one delay.
func (b *backlog) onlyTimersRemain(now loop.Moment) bool {
	if b.timers.referenced == 0 || b.process.failed {
		return false
	}
	competes := func(list *timerList) bool {
		return list.expiry.At <= now.At+b.Clock.Reach() && (!b.timers.policy.byDeadline || list.delay != b.timers.lists.First().delay)
	}
	if slices.ContainsFunc(b.timers.lists.RunnersUp(), competes) {
		return false
	}
	return b.immediates.queue.Len() == 0 && b.pool.jobs.Len() == 0 && !b.io.busy() && !b.ports.signalled()
}

// activeResources is process.getActiveResourcesInfo, for the output pipes, timers and immediates.
func (b *backlog) activeResources(engine.Call) engine.Value {
	if b.pool.jobs.Len() > 0 || b.io.busy() {
		b.NotModelled(model.NewFact("unmodelled.active-resources"))
	}
	timers := b.timers.referenced
	if t := b.timers.running; t != nil && t.referenced && !t.cleared && t.list == nil {
		timers++
	}
	var pipes []engine.Value
	for _, opened := range b.process.pipes {
		if opened && !b.process.nativeConsole {
			pipes = append(pipes, b.VM.String("PipeWrap"))
		}
	}
	return b.VM.Array(slices.Concat(pipes,
		slices.Repeat([]engine.Value{b.VM.String("Timeout")}, timers),
		slices.Repeat([]engine.Value{b.VM.String("Immediate")}, b.immediates.referenced))...)
}
