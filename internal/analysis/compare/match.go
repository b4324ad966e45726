package compare

import (
	"math"
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

const (
	maxAncestors = 200  // causes followed back from a difference
	maxDetour    = 8    // hidden jobs that one side may have between two causes
	searchedText = 2000 // console lines searched for the other side's line
)

// match is one callback of the program, as each side has it. A side that has not run it has the zero Task.
type match [2]model.Task

// matchOf finds, by label and count, the other side's run of a task of side i.
func (s sides) matchOf(i int, task model.Task) (t match) {
	t[i] = task
	if task.ID != model.NoTask && task.Started == 0 {
		t[1-i] = s[1-i].taskAt(0) // the main script, whatever each runtime calls it
	} else if other, ran := s[1-i].Counterpart(task); ran && task.ID != model.NoTask {
		t[1-i] = other
	} else if task.Queue.IsIO() {
		n := slices.Index(s[i].completions()[callOf(task)], task.ID)
		if others := s[1-i].completions()[callOf(task)]; 0 <= n && n < len(others) {
			t[1-i] = s[1-i].Task(others[n])
		}
	}
	return t
}

// printer gives the callback that prints side i's line. The surest sign of its match is that it
// prints the same text later on, since one line of code may schedule many callbacks.
func (s sides) printer(d *Difference, i int) match {
	t := s.matchOf(i, s[i].taskAt(d.Printed[i]))
	if step, found := s.printsLater(d, i); found {
		t[1-i] = s[1-i].taskAt(step)
	}
	return t
}

// printsLater finds the step at which the other side prints side i's line, from the same statement.
// It prefers one in the same callback.
func (s sides) printsLater(d *Difference, i int) (step int, found bool) {
	own, other := s[i].Step(d.Printed[i]), s[1-i]
	from := other.LineCount(d.Printed[1-i] - 1)
	for n, line := range other.Lines(model.Stdout, from) {
		switch {
		case d.Missing[i] || n > from+searchedText:
			return step, found
		case line.Text != d.Texts[i]:
		case sameCallback(other.taskAt(line.Step), s[i].Task(own.Task)):
			return line.Step, true
		case !found && other.Step(line.Step).At == own.At:
			step, found = line.Step, true
		}
	}
	return step, found
}

func sameCallback(a, b model.Task) bool {
	return a.ID != model.NoTask && b.ID != model.NoTask && callOf(a) == callOf(b)
}

// callOf is the call that scheduled a task. It leaves out the stage, as runtimes differ in those.
func callOf(task model.Task) model.Label {
	return model.Label{Name: task.Name, At: task.At}
}

// start gives the step at which side i starts the callback, or math.MaxInt.
func (t match) start(i int) int {
	if t[i].ID == model.NoTask {
		return math.MaxInt
	}
	return t[i].Started
}

// cause gives the nearest cause of a match that both sides have, or the zero match.
func (s sides) cause(t match) match {
	others := s[1].ancestors(t[1], maxDetour)
	for _, own := range s[0].ancestors(t[0], maxDetour) {
		if n := slices.IndexFunc(others, func(other model.Task) bool { return sameCallback(own, other) }); n >= 0 {
			if own.Callback != others[n].Callback {
				break // two libraries' own steps, which have only the line in common
			}
			return match{own, others[n]}
		}
	}
	return match{}
}

// swap is two callbacks that may change places: each is the one that its own side is thought to run first.
type swap [2]match

// inverted reports whether the sides do run them in opposite orders.
func (r swap) inverted() bool {
	return r[0].start(0) < r[1].start(0) && r[1].start(1) < r[0].start(1)
}

func (r swap) areMicrotasks() bool {
	return r[0][0].Queue == model.Microtasks && r[1][1].Queue == model.Microtasks
}

// names names the two callbacks. Where one line has scheduled both, it adds what each prints.
func (s sides) names(r swap) (names [2]model.Arg) {
	for i := range s {
		task := r[i][i]
		names[i] = s[i].nameOf(task)
		if a, b := r[0][0], r[1][1]; a.At.File != b.At.File || a.At.Line != b.At.Line || a.Name != b.Name {
			continue
		}
		if step, found := s[i].SeekOutput(task.Started, model.Forward); found && s[i].Step(step).Task == task.ID {
			task.Mark = s[i].numbering.Of(task.Mark)
			names[i] = words.NameByOutput(task, words.Line(s[i].Line(s[i].LineCount(step-1), step)))
		}
	}
	return names
}

// origins lists an inverted swap and then those of its causes, for as long as those are inverted too.
func (s sides) origins(r swap) (chain []swap) {
	for chain = []swap{r}; len(chain) < maxAncestors; chain = append(chain, r) {
		a, b := s.cause(r[0]), s.cause(r[1])
		earlier := []swap{{a, b}, {a, r[1]}, {r[0], b}}
		n := slices.IndexFunc(earlier, swap.inverted)
		if n < 0 {
			break
		}
		r = earlier[n]
	}
	return chain
}

// racingSwap finds the first two callbacks that change places in two orders of one runtime. Up to there the
// runs are alike, so a task has one id in both.
func (s sides) racingSwap(before Position) (r swap, found bool) {
	if s[0].Runtime.Name != s[1].Runtime.Name || s[0].race(before[0]).IsZero() && s[1].race(before[1]).IsZero() {
		return r, false
	}
	for at := (Position{}); r[0][0].ID == r[1][1].ID; {
		for i := range s {
			if at[i], _, found = s[i].NextStart(at[i]); !found || at[i] > before[i] {
				return r, false
			}
			r[i][i] = s[i].taskAt(at[i])
		}
	}
	for i, other := range []side{s[1], s[0]} {
		if id := r[i][i].ID; int(id) > other.TaskCount() || !sameCallback(other.Task(id), r[i][i]) {
			r[i] = s.matchOf(i, r[i][i])
		} else if same := other.Task(id); same.Started != model.Never {
			r[i][1-i] = same
		}
	}
	return r, r.inverted()
}

// earlierSwap finds two callbacks with code of their own that change places, of which each side has
// run its own by a position: the callback there and the one that it changes places with, or else the first such two.
func (s sides) earlierSwap(before Position) (first swap, found bool) {
	var latest match // of the second side's callbacks so far, the one that the first side runs last
	beyond := 0
	for step, _, more := s[1].NextStart(0); more && beyond < maxAncestors; step, _, more = s[1].NextStart(step) {
		if step > before[1] {
			beyond++
		}
		if !s[1].hasCode(step) {
			continue
		}
		t := s.matchOf(1, s[1].taskAt(step))
		if r := (swap{t, latest}); latest[1].ID != model.NoTask && t.start(0) <= before[0] && r.inverted() {
			if t[0].ID == s[0].taskAt(before[0]).ID || latest[1].ID == s[1].taskAt(before[1]).ID {
				return r, true
			}
			if !found {
				first, found = r, true
			}
		}
		if t[0].ID != model.NoTask && t[0].Started > latest[0].Started && step <= before[1] {
			latest = t
		}
	}
	return first, found
}
