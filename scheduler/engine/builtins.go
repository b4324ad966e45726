package engine

import (
	"embed"
	"strings"

	"golang.org/x/text/collate"
	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// scripts holds the parts of the language that are written in JavaScript. Each sees exports and host.
//
//go:embed js
var scripts embed.FS

type builtinState struct {
	exports      map[string]Value // of each script that has been needed
	functionText builtin
	sort         builtin
	collators    map[collation]*collate.Collator
}

// completeBuiltins adds what V8 has and QuickJS lacks, and removes the reverse.
func (vm *VM) completeBuiltins() {
	vm.builtins = builtinState{exports: map[string]Value{}, collators: map[collation]*collate.Collator{}}
	global := vm.Global()
	prototype := func(class string) Value { return global.Get(class).Get("prototype") }

	functions := prototype("Function")
	vm.builtins.functionText = functionAt[builtin](intercept(functions.Get("toString"), codePointer(functionText)))
	for _, name := range []string{"fileName", "lineNumber", "columnNumber"} {
		qjs.XJS_DeleteProperty(vm.tls, vm.ctx, functions.raw(), vm.atom(name), 0)
	}

	global.Get("BigInt").DefineHidden("asUintN", vm.scripted("bigint", "asUintN"))
	vm.builtins.sort = functionAt[builtin](intercept(prototype("Array").Get("sort"), codePointer(sortArray)))
	global.Get("Array").DefineHidden("fromAsync", vm.scripted("async", "fromAsync"))
	global.Get("Atomics").DefineMethod("waitAsync", func(Call) Value {
		vm.hooks.Unmodelled(model.Text("Atomics.waitAsync"))
		return Undefined
	})
	symbols := global.Get("Symbol")
	for name, class := range map[string]qjs.TJSClassID{
		"dispose": qjs.EJS_CLASS_ITERATOR, "asyncDispose": qjs.EJS_CLASS_ASYNC_GENERATOR,
	} {
		symbol := vm.Call(symbols, Undefined, vm.String("Symbol."+name))
		symbols.define(vm.atom(name), symbol, 0)
		vm.own(qjs.XJS_GetClassProto(vm.tls, vm.ctx, class)).DefineKey(symbol, vm.scripted("async", name))
	}

	for _, name := range []string{"toLocaleString", "toLocaleDateString", "toLocaleTimeString"} {
		prototype("Date").DefineHidden(name, vm.scripted("locale", name))
	}
	for _, name := range []string{"toString", "toTimeString"} {
		nameTimeZone(prototype("Date"), name)
	}
	prototype("Array").DefineHidden("toLocaleString", vm.scripted("locale", "listToLocaleString"))
	for _, name := range []string{"toLocaleLowerCase", "toLocaleUpperCase"} {
		prototype("String").DefineHidden(name, vm.scripted("locale", name))
	}
	formatNumber := vm.scripted("locale", "numberToLocaleString")
	prototype("Number").DefineHidden("toLocaleString", formatNumber)
	prototype("BigInt").DefineHidden("toLocaleString", formatNumber)
	prototype("String").DefineHidden("localeCompare", vm.Function("localeCompare", vm.localeCompare))
}

// nameTimeZone makes a method of dates end with the zone's name, as V8's does, where that is UTC.
func nameTimeZone(dates Value, method string) {
	vm, original := dates.vm, dates.Get(method).Keep()
	dates.DefineMethod(method, func(c Call) Value {
		text := vm.Call(original, c.This)
		if strings.HasSuffix(text.String(), "GMT+0000") {
			return vm.String(text.String() + " (Coordinated Universal Time)")
		}
		return text
	})
}

// rememberMatches adds RegExp.$1 and its like for code that reads them. They slow every match.
func (vm *VM) rememberMatches(code string) {
	for _, start := range []string{"RegExp.$", "RegExp[", "RegExp.last", "RegExp.left", "RegExp.right", "RegExp.input"} {
		if strings.Contains(code, start) {
			vm.script("regexp")
		}
	}
}

// Intl is the part of the Intl global that evtui models: American English dates, numbers and sorting.
func (vm *VM) Intl() Value { return vm.script("locale").Get("Intl") }

// scripted makes a function that loads its script when it is first called.
func (vm *VM) scripted(file, export string) Value {
	return vm.Function(export, func(c Call) Value { return vm.Call(vm.script(file).Get(export), c.This, c.Args(0)...) })
}

func (vm *VM) script(file string) Value {
	if exports, loaded := vm.builtins.exports[file]; loaded {
		return exports
	}
	text, err := scripts.ReadFile("js/" + file + ".js")
	if err != nil {
		panic(err)
	}
	exports, host := vm.Object(), vm.Object()
	host.DefineMethod("asyncIteratorOf", vm.asyncIteratorOf)
	host.DefineMethod("chainsDisposals", func(Call) Value { return Bool(vm.async.quirks.ChainsDisposals) })
	host.DefineMethod("collate", func(c Call) Value {
		return vm.collate(c.Arg(0), c.Arg(1), collation{c.Arg(2).Bool(), c.Arg(3).String()})
	})
	host.DefineMethod("unmodelled", func(c Call) Value {
		vm.hooks.Unmodelled(c.Arg(0).Told())
		return Undefined
	})
	vm.Call(vm.LibraryFunction(ownPrefix+file, text), Undefined, exports, Undefined, Undefined, host)
	vm.builtins.exports[file] = exports.Keep()
	return exports
}

// functionText is Function.prototype.toString, with the probes taken out.
func functionText(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	return vm.answer(func() Value {
		text := vm.own(vm.builtins.functionText(tls, ctx, this, count, args)).String()
		if function := vm.borrow(this); function.Code() == 0 {
			return vm.String("function " + function.FunctionName() + "() { [native code] }")
		}
		return vm.String(source.Strip(text))
	})
}
