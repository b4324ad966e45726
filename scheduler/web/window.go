package web

import (
	"strings"
	"unicode"

	"github.com/evtui/evtui/scheduler/engine"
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
	{"surroundings", "navigator Navigator"},
	{"location", "Location"},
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

// installWindow fills the global object. Everything in it is made on first use.
func (b *browser) installWindow() {
	b.windowPrototype = b.VM.Object().Keep()
	b.windowPrototype.DefineKey(b.VM.ToStringTag(), b.VM.String("Window"))
	b.VM.Global().DefineKey(b.VM.ToStringTag(), b.VM.String("Window"))
	b.GlobalLink.SetPrototype(b.windowPrototype)
	b.installNames()
	b.installTimers()
	b.installFrames()
	b.installIdle()
	b.installCallbacks()
	b.installDialogs()
	b.installHost()
	b.installMessages()
	b.installScheduler()
	b.installNetwork()
	b.installScripts()
	b.installLoading()
	b.installNavigation()
	b.Globals.Add("performance", b.newPerformance)
	b.Globals.Add("Intl", b.VM.Intl)
	b.Globals.Action("reportError", func(c engine.Call) {
		b.expectArgument(c, "reportError")
		b.report(c.Arg(0), b.Here())
	})
	b.Globals.Fallback(b.windowValue)
	b.Globals.Fallback(b.libraryGlobal)
	b.Globals.Fallback(b.namedElement)
	b.Globals.Fallback(b.windowAccessor)
}

func (b *browser) windowValue(name string) (engine.Value, bool) {
	switch name {
	case "window", "self", "top", "parent", "frames":
		return b.VM.Global(), true
	case "origin":
		return b.VM.String(origin), true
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

func (b *browser) libraryGlobal(name string) (engine.Value, bool) {
	for _, entry := range libraryGlobals {
		if listed(entry.names, name) {
			return b.Require(entry.file).Get(name), true
		}
	}
	if strings.HasPrefix(name, "HTML") && strings.HasSuffix(name, "Element") && b.isRealGlobal(name) {
		return b.Require("tags").Method("classNamed", b.VM.String(name)), true
	}
	return engine.Undefined, false
}

// namedElement makes each element with an id a global, unless the window has one of that name.
func (b *browser) namedElement(name string) (engine.Value, bool) {
	if b.page.tree == nil || b.page.tree.ByID(name) == dom.None || b.isRealGlobal(name) {
		return engine.Undefined, false
	}
	return b.Require("node").Method("wrap", nodeValue(b.page.tree.ByID(name))), true
}

// windowAccessor supplies the globals that are not plain values. It defines them on the window's
// prototype, where the lookup that asked goes on to find them.
func (b *browser) windowAccessor(name string) (engine.Value, bool) {
	if _, defined := b.windowPrototype.Own(name); !defined {
		b.defineAccessor(name)
	}
	return engine.Undefined, false
}

func (b *browser) defineAccessor(name string) {
	holder := b.windowPrototype
	switch name {
	case "event":
		holder.DefineAccessor(name, func(engine.Call) engine.Value { return b.Require("page-events").Method("currentEvent") },
			engine.Action(func(c engine.Call) { b.VM.Global().Define(name, c.Arg(0)) }))
	case "name", "status":
		text := ""
		holder.DefineAccessor(name, func(engine.Call) engine.Value { return b.VM.String(text) },
			engine.Action(func(c engine.Call) { text = c.Arg(0).String() }))
	case "location":
		location := func(engine.Call) engine.Value { return b.Require("location").Get("location") }
		holder.DefineAccessor(name, location, engine.Action(func(c engine.Call) { location(c).Set("href", c.Arg(0)) }))
	}
}

// makeRedeclared makes the globals that a script declares again, as in `var X = window.X || window.WebKitX`.
// A var leaves an existing global alone, but would hide one that is yet to be made.
func (b *browser) makeRedeclared(code string) {
	const shortest = len("top")
	global := b.VM.Global()
	for _, rest, found := strings.Cut(code, "var "); found; _, rest, found = strings.Cut(rest, "var ") {
		name := rest[:max(0, strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }))]
		if len(name) < shortest || !b.isRealGlobal(name) || !global.Has(name) {
			continue
		}
		if _, made := global.Own(name); !made { // it is an accessor, which the global object inherits
			key := b.VM.String(name)
			global.DefineProperty(key, engine.Property{
				Getter: global.Method("__lookupGetter__", key), Setter: global.Method("__lookupSetter__", key),
			})
		}
	}
}
