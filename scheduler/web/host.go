package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/web/dom"
)

var ruleToggle = model.NewRule("browser.toggle",
	"A details element opens or closes at once, and one toggle event for all its changes fires from a task.")

// installHost adds what the library's files ask of the page.
func (b *browser) installHost() {
	text := func(name string, read func() string) {
		b.Host.Func(name, func(engine.Call) engine.Value { return b.VM.String(read()) })
	}
	text("origin", func() string { return origin })
	text("userAgent", func() string { return b.vendor.wording.userAgent })
	text("abortMessage", func() string { return b.vendor.wording.aborted })
	text("timeoutMessage", func() string { return b.vendor.wording.timedOut })
	text("readyState", func() string { return b.page.state })
	b.Host.Func("now", func(engine.Call) engine.Value { return b.timestamp(b.Now().At) })
	b.Host.Func("tree", func(engine.Call) engine.Value { return b.treeObject() })
	flag := func(name string, on bool) { b.Host.Add(name, func() engine.Value { return engine.Bool(on) }) }
	flag("alwaysCapturesFirst", b.vendor.alwaysCapturesFirst)
	flag("blursOnRemoval", b.vendor.blursOnRemoval)
	flag("runsRemovedScripts", b.vendor.runsRemovedScripts)
	flag("followsHashLinksLater", b.vendor.followsHashLinksLater)
	b.Host.Add("passiveTypes", func() engine.Value { return b.VM.Strings(b.vendor.passiveTypes) })
	b.Host.Add("windowPrototype", func() engine.Value { return b.windowPrototype })
	b.Host.Action("flushStyle", func(engine.Call) { b.page.styled = true })
	b.Host.Action("queueToggle", func(c engine.Call) {
		t := b.libraryTask("toggle", c.Arg(0), ruleToggle)
		t.At.Line = max(t.At.Line, 1)
		b.queue(t)
	})
	b.Host.Action("eventsLoaded", func(engine.Call) { b.Require("page-events") })
	b.Host.Action("listenedForLoad", func(c engine.Call) { b.listenedForLoad(b.placeOfListener(c.Arg(0))) })
	b.Host.Action("listenedForClick", func(c engine.Call) {
		b.listenedForClick(dom.ID(c.Arg(1).Int()), b.placeOfListener(c.Arg(0)))
	})
	b.Host.Action("foundNothing", func(c engine.Call) { b.page.emptyQuery = c.Arg(0).String() })
	b.Host.Action("approximated", func(c engine.Call) {
		b.Hint("evtui does no layout, so it only approximates " + c.Arg(0).String() + ".")
	})
}

// placeOfListener gives the line that adds a listener, or that holds its code if it is an attribute.
func (b *browser) placeOfListener(code engine.Value) model.Span {
	if code.IsString() {
		return model.Span{Line: max(1, b.Find(code.String()).Line)}
	}
	return b.Here()
}
