package model

// peaks is the most that each pane has held at the end of a step.
type peaks struct {
	lengths, most tally
	waiting       int32 // Waiting and Paused together
	depth         int32
	moved         bool // during the open step
}

func (p *peaks) move(from, to Queue) {
	p.lengths[from]--
	p.lengths[to]++
	p.moved = true
}

func (r Recorder) endStep() {
	for _, thread := range r.t.threads {
		if thread.peaks.moved {
			thread.peaks.endStep()
		}
	}
}

func (p *peaks) endStep() {
	for q := NoQueue + 1; q < QueueCount; q++ {
		p.most[q] = max(p.most[q], p.lengths[q])
	}
	p.waiting, p.moved = max(p.waiting, p.lengths[Waiting]+p.lengths[Paused]), false
}

// Peak is the most entries that a queue has held at one step so far.
func (th Thread) Peak(q Queue) int {
	th.trace.mu.RLock()
	defer th.trace.mu.RUnlock()
	return int(th.record.peaks.most[q])
}

// PeakWaiting is Peak for Waiting and Paused together.
func (th Thread) PeakWaiting() int {
	th.trace.mu.RLock()
	defer th.trace.mu.RUnlock()
	return int(th.record.peaks.waiting)
}

// PeakDepth is the deepest that the call stack has been so far.
func (th Thread) PeakDepth() int {
	th.trace.mu.RLock()
	defer th.trace.mu.RUnlock()
	return int(th.record.peaks.depth)
}
