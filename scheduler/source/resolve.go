package source

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
)

// A Request is one require or import.
type Request struct {
	Specifier string
	From      string // the Path of the unit that asks
	Import    bool   // by import, which guesses no extension and no index file
}

// A LoadError is a module that cannot be had, in Node's words.
type LoadError struct {
	Code        string // such as MODULE_NOT_FOUND
	Message     string
	Hint        model.Fact // one line of advice, if any
	IsTypeError bool
}

func (e *LoadError) Error() string { return e.Message }

// A Loader finds and prepares modules for one run, by Node's rules.
type Loader struct {
	Program *Program
	Dialect Dialect
	// Memory returns a file that the run holds in memory, which hides any on disk. It may be nil.
	Memory func(path string) (data []byte, ok bool)
}

// Resolve returns the path of the file that a request names. Built-in modules are the caller's affair.
func (l *Loader) Resolve(r Request) (string, error) {
	if file, ok := l.resolveAlias(r); ok {
		return file, nil
	}
	resolve := l.resolve
	if l.Dialect.Condition == BrowserCondition {
		resolve = l.resolveForBrowser
	}
	file, err := resolve(r)
	if refusal, ok := errors.AsType[*LoadError](err); ok {
		l.adviseOnAlias(r, refusal)
	}
	return file, err
}

// ErrLeftOut is for a module that a package does without in a browser. A bundler puts an empty one in its place.
var ErrLeftOut = errors.New("left out of a browser's build")

// resolveForBrowser follows the "browser" tables of the package that asks, and of the one that answers.
func (l *Loader) resolveForBrowser(r Request) (string, error) {
	standIn := func(m manifest, i int) (string, error) {
		if !m.Browser.values[i].present {
			return "", ErrLeftOut
		}
		return l.resolve(Request{Specifier: m.Browser.values[i].path, From: path.Join(m.dir, "package.json"), Import: r.Import})
	}
	asker := l.Program.packageAround(r.From)
	if i := slices.Index(asker.Browser.keys, r.Specifier); i >= 0 && !isPath(r.Specifier) {
		return standIn(asker, i)
	}
	file, err := l.resolve(r)
	if err != nil {
		return "", err
	}
	owner := l.Program.packageAround(file)
	for i, key := range owner.Browser.keys {
		if replaced, _ := l.guessFile(path.Join(owner.dir, key)); replaced == file {
			return standIn(owner, i)
		}
	}
	return file, nil
}

// resolveAlias follows the paths and the baseUrl of a tsconfig.json, if the dialect does.
func (l *Loader) resolveAlias(r Request) (string, bool) {
	if l.Dialect.Settings != TSConfig || isPath(r.Specifier) {
		return "", false
	}
	for _, alias := range l.Program.optionsFor(r.From, TSConfig).aliases(r.Specifier) {
		if file, err := l.resolvePath(r, "/", alias); err == nil {
			return file, true
		}
	}
	return "", false
}

// adviseOnAlias explains a name that only another runtime's settings define.
func (l *Loader) adviseOnAlias(r Request, refusal *LoadError) {
	other := Loader{Program: l.Program, Dialect: Dialect{Settings: TSConfig, Bundles: true}}
	if _, found := other.resolveAlias(r); found {
		refusal.Hint = model.NewFact("project.alias", model.Text(r.Specifier))
	} else if other.Dialect.Settings = DenoConfig; l.Dialect.Settings != DenoConfig && other.Remap(r.Specifier, r.From) != r.Specifier {
		refusal.Hint = model.NewFact("project.import-map", model.Text(r.Specifier))
	}
}

func (l *Loader) resolve(r Request) (string, error) {
	name := r.Specifier
	if isFileURL := strings.HasPrefix(name, "file:"); r.Import && (isFileURL || isPath(name)) {
		if u, err := url.Parse(name); err == nil {
			name = u.Path
		}
	}
	switch {
	case isPath(name):
		return l.resolvePath(r, path.Dir(r.From), name)
	case strings.HasPrefix(name, "#"):
		m := l.Program.packageAround(r.From)
		mapped, ok := m.Imports.match(name, l.conditions(r))
		if !ok {
			return "", &LoadError{
				Code: "ERR_PACKAGE_IMPORT_NOT_DEFINED", Message: fmt.Sprintf("Package import specifier %q is not defined imported from %s",

					name, r.From),
			}
		}
		if isPath(mapped) {
			return l.resolvePath(r, m.dir, mapped)
		}
		name = mapped
	}
	return l.resolvePackage(r, name)
}

// BrowserCondition is the Dialect.Condition that stands in place of Node's, and not beside it.
const BrowserCondition = "browser"

func (l *Loader) conditions(r Request) []string {
	if l.Dialect.Condition == BrowserCondition && r.Import {
		return []string{BrowserCondition, "import", "module"}
	} else if l.Dialect.Condition == BrowserCondition {
		return []string{BrowserCondition, "require"}
	}
	if r.Import {
		return []string{"node", "import", "module-sync", l.Dialect.Condition}
	}
	return []string{"node", "require", "module-sync", l.Dialect.Condition}
}

