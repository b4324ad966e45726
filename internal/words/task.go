package words

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
)

func fact(id string, args ...model.Arg) model.Fact { return model.NewFact(id, args...) }

// hiddenJobs gives the end of the ids for each microtask that the program does not write.
var hiddenJobs = map[string]string{
	model.NameThenable: "thenable", model.NameAdopt: "adopt", model.NameUnwrap: "unwrap", model.NameEngine: "engine",
}

// hiddenJob gives the end of the ids for a task, or "" for one that the program wrote.
func hiddenJob(task model.Label) string {
	switch {
	case task.IsCombinator():
		return "combinator"
	case task.Library == "Promise":
		return "finally"
	}
	return hiddenJobs[task.Name]
}

func isHidden(task model.Label) bool { return hiddenJob(task) != "" }

// job says what a hidden microtask does, and for which line.
func job(task model.Label) model.Fact {
	place := model.Place{Line: task.At.Line, File: task.FileName}
	switch followed := fact("task.followed."+task.Purpose.String(), place); {
	case place.Line == 0 || task.Name == model.NameEngine:
		return fact("step.job.engine")
	case task.Name == model.NameThenable && task.Purpose == model.ForWrappedAwait:
		return fact("step.job.wrap", followed)
	case task.Name == model.NameThenable:
		return fact("step.job.thenable", followed)
	case task.Name == model.NameAdopt:
		return fact("step.job.adopt", followed)
	case task.Name == model.NameUnwrap:
		return fact("step.job.unwrap", place)
	case task.IsCombinator():
		return fact("step.job.combinator", model.Term(task.Name), place)
	case task.Skipped:
		return fact("step.job.finally-fails", place)
	}
	return fact("step.job.finally", place)
}

// Origin says what scheduled a task: "setTimeout", ".then", "readFile (open)".
func Origin(task model.Label) string { return Of(origin(task)) }

func origin(task model.Label) model.Arg {
	switch {
	case task.IsCombinator():
		return model.Term(task.Name)
	case isHidden(task):
		return fact("task.hidden")
	case task.IsPromiseMethod():
		return S("." + task.Name)
	case task.Purpose == model.ForItem || task.Purpose == model.ForLoopEnd:
		return S("for await")
	case task.Purpose == model.ForYield:
		return S("yield")
	case task.Stage != "":
		return fact("task.staged", model.Term(task.Name), model.Term(task.Stage))
	}
	return model.Term(task.Name)
}

// Name introduces a task to a reader who has no panes: "#2 (from setTimeout on line 3)".
func Name(task model.Task) model.Arg {
	if task.Mark == model.MainScript {
		return task.Mark
	}
	return fact("task.named", task.Mark, Source(task.Label))
}

// NameByOutput is Name for one of several callbacks from the same line.
func NameByOutput(task model.Task, prints string) model.Arg {
	return fact("task.named", task.Mark, fact("task.source.prints", Source(task.Label), Quote(prints)))
}

// Source says where a callback comes from: "tick, from setTimeout on line 3".
func Source(task model.Label) model.Arg {
	place := model.Place{Line: task.At.Line, File: task.FileName}
	task.Stage = ""
	switch {
	case task.Tag == model.TagInferred:
		task.Tag = ""
		return fact("record.inferred", Source(task))
	case place.Line == 0:
		return origin(task)
	case isHidden(task):
		return fact("task.source.hidden", job(task))
	case task.Skipped:
		return fact("task.source.skipped", origin(task), place)
	case task.Library != "" && task.OnlyDefers():
		return fact("task.source.library", S(task.Library), place)
	case task.Name == model.NameAwait && task.Purpose != 0:
		return fact("task.source.hidden-await", asyncFunction(task), fact("task.pause."+task.Purpose.String(), place))
	case task.Name == model.NameAwait && task.Callback == "":
		return fact("task.source.await", place)
	case task.Name == model.NameAwait:
		return fact("task.source.named-await", clip(task.Callback, gistLength), place)
	case task.Callback == "" || task.Library != "" || task.HoldsData():
		return fact("task.source.call", origin(task), place)
	}
	return fact("task.source.named-call", clip(task.Callback, gistLength), origin(task), place)
}

// Brief leaves only the mark of each Name in a fact, for a view whose panes show the rest.
func Brief(arg model.Arg) model.Arg {
	f, isFact := arg.(model.Fact)
	if !isFact {
		return arg
	}
	if f.ID == "task.named" {
		return f.Args[0]
	}
	f.Args = slices.Clone(f.Args)
	for i := range f.Args {
		f.Args[i] = Brief(f.Args[i])
	}
	return f
}

// WaitsFor says what an entry of model.Paused waits for: "for sleep(10)", "for #3", "never settles".
func WaitsFor(t *model.Trace, entry model.Entry, numbering Numbering) Sentence {
	if entry.Stranded {
		return Tell(fact("task.waits.never"), numbering)
	}
	what := awaited(t, entry.Task)
	if code, isCode := what.(model.Text); isCode && !strings.ContainsAny(string(code), ".([") { // a name could read as a word
		what = fact("text.quoted", code)
	}
	return Tell(fact("task.waits.for", what), numbering)
}

func awaited(t *model.Trace, task model.Task) model.Arg {
	if task.After != 0 {
		return task.After
	}
	if task.Purpose == model.ForItem {
		return fact("task.waits.item")
	}
	if code := gistOf(t.Excerpt(t.Awaited(task.At))); code != "" {
		return S(code)
	}
	return fact("task.waits.promise")
}

// Awaited says what a paused task waits for, after "waits for" in a sentence: "“sleep(10)” to settle".
func Awaited(t *model.Trace, task model.Task) model.Arg {
	what := awaited(t, task)
	if code, isCode := what.(model.Text); isCode {
		return fact("task.waits.code", code)
	}
	if task.After != 0 || task.Purpose == model.ForItem {
		return what
	}
	return fact("task.waits.any")
}

// FrameName names a call on the stack of a running task. It never gives the name of an API alone.
func FrameName(running model.Task, frame model.Frame) string {
	switch {
	case frame.Name != "":
		return Of(S(frame.Name))
	case frame.Role == model.Anonymous:
		return Say("task.frame.anonymous")
	case frame.Role == model.TopLevel || running.IsScript() || running.Name == model.NameWorkerScript || running.Tag == model.TagModule:
		return Say("task.frame.script")
	case running.Name == model.NameAwait:
		return Say("task.gist.async")
	case running.Name == model.NameMessage:
		return Of(model.Term("message listener"))
	case running.Name == model.NameOutput:
		return Origin(running.Label)
	case isHidden(running.Label) || running.Skipped:
		return Say("task.hidden")
	}
	return Say("task.frame.callback", origin(model.Label{Name: running.Name}))
}

// Summary says in one line what sets a runtime's loop apart.
func Summary(runtime model.Runtime) model.Fact { return fact("runtime.summary." + runtime.Name) }

// Drain says when a runtime empties its microtask queue: "after each callback".
func Drain(runtime model.Runtime) model.Fact {
	if runtime.Batches {
		return fact("task.drain.batch")
	}
	return fact("task.drain.callback")
}
