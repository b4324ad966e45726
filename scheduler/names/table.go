// Package names knows the globals, modules and members that each real runtime has, and makes those
// that evtui lacks stop the run by name instead of being undefined.
//
// testdata/recorder/names.mjs writes the tables in data/. They are searched in place and never parsed whole.
// The lines are sorted, and each describes one object:
//
//	TITLE [<PARENT] NAME,KIND[*][>TITLE][=JSON] ...
//
// KIND is a [Kind], in upper case if the member is enumerable, and * marks an accessor. > leads to the
// member's own line, which is HOLDER.NAME if no title follows. = gives the value of a constant. A name that
// starts with @ is a well-known symbol's.
package names

import (
	_ "embed"
	"iter"
	"sort"
	"strings"
	"sync"
	"unicode"
)

// Table lists the names of one real runtime.
type Table string

// The tables.
var (
	//go:embed data/node.txt
	Node26 Table
	//go:embed data/node24.txt
	Node24 Table
	//go:embed data/node10.txt
	Node10 Table
	//go:embed data/deno.txt
	Deno Table
	//go:embed data/bun.txt
	Bun Table
	//go:embed data/chromium.txt
	Chromium Table
	//go:embed data/firefox.txt
	Firefox Table
)

// The titles of the global object and of the lines that are only lists.
const (
	Globals = "globalThis"
	Modules = "modules" // by specifier, without any "node:" that can be left out
	Classes = "classes" // prototypes, by the name of their class, and in that order
	Tags    = "tags"    // the constructors of HTML elements, by tag
	Styles  = "styles"  // the properties of an element's style
	worker  = "worker"  // the global object of a browser's Worker
)

// workerTables keeps what InWorker has made, as each is large.
var workerTables sync.Map

// InWorker gives a browser's names as a Worker has them.
func (t Table) InWorker() Table {
	if made, known := workerTables.Load(t); known {
		return made.(Table)
	}
	before, rest, _ := strings.Cut(string(t), "\n"+Globals+" ")
	_, after, _ := strings.Cut(rest, "\n")
	made := Table(before + "\n" + Globals + t.Object(worker).members + "\n" + after)
	workerTables.Store(t, made)
	return made
}

// Kind is the type of a member's value.
type Kind byte

// The kinds. Only a function or an object can be stood in for.
const (
	KindFunction Kind = 'f'
	KindObject   Kind = 'o'
	KindString   Kind = 's'
	KindNumber   Kind = 'n'
	KindBoolean  Kind = 'b'
	KindBigInt   Kind = 'i'
	KindSymbol   Kind = 'y'
	KindNullable Kind = 'z' // null, or an object that depends on the instance
	KindUnknown  Kind = 'u'
)

// Object is one object of a real runtime. The zero Object has no members.
type Object struct {
	Title   string
	table   Table
	parent  string
	members string // each follows a space
}

// Member is a property of a real object.
type Member struct {
	Name                 string
	Kind                 Kind
	Enumerable, Accessor bool
	Constant             string // as JSON, or ""

	holder, link string
	linked       bool
	table        Table
}

// Object finds an object by its title, such as "node:fs" or "Element.prototype".
func (t Table) Object(title string) Object {
	text := string(t)
	// Long lines are common, so this looks at the line after each offset, which is the quicker to find.
	after := func(offset int) string {
		if offset == 0 {
			return text
		}
		return text[offset+strings.IndexByte(text[offset-1:], '\n'):]
	}
	key := title + " "
	line := after(sort.Search(len(text), func(offset int) bool {
		rest := after(offset)
		return rest == "" || rest[:min(len(title), len(rest))] >= title
	}))
	line, _, _ = strings.Cut(line, "\n")
	if line != title && !strings.HasPrefix(line, key) {
		return Object{}
	}
	o := Object{Title: title, table: t, members: line[len(title):]}
	if rest, inherits := strings.CutPrefix(o.members, " <"); inherits {
		o.parent, _, _ = strings.Cut(rest, " ")
		o.members = rest[len(o.parent):]
	}
	return o
}

// Module finds a built-in module by a specifier such as "fs", "node:fs" or "bun:test".
func (t Table) Module(specifier string) (Member, bool) {
	modules := t.Object(Modules)
	if module, found := modules.Own(specifier); found {
		return module, true
	}
	return modules.Own(strings.TrimPrefix(specifier, "node:"))
}

