// Package inspect turns JavaScript values into text, as Node's util.inspect and util.format do.
package inspect

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
)

// Inspector prints the values of one VM.
type Inspector struct {
	vm        *engine.VM
	library   func() engine.Value
	customKey engine.Value
}

// New makes an Inspector. library gives util.inspect, which custom inspect methods are handed.
func New(vm *engine.VM, library func() engine.Value) *Inspector {
	return &Inspector{vm: vm, library: library}
}

// Inspect describes a value. It may run the program's getters and custom inspect methods, and throws what they throw.
func (in *Inspector) Inspect(v engine.Value, options Options) string {
	if !v.IsObject() { // this printer stays on the stack
		return (&printer{Options: options, vm: in.vm, budget: maxText}).primitive(v)
	}
	p := printer{Options: options, vm: in.vm, inspector: in, budget: maxText}
	return p.value(v, 0)
}

// Preview describes a value on one line of at most limit characters. It runs none of the program's
// code, and its cost does not grow with the depth of the value.
func Preview(vm *engine.VM, v engine.Value, limit int) (line string) {
	options := DefaultOptions()
	options.BreakLength, options.Compact = Unlimited, Unlimited
	options.MaxArrayLength, options.MaxStringLength = limit/3+1, limit
	p := printer{Options: options, vm: vm, budget: limit}
	vm.Scope(func() { line = p.value(v, 0) })
	if characters := []rune(strings.Map(visible, line)); len(characters) > limit {
		return string(characters[:max(limit-1, 0)]) + "…"
	}
	return strings.Map(visible, line)
}

func visible(r rune) rune {
	if isControl(r) {
		return ' '
	}
	return r
}

const (
	maxText    = 32 << 20 // bytes of text, after which objects are no longer opened
	maxNesting = 1000
)

// A printer is one call of Inspect or Preview.
type printer struct {
	Options
	vm        *engine.VM
	inspector *Inspector // nil when no code may run

	budget     int // bytes of text left
	indent     int
	lastOpened int            // the depth of the object whose contents were listed last
	open       []engine.Value // the objects being printed, outermost first
	circular   []engine.Value // those found inside themselves, in order of their labels
}

func (p *printer) passive() bool { return p.inspector == nil }

// nested prints a value that stands inside another.
func (p *printer) nested(v engine.Value, depth int) string {
	p.indent += 2
	defer func() { p.indent -= 2 }()
	return p.value(v, depth+1)
}

func (p *printer) value(v engine.Value, depth int) (text string) {
	if !v.IsObject() {
		text = p.primitive(v)
		p.budget -= len(text) + 1
		return text
	}
	p.budget -= 2
	if !p.passive() {
		p.budget -= 2 * p.indent // the margins of its brackets
	}
	p.vm.Scope(func() { text = p.unwrapped(v, v, depth) })
	return text
}

// unwrapped prints an object, looking through any proxies. outer is the object that the program holds.
func (p *printer) unwrapped(v, outer engine.Value, depth int) string {
	proxies := 0
	for ; v.Kind() == engine.KindProxy; proxies++ {
		target, handler, revoked := v.Proxied()
		switch {
		case revoked:
			return p.style("<Revoked Proxy>", special)
		case p.ShowProxy && (depth > p.Depth || depth > maxNesting):
			return p.style("Proxy [Array]", special)
		case p.ShowProxy:
			return p.arrange(outline{open: "Proxy [", close: "]"},
				[]string{p.nested(target, depth), p.nested(handler, depth)}, depth+1)
		}
		v = target
	}
	if text, ok := p.custom(v, outer, depth); ok {
		return text
	}
	return strings.Repeat(p.style("Proxy(", special), proxies) + p.object(v, depth) +
		strings.Repeat(p.style(")", special), proxies)
}

