package engine

import qjs "modernc.org/libquickjs"

// Kind is what an object was made as, whatever its prototype says. Primitives have the empty Kind.
type Kind string

// The kinds of object. Those named for a primitive are its boxes.
const (
	KindArguments              Kind = "Arguments"
	KindArray                  Kind = "Array"
	KindArrayBuffer            Kind = "ArrayBuffer"
	KindAsyncFunction          Kind = "AsyncFunction"
	KindAsyncGenerator         Kind = "AsyncGenerator"
	KindAsyncGeneratorFunction Kind = "AsyncGeneratorFunction"
	KindBigInt                 Kind = "BigInt"
	KindBoolean                Kind = "Boolean"
	KindDataView               Kind = "DataView"
	KindDate                   Kind = "Date"
	KindError                  Kind = "Error"
	KindFunction               Kind = "Function"
	KindGenerator              Kind = "Generator"
	KindGeneratorFunction      Kind = "GeneratorFunction"
	KindMap                    Kind = "Map"
	KindMapIterator            Kind = "MapIterator"
	KindModule                 Kind = "Module"
	KindNumber                 Kind = "Number"
	KindObject                 Kind = "Object"
	KindPromise                Kind = "Promise"
	KindProxy                  Kind = "Proxy"
	KindRegExp                 Kind = "RegExp"
	KindSet                    Kind = "Set"
	KindSetIterator            Kind = "SetIterator"
	KindSharedArrayBuffer      Kind = "SharedArrayBuffer"
	KindString                 Kind = "String"
	KindSymbol                 Kind = "Symbol"
	KindTypedArray             Kind = "TypedArray"
	KindWeakMap                Kind = "WeakMap"
	KindWeakRef                Kind = "WeakRef"
	KindWeakSet                Kind = "WeakSet"
)

var kinds = [qjs.EJS_CLASS_INIT_COUNT]Kind{
	qjs.EJS_CLASS_ARGUMENTS:                KindArguments,
	qjs.EJS_CLASS_MAPPED_ARGUMENTS:         KindArguments,
	qjs.EJS_CLASS_ARRAY:                    KindArray,
	qjs.EJS_CLASS_ARRAY_BUFFER:             KindArrayBuffer,
	qjs.EJS_CLASS_ASYNC_FUNCTION:           KindAsyncFunction,
	qjs.EJS_CLASS_ASYNC_GENERATOR:          KindAsyncGenerator,
	qjs.EJS_CLASS_ASYNC_GENERATOR_FUNCTION: KindAsyncGeneratorFunction,
	qjs.EJS_CLASS_BIG_INT:                  KindBigInt,
	qjs.EJS_CLASS_BOOLEAN:                  KindBoolean,
	qjs.EJS_CLASS_DATAVIEW:                 KindDataView,
	qjs.EJS_CLASS_DATE:                     KindDate,
	qjs.EJS_CLASS_ERROR:                    KindError,
	qjs.EJS_CLASS_GENERATOR:                KindGenerator,
	qjs.EJS_CLASS_GENERATOR_FUNCTION:       KindGeneratorFunction,
	qjs.EJS_CLASS_MAP:                      KindMap,
	qjs.EJS_CLASS_MAP_ITERATOR:             KindMapIterator,
	qjs.EJS_CLASS_MODULE_NS:                KindModule,
	qjs.EJS_CLASS_NUMBER:                   KindNumber,
	qjs.EJS_CLASS_OBJECT:                   KindObject,
	qjs.EJS_CLASS_PROMISE:                  KindPromise,
	qjs.EJS_CLASS_PROXY:                    KindProxy,
	qjs.EJS_CLASS_REGEXP:                   KindRegExp,
	qjs.EJS_CLASS_SET:                      KindSet,
	qjs.EJS_CLASS_SET_ITERATOR:             KindSetIterator,
	qjs.EJS_CLASS_SHARED_ARRAY_BUFFER:      KindSharedArrayBuffer,
	qjs.EJS_CLASS_STRING:                   KindString,
	qjs.EJS_CLASS_SYMBOL:                   KindSymbol,
	qjs.EJS_CLASS_WEAKMAP:                  KindWeakMap,
	qjs.EJS_CLASS_WEAKSET:                  KindWeakSet,
	qjs.EJS_CLASS_WEAK_REF:                 KindWeakRef,
}

// Kind tells what v was made as.
func (v Value) Kind() Kind {
	switch class := v.class(); {
	case class == 0:
		return ""
	case int(class) < len(kinds) && kinds[class] != "":
		return kinds[class]
	case isTypedArray(class):
		return KindTypedArray
	case v.IsFunction():
		return KindFunction
	}
	return KindObject
}
