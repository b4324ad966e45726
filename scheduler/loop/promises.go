package loop

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// promises follows the program's promises, in a run that is recorded or carries an async context.
type promises struct {
	vm     *engine.VM
	source *Locator
	steps  *Steps
	onFree func(engine.PromiseID)

	watching    bool
	origins     origins
	pauses      pauses
	lastSettled engine.PromiseID
	resumed     engine.PromiseID // the result of the running await's function, until that is settled
}

func (p *promises) watch() {
	if p.watching {
		return
	}
	p.watching = true
	p.pauses = pauses{steps: p.steps, source: p.source, origins: &p.origins}
	p.vm.WatchPromises(engine.PromiseHooks{
		Then: func(source, derived engine.PromiseID) {
			if !p.steps.Recording() {
				p.origins.Set(derived, origin{context: p.source.now.Context})
				return
			}
			name, api := promiseAPI(p.vm.Top())
			from := origin{name: name, at: p.source.Here(), context: p.source.now.Context}
			if running := p.source.now.running; running != nil && running.Name == model.NameThenable {
				from.purpose = running.Purpose
			} else if running != nil && running.Name == "finally" && !api.Caller().Valid() {
				from.library = "Promise" // it waits so for what its callback has returned
			}
			p.origins.Set(derived, from)
			p.pauses.addThen(source, derived, from, api)
			p.showEffects()
		},
		Settled: func(promise engine.PromiseID) {
			p.origins.keepContext(promise, p.source.now.Context) // for the then of a thenable that it was resolved with
			p.lastSettled = promise
			if p.resumed == promise {
				p.resumed = 0
			}
			p.showEffects()
		},
		Started: func(result engine.PromiseID, body engine.Code) {
			p.noteAsyncCall(result)
			if p.steps.Recording() {
				p.leaveAsyncCall(result, body, p.lastSettled != result)
			}
		},
		Requested: func(result engine.PromiseID, next engine.Job) {
			if p.noteAsyncCall(result); !p.steps.Recording() {
				return
			}
			if p.origins.Find(result).library = p.callingLibrary(); next.Promise != 0 {
				p.pauseAgain(next.Promise, next.Paused)
			}
		},
		Freed: p.forget,
	})
}

// callingLibrary names the module or the package whose code is running, or gives "".
func (p *promises) callingLibrary() string {
	caller := p.vm.Top()
	for caller.Valid() && caller.Code() == 0 {
		caller = caller.Caller()
	}
	if !caller.Valid() {
		return ""
	}
	return p.source.libraryOf(caller.Code().Script())
}

func (p *promises) noteAsyncCall(result engine.PromiseID) {
	from := origin{context: p.source.now.Context}
	if p.steps.Recording() {
		from.at = p.source.Here()
	}
	p.origins.Set(result, from)
}

// showEffects gives the jobs that a promise has just queued to the step that caused them.
func (p *promises) showEffects() {
	if !p.steps.Recording() || !p.vm.HasUnseenJob() {
		return
	}
	s := &p.steps.stack
	if depth, found := s.latestCall(); found && s.frames[depth].isAsync && !s.frames[depth].left {
		return // the jobs belong to that function's await or return, which leaveAsyncCall is about to show
	}
	p.steps.effect()
	p.steps.showJobs()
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

func (p *promises) forget(promise engine.Value) {
	id := promise.PromiseID()
	if p.steps.Recording() {
		p.pauses.forget(promise)
	}
	if p.onFree != nil {
		p.onFree(id)
	}
	p.origins.Delete(id)
	if p.lastSettled == id {
		p.lastSettled = 0
	}
}

// leaveAsyncCall records that an async function has ended, or has paused at an await.
func (p *promises) leaveAsyncCall(result engine.PromiseID, body engine.Code, paused bool) {
	s := &p.steps.stack
	if depth, found := s.latestCall(); found && s.frames[depth].code == body {
		if s.frames[depth].left = true; paused {
			s.frames = s.frames[:depth+1]
			p.showPause(result)
		} else if from := p.origins.Find(result); from != nil && p.vm.HasUnseenJob() {
			from.returned = s.frames[depth].site + 1
		}
	}
	p.showEffects()
}

// pauseAgain records that a generator, or a function that was resumed, is paused in a frame. That takes no step of its
// own if no statement has begun since, as in `await a + await b`.
func (p *promises) pauseAgain(result engine.PromiseID, frame engine.Frame) {
	s := &p.steps.stack
	if depth, found := s.latestCall(); found && frame.Valid() && s.frames[depth].code == frame.Code() {
		p.leaveAsyncCall(result, frame.Code(), true)
		return
	}
	p.pauses.addUnwritten(result, frame)
	p.showEffects()
}

// noteModulePause records that the module that ran last has stopped at its first await, if it has.
func (p *promises) noteModulePause() {
	s := &p.steps.stack
	if !p.steps.Recording() || len(s.frames) == 0 {
		return
	}
	// The engine tells nobody of the promise that a module's body works towards.
	result, paused := p.vm.ResultOf(s.frames[0].frame)
	if doomed := p.pauses.doomed; doomed.frame == s.frames[0].frame {
		result, paused = doomed.result, true
	}
	if paused {
		s.frames, s.frames[0].left = s.frames[:1], true
		p.origins.Set(result, origin{})
		p.showPause(result)
	}
}

// showPause gives a step to the await of the function on top of the mirror.
func (p *promises) showPause(result engine.PromiseID) {
	p.origins.keepContext(result, p.source.now.Context)
	p.steps.endFold()
	p.steps.begin(model.KindAwait, rulePause, model.Fact{}, p.steps.stack.id())
	p.pauses.addAwait(result, p.steps.stack.top().frame)
}
