package jit

import (
	"unsafe"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// A path says how to find a value, starting from the frame that compiled code takes over. So the code serves
// any call of its function, whatever closures and objects that call has.
type path struct {
	step  step
	owner int // the input that holds the function or object, or rootOwner
	index int
}

const rootOwner = -1

type step uint8

const (
	toArgument = step(layout.Argument)
	toLocal    = step(layout.Local)
	toOuter    = step(layout.Outer)
)

const (
	toProperty = toOuter + 1 + iota // by its atom
	toConstant                      // of a function
	toAtom                          // a string literal
)

// An input is a variable, property or constant that compiled code uses. The code copies it when it is entered.
// It writes only primitives, and only over primitives, so it frees nothing and every path stays as it was.
type input struct {
	path
	look look
	same int // the first input with this address, which stands for it

	typ     typ  // of a fixed value; of all that a shared one holds; of what a slot starts with
	shared  bool // it lives in globals, and is not just a slot of the root function
	written bool
}

// A look is all that compiled code takes for granted about an input. For a primitive, it is little.
type look struct {
	tag       int64
	class     uint16
	code      uintptr // of a function
	variant   uint16
	signature uint8
	weight    int
	wide      bool // a string has two bytes for each character
	readable  bool // its characters or elements lie in a row in the window
	writable  bool
	getter    bool // the value is the property's getter
}

// found is where a path has led.
type found struct {
	address uintptr
	value   rawValue
	look    look

	data  uintptr // of a readable value
	count uint32
}

// A finder follows paths.
type finder struct {
	*Compiler
	frame *qjs.TJSStackFrame
	found []found // by input
}

func (f *finder) owner(input int) rawValue {
	if input == rootOwner {
		return f.frame.Fcur_func
	}
	return f.found[input].value
}

// find gives no address if the path leads to nothing that can be read without running code.
func (f *finder) find(p path) (at found) {
	owner, offset := f.owner(p.owner), uintptr(p.index)*valueSize
	switch p.step {
	case toArgument:
		at.address, at.look.writable = f.frame.Farg_buf+offset, true
	case toLocal:
		at.address, at.look.writable = f.frame.Fvar_buf+offset, true
	case toOuter:
		references := layout.View[uintptr](layout.Payload[layout.Closure](layout.AddressOf(owner)).References, p.index+1)
		reference := layout.At[qjs.TJSVarRef](references[p.index])
		at.address, at.look.writable = reference.Fpvalue, reference.Fis_const == 0
	case toConstant:
		at.address = bytecodeOf(owner).Fcpool + offset
	case toProperty:
		at = f.findProperty(owner, qjs.TJSAtom(p.index))
	case toAtom:
		const typeShift = 30
		text := layout.View[uintptr](f.runtime().Fatom_array, p.index+1)[p.index]
		if layout.At[qjs.TJSString](text).F__ccgo4>>typeShift == qjs.EJS_ATOM_TYPE_STRING {
			at.address, at.value = text, layout.RawOf(qjs.EJS_TAG_STRING, uint64(text))
		}
	}
	if at.address != 0 && p.step != toAtom && !at.look.getter {
		at.value = *layout.At[rawValue](at.address)
	}
	if at.address != 0 && primitiveType(at.value).kind == unreached {
		f.describe(&at)
	}
	return at
}

func (f *finder) findProperty(owner rawValue, name qjs.TJSAtom) (at found) {
	if isString(owner.Ftag) && name != qjs.EJS_ATOM_length {
		owner = layout.View[rawValue](f.context().Fclass_proto, qjs.EJS_CLASS_STRING+1)[qjs.EJS_CLASS_STRING]
	}
	if owner.Ftag != qjs.EJS_TAG_OBJECT {
		return at
	}
	for object := layout.AddressOf(owner); object != 0 && isOrdinary(layout.At[qjs.TJSObject](object).Fclass_id); {
		flags, slot := layout.Slot(object, name)
		if slot == nil {
			object = layout.At[qjs.TJSShape](layout.At[qjs.TJSObject](object).Fshape).Fproto
			continue
		}
		switch flags & (qjs.MJS_PROP_TMASK | qjs.MJS_PROP_LENGTH) {
		case qjs.MJS_PROP_NORMAL:
			at.address = uintptr(unsafe.Pointer(slot))
			at.look.writable = flags&qjs.MJS_PROP_WRITABLE != 0 && object == layout.AddressOf(owner)
		case qjs.MJS_PROP_GETSET:
			if getter := layout.AddressOf(*slot); getter != 0 {
				at.address, at.look.getter = uintptr(unsafe.Pointer(slot)), true
				at.value = layout.RawOf(qjs.EJS_TAG_OBJECT, uint64(getter))
			}
		}
		break
	}
	return at
}

func isString(tag int64) bool { return tag == qjs.EJS_TAG_STRING || tag == qjs.EJS_TAG_STRING_ROPE }

// isOrdinary reports whether the objects of a class keep their named properties in their shapes.
func isOrdinary(class uint16) bool {
	return class == qjs.EJS_CLASS_OBJECT || class == qjs.EJS_CLASS_STRING || typ{class: class}.isArray() ||
		class == qjs.EJS_CLASS_BYTECODE_FUNCTION || class == qjs.EJS_CLASS_C_FUNCTION
}

// describe fills in the look of a value that is not a primitive.
func (f *finder) describe(at *found) {
	l, address := &at.look, layout.AddressOf(at.value)
	l.tag, l.class, l.weight = at.value.Ftag, classOf(at.value), f.host.Weight(at.value)
	switch element := elementOf(l.class); {
	case isString(l.tag):
		if text := flatString(at.value); text != 0 {
			const wideBit = 1 << 31
			header := layout.At[qjs.TJSString](text).F__ccgo0
			l.tag, l.readable, l.wide = qjs.EJS_TAG_STRING, true, header&wideBit != 0
			at.data, at.count = text+unsafe.Sizeof(qjs.TJSString{}), header&^wideBit
		}
	case l.class == qjs.EJS_CLASS_BYTECODE_FUNCTION:
		l.code = layout.Payload[layout.Closure](address).Code
	case l.class == qjs.EJS_CLASS_C_FUNCTION:
		native := layout.Payload[layout.Native](address)
		l.code, l.variant, l.signature = native.Code, native.Variant, native.Signature
	case l.class == qjs.EJS_CLASS_ARRAY:
		elements := layout.Payload[layout.Elements](address)
		at.data, at.count, l.readable = elements.Values, elements.Count, true
	case element.load != 0:
		elements := layout.Payload[layout.Elements](address)
		at.data, at.count = elements.Values, elements.Count
		if l.readable = f.window.holds(at.data, at.data+uintptr(at.count)<<element.shift); !l.readable {
			l.class = qjs.EJS_CLASS_OBJECT // so that it is never joined with other arrays
		}
	}
}

// flatString gives 0 for a string that is still in pieces.
func flatString(value rawValue) uintptr {
	if value.Ftag == qjs.EJS_TAG_STRING_ROPE {
		rope := layout.At[qjs.TJSStringRope](layout.AddressOf(value))
		if rope.Fleft.Ftag != qjs.EJS_TAG_STRING || rope.Fright.Ftag != qjs.EJS_TAG_STRING ||
			layout.At[qjs.TJSString](layout.AddressOf(rope.Fright)).F__ccgo0<<1 != 0 {
			return 0
		}
		value = rope.Fleft
	}
	return layout.AddressOf(value)
}

// firstAt gives the first input that was found at an address, or the number of inputs.
func (f *finder) firstAt(address uintptr) int {
	for i := range f.found {
		if f.found[i].address == address {
			return i
		}
	}
	return len(f.found)
}

// findAll follows the path of each input, and reports whether they are all as compiled code expects.
func (f *finder) findAll(inputs []input) bool {
	for i := range inputs {
		in := &inputs[i]
		at := f.find(in.path)
		if at.address == 0 || at.look != in.look || f.firstAt(at.address) != in.same ||
			in.typ.isPrimitive() && join(in.typ, primitiveType(at.value)) != in.typ {
			return false
		}
		f.found = append(f.found, at)
	}
	return true
}

func bytecodeOf(function rawValue) *qjs.TJSFunctionBytecode {
	return layout.At[qjs.TJSFunctionBytecode](layout.Payload[layout.Closure](layout.AddressOf(function)).Code)
}
