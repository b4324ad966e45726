package node

import (
	"math"
	"strconv"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var timerFunctions = []string{
	"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate",
}

// timeouts is setTimeout and its kin, and the Timeout objects that they give.
type timeouts struct {
	*loop.Thread
	timers  *timers
	process *process
	warmUp  *warmUp

	layout *engine.Layout
	byID   map[int]*timer // those whose id the program has asked for
	ids    int
	warned struct{ negative, notANumber bool }
}

func (to *timeouts) install(immediates *immediates) {
	to.timers.byDelay, to.timers.lists.Less = map[time.Duration]*timerList{}, to.timers.expiresFirst
	functions := to.NewRegistry()
	functions.Add("setTimeout", func() engine.Value {
		return to.promisifiable("setTimeout", func(c engine.Call) engine.Value { return to.set("setTimeout", c, false) })
	})
	functions.Add("setImmediate", func() engine.Value { return to.promisifiable("setImmediate", immediates.set) })
	functions.Func("setInterval", func(c engine.Call) engine.Value { return to.set("setInterval", c, true) })
	functions.Func("clearTimeout", to.clearTimeout)
	functions.Func("clearInterval", to.clearTimeout)
	functions.Func("clearImmediate", immediates.clear)

	// The module and the globals share their functions, even if the program replaces a global.
	made := map[string]engine.Value{}
	function := func(name string) engine.Value {
		if made[name].IsUndefined() {
			value, _ := functions.Resolve(name)
			made[name] = value.Keep()
		}
		return made[name]
	}
	for _, name := range timerFunctions {
		to.Globals.Add(name, func() engine.Value { return function(name) })
	}
	to.Host.Func("signalTimeout", func(c engine.Call) engine.Value {
		to.Library.Require("errors").Method("checkInteger", c.Arg(1), to.VM.String("delay"), engine.Int(0), engine.Number(1<<32-1))
		return to.set("AbortSignal.timeout", c, false).Method("unref")
	})
	to.Modules.Add("timers", func() engine.Value {
		module := to.VM.Object()
		for _, name := range timerFunctions {
			module.Define(name, function(name))
		}
		module.DefineAccessor("promises", func(engine.Call) engine.Value { return to.Library.Require("timers/promises") }, nil)
		return module
	})
}

// promisifiable makes a timer function that util.promisify turns into its counterpart in timers/promises.
func (to *timeouts) promisifiable(name string, f engine.Func) engine.Value {
	function := to.VM.Function(name, f)
	function.DefineGetter(to.VM.SymbolFor("nodejs.util.promisify.custom"), func(engine.Call) engine.Value {
		return to.Library.Require("timers/promises").Get(name)
	})
	return function
}

func (p timerPolicy) duration(ms float64) time.Duration {
	if !p.keepsFractions {
		ms = math.Trunc(ms)
	}
	return time.Duration(max(1, min(ms, math.MaxInt32)) * float64(time.Millisecond))
}

// delayOf reads a delay. Anything outside 1..2^31-1 means 1.
func (to *timeouts) delayOf(value engine.Value) float64 {
	ms := value.Float()
	if ms >= 1 && ms <= math.MaxInt32 {
		return ms
	}
	warn := func(fault, kind string) {
		to.process.warn(engine.Number(ms).String()+" "+fault+".\nTimeout duration was set to 1.", kind)
	}
	switch warned := &to.warned; {
	case ms > math.MaxInt32:
		warn("does not fit into a 32-bit signed integer", "TimeoutOverflowWarning")
	case to.timers.policy.silentOnLowDelay || value.IsUndefined():
	case ms < 0 && !warned.negative:
		warned.negative = true
		warn("is a negative number", "TimeoutNegativeWarning")
	case math.IsNaN(ms) && !warned.notANumber:
		warned.notANumber = true
		warn("is not a number", "TimeoutNaNWarning")
	}
	return 1
}

func (to *timeouts) set(name string, c engine.Call, repeats bool) engine.Value {
	callback, ms := requireFunction(to.Thread, c.Arg(0), "callback"), to.delayOf(c.Arg(1))
	to.ids++
	t := &timer{id: to.ids + 1, delay: to.timers.policy.duration(ms), referenced: true}
	if to.timers.lists.Len() == 0 && to.Clock.Now().At%time.Millisecond > timerLateness+50*time.Microsecond {
		to.Clock.Spend(to.warmUp.wholeCost(time.Millisecond / 2)) // no timer depends on how far the millisecond has got
	}
	if to.timers.referenced == 0 {
		to.warmUp.elapsed = 0
	}
	start := to.timers.readClock(model.Fact{})
	args, repeat := engine.Undefined, engine.Null()
	if c.Len() > 2 {
		args = to.VM.Array(c.Args(2)...)
	}
	if repeats {
		repeat = engine.Number(ms)
	}
	t.object = to.objectLayout().Wrap(t, engine.Number(ms), engine.Int(int(start.At.Milliseconds())), callback, args,
		repeat, engine.Bool(false))
	to.timers.arm(t, to.InitTask(&t.firstRound, name, callback, func() { to.expire(t) }), start)
	to.warmUp.use(firstTimer)
	return t.object
}

func (to *timeouts) clearTimeout(c engine.Call) engine.Value {
	t, _ := engine.Unwrap[*timer](c.Arg(0))
	if id := c.Arg(0); id.IsNumber() || id.IsString() {
		n, _ := strconv.Atoi(id.String())
		t = to.byID[n]
	}
	if t != nil && !t.cleared {
		to.clear(t)
	}
	return engine.Undefined
}

func (to *timeouts) clear(t *timer) {
	t.cleared = true
	t.object.Set("_onTimeout", engine.Null())
	t.object.Set("_idleTimeout", engine.Int(-1))
	to.timers.disarm(t, t.referenced)
	to.retire(t)
}

// retire marks a timer as over, though refresh can still revive one that was not cleared.
func (to *timeouts) retire(t *timer) {
	t.object.Set("_destroyed", engine.Bool(true))
	delete(to.byID, t.id)
}

func (to *timeouts) objectLayout() *engine.Layout {
	if to.layout == nil {
		to.layout = to.VM.NewLayout(to.prototype(), "_idleTimeout", "_idleStart", "_onTimeout", "_timerArgs",
			"_repeat", "_destroyed")
	}
	return to.layout
}

func (to *timeouts) prototype() engine.Value {
	prototype, method := handleClass(to.Thread, "Timeout", to.timers.policy.bareHandles, to.timers.setRef, func(t *timer) bool {
		return t.referenced && (!to.timers.policy.overIsUnreferenced || t.list != nil || t == to.timers.running && !t.cleared)
	})
	prototype.DefineHidden("close", method("close", func(t *timer) engine.Value {
		to.clear(t)
		return t.object
	}))
	prototype.DefineHidden("refresh", method("refresh", func(t *timer) engine.Value {
		if !t.cleared {
			t.object.Set("_destroyed", engine.Bool(false))
			to.timers.arm(t, t.task.Again(), to.timers.readClock(model.Fact{}))
		}
		return t.object
	}))
	if to.timers.policy.bareHandles {
		return prototype
	}
	prototype.DefineKey(to.VM.Symbol("toPrimitive"), method("[Symbol.toPrimitive]", func(t *timer) engine.Value {
		if to.byID == nil {
			to.byID = map[int]*timer{}
		}
		if !t.object.Get("_destroyed").Bool() {
			to.byID[t.id] = t
		}
		return engine.Int(t.id)
	}))
	if dispose := to.VM.Symbol("dispose"); dispose.IsSymbol() {
		prototype.DefineKey(dispose, prototype.Get("close"))
	}
	return prototype
}

// expire is the work of a timer's task. An interval rejoins its list afterwards, dated from the
// callback's start.
func (to *timeouts) expire(t *timer) {
	task, object := t.task, t.object
	to.timers.disarm(t, false)
	callback := object.Get("_onTimeout")
	if !callback.IsFunction() {
		to.retire(t)
		return
	}
	start := to.timers.now
	if object.Get("_repeat").Bool() {
		start = to.timers.readClock(model.NewFact("cause.before-interval"))
	}
	to.timers.running = t
	thrown := to.VM.Try(func() { to.VM.Call(callback, object, timerArgs(object)...) })
	to.timers.running = nil
	repeat := object.Get("_repeat")
	switch {
	case repeat.Bool() && !t.cleared && object.Get("_idleTimeout").Int() != -1 &&
		(thrown == nil || !to.timers.policy.throwStopsInterval):
		t.delay = to.timers.policy.duration(repeat.Float())
		to.timers.arm(t, task.Again(), start)
	case t.list == nil:
		to.retire(t)
	}
	if thrown != nil {
		to.VM.Throw(thrown.Value)
	}
}

func timerArgs(object engine.Value) []engine.Value {
	if args := object.Get("_timerArgs"); args.IsObject() {
		return args.Items()
	}
	return nil
}
