package web

import (
	"strings"
	"unicode/utf8"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/scheduler/web/dom"
)

// emptyPage is what a program that is not a page runs in.
const emptyPage = "<!doctype html><body><script></script>"

// The values of document.readyState.
const (
	loading     = "loading"
	interactive = "interactive"
	complete    = "complete"
)

var (
	ruleParserResumes = model.NewRule("browser.parser-resumes",
		"A script that must be fetched stops the parser, so other tasks can run until it has come.")
	ruleParserPauses = model.NewRule("firefox.parser-pauses",
		"After a script with a src, even a data: URL, Firefox's parser goes on from a later task.")
	ruleLoad = model.NewRule("browser.load",
		"The load event waits for every script and image that is still being fetched.")
)

// page is the document and its progress through loading.
type page struct {
	tree  *dom.Tree // nil until a program that is not a page needs it
	state string
	// unparsed are the parser's insertions still to be made, and extents its scripts still to be met.
	unparsed []dom.Insertion
	extents  []dom.Extent
	position position

	// deferred run at the end of parsing, and inOrder as they come. stalled is set while the first of deferred is awaited.
	deferred, inOrder []*script
	stalled           bool
	current           dom.ID // the classic script that is running
	// fetching counts what the load event waits for: scripts and images on their way, and the parser.
	fetching int
	// ending is the queued task that ends the load, and listenedAt the first line that listens for it.
	ending     *task
	listenedAt model.Span
	afterLoad  []*task

	styled     bool   // a script has made the browser work out the page's style
	emptyQuery string // the latest that found nothing
}

// position turns rising offsets in the markup into lines and columns.
type position struct{ offset, line, lineStart int }

func (p *position) advance(markup string, offset int) model.Span {
	passed := markup[p.offset:offset]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		p.line, p.lineStart = p.line+strings.Count(passed, "\n"), p.offset+last+1
	}
	p.offset = offset
	return model.Span{Line: int32(p.line + 1), Col: int32(utf8.RuneCountInString(markup[p.lineStart:offset]) + 1)}
}

// openPage is the first task: it parses the page and runs its scripts.
func (b *browser) openPage() {
	p, program := &b.page, b.Input.Program
	p.state, p.fetching = loading, 1
	b.SetPhase(model.PhaseTask)
	b.planClicks()
	if program.IsPage() {
		p.tree, p.extents = dom.New(), dom.ScriptExtents(program.Markup())
		p.unparsed = b.parse(program.Markup())
		b.resumeParser()
		return
	}
	main := b.mainScript()
	if main.format == source.Module {
		b.fetchDeferred(main)
	} else {
		b.runScript(main, ruleMainScript)
	}
	b.endParsing()
}

func (b *browser) parse(markup string) []dom.Insertion {
	insertions, err := b.page.tree.Parse(markup)
	b.checkMarkup(err)
	return insertions
}

// tree gives the document, which a program that is not a page gets only when it asks.
func (b *browser) tree() *dom.Tree {
	if p := &b.page; p.tree == nil {
		p.tree = dom.New()
		for _, in := range b.parse(emptyPage) {
			p.tree.Insert(in.Parent, in.Child, dom.None)
		}
	}
	return b.page.tree
}

// resumeParser builds the page up to its end, or to a script that has to be fetched.
func (b *browser) resumeParser() {
	p := &b.page
	for len(p.unparsed) > 0 {
		in := p.unparsed[0]
		p.unparsed = p.unparsed[1:]
		isScript := p.tree.Type(in.Child) == dom.Element && p.tree.Data(in.Child) == "script"
		if isScript { // it is the parser's to start
			p.tree.SetState(in.Child, dom.Unstarted, false)
		}
		if b.Loaded("node") {
			b.VM.Scope(func() { b.Require("node").Method("parsed", nodeValue(in.Parent), nodeValue(in.Child)) })
		} else {
			p.tree.Insert(in.Parent, in.Child, dom.None)
		}
		if p.tree.Type(in.Child) != dom.Element {
			continue
		}
		b.noteHandlerAttributes(in.Child)
		if tag := p.tree.Data(in.Child); tag == "img" || tag == "details" {
			b.VM.Scope(func() { b.Require("resources").Method("startWithin", nodeValue(in.Child)) })
		}
		if isScript && !b.meetScript(in.Child) {
			return
		}
	}
	b.checkpoint(ruleMicrotask)
	b.endParsing()
}

// noteHandlerAttributes treats an attribute such as onclick as the listener that it is.
func (b *browser) noteHandlerAttributes(element dom.ID) {
	for _, name := range b.page.tree.AttributeNames(element) {
		if strings.HasPrefix(name, "on") {
			b.VM.Scope(func() { b.Require("node").Method("wrap", nodeValue(element)) })
			return
		}
	}
}

