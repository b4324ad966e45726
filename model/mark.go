package model

import "sort"

// Mark is the number by which people know a callback: from 1 in order of making, with no gaps. The
// tasks that carry one callback on, such as the rounds of an interval, share it, and no two of them
// are queued or waiting at once.
type Mark int32

// MainScript is the mark of the code that a run starts with.
const MainScript Mark = 0

// marks hands out the marks, and knows where each was made.
type marks struct {
	holders   column[TaskID] // the latest task of each mark, from #1
	hasScript bool
	byLine    map[lineKey]*column[TaskID] // the first task of each mark
	ofLabel   []*column[TaskID]           // each label's entry in byLine
}

type lineKey struct {
	file FileID
	line int32
}

func (m *marks) addLabel(at Span) {
	key := lineKey{at.File, at.Line}
	if m.byLine[key] == nil {
		m.byLine[key] = &column[TaskID]{}
	}
	m.ofLabel = append(m.ofLabel, m.byLine[key])
}

// markFor gives the mark of a new task: the one that it wants, unless that is in use.
func (r Recorder) markFor(id TaskID, label LabelID, wanted Mark) Mark {
	t := r.t
	m := &t.marks
	if wanted != 0 {
		if holder := m.holders.at(int(wanted - 1)); t.tasks.at(int(*holder)).in == NoQueue {
			*holder = id
			return wanted
		}
	}
	if !m.hasScript && t.labels.values[label].IsScript() {
		m.hasScript = true
		return MainScript
	}
	return m.add(id, label)
}

// add gives a task the next mark.
func (m *marks) add(id TaskID, label LabelID) Mark {
	m.ofLabel[label].add(id)
	return Mark(m.holders.add(id) + 1)
}

// MarkCount is the highest mark so far.
func (t *Trace) MarkCount() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.marks.holders.length
}

// MarksOn gives the latest marks that a line has made up to and including step i, oldest first and
// at most limit of them, and how many it has made in all.
func (t *Trace) MarksOn(file FileID, line int32, i, limit int) (latest []Mark, count int) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	made := t.marks.byLine[lineKey{file, line}]
	if made == nil {
		return nil, 0
	}
	task := func(n int) *taskRecord { return t.tasks.at(int(*made.at(n))) }
	count = sort.Search(made.length, func(n int) bool { return int(task(n).created) > i })
	for n := max(0, count-limit); n < count; n++ {
		latest = append(latest, task(n).mark)
	}
	return latest, count
}
