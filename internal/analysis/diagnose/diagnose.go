// Package diagnose points out trouble in a run, at the step where it shows.
package diagnose

import (
	"cmp"
	"slices"

	"github.com/evtui/evtui/model"
)

// Kind sorts notes.
type Kind uint8

// The kinds of note.
const (
	Starvation   Kind = iota // a chain of ticks or microtasks keeps the loop from going on
	LongTask                 // one callback holds the thread
	LateTimer                // a timer runs well after it was due
	KeepsAlive               // what the process is waiting for
	NeverSettles             // something waits on a promise that cannot settle
	Race                     // the run departs from the usual order
	kindCount
)

func (k Kind) String() string {
	return [...]string{"starvation", "long-task", "late-timer", "keeps-alive", "never-settles", "race"}[k]
}

// Note is one remark. Its text quotes the program's own names.
type Note struct {
	Kind Kind
	Step int
	At   model.Span
	Fact model.Fact
}

func newNote(kind Kind, step int, at model.Span, fact model.Fact) Note {
	return Note{kind, step, at, fact}
}

// perKind bounds the notes of one kind that All makes itself.
const perKind = 10

// At gives the notes for one step. Its cost does not grow with the trace.
func At(t *model.Trace, index int) (notes []Note) {
	findings := t.Findings()
	first, _ := slices.BinarySearchFunc(findings, index, func(f model.Finding, step int) int {
		return cmp.Compare(f.Step, step)
	})
	for _, f := range findings[first:] {
		if f.Step != index || len(notes) == perKind {
			break
		}
		notes = append(notes, fromFinding(t, f))
	}
	step := t.Step(index)
	for _, check := range []check{starvation, longTask, lateTimer, keepsAlive} {
		if note, found := check(t, step); found {
			notes = append(notes, note)
		}
	}
	return notes
}

// check looks for one kind of trouble at a step.
type check func(*model.Trace, model.Step) (Note, bool)

// All gives a run's notes in step order, each trouble once.
func All(t *model.Trace) []Note {
	c := collector{trace: t, seen: map[trouble]bool{}}
	for _, f := range t.Findings() {
		c.notes = append(c.notes, fromFinding(t, f))
	}
	// A long task and a starving chain are told at their ends, when their lengths are known.
	var repeated model.Step
	length := t.Len()
	latest := make([]model.Step, len(t.Threads()))
	for i := range length {
		step := t.Step(i)
		previous := &latest[step.Thread]
		if step.Task != previous.Task {
			c.try(LongTask, longTask, *previous)
		}
		*previous = step
		switch step.Kind {
		case model.KindStart:
			if task := t.Task(step.Task); task.Queue.IsMicro() {
				if task.Nth+1 >= starvingRounds {
					repeated = step
				}
				continue
			}
			c.try(LateTimer, lateTimer, step)
		case model.KindWait, model.KindEnd:
			c.try(KeepsAlive, keepsAlive, step)
		default:
			continue
		}
		c.try(Starvation, starvation, repeated)
		repeated = model.Step{}
	}
	slices.SortStableFunc(c.notes, func(a, b Note) int { return cmp.Compare(a.Step, b.Step) })
	return c.notes
}

type trouble struct {
	kind Kind
	at   model.Span
}

type collector struct {
	trace  *model.Trace
	notes  []Note
	seen   map[trouble]bool
	counts [kindCount]int
}

func (c *collector) try(kind Kind, check check, step model.Step) {
	if c.counts[kind] >= perKind {
		return
	}
	note, found := check(c.trace, step)
	if !found {
		return
	}
	c.counts[kind]++
	if key := (trouble{kind, note.At}); !c.seen[key] {
		c.seen[key] = true
		c.notes = append(c.notes, note)
	}
}

func fromFinding(t *model.Trace, f model.Finding) Note {
	if f.Kind == model.Race {
		return newNote(Race, f.Step, f.At, model.NewFact("diagnose.race", f.Cause))
	}
	return newNote(NeverSettles, f.Step, f.At, model.NewFact("diagnose.never-settles", t.Place(f.At)))
}
