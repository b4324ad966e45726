package source

import (
	"slices"
	"sync"

	"github.com/evtui/evtui/model"
)

// Format says how a unit is to be evaluated.
type Format uint8

const (
	Script   Format = iota // a classic script, whose declarations are globals
	CommonJS               // the body of a function that is given require, module and exports
	Module
	JSON
)

// A Dialect is what differs between runtimes in the way that they read a file.
type Dialect struct {
	// Default is the format of a file that nothing marks as a module. If it is
	// Module, a file that uses require or exports is still CommonJS, unless NeedsMark is set.
	Default Format
	// NeedsMark makes one of the user's files CommonJS only if its name or its package.json says so.
	NeedsMark bool
	// NeedsPrefix lets the user's files import a built-in module only with "node:".
	NeedsPrefix bool
	// OnlyErasesTypes refuses the TypeScript that has to be compiled, such as an enum, and keeps unused imports.
	OnlyErasesTypes bool
	// Bundles lets an import leave out a file's extension and its type, and take any name from CommonJS.
	Bundles bool
	// Settings are the project's files that it heeds.
	Settings SettingsFiles
	// Production compiles JSX without its checks, where the environment decides that.
	Production bool
	// Condition is the runtime's own key under a package's "exports".
	Condition string
	Quirks    Quirks
}

// A Unit is one script or module, ready to compile.
type Unit struct {
	File    model.FileID
	Name    string // for people
	Path    string // for the program: __filename
	Format  Format
	Library bool // from node_modules: it runs without probes
	Dialect Dialect
	Remark  model.Fact // for a person who steps through it, if there is any

	program    *Program
	written    lineIndex    // the text as the user wrote it
	origin     position     // where that text starts in its file
	translated *translation // nil unless that text has to be compiled, or was compiled from another
	outline    *outline     // of the JavaScript
	refusal    *model.SyntaxError
	rewritten  func() *rewrite // made on first use
}

type position struct{ line, col int }

type unitKey struct {
	path    string
	text    string // of an inline script, or of a file in memory
	origin  position
	format  Format
	dialect Dialect
}

// Main returns the main file. A fault in its text is a *model.SyntaxError.
func (p *Program) Main(d Dialect) (*Unit, error) {
	main := p.Project().Main
	return p.units.get(unitKey{path: main, dialect: d}, func() (*Unit, error) {
		if len(p.Text) > MaxSize {
			return nil, tooLarge(p.Name)
		}
		code, fence := unfence(p.Text)
		u := &Unit{Name: p.Name, Path: main, program: p, Dialect: d}
		return u.readFile(code, fence == "ts" || fence == "typescript")
	})
}

// Inline returns a script that starts at a line and column of the main file, which is a page.
func (p *Program) Inline(text string, line, col int, f Format, d Dialect) *Unit {
	origin := position{line, col}
	u, _ := p.units.get(unitKey{text: text, origin: origin, format: f, dialect: d}, func() (*Unit, error) {
		u := &Unit{Name: p.Name, Path: p.Project().Main, Format: f, program: p, Dialect: d, origin: origin}
		u.read(text, language{})
		return u, nil
	})
	return u
}

// Plain returns the unit's JavaScript with nothing inserted.
func (u *Unit) Plain() string { return u.outline.src }

// Probed returns the JavaScript to run. It has the same lines as Plain.
func (u *Unit) Probed() string { return u.rewritten().text }

// WithoutProbes returns a copy of the unit that runs with no steps inside it.
func (u *Unit) WithoutProbes() *Unit {
	plain := *u
	plain.rewritten = sync.OnceValue(func() *rewrite { return insert(u.Plain(), u.workarounds()) })
	return &plain
}

func (u *Unit) rewriteWithProbes() *rewrite {
	return insert(u.Plain(), append(u.probes(), u.workarounds()...))
}

func (u *Unit) workarounds() []insertion {
	list := u.outline.workarounds(u.Dialect.Quirks, u.Format)
	if u.translated != nil {
		list = append(list, u.translated.corrections...)
	}
	return list
}

// writtenMarks leaves out the statements that a compiler has added.
func (u *Unit) writtenMarks() []mark {
	if !u.HasHelpers() {
		return u.outline.marks
	}
	return slices.DeleteFunc(slices.Clone(u.outline.marks), func(m mark) bool { return u.isHelp(m.first) })
}

func (u *Unit) probes() []insertion {
	if u.Library {
		return nil
	}
	marks := u.writtenMarks()
	sites := make([]Site, len(marks))
	for i, m := range marks {
		sites[i] = Site{Kind: m.kind, Span: u.span(m.first, m.last)}
	}
	first := u.program.sites.add(sites...)
	insertions := make([]insertion, len(marks))
	for i, m := range marks {
		insertions[i] = u.outline.probe(m, int32(first+i))
	}
	return insertions
}

// span returns where the user wrote the JavaScript tokens first to last.
func (u *Unit) span(first, last int) model.Span {
	if u.translated != nil {
		return u.translated.span(first, last)
	}
	ts := u.outline.tokens
	from, to := u.position(int(ts.at(first).start)), u.position(int(ts.at(last).end))
	return model.Span{
		File: u.File, Line: int32(from.line), Col: int32(from.col), EndLine: int32(to.line), EndCol: int32(to.col),
	}
}

// writtenOffset returns where in the unit's own file is what is at an offset of Plain.
func (u *Unit) writtenOffset(offset int) int {
	if t := u.translated; t != nil && t.originals[0].file == u.File {
		from := t.origins[t.js.tokenAt(offset)]
		return int(from.in.at(from.token).start)
	}
	return offset
}

// position returns where an offset of the written text is in its file.
func (u *Unit) position(offset int) position {
	line, col := u.written.position(offset)
	if line == 1 {
		col += u.origin.col - 1
	}
	return position{line + u.origin.line - 1, col}
}

// plainOffset returns the offset in Plain of a line and column of Probed.
func (u *Unit) plainOffset(line, col int) int {
	r := u.rewritten()
	return r.original(r.lines.offset(line, col))
}

// Locate returns the place in the user's file of an operation that the engine
// puts at a line and column of Probed. As in V8, a call or a property is at its name.
func (u *Unit) Locate(line, col int) model.Span {
	ts := u.outline.tokens
	i := u.operationAt(line, col)
	switch word := ts.word(i); {
	case word == "." || word == "?.":
		i++
	case word == "(" && ts.at(i-1).endsValue && !ts.opensParameters(i):
		if callee := ts.chainStart(i - 1); ts.word(callee-1) == "new" && ts.find("(", ts.after(callee), i) == i {
			i = callee - 1
		} else if ts.at(i-1).kind != tokenClose {
			i--
		}
	}
	at := u.span(i, i)
	return model.Span{File: at.File, Line: at.Line, Col: at.Col}
}
