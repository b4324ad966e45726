package flaky

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

const (
	longestDelay = time.Minute
	// shortDelay is less than Node keeps an idle connection, whose end would overtake any socket's event.
	shortDelay = 3 * time.Second
	// mostRounds is how many rounds of one callback, such as an interval's, a delay is made to end in.
	mostRounds = 8
	// mostRoom is the most that a delay leaves between itself and what overtakes it. The room is for later delays
	// to end in, and as much after it is for the operation's own next steps.
	mostRoom = 50 * time.Millisecond
	// mostWaiting bounds the attempts that are planned for one test.
	mostWaiting = 4096
)

// search looks for a fault by delaying the operations of one test.
//
// For each operation of a run it first makes a probe, which holds that one up for as long as it can. That
// shows all that can overtake it. Then the delay is made to end after each of those that bear on it, and
// the operations that start later in such a run are treated in the same way.
type search struct {
	*file
	unit    unit
	waiting []attempt
	made    int // runs, the usual one among them
	seen    map[signature]explored
	partial bool
	polls   bool // a probe has let one callback come round many times, which makes long ones dear
	found   *fault
	harmed  []*fault // the first that it caused in each other test
}

// attempt is a run to make. Its last choice is the delay that is new.
type attempt struct {
	choices []model.Choice
	rank    int           // among those with as many delays; the lowest goes first
	room    time.Duration // the least that any of its delays leaves
	probed  *subject      // set for a probe
}

// subject is what is known of an operation from the run before its probe.
type subject struct {
	heard    time.Duration // when its callback began
	matters  bool
	accesses []model.Access
}

// explored tells from which operation on an order has been delayed further, and with how much room.
type explored struct {
	from int
	room time.Duration
}

// follow makes planned runs, until it finds a fault or has made so many in all. A negative number is no bound.
func (s *search) follow(most int) {
	if most < 0 {
		most = math.MaxInt
	}
	for len(s.waiting) > 0 && s.found == nil && s.made < most {
		slices.SortStableFunc(s.waiting, func(a, b attempt) int { return cmp.Or(len(a.choices)-len(b.choices), a.rank-b.rank) })
		if len(s.waiting) > mostWaiting {
			s.waiting, s.partial = slices.Clone(s.waiting[:mostWaiting]), true
		}
		batch := s.waiting[:min(batchSize, len(s.waiting), most-s.made)]
		var choices [][]model.Choice
		for _, a := range batch {
			choices = append(choices, a.choices)
		}
		runs := s.tryAll(choices)
		if slices.Contains(runs, nil) {
			return
		}
		s.waiting, s.made = s.waiting[len(batch):], s.made+len(batch)
		for i := 0; i < len(runs) && s.found == nil; i++ {
			s.take(batch[i], runs[i])
		}
	}
}

func (s *search) complete() bool { return len(s.waiting) == 0 && !s.partial && s.found == nil }

// add counts the orders that slips led to.
func (s *search) add(found slips) {
	s.partial = s.partial || found.partial
	for _, order := range found.orders[s.unit] {
		s.seen[order] = explored{}
	}
}

// take judges a run, and plans those that follow from it.
func (s *search) take(a attempt, r *run) {
	order, from := r.signatures()[s.unit], 0
	before := s.seen[order]
	s.seen[order] = before
	if len(a.choices) > 0 {
		from = a.choices[len(a.choices)-1].Point + 1
		if found := r.newFault(); found == nil || found.unit == s.unit || s.searches[found.unit] == nil {
			s.found = found
		} else if !slices.ContainsFunc(s.harmed, found.sameAs) {
			s.harmed = append(s.harmed, found)
		}
	}
	s.partial = s.partial || r.Truncated || r.End.Reason.CutShort() && r.End.Reason != s.usual.End.Reason
	switch {
	case from > len(r.Operations):
	case a.probed != nil:
		s.planEnds(a, r)
	case a.room > 8*before.room:
		s.seen[order] = explored{from, a.room}
		s.planProbes(r, from, len(r.Operations), a.room)
	case from < before.from:
		s.seen[order] = explored{from, min(a.room, before.room)}
		s.planProbes(r, from, min(before.from, len(r.Operations)), a.room)
	}
}

