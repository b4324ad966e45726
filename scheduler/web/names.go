package web

import (
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/names"
)

// installNames holds the page to the real browser's names, and lets the library look them up.
func (w *window) installNames() {
	table := w.profile.names
	w.loop.MatchNames(table).Supply = w.supplyMember
	if mayUseNewIteratorMethod(w.loop.Input.Program.Text) {
		w.loop.Library.Names().Match(w.loop.VM.Global().Get("Iterator"), table.Object("Iterator"))
	}
	w.loop.Host.Func("matchClass", func(c engine.Call) engine.Value {
		w.loop.Library.Names().MatchClass(c.Arg(0))
		return c.Arg(0)
	})
	w.loop.Host.Func("interfaceOfTag", func(c engine.Call) engine.Value {
		tag, _ := table.Object(names.Tags).Own(c.Arg(0).String())
		return w.loop.VM.String(tag.Object().Title)
	})
	w.loop.Host.Func("parentOfInterface", func(c engine.Call) engine.Value {
		return w.loop.VM.String(table.Object(c.Arg(0).String()).Parent().Title)
	})
	w.loop.Host.Func("handlersOf", func(c engine.Call) engine.Value {
		var handlers []string
		for member := range table.Object(c.Arg(0).String()).Members() {
			if isHandler(member) {
				handlers = append(handlers, member.Name)
			}
		}
		return w.loop.VM.Strings(handlers)
	})
	w.loop.Host.Func("isStyleProperty", func(c engine.Call) engine.Value {
		_, found := table.Object(names.Styles).Own(c.Arg(0).String())
		return engine.Bool(found)
	})
}

// mayUseNewIteratorMethod reports whether code spells a method that a browser's iterators have and the engine's lack.
func mayUseNewIteratorMethod(code string) bool {
	return strings.Contains(code, "includes") || strings.Contains(code, "join") || strings.Contains(code, "zip")
}

func isHandler(member names.Member) bool {
	return member.Kind == names.KindNullable && strings.HasPrefix(member.Name, "on")
}

// supplyMember defines the missing members that need no code of their own: each target's on… handlers.
func (w *window) supplyMember(holder engine.Value, member names.Member) bool {
	api := member.API()
	isGlobal := api == member.Name
	if strings.HasPrefix(api, "Window.") && member.Constant == "" { // the global object has these
		return true
	}
	if api == "console.createTask" {
		holder.Define(member.Name, w.loop.VM.Function(member.Name, func(engine.Call) engine.Value {
			return w.loop.Library.Require("surroundings").Method(member.Name)
		}))
		return true
	}
	if !isHandler(member) || !isGlobal && !w.loop.Library.Loaded("event-target") {
		return false
	}
	return w.loop.Library.Require("page-events").Method("supplyHandler", holder, w.loop.VM.String(member.Name[len("on"):]), engine.Bool(isGlobal)).Bool()
}
