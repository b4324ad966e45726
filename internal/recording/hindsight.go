package recording

// hindsight is what only later events tell of earlier ones. V8 says that a promise has a parent, but
// not whether a job will run for it; and of some jobs it says nothing until they start.
type hindsight struct {
	things     table[fate]
	unheralded []unheralded // in the order that they run
	starts     int
	events     int
}

type fate struct {
	parent    thingID
	result    thingID // of the async call that awaits with it
	made, ran int32   // the events that made it, and that last started a job for it
	resumed   int32   // the event at which its async call last went on
	settled   int32   // the event that settled it
	isClosing bool
	isWrapper bool // an await made it, around a value that is no promise
	closes    bool // its last callback is that of its close
	isPort    bool
}

// unheralded is a microtask whose queueing no event shows: one that calls a thenable's then, or
// unwraps an item for a for await. Only its place among the others says when that was.
type unheralded struct {
	promise   thingID
	place     int32  // how many microtasks start before it
	after     int32  // the latest event that must have come before
	site      siteID // where the promise was made
	certainty certainty
	kind      jobKind
}

func lookAhead(run *Run, sites []Site, types []siteType) *hindsight {
	const bytesForAThing = 20
	h := &hindsight{}
	h.things.made = make([]fate, 1, len(run.Events)/bytesForAThing+1)
	var microtasks, macrotask int32 // how many have started, and the event that started the latest
	var running *unheralded         // if the latest event started it
	calls := asyncCalls{sites: sites, latest: map[callPlace]thingID{}}
	es := run.events()
	for es.next() {
		justStarted := running
		switch running = nil; es.kind {
		case eventPromise:
			if *h.things.at(es.made) = (fate{parent: es.thing, made: es.number, result: calls.resultFor(&es.event)}); justStarted != nil && es.thing > 0 {
				justStarted.after = max(justStarted.after, h.things.at(es.thing).made)
			}
		case eventResolve:
			f := h.things.at(es.thing)
			f.settled, f.isWrapper = es.number, f.isWrapper || f.parent != 0 && f.ran == 0
			if justStarted != nil && justStarted.promise == es.thing && f.parent == 0 {
				justStarted.kind, justStarted.after = jobOrphan, max(justStarted.after, h.itemSettled(es.thing))
			}
		case eventState:
			f := h.things.at(es.thing)
			f.isClosing = es.state() == closing
			f.closes = f.closes || es.state() == gone && f.isPort // Node has closed it
		case eventCall:
			macrotask = es.number
		case eventStart:
			kind := types[es.site].kind
			if kind == jobReaction && h.isUnheralded(es.thing) {
				f := h.things.at(es.thing)
				after := max(macrotask, f.made, f.ran, f.resumed)
				h.unheralded = append(h.unheralded, unheralded{es.thing, microtasks, after, es.site, es.certainty, jobThenable})
				running = &h.unheralded[len(h.unheralded)-1]
			}
			if kind.isMicrotask() {
				microtasks++
			} else if kind != jobTick {
				macrotask = es.number
			}
			if calls.resumed = h.things.at(es.thing).result; calls.resumed != 0 {
				h.things.at(calls.resumed).resumed = es.number
			}
			f := h.things.at(es.thing)
			f.ran, f.closes, f.isPort = es.number, f.isClosing, types[es.site].name == "MessagePort"
			h.starts++
		}
	}
	h.events = int(es.number)
	return h
}

// asyncCalls tells which call of the person's async functions an await belongs to. Its result cannot
// follow a thenable until it has gone on from there.
type asyncCalls struct {
	sites   []Site
	latest  map[callPlace]thingID // the result of the latest call there
	resumed thingID               // of the call that the running callback goes on with
}

type callPlace struct {
	function string
	caller   Frame
	depth    int
}

// resultFor is told of each promise as it is made. For that of an await it gives the call's result.
func (c *asyncCalls) resultFor(e *event) thingID {
	site := &c.sites[e.site]
	if site.API != CallsAsync && site.Type != "await" || site.API == ClosesGenerator || !site.isOwn() {
		return 0
	}
	place := callPlace{function: site.Frames[0].Function, depth: len(site.Frames)}
	if place.depth > 1 {
		place.caller = site.Frames[1]
	}
	switch {
	case site.API == CallsAsync:
		c.latest[place] = e.made
		return 0
	case site.Resumed:
		return c.resumed
	}
	return c.latest[place]
}

// itemSettled gives the event that settled the item that an orphan unwraps, if V8 made a promise for that straight after the orphan's.
func (h *hindsight) itemSettled(orphan thingID) int32 {
	if made, item := h.things.at(orphan).made, *h.things.at(orphan + 1); item.made == made+1 && item.parent == 0 {
		return item.settled
	}
	return 0
}

// isUnheralded reports whether the job that starts for a promise is not the reaction to its parent.
func (h *hindsight) isUnheralded(id thingID) bool {
	f := *h.things.at(id)
	if id > 0 && f.ran == 0 && f.parent > 0 && h.things.at(f.parent).settled == 0 {
		h.things.at(id).isWrapper = true
		return true
	}
	return id != 0 && f.ran != 0 || id > 0 && f.parent == 0
}
