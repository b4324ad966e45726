// Package quiz asks for a program's output lines in order, and explains a wrong answer.
package quiz

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// MaxLines is the most lines that a person is asked to sort.
const MaxLines = 30

// Quiz is one question.
type Quiz struct {
	Lines []string // the usual output, shuffled

	in     scheduler.Input
	result orders.Result
}

// Verdict is the judgement of an answer.
type Verdict struct {
	Right bool
	Order orders.Order // the one that the answer matches, or follows for longest
	// Line is the first wrong line of the answer, and Step where Order's trace prints the right one.
	Line, Step int
	Fact       model.Fact
}

func (v Verdict) saying(sentences ...model.Fact) Verdict {
	v.Fact = words.Join(sentences...)
	return v
}

// New makes a quiz of a program, given its orders. The seed decides the shuffle.
func New(in scheduler.Input, result orders.Result, seed uint64) (*Quiz, error) {
	usual := result.Orders[0]
	switch {
	case !usual.End.Reason.RanToEnd():
		return nil, words.Error("quiz.endless")
	case len(usual.Stdout) > MaxLines:
		return nil, words.Error("quiz.too-long", words.N(MaxLines), words.N(len(usual.Stdout)))
	case len(slices.Compact(slices.Clone(usual.Stdout))) < 2:
		return nil, words.Error("quiz.too-short")
	}
	q := &Quiz{Lines: slices.Clone(usual.Stdout), in: in, result: result}
	random := rand.New(rand.NewPCG(seed, seed))
	const tries = 50 // to find a shuffle that is not itself an answer; with a race there may be none
	for range tries {
		random.Shuffle(len(q.Lines), func(i, j int) { q.Lines[i], q.Lines[j] = q.Lines[j], q.Lines[i] })
		if order, _ := q.nearest(q.Lines); !slices.Equal(order.Stdout, q.Lines) {
			break
		}
	}
	return q, nil
}

// nearest gives the order that agrees with a prediction for longest, and for how many lines. Of
// several, it prefers one that prints just those lines, and then the earliest.
func (q *Quiz) nearest(predicted []string) (best orders.Order, agreed int) {
	agreed = -1
	for _, order := range q.result.Orders {
		if slices.Equal(order.Stdout, predicted) {
			return order, len(predicted)
		}
		if n := order.Agreement(predicted); n > agreed && n < min(len(order.Stdout), len(predicted)) {
			best, agreed = order, n
		}
	}
	return best, agreed
}

// Check judges an answer, which lists each index of Lines once. Any order that can happen is right.
func (q *Quiz) Check(ctx context.Context, answer []int) (Verdict, error) {
	predicted := make([]string, len(q.Lines))
	if len(answer) != len(predicted) {
		return Verdict{}, words.Error("quiz.wrong-length", words.N(len(answer)), words.N(len(predicted)))
	}
	for i, index := range answer {
		if index < 0 || index >= len(q.Lines) || slices.Index(answer, index) != i {
			return Verdict{}, words.Error("quiz.repeats")
		}
		predicted[i] = q.Lines[index]
	}
	order, agreed := q.nearest(predicted)
	if agreed == len(predicted) {
		return Verdict{Right: true, Order: order}.saying(q.praise(order)), nil
	}

	in := q.in
	in.Choices = order.Choices
	trace, err := scheduler.Record(ctx, in)
	if err != nil {
		return Verdict{}, err
	}
	var steps []int
	for _, line := range trace.Lines(model.Stdout, 0) {
		steps = append(steps, line.Step)
	}
	if len(steps) != len(order.Stdout) {
		return Verdict{}, words.Error("quiz.stopped")
	}
	sentences := []model.Fact{
		model.NewFact("quiz.wrong", model.Number(agreed+1), words.Quote(order.Stdout[agreed]), words.Quote(predicted[agreed])),
	}
	if later := slices.Index(order.Stdout[agreed:], predicted[agreed]); later >= 0 {
		sentences = append(sentences, reason(trace, steps[agreed], steps[agreed+later]))
	}
	if !q.result.Complete {
		sentences = append(sentences, model.NewFact("quiz.unsearched"))
	}
	return Verdict{Order: order, Line: agreed, Step: steps[agreed]}.saying(sentences...), nil
}

func (q *Quiz) praise(order orders.Order) model.Fact {
	switch {
	case len(order.Choices) > 0:
		return model.NewFact("quiz.right-unusual", order.Cause)
	case len(q.result.Orders) > 1:
		return model.NewFact("quiz.right-usual", words.S(q.result.Summary()))
	}
	return model.NewFact("quiz.right")
}

// reason says why the line printed at step first comes before the one at step second.
func reason(t *model.Trace, first, second int) model.Fact {
	winner, loser := t.Task(t.Step(first).Task), t.Task(t.Step(second).Task)
	a, b := words.Name(winner), words.Name(loser)
	_, cause := t.Cause(loser.ID)
	var order model.Fact
	switch {
	case winner.ID == model.NoTask || loser.ID == model.NoTask:
		return words.Rule(t.Step(first).Rule)
	case winner.ID == loser.ID:
		return model.NewFact("quiz.same-callback", a, t.Place(t.Step(first).At), t.Place(t.Step(second).At))
	case winner.Started == 0 || winner.Started <= loser.Created && loser.Created <= first:
		return model.NewFact("quiz.still-running", a, b)
	case cause == winner.ID:
		return model.NewFact("quiz.caused", b, a)
	case cause != model.NoTask && t.Task(cause).Started > winner.Started:
		order = model.NewFact("quiz.before-cause", a, b, words.Name(t.Task(cause)))
	case loser.Due > t.Step(winner.Started).Time:
		order = model.NewFact("quiz.before-due", a, b, model.Duration(loser.Due))
	case loser.Queued > winner.Started:
		order = model.NewFact("quiz.before-unqueued", a, b)
	case loser.Queue != model.NoQueue:
		order = model.NewFact("quiz.before-queued", a, b, loser.Queue)
	default:
		order = model.NewFact("quiz.before", a, b)
	}
	return words.Join(order, words.Rule(t.Step(winner.Started).Rule))
}
