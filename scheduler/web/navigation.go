package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleHashChange = model.NewRule("browser.hashchange")
	ruleLink       = model.NewRule("browser.link")
	ruleLeave      = model.NewRule("browser.leave")
)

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
