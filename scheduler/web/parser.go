package web

import (
	"strings"
	"unicode/utf8"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/scheduler/web/dom"
)

var (
	ruleParserResumes = model.NewRule("browser.parser-resumes")
	ruleParserPauses  = model.NewRule("firefox.parser-pauses")
)

// parser builds the page from its markup, and starts each script that it meets.
type parser struct {
	loop     *loop.Thread
	profile  *profile
	runner   *runner
	tasks    *taskQueue
	document *document
	scripts  *scripts
	page     *page

	// unparsed are the insertions still to be made, and extents the scripts still to be met.
	unparsed []dom.Insertion
	extents  []dom.Extent
	position position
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

// open is the first task: it parses the page and runs its scripts.
func (ps *parser) open() {
	program := ps.loop.Input.Program
	ps.loop.SetPhase(model.PhaseTask)
	if program.IsPage() {
		ps.document.built, ps.extents = dom.New(), dom.ScriptExtents(program.Markup())
		ps.unparsed = ps.document.parse(program.Markup())
		ps.resume()
		return
	}
	main := ps.scripts.mainScript()
	if main.format == source.Module {
		ps.page.fetchDeferred(main)
	} else {
		ps.scripts.run(main, ruleMainScript)
	}
	ps.page.endParsing()
}

// resume builds the page up to its end, or to a script that has to be fetched.
func (ps *parser) resume() {
	for len(ps.unparsed) > 0 {
		in := ps.unparsed[0]
		ps.unparsed = ps.unparsed[1:]
		isScript := ps.document.built.Type(in.Child) == dom.Element && ps.document.built.Data(in.Child) == "script"
		if isScript { // it is the parser's to start
			ps.document.built.SetState(in.Child, dom.Unstarted, false)
		}
		if ps.loop.Library.Loaded("node") {
			ps.loop.VM.Scope(func() { ps.loop.Library.Require("node").Method("parsed", nodeValue(in.Parent), nodeValue(in.Child)) })
		} else {
			ps.document.built.Insert(in.Parent, in.Child, dom.None)
		}
		if ps.document.built.Type(in.Child) != dom.Element {
			continue
		}
		ps.noteHandlerAttributes(in.Child)
		if tag := ps.document.built.Data(in.Child); tag == "img" || tag == "details" {
			ps.loop.VM.Scope(func() { ps.loop.Library.Require("resources").Method("startWithin", nodeValue(in.Child)) })
		}
		if isScript && !ps.meetScript(in.Child) {
			return
		}
	}
	ps.runner.checkpoint(ruleMicrotask)
	ps.page.endParsing()
}

// noteHandlerAttributes treats an attribute such as onclick as the listener that it is.
func (ps *parser) noteHandlerAttributes(element dom.ID) {
	for _, name := range ps.document.built.AttributeNames(element) {
		if strings.HasPrefix(name, "on") {
			ps.loop.VM.Scope(func() { ps.loop.Library.Require("node").Method("wrap", nodeValue(element)) })
			return
		}
	}
}

// meetScript deals with a script that the parser has just read, and reports whether parsing can go on.
func (ps *parser) meetScript(element dom.ID) bool {
	ps.runner.checkpoint(ruleMicrotask)
	var extent dom.Extent
	if len(ps.extents) > 0 {
		extent, ps.extents = ps.extents[0], ps.extents[1:]
	}
	s := ps.scripts.scriptOf(element, ps.position.advance(ps.loop.Input.Program.Markup(), max(extent.Start, ps.position.offset)))
	switch {
	case s == nil:
		ps.document.built.SetState(element, dom.Unstarted, true)
	case s.async:
		ps.page.fetchScript(s)
	case s.deferred:
		ps.page.fetchDeferred(s)
	case s.isRemote():
		t := ps.tasks.ownTask("parser", ruleParserResumes, func() {
			ps.scripts.run(s, ruleScript)
			ps.resume()
		})
		t.At = s.at
		ps.loop.Steps.Event(ruleParserResumes, model.NewFact("browser.parser-asks", model.Text(s.src)))
		ps.tasks.send(t, journey{trips: 1})
		return false
	case s.src != "" && ps.profile.pausesAfterDataScript:
		ps.scripts.run(s, ruleScript)
		t := ps.tasks.ownTask("parser", ruleParserPauses, ps.resume)
		t.At = s.at
		ps.loop.Steps.Event(ruleParserPauses, model.NewFact("browser.parser-pauses"))
		ps.tasks.queue(t)
		return false
	default:
		ps.scripts.run(s, ruleScript)
	}
	return true
}
