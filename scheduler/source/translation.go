package source

import (
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/evtui/evtui/model"
)

// A translation ties JavaScript to the files that it was compiled from, by evtui or by the project's build.
type translation struct {
	js        *tokens
	originals []*original
	origins   []origin // for each token of js
	hasHelp   bool     // some of js is the compiler's own

	corrections []insertion // where evtui's compiler differs from the runtime's
}

// An original is a file as a person wrote it.
type original struct {
	*tokens
	path, whole  string // whole is its text with any #! line
	file         model.FileID
	lines, units lineIndex // by runes, and as a map counts
	names        map[string]bool
}

func newOriginal(file string, ts *tokens) *original {
	o := &original{tokens: ts, path: file, lines: indexLines(ts.src), units: indexUTF16(ts.src), names: map[string]bool{}}
	for i, t := range ts.list {
		if t.kind == tokenName {
			o.names[ts.text(i)] = true
		}
	}
	return o
}

// An origin is the written token behind one of the JavaScript's.
type origin struct {
	in     *original
	token  int
	isHelp bool // it is the compiler's own, and has the place of the last token that was written
}

// indexUTF16 indexes text as a source map counts: in UTF-16 units, with two more line breaks.
func indexUTF16(text string) lineIndex {
	widened := []byte(text)
	for i, r := range text {
		if utf16.RuneLen(r) == 2 {
			copy(widened[i:], "éé")
		} else if r == '\u2028' || r == '\u2029' {
			copy(widened[i:], "  \n")
		}
	}
	return indexLines(string(widened))
}

// follow finds the origin of each token, and counts those that the map puts in the middle of a word or past a line's end.
// open gives one of the map's sources, or nil for one whose code is not to be stepped through.
func (t *translation) follow(m *Map, open func(source string) *original) (misplaced int) {
	t.origins = make([]origin, len(t.js.list))
	lines, latest, ownLine, isOwn := indexUTF16(t.js.src), origin{}, 0, false
	for i, tok := range t.js.list {
		line, col := lines.position(int(tok.start))
		if line != ownLine {
			ownLine, isOwn = line, m.isOwn(line)
		}
		latest.isHelp = true
		if at := m.at(line, col); at.line > 0 && !isOwn {
			if in := open(at.source); in != nil {
				offset := in.units.offset(at.line, at.col)
				latest = origin{in: in, token: in.tokenAt(offset)}
				found := in.at(latest.token)
				if _, col := in.units.position(offset); col != at.col || found.kind <= tokenProperty && int(found.start) < offset {
					misplaced++
				}
			}
		}
		t.origins[i] = latest
		t.hasHelp = t.hasHelp || latest.isHelp && tok.kind != tokenEnd
	}
	for i := 0; i < len(t.origins) && t.origins[i].in == nil && len(t.originals) > 0; i++ {
		t.origins[i].in = t.originals[0]
	}
	return misplaced
}

// followMap ties a unit that the project has built to its sources. It gives nil if one is missing, or
// has changed since, and the unit is then shown as it is.
func (u *Unit) followMap(js *tokens) *translation {
	p := u.program
	m := ReadMap(u.Path, js.src, p.readMapped)
	if m == nil {
		return nil
	}
	t, opened, isWhole := &translation{js: js}, map[string]*original{}, true
	misplaced := t.follow(m, func(source string) *original {
		in, known := opened[source]
		if known {
			return in
		}
		if file := m.pathOf(source); !p.isLibrary(file) {
			text, err := m.Text(file)
			isWhole = isWhole && err == nil
			in = newOriginal(file, scanAs(hideShebang(text), hasJSX(file)))
			in.whole = text
			t.originals = append(t.originals, in)
		}
		opened[source] = in
		return in
	})
	const tolerated = 50 // one token in this many
	if !isWhole || len(t.originals) == 0 || misplaced*tolerated > len(js.list) {
		return nil
	}
	for _, in := range t.originals {
		in.file = p.fileID(model.File{Name: p.displayName(in.path), Text: in.whole})
	}
	return t
}

// readMapped reads a source map, or a source that one names, where it could have read code.
func (p *Program) readMapped(file string) ([]byte, error) {
	e, err := p.Project().lookUp(file)
	if err != nil {
		return nil, err
	}
	code := e.real
	if path.Ext(code) == ".map" {
		code += ".js"
	}
	if path.Ext(code) == ".json" || !p.whyNotSource(code).IsZero() {
		return nil, ErrHidden
	}
	text, err := p.sourceText(e)
	return []byte(text), err
}

// writtenRange returns the written tokens that became the JavaScript tokens first to last.
func (t *translation) writtenRange(first, last int) (in *original, from, to int) {
	start, end := t.origins[min(first, len(t.origins)-1)], t.origins[min(last, len(t.origins)-1)]
	in, from, to = start.in, start.token, start.token
	if end.in == in {
		to = max(from, end.token)
	}
	// Closing brackets and postfix operators have no position of their own.
	isElement := in.at(in.after(to)-1).kind == tokenClose && strings.HasSuffix(in.text(in.after(to)-1), ">")
	if ending := t.js.word(last); ending != in.word(to) && ending == in.word(in.after(to+1)-1) && !isElement {
		to++
	}
	for i := from; i <= to; i = in.after(i) {
		if tok := in.at(i); tok.kind == tokenClose { // as in (x as T).y, whose brackets are gone
			from = min(from, int(tok.partner))
		}
		to = max(to, in.after(i)-1)
	}
	return in, from, to
}

func (t *translation) span(first, last int) model.Span {
	in, first, last := t.writtenRange(first, last)
	line, col := in.lines.position(int(in.at(first).start))
	endLine, endCol := in.lines.position(int(in.at(last).end))
	return model.Span{File: in.file, Line: int32(line), Col: int32(col), EndLine: int32(endLine), EndCol: int32(endCol)}
}

// Files lists the files that a unit's places can be in, each with the path that a stack gives for it.
func (u *Unit) Files(yield func(model.FileID, string) bool) {
	if !yield(u.File, u.Path) || u.translated == nil {
		return
	}
	for _, in := range u.translated.originals {
		if in.file != u.File && !yield(in.file, in.path) {
			return
		}
	}
}

// HasHelpers reports whether a compiler has added code of its own to the unit.
func (u *Unit) HasHelpers() bool { return u.translated != nil && u.translated.hasHelp }

func (u *Unit) isHelp(token int) bool { return u.HasHelpers() && u.translated.origins[token].isHelp }

// IsHelper reports whether the function that starts at a line and column of Probed is all the compiler's.
func (u *Unit) IsHelper(line, col int) bool {
	if !u.HasHelpers() {
		return false
	}
	ts := u.outline.tokens
	start := ts.tokenAt(u.plainOffset(line, col))
	end := min(ts.operandEnd(start, func(i int) bool { return ts.word(i-1) == "}" }), len(ts.list))
	isWritten := func(o origin) bool { return !o.isHelp }
	return start > 0 && !slices.ContainsFunc(u.translated.origins[start:end], isWritten) // the file itself starts at 0
}

// Writes reports whether a variable's name is the person's, and not one that a compiler made up.
func (u *Unit) Writes(name string) bool {
	return u.translated == nil || slices.ContainsFunc(u.translated.originals, func(in *original) bool { return in.names[name] })
}
