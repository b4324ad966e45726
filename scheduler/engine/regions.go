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
	taken     map[uintptr]region // by where each starts now
	low, high uintptr            // the bounds of all that have been taken
	frozen    bool
}

// A region may have lost some bytes at its front since it was allocated.
type region struct{ allocated, end uintptr }

// take gives at least size bytes, or none if the system has no more.
func (r *regions) take(size int) (start uintptr, usable int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	start, err := r.allocator.UintptrMalloc(size)
	if err != nil {
		return 0, 0
	}
	if r.taken == nil {
		r.taken = map[uintptr]region{}
	}
	usable = memory.UintptrUsableSize(start)
	if len(r.taken) == 0 {
		r.low, r.high = start, start
	}
	end := start + uintptr(usable)
	r.low, r.high = min(r.low, start), max(r.high, end)
	r.taken[start] = region{start, end}
	return start, usable
}

// trim gives up the first bytes of a region, and gives its new start.
func (r *regions) trim(start, bytes uintptr) uintptr {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.taken[start+bytes] = r.taken[start]
	delete(r.taken, start)
	return start + bytes
}

func (r *regions) giveBack(start uintptr) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.allocator.UintptrFree(r.taken[start].allocated) // it can only fail to unmap a page, which harms nobody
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
	for _, region := range r.taken {
		start := region.allocated &^ uintptr(os.Getpagesize()-1)
		_ = setAccess(view[byte](start, int(region.end-start)), !frozen) // if it fails, the run is only left behind
	}
}
