package engine

import (
	"strconv"
	"strings"

	qjs "modernc.org/libquickjs"
)

// A rewording gives V8's text for one of QuickJS's messages, as some built-ins raise it, or as
// anything does if none is named. The first that fits counts.
//
// In the text, {0} and {1} are arguments, {typed0} and {typed1} the same after their types, {this}
// the receiver, {name} the built-in's name and {method} its full name.
type rewording struct{ builtins, original, text string }

const (
	badPattern  = "Invalid regular expression: /{0}/{flags}: "
	badReceiver = "Method {method} called on incompatible receiver {this}"
)

var rewordings = []rewording{
	{"", "stack overflow", "Maximum call stack size exceeded"},
	{"", "string too long", "Invalid string length"},
	{"", "invalid string length", "Invalid string length"},
	{"set", "invalid array length", "offset is out of bounds"},
	{"", "invalid array length", "Invalid array length"},
	{"", "this is not initialized",
		"Must call super constructor in derived class before accessing 'this' or returning from derived constructor"},
	{"", "'this' can be initialized only once", "Super constructor may only be called once"},
	{"", "derived class constructor must return an object or undefined",
		"Derived constructors may only return object or undefined"},
	{"", "invalid property access", "'caller', 'callee', and 'arguments' properties may not be accessed on " +
		"strict mode functions or the arguments objects for calls to them"},
	{"", "unexpected token in expression: ''", "Unexpected end of input"},
	{"", "invalid assignment left-hand side", "Invalid left-hand side in assignment"},
	{"", "toPrimitive", "Cannot convert object to primitive value"},
	{"", "cannot invoke a running generator", "Generator is already running"},
	{"", "operand 'prototype' property is not an object", "Function has non-object prototype 'undefined' in instanceof check"},

	{"", "cannot convert symbol to string", "Cannot convert a Symbol value to a string"},
	{"", "cannot convert symbol to number", "Cannot convert a Symbol value to a number"},
	{"keyFor", "not a symbol", "{0} is not a symbol"},

	{"*", "cannot convert bigint to number", "Cannot convert a BigInt value to a number"},
	{"", "cannot convert bigint to number", "Cannot mix BigInt and other types, use explicit conversions"},
	{"", "bigint argument with unary +", "Cannot convert a BigInt value to a number"},
	{"", "BigInt division by zero", "Division by zero"},
	{"", "BigInt negative exponent", "Exponent must be positive"},
	{"", "bigint operands are forbidden for >>>", "BigInts have no unsigned right shift, use >> instead"},
	{"", "Do not know how to serialize a BigInt", "Do not know how to serialize a BigInt"},
	{"BigInt", "invalid bigint literal", "Cannot convert {0} to a BigInt"},
	{"BigInt", "cannot convert to BigInt", "Cannot convert {0} to a BigInt"},
	{"BigInt", "cannot convert to BigInt: not an integer",
		"The number {0} cannot be converted to a BigInt because it is not an integer"},
	{"BigInt", "cannot convert NaN or Infinity to BigInt",
		"The number {0} cannot be converted to a BigInt because it is not an integer"},

	{"", "radix must be between 2 and 36", "toString() radix argument must be between 2 and 36"},
	{"toFixed", "invalid number of digits", "toFixed() digits argument must be between 0 and 100"},
	{"toPrecision", "invalid number of digits", "toPrecision() argument must be between 1 and 100"},
	{"toExponential", "invalid number of digits", "toExponential() argument must be between 0 and 100"},
	{"toFixed toPrecision toExponential toString valueOf", "not a number", "{method} requires that 'this' be a Number"},
	{"", "Date value is NaN", "Invalid time value"},
	{"", "not a Date object", "this is not a Date object."},

	{"repeat", "invalid repeat count", "Invalid count value: {0}"},
	{"", "bad normalization form", "The normalization form should be one of NFC, NFD, NFKC, NFKD."},
	{"*", "regexp not supported", "First argument to {method} must not be a regular expression"},
	{"*", "regexp must have the 'g' flag", "{method} called with a non-global RegExp argument"},
	{"fromCodePoint", "invalid code point", "Invalid code point {0}"},
	{"*", "null or undefined are forbidden", "{method} called on null or undefined"},
	{"", "expecting hex digit", "URI malformed"},
	{"", "malformed UTF-8", "URI malformed"},
	{"", "expecting %", "URI malformed"},
	{"", "expecting surrogate pair", "URI malformed"},
	{"encodeURI encodeURIComponent", "invalid character", "URI malformed"},

	{"RegExp", "invalid regular expression flags", "Invalid flags supplied to RegExp constructor '{1}'"},
	{"RegExp", "expecting ')'", badPattern + "Unterminated group"},
	{"RegExp", "nothing to repeat", badPattern + "Nothing to repeat"},
	{"RegExp", "extraneous characters at the end", badPattern + "Unmatched ')'"},
	{"RegExp", "invalid class range", badPattern + "Range out of order in character class"},
	{"RegExp", "duplicate group name", badPattern + "Duplicate capture group name"},
	{"RegExp", "invalid group", badPattern + "Invalid group"},

	{"", "empty array", "Reduce of empty array with no initial value"},
	{"sort toSorted", "not a function", "The comparison function must be either a function or undefined: {0}"},
	{"from groupBy", "not a function", "{typed1} is not a function"},
	{"push", "object is not extensible", "Cannot add property {length}, object is not extensible"},
	{"pop", "could not delete property", "Cannot delete property '{last}' of {this}"},
	{"take drop", "must be positive", "{0} must be positive"},

	{"", "invalid value used as WeakMap key", "Invalid value used as weak map key"},
	{"", "invalid value used as WeakSet key", "Invalid value used in weak set"},
	{"WeakRef", "invalid target", "WeakRef: invalid target"},
	{"FinalizationRegistry", "argument must be a function", "FinalizationRegistry: cleanup must be callable"},
	{"*", "Map object expected", badReceiver},
	{"*", "Set object expected", badReceiver},
	{"*", "WeakMap object expected", badReceiver},
	{"*", "WeakSet object expected", badReceiver},

	{"", "promise self resolution", "Chaining cycle detected for promise #<Promise>"},
	{"", "All promises were rejected", "All promises were rejected"},
	{"then", "Promise object expected", badReceiver},
	{"Promise", "not a function", "Promise resolver {0} is not a function"},
	{"Promise", "must be called with new", "Promise constructor cannot be invoked without 'new'"},
	{"*", "must be called with new", "Constructor {name} requires 'new'"},
	{"resolve", "not an object", "PromiseResolve called on non-object"},
	{"all allSettled any race", "not an object", "{method} called on non-object"},

	{"defineProperty", "property is not configurable", "Cannot redefine property: {1}"},
	{"defineProperty", "object is not extensible", "Cannot define property {1}, object is not extensible"},
	{"defineProperty", "invalid getter", "Getter must be a function: {getter}"},
	{"defineProperty", "invalid setter", "Setter must be a function: {setter}"},
	{"defineProperty", "cannot have setter/getter and value or writable",
		"Invalid property descriptor. Cannot both specify accessors and a value or writable attribute, #<Object>"},
	{"create", "not a prototype", "Object prototype may only be an Object or null: {0}"},
	{"setPrototypeOf", "object is not extensible", "{0} is not extensible"},
	{"", "circular prototype chain", "Cyclic __proto__ value"},
	{"Proxy", "not an object", "Cannot create proxy with a non-object as target or handler"},
	{"bind", "not a function", "Bind must be called on a function"},
	{"apply", "not a object", "CreateListFromArrayLike called on non-object"},
	{"construct", "not a object", "{0} is not a constructor"},

	{"ArrayBuffer", "invalid array index", "Invalid array buffer length"},
	{"DataView", "ArrayBuffer object expected", "First argument to DataView constructor must be an ArrayBuffer"},
	{"", "out of bound", "Offset is outside the bounds of the DataView"},
	{"slice transfer resize", "ArrayBuffer is detached", "Cannot perform {method} on a detached ArrayBuffer"},
}

