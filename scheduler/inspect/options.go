package inspect

import (
	"math"
	"strconv"

	"github.com/evtui/evtui/scheduler/engine"
)

// Options are those of util.inspect.
type Options struct {
	Depth           int
	MaxArrayLength  int
	MaxStringLength int
	BreakLength     int
	// Compact is how many inner levels may share a line. 0 puts each entry on its own.
	Compact int

	ShowHidden, ShowProxy, CustomInspect      bool
	Colors, Sorted, Getters, NumericSeparator bool
}

const (
	// Unlimited lifts a limit.
	Unlimited = math.MaxInt32
	// packed, as Compact, is the layout that `compact: true` asks for.
	packed = -1
)

// DefaultOptions are the options that a program starts with.
func DefaultOptions() Options {
	return Options{Depth: 2, MaxArrayLength: 100, MaxStringLength: 10000, BreakLength: 80, Compact: 3, CustomInspect: true}
}

type option[T any] struct {
	name  string
	value *T
}

func (o *Options) limits() []option[int] {
	return []option[int]{
		{"depth", &o.Depth}, {"maxArrayLength", &o.MaxArrayLength},
		{"maxStringLength", &o.MaxStringLength}, {"breakLength", &o.BreakLength},
	}
}

func (o *Options) switches() []option[bool] {
	return []option[bool]{
		{"showHidden", &o.ShowHidden}, {"showProxy", &o.ShowProxy}, {"customInspect", &o.CustomInspect}, {"colors", &o.Colors},
		{"sorted", &o.Sorted}, {"getters", &o.Getters}, {"numericSeparator", &o.NumericSeparator},
	}
}

// With returns the options, changed by those that a program's options object sets.
func (o Options) With(object engine.Value) Options {
	if !object.IsObject() {
		return o
	}
	return o.read(object)
}

// read stands apart because it puts its options on the heap, which most calls of With can do without.
func (o Options) read(object engine.Value) Options {
	for _, limit := range o.limits() {
		if v := object.Get(limit.name); v.IsNull() {
			*limit.value = Unlimited
		} else if !v.IsUndefined() {
			*limit.value = min(v.Int(), Unlimited)
		}
	}
	o.MaxArrayLength, o.MaxStringLength = max(o.MaxArrayLength, 0), max(o.MaxStringLength, 0)
	for _, s := range o.switches() {
		if v := object.Get(s.name); !v.IsUndefined() {
			*s.value = v.Bool()
		}
	}
	if v := object.Get("compact"); v.IsBool() && v.Bool() {
		o.Compact = packed
	} else if !v.IsUndefined() {
		o.Compact = min(max(v.Int(), 0), Unlimited)
	}
	return o
}

// toJS makes the options object that a custom inspect method is given.
func (o Options) toJS(vm *engine.VM, stylize func(string, style) string) engine.Value {
	object := vm.Object()
	for _, limit := range o.limits() {
		if *limit.value == Unlimited {
			object.Define(limit.name, engine.Number(math.Inf(1)))
		} else {
			object.Define(limit.name, engine.Int(*limit.value))
		}
	}
	for _, s := range o.switches() {
		object.Define(s.name, engine.Bool(*s.value))
	}
	object.Define("compact", engine.Int(o.Compact))
	if o.Compact == packed {
		object.Define("compact", engine.Bool(true))
	}
	object.Define("stylize", vm.Function("stylize", func(c engine.Call) engine.Value {
		return vm.String(stylize(c.Arg(0).String(), styleNamed(c.Arg(1).String())))
	}))
	return object
}

// A style is the pair of SGR codes that the colors option puts around some text.
type style struct{ on, off int }

var (
	plain   = style{}
	special = style{36, 39}
	numeric = style{33, 39}
	literal = style{32, 39}
	absent  = style{90, 39}
	null    = style{1, 22}
	date    = style{35, 39}
	pattern = style{31, 39}
)

func styleNamed(name string) style {
	return map[string]style{
		"special": special, "number": numeric, "bigint": numeric, "boolean": numeric, "string": literal, "symbol": literal,
		"undefined": absent, "null": null, "date": date, "regexp": pattern,
	}[name]
}

func (p *printer) style(text string, s style) string {
	if !p.Colors || s == plain {
		return text
	}
	return "\x1b[" + strconv.Itoa(s.on) + "m" + text + "\x1b[" + strconv.Itoa(s.off) + "m"
}
