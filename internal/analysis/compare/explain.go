package compare

import (
	"cmp"
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// explain fills in why d came about. The explanations are tried from the most direct to the least.
func (d *Difference) explain(s sides) {
	printers := swap{s.printer(d, 0), s.printer(d, 1)}
	d.Parts = d.Printed

	if race, found := s.racingSwap(d.Printed); found {
		d.explainOrder(s, race)
	} else if !d.explainFailure(s) && !d.explainSkip(s, printers) {
		if printers.inverted() {
			d.explainOrder(s, printers)
		} else if earlier, found := s.earlierSwap(d.Printed); found {
			d.explainOrder(s, earlier)
		} else {
			d.explainValue(s)
		}
	}
	for i := range s {
		if d.Short[i].IsZero() {
			d.Short[i] = words.Alone(words.Brief(words.First(d.Facts[i])))
		}
		d.add(i, s[i].race(d.Printed[i]))
	}
}

// Both is the two sides' Facts together.
func (d Difference) Both() model.Fact { return words.Join(d.Facts[:]...) }

// add puts another sentence after a side's.
func (d *Difference) add(side int, sentence model.Fact) {
	d.Facts[side] = words.Join(d.Facts[side], sentence)
}

// explainFailure covers an error, or an early end, that only one side has met.
func (d *Difference) explainFailure(s sides) bool {
	for i := range s {
		step, failure := s[i].failure(d.Printed[i])
		if _, also := s[1-i].failure(d.Printed[1-i]); !failure.IsZero() && also.IsZero() {
			d.Parts[i], d.Facts[i], d.Facts[1-i] = step, failure, d.outcome(s, 1-i)
			return true
		}
	}
	return false
}

// explainSkip covers a callback that one side ends without running. It names the earliest of its
// causes that is left out too.
func (d *Difference) explainSkip(s sides, printers swap) bool {
	for i, printer := range printers {
		task, other := printer[i], s[1-i]
		end, ended := other.End()
		if !ended || end.Reason.CutShort() || task.ID == model.NoTask || printer[1-i].ID != model.NoTask {
			continue
		}
		for _, cause := range s[i].ancestors(task, maxAncestors) {
			if s.matchOf(i, cause)[1-i].ID != model.NoTask || sameCallback(cause, task) && !task.Queue.IsIO() {
				break
			}
			task = cause
		}
		name, last := s[i].nameOf(task), other.Len()-1
		if task.Nth > 0 {
			name = model.NewFact("compare.once-more", name)
		}
		d.Parts[i], d.Facts[i] = task.Started, withRule(model.NewFact("compare.runs", s[i].name, name), s[i].ruleOf(task))
		switch left, waits := other.waiting(task, last); {
		case end.Reason == model.Crashed:
			d.Facts[1-i] = words.Join(model.NewFact("compare.crashes-without", other.name, name), other.lastEvents())
			if _, failure := s[i].failure(task.Started); !failure.IsZero() {
				d.Facts[i] = model.NewFact("compare.carries-on", s[i].name, name)
			}
		case waits && left.Unref:
			d.Facts[1-i] = withRule(model.NewFact("compare.ends-without-unref", other.name, name), other.Step(last).Rule)
			if own, waits := s[i].waiting(task, task.Created); waits && !own.Unref {
				d.Facts[i] = model.NewFact("compare.stays-alive", s[i].name, name, model.Duration(s[i].Step(task.Started).Time))
			}
		default:
			d.Facts[1-i] = model.NewFact("compare.ends-without", other.name, name)
		}
		return true
	}
	return false
}

// explainOrder covers two callbacks that change places, by the earliest of their causes that do.
func (d *Difference) explainOrder(s sides, r swap) {
	chain := s.origins(r)
	r = chain[len(chain)-1]
	d.Parts = Position{r[0][0].Started, r[1][1].Started}
	if r.areMicrotasks() && slices.ContainsFunc(chain, func(r swap) bool { return d.explainDepth(s, r) }) {
		return
	}
	names, rules := s.names(r), [2]model.Rule{}
	for i := range s {
		winner := r[i][i]
		order := model.NewFact("compare.before", s[i].name, names[i], names[1-i])
		if held := s[i].holdUp(r[1-i][i], winner); !held.IsZero() {
			order = model.NewFact("compare.before-held", s[i].name, names[i], names[1-i], held)
		}
		d.Short[i] = s[i].shortOrder(winner, r[1-i][i], words.Brief(names[1-i]))
		rules[i] = s[i].ruleOf(winner)
		if loser := r[1-i]; loser[i].Due > s[i].Step(winner.Started).Time &&
			s[i].delay(loser[i]) > s[1-i].delay(loser[1-i]) {
			rules[i] = s[i].ruleOf(loser[i]) // what matters is why it is due so late
		}
		d.Facts[i] = withRule(order, rules[i])
		if library := cmp.Or(r[0][0].Library, r[1][1].Library); i == 1 && library != "" && rules[0] == rules[1] {
			d.Facts[i] = words.Join(order, model.NewFact("compare.inside-library", words.S(library)))
		}
	}
}

// explainDepth covers microtasks that change places because one side takes more of them to reach one.
func (d *Difference) explainDepth(s sides, r swap) bool {
	for i, t := range r {
		short, long := s[i].microtasksTo(t[i]), s[1-i].microtasksTo(t[1-i])
		if !r.areMicrotasks() || len(short) >= len(long) {
			continue
		}
		names := s.names(r)
		d.Facts[i] = model.NewFact("compare.reaches", s[i].name, names[i], s[i].countMicrotasks(short), names[1-i])
		d.Facts[1-i] = model.NewFact("compare.needs",
			s[1-i].name, s[1-i].countMicrotasks(long), words.Brief(names[i]), words.Brief(names[1-i]))
		a, b := words.Brief(names[i]), words.Brief(names[1-i])
		d.Short[i] = model.NewFact("compare.reaches", s[i].name, a, model.NewFact("compare.microtasks", words.N(len(short))), b)
		d.Short[1-i] = model.NewFact("compare.needs", s[1-i].name, model.NewFact("compare.microtasks", words.N(len(long))), a, b)
		for _, extra := range slices.Backward(long) {
			if !slices.ContainsFunc(short, func(task model.Task) bool { return task.Name == extra.Name }) {
				d.add(1-i, words.Rule(s[1-i].ruleOf(extra)))
				break
			}
		}
		return true
	}
	return false
}

// explainValue covers runs whose callbacks came in the same order.
func (d *Difference) explainValue(s sides) {
	for i := range s {
		d.Facts[i] = d.outcome(s, i)
	}
	_, firstLater := s.printsLater(d, 0)
	_, secondLater := s.printsLater(d, 1)
	switch {
	case d.Missing[0] && d.Missing[1]:
		for i := range s {
			if end, _ := s[i].End(); end.Reason == model.Crashed {
				d.Facts[i] = words.Join(model.NewFact("compare.crashes", s[i].name, model.Number(end.Code)), s[i].lastEvents())
			} else if _, failure := s[i].failure(d.Printed[i]); !failure.IsZero() {
				d.Facts[i] = model.NewFact("compare.only-reports", s[i].name, model.Number(end.Code))
			}
		}
	case firstLater && secondLater:
		d.add(1, model.NewFact("compare.within-task"))
	default:
		d.add(1, model.NewFact("compare.value"))
	}
}

// outcome says what side i does at the difference.
func (d *Difference) outcome(s sides, i int) model.Fact {
	if d.Missing[i] {
		return model.NewFact("compare.exits", s[i].name, model.Number(exitCode(s[i].Trace)))
	}
	step := s[i].Step(d.Printed[i])
	return model.NewFact("compare.prints", s[i].name, words.Quote(d.Texts[i]), s[i].Place(step.At), model.Duration(step.Time))
}

func withRule(sentence model.Fact, rule model.Rule) model.Fact {
	return words.Join(sentence, words.Rule(rule))
}