func (r rewording) fits(f failure) bool {
	return r.original == f.original && (r.builtins == "" ||
		f.builtin != "" && (r.builtins == "*" || strings.Contains(" "+r.builtins+" ", " "+f.builtin+" ")))
}

func (f failure) listedWording() string {
	for _, r := range rewordings {
		if r.fits(f) {
			return f.fill(r.text)
		}
	}
	return ""
}

// fill replaces a text's placeholders.
func (f failure) fill(text string) string {
	if f.builtin == "" || !strings.Contains(text, "{") {
		return text
	}
	first, second, this := f.argument(0), f.argument(1), f.vm.errors.receiver
	flags := ""
	if second.IsString() {
		flags = second.String()
	}
	return strings.NewReplacer(
		"{0}", first.brief(), "{1}", second.brief(), "{typed0}", first.typed(), "{typed1}", second.typed(),
		"{this}", this.brief(), "{name}", f.builtin, "{method}", f.method(), "{flags}", flags,
		"{length}", strconv.Itoa(lengthOf(this)), "{last}", strconv.Itoa(lengthOf(this)-1),
		"{getter}", f.argument(2).ownData(qjs.EJS_ATOM_get).brief(), "{setter}", f.argument(2).ownData(qjs.EJS_ATOM_set).brief(),
	).Replace(text)
}

