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
	made, ran int32 // the events that made it, and that last started a job for it
	settled   bool  // or closed
	isWrapper bool  // an await made it, around a value that is no promise
	closes    bool  // its last callback is that of its close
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

func lookAhead(run *Run, types []siteType) *hindsight {
	const bytesForAThing = 20
	h := &hindsight{}
	h.things.made = make([]fate, 1, len(run.Events)/bytesForAThing+1)
	var microtasks, macrotask int32 // how many have started, and the event that started the latest
	var running *unheralded         // if the latest event started it
	es := run.events()
	for es.next() {
		justStarted := running
		switch running = nil; es.kind {
		case eventPromise:
			if *h.things.at(es.made) = (fate{parent: es.thing, made: es.number}); justStarted != nil && es.thing > 0 {
				justStarted.after = max(justStarted.after, h.things.at(es.thing).made)
			}
		case eventResolve:
			f := h.things.at(es.thing)
			if f.settled, f.isWrapper = true, f.isWrapper || f.parent != 0 && f.ran == 0; justStarted != nil && justStarted.promise == es.thing && f.parent == 0 {
				justStarted.kind = jobOrphan
			}
		case eventState:
			f := h.things.at(es.thing)
			f.settled = es.state() == closing
			// Node closes a port itself, and the port is gone after that callback.
			f.closes = f.closes || es.state() == gone && es.site == 0 && f.ran == macrotask && f.isPort
		case eventCall:
			macrotask = es.number
		case eventStart:
			kind := types[es.site].kind
			if kind == jobReaction && h.isUnheralded(es.thing) {
				after := max(macrotask, h.things.at(es.thing).made, h.things.at(es.thing).ran)
				h.unheralded = append(h.unheralded, unheralded{es.thing, microtasks, after, es.site, es.certainty, jobThenable})
				running = &h.unheralded[len(h.unheralded)-1]
			}
			if kind.isMicrotask() {
				microtasks++
			} else if kind != jobTick {
				macrotask = es.number
			}
			f := h.things.at(es.thing)
			f.ran, f.closes, f.isPort = es.number, f.settled, types[es.site].name == "MessagePort"
			h.starts++
		}
	}
	h.events = int(es.number)
	return h
}

// isUnheralded reports whether the job that starts for a promise is not the reaction to its parent.
func (h *hindsight) isUnheralded(id thingID) bool {
	f := *h.things.at(id)
	if id > 0 && f.ran == 0 && f.parent > 0 && !h.things.at(f.parent).settled {
		h.things.at(id).isWrapper = true
		return true
	}
	return id != 0 && f.ran != 0 || id > 0 && f.parent == 0
}
