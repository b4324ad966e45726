package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// schedulingKey is where an async context keeps the priority and signal that scheduler.yield inherits.
const schedulingKey = -1

var (
	rulePostTask = model.NewRule("browser.post-task",
		"User-blocking tasks run first, then user-visible ones along with timers and messages, then background ones.")
	ruleYield = model.NewRule("browser.yield",
		"scheduler.yield resumes ahead of the other tasks of the priority that it inherits.")
	ruleTaskDelay = model.NewRule("firefox.task-delay",
		"Firefox waits out a task's delay with a timer, and only then queues it with its priority.")
)

// postedTask is a task from the scheduler object.
type postedTask struct {
	*task
	continuation bool
	delayer      *task // the timer that will queue it
}

func (b *browser) installScheduler() {
	posted := func(c engine.Call) *postedTask {
		t, _ := engine.Unwrap[*postedTask](c.Arg(0))
		return t
	}
	b.Host.Func("postTask", b.postTask)
	b.Host.Action("setPriority", func(c engine.Call) {
		t := posted(c)
		t.setPriority(c.Arg(1).String())
		if t.In() == model.Tasks {
			b.rank(t.task)
		}
	})
	b.Host.Action("cancelTask", func(c engine.Call) {
		t := posted(c)
		b.cancel(t.task)
		if t.delayer != nil {
			b.cancel(t.delayer)
		}
	})
	b.Host.Func("schedulingState", func(engine.Call) engine.Value {
		state, _ := b.Context.Get(schedulingKey)
		return state
	})
}

func (b *browser) taskContext(state engine.Value) *loop.Context {
	return (*loop.Context)(nil).With(schedulingKey, state)
}

// postTask takes the function to run, the program's callback (none for a yield), a priority, a delay
// and the state to inherit.
func (b *browser) postTask(c engine.Call) engine.Value {
	b.CarryContext()
	t := &postedTask{task: b.libraryTask("scheduler.postTask", c.Arg(0), rulePostTask), continuation: c.Arg(1).IsUndefined()}
	t.Label = b.NewLabel(t.Name, c.Arg(1))
	t.isPosted, t.Tag = true, c.Arg(2).String()
	t.setPriority(t.Tag)
	if t.continuation {
		t.Name, t.rule = "scheduler.yield", ruleYield
	} else {
		context, run := b.taskContext(c.Arg(4)), t.Do
		t.Do = func() {
			b.Context = context
			run()
		}
	}
	delay := milliseconds(c.Arg(3))
	if delay > 0 && b.vendor.delaysTasksWithTimers {
		t.delayer = b.newTask("delay of scheduler.postTask", c.Arg(1), ruleTaskDelay, func() { b.queue(t.task) })
		t.delayer.isTimer = true
		b.delay(t.delayer, b.Now(), delay)
	} else {
		b.delay(t.task, b.Now(), delay)
	}
	return b.VM.Wrap(engine.Null(), t)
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