func lengthOf(array Value) int {
	if length := array.ownData(qjs.EJS_ATOM_length); length.IsNumber() {
		return length.Int()
	}
	return 0
}

// method gives the failing built-in's full name, such as Map.prototype.get.
func (f failure) method() string {
	function, key := f.frame.Function(), strings.TrimPrefix(f.builtin, "get ")
	holds := func(owner Value) bool {
		property, _ := owner.Own(key)
		return property.Value == function || property.Getter == function
	}
	for class := range strings.FieldsSeq("Array String Number Map Set WeakMap WeakSet Promise Object Reflect ArrayBuffer") {
		owner := f.vm.Global().ownData(f.vm.atom(class))
		if holds(owner) {
			return class + "." + key
		}
		if holds(owner.ownData(qjs.EJS_ATOM_prototype)) {
			return strings.TrimSuffix(f.builtin, key) + class + ".prototype." + key
		}
	}
	return f.builtin
}

// builtinWording handles the messages whose text depends on which argument was at fault.
func (f failure) builtinWording() string {
	first, this := f.argument(0), f.vm.errors.receiver
	switch f.message {
	case "circular reference":
		return circleWording(first)
	case "not a function":
		if !first.IsFunction() && f.builtin != "call" && f.builtin != "apply" {
			return first.typed() + " is not a function"
		}
	case "not an object":
		return f.notAnObject()
	case "cannot convert to object":
		if strings.HasPrefix(f.method(), "Array.prototype.") && this.IsNullish() {
			return f.fill("{method} called on null or undefined")
		}
	case "unexpected end":
		if f.builtin == "RegExp" && strings.HasSuffix(first.brief(), `\`) {
			return f.fill(badPattern + `\ at end of pattern`)
		} else if f.builtin == "RegExp" {
			return f.fill(badPattern + "Unterminated character class")
		}
	case "invalid array index":
		if strings.HasSuffix(f.builtin, "Array") && first.IsNumber() {
			return f.fill("Invalid typed array length: {0}")
		}
	}
	switch {
	case f.builtin == "parse" && first.class() != qjs.EJS_CLASS_PROXY && !first.IsSymbol():
		return jsonWording(first.String())
	case strings.HasPrefix(f.message, "invalid array index: "):
		return f.fill("Invalid index : {0}")
	}
	return ""
}

func (f failure) notAnObject() string {
	first := f.argument(0)
	switch {
	case f.builtin == "Map" || f.builtin == "WeakMap" || f.builtin == "fromEntries":
		for i := range first.size() {
			if entry, _ := first.OwnKey(Int(i)); first.IsArray() && !entry.Value.IsObject() {
				return "Iterator value " + entry.Value.brief() + " is not an entry object"
			}
		}
	case f.method() == "Object.setPrototypeOf" && first.IsNullish():
		return "Object.setPrototypeOf called on null or undefined"
	case !first.IsObject() && (strings.HasPrefix(f.builtin, "definePropert") || strings.HasPrefix(f.method(), "Reflect.")):
		return f.fill("{method} called on non-object")
	case f.builtin == "setPrototypeOf":
		return f.fill("Object prototype may only be an Object or null: {1}")
	case f.builtin == "defineProperty":
		return "Property description must be an object: " + f.argument(2).brief()
	}
	return ""
}
