package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// schedulingKey is where an async context keeps the priority and signal that scheduler.yield inherits.
const schedulingKey = -1

var (
	rulePostTask  = model.NewRule("browser.post-task")
	ruleYield     = model.NewRule("browser.yield")
	ruleTaskDelay = model.NewRule("firefox.task-delay")
)

// postedTask is a task from the scheduler object.
type postedTask struct {
	*task
	continuation bool
	delayer      *task // the timer that will queue it
}

// taskScheduler is the scheduler object.
type taskScheduler struct {
	loop    *loop.Thread
	profile *profile
	tasks   *taskQueue
}

func (s *taskScheduler) install() {
	posted := func(c engine.Call) *postedTask {
		t, _ := engine.Unwrap[*postedTask](c.Arg(0))
		return t
	}
	s.loop.Host.Func("postTask", s.postTask)
	s.loop.Host.Action("setPriority", func(c engine.Call) {
		t := posted(c)
		t.setPriority(c.Arg(1).String())
		if t.In() == model.Tasks {
			s.tasks.rank(t.task)
		}
	})
	s.loop.Host.Action("cancelTask", func(c engine.Call) {
		t := posted(c)
		s.tasks.cancel(t.task)
		if t.delayer != nil {
			s.tasks.cancel(t.delayer)
		}
	})
	s.loop.Host.Func("schedulingState", func(engine.Call) engine.Value {
		state, _ := s.loop.Context.Get(schedulingKey)
		return state
	})
}

func taskContext(state engine.Value) *loop.Context {
	return (*loop.Context)(nil).With(schedulingKey, state)
}

// postTask takes the function to run, the program's callback (none for a yield), a priority, a delay
// and the state to inherit.
func (s *taskScheduler) postTask(c engine.Call) engine.Value {
	s.loop.Microtasks.CarryContext()
	t := &postedTask{task: s.tasks.libraryTask("scheduler.postTask", c.Arg(0), rulePostTask), continuation: c.Arg(1).IsUndefined()}
	t.Label = s.loop.Source.NewLabel(t.Name, c.Arg(1))
	t.isPosted, t.Tag = true, c.Arg(2).String()
	t.setPriority(t.Tag)
	if t.continuation {
		t.Name, t.rule = "scheduler.yield", ruleYield
	} else {
		context, run := taskContext(c.Arg(4)), t.Do
		t.Do = func() {
			s.loop.Context = context
			run()
		}
	}
	delay := milliseconds(c.Arg(3))
	if delay > 0 && s.profile.delaysTasksWithTimers {
		t.delayer = s.tasks.newTask("delay of scheduler.postTask", c.Arg(1), ruleTaskDelay, func() { s.tasks.queue(t.task) })
		t.delayer.isTimer = true
		s.tasks.delay(t.delayer, s.loop.Clock.Now(), delay)
	} else {
		s.tasks.delay(t.task, s.loop.Clock.Now(), delay)
	}
	return s.loop.VM.Wrap(engine.Null(), t)
}

func (t *postedTask) setPriority(name string) {
	switch name {
	case "user-blocking":
		t.priority = userBlocking
	case "background":
		t.priority = background
	default:
		t.priority = normal
	}
	if t.continuation {
		t.priority++
	}
}
