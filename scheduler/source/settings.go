package source

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// SettingsFiles says which files a runtime reads a project's settings from.
type SettingsFiles uint8

const (
	NoSettings SettingsFiles = iota
	TSConfig                 // tsconfig.json, with its paths. JSX is automatic unless that says otherwise.
	DenoConfig               // deno.json, with its import map, and else tsconfig.json's compilerOptions
)

// compilerOptions are those of a tsconfig.json that a runtime heeds.
type compilerOptions struct {
	JSX, JSXFactory, JSXFragmentFactory, JSXImportSource string
	ExperimentalDecorators, EmitDecoratorMetadata        bool
	BaseURL                                              string
	Paths                                                target

	pathsDir string // of the file that has Paths
}

// A settingsFile is a tsconfig.json, a deno.json or an import map. Fields that are malformed count as absent.
type settingsFile struct {
	CompilerOptions json.RawMessage
	Extends         target
	Imports         map[string]string
	Scopes          map[string]map[string]string
	ImportMap       string
	Workspace       target
	Name            string
	Exports         target

	dir string // "" if there is no such file
}

// settingsIn reads the first of some files that is in a folder.
func (p *Program) settingsIn(dir string, names ...string) (s settingsFile) {
	for _, name := range names {
		file := path.Join(dir, name)
		s, _ = p.settings.get(file, func() (s settingsFile, err error) {
			e, err := p.Project().lookUp(file)
			if err != nil {
				return s, err
			}
			text, err := p.sourceText(e)
			if err != nil {
				return s, err
			}
			s.dir = path.Dir(file)
			return s, json.Unmarshal(strictJSON(text), &s)
		})
		if s.dir != "" {
			break
		}
	}
	return s
}

var (
	denoConfigs = []string{"deno.json", "deno.jsonc"}
	tsConfigs   = []string{"tsconfig.json", "jsconfig.json"}
)

// strictJSON takes out comments and trailing commas.
func strictJSON(text string) (strict []byte) {
	ts := scan(text)
	for i := range ts.list {
		if ts.word(i) != "," || ts.at(i+1).kind != tokenClose {
			strict = append(strict, ts.text(i)...)
		}
	}
	return strict
}

// optionsFor gives the settings that are nearest to a file.
func (p *Program) optionsFor(file string, kind SettingsFiles) (options compilerOptions) {
	if kind == NoSettings || p.isLibrary(file) {
		return options
	}
	for dir := range ancestors(path.Dir(file)) {
		var s settingsFile
		if kind == DenoConfig {
			s = p.settingsIn(dir, denoConfigs...)
		}
		if s.CompilerOptions == nil && (kind == TSConfig || s.dir != "" || p.packageAt(dir).dir != "") {
			s = p.settingsIn(dir, tsConfigs...)
		}
		if s.CompilerOptions != nil || kind == TSConfig && s.dir != "" || s.Extends.present {
			const mostFiles = 16 // which ends a cycle
			p.apply(s, kind, &options, new(mostFiles))
			break
		}
	}
	return options
}

// apply lays a file's options over those of the files that it extends. Only Deno looks for those in packages.
func (p *Program) apply(s settingsFile, kind SettingsFiles, options *compilerOptions, filesLeft *int) {
	for _, base := range s.Extends.strings() {
		if *filesLeft--; *filesLeft > 0 && (isPath(base) || kind == DenoConfig) {
			p.apply(p.extended(s.dir, base), kind, options, filesLeft)
		}
	}
	var own compilerOptions
	_ = json.Unmarshal(s.CompilerOptions, &own)
	_ = json.Unmarshal(s.CompilerOptions, options)
	if own.BaseURL != "" {
		options.BaseURL = path.Join(s.dir, own.BaseURL)
	}
	if own.Paths.present {
		options.pathsDir = s.dir
	}
}

