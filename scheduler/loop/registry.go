package loop

import "github.com/evtui/evtui/scheduler/engine"

// Registry makes named values on first use.
type Registry struct {
	vm        *engine.VM
	makers    map[string]func() engine.Value
	fallbacks []engine.Resolver
	allows    func(name string) bool
}

// NewRegistry makes an empty registry, for an object's Resolve.
func (t *Thread) NewRegistry() *Registry { return &Registry{vm: t.VM} }

// Add supplies a value, replacing any that has the same name.
func (r *Registry) Add(name string, create func() engine.Value) {
	if r.makers == nil {
		r.makers = make(map[string]func() engine.Value, 32)
	}
	r.makers[name] = create
}

// Func supplies a function.
func (r *Registry) Func(name string, f engine.Func) {
	r.Add(name, func() engine.Value { return r.vm.Function(name, f) })
}

// Action supplies a function that returns undefined.
func (r *Registry) Action(name string, do func(engine.Call)) { r.Func(name, engine.Action(do)) }

// Remove takes away a name that was added.
func (r *Registry) Remove(name string) { delete(r.makers, name) }

// Only hides the names that fail a test.
func (r *Registry) Only(allows func(name string) bool) { r.allows = allows }

// Fallback supplies names that were not added. Earlier fallbacks are asked first.
func (r *Registry) Fallback(resolve engine.Resolver) { r.fallbacks = append(r.fallbacks, resolve) }

// Funcs is Fallback for functions. find gives nil for a name that it does not know.
func (r *Registry) Funcs(find func(name string) engine.Func) {
	r.Fallback(func(name string) (engine.Value, bool) {
		if f := find(name); f != nil {
			return r.vm.Function(name, f), true
		}
		return engine.Undefined, false
	})
}

// Resolve makes the value of a name.
func (r *Registry) Resolve(name string) (engine.Value, bool) {
	if r.allows != nil && !r.allows(name) {
		return engine.Undefined, false
	}
	if create, known := r.makers[name]; known {
		return create(), true
	}
	for _, resolve := range r.fallbacks {
		if value, known := resolve(name); known {
			return value, true
		}
	}
	return engine.Undefined, false
}
