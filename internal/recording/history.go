package recording

import (
	"strings"
	"time"

	"github.com/evtui/evtui/model"
)

const (
	// A callback that takes this long is shown whoever it belongs to, as is whatever keeps the
	// process alive through a sleep this long.
	noticeable = 50 * time.Millisecond
	mostTurns  = 8 // between two callbacks
)

type actKind uint8

const (
	actRun    actKind = iota // the person's code is seen, and changes no queue
	actOpen                  // a handle is made, which may never wait
	actPause                 // a job waits for its promise
	actWait                  // it waits for a time or for I/O
	actLinger                // it waits so, and keeps nothing alive
	actQueue                 // it can run
	actDrop                  // it never will
	actStart
	actEnd
	actPrint // its job is an index of prints
)

// act is one thing that happened to a job.
type act struct {
	time      time.Duration
	job       jobID
	site      siteID
	certainty certainty
	kind      actKind
}

type printed struct {
	stream model.Stream
	text   []byte
}

// thing is a promise or a resource, as far as the events have got.
type thing struct {
	job         jobID // that will run for it, or that stands for it in Waiting
	first, last jobID // of those that wait for a promise; last is also a resource's latest job
	opening     int32 // the act that made a handle, until its state is told
	state       state
	settled     bool
	sleeps      uint16 // the count of long sleeps when it began to hold the process
}

// history is a run's events as jobs, and what happened to each.
type history struct {
	sites  []Site
	types  []siteType
	jobs   []job
	acts   []act
	prints []printed
	ending

	e      *event
	ahead  *hindsight
	things table[thing]
	micro  microtasks
	loop   turns

	running  jobID
	began    time.Duration // when it started
	sighted  time.Duration // when the person's code was last seen in it, or else began
	unseen   time.Duration // the longest time before such a sighting
	idleFrom time.Duration
	sleeps   uint16
}

// ending is how the events end.
type ending struct {
	last            time.Duration
	exited, crashed bool
	forced          bool // by process.exit
	code            int
	exitSite        siteID
}

func readHistory(run *Run) *history {
	h := &history{sites: append([]Site{{}}, run.Sites...)}
	for _, s := range h.sites {
		h.types = append(h.types, typeOf(s.Type))
	}
	h.ahead = lookAhead(run, h.sites, h.types)
	h.things.made = make([]thing, len(h.ahead.things.made))
	h.jobs, h.acts = make([]job, 1, h.ahead.starts*9/8+1), make([]act, 0, h.ahead.events)
	es := run.events()
	for h.e = &es.event; es.next(); h.last = es.time {
		h.take()
	}
	for _, list := range [][]thing{h.things.made, h.things.older} {
		for i := range list {
			if t := &list[i]; t.state == holds {
				h.jobs[t.job].traits |= notable
			}
		}
	}
	h.ahead, h.things = nil, table[thing]{}
	return h
}

func (h *history) take() {
	acts := len(h.acts)
	switch e := h.e; e.kind {
	case eventStart:
		if h.types[e.site].kind.isMicrotask() {
			h.startMicrotask()
		}
		if h.start(h.jobToStart()); h.sites[e.site].Type == "WORKER" { // its one callback tells of its exit
			h.wait(h.things.at(e.thing), gone)
		}
		return
	case eventCall:
		h.call()
		return
	case eventEnd:
		h.inferQueueing(true)
		h.end()
	case eventPromise:
		if h.makePromise(); h.ahead.things.at(e.made).isWrapper {
			return
		}
	case eventResolve:
		if h.resolve(); h.ahead.things.at(e.thing).isWrapper {
			return
		}
	case eventResource:
		h.makeResource(e.made)
	case eventRestate:
		if h.things.at(e.thing).last == 0 {
			h.makeResource(e.thing)
		}
		return
	case eventState:
		h.change(h.things.at(e.thing))
	case eventPrint:
		h.jobs[h.running].traits |= notable
		h.act(actPrint, jobID(len(h.prints)))
		h.prints = append(h.prints, printed{model.Stream(e.value & 1), e.text})
	case eventSkip:
		h.jobs[h.running].traits |= skipped
	case eventCrash:
		h.jobs[h.running].traits |= notable
		h.crashed = true
		h.end()
	case eventExit:
		if !h.exited {
			h.exitSite, h.forced = e.site, h.sites[e.site].API == "exit"
		}
		h.exited, h.code = true, int(e.value&0xff)
	}
	h.inferQueueing(false)
	h.sight(len(h.acts) == acts && h.e.kind != eventPromise)
}

func (h *history) act(kind actKind, id jobID) {
	e := h.e
	a := act{time: e.time, job: id, kind: kind}
	if e.kind != eventStart && e.kind != eventCall && e.kind != eventRestate {
		a.site, a.certainty = e.site, e.certainty
	}
	h.acts = append(h.acts, a)
}

