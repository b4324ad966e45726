package names

import (
	"encoding/json"

	"github.com/evtui/evtui/scheduler/engine"
)

// hasStandIn reports whether some value can stand for the member's. None can for a flag or a number, so
// to read one of those is to use it.
func (m Member) hasStandIn() bool {
	return m.Constant != "" || m.Kind == KindFunction && !m.Accessor || m.Kind == KindObject
}

// fill defines a member that evtui lacks. To evtui's own library it stays undefined, and can be assigned.
func (m *Matcher) fill(holder engine.Value, member Member, ofInstances bool) {
	if m.Supply != nil && m.Supply(holder, member) {
		return
	}
	var standIn engine.Value
	access := m.vm.Function(member.Name, func(c engine.Call) engine.Value {
		switch isWrite := c.Len() > 0; {
		case isWrite && member.Accessor && !m.vm.InLibrary():
			m.refuse(member.API())
		case isWrite && c.This.IsObject():
			c.This.DefineProperty(m.keyOf(member), engine.Property{Value: c.Arg(0), Enumerable: true})
		case isWrite || m.vm.InLibrary():
		case !member.hasStandIn():
			return m.typeSample(member)
		case standIn.IsUndefined():
			standIn = m.StandIn(member).Keep()
			return standIn
		default:
			return standIn
		}
		return engine.Undefined
	})
	m.gaps[access.Keep()] = true
	// What cannot be read is not listed, so that a module can still be copied.
	listed := member.Enumerable && !ofInstances && member.hasStandIn()
	holder.DefineProperty(m.keyOf(member), engine.Property{Getter: access, Setter: access, Enumerable: listed})
}

// typeSample gives typeof a value of the member's type, and stops the run for any other reader.
func (m *Matcher) typeSample(member Member) engine.Value {
	asksType, asksIfDefined := m.vm.TypeTest()
	if !asksIfDefined && (!asksType || member.Kind == KindUnknown) {
		m.refuse(member.API())
	}
	switch member.Kind {
	case KindString:
		return m.vm.String("")
	case KindNumber:
		return engine.Int(0)
	case KindBoolean:
		return engine.Bool(false)
	case KindSymbol:
		return m.vm.ToStringTag()
	case KindBigInt:
		return m.vm.Global().Method("BigInt", engine.Int(0))
	case KindFunction:
		return m.vm.Function(member.Name, nil)
	default:
		return engine.Null()
	}
}

// StandIn makes a constant's value, or a function or object that stops the run when it is used. Merely
// naming it is harmless, as programs import more than they use.
func (m *Matcher) StandIn(member Member) engine.Value {
	if member.Constant != "" {
		return m.constant(member)
	}
	real := member.Object()
	value, known := m.standIns[real.Title]
	switch {
	case known:
		return value
	case member.Kind == KindFunction:
		value, _ = m.vm.Class(member.Name, engine.Action(func(engine.Call) { m.refuse(member.API()) }))
	case real.Exists():
		value = m.vm.Object()
	default:
		return m.sealed(member.API())
	}
	if prototype, isClass := real.Own("prototype"); isClass {
		value.DefineKey(m.vm.Symbol("hasInstance"), m.vm.Function("hasInstance", func(c engine.Call) engine.Value {
			return engine.Bool(c.This == value && m.inherits(c.Arg(0), prototype.Object()))
		}))
	}
	if real.Exists() {
		m.standIns[real.Title] = value
		m.Match(value, real)
	}
	return value
}

// inherits reports whether a value's real counterpart inherits from a prototype.
func (m *Matcher) inherits(value engine.Value, prototype Object) bool {
	for object := range value.Chain() {
		for _, title := range m.matched[object] {
			for link := range m.Table.Object(title).Chain() {
				if link.Title == prototype.Title {
					return true
				}
			}
		}
	}
	return false
}

func (m *Matcher) constant(member Member) engine.Value {
	var value any
	_ = json.Unmarshal([]byte(member.Constant), &value) // the recorder wrote it
	switch value := value.(type) {
	case string:
		return m.vm.String(value)
	case float64:
		return engine.Number(value)
	case bool:
		return engine.Bool(value)
	}
	return engine.Null()
}

// sealed stands in for an object whose members the table does not list, such as an array.
func (m *Matcher) sealed(api string) engine.Value {
	traps := m.vm.Object()
	for _, trap := range []string{"get", "has", "set", "ownKeys"} {
		traps.DefineMethod(trap, func(c engine.Call) engine.Value {
			if key := c.Arg(1); !key.IsString() || key.String() != "then" && key.String() != "__esModule" {
				m.refuse(api)
			}
			return engine.Undefined
		})
	}
	return m.vm.Construct(m.vm.Global().Get("Proxy"), m.vm.Object(), traps)
}
