package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/web/dom"
)

// restyler finds the changes of style that may start or end a transition or an animation. It does nothing until
// the page has mentioned one.
type restyler struct {
	loop     *loop.Thread
	document *document

	isStale, isOn bool
	hasRun        bool
	styles        map[dom.ID]string // as they were last worked out
}

func mentionsMotion(css string) bool {
	return strings.Contains(css, "transition") || strings.Contains(css, "animation")
}

// update is the browser's working out of style, in a frame or because a script asks.
func (r *restyler) update() {
	tree := r.document.built
	if tree == nil || r.hasRun && !r.isStale {
		return
	}
	r.isOn = r.isOn || slices.ContainsFunc(tree.Sheets(), mentionsMotion) || !r.hasRun && mentionsMotion(r.loop.Input.Program.Text)
	missed := r.hasRun && r.styles == nil
	r.hasRun, r.isStale = true, false
	if !r.isOn {
		return
	}
	old := r.styles
	r.styles = tree.Styles()
	for _, id := range slices.Sorted(maps.Keys(r.styles)) {
		before, wasShown := old[id]
		if after := r.styles[id]; before != after && mentionsMotion(before+after) {
			r.tell(id, r.styleValue(before, wasShown, missed), r.loop.VM.String(after))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(old)) {
		if _, isShown := r.styles[id]; !isShown && mentionsMotion(old[id]) {
			r.tell(id, r.loop.VM.String(old[id]), engine.Null())
		}
	}
}

// styleValue is null for an element that was not rendered, and undefined if its style was not noted.
func (r *restyler) styleValue(style string, wasShown, missed bool) engine.Value {
	switch {
	case missed:
		return engine.Undefined
	case wasShown:
		return r.loop.VM.String(style)
	}
	return engine.Null()
}

func (r *restyler) tell(id dom.ID, before, after engine.Value) {
	r.loop.Library.Require("css-motion").Method("restyled", nodeValue(id), before, after)
}
