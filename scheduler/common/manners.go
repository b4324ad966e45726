package common

import (
	"reflect"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
)

// Manners are where the runtimes' shared APIs differ. The zero value is what the web's standards say.
// The library's files read them as require('manners').
type Manners struct {
	CodesErrors              bool // a refused argument's error has a `code`
	CodesRecursion           bool // dispatching an event inside itself is a coded error, not a DOMException
	HearsLateListeners       bool // a listener added in a dispatch hears it, unless the last one added it
	ReportsRejectedListeners bool // a listener's rejected promise is an uncaught exception
	SkipsMuteListeners       bool // a listener object with no handleEvent is passed over without an error
	WarnsOfManyListeners     bool // too many listeners of one type cause a process warning
	StrictOptions            bool // options and delays of the wrong type are refused, and `once` is read first
	IgnoresStopOutsideTrees  bool // a target with no parent dispatches an event that is already stopped
	KeepsStopOutsideTrees    bool // such a target leaves a stopped event stopped
	InitKeepsFlags           bool // initEvent leaves an event cancelled or stopped
	InitKeepsTarget          bool // initEvent leaves an event's target
	PlainHandlers            bool // an on<type> handler keeps its place when cleared, and cannot cancel by its result
	SignalRemovesInTurn      bool // a signal takes a listener away in its turn among its own listeners
	SharesIsTrusted          bool // isTrusted is on the prototype, and not on each event
	KeepsAnyHandler          bool // an on<type> property holds a value that is not an object
	LooseEvents              bool // any listener, and any init but null, is accepted, and events have no initEvent
	NullIsNoQuery            bool // URLSearchParams takes null as empty, and not as text
	ChecksPairType           bool // a query pair that is not an object is a bad argument, and not a bad tuple
	LooseBodies              bool // a text body sets no content-type, and no method, status or header is held to fetch's rules
	NeedsDuplex              bool // a request whose body is a stream must say `duplex`
	DetachesBeforeChecking   bool // a buffer that is transferred twice is detached, and then refused
	CloneThrowsTypeErrors    bool // to clone a detached buffer or a port is a TypeError
	// Despite CodesErrors, a shared API's error has a code only for these subjects, or for all but those.
	CodedSubjects, UncodedSubjects []string
	// Uncloneable, if set, has the only interfaces that structuredClone refuses. Others become plain objects.
	Uncloneable []string
	// The messages of the reasons that an AbortSignal makes up, if they are not Node's.
	AbortMessage, TimeoutMessage string
	// UsedBodyMessage is for the second read of a body, if it is not Node's. It may name the CLASS and the METHOD.
	UsedBodyMessage string

	Streams *StreamManners
}

// Flags gives a struct of settings to JavaScript, with a small first letter on each name. Its fields are
// booleans, integers, such structs, strings and lists of strings. The last two are left out if they are empty.
func Flags(vm *engine.VM, settings any) engine.Value {
	object, fields := vm.Object(), reflect.ValueOf(settings)
	for i := range fields.NumField() {
		name, field := fields.Type().Field(i).Name, fields.Field(i)
		name = strings.ToLower(name[:1]) + name[1:]
		switch {
		case field.Kind() == reflect.Bool:
			object.Define(name, engine.Bool(field.Bool()))
		case field.CanInt():
			object.Define(name, engine.Int(int(field.Int())))
		case field.Kind() == reflect.Struct:
			object.Define(name, Flags(vm, field.Interface()))
		case field.IsZero(), field.Kind() == reflect.Pointer:
		case field.Kind() == reflect.String:
			object.Define(name, vm.String(field.String()))
		default:
			object.Define(name, vm.Strings(field.Interface().([]string)))
		}
	}
	return object
}
