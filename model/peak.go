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

func (p *peaks) endStep() {
	if !p.moved {
		return
	}
	for q := NoQueue + 1; q < QueueCount; q++ {
		p.most[q] = max(p.most[q], p.lengths[q])
	}
	p.waiting, p.moved = max(p.waiting, p.lengths[Waiting]+p.lengths[Paused]), false
}

// Peak is the most entries that a queue has held at one step so far.
func (t *Trace) Peak(q Queue) int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return int(t.peaks.most[q])
}

// PeakWaiting is Peak for Waiting and Paused together.
func (t *Trace) PeakWaiting() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return int(t.peaks.waiting)
}

// PeakDepth is the deepest that the call stack has been so far.
func (t *Trace) PeakDepth() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return int(t.peaks.depth)
}
