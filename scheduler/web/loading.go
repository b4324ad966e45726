package web

import (
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

// How scripts and images come to the page.

// scriptTrip is how long a script or an image usually takes to come.
const scriptTrip = 4 * time.Millisecond

var (
	ruleFetchedScript = model.NewRule("browser.fetched-script",
		"An async or inserted script with a src runs from a task, whenever it has come.")
	ruleOrderedScript = model.NewRule("browser.ordered-script",
		"Inserted scripts with async = false run in the order of insertion, so one that has come waits for those before it.")
	ruleImport = model.NewRule("browser.import",
		"import() has to fetch its module, so that runs from a later task.")
	ruleRecall = model.NewRule("browser.import-again",
		"import() answers from a later task, even when its module has already run.")
	ruleImage = model.NewRule("browser.image",
		"An image loads or fails in a later task, and the page's load event waits for it.")
	ruleHop = model.NewRule("browser.hop",
		"Even what needs no network takes the browser a task of its own, so tasks that are already queued go first.")
)

// A journey is what something must wait for: trips over the network, or else hops through the task queue.
type journey struct{ trips, hops int }

// hops are the tasks that a vendor spends on each thing that needs no network, before the task that delivers it.
type hops struct {
	script, inlineModule, importingModule, module, image, knownImage, link int
}

func (b *browser) installLoading() {
	b.Importer.Timing.Fetch = func(t *loop.Task) {
		way := journey{trips: 1}
		if strings.HasPrefix(t.Callback, "data:") {
			way = b.withImports(journey{hops: b.vendor.hops.module}, b.DataURL(t.Callback, source.Module))
		}
		b.send(&task{Task: t, rule: ruleImport}, way)
	}
	b.Importer.Timing.Recall = func(t *loop.Task) {
		b.send(&task{Task: t, rule: ruleRecall}, journey{hops: b.vendor.hops.module})
	}
	b.Host.Action("loadImage", b.loadImage)
	b.Host.Func("siteHas", func(c engine.Call) engine.Value {
		_, err := b.Input.Program.Project().Stat(b.fileOf(c.Arg(0).String()))
		return engine.Bool(err == nil)
	})
}

// send queues a task at the end of its journey.
func (b *browser) send(t *task, way journey) {
	switch {
	case way.trips > 0:
		at := t.At
		b.expect(t, b.Expect(b.Now().Add(time.Duration(way.trips)*scriptTrip), loop.Range{Early: 3, Late: 20},
			func() string { return "the download for " + b.Place(at) }))
	case way.hops > 0:
		if !t.unseen {
			b.Wait(t.Task, 0, true)
		}
		b.hop(t, way.hops)
	default:
		b.queue(t)
	}
}

func (b *browser) hop(t *task, left int) {
	b.queue(unseenTask(func() {
		if left > 1 {
			b.hop(t, left-1)
			return
		}
		if !t.unseen {
			b.Step(model.KindEvent, ruleHop, "The browser has the "+t.Name+" ready")
		}
		b.queue(t)
	}))
}

func unseenTask(do func()) *task { return &task{Task: &loop.Task{Do: do}, unseen: true} }

// journeyOf gives the way of a script and all that it imports.
func (b *browser) journeyOf(s *script) journey {
	var way journey
	if s.isRemote() {
		way.trips = 1
	}
	return b.withImports(way, s.unit)
}

func (b *browser) withImports(way journey, unit *source.Unit) journey {
	if unit == nil || unit.Format != source.Module {
		return way
	}
	files, inline := b.ImportDepth(unit)
	return journey{way.trips + files, way.hops + inline}
}

// holdLoad makes the load event wait, until the function that it gives is called.
func (b *browser) holdLoad() (release func()) {
	p := &b.page
	p.fetching++
	return func() {
		if p.fetching--; p.fetching == 0 && p.state != complete {
			b.queueEnding("load", ruleLoad, b.finishLoading)
		}
	}
}

// fetchScript runs a script from a task when it has come.
func (b *browser) fetchScript(s *script) {
	hops, release := &b.vendor.hops, b.holdLoad()
	way := b.journeyOf(s)
	switch {
	case s.src != "":
		way.hops += hops.script
	case way.hops > 0:
		way.hops += hops.importingModule
	default:
		way.hops = hops.inlineModule
	}
	t := b.ownTask("fetched script", ruleFetchedScript, func() {
		b.runScript(s, ruleFetchedScript)
		release()
	})
	t.At = s.at
	b.send(t, way)
}

// fetchInOrder is fetchScript for a script that also waits for those that were fetched in order before it.
func (b *browser) fetchInOrder(s *script) {
	p, release := &b.page, b.holdLoad()
	s.pending, p.inOrder = true, append(p.inOrder, s)
	t := b.ownTask("fetched script", ruleOrderedScript, func() {
		s.pending = false
		b.runArrived(&p.inOrder, ruleOrderedScript)
		release()
	})
	t.At = s.at
	b.send(t, b.journeyOf(s))
}

// fetchDeferred lists a script for the end of parsing, which then waits for it.
func (b *browser) fetchDeferred(s *script) {
	p, way := &b.page, b.journeyOf(s)
	p.deferred = append(p.deferred, s)
	if s.pending = way != (journey{}); !s.pending {
		return
	}
	t := unseenTask(func() {
		s.pending = false
		if p.stalled && p.deferred[0] == s {
			b.queueContentLoaded()
		}
	})
	t.At = s.at
	b.send(t, way)
}

// runArrived takes scripts from the front of a list and runs them, up to one that has not come.
func (b *browser) runArrived(list *[]*script, rule model.Rule) {
	for len(*list) > 0 && !(*list)[0].pending {
		s := (*list)[0]
		*list = (*list)[1:]
		b.runScript(s, rule)
	}
}

// loadImage calls a function when an image has come: from "network", from "memory" or from its own URL.
func (b *browser) loadImage(c engine.Call) {
	t, release := b.libraryTask("image", c.Arg(1), ruleImage), b.holdLoad()
	deliver := t.Do
	t.Do = func() {
		deliver()
		release()
	}
	if t.At.Line == 0 {
		t.At = model.Span{Line: max(1, b.Find("<img").Line)}
	}
	way := journey{hops: b.vendor.hops.image}
	switch c.Arg(0).String() {
	case "network":
		way.trips = 1
	case "memory":
		way.hops = b.vendor.hops.knownImage
	}
	b.send(t, way)
}
