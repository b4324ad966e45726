package loop

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// pauses shows the program's own thens and awaits from the step that makes them. The engine knows
// them only as reactions on a promise, so each is kept under the promise that it works towards.
type pauses struct {
	steps   *Steps
	source  *Locator
	origins *origins

	reported []model.Span // as never settling
	tasks    engine.PromiseMap[*pause]
	doomed   doomedAwait
}

// doomedAwait is one whose promise was freed before the pause could be shown. Its frame, and its
// function's result, may have gone with that.
type doomedAwait struct {
	result engine.PromiseID
	frame  engine.Frame
	task   *pause
}

// pause is a task in model.Paused.
type pause struct {
	Task
	handler  engine.Value // of a then: the function that the label names
	stranded bool
}

// addThen shows a call of then, catch or finally, if the program made it itself.
func (p *pauses) addThen(source, derived engine.PromiseID, from origin, api engine.Frame) {
	caller := api
	for caller.Valid() && caller.Code() == 0 {
		caller = caller.Caller()
	}
	label := model.Label{Name: from.name, At: from.at}
	if source == 0 || !label.FollowsPromise() || !caller.Valid() || !p.source.visible(caller) {
		return
	}
	t := &pause{Task: Task{Label: label, after: p.origins.Get(source).mark}, handler: api.Argument(0)}
	if !t.handler.IsFunction() {
		t.handler = api.Argument(1)
	}
	p.source.nameCallback(&t.Label, t.handler)
	p.steps.recorder.SetAwaited(t.At, func() model.Span { return p.source.vm.ReceiverAt(caller.Instruction()) })
	p.steps.effect()
	p.add(derived, t)
}

// addAwait shows that the async function in a frame has stopped at an await.
func (p *pauses) addAwait(result engine.PromiseID, frame engine.Frame) {
	doomed := p.doomed
	if p.doomed = (doomedAwait{}); doomed.frame != frame || doomed.result != result {
		p.add(result, p.newAwait(result, frame))
		return
	}
	p.steps.showJobs()
	p.steps.show(&doomed.task.Task, model.Paused)
	p.strand(doomed.task)
}

// addUnwritten shows an await of the program's that no statement has led to. A generator may have no frame.
func (p *pauses) addUnwritten(result engine.PromiseID, frame engine.Frame) {
	if frame.Valid() && !p.source.visible(frame) {
		return
	}
	if t := p.newAwait(result, frame); t.Library == "" {
		p.steps.effect()
		p.add(result, t)
	}
}

func (p *pauses) newAwait(result engine.PromiseID, frame engine.Frame) *pause {
	label := p.origins.label(p.source, engine.Job{Kind: engine.AwaitJob, Promise: result, Paused: frame})
	if label.Purpose == 0 && frame.Valid() {
		p.steps.recorder.SetAwaited(label.At, func() model.Span { return p.source.vm.AwaitedAt(frame.Instruction()) })
	}
	return &pause{Task: Task{Label: label, mark: p.origins.Get(result).mark}}
}

// add shows a task as paused, unless its promise has settled already and so it is queued at once.
func (p *pauses) add(promise engine.PromiseID, t *pause) {
	p.tasks.Set(promise, t)
	if p.steps.showJobs(); p.tasks.Get(promise) == t {
		p.steps.show(&t.Task, model.Paused)
		p.origins.keepMark(promise, t.mark)
	}
}

// recognise tells the program's own then(resolve) from the engine's way of following a promise, which looks the same.
func (p *pauses) recognise(job engine.Job) engine.Job {
	if job.Kind == engine.AdoptJob && p.tasks.Get(job.Promise) != nil {
		job.Kind = engine.ReactionJob
	}
	return job
}

// resume gives the task for a job that the engine has queued. If the outcome calls for another
// function than the one that was shown, or for none, a new task takes over the mark.
func (p *pauses) resume(job engine.Job) *Task {
	t := p.tasks.Get(job.Promise)
	if t == nil || job.Kind == engine.ThenableJob {
		fresh := &Task{Label: p.origins.label(p.source, job)}
		if job.Kind == engine.AwaitJob {
			fresh.mark = p.origins.Get(job.Promise).mark
		} else if job.Kind == engine.ThenableJob && fresh.Purpose == model.ForResolve && p.steps.kind == model.KindAwait {
			p.blameAwait(&fresh.Label, job.Handler)
		}
		return fresh
	}
	p.tasks.Delete(job.Promise)
	if job.Kind == engine.AwaitJob || job.Kind == engine.ReactionJob && (job.Handler == t.handler || t.Name == "finally") {
		return &t.Task
	}
	if t.id != model.NoTask {
		p.steps.recorder.Move(t.id, model.NoQueue, 0, false)
	}
	other := &Task{Label: p.origins.label(p.source, job), mark: t.mark}
	if other.Skipped {
		other.Label = t.Label
		other.Skipped = true
	}
	return other
}

// blameAwait puts a job down to the await that has just paused, which has made a promise to follow its value.
func (p *pauses) blameAwait(label *model.Label, value engine.Value) {
	s := &p.steps.stack
	if label.At, label.Purpose = s.span(s.top()), model.ForThenable; value.IsPromise() {
		label.Purpose = model.ForWrappedAwait
	}
}

// abandon deals with what waits on a promise that can no longer settle. It looks only at what is
// still there while the collector is freeing a cycle.
func (p *pauses) abandon(promise engine.Value) {
	for job := range promise.Waiters() {
		isRunning := func(f shadowFrame) bool { return f.frame == job.Paused }
		if t := p.tasks.Get(job.Promise); t != nil {
			p.strand(t)
		} else if job.Kind == engine.AwaitJob && !p.source.vm.FreeingCycles() &&
			slices.ContainsFunc(p.steps.stack.frames, isRunning) {
			p.doomed = doomedAwait{job.Promise, job.Paused, p.newAwait(job.Promise, job.Paused)}
		}
	}
}

// strand shows that a paused task will never go on.
func (p *pauses) strand(t *pause) {
	const mostFindings = 20
	if t.stranded || t.id == model.NoTask || p.steps.over.Load() {
		return
	}
	t.stranded = true
	p.steps.recorder.Move(t.id, model.Paused, lastInOrder, true)
	if told := p.reported; t.Name != "catch" && !slices.Contains(told, t.At) && len(told) < mostFindings {
		p.reported = append(told, t.At)
		p.steps.recorder.AddFinding(model.NeverSettles, t.At, model.Fact{})
	}
}

// forget is for a promise that is being freed, which nothing can be working towards.
func (p *pauses) forget(promise engine.Value) {
	p.abandon(promise)
	if id := promise.PromiseID(); p.tasks.Get(id) != nil {
		p.strand(p.tasks.Get(id))
		p.tasks.Delete(id)
	}
}
