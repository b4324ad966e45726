package web

import (
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/web/dom"
)

// emptyPage is what a program that is not a page runs in.
const emptyPage = "<!doctype html><body><script></script>"

// The values of document.readyState.
const (
	loading     = "loading"
	interactive = "interactive"
	complete    = "complete"
)

// document is the page's tree, and how far it has loaded.
type document struct {
	loop *loop.Thread

	built  *dom.Tree // nil until a program that is not a page needs it
	state  string
	styled bool // a script has made the browser work out the page's style
}

func (d *document) parse(markup string) []dom.Insertion {
	insertions, err := d.built.Parse(markup)
	d.checkMarkup(err)
	return insertions
}

// tree gives the document, which a program that is not a page gets only when it asks.
func (d *document) tree() *dom.Tree {
	if d.built == nil {
		d.built = dom.New()
		for _, in := range d.parse(emptyPage) {
			d.built.Insert(in.Parent, in.Child, dom.None)
		}
	}
	return d.built
}

func (d *document) fireAtNode(node dom.ID, event string, bubbles bool) {
	d.loop.Library.Require("page-events").Method("fireAtNode", nodeValue(node), d.loop.VM.String(event), engine.Bool(bubbles))
}

// noteRestyle marks an element whose change could start a transition, which takes an earlier style to start from.
func (d *document) noteRestyle(change string, element dom.ID) {
	switch change {
	case "setAttribute", "removeAttribute", "setChecked", "setState":
		if d.styled || d.loop.Clock.Now().At >= firstFrame {
			d.built.SetState(element, dom.Restyled, true)
		}
	}
}

// affordable passes markup on, unless its nodes would go over the memory limit.
func (d *document) affordable(markup string) string {
	d.loop.Limiter.LimitMemory(d.tree().Size() + len(markup) + strings.Count(markup, "<")*dom.NodeSize)
	return markup
}

// checkMarkup stops at markup that the parser refuses, which is only that nested too deep.
func (d *document) checkMarkup(err error) {
	if err != nil {
		d.loop.Halt(model.End{
			Reason: model.OverLimit, Code: model.ExitNeverEnds, At: d.loop.Source.Here(),
			Message: model.NewFact("end.nesting", model.Number(dom.Deepest)),
		})
	}
}
