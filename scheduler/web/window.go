package web

import (
	"strings"

	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/web/dom"
)

// libraryGlobals says which of the library's files exports which globals.
var libraryGlobals = [...]struct{ file, names string }{
	{"document", "document Document HTMLDocument"},
	{"page-events", "addEventListener removeEventListener dispatchEvent Window constructor"},
	{"tags", "Image"},
	{"sheet", "CSSStyleSheet"},
	{"messaging", "MessageChannel MessagePort BroadcastChannel postMessage"},
	{"mutation-observer", "MutationObserver MutationRecord"},
	{"layout-observers", "ResizeObserver IntersectionObserver"},
	{"scheduler", "scheduler Scheduler"},
	{"task-controller", "TaskController TaskSignal TaskPriorityChangeEvent"},
	{"fetch", "fetch Headers Request Response"},
	{"xhr", "XMLHttpRequest ProgressEvent"},
	{"node", "Node CharacterData Text Comment DocumentFragment DocumentType ProcessingInstruction"},
	{"element", "Element"},
	{"html-element", "HTMLElement"},
	{"collections", "NodeList HTMLCollection DOMTokenList"},
	{"style", "getComputedStyle CSSStyleDeclaration"},
	{"storage", "Storage localStorage sessionStorage"},
	{"surroundings", "navigator Navigator customElements CustomElementRegistry"},
	{"location", "Location"},
	{"trusted-types", "trustedTypes TrustedTypePolicyFactory"},
	{"history", "history History"},
	{"animation", "Animation AnimationPlaybackEvent"},
	{"css-motion", "AnimationEvent TransitionEvent"},
	{"ui-events", "UIEvent MouseEvent PointerEvent FocusEvent InputEvent KeyboardEvent"},
	{"ui-events", "SubmitEvent PageTransitionEvent PromiseRejectionEvent PopStateEvent HashChangeEvent ToggleEvent"},
}

// listed reports whether a name is one of the words in a list.
func listed(list, name string) bool {
	if !strings.Contains(list, name) { // most are not, and this is the quick way to tell
		return false
	}
	for word := range strings.FieldsSeq(list) {
		if word == name {
			return true
		}
	}
	return false
}

// window is the global object.
type window struct {
	loop     *loop.Thread
	profile  *profile
	shared   *common.Shared
	document *document

	// prototype holds the globals that have getters.
	prototype engine.Value
}

// install fills the global object. Everything in it is made on first use.
func (w *window) install() {
	w.prototype = w.loop.VM.Object().Keep()
	w.prototype.DefineKey(w.loop.VM.ToStringTag(), w.loop.VM.String("Window"))
	w.loop.VM.Global().DefineKey(w.loop.VM.ToStringTag(), w.loop.VM.String("Window"))
	w.loop.GlobalLink.SetPrototype(w.prototype)
	w.loop.VM.RefuseGlobalKeys()
	w.installNames()
	w.installHost()
	w.installDialogs()
	w.loop.Globals.Add("performance", w.newPerformance)
	w.loop.Globals.Add("Intl", w.loop.VM.Intl)
	w.loop.Globals.Fallback(w.plainGlobal)
	w.loop.Globals.Fallback(w.libraryGlobal)
	w.loop.Globals.Fallback(w.namedElement)
	w.loop.Globals.Fallback(w.accessor)
}

func (w *window) plainGlobal(name string) (engine.Value, bool) {
	switch name {
	case "window", "self", "top", "parent", "frames":
		return w.loop.VM.Global(), true
	case "origin":
		return w.loop.VM.String(origin), true
	case "length", "scrollX", "scrollY", "pageXOffset", "pageYOffset":
		return engine.Int(0), true
	case "devicePixelRatio":
		return engine.Int(1), true
	case "innerWidth":
		return engine.Int(800), true
	case "innerHeight":
		return engine.Int(600), true
	case "closed", "crossOriginIsolated":
		return engine.Bool(false), true
	case "isSecureContext":
		return engine.Bool(true), true
	case "opener":
		return engine.Null(), true
	}
	return engine.Undefined, false
}

func (w *window) libraryGlobal(name string) (engine.Value, bool) {
	for _, entry := range libraryGlobals {
		if listed(entry.names, name) {
			return w.loop.Library.Require(entry.file).Get(name), true
		}
	}
	if strings.HasPrefix(name, "HTML") && strings.HasSuffix(name, "Element") && w.profile.isRealGlobal(name) {
		return w.loop.Library.Require("tags").Method("classNamed", w.loop.VM.String(name)), true
	}
	if strings.HasPrefix(name, "SVG") && strings.HasSuffix(name, "Element") && w.profile.isRealGlobal(name) {
		return w.loop.Library.Require("svg").Method("classNamed", w.loop.VM.String(name)), true
	}
	return engine.Undefined, false
}

// namedElement makes each element with an id a global, unless the window has one of that name.
func (w *window) namedElement(name string) (engine.Value, bool) {
	if w.document.built == nil || w.document.built.ByID(name) == dom.None || w.profile.isRealGlobal(name) {
		return engine.Undefined, false
	}
	return w.loop.Library.Require("node").Method("wrap", nodeValue(w.document.built.ByID(name))), true
}

// accessor supplies the globals that are not plain values. It defines them on the window's
// prototype, where the lookup that asked goes on to find them.
func (w *window) accessor(name string) (engine.Value, bool) {
	if _, defined := w.prototype.Own(name); !defined {
		w.defineAccessor(name)
	}
	return engine.Undefined, false
}

func (w *window) defineAccessor(name string) {
	holder := w.prototype
	switch name {
	case "event":
		holder.DefineAccessor(name, func(engine.Call) engine.Value { return w.loop.Library.Require("page-events").Method("currentEvent") },
			engine.Action(func(c engine.Call) { w.loop.VM.Global().Define(name, c.Arg(0)) }))
	case "name", "status":
		text := ""
		holder.DefineAccessor(name, func(engine.Call) engine.Value { return w.loop.VM.String(text) },
			engine.Action(func(c engine.Call) { text = c.Arg(0).String() }))
	case "location":
		location := func(engine.Call) engine.Value { return w.loop.Library.Require("location").Get("location") }
		holder.DefineAccessor(name, location, engine.Action(func(c engine.Call) { location(c).Set("href", c.Arg(0)) }))
	}
}

func (w *window) newPerformance() engine.Value {
	performance := w.loop.VM.Object()
	performance.DefineMethod("now", func(engine.Call) engine.Value { return w.profile.timestamp(w.loop.Clock.Observe()) })
	performance.Define("timeOrigin", engine.Number(float64(w.loop.Input.Start.Add(-navigationTime).UnixMilli())))
	performance.Resolve(func(name string) (engine.Value, bool) {
		if listed("mark measure getEntries getEntriesByName getEntriesByType clearMarks clearMeasures", name) {
			return w.loop.Library.Require("user-timing").Get(name), true
		}
		return engine.Undefined, false
	})
	return performance
}
