package flaky

import (
	"cmp"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

// An overtaker is a callback, or a use of a file, that came while an operation was held up.
type overtaker struct {
	model.Label
	at         time.Duration // an operation that ends later than this follows it
	bears      bool          // the order of the two can matter
	sharesFile bool
}

func (r *run) accessesOf(operation int) (own []model.Access) {
	for _, a := range r.Accesses {
		if a.Operation == operation {
			own = append(own, a)
		}
	}
	return own
}

// heardOf reports whether an operation's callback matters. One that never ran may.
func (r *run) heardOf(operation int) bool {
	callback := r.Operations[operation].Callback
	return callback == model.None || r.matters(callback)
}

// overtakers lists what a delay let go first, earliest first. before tells of the operation without that delay.
func (r *run) overtakers(delay model.Choice, before subject) (all []overtaker) {
	op, matters := r.Operations[delay.Point], before.matters || r.heardOf(delay.Point)
	for i := op.Parent + 1; i < len(r.Callbacks) && i != op.Callback; i++ {
		c := r.Callbacks[i]
		o, usuallyFirst := overtaker{Label: c.Label, at: c.Began, bears: matters && r.matters(i)}, c.Began < before.heard
		if c.Operation != model.None && r.Operations[c.Operation].Kind != model.SocketEvent {
			o.at = r.Operations[c.Operation].Done // which decides the order within one poll
			usuallyFirst = o.at < op.Due
		}
		if !usuallyFirst && o.at < op.Done {
			all = append(all, o)
		}
	}
	own := slices.Concat(before.accesses, r.accessesOf(delay.Point))
	for _, a := range r.Accesses {
		if delay.Delay == model.LateNews || a.Operation == delay.Point || a.At < op.Due || a.At >= op.Done ||
			!slices.ContainsFunc(own, func(b model.Access) bool { return conflict(a, b) }) {
			continue
		}
		label := r.Callbacks[a.Callback].Label
		if a.Operation != model.None {
			label = r.Operations[a.Operation].Label
		}
		all = append(all, overtaker{label, a.At, true, true})
	}
	return inOrder(all)
}

// withLaterTimers adds the times from which each overtaker beats a timer that is set after the operation, though not
// the operation itself.
func (r *run) withLaterTimers(op model.Operation, overtakers []overtaker) []overtaker {
	if op.Callback == model.None {
		return overtakers
	}
	all, timers := overtakers, 0
	for _, c := range r.Callbacks[op.Callback+1:] {
		if timers == mostRounds || r.unitOf(c.Test) != r.unitOf(op.Test) {
			break
		} else if !c.IsTimer() || slices.ContainsFunc(overtakers, func(o overtaker) bool { return o.Label == c.Label }) {
			continue
		}
		timers++
		for _, o := range overtakers {
			if at := o.at - (c.Began - op.Done) + time.Millisecond; at > op.Due {
				all = append(all, overtaker{Label: c.Label, at: at, bears: true})
			}
		}
	}
	return inOrder(all)
}

func inOrder(all []overtaker) []overtaker {
	slices.SortStableFunc(all, func(a, b overtaker) int { return cmp.Compare(a.at, b.at) })
	return all
}
