package orders

import (
	"hash/maphash"
	"slices"
	"sync"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

const (
	maxListedBytes = 64 << 20 // of output, over all orders
	lineOverhead   = 16       // bytes that a line costs beyond its text
)

// catalogue keeps the first outcome of each kind. Two outcomes are of one kind if they print the
// same but for random numbers, or if their callbacks ran in the same order and only clock readings
// or random words differ.
type catalogue struct {
	orders     []Order
	bytes      int
	readsClock func() bool
	noise      noise
	seed       maphash.Seed
	byOutput   map[fingerprint]int // indexes into orders
	bySchedule map[uint64][]int
}

type fingerprint struct {
	output uint64
	code   int
}

func newCatalogue(program *scheduler.Program) catalogue {
	return catalogue{
		readsClock: sync.OnceValue(func() bool { return ReadsClock(program) }),
		noise:      noise{slots: map[slot]*slotValues{}},
		seed:       maphash.MakeSeed(), byOutput: map[fingerprint]int{}, bySchedule: map[uint64][]int{},
	}
}

func (c *catalogue) full() bool { return c.bytes > maxListedBytes }

func sizeOf(lines []string) (bytes int) {
	for _, line := range lines {
		bytes += len(line) + lineOverhead
	}
	return bytes
}

// add reports whether an outcome is of a new kind.
func (c *catalogue) add(choices []model.Choice, o model.Outcome) bool {
	var hash maphash.Hash
	hash.SetSeed(c.seed)
	for _, line := range c.noise.without(o.Stdout) {
		hash.WriteString(line)
		hash.WriteByte('\n')
	}
	key, order := fingerprint{hash.Sum64(), o.End.Code}, Order{Choices: choices, Stdout: o.Stdout, End: o.End}
	alike := c.bySchedule[o.Schedule]
	index, known := c.byOutput[key]
	for i := 0; !known && i < len(alike); i++ {
		listed := c.orders[alike[i]]
		index, known = alike[i], c.noise.inWords && listed.End.Code == o.End.Code || c.readsClock() && listed.SameButForNumbers(order)
	}
	if !known {
		order.ID, order.Cause, order.Uncaught = ID(choices), Cause(o.Causes), o.Journal.Uncaught
		index = len(c.orders)
		c.orders = append(c.orders, order)
		c.bytes += sizeOf(o.Stdout)
	}
	c.byOutput[key] = index
	if !slices.Contains(alike, index) {
		c.bySchedule[o.Schedule] = append(alike, index)
	}
	return !known
}

// Cause joins the clauses that a run gives for its choices.
func Cause(clauses []model.Fact) model.Fact {
	if len(clauses) == 0 {
		return model.NewFact("orders.usual")
	}
	all := clauses[0]
	for _, next := range clauses[1:] {
		all = model.NewFact("slip.and", all, next)
	}
	return all
}
