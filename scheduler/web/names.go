package web

import (
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/names"
)

// installNames holds the page to the real browser's names, and lets the library look them up.
func (b *browser) installNames() {
	table := b.vendor.names
	b.MatchNames(table).Supply = b.supplyMember
	b.Host.Func("matchClass", func(c engine.Call) engine.Value {
		b.Names().MatchClass(c.Arg(0))
		return c.Arg(0)
	})
	b.Host.Func("interfaceOfTag", func(c engine.Call) engine.Value {
		tag, _ := table.Object(names.Tags).Own(c.Arg(0).String())
		return b.VM.String(tag.Object().Title)
	})
	b.Host.Func("parentOfInterface", func(c engine.Call) engine.Value {
		return b.VM.String(table.Object(c.Arg(0).String()).Parent().Title)
	})
	b.Host.Func("handlersOf", func(c engine.Call) engine.Value {
		var handlers []string
		for member := range table.Object(c.Arg(0).String()).Members() {
			if isHandler(member) {
				handlers = append(handlers, member.Name)
			}
		}
		return b.VM.Strings(handlers)
	})
	b.Host.Func("isStyleProperty", func(c engine.Call) engine.Value {
		_, found := table.Object(names.Styles).Own(c.Arg(0).String())
		return engine.Bool(found)
	})
}

func isHandler(member names.Member) bool {
	return member.Kind == names.KindNullable && strings.HasPrefix(member.Name, "on")
}

// supplyMember defines the missing members that need no code of their own: each target's on… handlers.
func (b *browser) supplyMember(holder engine.Value, member names.Member) bool {
	api := member.API()
	isGlobal := api == member.Name
	if strings.HasPrefix(api, "Window.") && member.Constant == "" { // the global object has these
		return true
	}
	if !isHandler(member) || !isGlobal && !b.Loaded("event-target") {
		return false
	}
	return b.Require("page-events").Method("supplyHandler", holder, b.VM.String(member.Name[len("on"):]), engine.Bool(isGlobal)).Bool()
}

func (b *browser) isRealGlobal(name string) bool {
	_, found := b.vendor.names.Object(names.Globals).Own(name)
	return found
}
