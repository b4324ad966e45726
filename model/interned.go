package model

import (
	"hash/maphash"
	"slices"
)

// interned numbers distinct values from 0.
type interned[T comparable] struct {
	values []T
	// ids goes by a value's hash, or if that is taken the next number that is not. So no value is kept twice, and
	// none is hashed again as the map grows.
	ids    map[uint32]int32
	latest int32 // that find gave
}

var internSeed = maphash.MakeSeed()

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
	_, id, known = s.probe(&value)
	return id, known
}

func (s *interned[T]) probe(value *T) (key uint32, id int32, known bool) {
	for key = uint32(maphash.Comparable(internSeed, *value)); ; key++ {
		if id, known = s.ids[key]; !known || s.values[id] == *value {
			return key, id, known
		}
	}
}

func (s *interned[T]) id(value T) int32 {
	key, id, known := s.probe(&value)
	if !known {
		if s.ids == nil {
			s.ids = map[uint32]int32{}
		}
		if id = int32(len(s.values)); len(s.values) == cap(s.values) {
			s.values = slices.Grow(s.values, len(s.values)) // append alone would copy a long list five times over
		}
		s.values, s.ids[key] = append(s.values, value), id
	}
	return id
}
