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
func (im *Imports) wrapperModule(unit *source.Unit, wanted ...string) *engine.Module {
	switch require := im.Importer.Require; {
	case require == nil:
		return im.exporting(nil, func() engine.Value { return im.scripts.ParseJSON(unit) })
	case unit.Format == source.JSON:
		return im.exporting(wanted, func() engine.Value { return require(unit) })
	default:
		names := slices.Concat(im.Loader().Exports(unit), wanted, []string{wholeExports})
		return im.exporting(names, func() engine.Value { return require(unit) })
	}
}

// wholeExports is the name under which a module's exports pass whole between import and require.
const wholeExports = "module.exports"

// exporting makes a module whose default export is a value, and whose others are its properties.
func (im *Imports) exporting(names []string, value func() engine.Value) *engine.Module {
	return im.vm.SyntheticModule(append(names, "default"), func(name string) engine.Value {
		if name == "default" || name == wholeExports {
			return value()
		}
		return value().Get(name)
	})
}

// required is what require gives for an ES module that has run. If that has a default export, it
// is marked as transpilers mark theirs.
func (im *Imports) required(m *module) engine.Value {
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
func (im *Imports) builtinModule(name string, exports engine.Value, wanted []string) *module {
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
	if m, known := im.modules[key]; known {
		return m
	}
	exports.Keep()
	return im.remember(key, im.exporting(names, func() engine.Value { return exports }))
}

func (im *Imports) fillMeta(meta engine.Value, unit *source.Unit, query string) {
	vm := im.vm
	if im.Importer.Builtin != nil {
		meta.Define("dirname", vm.String(path.Dir(unit.Path)))
		meta.Define("filename", vm.String(unit.Path))
		meta.Define("main", engine.Bool(unit.File == 0))
	}
	if im.Importer.FillMeta != nil {
		im.Importer.FillMeta(meta, unit)
	}
	meta.Define("resolve", vm.Function("resolve", func(c engine.Call) engine.Value {
		specifier := c.Arg(0).String()
		if strings.HasPrefix(specifier, ".") {
			return vm.String(source.FileURL(path.Join(path.Dir(unit.Path), specifier)))
		}
		m, err := im.findModule(unit, engine.Import{Specifier: specifier})
		if err != nil {
			im.scripts.ThrowLoadError(err)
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
