package web

import (
	_ "embed"
	"strings"
	"unicode"

	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/web/dom"
)

// sharedGlobals lists the globals of every vendor's window, modelled or not.
//
//go:embed names/shared.txt
var sharedGlobals string

// libraryGlobals says which of the library's files exports which globals.
var libraryGlobals = [...]struct{ file, names string }{
	{"document", "document Document HTMLDocument"},
	{"page-events", "addEventListener removeEventListener dispatchEvent Window constructor"},
	{"html-elements", "Image"},
	{"messaging", "MessageChannel MessagePort BroadcastChannel postMessage"},
	{"mutation-observer", "MutationObserver MutationRecord"},
	{"layout-observers", "ResizeObserver IntersectionObserver"},
	{"scheduler", "scheduler Scheduler"},
	{"task-controller", "TaskController TaskSignal TaskPriorityChangeEvent"},
	{"fetch", "fetch Headers Request Response"},
	{"xhr", "XMLHttpRequest ProgressEvent"},
	{"node", "Node CharacterData Text Comment DocumentFragment DocumentType"},
	{"element", "Element"},
	{"html-element", "HTMLElement"},
	{"collections", "NodeList HTMLCollection DOMTokenList"},
	{"style", "getComputedStyle"},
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
	b.Globals.Action("reportError", func(c engine.Call) { b.report(c.Arg(0), b.Here()) })
	b.Globals.Fallback(b.windowValue)
	b.Globals.Fallback(b.libraryGlobal)
	b.Globals.Fallback(b.namedElement)
	b.Globals.Fallback(b.unmodelledFunction)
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
	if strings.HasPrefix(name, "HTML") && listed(sharedGlobals, name) {
		class := b.Require("html-elements").Get(name)
		return class, !class.IsUndefined()
	}
	return engine.Undefined, false
}

// namedElement makes each element with an id a global, unless the window has one of that name.
func (b *browser) namedElement(name string) (engine.Value, bool) {
	if b.page.tree == nil || b.page.tree.ByID(name) == dom.None {
		return engine.Undefined, false
	}
	if taken, _ := b.realGlobal(name); taken {
		return engine.Undefined, false
	}
	return b.Require("node").Method("wrap", nodeValue(b.page.tree.ByID(name))), true
}

// realGlobal says whether the vendor's window has a global, and whether that is a function.
func (b *browser) realGlobal(name string) (exists, isFunction bool) {
	has := func(word string) bool { return listed(sharedGlobals, word) || listed(b.vendor.ownGlobals, word) }
	isFunction = has(name)
	return isFunction || has(name+"="), isFunction
}

// unmodelledFunction stands in for a function or class, so that a program may test for it.
func (b *browser) unmodelledFunction(name string) (engine.Value, bool) {
	if _, isFunction := b.realGlobal(name); isFunction {
		return common.StandIn(b.Loop, name, name, true), true
	}
	return engine.Undefined, false
}

// windowAccessor supplies the globals that are not plain values. It defines them on the window's
// prototype, where the lookup that asked goes on to find them.
func (b *browser) windowAccessor(name string) (engine.Value, bool) {
	if _, defined := b.windowPrototype.Own(name); !defined {
		b.defineAccessor(b.windowPrototype, name)
	}
	return engine.Undefined, false
}

func (b *browser) defineAccessor(holder engine.Value, name string) {
	events := func() engine.Value { return b.Require("page-events") }
	replace := engine.Action(func(c engine.Call) { b.VM.Global().Define(name, c.Arg(0)) })
	switch exists, _ := b.realGlobal(name); {
	case name == "event":
		holder.DefineAccessor(name, func(engine.Call) engine.Value { return events().Method("currentEvent") }, replace)
	case name == "name" || name == "status":
		text := ""
		holder.DefineAccessor(name, func(engine.Call) engine.Value { return b.VM.String(text) },
			engine.Action(func(c engine.Call) { text = c.Arg(0).String() }))
	case name == "location":
		location := func(engine.Call) engine.Value { return b.Require("location").Get("location") }
		holder.DefineAccessor(name, location, engine.Action(func(c engine.Call) { location(c).Set("href", c.Arg(0)) }))
	case strings.HasPrefix(name, "on"):
		events().Method("defineWindowHandler", holder, b.VM.String(name[len("on"):]))
	case exists:
		holder.DefineAccessor(name, engine.Action(func(engine.Call) { b.NotModelled(name) }), replace)
	}
}

// makeRedeclared makes the globals that a script declares again, as in `var X = window.X || window.WebKitX`.
// A var leaves an existing global alone, but would hide one that is yet to be made.
func (b *browser) makeRedeclared(code string) {
	const shortest = len("top")
	global := b.VM.Global()
	for _, rest, found := strings.Cut(code, "var "); found; _, rest, found = strings.Cut(rest, "var ") {
		name := rest[:max(0, strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }))]
		if len(name) < shortest {
			continue
		}
		if exists, _ := b.realGlobal(name); !exists && !strings.HasPrefix(name, "on") {
			continue
		}
		if _, made := global.Own(name); made {
			continue
		}
		if value, known := b.Globals.Resolve(name); known {
			global.DefineHidden(name, value)
		} else {
			b.defineAccessor(global, name)
		}
	}
}