// Has reports whether the runtime has a global, a module such as node:fs, or a member of either such as fs.rm.
func (t Table) Has(api string) bool {
	if strings.Contains(api, ":") {
		_, found := t.Module(api)
		return found
	}
	first, rest, dotted := strings.Cut(api, ".")
	global, isGlobal := t.Object(Globals).Find(first)
	if !dotted {
		return isGlobal
	}
	module, _ := t.Module(first)
	return global.leadsTo(rest) || module.leadsTo(rest)
}

func (m Member) leadsTo(path string) (found bool) {
	for name := range strings.SplitSeq(path, ".") {
		if m, found = m.Object().Find(name); !found {
			break
		}
	}
	return found
}

// Exists reports whether the object is in the table.
func (o Object) Exists() bool { return o.Title != "" }

// IsPrototype reports whether the object's members are those of a class's instances.
func (o Object) IsPrototype() bool {
	return strings.HasSuffix(strings.TrimRight(o.Title, "_"), ".prototype")
}

// Parent is what the object inherits from. It does not exist if that is Object's or Function's prototype.
func (o Object) Parent() Object {
	if o.parent == "" {
		return Object{}
	}
	return o.table.Object(o.parent)
}

// Chain yields the object and then its parents.
func (o Object) Chain() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for link := o; link.Exists() && yield(link); {
			link = link.Parent()
		}
	}
}

// Members yields the object's own members.
func (o Object) Members() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for field := range strings.FieldsSeq(o.members) {
			if !yield(o.parse(field)) {
				return
			}
		}
	}
}

// Own finds one of the object's own members.
func (o Object) Own(name string) (Member, bool) {
	at := strings.Index(o.members, " "+name+",")
	if at < 0 || strings.ContainsAny(name, " ,") {
		return Member{}, false
	}
	field, _, _ := strings.Cut(o.members[at+1:], " ")
	return o.parse(field), true
}

// ownInOrder is a quicker Own for an object whose members are sorted.
func (o Object) ownInOrder(name string) (Member, bool) {
	fieldAt := func(offset int) string {
		field, _, _ := strings.Cut(o.members[strings.LastIndexByte(o.members[:offset+1], ' ')+1:], " ")
		return field
	}
	at, found := sort.Find(len(o.members), func(offset int) int {
		other, _, _ := strings.Cut(fieldAt(offset), ",")
		return strings.Compare(name, other)
	})
	if !found {
		return Member{}, false
	}
	return o.parse(fieldAt(at)), true
}

// Find finds a member that the object has or inherits.
func (o Object) Find(name string) (Member, bool) {
	for link := range o.Chain() {
		if member, found := link.Own(name); found {
			return member, true
		}
	}
	return Member{}, false
}

func (o Object) parse(field string) Member {
	name, spelled, _ := strings.Cut(field, ",")
	letter := rune(spelled[0])
	m := Member{Name: name, Kind: Kind(unicode.ToLower(letter)), Enumerable: unicode.IsUpper(letter), holder: o.Title, table: o.table}
	switch rest := spelled[1:]; {
	case rest == "*":
		m.Accessor = true
	case strings.HasPrefix(rest, ">"):
		m.link, m.linked = rest[1:], true
	case strings.HasPrefix(rest, "="):
		m.Constant = rest[1:]
	}
	return m
}

// Object is the member's value, if the table lists its members.
func (m Member) Object() Object {
	switch {
	case !m.linked:
		return Object{}
	case m.link != "":
		return m.table.Object(m.link)
	case m.holder == Globals:
		return m.table.Object(m.Name)
	case m.holder == Classes:
		return m.table.Object(m.Name + ".prototype")
	}
	return m.table.Object(m.holder + "." + m.Name)
}

// API is the member as a message names it, such as fs.promises.watch or Element.animate.
func (m Member) API() string {
	if m.holder == Globals || m.holder == Modules || m.holder == "" {
		return m.Name
	}
	holder := strings.TrimPrefix(strings.TrimPrefix(m.holder, "node:"), "commonjs.")
	holder = strings.TrimSuffix(strings.TrimRight(strings.ReplaceAll(holder, "/", "."), "_"), ".prototype")
	if symbol, isSymbol := strings.CutPrefix(m.Name, "@"); isSymbol {
		return holder + "[Symbol." + symbol + "]"
	}
	return holder + "." + m.Name
}