func (p *Program) extended(dir, name string) settingsFile {
	if isPath(name) {
		return p.settingsIn(dir, strings.TrimSuffix(name, ".json")+".json")
	}
	for dir := range ancestors(dir) {
		if s := p.settingsIn(dir+"/node_modules", strings.TrimSuffix(name, ".json")+".json", name+"/tsconfig.json"); s.dir != "" {
			return s
		}
	}
	return settingsFile{}
}

// strings gives a value that is a string or a list of them.
func (t target) strings() (all []string) {
	for _, value := range append([]target{t}, t.values...) {
		if value.path != "" {
			all = append(all, value.path)
		}
	}
	return all
}

// aliases gives the paths that a name may stand for, in the order to try them.
func (o compilerOptions) aliases(name string) (files []string) {
	choices, starred := o.Paths.lookUp(name)
	for _, choice := range choices.strings() {
		files = append(files, path.Join(cmp.Or(o.BaseURL, o.pathsDir), strings.Replace(choice, "*", starred, 1)))
	}
	if o.BaseURL != "" {
		files = append(files, path.Join(o.BaseURL, name))
	}
	return files
}

// Remap gives what the project's import map makes of a specifier. An npm: package that is installed loses its scheme.
func (l *Loader) Remap(specifier, from string) string {
	if l.Dialect.Settings != DenoConfig || l.Program.isLibrary(from) || isPath(specifier) || strings.HasPrefix(specifier, "node:") {
		return specifier
	}
	for dir := range ancestors(path.Dir(from)) {
		if mapped, ok := l.Program.remap(l.Program.settingsIn(dir, denoConfigs...), specifier, from); ok {
			specifier = mapped
			break
		}
	}
	if name, isNPM := strings.CutPrefix(specifier, "npm:"); isNPM && len(name) > 1 {
		if name = strings.TrimPrefix(name, "/"); strings.Contains(name[1:], "@") {
			at := strings.IndexByte(name[1:], '@') + 1
			_, subpath, _ := strings.Cut(name[at:], "/")
			name = path.Join(name[:at], subpath)
		}
		if file, err := l.resolvePackage(Request{Specifier: name, From: from, Import: true}, name); err == nil {
			return file
		}
	}
	return specifier
}

// remap tries a deno.json's scopes, the narrowest first, then its imports, and then the members of its workspace.
func (p *Program) remap(s settingsFile, specifier, from string) (string, bool) {
	table := s
	if s.ImportMap != "" && s.Imports == nil {
		table = p.settingsIn(s.dir, s.ImportMap)
	}
	var scopes []string
	for scope := range table.Scopes {
		if _, inside := within(path.Join(table.dir, scope), from); inside {
			scopes = append(scopes, scope)
		}
	}
	slices.SortFunc(scopes, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, scope := range scopes {
		if mapped, ok := mapImport(table.Scopes[scope], table.dir, specifier); ok {
			return mapped, true
		}
	}
	if mapped, ok := mapImport(table.Imports, table.dir, specifier); ok {
		return mapped, true
	}
	for _, folder := range s.Workspace.strings() {
		member := p.settingsIn(path.Join(s.dir, folder), denoConfigs...)
		if subpath, inside := strings.CutPrefix(specifier, member.Name); inside && member.Name != "" {
			if file, ok := (manifest{Exports: member.Exports}).exported("."+subpath, nil); ok {
				return path.Join(member.dir, file), true
			}
		}
	}
	return "", false
}

// mapImport takes the longest key that is the specifier or a folder of it. The entry for a package covers its files.
func mapImport(imports map[string]string, dir, specifier string) (string, bool) {
	for end := len(specifier); end > 0; end-- {
		key, rest := specifier[:end], specifier[end:]
		value, found := imports[key]
		switch {
		case !found:
		case isPath(value) && (rest == "" || strings.HasSuffix(key, "/")):
			return path.Join(dir, value, rest), true
		case !isPath(value) && (rest == "" || strings.HasSuffix(key, "/") || rest[0] == '/'):
			return value + rest, true
		}
	}
	return "", false
}
