package engine

import (
	"cmp"
	"fmt"
	"strings"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/source"
)

// A failure is an error that the engine raised, with what is known of the operation.
type failure struct {
	vm      *VM
	message string // QuickJS's, with any quoted name replaced by %s
	name    string // that name
	frame   Frame
	builtin string // the built-in function that failed, or "" for an operator
	source.Context
}

// reword gives one of the engine's common errors the message that V8 gives it.
func (vm *VM) reword(problem Value, top Frame) {
	original := problem.Get("message").String()
	f := failure{vm: vm, message: original, frame: top}
	if first, last := strings.IndexByte(original, '\''), strings.LastIndexByte(original, '\''); first < last {
		f.message, f.name = original[:first]+"%s"+original[last+1:], original[first+1:last]
	}
	if top.Valid() && top.Code() == 0 {
		f.builtin = top.Function().FunctionName()
	} else if top.Valid() {
		if p := vm.placeOf(top.Instruction()); p.unit != nil {
			f.Context = p.unit.ContextAt(p.line, p.col)
		}
	}
	if compiling := problem.ownData(qjs.EJS_ATOM_lineNumber).IsNumber(); compiling && f.builtin != "parse" {
		return // source.Unit words these
	}
	if original == "stack overflow" || original == "string too long" {
		problem.SetPrototype(vm.borrow(vm.context().Fnative_error_proto[RangeError]))
	}
	message := fixedWording(original)
	if message == "" && f.builtin != "" {
		message = f.builtinWording()
	}
	if message = cmp.Or(message, f.operatorWording()); message != "" {
		problem.DefineHidden("message", vm.String(message))
	}
}

func fixedWording(message string) string {
	switch message {
	case "stack overflow":
		return "Maximum call stack size exceeded"
	case "string too long", "invalid string length":
		return "Invalid string length"
	case "invalid array length":
		return "Invalid array length"
	case "this is not initialized":
		return "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"
	case "circular reference":
		return "Converting circular structure to JSON"
	case "cannot convert bigint to number":
		return "Cannot mix BigInt and other types, use explicit conversions"
	case "BigInt division by zero":
		return "Division by zero"
	case "cannot convert symbol to string":
		return "Cannot convert a Symbol value to a string"
	case "cannot convert symbol to number":
		return "Cannot convert a Symbol value to a number"
	case "toPrimitive":
		return "Cannot convert object to primitive value"
	case "empty array":
		return "Reduce of empty array with no initial value"
	case "Date value is NaN":
		return "Invalid time value"
	case "expecting hex digit", "malformed UTF-8":
		return "URI malformed"
	case "radix must be between 2 and 36":
		return "toString() radix argument must be between 2 and 36"
	case "invalid value used as WeakMap key":
		return "Invalid value used as weak map key"
	case "cannot invoke a running generator":
		return "Generator is already running"
	case "promise self resolution":
		return "Chaining cycle detected for promise #<Promise>"
	case "invalid 'instanceof' right operand":
		return "Right-hand side of 'instanceof' is not callable"
	}
	return ""
}

func (f failure) operatorWording() string {
	const unknown = "(intermediate value)"
	subject := cmp.Or(f.Subject, unknown)
	switch f.message {
	case "not a function", "not a constructor":
		if f.IsNew {
			return f.Callee + " is not a constructor"
		}
		return cmp.Or(f.Callee, unknown) + " is " + f.message
	case "%s is not defined":
		return f.name + " is not defined"
	case "%s is read-only":
		if f.Key == "" && f.builtin == "" {
			return "Assignment to constant variable."
		}
		return "Cannot assign to read only property '" + f.name + "' of object '#<Object>'"
	case "object is not extensible":
		return f.withKey("Cannot add property %s, object is not extensible")
	case "no setter for property":
		return f.withKey("Cannot set property %s of #<Object> which has only a getter")
	case "could not delete property":
		return f.withKey("Cannot delete property '%s' of #<Object>")
	case "private class field %s does not exist":
		return "Cannot read private member " + f.name + " from an object whose class did not declare it"
	case "class constructors must be invoked with %s":
		return "Class constructor " + f.frame.Function().FunctionName() + " cannot be invoked without 'new'"
	case "parent class must be constructor":
		return "Class extends value " + f.valueOf(subject) + " is not a constructor or null"
	case "value is not iterable":
		return f.notIterable()
	case "cannot convert to object":
		if f.Key == "" {
			return "Cannot convert undefined or null to object"
		}
		return fmt.Sprintf("Cannot destructure property '%s' of '%s' as it is %s.",
			f.Key, cmp.Or(f.Subject, "undefined"), f.nullish(f.Subject))
	}
	if name, early := strings.CutSuffix(f.message, " is not initialized"); early {
		return "Cannot access '" + strings.Replace(name, "lexical variable", subject, 1) + "' before initialization"
	}
	if strings.HasSuffix(f.message, " is not a constructor") && f.IsNew {
		return f.Callee + " is not a constructor"
	}
	return f.propertyWording()
}

