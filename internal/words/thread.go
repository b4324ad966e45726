package words

import "github.com/evtui/evtui/model"

// onThread names the thread of a Worker's step, and of the main thread's first after one.
func (s *step) onThread(what model.Fact) model.Fact {
	if s.Thread == model.MainThread && s.trace.Previous(s.Index) >= s.Index-1 {
		return what
	}
	return fact("thread.on", ThreadTitle(s.Thread), what)
}

// ThreadTitle names a thread in a heading.
func ThreadTitle(id model.ThreadID) model.Fact {
	if id == model.MainThread {
		return fact("thread.title")
	}
	return id.Name()
}

// doings is effects, with what the step hands to other threads.
func (s *step) doings() model.Arg {
	crosses := func(m model.Move) bool { return m.Task.Thread != s.Thread && m.From == model.NoQueue }
	first, found := s.takeMove(crosses)
	if !found {
		return s.effects()
	}
	more, to := 0, first.Task.Thread
	for found {
		if _, found = s.takeMove(func(m model.Move) bool { return crosses(m) && m.Task.Thread == to }); found {
			more++
		}
	}
	sends := fact("thread.sends", sent(first.Task), to.Name())
	if first.Task.Name == model.NameWorkerScript {
		sends = fact("thread.starts", first.Task.Mark, to.Name())
	} else if more > 0 {
		sends = fact("thread.sends-more", sent(first.Task), N(more), to.Name())
	}
	if others := s.effects(); others != nil {
		return fact("step.and", sends, others)
	}
	return sends
}

func sent(task model.Task) model.Arg {
	switch task.Name {
	case model.NameMessage:
		return fact("thread.message", task.Mark)
	case model.NameOutput:
		return fact("thread.output", task.Mark)
	}
	return fact("thread.quoted", task.Mark, origin(task.Label))
}

// startOfSent tells of a task that another thread has handed over.
func (s *step) startOfSent() model.Fact {
	task := s.Running
	if task.Name == model.NameWorkerScript {
		return fact("thread.start.script", task.Mark)
	}
	sender := s.trace.Step(task.Created).Thread.Name()
	if task.Name == model.NameOutput {
		return fact("thread.start.output", task.Mark, task.Queue, sender)
	}
	return fact("thread.start.message", task.Mark, sender, task.Queue)
}
