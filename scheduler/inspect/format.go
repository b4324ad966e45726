package inspect

import (
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
)

// Format joins values as console.log does. A first string may hold placeholders for the rest.
func (in *Inspector) Format(args []engine.Value, options Options) string {
	if len(args) == 1 && args[0].IsString() {
		return args[0].String()
	}
	const usualLength = 64
	var b strings.Builder
	b.Grow(usualLength)
	gap := ""
	if len(args) > 0 && args[0].IsString() {
		args, gap = in.substitute(&b, args[0].String(), args[1:], options), " "
	}
	for _, arg := range args {
		in.checkLength(b.Len())
		b.WriteString(gap)
		gap = " "
		if arg.IsString() {
			b.WriteString(arg.String())
		} else {
			b.WriteString(in.Inspect(arg, options))
		}
	}
	return b.String()
}

// checkLength keeps many uses of one long string from filling memory that the VM's limit does not cover.
func (in *Inspector) checkLength(length int) {
	if length > maxText {
		in.vm.Fail(engine.RangeError, "Invalid string length")
	}
}

// substitute writes the template with its placeholders filled, and returns the values that are left.
func (in *Inspector) substitute(b *strings.Builder, template string, args []engine.Value, options Options) []engine.Value {
	for {
		at := strings.IndexByte(template, '%')
		if at < 0 || at == len(template)-1 {
			b.WriteString(template)
			return args
		}
		in.checkLength(b.Len())
		b.WriteString(template[:at])
		switch verb := template[at+1]; {
		case verb == '%':
			b.WriteByte('%')
		case len(args) > 0 && strings.IndexByte("sdifjoOc", verb) >= 0:
			b.WriteString(in.placeholder(verb, args[0], options))
			args = args[1:]
		default:
			b.WriteString(template[at : at+2])
		}
		template = template[at+2:]
	}
}

func (in *Inspector) placeholder(verb byte, v engine.Value, options Options) string {
	if verb != 'o' && verb != 'O' {
		options.Colors = false
	}
	switch verb {
	case 's':
		if v.IsString() || v.IsFunction() || in.hasOwnWords(v) {
			return v.String()
		}
		options.Depth, options.Compact = 0, 3
	case 'd', 'i', 'f':
		if v.IsSymbol() {
			return "NaN"
		}
		if !v.IsBigInt() || verb == 'f' {
			convert := map[byte]string{'d': "Number", 'i': "parseInt", 'f': "parseFloat"}[verb]
			v = in.vm.Call(in.vm.Global().Get(convert), engine.Undefined, v)
		}
	case 'j':
		return in.json(v)
	case 'o':
		options.Depth, options.ShowHidden, options.ShowProxy = 4, true, true
	case 'c':
		return ""
	}
	return in.Inspect(v, options)
}

// hasOwnWords reports whether an object turns itself into a string by a method that is not built in.
func (in *Inspector) hasOwnWords(v engine.Value) bool {
	for v.Kind() == engine.KindProxy {
		v, _, _ = v.Proxied()
	}
	return v.IsObject() && (v.Get("toString").Code() != 0 || v.GetKey(in.vm.Symbol("toPrimitive")).Code() != 0)
}

func (in *Inspector) json(v engine.Value) (text string) {
	thrown := in.vm.Try(func() { text = in.vm.Global().Get("JSON").Method("stringify", v).String() })
	if thrown == nil {
		return text
	}
	if !thrown.Value.IsError() || !strings.Contains(thrown.Value.Get("message").String(), "circular") {
		in.vm.Throw(thrown.Value)
	}
	return "[Circular]"
}
