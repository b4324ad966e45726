package conformance

import (
	"maps"
	"slices"

	"github.com/evtui/evtui/model"
)

var (
	inWorker    = claim{"it is a Worker's step", func(m *moment) bool { return m.Thread != model.MainThread }}
	othersFirst = claim{"another thread has just run", func(m *moment) bool { return m.trace.Step(m.Index-1).Thread != m.Thread }}
	fromAnother = claim{"another thread has sent it", func(m *moment) bool {
		return m.trace.Step(m.task.Created).Thread != m.Thread || m.task.Name == "message" || m.task.Name == "worker online"
	}}
	lastOfThread = claim{"its thread takes no further step", func(m *moment) bool {
		return m.trace.Thread(m.Thread).Next(m.Index) == model.Never
	}}
	firstOfThread = claim{"its thread has run nothing before", func(m *moment) bool { return m.latest.ID == model.NoTask }}
	allDelivered  = claim{"no message of that Worker is left", func(m *moment) bool {
		sender := m.trace.Step(m.task.Created).Thread
		return !slices.ContainsFunc(m.waiting(model.IO), func(e model.Entry) bool {
			return e.HoldsData() && m.trace.Step(e.Created).Thread == sender
		})
	}}
	afterBlock = claim{"its thread was blocked", func(m *moment) bool { return m.previous().Rule.ID() == "thread.blocks" }}
)

func init() {
	maps.Copy(conditions, map[string][]claim{
		"thread.starts":      {inWorker, direct, named(model.NameWorkerScript), firstOfThread, fromAnother},
		"thread.online":      {inWorker, event, firstOfThread},
		"thread.sleeps":      {event, not(inTask), drained},
		"thread.woken":       {is(model.KindWait), not(inTask), drained},
		"thread.goes-on":     {othersFirst, either(event, is(model.KindResume))},
		"thread.blocks":      {event, inTask, noEffects},
		"thread.unblocks":    {event, inTask, afterBlock},
		"thread.ends":        {inWorker, event, lastOfThread},
		"thread.news":        {polled, during(model.PhasePoll), named("worker "), fromAnother},
		"thread.more-output": {inWorker, event, not(browser)},
		"thread.leftover":    {during(model.PhasePoll), either(all(polled, fromAnother), all(event, fills(model.IO)))},
		"thread.exit":        {polled, named("worker exit"), fromAnother, allDelivered},
		"thread.message":     {browser, task, named(model.NameMessage), fromAnother},
		"thread.error":       {browser, task, named("worker error"), fromAnother},
		"thread.notified":    {browser, task, named("Atomics.waitAsync")},
	})
}
