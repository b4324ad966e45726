package loop

import (
	"math/rand/v2"
	"slices"
	"testing"
)

type rankedItem struct {
	HeapSlot
	rank int
}

func TestAPureHeapGivesItsLeastWhateverComesAndGoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	h := Heap[*rankedItem]{Less: func(a, b *rankedItem) bool { return a.rank < b.rank }, Pure: true}
	var all []*rankedItem
	for n := range 20_000 {
		switch choice := random.IntN(40); {
		case choice < 17 || len(all) == 0:
			all = append(all, &rankedItem{rank: n - 9*(choice/16)})
			h.Put(all[len(all)-1])
		case choice == 17:
			item := all[random.IntN(len(all))]
			item.rank += random.IntN(20) - 10
			h.Put(item)
		default:
			item := h.First()
			if choice == 18 {
				item = all[random.IntN(len(all))]
			}
			h.Remove(item)
			all = slices.DeleteFunc(all, func(other *rankedItem) bool { return other == item })
		}
		if h.Len() != len(all) || slices.ContainsFunc(all, func(item *rankedItem) bool { return item.rank < h.First().rank }) {
			t.Fatalf("after change %d the heap has %d of %d items, or a wrong first", n, h.Len(), len(all))
		}
	}
}
