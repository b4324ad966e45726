package loop

import "github.com/evtui/evtui/scheduler/engine"

// Context is an async context: what AsyncLocalStorage, or a task's priority, carries from the code
// that schedules a callback to the callback. It never changes; nil is the empty one.
type Context struct {
	key   int
	value engine.Value
	outer *Context
}

// With gives a context in which a key has a value. The value is kept until the run ends.
func (c *Context) With(key int, value engine.Value) *Context {
	return &Context{key, value.Keep(), c.without(key)}
}

func (c *Context) without(key int) *Context {
	switch {
	case c == nil:
		return nil
	case c.key == key:
		return c.outer
	default:
		return &Context{c.key, c.value, c.outer.without(key)}
	}
}

// Get gives a key's value.
func (c *Context) Get(key int) (engine.Value, bool) {
	for ; c != nil; c = c.outer {
		if c.key == key {
			return c.value, true
		}
	}
	return engine.Undefined, false
}

// CarryContext makes Context follow then and await from now on. It always follows tasks.
func (l *Loop) CarryContext() { l.watchPromises() }

// A ContextCarrier lets a program change its own async context, and keeps the change across awaits.
type ContextCarrier struct {
	loop  *Loop
	first *Task // that was running when it was made
	// early is the context that the first task ended in. It stands for that of a function whose start
	// was not seen: a module's body, or one that was already running.
	early *Context
}

// NewContextCarrier starts to carry the context. A run needs one at most.
func (l *Loop) NewContextCarrier() *ContextCarrier {
	c := &ContextCarrier{loop: l, first: l.running}
	l.CarryContext()
	l.microtasks.runJob = c.runJob
	return c
}

// Set changes the context of the running code.
func (c *ContextCarrier) Set(context *Context) {
	c.loop.Context = context
	if c.loop.running == c.first {
		c.early = context
	}
}

func (c *ContextCarrier) runJob() {
	l, origins := c.loop, c.loop.microtasks.origins
	job := l.VM.NextJob()
	if job.Kind != engine.AwaitJob {
		l.VM.RunJob()
		return
	}
	if _, seen := origins[job.Promise]; !seen {
		l.Context, origins[job.Promise] = c.early, origin{}
	}
	l.VM.RunJob()
	if from, lives := origins[job.Promise]; lives {
		from.context = l.Context
		origins[job.Promise] = from
	}
}
