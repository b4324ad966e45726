package words

import (
	"slices"

	"github.com/evtui/evtui/model"
)

// takeMove removes the first move that passes a test, so that the step's effects leave it out.
func (s *step) takeMove(test func(model.Move) bool) (move model.Move, found bool) {
	if n := slices.IndexFunc(s.Moves, test); n >= 0 {
		move, found = s.Moves[n], true
		s.Moves, s.MoveCount = slices.Delete(s.Moves, n, n+1), s.MoveCount-1
	}
	return move, found
}

// joinHandovers makes one move of two in a row that carry one mark on.
func (s *step) joinHandovers() {
	for n := 1; n < len(s.Moves); n++ {
		left, came := &s.Moves[n-1], &s.Moves[n]
		if left.To == came.From && left.Task.Mark == came.Task.Mark && left.Task.ID != s.Task {
			came.From = left.From
			s.Moves, s.MoveCount = slices.Delete(s.Moves, n-1, n), s.MoveCount-1
		}
	}
}

const quotedOutput = 40 // runes

func prints(text model.Arg) model.Fact { return fact("step.prints", fact("text.quoted", text)) }

// effects says what the step prints and moves, as the rest of a sentence, or is nil.
func (s *step) effects() model.Arg {
	all := make([]model.Arg, 0, 3)
	if s.Prints {
		all = append(all, prints(clip(s.Line.Text, quotedOutput)))
	}
	first := leadingAlike(s.Moves)
	switch rest := s.Moves[len(first):]; {
	case len(first) == 0:
	case len(rest) == 0:
		all = append(all, s.group(first, s.MoveCount))
	case len(leadingAlike(rest)) == len(rest) && s.MoveCount == len(s.Moves):
		all = append(all, s.group(first, len(first)), s.group(rest, len(rest)))
	default:
		all = append(all, s.group(first, len(first)), fact("step.move.others", N(s.MoveCount-len(first))))
	}
	switch last := len(all) - 1; last {
	case -1:
		return nil
	case 0:
		return all[0]
	case 1:
		return fact("step.and", all[0], all[1])
	default:
		return fact("step.and", fact("text.comma", all[0], all[1]), all[last])
	}
}

// leadingAlike gives the first moves that go to one place.
func leadingAlike(moves []model.Move) []model.Move {
	if n := slices.IndexFunc(moves, func(m model.Move) bool { return m.To != moves[0].To }); n >= 0 {
		return moves[:n]
	}
	return moves
}

// group says in one phrase that count tasks go where the given ones, the first of them, do.
func (s *step) group(moves []model.Move, count int) model.Fact {
	const named = 3
	first := moves[0]
	if count == 1 {
		return s.move(first, s.subject(first))
	}
	var all model.Arg = fact("step.move.and-more", first.Task.Mark, N(count-1))
	if count <= named {
		marks := make([]model.Arg, len(moves))
		for i, m := range moves {
			marks[i] = m.Task.Mark
		}
		all = List(marks...)
		if !slices.ContainsFunc(moves, func(m model.Move) bool { return !isHidden(m.Task.Label) }) {
			all = fact("step.subject.all-hidden", all)
		}
	}
	switch first.To {
	case model.Paused:
		return fact("step.move.wait-for-promises", all)
	case model.Waiting:
		return fact("step.move.waits", all)
	}
	return s.move(first, all)
}

// subject says what a task is when it first shows, and from then on gives only its mark.
func (s *step) subject(m model.Move) model.Arg {
	switch task := m.Task; {
	case m.From != model.NoQueue || task.Mark == model.MainScript || task.Mark == s.Running.Mark:
		return task.Mark
	case isHidden(task.Label):
		return fact("step.subject.hidden", task.Mark)
	case task.Tag == model.TagOwn:
		return fact("step.subject.own", task.Mark, origin(task.Label))
	case task.Library != "":
		return fact("step.subject.other", task.Mark, gist(s.trace, task.Label))
	case task.Name == model.NameAwait:
		return task.Mark
	case task.Code.Line != 0 || task.Callback != "" && task.OnlyDefers() || task.IsTimer() || task.FollowsPromise():
		return fact("step.subject.callback", task.Mark)
	default:
		return fact("step.subject.other", task.Mark, origin(task.Label))
	}
}

func (s *step) move(m model.Move, what model.Arg) model.Fact {
	switch task := m.Task; {
	case m.To == model.NoQueue && (task.IsTimer() || task.Code.Line != 0):
		return fact("step.move.cancels", what)
	case m.To == model.NoQueue:
		return fact("step.move.removes", what)
	case m.To == model.Paused && s.terse:
		return fact("step.move.waits", what)
	case m.To == model.Paused:
		return fact("step.move.waits-for", what, Awaited(s.trace, task))
	case m.To == model.Waiting && task.Due.Milliseconds() > s.Time.Milliseconds():
		return fact("step.move.waits-until", what, model.Duration(task.Due))
	case m.To == model.Waiting && task.Due == 0 && !s.trace.Runtime.Browser && task.Code.Line != 0:
		return fact("step.move.waits-for", what, origin(task.Label))
	case m.To == model.Waiting:
		return fact("step.move.waits", what)
	case m.From == model.Paused && s.MoveCount == 1 && !isHidden(s.Running.Label):
		return fact("step.move.readies", what, m.To)
	case m.From == model.NoQueue && isHidden(task.Label) && s.MoveCount == 1:
		return fact("step.move.queues", what)
	case m.From == model.NoQueue:
		return fact("step.move.puts", what, m.To)
	default:
		return fact("step.move.moves", what, m.To)
	}
}
