package node

import (
	"cmp"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// showDue moves the due timers to their pane, in the order that they will run.
func (ts *timers) showDue(now loop.Moment) {
	if !ts.Steps.Recording() {
		return
	}
	due := ts.lists.Leading(func(list *timerList) bool { return list.expiry.At <= now.At })
	slices.SortFunc(due, func(a, b *timerList) int { return cmp.Or(cmp.Compare(a.expiry.At, b.expiry.At), a.id-b.id) })
	for _, list := range due {
		ts.showDueIn(list, now)
	}
}

// hidesDueTimer reports whether a timer of the list is due and still shown as waiting.
func (list *timerList) hidesDueTimer(now loop.Moment) bool {
	for t := list.first; t != nil && t.due().At <= now.At; t = t.next {
		if t.task.In() == model.Waiting {
			return true
		}
	}
	return false
}

func (ts *timers) showDueIn(list *timerList, now loop.Moment) {
	if list.rank == 0 {
		ts.ranks++
		list.rank = ts.ranks
	}
	for t := list.first; t != nil && t.due().At <= now.At; t = t.next {
		if t.task.In() == model.Waiting {
			ts.PutRanked(t.task, model.Timers, list.rank)
		}
	}
}

// showInNewList moves a due timer that has been given a list of its own behind the lists that expire no later.
func (ts *timers) showInNewList(t *timer, old *timerList) {
	if t.task.In() != model.Timers {
		return
	}
	t.list.rank = old.rank
	for _, ahead := range ts.lists.Leading(func(list *timerList) bool { return list.expiry.At <= t.list.expiry.At }) {
		t.list.rank = max(t.list.rank, ahead.rank)
	}
	ts.PutRanked(t.task, model.Timers, t.list.rank)
}
