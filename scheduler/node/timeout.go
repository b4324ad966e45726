package node

import (
	"math"
	"strconv"
	"time"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var timerFunctions = []string{
	"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate",
}

func (h *host) installTimers() {
	h.timers.byDelay, h.timers.lists.Less = map[time.Duration]*timerList{}, h.expiresFirst
	functions := h.NewRegistry()
	functions.Add("setTimeout", func() engine.Value {
		return h.promisifiable("setTimeout", func(c engine.Call) engine.Value { return h.setTimer("setTimeout", c, false) })
	})
	functions.Add("setImmediate", func() engine.Value { return h.promisifiable("setImmediate", h.setImmediate) })
	functions.Func("setInterval", func(c engine.Call) engine.Value { return h.setTimer("setInterval", c, true) })
	functions.Func("clearTimeout", h.clearTimeout)
	functions.Func("clearInterval", h.clearTimeout)
	functions.Func("clearImmediate", h.clearImmediate)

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
		h.Globals.Add(name, func() engine.Value { return function(name) })
	}
	h.Host.Func("signalTimeout", func(c engine.Call) engine.Value {
		h.Require("errors").Method("checkInteger", c.Arg(1), h.VM.String("delay"), engine.Int(0), engine.Number(1<<32-1))
		return h.setTimer("AbortSignal.timeout", c, false).Method("unref")
	})
	h.Modules.Add("timers", func() engine.Value {
		module := h.VM.Object()
		for _, name := range timerFunctions {
			module.Define(name, function(name))
		}
		module.DefineAccessor("promises", func(engine.Call) engine.Value { return h.Require("timers/promises") }, nil)
		return module
	})
}

// promisifiable makes a timer function that util.promisify turns into its timers/promises twin.
func (h *host) promisifiable(name string, f engine.Func) engine.Value {
	function := h.VM.Function(name, f)
	function.DefineGetter(h.VM.SymbolFor("nodejs.util.promisify.custom"), func(engine.Call) engine.Value {
		return h.Require("timers/promises").Get(name)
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
func (h *host) delayOf(value engine.Value) float64 {
	ms := value.Float()
	if ms >= 1 && ms <= math.MaxInt32 {
		return ms
	}
	warn := func(fault, kind string) {
		h.warn(engine.Number(ms).String()+" "+fault+".\nTimeout duration was set to 1.", kind)
	}
	switch warned := &h.timers.warned; {
	case ms > math.MaxInt32:
		warn("does not fit into a 32-bit signed integer", "TimeoutOverflowWarning")
	case h.flavor.timers.silentOnLowDelay || value.IsUndefined():
	case ms < 0 && !warned.negative:
		warned.negative = true
		warn("is a negative number", "TimeoutNegativeWarning")
	case math.IsNaN(ms) && !warned.notANumber:
		warned.notANumber = true
		warn("is not a number", "TimeoutNaNWarning")
	}
	return 1
}

func (h *host) setTimer(name string, c engine.Call, repeats bool) engine.Value {
	callback, ms := h.requireFunction(c.Arg(0), "callback"), h.delayOf(c.Arg(1))
	h.timers.ids++
	t := &timer{id: h.timers.ids + 1, delay: h.flavor.timers.duration(ms), referenced: true}
	if h.timers.lists.Len() == 0 && h.Now().At%time.Millisecond > timerLateness+50*time.Microsecond {
		h.Spend(h.wholeCost(time.Millisecond / 2)) // no timer depends on how far the millisecond has got
	}
	if h.timers.referenced == 0 {
		h.warmUp.elapsed = 0
	}
	start := h.readTimerClock("")
	args, repeat := engine.Undefined, engine.Null()
	if c.Len() > 2 {
		args = h.VM.Array(c.Args(2)...)
	}
	if repeats {
		repeat = engine.Number(ms)
	}
	t.object = h.timeoutLayout().Wrap(t, engine.Number(ms), engine.Int(int(start.At.Milliseconds())), callback, args,
		repeat, engine.Bool(false))
	h.arm(t, h.NewTask(name, callback, func() { h.expire(t) }), start)
	h.use(firstTimer)
	return t.object
}

func (h *host) clearTimeout(c engine.Call) engine.Value {
	t, _ := engine.Unwrap[*timer](c.Arg(0))
	if id := c.Arg(0); id.IsNumber() || id.IsString() {
		n, _ := strconv.Atoi(id.String())
		t = h.timers.byID[n]
	}
	if t != nil && !t.cleared {
		h.clear(t)
	}
	return engine.Undefined
}

func (h *host) clear(t *timer) {
	t.cleared = true
	t.object.Set("_onTimeout", engine.Null())
	t.object.Set("_idleTimeout", engine.Int(-1))
	h.disarm(t, t.referenced)
	h.retire(t)
}

// retire marks a timer as over, though refresh can still revive one that was not cleared.
func (h *host) retire(t *timer) {
	t.object.Set("_destroyed", engine.Bool(true))
	delete(h.timers.byID, t.id)
}

func (h *host) timeoutLayout() *engine.Layout {
	if h.timers.layout == nil {
		h.timers.layout = h.VM.NewLayout(h.timeoutPrototype(), "_idleTimeout", "_idleStart", "_onTimeout", "_timerArgs",
			"_repeat", "_destroyed")
	}
	return h.timers.layout
}

func (h *host) timeoutPrototype() engine.Value {
	prototype, method := handleClass[*timer](h, "Timeout", h.setTimerRef, func(t *timer) bool {
		return t.referenced && (!h.flavor.timers.overIsUnreferenced || t.list != nil || t == h.timers.running && !t.cleared)
	})
	prototype.DefineHidden("close", method("close", func(t *timer) engine.Value {
		h.clear(t)
		return t.object
	}))
	prototype.DefineHidden("refresh", method("refresh", func(t *timer) engine.Value {
		if !t.cleared {
			t.object.Set("_destroyed", engine.Bool(false))
			h.arm(t, t.task.Again(), h.readTimerClock(""))
		}
		return t.object
	}))
	if h.flavor.timers.bareHandles {
		return prototype
	}
	prototype.DefineKey(h.VM.Symbol("toPrimitive"), method("[Symbol.toPrimitive]", func(t *timer) engine.Value {
		if h.timers.byID == nil {
			h.timers.byID = map[int]*timer{}
		}
		if !t.object.Get("_destroyed").Bool() {
			h.timers.byID[t.id] = t
		}
		return engine.Int(t.id)
	}))
	if dispose := h.VM.Symbol("dispose"); dispose.IsSymbol() {
		prototype.DefineKey(dispose, prototype.Get("close"))
	}
	return prototype
}

// nextTimerExpiry tells when poll must wake, if any timer is set.
func (h *host) nextTimerExpiry() (loop.Moment, bool) {
	if h.timers.lists.Len() == 0 {
		return loop.Moment{}, false
	}
	if expiry := h.timers.lists.First().expiry; h.timers.restsUntil.At == 0 ||
		!h.HarmlesslyBefore(expiry, h.timers.restsUntil) {
		return expiry, true
	}
	return h.timers.restsUntil, true
}
