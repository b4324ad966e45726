package source

import "slices"

// Exports returns the names that an ES module may import from a CommonJS unit.
// As in Node, they are read from the text before it runs, so only the usual
// forms are seen.
func (l *Loader) Exports(u *Unit) (all []string) {
	units := []*Unit{u}
	for i := 0; i < len(units); i++ {
		names, reexports := units[i].exports()
		all = append(all, names...)
		for _, specifier := range reexports {
			file, err := l.Resolve(Request{Specifier: specifier, From: units[i].Path})
			if err != nil {
				continue
			}
			if other, err := l.Load(file); err == nil && !slices.Contains(units, other) {
				units = append(units, other)
			}
		}
	}
	return all
}

// exports returns the names that a unit sets, and the specifiers of modules whose names it passes on.
func (u *Unit) exports() (names, reexports []string) {
	ts := u.outline.tokens
	required := func(i int) {
		if specifier, ok := ts.specifierAt(i + 2); ok && ts.word(i) == "require" {
			reexports = append(reexports, specifier)
		}
	}
	for i := range ts.list {
		if text := ts.text(i); text == "__exportStar" || text == "__export" {
			required(i + 2)
		}
		if name, copied := ts.copiesKeys(i); copied {
			required(ts.initializerOf(name))
		}
		if ts.text(i) != "exports" || ts.at(i).kind == tokenProperty && ts.word(i-2) != "module" {
			continue
		}
		switch next := ts.word(i + 1); {
		case next == "." && ts.word(i+3) == "=", next == "[" && ts.at(i+2).kind == tokenString && ts.word(i+4) == "=":
			names = append(names, ts.unquoted(i+2))
		case next == "," && ts.at(i+2).kind == tokenString &&
			(ts.text(i-2) == "defineProperty" || ts.text(i-4) == "defineProperty"):
			names = append(names, ts.unquoted(i+2))
		case next == "=" && ts.word(i+2) == "{":
			reexports = nil
			// Node reads on only while each value is a plain name.
			for key, end := i+3, i+2; end == i+2 || ts.word(end) == ","; key = end + 1 {
				end = key + 1
				switch {
				case ts.word(key) == "...":
					required(key + 1)
					end = ts.chainEnd(key + 1)
				case ts.word(end) == ":" && ts.at(end+1).kind == tokenName:
					names, end = append(names, ts.unquoted(key)), end+2
				case ts.word(end) != ":" && ts.at(key).kind == tokenName:
					names = append(names, ts.text(key))
				}
			}
		case next == "=":
			reexports = nil
			required(i + 2)
		}
	}
	return names, reexports
}

// keysLoop is the start of the loop that copiesKeys recognises, with "" for a name.
var keysLoop = []string{"Object", ".", "keys", "(", "", ")", ".", "forEach", "(", "function", "(", "", ")", "{", "if", "("}

// copiesKeys recognises the loop that compilers write for `export *`, and gives the variable that it copies:
// Object.keys(name).forEach(function (key) { if (key === 'default' …
func (ts *tokens) copiesKeys(i int) (name string, found bool) {
	for offset, text := range keysLoop {
		if text != "" && ts.text(i+offset) != text {
			return "", false
		}
	}
	return ts.text(i + 4), ts.unquoted(i+18) == "default" && ts.enclosing(i) < 0
}

// initializerOf finds the value that a variable is declared with, inside Babel's wrapper if it has one.
func (ts *tokens) initializerOf(name string) int {
	for i := 0; i < len(ts.list); i = ts.after(i) {
		if declares(ts.word(i)) && ts.word(i+1) == name && ts.word(i+2) == "=" {
			if ts.word(i+3) == "_interopRequireWildcard" {
				return i + 5
			}
			return i + 3
		}
	}
	return len(ts.list)
}
