package source

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A manifest is what resolution needs from a package.json.
type manifest struct {
	Name, Type, Main string
	Exports, Imports target
	Browser          target // a main file, or a table of the files and packages that others stand in for

	dir string // "" if there is no such file
}

// A target is a value under "exports" or "imports": a path, a list of
// fallbacks, or an object, whose keys are tried in the order written.
type target struct {
	present bool // false for null
	path    string
	keys    []string
	values  []target
}

func (t *target) UnmarshalJSON(data []byte) (err error) {
	*t, err = readTarget(json.NewDecoder(bytes.NewReader(data)))
	return err
}

func readTarget(d *json.Decoder) (target, error) {
	first, err := d.Token()
	opener, nested := first.(json.Delim)
	if !nested {
		text, ok := first.(string)
		return target{present: ok, path: text}, err
	}
	t := target{present: true}
	for d.More() {
		if opener == '{' {
			key, _ := d.Token()
			t.keys = append(t.keys, fmt.Sprint(key))
		}
		value, err := readTarget(d)
		if err != nil {
			return t, err
		}
		t.values = append(t.values, value)
	}
	_, err = d.Token()
	return t, err
}

// packageAt reads dir's package.json. Fields that are malformed count as absent.
func (p *Program) packageAt(dir string) manifest {
	m, _ := p.manifests.get(dir, func() (m manifest, err error) {
		e, err := p.Project().lookUp(path.Join(dir, "package.json"))
		if err != nil {
			return m, err
		}
		text, err := p.sourceText(e)
		if err != nil {
			return m, err
		}
		m.dir = dir
		return m, json.Unmarshal([]byte(text), &m)
	})
	return m
}

// packageAround returns the manifest of the package that a file belongs to.
func (p *Program) packageAround(file string) manifest {
	for dir := range ancestors(path.Dir(file)) {
		if path.Base(dir) == "node_modules" {
			break
		}
		if m := p.packageAt(dir); m.dir != "" {
			return m
		}
	}
	return manifest{}
}

// exported returns the path, relative to the package, that it exports as subpath ("." or "./x").
func (m manifest) exported(subpath string, conditions []string) (string, bool) {
	table := m.Exports
	if len(table.keys) == 0 || !strings.HasPrefix(table.keys[0], ".") {
		table = target{keys: []string{"."}, values: []target{table}}
	}
	found, ok := table.match(subpath, conditions)
	return found, ok && strings.HasPrefix(found, "./") && !strings.Contains(found, "/../")
}

// match gives the path that a table has for a name.
func (t target) match(name string, conditions []string) (string, bool) {
	value, starred := t.lookUp(name)
	found, ok := value.choose(conditions)
	return strings.ReplaceAll(found, "*", starred), ok
}

// lookUp finds a name in a table whose keys may hold one *, and says what that stood for. The most specific key wins.
func (t target) lookUp(name string) (target, string) {
	if i := slices.Index(t.keys, name); i >= 0 {
		return t.values[i], ""
	}
	best, bestPrefix, starred := -1, -1, ""
	for i, key := range t.keys {
		prefix, suffix, isPattern := strings.Cut(key, "*")
		fits := isPattern && len(name) >= len(key) && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
		if fits && (len(prefix) > bestPrefix || len(prefix) == bestPrefix && len(key) > len(t.keys[best])) {
			best, bestPrefix, starred = i, len(prefix), name[len(prefix):len(name)-len(suffix)]
		}
	}
	if best < 0 {
		return target{}, ""
	}
	return t.values[best], starred
}

// choose follows the first condition that holds. A null under it forbids the name.
func (t target) choose(conditions []string) (string, bool) {
	for i, value := range t.values {
		conditional := t.keys != nil
		if conditional && t.keys[i] != "default" && !slices.Contains(conditions, t.keys[i]) {
			continue
		}
		if found, ok := value.choose(conditions); ok || conditional && !value.present {
			return found, ok
		}
	}
	return t.path, t.path != ""
}
