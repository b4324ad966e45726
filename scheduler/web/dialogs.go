package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// installDialogs adds alert, confirm and prompt, which print their message and are accepted at once.
func (w *window) installDialogs() {
	show := func(c engine.Call) {
		message := ""
		if c.Len() > 0 {
			message = c.Arg(0).String()
		}
		w.loop.Write(model.Stdout, w.shared.Format(w.loop.VM.String(message))+"\n")
	}
	w.loop.Globals.Action("alert", show)
	w.loop.Globals.Func("confirm", func(c engine.Call) engine.Value {
		show(c)
		w.loop.Hint(model.NewFact("browser.advice.confirm"))
		return engine.Bool(true)
	})
	w.loop.Globals.Func("prompt", func(c engine.Call) engine.Value {
		show(c)
		w.loop.Hint(model.NewFact("browser.advice.prompt"))
		if c.Arg(1).IsUndefined() {
			return w.loop.VM.String("")
		}
		return w.loop.VM.String(c.Arg(1).String())
	})
}