// custom lets an object print itself, if it has a method for that.
func (p *printer) custom(v, outer engine.Value, depth int) (string, bool) {
	if p.passive() || !p.CustomInspect {
		return "", false
	}
	in := p.inspector
	if in.customKey.IsUndefined() {
		in.customKey = p.vm.SymbolFor("nodejs.util.inspect.custom").Keep()
	}
	method := p.getKey(v, in.customKey)
	if !method.IsFunction() || method == in.library() || ownValue(p.get(v, "constructor"), "prototype") == v {
		return "", false
	}
	options := p.Options
	if options.Depth != Unlimited {
		options.Depth -= depth
	}
	described := options.toJS(p.vm, p.style)
	result := p.vm.Call(method, outer, described.Get("depth"), described, in.library())
	switch {
	case result == outer:
		return "", false
	case result.IsString():
		return p.indented(result.String()), true
	}
	p.checkNesting()
	p.open = append(p.open, engine.Undefined)
	defer func() { p.open = p.open[:len(p.open)-1] }()
	return p.value(result, depth), true
}

func (p *printer) checkNesting() {
	if len(p.open) > maxNesting {
		p.vm.Fail(engine.RangeError, "Maximum call stack size exceeded")
	}
}

func (p *printer) indented(text string) string {
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", p.indent))
}

func (p *printer) object(v engine.Value, depth int) string {
	if slices.Contains(p.open, v) {
		if !slices.Contains(p.circular, v) {
			p.circular = append(p.circular, v)
		}
		return p.style("[Circular *"+strconv.Itoa(slices.Index(p.circular, v)+1)+"]", special)
	}
	id := p.identify(v)
	o := p.outline(v, id)
	switch {
	case o.items == nil && len(o.keys) == 0 && o.base != "":
		return o.base
	case o.items == nil && len(o.keys) == 0:
		return o.open + o.close
	case depth > p.Depth || p.budget < 0:
		return p.style(id.collapsed(), special)
	case len(p.open) >= maxNesting:
		return p.style("["+id.title("")+": Inspection interrupted prematurely. Maximum call stack size exceeded.]", special)
	}

	p.open = append(p.open, v)
	p.lastOpened = depth
	entries := p.entries(v, &o, depth)
	p.open = p.open[:len(p.open)-1]

	if i := slices.Index(p.circular, v); i >= 0 {
		label := p.style("<ref *"+strconv.Itoa(i+1)+">", special)
		if p.Compact == packed {
			o.open = label + " " + o.open
		} else {
			o.base = strings.TrimSuffix(label+" "+o.base, " ")
		}
	}
	return p.arrange(o, entries, depth)
}

// entries prints an object's items and then its properties.
func (p *printer) entries(v engine.Value, o *outline, depth int) (entries []string) {
	if o.items != nil {
		entries = o.items(depth)
	}
	sortFrom := 0
	if o.isList {
		sortFrom = len(entries)
	}
	for _, key := range o.keys {
		if p.passive() && p.budget < 0 {
			break
		}
		entries = append(entries, p.property(v, key, depth, o.isList))
	}
	if p.Sorted {
		slices.Sort(entries[sortFrom:])
	}
	return entries
}

func (p *printer) primitive(v engine.Value) string {
	switch {
	case v.IsString():
		return p.text(v.String())
	case v.IsNumber():
		return p.style(p.separated(number(v)), numeric)
	case v.IsBigInt():
		return p.style(p.separated(v.String())+"n", numeric)
	case v.IsBool():
		return p.style(strconv.FormatBool(v.Bool()), numeric)
	case v.IsSymbol():
		return p.style(symbol(v), literal)
	case v.IsNull():
		return p.style("null", null)
	}
	return p.style("undefined", absent)
}

func symbol(v engine.Value) string { return "Symbol(" + v.Description() + ")" }

func number(v engine.Value) string {
	switch f := v.Float(); {
	case f == 0 && math.Signbit(f):
		return "-0"
	case f == math.Trunc(f) && math.Abs(f) < 1<<53:
		return strconv.FormatInt(int64(f), 10)
	case math.IsNaN(f):
		return "NaN"
	}
	return v.String()
}
