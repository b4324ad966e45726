package recording

// microtasks follows V8's queue, of which the events tell only what leaves it. A reaction joins it
// when it has been made and its promise has settled, whichever is later.
type microtasks struct {
	queued, started int32
	newest          thingID // the latest that was made before the running callback
}

func (h *history) makePromise() {
	e := h.e
	if e.site == 0 || h.sites[e.site].Type == "promise" || h.ahead.things.at(e.made).isWrapper {
		return
	}
	id, j := h.add(jobReaction)
	site, running := &h.sites[e.site], &h.jobs[h.running]
	switch {
	case site.Bare && running.kind == jobThenable:
		j.traits = running.traits&(own|returned|inFinally) | adopts
	case site.Bare:
		j.traits = running.traits & own
	case site.Resumed && site.Type == "await" && h.sites[running.site].Type == "await":
		j.carries = h.running
	}
	if site.Bare && h.sites[running.site].API == "finally" {
		j.traits |= inFinally
	}
	made := h.things.at(e.made)
	made.job = id
	parent := h.things.at(e.thing)
	if parent.settled || e.thing == 0 {
		h.queueMicrotask(id)
		return
	}
	if h.jobs[parent.job].kind == jobReaction {
		j.after = parent.job
	}
	if parent.first == 0 {
		parent.first = id
	} else {
		h.jobs[parent.last].next = id
	}
	parent.last = id
	h.act(actPause, id)
}

func (h *history) resolve() {
	t := h.things.at(h.e.thing)
	first := t.first
	t.first, t.last, t.settled = 0, 0, true
	for id := first; id != 0; id = h.jobs[id].next {
		h.queueMicrotask(id)
	}
}

func (h *history) queueMicrotask(id jobID) {
	for h.isUnheraldedNext() {
		h.queueUnheralded()
	}
	h.enqueue(id)
}

func (h *history) enqueue(id jobID) {
	if h.micro.queued++; h.jobs[id].is(own) {
		h.jobs[h.running].traits |= notable
	}
	h.act(actQueue, id)
}

func (h *history) isUnheraldedNext() bool {
	next := h.ahead.unheralded
	return len(next) > 0 && next[0].place <= h.micro.queued && next[0].after <= h.e.number
}

// inferQueueing queues the unheralded jobs that can have been queued by now. A promise that is older
// than the running callback is most likely resolved with what that returns, so its job waits for the end.
func (h *history) inferQueueing(atEnd bool) {
	for h.isUnheraldedNext() && (atEnd && h.running != 0 || h.ahead.unheralded[0].promise > h.micro.newest && h.e.site != 0) {
		h.queueUnheralded()
	}
}

func (h *history) queueUnheralded() {
	next := h.ahead.unheralded[0]
	h.ahead.unheralded = h.ahead.unheralded[1:]
	id, j := h.addAt(next.kind, next.site, next.certainty)
	running, site := &h.jobs[h.running], &h.sites[next.site]
	if site.Bare {
		j.traits = running.traits & (own | inFinally)
	}
	if next.kind == jobOrphan && h.running == 0 { // V8 does not report the jobs of Array.fromAsync, which has made this one
		j.traits = own
	}
	if site.Type == "then" {
		j.traits |= returned
	}
	if site.API == "finally" {
		j.traits |= inFinally
	}
	h.things.at(next.promise).job = id
	h.enqueue(id)
}

// startMicrotask keeps the counts in step, whatever was inferred wrongly or came before the oldest event.
func (h *history) startMicrotask() {
	if next := h.ahead.unheralded; len(next) > 0 && next[0].place == h.micro.started {
		h.queueUnheralded()
	}
	h.micro.started++
	h.micro.queued = max(h.micro.queued, h.micro.started)
}
