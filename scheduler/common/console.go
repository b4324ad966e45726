package common

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
)

// console is the same on every runtime, so that a comparison shows order and not formatting.
type console struct {
	*Shared
	divert Diverter
	groups int
	counts map[string]int
	timers map[string]time.Duration
}

// A Diverter may take over the writing of a text that stands inside a number of groups, and says whether it did.
type Diverter func(stream model.Stream, text string, groups int) bool

// NewConsole makes the console object.
func (s *Shared) NewConsole() engine.Value { return s.NewDivertedConsole(nil) }

// NewDivertedConsole makes a console that first offers each text to divert, unless that is nil.
func (s *Shared) NewDivertedConsole(divert Diverter) engine.Value {
	c := &console{Shared: s, divert: divert, counts: map[string]int{}, timers: map[string]time.Duration{}}
	log := func(call engine.Call) { c.print(model.Stdout, c.Format(call.Args(0)...)) }
	warn := func(call engine.Call) { c.print(model.Stderr, c.Format(call.Args(0)...)) }
	// These only speak to a terminal or a debugger, and the console is a pipe.
	unseen := func(engine.Call) {}

	object := s.vm.Object()
	for _, method := range []struct {
		name string
		do   func(engine.Call)
	}{
		{"log", log}, {"info", log}, {"debug", log}, {"warn", warn}, {"error", warn}, {"dir", c.dir},
		{"time", c.time}, {"timeEnd", c.timeEnd}, {"timeLog", c.timeLog}, {"trace", c.trace}, {"assert", c.assert},
		{"clear", unseen}, {"count", c.count}, {"countReset", c.countReset}, {"group", c.group}, {"groupEnd", c.groupEnd},
		{"table", c.table}, {"dirxml", log}, {"groupCollapsed", c.group},
		{"profile", unseen}, {"profileEnd", unseen}, {"timeStamp", unseen},
	} {
		object.Define(method.name, s.vm.Function(method.name, engine.Action(method.do)))
	}
	object.DefineKey(s.vm.ToStringTag(), s.vm.String("console"))
	return object
}

func (c *console) print(stream model.Stream, text string) {
	text += "\n"
	if c.divert != nil && c.divert(stream, text, c.groups) {
		return
	}
	if c.groups == 0 {
		c.loop.Write(stream, text)
		return
	}
	// Line by line, so that the limit on output is met before margins fill memory.
	for line := range strings.Lines(text) {
		c.loop.Write(stream, strings.Repeat("  ", c.groups)+line)
	}
}

func (c *console) warn(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); c.Warn != nil {
		c.Warn(message)
	} else {
		c.print(model.Stderr, message)
	}
}

func (c *console) dir(call engine.Call) {
	options := c.options()
	options.CustomInspect = false
	c.print(model.Stdout, inspect.WellFormed(c.inspector.Inspect(call.Arg(0), options.With(call.Arg(1)))))
}

func (c *console) table(call engine.Call) {
	if !call.Arg(0).IsObject() || call.Arg(0).IsFunction() {
		c.print(model.Stdout, c.Format(call.Arg(0)))
		return
	}
	var only []engine.Value
	if call.Arg(1).IsArray() {
		only = append([]engine.Value{}, call.Arg(1).Items()...)
	}
	c.print(model.Stdout, inspect.WellFormed(c.inspector.Table(call.Arg(0), only)))
}

func (c *console) assert(call engine.Call) {
	if call.Arg(0).Bool() {
		return
	}
	heading, args := "Assertion failed", call.Args(1)
	if call.Arg(1).IsString() {
		heading, args = heading+": "+args[0].String(), args[1:]
	}
	c.print(model.Stderr, c.Format(append([]engine.Value{c.vm.String(heading)}, args...)...))
}

func (c *console) trace(call engine.Call) {
	text := strings.TrimSuffix("Trace: "+c.Format(call.Args(0)...), ": ")
	stack := c.vm.NewError(engine.Error, "").Get("stack").String()
	if at := strings.Index(stack, "    at "); at >= 0 {
		text += "\n" + strings.TrimSuffix(stack[at:], "\n")
	}
	c.print(model.Stderr, text)
}

func (c *console) group(call engine.Call) {
	if call.Len() > 0 {
		c.print(model.Stdout, c.Format(call.Args(0)...))
	}
	c.groups++
}

func (c *console) groupEnd(engine.Call) { c.groups = max(c.groups-1, 0) }

func labelOf(call engine.Call) string {
	if call.Arg(0).IsUndefined() {
		return "default"
	}
	return inspect.WellFormed(call.Arg(0).String())
}

func (c *console) count(call engine.Call) {
	label := labelOf(call)
	c.counts[label]++
	c.print(model.Stdout, label+": "+strconv.Itoa(c.counts[label]))
}

func (c *console) countReset(call engine.Call) {
	label := labelOf(call)
	if c.counts[label] == 0 {
		c.warn("Count for '%s' does not exist", label)
	}
	delete(c.counts, label)
}

func (c *console) time(call engine.Call) {
	label := labelOf(call)
	if _, running := c.timers[label]; running {
		c.warn("Label '%s' already exists for console.time()", label)
		return
	}
	c.timers[label] = c.loop.Clock.Now().At
}

func (c *console) timeLog(call engine.Call) { c.lap("timeLog", labelOf(call), call.Args(1)) }

func (c *console) timeEnd(call engine.Call) {
	label := labelOf(call)
	c.lap("timeEnd", label, nil)
	delete(c.timers, label)
}

func (c *console) lap(method, label string, extra []engine.Value) {
	start, running := c.timers[label]
	if !running {
		c.warn("No such label '%s' for console.%s()", label, method)
		return
	}
	heading := []engine.Value{c.vm.String("%s"), c.vm.String(label + ": " + elapsed(c.loop.Clock.Now().At-start))}
	c.print(model.Stdout, c.Format(append(heading, extra...)...))
}

func elapsed(d time.Duration) string {
	seconds := math.Mod(d.Seconds(), 60)
	switch {
	case d >= time.Hour:
		return fmt.Sprintf("%d:%02d:%06.3f (h:mm:ss.mmm)", d/time.Hour, d%time.Hour/time.Minute, seconds)
	case d >= time.Minute:
		return fmt.Sprintf("%d:%06.3f (m:ss.mmm)", d/time.Minute, seconds)
	case d >= time.Second:
		return fmt.Sprintf("%.3fs", seconds)
	}
	return strconv.FormatFloat(float64(d.Round(time.Microsecond).Microseconds())/1000, 'f', -1, 64) + "ms"
}
