package web

import (
	"encoding/json"
	"errors"
	"path"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

// asBundled is how a bundler reads a project for a browser.
var asBundled = source.Dialect{Default: source.CommonJS, Bundles: true, Condition: source.BrowserCondition, Settings: source.TSConfig}

// bundler finds the modules that a page does not name by URL: through its import map, or else in node_modules,
// as a development build would.
type bundler struct {
	loop *loop.Thread

	imports map[string]string
	modules map[string]engine.Value // of CommonJS, by path; nil until the page has needed a bundler
}

// addImportMap reads the text of an importmap script. What an earlier one has mapped stays.
func (b *bundler) addImportMap(text string) {
	var given struct{ Imports, Scopes json.RawMessage }
	var imports map[string]string
	if json.Unmarshal([]byte(text), &given) != nil || given.Imports != nil && json.Unmarshal(given.Imports, &imports) != nil || given.Scopes != nil {
		b.loop.NotModelled(model.NewFact("page.unmodelled.import-map"))
	}
	if b.imports == nil {
		b.imports = map[string]string{}
	}
	for name, url := range imports {
		key := b.normalized(name, b.loop.Input.Program.Project().Main)
		if _, known := b.imports[key]; !known {
			b.imports[key] = url
		}
	}
}

func isPath(specifier string) bool {
	return strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, ".")
}

// normalized makes the spellings of one path alike, given the file that has this one.
func (b *bundler) normalized(specifier, from string) string {
	if !isPath(specifier) {
		return specifier
	}
	base := path.Dir(from)
	if specifier[0] == '/' {
		base = b.loop.Input.Program.Project().Root
	}
	if strings.HasSuffix(specifier, "/") {
		return path.Join(base, specifier) + "/"
	}
	return path.Join(base, specifier)
}

// mapped gives the URL that the import map has for a specifier, by the longest key that fits.
func (b *bundler) mapped(specifier string) (url string, found bool) {
	for end := len(specifier); end > 0; end = strings.LastIndexByte(specifier[:end-1], '/') + 1 {
		if url, found = b.imports[specifier[:end]]; found {
			return url + specifier[end:], true
		}
	}
	return "", false
}

func (b *bundler) locate(request source.Request) (file string, found bool) {
	if url, mapped := b.mapped(b.normalized(request.Specifier, request.From)); mapped {
		if strings.Contains(url, ":") || strings.HasPrefix(url, "//") {
			b.loop.Hint(model.NewFact("page.advice.mapped-elsewhere", model.Text(request.Specifier)))
			b.loop.NotModelled(model.NewFact("browser.unmodelled.foreign-script"))
		}
		request.Specifier = fileOf(b.loop, url)
		file, err := b.loop.Imports.Loader().Resolve(request)
		return file, err == nil
	}
	inPackage := b.modules != nil && strings.Contains(request.From, "/node_modules/")
	if isPath(request.Specifier) && !inPackage && (path.Ext(request.Specifier) != "" || !b.loop.Input.Program.Project().Has("node_modules")) {
		return "", false
	}
	loader := b.loop.Imports.Loader()
	loader.Dialect = asBundled
	file, err := loader.Resolve(request)
	if errors.Is(err, source.ErrLeftOut) {
		b.loop.NotModelled(model.NewFact("page.unmodelled.left-out", model.Text(request.Specifier)))
	}
	if err == nil && b.modules == nil {
		b.start()
	}
	return file, err == nil
}

func (b *bundler) start() {
	l := b.loop
	b.modules = map[string]engine.Value{}
	l.Hint(model.NewFact("page.advice.bundled"))
	l.Scripts.Dialect, l.Imports.Importer.Require = asBundled, b.run
	process, env := l.VM.Object(), l.VM.Object()
	env.Define("NODE_ENV", l.VM.String("development"))
	process.Define("env", env)
	l.VM.Global().DefineHidden("process", process)
}

// run runs a unit that is required, once, and gives its exports.
func (b *bundler) run(unit *source.Unit) engine.Value {
	l := b.loop
	if unit.Format == source.Module {
		return l.Imports.RequireModule(unit)
	}
	module, known := b.modules[unit.Path]
	if known {
		return module.Get("exports")
	}
	module = l.VM.Object().Keep()
	b.modules[unit.Path] = module
	if unit.Format == source.JSON {
		module.Define("exports", l.Scripts.ParseJSON(unit))
		return module.Get("exports")
	}
	exports := l.VM.Object()
	module.Define("exports", exports)
	require := l.VM.Function("require", func(c engine.Call) engine.Value { return b.require(c.Arg(0).String(), unit) })
	l.VM.Call(l.VM.Run(l.Scripts.Compile(unit)), exports, exports, require, module)
	return module.Get("exports")
}

func (b *bundler) require(specifier string, from *source.Unit) engine.Value {
	loader := b.loop.Imports.Loader()
	file, err := loader.Resolve(source.Request{Specifier: specifier, From: from.Path})
	if errors.Is(err, source.ErrLeftOut) {
		return b.loop.VM.Object()
	} else if err != nil {
		b.loop.Imports.ThrowUnresolved(specifier, err)
	}
	unit, err := loader.Load(file)
	if err != nil {
		b.loop.Scripts.ThrowLoadError(b.loop.Scripts.StopIfBarred(err))
	}
	return b.run(unit)
}
