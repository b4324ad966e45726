package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleHashChange = model.NewRule("browser.hashchange",
		"The hash changes and popstate fires at once, and hashchange fires from a task.")
	ruleLink = model.NewRule("browser.link",
		"The browser follows a link from a later task, once the click is over.")
	ruleLeave = model.NewRule("browser.leave",
		"The page lives on until the next one begins to arrive.")
)

// navigation follows links and changes of location.
type navigation struct {
	loop    *loop.Loop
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
		advice := c.Arg(0).String()
		t := n.tasks.ownTask("navigation", ruleLeave, func() {
			n.loop.Hint(advice)
			n.loop.NotModelled("navigation to another page")
		})
		n.tasks.expect(t, n.loop.Now().Add(scriptTrip))
	})
}
