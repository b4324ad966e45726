package model

import (
	"iter"
	"slices"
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

// interned numbers distinct values from 0.
type interned[T comparable] struct {
	values []T
	ids    map[T]int32
	latest int32 // that find gave
}

// find gives a value's number, if it has one. It is for the recorder, which as the only writer needs
// no lock to look, and which often asks for one value many times over.
func (s *interned[T]) find(value T) (id int32, known bool) {
	if len(s.values) > 0 && s.values[s.latest] == value {
		return s.latest, true
	}
	s.latest, known = s.lookUp(value)
	return s.latest, known
}

// lookUp is find for readers.
func (s *interned[T]) lookUp(value T) (id int32, known bool) {
	id, known = s.ids[value]
	return id, known
}

func (s *interned[T]) id(value T) int32 {
	id, known := s.ids[value]
	if !known {
		if s.ids == nil {
			s.ids = map[T]int32{}
		}
		if id = int32(len(s.values)); len(s.values) == cap(s.values) {
			s.values = slices.Grow(s.values, len(s.values)) // append alone would copy a long list five times over
		}
		s.values = append(s.values, value)
		s.ids[value] = id
	}
	return id
}
