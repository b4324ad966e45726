package view

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// inspected starts a list that comes from the replay. Until that is done it has the last values.
func (s side) inspected(title, empty string) (list, model.Inspection) {
	state, fresh := s.stage.Inspection()
	if s.stage.Split() {
		title = letter(s.index) + " " + title
	}
	if !fresh {
		empty = words.Say("screen.replaying")
	} else if state.Err != nil {
		empty = words.Failure(state.Err)
	}
	return list{title: title, empty: empty, stale: !fresh}, state.Inspection
}

func (s side) variables(frame int) list {
	l, state := s.inspected(words.Say("screen.variables"), words.Say("screen.no-code"))
	if frame >= len(state.Frames) {
		return l
	}
	scope := state.Frames[frame]
	l.title = words.Say("screen.variables-in", words.S(l.title), words.S(words.FrameName(s.running(), scope.Frame)))
	l.count, l.empty = len(scope.Variables), words.Say("screen.none")
	if s.step.Kind == model.KindStart {
		l.empty = words.Say("screen.no-statement")
	}
	l.items = func(from, to int) (items []item) {
		for _, v := range scope.Variables[from:to] {
			it := item{text: v.Name + " = " + v.Value}
			if v.Captured {
				it.asides = []Line{{{words.Say("screen.captured"), Dim.Plain()}}}
			}
			if v.Changed {
				it.flag, it.style = '*', Warning.Bold()
			}
			items = append(items, it)
		}
		return items
	}
	return l
}

func (s side) promises() list {
	l, state := s.inspected(words.Say("screen.promises"), words.Say("screen.no-promise"))
	if state.MorePromises > 0 {
		l.title = words.Say("screen.not-listed", words.N(state.MorePromises), words.S(l.title))
	}
	l.count, l.items = len(state.Promises), func(from, to int) (items []item) {
		for _, promise := range state.Promises[from:to] {
			items = append(items, s.promise(promise))
		}
		return items
	}
	return l
}

// promise reads "Promise 2, from line 3, is pending; await on line 7 waits".
func (s side) promise(p model.Promise) (it item) {
	var state model.Fact
	switch {
	case p.State == "fulfilled":
		state, it.style = model.NewFact("screen.promise.fulfilled", words.S(p.Value)), Green.Plain()
	case p.State == "rejected":
		state, it.style = model.NewFact("screen.promise.rejected", words.S(p.Value)), Red.Plain()
	case len(p.Waiters) == 0:
		state = model.NewFact("screen.promise.pending")
	default:
		first := p.Waiters[0]
		state = model.NewFact("screen.promise.awaited",
			words.N(len(p.Waiters)), words.S(words.Origin(first)), s.trace.Place(first.At))
	}
	if p.Made.Line == 0 {
		it.text = words.Say("screen.promise.inner", words.N(p.ID), state)
	} else {
		it.text = words.Say("screen.promise.from", words.N(p.ID), s.trace.Place(p.Made), state)
	}
	return it
}