// FileURL returns the URL by which an ES module knows the file at a path.
func FileURL(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func isPath(s string) bool {
	return strings.HasPrefix(s+"/", "./") || strings.HasPrefix(s+"/", "../") || path.IsAbs(s)
}

func (l *Loader) resolvePath(r Request, dir, name string) (string, error) {
	full := path.Join(dir, name)
	if path.IsAbs(name) {
		full = path.Clean(name)
	}
	if l.Dialect.Bundles && !l.Program.isLibrary(full) && !strings.HasSuffix(name, "/") {
		if file, ok := l.guessSource(full); ok {
			return file, nil
		}
	}
	last := name[strings.LastIndexByte(name, '/')+1:]
	guessed, ok := l.guessFile(full)
	if !ok || last == "" || last == "." || last == ".." {
		guessed, ok = l.guessMain(full)
	}
	if !ok && l.Dialect.Bundles {
		guessed, ok = l.guessSource(full)
	}
	if !ok && l.Dialect.Bundles {
		guessed, ok = l.guessSource(full + "/index")
	}
	if !r.Import || l.Dialect.Bundles {
		if ok {
			return guessed, nil
		}
		return "", l.notFound(r, r.Specifier)
	}
	if file, exact := l.file(full); exact {
		return file, nil
	}
	err := l.notFound(r, full)
	if e, _ := l.Program.Project().lookUp(full); e.info != nil {
		err.Code = "ERR_UNSUPPORTED_DIR_IMPORT"
		err.Message = fmt.Sprintf("Directory import '%s' is not supported resolving ES modules imported from %s", full, r.From)
	}
	if !ok {
		guessed, ok = l.guessSource(full)
	}
	if !ok {
		guessed, ok = l.guessSource(full + "/index")
	}
	if ok {
		err.Hint = model.NewFact("missing.extension", model.Text(strings.TrimPrefix(guessed, path.Dir(full)+"/")))
	}
	return "", err
}

func (l *Loader) resolvePackage(r Request, specifier string) (string, error) {
	parts := strings.Split(specifier, "/")
	nameParts := 1
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		nameParts = 2
	}
	name := strings.Join(parts[:nameParts], "/")
	subpath := "." + specifier[len(name):]
	if own := l.Program.packageAround(r.From); own.Name == name && own.Exports.present {
		return l.resolveExport(r, own, subpath)
	}
	for dir := range ancestors(path.Dir(r.From)) {
		home := path.Join(dir, "node_modules", name)
		if m := l.Program.packageAt(home); m.Exports.present {
			return l.resolveExport(r, m, subpath)
		}
		request := r
		request.Import = r.Import && subpath != "."
		if file, err := l.resolvePath(request, path.Dir(home), "./"+path.Base(home)+subpath[1:]); err == nil {
			return file, nil
		}
	}
	err := l.notFound(r, r.Specifier)
	if r.Import {
		err.Message = fmt.Sprintf("Cannot find package '%s' imported from %s", name, r.From)
	}
	if l.Program.Path != "" {
		err.Hint = model.NewFact("missing.package", model.Text(name))
	}
	return "", err
}

func (l *Loader) resolveExport(r Request, m manifest, subpath string) (string, error) {
	exported, ok := m.exported(subpath, l.conditions(r))
	if !ok {
		message := fmt.Sprintf(`Package subpath '%s' is not defined by "exports" in %s/package.json`, subpath, m.dir)
		if subpath == "." {
			message = fmt.Sprintf(`No "exports" main defined in %s/package.json`, m.dir)
		}
		return "", &LoadError{Code: "ERR_PACKAGE_PATH_NOT_EXPORTED", Message: message}
	}
	full := path.Join(m.dir, exported)
	if file, ok := l.file(full); ok {
		return file, nil
	}
	return "", l.notFound(r, full)
}

func (l *Loader) notFound(r Request, name string) *LoadError {
	err := &LoadError{
		Code: "MODULE_NOT_FOUND", Message: fmt.Sprintf("Cannot find module '%s'\nRequire stack:\n- %s", name, r.From),
	}
	if r.Import {
		err = &LoadError{
			Code: "ERR_MODULE_NOT_FOUND", Message: fmt.Sprintf("Cannot find module '%s' imported from %s", name, r.From),
		}
	}
	if l.Program.Path == "" {
		err.Hint = model.NewFact("missing.folder")
	}
	return err
}

func (l *Loader) guessFile(name string) (string, bool) {
	return l.firstFile(name, "", ".js", ".json", ".node")
}

// guessSource tries every language, as a bundler does, and then the file that a name would be compiled from.
func (l *Loader) guessSource(name string) (string, bool) {
	if file, ok := l.firstFile(name, "", ".tsx", ".jsx", ".mts", ".ts", ".mjs", ".js", ".cts", ".cjs", ".json"); ok {
		return file, true
	}
	ext := path.Ext(name)
	sources := map[string][]string{".js": {".ts", ".tsx", ".mts"}, ".jsx": {".ts", ".tsx"}, ".mjs": {".mts"}}
	return l.firstFile(strings.TrimSuffix(name, ext), sources[ext]...)
}

func (l *Loader) guessMain(dir string) (string, bool) {
	m := l.Program.packageAt(dir)
	if l.Dialect.Condition == BrowserCondition {
		m.Main = cmp.Or(m.Browser.path, m.Main)
	}
	if main := m.Main; main != "" {
		if file, ok := l.firstFile(path.Join(dir, main), "", ".js", ".json", ".node", "/index.js", "/index.json"); ok {
			return file, true
		}
	}
	return l.firstFile(path.Join(dir, "index"), ".js", ".json", ".node")
}

func (l *Loader) firstFile(stem string, endings ...string) (string, bool) {
	for _, ending := range endings {
		if file, ok := l.file(stem + ending); ok {
			return file, true
		}
	}
	return "", false
}

// file returns the real path of a file that exists.
func (l *Loader) file(name string) (string, bool) {
	if _, ok := l.inMemory(name); ok {
		return name, true
	}
	e, err := l.Program.Project().lookUp(name)
	return e.real, err == nil && !e.info.IsDir()
}

func (l *Loader) inMemory(name string) ([]byte, bool) {
	if l.Memory == nil {
		return nil, false
	}
	return l.Memory(name)
}
