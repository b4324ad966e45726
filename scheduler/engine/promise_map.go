package engine

import (
	"unsafe"

	qjs "modernc.org/libquickjs"
)

// A page is a stretch of addresses, in which no two objects are nearer than objectSize.
const (
	objectSize     = PromiseID(unsafe.Sizeof(qjs.TJSObject{}))
	objectsPerPage = 64
)

// PromiseMap holds a value for each of some promises. Those made at about the same time lie together in it,
// so a long chain does not miss the cache at each link, as it would in a plain map. The zero PromiseMap is empty.
type PromiseMap[T any] struct {
	pages map[PromiseID]*[objectsPerPage]*promiseEntry[T]
}

// promiseEntry outlasts its promise, for the next one at that address.
type promiseEntry[T any] struct {
	value T
	inUse bool
}

func (id PromiseID) place() (page, slot PromiseID) {
	return id / objectSize / objectsPerPage, id / objectSize % objectsPerPage
}

func (m *PromiseMap[T]) entry(id PromiseID) *promiseEntry[T] {
	page, slot := id.place()
	if entries := m.pages[page]; entries != nil {
		return entries[slot]
	}
	return nil
}

// Find points to a promise's value, or is nil.
func (m *PromiseMap[T]) Find(id PromiseID) *T {
	if e := m.entry(id); e != nil && e.inUse {
		return &e.value
	}
	return nil
}

// Get gives a promise's value, or the zero value.
func (m *PromiseMap[T]) Get(id PromiseID) (value T) {
	if e := m.entry(id); e != nil {
		return e.value
	}
	return value
}

// Set gives a promise a value.
func (m *PromiseMap[T]) Set(id PromiseID, value T) {
	page, slot := id.place()
	entries := m.pages[page]
	if entries == nil {
		if m.pages == nil {
			m.pages = map[PromiseID]*[objectsPerPage]*promiseEntry[T]{}
		}
		entries = new([objectsPerPage]*promiseEntry[T])
		m.pages[page] = entries
	}
	if entries[slot] == nil {
		entries[slot] = new(promiseEntry[T])
	}
	*entries[slot] = promiseEntry[T]{value, true}
}

// Delete forgets a promise.
func (m *PromiseMap[T]) Delete(id PromiseID) {
	if e := m.entry(id); e != nil {
		*e = promiseEntry[T]{}
	}
}
