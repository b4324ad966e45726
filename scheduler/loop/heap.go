package loop

import (
	"container/heap"
	"slices"
	"sort"
)

// Heap is a priority queue whose items can be moved or removed in place.
type Heap[T Ranked] struct {
	// Less says whether a comes out before b.
	Less func(a, b T) bool
	// Pure says that Less has no effects, so that items which come in order may be kept as a plain queue.
	Pure bool

	items    []T
	left     int  // the items that have left the front of that queue, which positions still count
	unsorted bool // it has become a heap
}

// Ranked is a pointer to a struct that embeds a HeapSlot.
type Ranked interface{ slot() *HeapSlot }

// HeapSlot remembers where an item is in its Heap.
type HeapSlot struct{ position int } // from 1, and 0 outside the heap

func (s *HeapSlot) slot() *HeapSlot { return s }

// InHeap reports whether the item is in a Heap.
func (s *HeapSlot) InHeap() bool { return s.position > 0 }

// Len is the number of items.
func (h *Heap[T]) Len() int { return len(h.items) }

// First gives the least item, which must exist.
func (h *Heap[T]) First() T { return h.items[0] }

// RunnersUp gives up to two items, of which one comes out second.
func (h *Heap[T]) RunnersUp() []T { return h.items[min(1, len(h.items)):min(3, len(h.items))] }

// Leading lists, in no order, the items that pass a test. An item may pass only if all that come
// out before it do.
func (h *Heap[T]) Leading(test func(T) bool) (items []T) {
	var visit func(i int)
	visit = func(i int) {
		if i < len(h.items) && test(h.items[i]) {
			items = append(items, h.items[i])
			visit(2*i + 1)
			visit(2*i + 2)
		}
	}
	visit(0)
	return items
}

// Sorted lists the items in the order in which they would come out.
func (h *Heap[T]) Sorted() []T {
	items := slices.Clone(h.items)
	sort.Slice(items, func(i, j int) bool { return h.Less(items[i], items[j]) })
	return items
}

// Put adds an item, or moves one whose rank has changed.
func (h *Heap[T]) Put(item T) {
	switch s, order := item.slot(), (heapOrder[T]{h}); {
	case s.InHeap():
		h.unsorted = true
		heap.Fix(order, s.position-h.left-1)
	case len(h.items) == 0 || h.Pure && !h.unsorted && !h.Less(item, h.items[len(h.items)-1]):
		h.unsorted = false
		order.Push(item)
	default:
		h.unsorted = true
		heap.Push(order, item)
	}
}

// Remove takes an item out, if it is in.
func (h *Heap[T]) Remove(item T) {
	s := item.slot()
	switch index := s.position - h.left - 1; {
	case !s.InHeap():
	case index == 0 && !h.unsorted && len(h.items) > 1:
		clear(h.items[:1])
		h.items, h.left = h.items[1:], h.left+1
	default:
		h.unsorted = true
		heap.Remove(heapOrder[T]{h}, index)
	}
	s.position = 0
}

// heapOrder is the view of a Heap that container/heap works on.
type heapOrder[T Ranked] struct{ h *Heap[T] }

func (o heapOrder[T]) Len() int           { return len(o.h.items) }
func (o heapOrder[T]) Less(i, j int) bool { return o.h.Less(o.h.items[i], o.h.items[j]) }

func (o heapOrder[T]) Swap(i, j int) {
	items := o.h.items
	items[i], items[j] = items[j], items[i]
	items[i].slot().position, items[j].slot().position = o.h.left+i+1, o.h.left+j+1
}

func (o heapOrder[T]) Push(x any) {
	item, _ := x.(T)
	o.h.items = append(o.h.items, item)
	item.slot().position = o.h.left + len(o.h.items)
}

func (o heapOrder[T]) Pop() any {
	var none T
	last := len(o.h.items) - 1
	o.h.items[last], o.h.items = none, o.h.items[:last]
	return nil
}
