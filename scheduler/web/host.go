package web

import "github.com/evtui/evtui/scheduler/engine"

// installHost adds what the library's files ask of the window and the profile.
func (w *window) installHost() {
	text := func(name string, read func() string) {
		w.loop.Host.Func(name, func(engine.Call) engine.Value { return w.loop.VM.String(read()) })
	}
	text("origin", func() string { return origin })
	text("userAgent", func() string { return w.profile.wording.userAgent })
	w.loop.Host.Func("now", func(engine.Call) engine.Value { return w.profile.timestamp(w.loop.Clock.Now().At) })
	flag := func(name string, on bool) { w.loop.Host.Add(name, func() engine.Value { return engine.Bool(on) }) }
	flag("alwaysCapturesFirst", w.profile.alwaysCapturesFirst)
	flag("terseErrors", w.profile.wording.terse)
	flag("blursOnRemoval", w.profile.blursOnRemoval)
	flag("runsRemovedScripts", w.profile.runsRemovedScripts)
	flag("followsHashLinksLater", w.profile.followsHashLinksLater)
	flag("closesDialogsInFrame", w.profile.closesDialogsInFrame)
	flag("finishesBeforeEnd", w.profile.finishesBeforeEnd)
	w.loop.Host.Add("passiveTypes", func() engine.Value { return w.loop.VM.Strings(w.profile.passiveTypes) })
	w.loop.Host.Add("windowPrototype", func() engine.Value { return w.prototype })
	w.loop.Host.Action("eventsLoaded", func(engine.Call) { w.loop.Library.Require("page-events") })
}
