package loop

import (
	"cmp"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// origins holds, by the promise that it works towards, what a future job inherits.
type origins struct{ engine.PromiseMap[origin] }

// origin is where a then was called, or an async function.
type origin struct {
	name     string
	library  string // that has called then, or asked an async generator for its next item or to return
	at       model.Span
	context  *Context
	returned int32         // 1 more than the site at which the async function returned, if that is known
	purpose  model.Purpose // of the job that called then, to follow a promise
	mark     model.Mark    // of the then or the async call, once it has been shown
}

func (o *origins) keepContext(promise engine.PromiseID, context *Context) {
	if from := o.Find(promise); from != nil {
		from.context = context
	} else if context != nil {
		o.Set(promise, origin{context: context})
	}
}

func (o *origins) keepMark(promise engine.PromiseID, mark model.Mark) {
	if from := o.Find(promise); from != nil {
		from.mark = mark
	}
}

// whyResolved says how the promise came to be resolved with another.
func (from origin) whyResolved() model.Purpose {
	switch {
	case from.name == "finally":
		return model.ForFinally
	case from.name != "":
		return model.ForResult
	case from.at.Line != 0:
		return model.ForAsyncResult
	}
	return model.ForResolve
}

// endsModule reports whether a reaction is one of the two that pass on the end of a module that has awaited:
// the engine's own, which unlike an unwrap takes no value, and then that of Module.Evaluate.
func endsModule(from origin, handler engine.Value) bool {
	return handler.Code() == 0 && (from.name == "" && handler.Get("length").Int() == 0 || handler.FunctionName() == "module")
}

// label says what one of the engine's jobs is.
func (o *origins) label(l *Locator, job engine.Job) model.Label {
	from := o.Get(job.Promise)
	label := model.Label{Name: from.name, At: from.at}
	switch job.Kind {
	case engine.ReactionJob:
		l.nameCallback(&label, job.Handler)
		if endsModule(from, job.Handler) {
			label = model.Label{Name: "module loader"}
		} else if from.name == "" { // only for await and yield* call then unseen, on the items of a plain iterator
			label.Name = model.NameUnwrap
		} else if from.name == "then" && label.Callback == "" && job.Handler.Code() == 0 {
			label.Library = "Promise" // one of the functions that finally makes
		}
	case engine.RelayJob:
		label.Name, label.Library, label.Skipped = cmp.Or(label.Name, "then"), from.library, true
	case engine.AwaitJob:
		label.Name = model.NameAwait
		if !job.Paused.Valid() { // a generator that is not running awaits what it is told to return
			label.Library, label.Purpose = from.library, model.ForGenerator
			break
		}
		l.nameCallback(&label, job.Paused.Function())
		if job.Paused.Function().FunctionName() == "<eval>" {
			label.Tag = model.TagModule
		}
		if l.visible(job.Paused) {
			label.At, label.Purpose = l.pauseOf(job.Paused)
		} else if label.Library == "" { // in a built-in, such as Array.fromAsync
			label.Library = cmp.Or(label.Callback, "JavaScript")
		}
	case engine.ThenableJob:
		if label.Name, label.Purpose = model.NameThenable, from.whyResolved(); from.returned > 0 {
			label.At = l.program.Site(from.returned - 1).Span
		}
	case engine.AdoptJob:
		if label.Purpose = from.purpose; label.IsCombinator() {
			label.Purpose = model.ForCombinator
		}
		label.Name = model.NameAdopt
	default:
		label.Name = model.NameEngine
	}
	if label.At.Line == 0 {
		label.At = l.Here()
	}
	return label
}
