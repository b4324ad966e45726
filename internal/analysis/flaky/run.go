package flaky

import (
	"hash/maphash"
	"path"
	"time"

	"github.com/evtui/evtui/model"
)

// A unit is a test with its subtests and the hooks before it, named alike in every run. The zero unit is the file.
type unit struct {
	name string
	nth  int // among those of that name
}

// run is a finished run of a file.
type run struct {
	model.Outcome
	model.Journal
	file    *file
	choices []model.Choice
	units   []unit // of each test
	first   unit   // takes what the file does before any test
}

func newRun(f *file, choices []model.Choice, outcome model.Outcome) *run {
	r := &run{Outcome: outcome, Journal: outcome.Journal, file: f, choices: choices}
	r.units = make([]unit, len(r.Tests))
	named := map[string]int{}
	for i, test := range r.Tests {
		if !r.isOutermost(i) {
			r.units[i] = r.units[test.Parent]
		} else if !test.Suite {
			named[test.Name]++
			r.units[i] = unit{test.Name, named[test.Name]}
		}
	}
	for i := len(r.Tests) - 1; i >= 0; i-- { // a suite goes with the next test that ran
		if r.units[i] == (unit{}) {
			r.units[i] = r.first
		} else if state := r.Tests[i].State; (state == model.Running || state == model.Over) && r.isOutermost(i) {
			r.first = r.units[i]
		}
	}
	return r
}

func (r *run) isOutermost(test int) bool {
	parent := r.Tests[test].Parent
	return parent == model.None || r.Tests[parent].Suite && r.isOutermost(parent)
}

func (r *run) unitOf(test int) unit {
	if test == model.None {
		return r.first
	}
	return r.units[test]
}

// matters reports whether a callback can bear on another by more than the files that its operation used.
// One that only takes a job of the pool on to its next stage, or settles a promise and no more, cannot.
func (r *run) matters(callback int) bool {
	c := r.Callbacks[callback]
	if !c.Silent || c.Operation == model.None || r.Operations[c.Operation].Kind != model.PoolJob {
		return true
	}
	if !r.file.usesPackages {
		return false
	}
	for _, next := range r.Operations[c.Operation+1:] {
		if next.Parent >= callback {
			return next.Parent > callback || !next.Continues
		}
	}
	return true
}

// conflict reports whether the order of two uses of files can matter.
func conflict(a, b model.Access) bool {
	within := func(inner, outer string) bool {
		return len(inner) > len(outer) && inner[len(outer)] == '/' && inner[:len(outer)] == outer
	}
	return (a.Writes || b.Writes) && (a.Path == b.Path || within(a.Path, b.Path) || within(b.Path, a.Path))
}

// lastDelayEnd is when the latest delayed operation was over.
func (r *run) lastDelayEnd() (end time.Duration) {
	for _, c := range r.choices {
		if c.Delay != model.NoDelay && c.Point < len(r.Operations) {
			end = max(end, r.Operations[c.Point].Done)
		}
	}
	return end
}

// A signature is the same for two orders that differ only in independent callbacks.
type signature uint64

var seed = maphash.MakeSeed()

func hash[T comparable](value T) uint64 { return maphash.Comparable(seed, value) }

// identities names each callback and operation by where it comes from, which other orders agree on.
func (r *run) identities() (callbacks, operations []uint64) {
	callbacks, operations = make([]uint64, len(r.Callbacks)), make([]uint64, len(r.Operations))
	counts := map[uint64]uint64{}
	nth := func(kind uint64) uint64 {
		counts[kind]++
		return hash([2]uint64{kind, counts[kind]})
	}
	next := 0
	for i, c := range r.Callbacks {
		if c.Operation != model.None {
			callbacks[i] = operations[c.Operation]
		} else {
			callbacks[i] = nth(hash(c.Label) ^ hash(r.unitOf(c.Test)))
		}
		for ; next < len(r.Operations) && r.Operations[next].Parent == i; next++ {
			op := r.Operations[next]
			if kind := hash(op.Label) ^ hash(r.unitOf(op.Test)); op.Continues {
				operations[next] = nth(kind ^ callbacks[i])
			} else {
				operations[next] = nth(kind)
			}
		}
	}
	return callbacks, operations
}

// signatures sums up each unit's order: that of the callbacks that matter, and which change each use of a file saw.
func (r *run) signatures() map[unit]signature {
	all := map[unit]signature{r.first: 0}
	callbacks, operations := r.identities()
	for i, c := range r.Callbacks {
		if i == 0 || !r.matters(i) {
			continue
		}
		owner := r.unitOf(c.Test)
		during := hash(owner)
		if c.Operation != model.None {
			owner = r.unitOf(r.Operations[c.Operation].Test)
		}
		all[owner] = signature(hash([3]uint64{uint64(all[owner]), callbacks[i], during}))
	}
	changed, changedInside := map[string]uint64{}, map[string]uint64{}
	for _, a := range r.Accesses {
		owner, by, folder := r.unitOf(r.Callbacks[a.Callback].Test), uint64(0), path.Dir(a.Path)
		if a.Operation != model.None {
			owner, by = r.unitOf(r.Operations[a.Operation].Test), operations[a.Operation]
		}
		if folder == "." { // a descriptor, whose number depends on what else is open
			continue
		}
		all[owner] += signature(hash([4]uint64{by, changed[a.Path], changed[folder], changedInside[a.Path]}))
		if a.Writes {
			changed[a.Path] = by + 1
			changedInside[folder] += by + 1
		}
	}
	return all
}
