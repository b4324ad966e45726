package web

import (
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/scheduler/web/dom"
)

// How scripts and images come to the page.

var (
	ruleFetchedScript = model.NewRule("browser.fetched-script")
	ruleOrderedScript = model.NewRule("browser.ordered-script")
	ruleImport        = model.NewRule("browser.import")
	ruleRecall        = model.NewRule("browser.import-again")
	ruleImage         = model.NewRule("browser.image")
)

func (p *page) install() {
	p.loop.Imports.Importer.Timing.Fetch = func(t *loop.Task) {
		way := journey{trips: 1}
		if strings.HasPrefix(t.Callback, "data:") {
			way = p.withImports(journey{hops: p.profile.hops.module}, p.loop.Scripts.DataURL(t.Callback, source.Module))
		}
		p.tasks.send(&task{Task: t, rule: ruleImport}, way)
	}
	p.loop.Imports.Importer.Timing.Recall = func(t *loop.Task) {
		p.tasks.send(&task{Task: t, rule: ruleRecall}, journey{hops: p.profile.hops.module})
	}
	p.loop.Host.Action("startScript", p.startScript)
	p.loop.Host.Action("listenedForLoad", func(c engine.Call) {
		p.listenedForLoad(placeOfListener(p.loop, c.Arg(0)), c.Arg(1).String())
	})
	p.loop.Host.Action("loadImage", p.loadImage)
	p.loop.Host.Func("readSiteFile", func(c engine.Call) engine.Value {
		data, err := p.loop.Input.Program.Project().ReadFile(fileOf(p.loop, c.Arg(0).String()))
		if err != nil {
			return engine.Null()
		}
		return p.loop.VM.ArrayBuffer(data)
	})
}

// journeyOf gives the way of a script and all that it imports.
func (p *page) journeyOf(s *script) journey {
	var way journey
	if s.isRemote() {
		way.trips = 1
	}
	return p.withImports(way, s.unit)
}

func (p *page) withImports(way journey, unit *source.Unit) journey {
	if unit == nil || unit.Format != source.Module {
		return way
	}
	files, inline := p.loop.Imports.ImportDepth(unit)
	return journey{way.trips + files, way.hops + inline}
}

// holdLoad makes the load event wait, until the function that it gives is called.
func (p *page) holdLoad() (release func()) {
	p.fetching++
	return func() {
		if p.fetching--; p.fetching == 0 && p.document.state != complete {
			p.queueEnding("load", ruleLoad, p.finishLoading)
		}
	}
}

// startScript starts a script that another has put in the page.
func (p *page) startScript(c engine.Call) {
	s := p.scripts.scriptOf(dom.ID(c.Arg(0).Int()), p.loop.Source.Here())
	if s == nil {
		return
	}
	p.document.tree().SetState(s.element, dom.Unstarted, false)
	switch fetched := s.src != "" || s.unit == nil || s.format == source.Module; {
	case fetched && c.Arg(1).Bool():
		p.fetchInOrder(s)
	case fetched:
		p.fetchScript(s)
	default:
		p.scripts.run(s, ruleInsertedScript)
	}
}

// fetchScript runs a script from a task when it has come.
func (p *page) fetchScript(s *script) {
	hops, release := &p.profile.hops, p.holdLoad()
	way := p.journeyOf(s)
	switch {
	case s.src != "":
		way.hops += hops.script
	case way.hops > 0:
		way.hops += hops.importingModule
	default:
		way.hops = hops.inlineModule
	}
	t := p.tasks.ownTask("fetched script", ruleFetchedScript, func() {
		p.scripts.run(s, ruleFetchedScript)
		release()
	})
	t.At = s.at
	p.tasks.send(t, way)
}

// fetchInOrder is fetchScript for a script that also waits for those that were fetched in order before it.
func (p *page) fetchInOrder(s *script) {
	release := p.holdLoad()
	s.pending, p.inOrder = true, append(p.inOrder, s)
	t := p.tasks.ownTask("fetched script", ruleOrderedScript, func() {
		s.pending = false
		p.runArrived(&p.inOrder, ruleOrderedScript)
		release()
	})
	t.At = s.at
	p.tasks.send(t, p.journeyOf(s))
}

// fetchDeferred lists a script for the end of parsing, which then waits for it.
func (p *page) fetchDeferred(s *script) {
	way := p.journeyOf(s)
	p.deferred = append(p.deferred, s)
	if s.pending = way != (journey{}); !s.pending {
		return
	}
	t := unseenTask(func() {
		s.pending = false
		if p.stalled && p.deferred[0] == s {
			p.queueContentLoaded()
		}
	})
	t.At = s.at
	p.tasks.send(t, way)
}

// runArrived takes scripts from the front of a list and runs them, up to one that has not come.
func (p *page) runArrived(list *[]*script, rule model.Rule) {
	for len(*list) > 0 && !(*list)[0].pending {
		s := (*list)[0]
		*list = (*list)[1:]
		p.scripts.run(s, rule)
	}
}

// loadImage calls a function when an image has come: from "network", from "memory" or from its own URL.
func (p *page) loadImage(c engine.Call) {
	t, release := p.tasks.libraryTask("image", c.Arg(1), ruleImage), p.holdLoad()
	deliver := t.Do
	t.Do = func() {
		deliver()
		release()
	}
	if t.At.Line == 0 {
		t.At = model.Span{Line: max(1, p.loop.Source.Find("<img").Line)}
	}
	way := journey{hops: p.profile.hops.image}
	switch c.Arg(0).String() {
	case "network":
		way.trips = 1
	case "memory":
		way.hops = p.profile.hops.knownImage
	}
	p.tasks.send(t, way)
}
