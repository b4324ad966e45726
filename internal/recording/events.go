package recording

import (
	"encoding/binary"
	"time"
)

type eventKind uint8

// The kinds of event, which docs/evtui-format.md describes.
const (
	eventSegment eventKind = iota
	eventPromise
	eventResolve
	eventResource
	eventStart
	eventEnd
	eventState
	eventPrint
	eventSkip
	eventCall
	eventExit
	eventCrash
	eventRestate
)

// state is what a timer, an immediate or a handle is doing.
type state uint8

const (
	gone  state = iota
	holds       // it keeps the process alive
	loose
	closing
)

// certainty is how a site is known.
type certainty uint8

const (
	seen     certainty = iota
	guessed            // it is the one that came next before
	doubtful           // only its type is known
)

// siteID is a site's number, or 0.
type siteID uint16

// thingID is a promise or a resource: from 1 in order of making, and from -1 down for one that is
// older than the events. 0 is none.
type thingID int32

type event struct {
	kind      eventKind
	certainty certainty
	site      siteID
	made      thingID // by this event
	thing     thingID // that it is about, or a new promise's parent
	latest    thingID // that has been made
	number    int32   // from 1
	time      time.Duration
	value     uint64
	text      []byte
}

func (e *event) state() state         { return state(e.value & 3) }
func (e *event) delay() time.Duration { return time.Duration(e.value>>2&(1<<31-1)) * time.Millisecond }

// events reads a run's events. It ends quietly at one that is cut short, as a killed process's last may be.
type events struct {
	event
	data   []byte
	sites  int
	base   uint64 // the latest id before the first event
	older  map[uint64]thingID
	broken bool
}

func (r *Run) events() *events {
	return &events{data: r.Events, sites: len(r.Sites), older: map[uint64]thingID{}}
}

func (es *events) uvarint() uint64 {
	if len(es.data) > 0 && es.data[0] < 0x80 {
		n := es.data[0]
		es.data = es.data[1:]
		return uint64(n)
	}
	n, size := binary.Uvarint(es.data)
	es.broken = es.broken || size <= 0
	es.data = es.data[max(0, size):]
	return n
}

func (es *events) next() bool {
	const longest = 100 * 365 * 24 * time.Hour
	if len(es.data) == 0 {
		return false
	}
	es.kind, es.data = eventKind(es.data[0]), es.data[1:]
	micros, back, site := es.uvarint(), es.uvarint(), es.uvarint()
	es.value, es.made = es.uvarint(), 0
	if es.broken || site>>2 > uint64(es.sites) || micros > uint64(longest/time.Microsecond) || es.time > longest {
		return false
	}
	es.site, es.certainty, es.thing = siteID(site>>2), min(certainty(site&3), doubtful), es.thingAt(back)
	es.number++
	switch passed := time.Duration(micros) * time.Microsecond; es.kind {
	case eventSegment:
		es.time, es.base = max(es.time, passed), es.value-uint64(es.latest)
	case eventPromise, eventResource:
		es.latest++
		es.time, es.made = es.time+passed, es.latest
	case eventPrint:
		if es.value>>1 > uint64(len(es.data)) {
			return false
		}
		es.time, es.text, es.data = es.time+passed, es.data[:es.value>>1], es.data[es.value>>1:]
	default:
		es.time += passed
	}
	return true
}

func (es *events) thingAt(back uint64) thingID {
	if back == 0 {
		return 0
	} else if back <= uint64(es.latest) {
		return es.latest - thingID(back) + 1
	}
	id := es.base + uint64(es.latest) - back
	if es.older[id] == 0 {
		es.older[id] = thingID(-len(es.older) - 1)
	}
	return es.older[id]
}

// table has a value for each thing.
type table[T any] struct{ made, older []T }

// at gives a pointer that holds until a thing that is new to the table is asked for.
func (t *table[T]) at(id thingID) *T {
	list := &t.made
	if id < 0 {
		list, id = &t.older, -id
	}
	for int(id) >= len(*list) {
		*list = append(*list, *new(T))
	}
	return &(*list)[id]
}
