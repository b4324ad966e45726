package engine

import (
	"os"
	"sync"

	"modernc.org/memory"
)

// regions is the memory that one VM has from the system. No other VM shares a page with it, so
// another goroutine can take it away.
type regions struct {
	mu        sync.Mutex
	allocator memory.Allocator
	taken     map[uintptr]int // the size of each
	low, high uintptr         // the bounds of all that have been taken
	frozen    bool
}

// take gives at least size bytes, or none if the system has no more.
func (r *regions) take(size int) (start uintptr, usable int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	start, err := r.allocator.UintptrMalloc(size)
	if err != nil {
		return 0, 0
	}
	if r.taken == nil {
		r.taken = map[uintptr]int{}
	}
	usable = memory.UintptrUsableSize(start)
	if len(r.taken) == 0 {
		r.low, r.high = start, start
	}
	r.taken[start], r.low, r.high = usable, min(r.low, start), max(r.high, start+uintptr(usable))
	return start, usable
}

func (r *regions) giveBack(start uintptr) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.allocator.UintptrFree(start) // it can only fail to unmap a page, which harms nobody
	delete(r.taken, start)
}

// giveAllBack keeps the pages for the next VM.
func (r *regions) giveAllBack() {
	for start := range r.taken {
		r.giveBack(start)
	}
}

// setFrozen makes every access to the regions fault, or undoes that. Any goroutine may call it.
func (r *regions) setFrozen(frozen bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.frozen == frozen {
		return
	}
	r.frozen = frozen
	for start, size := range r.taken {
		inPage := start % uintptr(os.Getpagesize())
		_ = setAccess(view[byte](start-inPage, int(inPage)+size), !frozen) // if it fails, the run is only left behind
	}
}