// sight notes that the person's code is running, if the event shows that. A callback is known by
// the code that ends its longest stretch.
func (h *history) sight(needsAct bool) {
	e := h.e
	site, running := &h.sites[e.site], &h.jobs[h.running]
	if h.sites[running.site].API == ClosesGenerator && running.ran == 0 && len(site.Frames) == 0 && site.Library != "" {
		running.traits &^= own // the generator is that library's
	}
	if len(site.Frames) == 0 || e.certainty == doubtful || h.running == 0 {
		return
	}
	if running.traits |= notable; running.ran == 0 || e.time-h.sighted > max(h.unseen, time.Millisecond) {
		running.ran, h.unseen, running.traits = e.site, e.time-h.sighted, running.traits&^ranGuessed
		if e.certainty == guessed {
			running.traits |= ranGuessed
		}
	}
	if h.sighted = e.time; site.Module && running.kind == jobReaction {
		running.kind = jobModule
	}
	if needsAct {
		h.act(actRun, 0)
	}
}

// add makes a job at the event's site.
func (h *history) add(kind jobKind) (jobID, *job) { return h.addAt(kind, h.e.site, h.e.certainty) }

func (h *history) addAt(kind jobKind, at siteID, known certainty) (jobID, *job) {
	site := &h.sites[at]
	j := job{kind: kind, site: at, certainty: known, cause: h.running, root: h.jobs[h.running].root}
	if ran := h.jobs[h.running].ran; ran != 0 && j.root == 0 {
		j.root = ran
	}
	if _, placed := site.place(); placed && known != doubtful {
		j.root = at
	}
	if site.isOwn() {
		j.traits = own
	}
	h.jobs = append(h.jobs, j)
	return jobID(len(h.jobs) - 1), &h.jobs[len(h.jobs)-1]
}

// addLike makes a job that comes from where an earlier one did.
func (h *history) addLike(earlier jobID, kind jobKind) (jobID, *job) {
	like := h.jobs[earlier]
	h.jobs = append(h.jobs, job{kind: kind, site: like.site, root: like.root, certainty: like.certainty, cause: earlier})
	return jobID(len(h.jobs) - 1), &h.jobs[len(h.jobs)-1]
}

// call starts the script, or the listeners of one of the process's events.
func (h *history) call() {
	kind := jobListener
	if h.e.site == 0 {
		kind = jobScript
	}
	id, j := h.add(kind)
	j.traits, j.root = 0, 0
	h.start(id)
}

func (h *history) jobToStart() jobID {
	t, kind := h.things.at(h.e.thing), h.types[h.e.site].kind
	fate := h.ahead.things.at(h.e.thing)
	closes := fate.closes && fate.ran == h.e.number && kind == jobHandle
	switch id := t.job; {
	case h.e.thing == 0: // a promise from before the recorder, which cannot be told from others
	case id != 0 && h.jobs[id].kind != jobHandle && (h.jobs[id].kind != jobClose || closes):
		h.release(t)
		t.job, t.state = 0, gone
		return id
	case t.last != 0 && closes:
		id, _ = h.addLike(t.last, jobClose)
		return id
	case t.last != 0 && kind.isMacrotask():
		id, _ = h.addLike(t.last, jobSignal)
		return id
	}
	if kind == jobHandle {
		kind = jobSignal
	}
	id, j := h.add(kind) // it was scheduled before the oldest event that is kept
	if j.cause = 0; kind == jobTimer {
		t.last = id
	}
	return id
}

func (h *history) start(id jobID) {
	h.end()
	e, j := h.e, &h.jobs[id]
	if j.kind.isMacrotask() {
		j.turn = h.loop.begin(j, id, int64(e.value>>1), jobID(len(h.jobs)))
		if e.value&1 != 0 {
			if j.traits |= woke; e.time-h.idleFrom >= noticeable {
				h.sleeps++
			}
		}
	}
	if j.kind == jobTimer {
		j.due = min(j.due, e.time) // Node's clock counts whole milliseconds
	}
	h.running, h.began, h.sighted, h.unseen = id, e.time, e.time, 0
	h.micro.newest = h.e.latest
	h.act(actStart, id)
}

func (h *history) end() {
	if h.running == 0 {
		return
	}
	if h.e.time-h.began >= noticeable {
		h.jobs[h.running].traits |= notable
	}
	h.acts = append(h.acts, act{time: h.e.time, job: h.running, kind: actEnd})
	h.running, h.idleFrom = 0, h.e.time
}