// planProbes plans a probe for each of some operations that anything could overtake.
func (s *search) planProbes(r *run, from, to int, room time.Duration) {
	for i := from; i < to; i++ {
		op := r.Operations[i]
		probe := model.Choice{Point: i, Option: microseconds(s.longestFor(op)), Delay: model.SlowWork}
		if r.unitOf(op.Test) != s.unit || probe.Option < 1 || s.isAlone(r, i) {
			continue
		}
		known := &subject{heard: op.Done, matters: true, accesses: r.accessesOf(i)}
		if op.Callback != model.None {
			known.heard, known.matters = r.Callbacks[op.Callback].Began, r.matters(op.Callback)
		}
		rank := 0
		if !known.matters && !slices.ContainsFunc(known.accesses, isChange) {
			rank = 1
		}
		s.waiting = append(s.waiting, attempt{append(slices.Clip(r.choices), probe), rank, room, known})
	}
}

func isChange(a model.Access) bool { return a.Writes && a.Path != "" && a.Path[0] == '/' }

// longestFor is the longest delay of an operation that is worth a try. It stays within the runner's timeout.
func (s *search) longestFor(op model.Operation) time.Duration {
	longest := longestDelay
	if op.Kind == model.SocketEvent || s.polls {
		longest = shortDelay
	}
	if op.Deadline != 0 {
		longest = min(longest, (op.Deadline-op.Due)*9/10)
	}
	return longest
}

// isAlone reports whether the program only waited while an operation was under way.
func (s *search) isAlone(r *run, operation int) bool {
	op := r.Operations[operation]
	seenEarly := func(a model.Access) bool { return a.Callback != op.Callback }
	return !s.readsClock && op.Callback == op.Parent+1 && r.Callbacks[op.Callback].Alone &&
		!slices.ContainsFunc(r.accessesOf(operation), seenEarly)
}

// planEnds plans to end a probe's delay after each thing that overtook the operation and bears on it.
func (s *search) planEnds(a attempt, r *run) {
	last := len(a.choices) - 1
	probe := a.choices[last]
	op, rounds := r.Operations[probe.Point], map[model.Label]int{}
	with := func(c model.Choice) []model.Choice { return append(slices.Clip(a.choices[:last]), c) }
	all := slices.DeleteFunc(r.overtakers(probe, *a.probed), func(o overtaker) bool { return !o.bears })
	all = r.withLaterTimers(op, all)
	var ends []attempt
	for i, o := range all {
		next := op.Done
		if i+1 < len(all) {
			next = all[i+1].at
		}
		if next-o.at < time.Microsecond {
			continue
		} else if rounds[o.Label]++; rounds[o.Label] > mostRounds {
			s.partial, s.polls = true, true
			continue
		}
		room, end := min((next-o.at)/2, mostRoom), probe
		end.Option = max(1, microseconds(o.at+room-op.Due))
		ends = append(ends, attempt{choices: with(end), room: min(a.room, room)})
	}
	for i, end := range slices.Backward(ends) { // the latest has the most room, and may turn out the same as others
		end.rank = 2 + len(ends) - i
		s.waiting = append(s.waiting, end)
	}
	sharesFiles := slices.ContainsFunc(all, func(o overtaker) bool { return o.sharesFile })
	if probe.Delay != model.SlowWork || !sharesFiles {
		return
	}
	if probe.Delay = model.Midway; op.HasSteps {
		s.waiting = append(s.waiting, attempt{with(probe), 1, a.room, a.probed})
	}
	if probe.Delay = model.LateNews; a.probed.matters || r.heardOf(probe.Point) {
		s.waiting = append(s.waiting, attempt{with(probe), 1, a.room, a.probed})
	}
}

// microseconds rounds up.
func microseconds(d time.Duration) int { return int((d + time.Microsecond - 1) / time.Microsecond) }
