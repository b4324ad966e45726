package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/web/dom"
)

var (
	ruleLoad       = model.NewRule("browser.load")
	ruleReadyState = model.NewRule("firefox.ready-state")
)

// page takes the document through loading: it fetches scripts and images, and fires the events of each stage.
type page struct {
	loop     *loop.Thread
	profile  *profile
	tasks    *taskQueue
	document *document
	scripts  *scripts

	// deferred run at the end of parsing, and inOrder as they come. stalled is set while the first of deferred is awaited.
	deferred, inOrder []*script
	stalled           bool
	// fetching counts what the load event waits for: scripts and images on their way, and the parser.
	fetching int
	// readyStateAt is the first line that listens for readystatechange.
	readyStateAt model.Span
	// ending is the queued task that ends the load, and listenedAt the first line that listens for it.
	ending     *task
	listenedAt model.Span
	afterLoad  []*task
}

func (p *page) endParsing() {
	if p.profile.parserRunsModules {
		p.runDeferred()
	}
	p.loop.Clock.Read(model.NewFact("browser.cause.loading"))
	p.queueContentLoaded()
	p.loop.Clock.Spend(p.profile.parseCost)
}

// queueContentLoaded queues the task that runs the deferred scripts and, if all have come, fires DOMContentLoaded.
func (p *page) queueContentLoaded() {
	p.stalled = false
	p.queueEnding("page load", p.profile.rules.loaded, func() {
		p.runDeferred()
		if p.stalled = len(p.deferred) > 0; p.stalled {
			return
		}
		p.loop.NoteEvent(engine.Undefined, "DOMContentLoaded")
		p.fireAtDocument("DOMContentLoaded", true)
		if p.fetching--; p.fetching == 0 {
			p.finishLoading()
		}
	})
}

// queueEnding queues a step of the load. It stays out of sight for as long as the program has no part in it.
func (p *page) queueEnding(name string, rule model.Rule, do func()) {
	p.ending = p.tasks.ownTask(name, rule, func() {
		p.ending = nil
		do()
	})
	p.ending.At, p.ending.Prompt = p.listenedAt, p.loop.Steps.ListenerPrompt(p.listenedAt)
	if len(p.deferred) > 0 {
		p.ending.Name, p.ending.At = "end of parsing", p.deferred[0].at
	}
	p.ending.unseen = p.ending.At.Line == 0 && len(p.afterLoad) == 0
	if !p.ending.unseen {
		p.ending.At.Line = max(p.ending.At.Line, 1)
		p.loop.Steps.Event(rule, model.NewFact("browser.parser-ends"))
	}
	p.tasks.queue(p.ending)
}

// listenedForLoad is told of each listener for one of the events of loading.
func (p *page) listenedForLoad(at model.Span, event string) {
	p.loop.Steps.NoteListener(at)
	if event == "readystatechange" && p.readyStateAt.Line == 0 {
		p.readyStateAt = at
	}
	if p.listenedAt.Line == 0 {
		p.listenedAt = at
	}
	if t := p.ending; t != nil && t.unseen {
		t.unseen, t.At, t.Prompt = false, at, p.loop.Steps.ListenerPrompt(at)
		p.tasks.rank(t)
	}
}

func (p *page) runDeferred() {
	if p.document.state == loading {
		p.setReadyState(interactive)
	}
	p.runArrived(&p.deferred, p.profile.rules.module)
}

func (p *page) finishLoading() {
	p.setReadyState(complete)
	for _, event := range [...]string{"load", "pageshow"} {
		p.loop.NoteEvent(p.loop.VM.Global(), event)
		if p.listenedAt.Line != 0 {
			p.loop.Library.Require("page-events").Method("fireAtWindow", p.loop.VM.String(event))
		}
	}
	for _, t := range p.afterLoad {
		p.tasks.queue(t)
	}
	p.afterLoad = nil
}

func (p *page) setReadyState(state string) {
	p.document.state = state
	fire := func() { p.fireAtDocument("readystatechange", false) }
	if p.loop.Running() != nil || p.readyStateAt.Line == 0 {
		fire()
		return
	}
	t := p.loop.NewTask("readystatechange listener", engine.Undefined, fire)
	t.At, t.Prompt = p.readyStateAt, p.loop.Steps.ListenerPrompt(p.readyStateAt)
	p.loop.Run(t, ruleReadyState) // dispatching reports what its listeners throw
}

func (p *page) fireAtDocument(event string, bubbles bool) {
	if p.listenedAt.Line != 0 {
		p.document.fireAtNode(dom.Root, event, bubbles)
	}
}
