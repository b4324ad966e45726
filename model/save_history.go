package model

// history goes through a trace's columns side by side, and saves what each step added to them.
type history struct {
	s       *saver
	t       *Trace
	step    int
	lists   []remarkList
	printed pieces

	// How much of each column is saved.
	tasks, moves, passed, findings, clickables, signals int
	remarks                                             []int
	threads                                             []savedThread
}

// savedThread is how much of a thread's own columns is saved.
type savedThread struct {
	*threadRecord
	turnsSaved int
	staysSaved [QueueCount]int
}

func newHistory(s *saver) *history {
	lists := s.trace.remarkLists()
	return &history{
		s: s, t: s.trace, lists: lists, remarks: make([]int, len(lists)), tasks: 1, printed: pieces{console: &s.trace.console},
		threads: []savedThread{{threadRecord: s.trace.threads[MainThread]}},
	}
}

func (h *history) save() {
	s, t := h.s, h.t
	if h.step == 0 {
		h.saveTasks() // the first step may start one
	}
	h.saveStep()
	for i, l := range h.lists {
		for n := &h.remarks[i]; h.reached(&l.facts.steps, *n); *n++ {
			s.record(recordRemark, func() { s.name(&l.name); s.fact(l.facts.values.at(*n)) })
		}
	}
	for ; h.reached(&t.passed.steps, h.passed); h.passed++ {
		s.record(recordPassed, func() { list(&s.codec, new(t.passed.values.at(h.passed).phases()), mostPassed, s.phase) })
	}
	h.saveTasks()
	h.saveMoves()
	for p, found := h.printed.next(h.step); found; p, found = h.printed.next(h.step) {
		if p.Stream == Hint {
			s.record(recordHint, func() { s.fact(&p.Hint) })
		} else {
			if s.OutputToo {
				p.Text = s.Public(p.Text)
			}
			s.record(recordPrint, func() { s.print(&p) })
		}
	}
	for ; h.findings < len(t.findings) && t.findings[h.findings].Step <= h.step; h.findings++ {
		s.record(recordFinding, func() { s.finding(new(t.findings[h.findings])) })
	}
	for ; h.signals < len(t.signals) && t.signals[h.signals].Step <= h.step; h.signals++ {
		s.record(recordSignal, func() { s.signal(new(t.signals[h.signals])) })
	}
	for ; h.clickables < len(t.clickable) && t.clickable[h.clickables].Step <= h.step; h.clickables++ {
		s.record(recordClickable, func() { s.clickable(new(t.clickable[h.clickables])) })
	}
}

// reached reports whether a list of steps has an entry n, at or before the step that is being saved.
func (h *history) reached(steps *column[int32], n int) bool {
	return n < steps.length && int(*steps.at(n)) <= h.step
}

func (h *history) saveStep() {
	entry := stepEntry{stepRecord: h.t.steps.record(h.step)}
	if h.step > 0 {
		before := h.t.steps.record(h.step - 1)
		entry.time, entry.statements = entry.time-before.time, entry.statements-before.statements
	}
	entry.thread = int(h.t.threadAt(h.step))
	for own := &h.threads[entry.thread]; h.reached(&own.turns, own.turnsSaved); own.turnsSaved++ {
		entry.turns++
	}
	h.s.defineStack(entry.stack)
	h.s.record(recordStep, func() { h.s.step(&entry) })
}

func (h *history) saveTasks() {
	for n := len(h.threads); n < len(h.t.threads) && int(h.t.threads[n].created) <= h.step; n++ {
		h.s.record(recordThread, func() { h.s.text(new("worker")) })
		h.threads = append(h.threads, savedThread{threadRecord: h.t.threads[n]})
	}
	for s, t := h.s, h.t; h.tasks < t.tasks.length && int(t.tasks.at(h.tasks).created) <= h.step; h.tasks++ {
		id, task := TaskID(h.tasks), *t.tasks.at(h.tasks)
		s.defineLabel(task.label)
		s.record(recordTask, func() { s.task(&task) })
		if prompt, has := t.prompts[id]; has {
			s.record(recordPrompt, func() { s.prompt(&id, &prompt) })
		}
	}
}

// saveMoves puts each change of place within a queue, which has no moveRecord, as early as it can be.
func (h *history) saveMoves() {
	for n := range h.threads {
		for q := NoQueue + 1; q < QueueCount; q++ {
			h.saveShifts(&h.threads[n], q)
		}
	}
	for ; h.moves < h.t.moves.length && int(h.t.moves.at(h.moves).step) <= h.step; h.moves++ {
		if m := h.t.moves.at(h.moves); m.to == NoQueue {
			h.s.record(recordMove, func() { h.s.move(new(NoQueue), &stay{task: m.task}) })
		} else {
			h.saveStay(&h.threads[m.thread], m.to)
			h.saveShifts(&h.threads[m.thread], m.to)
		}
	}
}

func (h *history) saveShifts(thread *savedThread, q Queue) {
	for stays := &thread.queues[q].stays; thread.staysSaved[q] < stays.length; h.saveStay(thread, q) {
		if next := stays.at(thread.staysSaved[q]).unpacked(); !next.again || int(next.entered) > h.step {
			return
		}
	}
}

func (h *history) saveStay(thread *savedThread, q Queue) {
	next := thread.queues[q].stays.at(thread.staysSaved[q]).unpacked()
	thread.staysSaved[q]++
	h.s.record(recordMove, func() { h.s.move(&q, &next) })
}
