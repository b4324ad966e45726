package recording

import (
	"math"

	"github.com/evtui/evtui/model"
)

// tasks makes a task of each job that is shown, when it first is.
type tasks struct {
	*history
	labels   *labels
	recorder model.Recorder
	states   []taskState // for each job
	moved    int64
}

type taskState struct {
	task model.TaskID
	mark model.Mark
	// origin is 1 more than the latest step, in a callback that is shown, that the job follows from; or -1.
	origin int32
	in     model.Queue
}

// noteMaking notes a job's origin, the first time: the open step, or else that of the job that it comes from.
func (ts *tasks) noteMaking(id, from jobID, inOpenStep bool) {
	switch state := &ts.states[id]; {
	case state.origin != 0:
	case inOpenStep:
		state.origin = int32(ts.recorder.Open() + 1)
	case ts.states[from].origin > 0:
		state.origin = ts.states[from].origin
	default:
		state.origin = -1
	}
}

// isKnown reports whether a job has been made by now, or the handle that it is a callback of.
func (ts *tasks) isKnown(id jobID) bool {
	return ts.states[id].origin != 0 || ts.jobs[id].kind == jobSignal && ts.states[ts.jobs[id].cause].origin != 0
}

// task gives a job's task. One that is not made in a callback that is shown answers its origin.
func (ts *tasks) task(id jobID, inCallback bool) model.TaskID {
	state, j := &ts.states[id], &ts.jobs[id]
	if state.task != model.NoTask {
		return state.task
	}
	state.task, state.mark = ts.recorder.AddTask(ts.labels.of(j).id, j.due, ts.states[j.carries].mark, ts.states[j.after].mark)
	switch {
	case inCallback:
	case state.origin > 0 && j.kind != jobModule:
		ts.recorder.SetPrompt(state.task, model.Prompt{Kind: model.Scheduling, Step: int(state.origin - 1)})
	default:
		ts.recorder.SetPrompt(state.task, model.Prompt{Kind: model.Unprompted})
	}
	return state.task
}

func (ts *tasks) move(id jobID, to model.Queue, idle, inCallback bool) {
	state, j := &ts.states[id], &ts.jobs[id]
	if to == model.NoQueue && state.in == to {
		return
	}
	ts.moved++
	order := ts.moved
	switch {
	case to == model.Close:
		order = -order
	case to == model.Waiting && j.due > 0:
		order = int64(j.due)
	case to == model.Waiting:
		order = math.MaxInt64/4 + int64(id)
	}
	if idle {
		order += math.MaxInt64 / 2
	}
	ts.recorder.Move(ts.task(id, inCallback), to, order, idle)
	state.in = to
}

func (ts *tasks) start(id jobID) {
	ts.move(id, model.NoQueue, false, false)
	ts.states[id].origin = int32(ts.recorder.Open() + 1)
}
