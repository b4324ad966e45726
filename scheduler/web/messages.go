package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var ruleBroadcast = model.NewRule("browser.broadcast")

// messages carries the messages that need no port: those to the window, and broadcasts.
type messages struct {
	loop     *loop.Thread
	profile  *profile
	tasks    *taskQueue
	document *document
	page     *page

	// sent is when the latest broadcasts were sent, and arrive when they arrive.
	sent   time.Duration
	arrive loop.Moment
}

func (m *messages) install() {
	m.loop.Host.Action("postToWindow", m.postToWindow)
	m.loop.Host.Action("broadcast", m.broadcast)
}

func (m *messages) postToWindow(c engine.Call) {
	t := m.tasks.libraryTask("window message", c.Arg(0), m.profile.rules.windowMessage)
	m.loop.NameByListener(t.Task, m.loop.VM.Global(), "message")
	if m.profile.holdsMessagesUntilLoad && m.document.state != complete {
		m.page.afterLoad = append(m.page.afterLoad, t)
		m.loop.Wait(t.Task, 0, true)
		return
	}
	m.tasks.queue(t)
}

func (m *messages) broadcast(c engine.Call) {
	const trip = 100 * time.Microsecond
	t := m.tasks.libraryTask("broadcast message", c.Arg(0), ruleBroadcast)
	// Broadcasts keep their order, so those on their way share one arrival.
	if now := m.loop.Clock.Now(); now.At >= m.sent+trip || m.arrive.At == 0 {
		m.sent = now.At
		m.arrive = m.loop.Clock.Expect(now.Add(trip), loop.Range{Early: 1, Late: 2},
			func() model.Fact { return model.NewFact("browser.cause.broadcast", m.loop.Source.Where(t.At)) })
	}
	m.tasks.expect(t, m.arrive)
}
