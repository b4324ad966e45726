package model

import (
	"maps"
	"slices"
)

// FileIDs lists the source files that the run has loaded so far, the main one first.
func (t *Trace) FileIDs() []FileID {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.Sorted(maps.Keys(t.files))
}
