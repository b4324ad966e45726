package loop

import (
	"path"
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// wrapperModule lets a CommonJS or JSON unit be imported. It runs when its turn comes. It exports
// the wanted names as well as those that its text shows.
func (l *Loop) wrapperModule(unit *source.Unit, wanted ...string) *engine.Module {
	switch require := l.Importer.Require; {
	case require == nil:
		return l.exporting(nil, func() engine.Value { return l.ParseJSON(unit) })
	case unit.Format == source.JSON:
		return l.exporting(wanted, func() engine.Value { return require(unit) })
	default:
		return l.exporting(slices.Concat(l.Loader().Exports(unit), wanted, []string{wholeExports}), func() engine.Value { return require(unit) })
	}
}

// wholeExports is the name under which a module's exports pass whole between import and require.
const wholeExports = "module.exports"

// exporting makes a module whose default export is a value, and whose others are its properties.
func (l *Loop) exporting(names []string, value func() engine.Value) *engine.Module {
	return l.VM.SyntheticModule(append(names, "default"), func(name string) engine.Value {
		if name == "default" || name == wholeExports {
			return value()
		}
		return value().Get(name)
	})
}

// required is what require gives for an ES module that has run. If that has a default export, it
// is marked as transpilers mark theirs.
func (l *Loop) required(m *module) engine.Value {
	namespace := m.Namespace()
	if whole, has := namespace.Own(wholeExports); has {
		return whole.Value
	}
	_, hasDefault := namespace.Own("default")
	if _, isMarked := namespace.Own("__esModule"); isMarked || !hasDefault {
		return namespace
	}
	return m.MarkedNamespace()
}

// builtinModule exports what a built-in holds. Members that it makes on first use are left out,
// unless an import names them.
func (l *Loop) builtinModule(name string, exports engine.Value, wanted []string) *module {
	var names []string
	for _, key := range exports.OwnKeys() {
		if property, _ := exports.OwnKey(key); key.IsString() && property.Enumerable {
			names = append(names, key.String())
		}
	}
	key := moduleKey{query: strings.TrimPrefix(name, "node:")}
	for _, member := range wanted {
		if !slices.Contains(names, member) && !exports.Get(member).IsUndefined() {
			names, key.query = append(names, member), key.query+" "+member
		}
	}
	if m, known := l.modules[key]; known {
		return m
	}
	exports.Keep()
	return l.remember(key, l.exporting(names, func() engine.Value { return exports }))
}

func (l *Loop) fillMeta(meta engine.Value, unit *source.Unit, query string) {
	vm := l.VM
	if l.Importer.Builtin != nil {
		meta.Define("dirname", vm.String(path.Dir(unit.Path)))
		meta.Define("filename", vm.String(unit.Path))
		meta.Define("main", engine.Bool(unit.File == 0))
	}
	if l.Importer.FillMeta != nil {
		l.Importer.FillMeta(meta, unit)
	}
	meta.Define("resolve", vm.Function("resolve", func(c engine.Call) engine.Value {
		specifier := c.Arg(0).String()
		if strings.HasPrefix(specifier, ".") {
			return vm.String(source.FileURL(path.Join(path.Dir(unit.Path), specifier)))
		}
		m, err := l.findModule(unit, engine.Import{Specifier: specifier})
		if err != nil {
			l.ThrowLoadError(err)
		}
		if m.unit == nil {
			if specifier != "bun" && !strings.Contains(specifier, ":") {
				specifier = "node:" + specifier
			}
			return vm.String(specifier)
		}
		return vm.String(source.FileURL(m.unit.Path))
	}))
	meta.Define("url", vm.String(source.FileURL(unit.Path)+query))
}
