package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

var (
	ruleHashChange = model.NewRule("browser.hashchange",
		"The hash changes and popstate fires at once, and hashchange fires from a task.")
	ruleLink = model.NewRule("browser.link",
		"The browser follows a link from a later task, once the click is over.")
	ruleLeave = model.NewRule("browser.leave",
		"The page lives on until the next one begins to arrive.")
)

func (b *browser) installNavigation() {
	b.Host.Action("hashChanged", func(c engine.Call) { b.queue(b.libraryTask("hashchange", c.Arg(0), ruleHashChange)) })
	b.Host.Action("followLink", func(c engine.Call) {
		b.send(b.libraryTask("link", c.Arg(0), ruleLink), journey{hops: b.vendor.hops.link})
	})
	b.Host.Action("runLinkCode", func(c engine.Call) { b.invoke(b.scriptFunction(c.Arg(0).String())) })
	b.Host.Action("leavePage", func(c engine.Call) {
		advice := c.Arg(0).String()
		t := b.ownTask("navigation", ruleLeave, func() {
			b.Hint(advice)
			b.NotModelled("navigation to another page")
		})
		b.expect(t, b.Now().Add(scriptTrip))
	})
}