func (h *history) makeResource(id thingID) {
	kind, site := h.types[h.e.site].kind, &h.sites[h.e.site]
	t := h.things.at(id)
	made, j := h.add(kind)
	if kind == jobHandle {
		if t.opening = int32(len(h.acts)); site.Type == "MESSAGEPORT" && site.API == "Worker" {
			j.traits = 0
		}
		h.act(actOpen, made)
	}
	switch t.job, t.last = made, made; kind {
	case jobTick, jobImmediate:
		h.act(actQueue, made)
	case jobMicrotask:
		h.queueMicrotask(made)
	case jobRequest:
		if trip := &h.jobs[h.running]; trip.kind == jobRequest && len(site.Frames) == 0 && h.types[trip.site].name == "" && h.types[j.site].name == "" {
			j.carries, j.site, j.traits = h.running, trip.site, trip.traits&own
		}
		// A request that is done at once, as by pbkdf2Sync, has no callback.
		if h.ahead.things.at(id).ran != 0 || strings.HasPrefix(site.Type, "FS") || strings.HasSuffix(site.Type, "CONNECTWRAP") {
			h.wait(t, holds)
		}
	case jobTimer, jobHandle:
		if kind == jobTimer && h.e.kind != eventRestate {
			j.due = h.e.time + h.e.delay()
		}
		h.wait(t, h.e.state())
	}
}

// wait puts a resource's job in Waiting, or takes it out.
func (h *history) wait(t *thing, to state) {
	h.release(t)
	switch to {
	case holds:
		h.act(actWait, t.job)
	case loose:
		h.act(actLinger, t.job)
	default:
		if t.state != gone || h.jobs[t.job].kind == jobImmediate {
			h.act(actDrop, t.job)
		}
		t.job, to = 0, gone
	}
	t.state, t.sleeps = to, h.sleeps
}

// release notes a job that has kept the process alive through a long sleep.
func (h *history) release(t *thing) {
	sleepsNow := h.e.kind == eventStart && h.e.value&1 != 0 && h.e.time-h.idleFrom >= noticeable
	if t.state == holds && (t.sleeps != h.sleeps || sleepsNow) {
		h.jobs[t.job].traits |= notable
	}
}

func (h *history) change(t *thing) {
	to, earlier, opening := h.e.state(), t.last, t.opening
	if fate := h.ahead.things.at(h.e.thing); fate.closes && fate.ran < h.e.number {
		to = gone
	}
	t.opening = 0
	switch kind := h.jobs[earlier].kind; {
	case opening != 0 && h.e.site == 0 && (to == holds || to == loose): // a handle can be asked only once it is built
		t.job, t.state, t.sleeps, h.acts[opening].kind = earlier, to, h.sleeps, actWait
		if to == loose {
			h.acts[opening].kind = actLinger
		}
	case earlier == 0 || !kind.isMacrotask():
	case kind == jobImmediate:
		if to == gone && t.job != 0 {
			h.wait(t, gone)
		}
	case to == closing:
		h.wait(t, gone)
		if h.ahead.things.at(h.e.thing).closes {
			id, j := h.addLike(earlier, jobClose)
			if _, placed := h.sites[h.e.site].place(); placed && h.e.certainty != doubtful {
				j.root = h.e.site
			}
			t.job, j.cause = id, h.running
			h.act(actQueue, id)
		}
	case to == gone:
		h.wait(t, gone)
	case kind == jobTimer && h.e.delay() == 0 && t.job == 0: // it is running
	case t.job == 0 || h.e.delay() > 0:
		from := h.e.time
		if h.wait(t, gone); earlier == h.running && h.e.site == 0 && h.sites[h.jobs[earlier].site].Type == "Interval" {
			from = h.began
		}
		id, j := h.addLike(earlier, kind)
		if j.carries, j.traits = earlier, h.jobs[earlier].traits&own; kind == jobTimer {
			j.due, j.cause = from+h.e.delay(), h.running
		}
		t.job, t.last = id, id
		fallthrough
	default:
		h.wait(t, to)
	}
}

// turns numbers the turns of the loop, each of which begins with its timers.
type turns struct {
	number   int32
	reported int64
	phase    model.Phase
	newest   jobID // the first job that was made in this phase
}

// begin gives the turn in which a macrotask starts. Node counts a turn as it is about to poll.
func (t *turns) begin(j *job, id jobID, polls int64, next jobID) int32 {
	phase := j.kind.phase()
	if phase == model.PhaseTimers {
		polls++
	}
	passed := min(max(polls-t.reported, 0), mostTurns)
	if t.number == 0 || phase < t.phase || phase == t.phase && phase >= model.PhaseCheck && id >= t.newest {
		passed = max(passed, 1)
	}
	if passed > 0 || phase != t.phase {
		t.newest = next
	}
	t.number, t.reported, t.phase = t.number+int32(passed), max(t.reported, polls), phase
	return t.number
}
