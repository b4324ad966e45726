package node

import (
	"math"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	rulePreparePhase = model.NewRule("phase.prepare")
	rulePollPhase    = model.NewRule("phase.poll")
	ruleSleep        = model.NewRule("loop.sleeps")
	rulePollCallback = model.NewRule("poll.callback")
)

// poll is where the loop sleeps, and collects the I/O that has finished.
type poll struct {
	*loop.Thread
	backlog     *backlog
	timers      *timers
	timersPhase *timersPhase
	pool        *pool
	io          *ioQueues
	ports       *ports
	phases      *phases
	ticks       *ticks
	warmUp      *warmUp

	polled bool
	batch  []*loop.Task // the latest that was collected
}

func (p *poll) preparePhase() { p.phases.enter(model.PhasePrepare, rulePreparePhase, false) }

// run sleeps if nothing is ready, and then runs the I/O that has finished as one batch.
func (p *poll) run() {
	if p.polled {
		p.sleep(model.PhasePoll, rulePollPhase)
	} else { // start-up leaves a wake-up pending, so the first poll never sleeps
		p.polled = true
		p.warmUp.use(firstPoll)
	}
	for _, t := range p.collect(append(p.pool.finishedJobs(math.MaxInt), p.io.takeReady()...)) {
		p.warmUp.use(firstResult)
		p.io.callPolled(t, rulePollCallback)
	}
	p.ports.deliver()
}

// sleep waits, in a phase, for the next timer or I/O, unless something is ready now.
func (p *poll) sleep(phase model.Phase, rule model.Rule) {
	if wake, sleeps := p.wakeTime(); sleeps {
		p.EnterPhase(phase, rule)
		p.Sleep(wake, ruleSleep)
		p.timers.alarmIsFresh, p.warmUp.elapsed = false, 0
	}
}

// collect moves a batch of finished I/O to its queue, in a poll phase, and gives it.
func (p *poll) collect(batch []*loop.Task) []*loop.Task {
	p.batch = batch
	if p.Phase() != model.PhasePoll {
		p.phases.enter(model.PhasePoll, rulePollPhase, len(batch) > 0 || p.ports.signalled())
	} else if len(batch) > 0 && p.Steps.Kind() != model.KindWait {
		p.Steps.Event(rulePollPhase, model.NewFact("detail.more-io"))
	}
	for _, t := range batch {
		p.PutRanked(t, model.IO, polledRank)
	}
	return batch
}

// wakeTime tells until when poll sleeps, if it does.
func (p *poll) wakeTime() (wake loop.Moment, sleeps bool) {
	io := p.io
	if !p.backlog.alive() || p.backlog.hasReadyWork() {
		return wake, false
	}
	p.warmUp.pay(model.NewFact("cause.poll"))
	expiry, timed := p.timers.nextExpiry()
	if timed && p.timersPhase.isDue(expiry, p.Clock.Now()) {
		return wake, false
	}
	wake = expiry.Add(timerLateness)
	if jobs := &p.pool.jobs; jobs.Len() > 0 {
		if done := jobs.First().done; !timed || p.Clock.Before(done, wake) {
			return done, p.Clock.Before(p.Clock.Now(), done)
		}
	} else if !timed {
		if p.Agent.HasCompany() && p.awaitMail() {
			return wake, false
		}
		holder := io.handles[slices.IndexFunc(io.handles, func(open *handle) bool { return open.referenced && !open.closed })]
		p.WaitForever(holder.task, holder.idle)
	}
	return wake, true
}