// meetScript deals with a script that the parser has just read, and reports whether parsing can go on.
func (b *browser) meetScript(element dom.ID) bool {
	p := &b.page
	b.checkpoint(ruleMicrotask)
	var extent dom.Extent
	if len(p.extents) > 0 {
		extent, p.extents = p.extents[0], p.extents[1:]
	}
	s := b.scriptOf(element, p.position.advance(b.Input.Program.Markup(), max(extent.Start, p.position.offset)))
	switch {
	case s == nil:
		p.tree.SetState(element, dom.Unstarted, true)
	case s.async:
		b.fetchScript(s)
	case s.deferred:
		b.fetchDeferred(s)
	case s.isRemote():
		t := b.ownTask("parser", ruleParserResumes, func() {
			b.runScript(s, ruleScript)
			b.resumeParser()
		})
		t.At = s.at
		b.Step(model.KindEvent, ruleParserResumes, "The parser asks for "+s.src)
		b.send(t, journey{trips: 1})
		return false
	case s.src != "" && b.vendor.pausesAfterDataScript:
		b.runScript(s, ruleScript)
		t := b.ownTask("parser", ruleParserPauses, b.resumeParser)
		t.At = s.at
		b.Step(model.KindEvent, ruleParserPauses, "The parser pauses")
		b.queue(t)
		return false
	default:
		b.runScript(s, ruleScript)
	}
	return true
}

func (b *browser) endParsing() {
	if b.vendor.parserRunsModules {
		b.runDeferred()
	}
	b.ReadClock("while the page was loading")
	b.queueContentLoaded()
	b.Spend(b.vendor.parseCost)
	b.leaveTimer()
}

// queueContentLoaded queues the task that runs the deferred scripts and, if all have come, fires DOMContentLoaded.
func (b *browser) queueContentLoaded() {
	p := &b.page
	p.stalled = false
	b.queueEnding("page load", b.vendor.rules.loaded, func() {
		b.runDeferred()
		if p.stalled = len(p.deferred) > 0; p.stalled {
			return
		}
		b.fireAtDocument("DOMContentLoaded", true)
		if p.fetching--; p.fetching == 0 {
			b.finishLoading()
		}
	})
}

// queueEnding queues a step of the load. It stays out of sight for as long as the program has no part in it.
func (b *browser) queueEnding(name string, rule model.Rule, do func()) {
	p := &b.page
	p.ending = b.ownTask(name, rule, func() {
		p.ending = nil
		do()
	})
	p.ending.At, p.ending.Prompt = p.listenedAt, b.ListenerPrompt(p.listenedAt)
	if len(p.deferred) > 0 {
		p.ending.Name, p.ending.At = "end of parsing", p.deferred[0].at
	}
	p.ending.unseen = p.ending.At.Line == 0 && len(p.afterLoad) == 0
	if !p.ending.unseen {
		p.ending.At.Line = max(p.ending.At.Line, 1)
		b.Step(model.KindEvent, rule, "The parser has reached the end of the page")
	}
	b.queue(p.ending)
}

// listenedForLoad is told of each listener for one of the events of loading.
func (b *browser) listenedForLoad(at model.Span) {
	p := &b.page
	b.NoteListener(at)
	if p.listenedAt.Line == 0 {
		p.listenedAt = at
	}
	if t := p.ending; t != nil && t.unseen {
		t.unseen, t.At, t.Prompt = false, at, b.ListenerPrompt(at)
		b.rank(t)
	}
}

func (b *browser) runDeferred() {
	if b.page.state == loading {
		b.setReadyState(interactive)
	}
	b.runArrived(&b.page.deferred, b.vendor.rules.module)
}

func (b *browser) finishLoading() {
	b.setReadyState(complete)
	for _, event := range [...]string{"load", "pageshow"} {
		if b.page.listenedAt.Line != 0 {
			b.Require("page-events").Method("fireAtWindow", b.VM.String(event))
		}
	}
	for _, t := range b.page.afterLoad {
		b.queue(t)
	}
}

func (b *browser) setReadyState(state string) {
	b.page.state = state
	b.fireAtDocument("readystatechange", false)
}

func (b *browser) fireAtDocument(event string, bubbles bool) {
	if b.page.listenedAt.Line != 0 {
		b.fireAtNode(dom.Root, event, bubbles)
	}
}

func (b *browser) fireAtNode(node dom.ID, event string, bubbles bool) {
	b.Require("page-events").Method("fireAtNode", nodeValue(node), b.VM.String(event), engine.Bool(bubbles))
}
