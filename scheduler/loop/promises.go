package loop

import (
	"github.com/evtui/evtui/scheduler/engine"
)

func (l *Loop) watchPromises() {
	m := &l.microtasks
	if m.watching {
		return
	}
	m.watching, m.origins = true, map[engine.PromiseID]origin{}
	m.pauses = pauses{loop: l, tasks: map[engine.PromiseID]*pause{}}
	l.VM.WatchPromises(engine.PromiseHooks{
		Then: func(source, derived engine.PromiseID) {
			if !l.Recording() {
				m.origins[derived] = origin{context: l.Context}
				return
			}
			name, api := promiseAPI(l.VM.Top())
			from := origin{name: name, at: l.Here(), context: l.Context}
			m.origins[derived] = from
			m.pauses.addThen(source, derived, from, api)
			l.showPromiseEffects()
		},
		Settled: func(promise engine.PromiseID) {
			m.keepContext(promise, l.Context) // for the then of a thenable that it was resolved with
			m.lastSettled = promise
			if m.resumed == promise {
				m.resumed = 0
			}
			l.showPromiseEffects()
		},
		Started: func(result engine.PromiseID, body engine.Code) {
			l.noteAsyncCall(result)
			if l.Recording() {
				l.leaveAsyncCall(result, body, m.lastSettled != result)
			}
		},
		Requested: func(result engine.PromiseID, body engine.Code) {
			if l.noteAsyncCall(result); l.Recording() && body != 0 {
				l.leaveAsyncCall(result, body, true)
			}
		},
		Freed: l.forgetPromise,
	})
}

func (l *Loop) noteAsyncCall(result engine.PromiseID) {
	from := origin{context: l.Context}
	if l.Recording() {
		from.at = l.Here()
	}
	l.microtasks.origins[result] = from
}

// showPromiseEffects gives the jobs that a promise has just queued to the step that caused them.
func (l *Loop) showPromiseEffects() {
	if !l.Recording() || !l.VM.HasUnseenJob() {
		return
	}
	if depth, found := l.latestCall(); found && l.stack.frames[depth].isAsync && !l.stack.frames[depth].left {
		return // the jobs belong to that function's await or return, which leaveAsyncCall is about to show
	}
	l.effect()
	l.showNewJobs()
}

// promiseAPI names the built-in through which the program came to call then, and gives the frame
// whose arguments are the program's callbacks.
func promiseAPI(then engine.Frame) (string, engine.Frame) {
	for caller := then.Caller(); caller.Valid() && caller.Code() == 0; caller = caller.Caller() {
		switch name := caller.Function().FunctionName(); name {
		case "catch", "finally":
			return name, caller
		case "all", "allSettled", "any", "race":
			return "Promise." + name, caller
		}
	}
	return "then", then
}

func (l *Loop) forgetPromise(promise engine.Value) {
	m, id := &l.microtasks, promise.PromiseID()
	if l.Recording() {
		m.pauses.forget(promise)
	}
	if l.config.Observer != nil {
		l.config.Observer.PromiseFreed(id)
	}
	delete(m.origins, id)
	if m.lastSettled == id {
		m.lastSettled = 0
	}
}

// NoteStrandedPromises is for a loop that has run dry: no promise that is still pending can settle.
func (l *Loop) NoteStrandedPromises() {
	if l.Recording() {
		for promise := range l.VM.Promises() {
			l.microtasks.pauses.abandon(promise)
		}
	}
}
