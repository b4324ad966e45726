package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleHashChange = model.NewRule("browser.hashchange")
	ruleTraverse   = model.NewRule("page.traverse")
	ruleLink       = model.NewRule("browser.link")
	ruleLeave      = model.NewRule("browser.leave")
)

// traversalTrip is how long the browser's own process usually takes to answer history.back.
const traversalTrip = 10 * time.Millisecond

// navigation follows links and changes of location.
type navigation struct {
	loop    *loop.Thread
	profile *profile
	runner  *runner
	tasks   *taskQueue
}

func (n *navigation) install() {
	n.loop.Host.Action("hashChanged", func(c engine.Call) { n.tasks.queue(n.tasks.libraryTask("hashchange", c.Arg(0), ruleHashChange)) })
	n.loop.Host.Action("followLink", func(c engine.Call) {
		n.tasks.send(n.tasks.libraryTask("link", c.Arg(0), ruleLink), journey{hops: n.profile.hops.link})
	})
	n.loop.Host.Action("traverseHistory", func(c engine.Call) {
		t := n.tasks.libraryTask("popstate", c.Arg(0), ruleTraverse)
		n.loop.NameByListener(t.Task, n.loop.VM.Global(), t.Name)
		at := t.At
		n.tasks.expect(t, n.loop.Clock.Expect(n.loop.Clock.Now().Add(traversalTrip), loop.Range{Early: 9, Late: 30},
			func() model.Fact { return model.NewFact("page.cause.traversal", n.loop.Source.Where(at)) }))
	})
	n.loop.Host.Action("runLinkCode", func(c engine.Call) { n.runner.invoke(scriptFunction(n.loop, c.Arg(0).String())) })
	n.loop.Host.Action("leavePage", func(c engine.Call) {
		advice := c.Arg(0).Told().(model.Fact)
		t := n.tasks.ownTask("navigation", ruleLeave, func() {
			n.loop.Hint(advice)
			n.loop.NotModelled(model.NewFact("browser.unmodelled.navigation"))
		})
		n.tasks.expect(t, n.loop.Clock.Now().Add(scriptTrip))
	})
}
