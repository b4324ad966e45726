package compare

import (
	"sync"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// Numbering gives the numbers that a side shows, so that a callback has the same one on both. The
// first side keeps its marks. The second takes the first's for the same callback, whether or not
// either has run it, and otherwise a number that the first does not use. While the first is still
// being recorded, those others may change.
func (p *Pair) Numbering(side int) words.Numbering {
	if side == 0 {
		return nil
	}
	return p.numbers.of
}

// site is where and how a callback is made. Two callbacks are the same if they are each the nth of one site.
type site struct {
	name     string
	at, code model.Span
}

type siteMarks struct {
	site  site
	marks []model.Mark
}

// made lists a trace's marks by their sites.
type made struct {
	trace  *model.Trace
	read   model.TaskID // the last task looked at
	bySite map[site]*siteMarks
	marks  []*siteMarks // for each mark from #1, the list that it is in
	nth    []int32      // and its place there
}

// extend reads up to limit more tasks, and reports whether any are left.
func (m *made) extend(limit int) bool {
	count := model.TaskID(m.trace.TaskCount())
	for ; m.read < count && limit > 0; limit-- {
		m.read++
		task := m.trace.Task(m.read)
		if int(task.Mark) <= len(m.marks) {
			continue
		}
		key := site{task.Name, task.At, task.Code}
		if task.FollowsPromise() { // which function it runs depends on the outcome
			key.code = model.Span{}
		}
		if m.bySite[key] == nil {
			m.bySite[key] = &siteMarks{site: key}
		}
		list := m.bySite[key]
		m.marks, m.nth = append(m.marks, list), append(m.nth, int32(len(list.marks)))
		list.marks = append(list.marks, task.Mark)
	}
	return m.read < count
}

// numbers works out the second side's numbering.
type numbers struct {
	mu    sync.Mutex
	sides [2]made
	final []model.Mark // for the second side's marks from #1, once the first side has ended
	spare int          // how many of those the first side lacks
}

func newNumbers(traces [2]*model.Trace) *numbers {
	n := &numbers{}
	for i, t := range traces {
		n.sides[i] = made{trace: t, bySite: map[site]*siteMarks{}}
	}
	return n
}

// extend reads all that is recorded, and lets other calls in between its parts.
func (n *numbers) extend() {
	const part = 2000 // tasks
	for more := true; more; {
		n.mu.Lock()
		more = n.sides[0].extend(part) || n.sides[1].extend(part)
		n.mu.Unlock()
	}
}

func (n *numbers) of(mark model.Mark) model.Mark {
	const part = 64 // tasks
	n.mu.Lock()
	defer n.mu.Unlock()
	a, b := &n.sides[0], &n.sides[1]
	for int(mark) > len(b.marks) && b.extend(part) {
	}
	if int(mark) > len(b.marks) {
		return mark // it is not one of that side's
	}
	_, ended := a.trace.End()
	for more := true; more; {
		more = a.extend(part)
		if same, found := n.match(mark); found {
			return same
		}
	}
	if !ended {
		return model.Mark(len(a.marks)) + mark
	}
	for len(n.final) < int(mark) {
		same, found := n.match(model.Mark(len(n.final) + 1))
		if !found {
			n.spare++
			same = model.Mark(len(a.marks) + n.spare)
		}
		n.final = append(n.final, same)
	}
	return n.final[mark-1]
}

func (n *numbers) match(mark model.Mark) (same model.Mark, found bool) {
	b := &n.sides[1]
	list, nth := n.sides[0].bySite[b.marks[mark-1].site], int(b.nth[mark-1])
	if list == nil || nth >= len(list.marks) {
		return 0, false
	}
	return list.marks[nth], true
}
