package model

import (
	"cmp"
	"math"
	"slices"
)

// Entry is a task as one step finds it in a queue.
type Entry struct {
	Task
	New   bool // it entered during this step
	Unref bool // it does not keep the process alive
	// Stranded is set in Paused once its promise is known never to settle.
	Stranded bool
}

// QueueState is a queue at one step: its first entries, in the order they will run, and its length.
type QueueState struct {
	Head []Entry
	Len  int
}

// Queue gives the first limit entries of a queue at step i, on that step's thread.
func (t *Trace) Queue(i int, q Queue, limit int) QueueState {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.queue(t.threadAt(i), i, q, limit)
}

// Queue gives the first limit entries of one of the thread's queues at step i, which may be another thread's.
func (th Thread) Queue(i int, q Queue, limit int) QueueState {
	th.trace.mu.RLock()
	defer th.trace.mu.RUnlock()
	return th.trace.queue(th.ID, i, q, limit)
}

// Used reports whether any task has been in a queue so far.
func (th Thread) Used(q Queue) bool {
	th.trace.mu.RLock()
	defer th.trace.mu.RUnlock()
	return th.record.queues[q].stays.length > 0
}

func (t *Trace) queue(id ThreadID, i int, q Queue, limit int) QueueState {
	history := &t.threads[id].queues[q]
	if history.stays.length == 0 {
		return QueueState{Head: []Entry{}}
	}
	length := t.queueLength(id, i, q)
	head := history.head(int32(i), min(limit, length))
	state := QueueState{Head: make([]Entry, len(head)), Len: length}
	for n, s := range head {
		state.Head[n] = Entry{Task: t.task(s.task), New: int(s.entered) == i, Unref: s.idle && q != Paused, Stranded: s.idle && q == Paused}
	}
	return state
}

// tally is the length of each queue.
type tally [QueueCount]int32

// tallyEvery is the number of moves between two tallies that a trace keeps.
const tallyEvery = 512

// tallyAfter gives the lengths of a thread's queues after its first n moves, from a kept tally of no more than n.
func (t *Trace) tallyAfter(id ThreadID, n, kept int) tally {
	thread := t.threads[id]
	lengths := thread.tallies[kept]
	for i := kept * tallyEvery; i < n; i++ {
		if m := thread.moves.at(i); m.thread == id {
			lengths[m.from]--
			lengths[m.to]++
		}
	}
	return lengths
}

func (r Recorder) addMove(m moveRecord) {
	if r.addMoveTo(MainThread, m); m.thread != MainThread {
		r.addMoveTo(m.thread, m)
	}
	r.t.threads[m.thread].peaks.move(m.from, m.to)
}

func (r Recorder) addMoveTo(id ThreadID, m moveRecord) {
	thread := r.t.threads[id]
	if n := thread.moves.add(m) + 1; n%tallyEvery == 0 {
		thread.tallies = append(thread.tallies, r.t.tallyAfter(id, n, len(thread.tallies)-1))
	}
}

func (t *Trace) queueLength(id ThreadID, i int, q Queue) int {
	if q == NoQueue {
		return 0
	}
	n := t.threads[id].moves.search(func(m *moveRecord) bool { return int(m.step) > i })
	return int(t.tallyAfter(id, n, n/tallyEvery)[q])
}

// stay is the time that one task spent in one queue: from step entered until before step left.
type stay struct {
	order         int64
	task          TaskID
	entered, left int32
	idle          bool // see Recorder.Move
	again         bool // the task was in this queue already
}

// packedStay is a stay in 20 bytes, not 24.
type packedStay struct {
	orderHigh, orderLow int32
	taskAndFlags        uint32
	entered, left       int32
}

const (
	idleFlag = 1 << (31 - iota)
	againFlag
)

func (s stay) packed() packedStay {
	p := packedStay{int32(s.order >> 32), int32(s.order), uint32(s.task), s.entered, s.left}
	if s.idle {
		p.taskAndFlags |= idleFlag
	}
	if s.again {
		p.taskAndFlags |= againFlag
	}
	return p
}

func (p *packedStay) order() int64 { return int64(p.orderHigh)<<32 | int64(uint32(p.orderLow)) }
func (p *packedStay) task() TaskID { return TaskID(p.taskAndFlags &^ (idleFlag | againFlag)) }

func (p *packedStay) unpacked() stay {
	return stay{p.order(), p.task(), p.entered, p.left, p.taskAndFlags&idleFlag != 0, p.taskAndFlags&againFlag != 0}
}

const (
	stillThere = math.MaxInt32
	blockSize  = 256
)

// block sums up blockSize consecutive stays, so that most blocks need not be opened.
type block struct {
	lowestOrder            int64
	firstEntered, lastLeft int32
	remaining              int32
}

// queueHistory is every stay in one queue, in order of entry.
type queueHistory struct {
	stays  column[packedStay]
	blocks []block
}

func (h *queueHistory) enter(s stay) int32 {
	s.left = stillThere
	index := h.stays.add(s.packed())
	if index%blockSize == 0 {
		h.blocks = append(h.blocks, block{lowestOrder: s.order, firstEntered: s.entered})
	}
	b := &h.blocks[index/blockSize]
	b.lowestOrder = min(b.lowestOrder, s.order)
	b.remaining++
	return int32(index)
}

func (h *queueHistory) leave(index, step int32) {
	h.stays.at(int(index)).left = step
	b := &h.blocks[index/blockSize]
	b.lastLeft = step
	b.remaining--
}

// members gives the stays of block n.
func (h *queueHistory) members(n int) []packedStay {
	chunk := h.stays.chunks[n*blockSize/chunkSize]
	start := n * blockSize % chunkSize
	return chunk[start:min(start+blockSize, len(chunk))]
}

func (p *packedStay) covers(step int32) bool { return p.entered <= step && step < p.left }

// inUse lists the blocks that may have a stay covering the step.
func (h *queueHistory) inUse(step int32) (blocks []int) {
	for n, b := range h.blocks {
		if b.firstEntered > step {
			break
		}
		if b.remaining > 0 || b.lastLeft > step {
			blocks = append(blocks, n)
		}
	}
	return blocks
}

// head gives the limit stays of lowest order at a step, the older task first among equals.
func (h *queueHistory) head(step int32, limit int) (best []stay) {
	if limit <= 0 {
		return nil
	}
	blocks := h.inUse(step)
	slices.SortStableFunc(blocks, func(a, b int) int {
		return cmp.Compare(h.blocks[a].lowestOrder, h.blocks[b].lowestOrder)
	})
	worst := stay{order: math.MaxInt64, task: math.MaxInt32}
	for _, n := range blocks {
		if h.blocks[n].lowestOrder > worst.order {
			break
		}
		members := h.members(n)
		for i := range members {
			p := &members[i]
			if p.order() > worst.order || !p.covers(step) || p.order() == worst.order && p.task() > worst.task {
				continue
			}
			place, _ := slices.BinarySearchFunc(best, p.unpacked(), compareStays)
			if best = slices.Insert(best[:min(len(best), limit-1)], place, p.unpacked()); len(best) == limit {
				worst = best[limit-1]
			}
		}
	}
	return best
}

func compareStays(a, b stay) int {
	return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.task, b.task))
}
