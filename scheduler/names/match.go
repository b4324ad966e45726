package names

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
)

// Matcher gives one run's objects the members that their real counterparts have.
type Matcher struct {
	Table Table
	// Supply, unless it is nil, may define a missing member on its holder, and reports whether it did.
	Supply func(holder engine.Value, member Member) bool
	// OnMatch, unless it is nil, hears of each object before it is matched.
	OnMatch func(object engine.Value, real Object)

	vm       *engine.VM
	refuse   func(api string)
	matched  map[engine.Value][]string // the titles of each object's counterparts
	gaps     map[engine.Value]bool     // the accessors that stand for missing members
	standIns map[string]engine.Value   // by title
	classes  Object
}

// NewMatcher makes a matcher for a run. refuse stops the run, and does not return.
func NewMatcher(vm *engine.VM, table Table, refuse func(api string)) *Matcher {
	return &Matcher{
		Table: table, vm: vm, refuse: refuse,
		matched: map[engine.Value][]string{}, gaps: map[engine.Value]bool{}, standIns: map[string]engine.Value{},
	}
}

// Match fills the gaps in an object, and in the objects that it holds or later makes on first use.
// It passes over a proxy and what inherits from one, whose members cannot be known.
func (m *Matcher) Match(object engine.Value, real Object) {
	if !object.IsObject() || !real.Exists() || slices.Contains(m.matched[object], real.Title) {
		return
	}
	for link := range object.Chain() {
		if link.Kind() == engine.KindProxy {
			return
		}
	}
	m.matched[object.Keep()] = append(m.matched[object], real.Title)
	if object.HasResolver() {
		m.MatchOnUse(object, real)
		return
	}
	if m.OnMatch != nil {
		m.OnMatch(object, real)
	}
	for link := range real.Chain() {
		if link.Title != real.Title && m.matchAncestor(object, link) {
			return
		}
		for member := range link.Members() {
			if member.Name != "prototype" || link.Title == real.Title {
				m.matchMember(object, member, link.IsPrototype())
			}
		}
	}
}

// MatchLanguage matches those of the language's own objects that lack a member which some code spells. To match
// them always would slow every start.
func (m *Matcher) MatchLanguage(code string) {
	for _, gap := range [...]struct{ word, global string }{
		{"Iterator.", "Iterator"}, {"Atomics.wake", "Atomics"}, {"Symbol.metadata", "Symbol"}, {"toTemporalInstant", "Date"},
	} {
		if strings.Contains(code, gap.word) {
			m.Match(m.vm.Global().Get(gap.global), m.Table.Object(gap.global))
		}
	}
}

// MatchClass matches a constructor and its prototype by the class's name, if only one real class has it.
func (m *Matcher) MatchClass(class engine.Value) {
	prototype, _ := class.Own("prototype")
	if real := m.classOf(prototype.Value); real.Exists() {
		m.Match(prototype.Value, real)
		m.Match(class, m.Table.Object(strings.TrimSuffix(real.Title, ".prototype")))
	}
}

// MatchExports matches the classes that a library file exports, which a program may reach only through instances.
func (m *Matcher) MatchExports(exports engine.Value) {
	delete(m.matched, exports) // the file may have added to a class that another made
	m.MatchClass(exports)
	for _, key := range exports.OwnKeys() {
		if property, _ := exports.OwnKey(key); property.Value.IsFunction() {
			m.MatchClass(property.Value)
		}
	}
}

func (m *Matcher) classOf(prototype engine.Value) Object {
	constructor, _ := prototype.Own("constructor")
	name, _ := constructor.Value.Own("name")
	if !name.Value.IsString() {
		return Object{}
	}
	if !m.classes.Exists() {
		m.classes = m.Table.Object(Classes)
	}
	class, _ := m.classes.ownInOrder(name.Value.String())
	return class.Object()
}

// matchAncestor reports whether one of an object's prototypes stands for a real one, and matches it if so.
func (m *Matcher) matchAncestor(object engine.Value, real Object) bool {
	for ancestor := range object.Prototype().Chain() {
		if slices.Contains(m.matched[ancestor], real.Title) || m.classOf(ancestor).Title == real.Title {
			m.Match(ancestor, real)
			return true
		}
	}
	return false
}

func (m *Matcher) matchMember(object engine.Value, member Member, ofInstances bool) {
	key := m.keyOf(member)
	for holder := range object.Chain() {
		property, has := holder.OwnKey(key)
		switch {
		case !has || holder != object && m.gaps[property.Getter]:
			continue
		case holder != object && holder.IsFunction() && holder.Prototype().IsFunction() &&
			slices.Contains(m.matched[object], member.holder):
			continue // the parent's method of that name does something else
		case ofInstances || !member.linked || m.gaps[property.Getter]:
		case !property.Getter.IsFunction():
			m.Match(property.Value, member.Object())
		case holder == object:
			m.matchResult(object, key, property, member)
		}
		return
	}
	if member.Name != "prototype" {
		m.fill(object, member, ofInstances)
	}
}

func (m *Matcher) keyOf(member Member) engine.Value {
	if symbol, isSymbol := strings.CutPrefix(member.Name, "@"); isSymbol {
		return m.vm.Symbol(symbol)
	}
	return m.vm.String(member.Name)
}

// matchResult matches what a getter gives, when it is called.
func (m *Matcher) matchResult(object, key engine.Value, property engine.Property, member Member) {
	get := property.Getter.Keep()
	property.Getter = m.vm.Function("get", func(c engine.Call) engine.Value {
		value := m.vm.Call(get, c.This)
		m.Match(value, member.Object())
		return value
	})
	object.DefineProperty(key, property)
}

// MatchOnUse fills each gap only when it is looked up, through a link in the object's prototype chain. That
// suits an object that makes its own members so, and one that most programs have and few look into.
func (m *Matcher) MatchOnUse(object engine.Value, real Object) {
	behind := object.Resolve(func(string) (engine.Value, bool) { return engine.Undefined, false }).Keep()
	object.Resolve(func(name string) (engine.Value, bool) {
		member, found := real.Find(name)
		switch {
		case !found:
		case behind.Has(name):
			made, _ := object.Own(name)
			m.Match(made.Value, member.Object())
			return made.Value, !made.Value.IsUndefined()
		case member.hasStandIn() && real.Title == Globals:
			return m.StandIn(member), true
		default:
			m.fill(behind, member, false)
		}
		return engine.Undefined, false
	})
}
