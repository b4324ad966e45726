package stage

import (
	"context"
	"slices"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/work"
)

// searches holds each side's search for its other orders.
type searches [2]work.Later[searchKey, orders.Result]

// searchKey is what the possible orders of a run depend on.
type searchKey struct {
	program *scheduler.Program
	runtime string
	clicks  int
}

func searchKeyOf(in scheduler.Input) searchKey {
	return searchKey{in.Program, in.Runtime, len(in.Clicks)}
}

// keepOnly frees the cores of searches that new runs have no use for.
func (s *searches) keepOnly(inputs []scheduler.Input) {
	var keys [2]searchKey
	for side, in := range inputs {
		keys[side] = searchKeyOf(in)
	}
	for side, key := range keys {
		s[side].KeepOnly(key)
	}
}

// AskForOrders starts the search of one side's orders. A search that fails lists none.
func (s *Stage) AskForOrders(side int) *work.Answer[orders.Result] {
	return s.searchOrders(side, s.Sides[side].Input)
}

func (s *Stage) searchOrders(side int, in scheduler.Input) *work.Answer[orders.Result] {
	in.Choices, in.Breakpoints = nil, nil
	return s.searches[side].Ask(s.life, s.pool, searchKeyOf(in), func(ctx context.Context) orders.Result {
		result, _ := orders.Search(ctx, in, orders.Budget{})
		return result
	})
}

// Orders gives one side's orders, if their search is done.
func (s *Stage) Orders(side int) (result orders.Result, known bool) {
	result, fresh := s.searches[side].Get()
	return result, fresh && len(result.Orders) > 0
}

// withRace waits for the searches, and calls then with a side that has several orders: the side in
// focus if it has. If none has, it says so after a preface. Every key that tells whether there is
// another order goes through here, so that they agree.
func (s *Stage) withRace(preface model.Fact, then func(side int, result orders.Result)) {
	sides := s.SidesByFocus()
	var answers []*work.Answer[orders.Result]
	for _, side := range sides {
		answers = append(answers, s.AskForOrders(side))
	}
	s.Start(func(ctx context.Context) work.Report {
		verdict := "notice.one-order"
		for i, answer := range answers {
			result, done := answer.Wait(ctx)
			switch {
			case !done:
				return func() { s.Notice = words.Say("notice.searching") }
			case len(result.Orders) > 1:
				return func() { then(sides[i], result) }
			case !result.Complete:
				verdict = "notice.no-order-found"
			}
		}
		return func() { s.Remark = words.Of(words.Join(preface, model.NewFact(verdict))) }
	})
}

// NextOrder switches a side to its next order.
func (s *Stage) NextOrder() {
	s.withRace(model.Fact{}, func(side int, result orders.Result) { s.showNextOrder(s.inputs(), side, result) })
}

// ShowsFailingOrder reports whether the side in focus has a delay, or other choices and a bad end.
func (s *Stage) ShowsFailingOrder() bool {
	choices := s.Run().Input.Choices
	end, _ := s.Run().Trace.End()
	return len(choices) > 0 && (end.Code != 0 || choices[len(choices)-1].Delay != model.NoDelay)
}

// CompareOrders puts the current order on the left and the next on the right, or after a failing one, the usual one.
func (s *Stage) CompareOrders() {
	if failing := s.Run().Input; s.ShowsFailingOrder() {
		usual := failing
		usual.Choices = nil
		s.rerun([]scheduler.Input{failing, usual}, toParting)
		s.Side = 0
		return
	}
	s.withRace(model.Fact{}, func(side int, result orders.Result) {
		in := s.Sides[side].Input
		s.showNextOrder([]scheduler.Input{in, in}, 1, result)
	})
}

// toParting takes both sides to the step where the left one leaves the usual order. Up to there they are alike.
func toParting(ctx context.Context, runs *Runs, from Position) (Position, string) {
	left, _ := toNearest([]int{0}, model.Forward, race, "")(ctx, runs, from)
	right, notice := toStep(1, left[0])(ctx, runs, from)
	return Position{left[0], right[1]}, notice
}

// showNextOrder reruns with one side in its next order, and goes to where its race is decided.
func (s *Stage) showNextOrder(inputs []scheduler.Input, side int, result orders.Result) {
	n := (result.Index(inputs[side].Choices) + 1) % len(result.Orders)
	inputs[side].Choices = result.Orders[n].Choices
	follow := toNearest([]int{side}, model.Forward, race, "")
	if n == 0 {
		follow = toPlace(s.place())
	}
	s.rerun(inputs, follow)
	s.Side = side
	s.Remark = words.Say("notice.order", words.N(n+1), words.N(len(result.Orders)),
		words.S(s.Run().Trace.Runtime.Title), result.Orders[n].Cause)
}

// ShowOrder reruns the side in focus with some choices, and goes to a step.
func (s *Stage) ShowOrder(choices []model.Choice, step int) {
	inputs := s.inputs()
	inputs[s.Side].Choices = choices
	s.rerun(inputs, toStep(s.Side, step))
}

// race finds the step where a run first leaves the usual order.
func race(t *model.Trace, _, _ int) (int, bool) {
	for _, finding := range t.Findings() {
		if finding.Kind == model.Race {
			return finding.Step, finding.Step < t.Len()
		}
	}
	return 0, false
}

// SeekNote goes to the next warning or race, and wraps round. With none, it tells of other orders.
func (s *Stage) SeekNote() {
	for _, side := range s.SidesByFocus() {
		if notes := s.Sides[side].Notes(); len(notes) > 0 {
			next := slices.IndexFunc(notes, func(note diagnose.Note) bool { return note.Step > s.At[side] })
			s.GoTo(side, notes[max(next, 0)].Step)
			return
		}
	}
	none := model.NewFact("notice.no-warning")
	if s.Saved() {
		s.Notice = words.Of(none)
		return
	}
	s.withRace(none, func(side int, result orders.Result) {
		s.Remark = words.Say("notice.has-race",
			words.N(len(result.Orders)-1), words.S(s.Sides[side].Trace.Runtime.Title))
	})
}
