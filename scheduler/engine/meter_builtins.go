package engine

import (
	"math/bits"
	"strings"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// A price is what V8 takes for one call of a built-in: a fixed part, and a part that grows with its work.
type price struct {
	fixed cost
	by    measure
	// perItem is for an element, entry or property, and perByte for a character or a typed array's element.
	perItem, perByte cost
}

// A measure says what the work of a call grows with.
type measure uint8

const (
	byNothing measure = iota
	byReceiver
	byArguments
	byResult
	byAllocation // the result, unless it is a view of a buffer
	byListing    // the result, and the cache misses in listing a large table
	bySearch     // the receiver, up to the index found
	bySorting    // n log n in the receiver
	byLookup     // the cache misses in a large receiver
	byKeeping    // the arguments that now outlive a collection
)

// hostPrice is for the functions that are written in Go.
var hostPrice = price{20 * ns, byArguments, 0, 0.3 * ns}

// priceOf knows built-ins by name, so one price serves a method of arrays, strings and typed arrays.
func priceOf(name string) price {
	switch name {
	case "abs", "sqrt", "floor", "ceil", "round", "trunc", "sign", "min", "max", "imul", "fround", "clz32", "charCodeAt",
		"codePointAt", "charAt", "at", "pop", "call", "isArray", "isInteger", "isNaN", "isFinite", "is", "get length",
		"get size", "[Symbol.hasInstance]", "[Symbol.iterator]", "get [Symbol.species]", "get flags", "get global":
		return price{}
	case "apply", "next", "hasOwnProperty", "hasOwn", "fromCharCode":
		return price{fixed: 3 * ns}
	case "push":
		return price{4 * ns, byKeeping, 50 * ns, 0}
	case "get", "has":
		return price{fixed: 7 * ns, by: byLookup}
	case "set", "add", "delete":
		return price{fixed: 35 * ns, by: byLookup}
	case "indexOf", "includes", "findIndex":
		return price{8 * ns, bySearch, 0.25 * ns, 0.05 * ns}
	case "shift", "unshift", "splice":
		return price{20 * ns, byReceiver, 0.08 * ns, 0}
	case "fill", "reverse", "copyWithin":
		return price{20 * ns, byReceiver, 2 * ns, 0.3 * ns}
	case "forEach", "reduce", "reduceRight":
		return price{5 * ns, byReceiver, 3 * ns, 3 * ns}
	case "map", "filter":
		return price{20 * ns, byReceiver, 7 * ns, 5 * ns}
	case "sort", "toSorted":
		return price{60 * ns, bySorting, 16 * ns, 4 * ns}
	case "slice", "concat", "toReversed", "with":
		return price{20 * ns, byResult, 1 * ns, 0}
	case "from", "flat", "flatMap", "split":
		return price{60 * ns, byResult, 20 * ns, 10 * ns}
	case "keys", "values", "getOwnPropertyNames":
		return price{15 * ns, byListing, 5 * ns, 0}
	case "entries", "fromEntries", "assign", "groupBy":
		return price{20 * ns, byListing, 30 * ns, 0}
	case "Set", "Map":
		return price{fixed: 50 * ns}
	case "join":
		return price{40 * ns, byReceiver, 20 * ns, 20 * ns}
	case "toUpperCase", "toLowerCase", "normalize", "padStart", "padEnd":
		return price{40 * ns, byResult, 0, 0.4 * ns}
	case "replace", "replaceAll", "match", "encodeURIComponent", "decodeURIComponent":
		return price{50 * ns, byResult, 10 * ns, 1 * ns}
	case "exec":
		return price{fixed: 25 * ns}
	case "stringify":
		return price{60 * ns, byResult, 0, 2.5 * ns}
	case "parse":
		return price{150 * ns, byArguments, 0, 6 * ns}
	case "toString", "String", "parseInt", "parseFloat", "then", "resolve", "Promise", "Date", "create", "bind":
		return price{fixed: 35 * ns}
	case "defineProperty", "freeze", "setPrototypeOf", "toFixed", "toPrecision", "RegExp":
		return price{fixed: 150 * ns}
	case "toISOString", "toUTCString", "toDateString":
		return price{fixed: 500 * ns}
	case "all", "allSettled", "any", "race":
		return price{100 * ns, byArguments, 60 * ns, 0}
	case "Function", "eval":
		return price{5 * us, byArguments, 0, compileCost}
	}
	switch {
	case strings.HasSuffix(name, "Error"):
		return price{fixed: 2500 * ns}
	case strings.HasSuffix(name, "Array"), name == "ArrayBuffer":
		return price{40 * ns, byAllocation, 1 * ns, 0.3 * ns}
	}
	return price{fixed: 12 * ns}
}

// builtinPrices remembers the prices of the built-ins that were called lately.
type builtinPrices struct {
	call   classCall // the engine's own
	recent [256]struct {
		key uint64
		price
	}
}

func (b *builtinPrices) of(function Value) price {
	native := function.native()
	key := uint64(native.Code) ^ uint64(native.Variant)<<48
	known := &b.recent[key*0x9e3779b97f4a7c15>>56]
	if known.key != key {
		known.key, known.price = key, priceOf(function.FunctionName())
	}
	return known.price
}

func callMetered(tls *libc.TLS, ctx uintptr, function, this rawValue, count int32, args uintptr, flags int32) rawValue {
	vm := vmOf(ctx)
	prices := &vm.meter.builtins
	p, outer := prices.of(vm.borrow(function)), vm.errors.receiver
	vm.errors.receiver = vm.borrow(this)
	result := prices.call(tls, ctx, function, this, count, args, flags)
	vm.errors.receiver = outer
	if p.by == byNothing {
		vm.meter.spent += p.fixed
	} else {
		vm.meter.spent += p.of(Call{This: vm.borrow(this), vm: vm, args: view[rawValue](args, int(count))}, vm.borrow(result))
	}
	return result
}

// of prices a call that has returned.
func (p price) of(c Call, result Value) cost {
	total := p.fixed
	switch p.by {
	case byReceiver:
		total += p.rate(c.This) * cost(c.This.size())
	case byResult:
		total += p.rate(result) * cost(result.size())
	case byAllocation:
		if kind := c.Arg(0).class(); kind != qjs.EJS_CLASS_ARRAY_BUFFER && kind != qjs.EJS_CLASS_SHARED_ARRAY_BUFFER {
			total += p.rate(result) * cost(result.size())
		}
	case byListing:
		total += (p.perItem + 3*cacheMisses(result.size())) * cost(result.size())
	case byArguments:
		for i := range c.Len() {
			total += p.rate(c.Arg(i)) * cost(c.Arg(i).size())
		}
	case bySearch:
		searched := c.This.size()
		if result.IsNumber() && result.Int() >= 0 {
			searched = result.Int()
			if c.Arg(1).IsNumber() {
				searched -= max(0, min(searched, c.Arg(1).Int()))
			}
		} else if result.IsBool() && result.Bool() {
			searched /= 2
		}
		total += p.rate(c.This) * cost(min(searched, c.This.size()))
	case bySorting:
		n := c.This.size()
		total += p.rate(c.This) * cost(n*bits.Len(uint(n/2)))
	case byLookup:
		total += lookupCost(c.This, c.Arg(0))
	case byKeeping:
		const fewToKeep = 1000
		if (c.Arg(0).IsObject() || c.Arg(0).IsString()) && c.This.size() > fewToKeep {
			total += p.perItem
		}
	case byNothing:
	}
	return total
}

func (p price) rate(v Value) cost {
	if class := v.class(); class == 0 || isTypedArray(class) || class == qjs.EJS_CLASS_ARRAY_BUFFER {
		return p.perByte
	}
	return p.perItem
}

func lookupCost(table, key Value) cost {
	const hashCost, copyCost = 15 * ns, 0.1 * ns
	switch {
	case isTypedArray(table.class()): // its set is a copy
		return cost(key.size()) * copyCost
	case key.IsString():
		return hashCost + 3*cacheMisses(table.size())
	}
	return cacheMisses(table.size())
}

// cacheMisses is what a lookup in a hash table costs beyond that in a small one.
func cacheMisses(entries int) cost {
	const cachedBits, perDoubling = 12, 9 * ns
	return cost(max(0, bits.Len(uint(entries))-cachedBits)) * perDoubling
}

func isTypedArray(class uint16) bool {
	return class >= qjs.EJS_CLASS_UINT8C_ARRAY && class <= qjs.EJS_CLASS_FLOAT64_ARRAY
}

// size counts what a value holds: characters, words, elements, bytes, entries or properties.
func (v Value) size() int {
	const lengthBits = 1<<31 - 1
	switch class := v.class(); {
	case v.IsString(), v.rawTag() == qjs.EJS_TAG_BIG_INT: // each starts with its length
		return int(*at[uint32](v.address()) & lengthBits)
	case class == qjs.EJS_CLASS_ARRAY, isTypedArray(class):
		return v.ElementCount()
	case class == qjs.EJS_CLASS_ARRAY_BUFFER:
		return len(v.Bytes())
	case class == qjs.EJS_CLASS_MAP, class == qjs.EJS_CLASS_SET:
		return int(at[qjs.TJSMapState](opaqueOf(v.raw())).Frecord_count)
	case class == qjs.EJS_CLASS_OBJECT:
		return int(v.shape().Fprop_count)
	}
	return 0
}
