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
	vm       *VM
	original string // QuickJS's message
	message  string // the same, with any quoted name replaced by %s
	name     string // that name
	frame    Frame
	builtin  string // the built-in function that failed, or "" for an operator
	source.Context
}

// OwnWords ends the message of an error whose real wording evtui does not know.
const OwnWords = " (in evtui's words)"

// reword gives one of the engine's errors the message that the real runtime gives it.
func (vm *VM) reword(problem Value, top Frame) {
	original := problem.Get("message").String()
	f := failure{vm: vm, original: original, message: original, frame: top}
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
	if vm.errors.compiling || strings.HasPrefix(original, "Could not find export ") {
		return // source.Unit and the module loader word these
	}
	if original == "stack overflow" || original == "string too long" {
		problem.SetPrototype(vm.borrow(vm.context().Fnative_error_proto[RangeError]))
	}
	message := f.listedWording()
	if message == "" && f.builtin != "" {
		message = f.builtinWording()
	}
	if message == "" {
		message = f.operatorWording()
	}
	problem.DefineHidden("message", vm.String(cmp.Or(message, original+OwnWords)))
}

func (f failure) operatorWording() string {
	const unknown = "(intermediate value)"
	subject := cmp.Or(f.Subject, unknown)
	switch f.message {
	case "not a function", "not a constructor":
		return f.notCallable()
	case "%s is not defined":
		return f.name + " is not defined"
	case "%s is read-only":
		if op := f.op(); f.Key == "" && f.builtin == "" && f.name != "undefined" && op != qjs.EOP_put_field && op != qjs.EOP_put_array_el {
			return "Assignment to constant variable."
		}
		return "Cannot assign to read only property '" + f.name + "' of " + f.typedTarget()
	case "not an object":
		return f.onPrimitive()
	case "object is not extensible":
		return f.withKey("Cannot add property %s, object is not extensible")
	case "no setter for property":
		return f.withKey("Cannot set property %s of %s which has only a getter", f.briefTarget())
	case "could not delete property":
		return f.withKey("Cannot delete property '%s' of %s", f.briefTarget())
	case "proxy: cannot set property":
		return f.withKey("'set' on proxy: trap returned falsish for property '%s'")
	case "revoked proxy":
		if f.op() == qjs.EOP_get_field || f.op() == qjs.EOP_get_field2 {
			return "Cannot perform 'get' on a proxy that has been revoked"
		} else if f.op() == qjs.EOP_put_field {
			return "Cannot perform 'set' on a proxy that has been revoked"
		}
	case "private class field %s does not exist":
		if f.op() == qjs.EOP_put_private_field {
			return "Cannot write private member " + f.name + " to an object whose class did not declare it"
		}
		return "Cannot read private member " + f.name + " from an object whose class did not declare it"
	case "invalid %s operand":
		return f.notSearchable()
	case "invalid %s right operand":
		if right, known := f.operand(0); known && right.IsObject() {
			return "Right-hand side of 'instanceof' is not callable"
		} else if known {
			return "Right-hand side of 'instanceof' is not an object"
		}
	case "class constructors must be invoked with %s":
		return "Class constructor " + f.frame.Function().FunctionName() + " cannot be invoked without 'new'"
	case "parent class must be constructor":
		return "Class extends value " + f.valueOf(subject) + " is not a constructor or null"
	case "value is not iterable":
		return f.notIterable()
	case "cannot convert to object":
		return f.notDestructurable()
	}
	if name, early := strings.CutSuffix(f.message, " is not initialized"); early {
		return "Cannot access '" + strings.Replace(name, "lexical variable", subject, 1) + "' before initialization"
	}
	if f.builtin != "" && f.message == f.builtin+" is not a constructor" {
		return f.message
	}
	if strings.HasSuffix(f.message, " is not a constructor") && f.IsNew {
		return f.notCallable()
	}
	return f.propertyWording()
}

func (f failure) notCallable() string {
	switch {
	case f.Callee == "" || strings.HasPrefix(f.Callee, "for("):
		return ""
	case f.IsNew:
		return f.Callee + " is not a constructor"
	}
	return f.Callee + " is " + f.message
}

func (f failure) notDestructurable() string {
	if f.op() != qjs.EOP_to_object {
		return "Cannot convert undefined or null to object"
	}
	subject := f.Subject
	value, known := f.frame.lookUp(subject)
	if subject == "" {
		value, known = f.parameter()
		subject = value.typed()
	}
	if f.Key == "" || known && !value.IsNullish() || !known && f.Subject == "" {
		return "" // a pattern inside another, or in a loop's head
	}
	if subject == "null" {
		value = Null()
	} else if !known {
		value = Undefined // as a call or an await nearly always gives
	}
	return fmt.Sprintf("Cannot destructure property '%s' of '%s' as it is %s.", f.Key, subject, value.brief())
}

// notSearchable handles the in operator.
func (f failure) notSearchable() string {
	key, keyKnown := f.operand(1)
	if target, known := f.operand(0); known && keyKnown {
		return "Cannot use 'in' operator to search for '" + key.brief() + "' in " + target.brief()
	}
	return ""
}

// onPrimitive handles setting a property of a primitive, in strict code.
func (f failure) onPrimitive() string {
	target, known := f.target()
	switch {
	case !known || target.IsObject() || target.IsNullish() || f.op() != qjs.EOP_put_field && f.op() != qjs.EOP_put_array_el:
		return ""
	case target.IsString() && strings.Trim(f.key(), "0123456789") == "":
		return f.withKey("Cannot assign to read only property '%s' of %s", f.typedTarget())
	}
	return f.withKey("Cannot create property '%s' on %s", f.typedTarget())
}

func (f failure) briefTarget() string {
	if target, known := f.target(); known && target.class() != qjs.EJS_CLASS_PROXY {
		return target.brief()
	}
	return "an object" + OwnWords
}

func (f failure) typedTarget() string {
	if target, known := f.target(); known {
		return target.typeName() + " '" + target.brief() + "'"
	}
	return "an object" + OwnWords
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
		return message + fmt.Sprintf(" (%s '%s')", doing, key)
	}
	return message + OwnWords
}

func (f failure) notIterable() string {
	const noIterator = " is not iterable (cannot read property Symbol(Symbol.iterator))"
	parameter, isParameter := f.parameter()
	switch value, known := f.frame.lookUp(f.Subject); {
	case f.builtin == "fromEntries" && f.argument(0).IsUndefined():
		return "undefined is not iterable"
	case f.builtin != "":
		return f.argument(0).typed() + noIterator
	case isParameter && !known && (f.Subject == "function" || strings.HasPrefix(f.Subject, "[")):
		return parameter.typed() + noIterator
	case f.spreadsIntoCall() && known && value.IsNullish():
		return f.Subject + " is not iterable (cannot read property " + value.brief() + ")"
	case f.spreadsIntoCall() && known:
		return "Spread syntax requires ...iterable[Symbol.iterator] to be a function"
	case f.spreadsIntoCall(), strings.HasPrefix(f.Subject, "for("), f.Subject == "yield":
		return ""
	case strings.HasSuffix(f.Subject, "(...)"):
		return strings.TrimSuffix(f.Subject, "(...)") + " is not a function or its return value is not iterable"
	}
	return cmp.Or(f.Subject, "undefined") + " is not iterable"
}

func (f failure) withKey(format string, target ...string) string {
	if key := f.key(); key != "" {
		return strings.Replace(strings.Replace(format, "%s", key, 1), "%s", strings.Join(target, ""), 1)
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
