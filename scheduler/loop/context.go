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
func (m *Microtasks) CarryContext() { m.promises.watch() }

// A ContextCarrier lets a program change its own async context, and keeps the change across awaits.
type ContextCarrier struct {
	vm      *engine.VM
	now     *activity
	origins *origins
	first   *Task // that was running when it was made
	// early is the context that the first task ended in. It stands for that of a function whose start
	// was not seen: a module's body, or one that was already running.
	early *Context
}

// NewContextCarrier starts to carry the context. A thread needs one at most.
func (m *Microtasks) NewContextCarrier() *ContextCarrier {
	m.CarryContext()
	now := m.steps.now
	c := &ContextCarrier{vm: m.vm, now: now, origins: &m.promises.origins, first: now.running}
	m.runJob = c.runJob
	return c
}

// Set changes the context of the running code.
func (c *ContextCarrier) Set(context *Context) {
	c.now.Context = context
	if c.now.running == c.first {
		c.early = context
	}
}

func (c *ContextCarrier) runJob() {
	job := c.vm.NextJob()
	if job.Kind != engine.AwaitJob {
		c.vm.RunJob()
		return
	}
	if c.origins.Find(job.Promise) == nil {
		c.now.Context = c.early
		c.origins.Set(job.Promise, origin{})
	}
	c.vm.RunJob()
	if from := c.origins.Find(job.Promise); from != nil {
		from.context = c.now.Context
	}
}
