package source

import "slices"

// Usage is what a program's main file takes from its surroundings. Comments,
// strings, names that the file declares and tests like `typeof window` do not count.
type Usage struct {
	Globals  map[string]bool // "process", and with its first member, "process.nextTick"
	Assigned map[string]bool // the globals that it also gives a value
	Modules  []string        // what it requires or imports, as written
}

// Any reports whether the program uses one of the globals.
func (u Usage) Any(globals ...string) bool {
	return slices.ContainsFunc(globals, func(name string) bool { return u.Globals[name] })
}

// Uses tells which APIs the main file uses, so that a runtime can be chosen for it.
func (p *Program) Uses() Usage {
	code, _ := unfence(p.Text)
	return scanAs(hideShebang(code), hasJSX(p.Name)).usage()
}

func (ts *tokens) usage() Usage {
	usage := Usage{Globals: map[string]bool{}, Assigned: map[string]bool{}}
	own := ts.declaredNames()
	for i, t := range ts.list {
		if specifier, ok := ts.specifierAt(i); ok {
			usage.Modules = append(usage.Modules, specifier)
		}
		isGlobal := t.kind == tokenName && !own[ts.text(i)] && !ts.namesMember(i) ||
			t.kind == tokenProperty && ts.word(i-2) == "globalThis"
		if isGlobal {
			usage.Globals[ts.text(i)] = true
			if next := ts.word(i + 1); next == "=" || ts.word(i-2) == "for" && (next == "of" || next == "in") {
				usage.Assigned[ts.text(i)] = true
			}
			if ts.at(i+2).kind == tokenProperty {
				usage.Globals[ts.text(i)+"."+ts.text(i+2)] = true
			}
		}
	}
	return usage
}

// specifierAt returns the string at i if it names a module.
func (ts *tokens) specifierAt(i int) (string, bool) {
	if ts.at(i).kind != tokenString {
		return "", false
	}
	before := ts.word(i - 1)
	if before == "(" {
		before = ts.word(i - 2)
	}
	return ts.unquoted(i), before == "require" || before == "import" || before == "from"
}

// namesMember reports whether the name at i is an object's key or a method's name.
func (ts *tokens) namesMember(i int) bool {
	if ts.word(i+1) == ":" {
		return ts.word(i-1) != "?" && ts.word(i-1) != "case"
	}
	return ts.word(i+1) == "(" && ts.opensParameters(i+1)
}

func (ts *tokens) opensParameters(paren int) bool {
	next := ts.after(paren)
	return ts.word(next) == "=>" || ts.word(next) == "{" && ts.at(next-1).endsValue && ts.word(paren-1) != "switch"
}

// declaredNames returns the names that the text binds or tests for, in any scope.
func (ts *tokens) declaredNames() map[string]bool {
	names := map[string]bool{}
	patternEnd := 0
	for i, t := range ts.list {
		before := ts.word(i - 1)
		binds := declares(before) || before == "import"
		switch {
		case t.kind == tokenOpen && i >= patternEnd:
			if isParen := ts.word(i) == "("; isParen && ts.opensParameters(i) || !isParen && binds {
				patternEnd = ts.after(i)
			}
		case t.kind != tokenName:
		case binds, before == "function", before == "class", before == "interface", before == "enum",
			before == "type" && (ts.word(i+1) == "=" || ts.word(i+1) == "<"), before == "typeof" && ts.word(i+1) != ".", ts.word(i+1) == "=>",
			i < patternEnd && before != "=" && ts.word(i+1) != ":":
			names[ts.text(i)] = true
		}
	}
	return names
}
