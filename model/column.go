package model

import (
	"iter"
	"sort"
	"sync/atomic"
)

const (
	chunkBits = 9
	chunkSize = 1 << chunkBits
)

// column is an append-only list kept in chunks, so that growth neither copies it nor doubles its
// memory. The first chunk grows as a slice does, which keeps a short run small.
type column[T any] struct {
	chunks [][]T
	length int
	found  atomic.Int32 // by the latest search
}

func (c *column[T]) add(value T) int {
	last := c.length >> chunkBits
	if last == len(c.chunks) {
		c.chunks = append(c.chunks, make([]T, 0, min(last, 1)*chunkSize))
	}
	c.chunks[last] = append(c.chunks[last], value)
	c.length++
	return c.length - 1
}

func (c *column[T]) at(i int) *T { return &c.chunks[i>>chunkBits][i&(chunkSize-1)] }

// search gives the first index whose value passes a test that is false and then true. Most readers
// go through a trace in order, so it looks first where the search before ended.
func (c *column[T]) search(test func(*T) bool) (index int) {
	latest := int(c.found.Load())
	if latest == 0 || !test(c.at(latest-1)) {
		index = c.searchFrom(latest, test)
	} else {
		index = sort.Search(latest-1, func(i int) bool { return test(c.at(i)) })
	}
	if index != latest {
		c.found.Store(int32(index))
	}
	return index
}

// searchFrom is search for an index that is at or soon after start.
func (c *column[T]) searchFrom(start int, test func(*T) bool) int {
	const near = 4
	for i := start; i < start+near; i++ {
		if i == c.length || test(c.at(i)) {
			return i
		}
	}
	start += near
	return start + sort.Search(c.length-start, func(i int) bool { return test(c.at(start + i)) })
}

// between yields the values whose step, which never falls, is at least from and below end.
func (c *column[T]) between(from, end int, step func(*T) int32) iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		n := c.search(func(value *T) bool { return int(step(value)) >= from })
		for n < c.length && int(step(c.at(n))) < end && yield(n, c.at(n)) {
			n++
		}
	}
}