// propertyWording handles reading and setting a property of null or undefined.
func (f failure) propertyWording() string {
	words := strings.Fields(f.message)
	if len(words) < 5 || words[0] != "cannot" || words[2] != "property" {
		return ""
	}
	if f.name == "Symbol.iterator" || f.name == "Symbol.asyncIterator" {
		return f.notIterable()
	}
	message := fmt.Sprintf("Cannot %s properties of %s", words[1], words[len(words)-1])
	doing := map[string]string{"read": "reading", "set": "setting"}[words[1]]
	if key := cmp.Or(f.name, f.key()); key != "" {
		message += fmt.Sprintf(" (%s '%s')", doing, key)
	}
	return message
}

func (f failure) notIterable() string {
	switch {
	case f.builtin != "":
		return f.argument(0).typed() + " is not iterable (cannot read property Symbol(Symbol.iterator))"
	case strings.HasSuffix(f.Subject, "(...)"):
		return strings.TrimSuffix(f.Subject, "(...)") + " is not a function or its return value is not iterable"
	}
	return cmp.Or(f.Subject, "undefined") + " is not iterable"
}

func (f failure) builtinWording() string {
	first := f.argument(0)
	switch {
	case f.builtin == "parse" && first.class() != qjs.EJS_CLASS_PROXY && !first.IsSymbol():
		return jsonWording(first.String())
	case f.message == "not a function" && f.builtin == "Promise":
		return "Promise resolver " + first.brief() + " is not a function"
	case f.message == "not a function" && f.builtin == "sort":
		return "The comparison function must be either a function or undefined: " + first.brief()
	case f.message == "not a function" && !first.IsFunction():
		return first.typed() + " is not a function"
	case f.message == "must be called with new" && f.builtin == "Promise":
		return "Promise constructor cannot be invoked without 'new'"
	case f.message == "must be called with new":
		return "Constructor " + f.builtin + " requires 'new'"
	case f.message == "property is not configurable" && f.builtin == "defineProperty":
		return "Cannot redefine property: " + f.argument(1).brief()
	case f.message == "invalid repeat count":
		return "Invalid count value: " + first.brief()
	case f.message == "invalid number of digits" && f.builtin == "toFixed":
		return "toFixed() digits argument must be between 0 and 100"
	case f.message == "not a prototype":
		return "Object prototype may only be an Object or null: " + first.brief()
	case f.message == "invalid bigint literal":
		return "Cannot convert " + first.brief() + " to a BigInt"
	case f.message == "cannot convert to BigInt: not an integer":
		return "The number " + first.brief() + " cannot be converted to a BigInt because it is not an integer"
	}
	return ""
}

func (f failure) argument(i int) Value { return f.frame.argument(i) }

// argument gives an argument of a built-in's frame, or undefined.
func (f Frame) argument(i int) Value {
	return Call{vm: f.vm, args: view[rawValue](f.state().Farg_buf, int(f.state().Farg_count))}.Arg(i)
}

// key is the property that the operation named, or "" if that cannot be told.
func (f failure) key() string {
	if !f.KeyIsVar {
		return f.Key
	}
	if value, found := f.frame.lookUp(f.Key); found {
		return value.brief()
	}
	return ""
}

func (f failure) withKey(format string) string {
	if key := f.key(); key != "" {
		return fmt.Sprintf(format, key)
	}
	return ""
}

// valueOf describes the value of an expression that is just a variable, and returns any other as it is.
func (f failure) valueOf(expression string) string {
	if value, found := f.frame.lookUp(expression); found {
		return value.brief()
	}
	return expression
}

func (f failure) nullish(expression string) string {
	if f.valueOf(expression) == "null" {
		return "null"
	}
	return "undefined"
}

// brief describes a value as V8's messages do, running no JavaScript.
func (v Value) brief() string {
	switch {
	case v.IsObject():
		return "#<Object>"
	case v.IsSymbol():
		return "Symbol()"
	}
	return v.String()
}

// typed is brief, after the value's type.
func (v Value) typed() string {
	switch {
	case v.IsNull():
		return "object null"
	case v.IsNumber():
		return "number " + v.String()
	case v.IsBool():
		return "boolean " + v.String()
	case v.IsString():
		return `string "` + v.String() + `"`
	case v.IsObject():
		return "object"
	}
	return v.brief()
}

// lookUp finds a variable that the frame's code can see.
func (f Frame) lookUp(name string) (value Value, found bool) {
	if f.Valid() && f.Code() != 0 {
		for _, variable := range f.Variables() {
			if variable.Name == name {
				return variable.Value, true
			}
		}
	}
	return Undefined, false
}
