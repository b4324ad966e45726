package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/model"
)

// ProbeName is the global through which a program reports its progress.
// Reading ProbeName[id] says that Site id is about to run, and must give
// undefined.
const ProbeName = "__evtui"

// SkipName is the global function, of a Site id and a count, by which a loop says that it skipped turns.
// Given the id alone, it tells whether the loop may skip. Given also a total,
// a first term and a step, it returns the total after those turns.
const SkipName = ProbeName + "_skip"

// SiteKind says what is about to run at a Site.
type SiteKind uint8

const (
	Statement SiteKind = iota // a statement, or an arrow function's expression
	LoopTest                  // one turn of a loop
)

// A Site is a place in the user's text that has a probe.
type Site struct {
	Span model.Span
	Kind SiteKind
}

// Every insertion is fenced by these comments, so that Strip can find it.
const (
	insertOpen  = "/*<\x01*/"
	insertClose = "/*\x01>*/"
)

// These two insertions have no fence: they make a comment of the token between them.
const (
	hideOpen  = "/*\x02"
	hideClose = "\x02*/"
)

func hide(t *token) []insertion {
	return []insertion{{int(t.start), wrapsLater + 1, hideOpen}, {int(t.end), endsFirst - 1, hideClose}}
}

// An insertion is text to add, on the same line, at a byte offset.
type insertion struct {
	offset int
	order  int // among insertions at one offset
	text   string
}

// The order of insertions that share an offset.
const (
	endsFirst   = iota // closes what is innermost
	endsEarlier        // closes what came before
	probes
	wrapsLater // opens around what follows
)

// probe returns the insertion for a mark. Each form is a prefix only, so it
// cannot change where a statement ends or which if an else belongs to.
func (o *outline) probe(m mark, site int32) insertion {
	read := ProbeName + "[" + strconv.Itoa(int(site)) + "]"
	var text string
	switch m.place {
	case inList:
		text = read + ";"
	case inBranch:
		text = "if(" + read + ");else"
	case inArrow:
		text = read + "?0:"
	case inEmptyTest:
		text = "!" + read
	case inTest:
		text = read + ","
		if m.counting != nil {
			text += m.counting.skip(site) + ","
		}
	}
	return insertion{offset: int(o.at(m.before).start), order: probes, text: text}
}

// A rewrite is a text with insertions made in it.
type rewrite struct {
	text   string
	lines  lineIndex
	shifts []shift
}

// A shift says that text[start:end] was inserted at an offset of the original.
type shift struct{ start, end, original int }

func insert(src string, insertions []insertion) *rewrite {
	slices.SortStableFunc(insertions, func(a, b insertion) int {
		return cmp.Or(cmp.Compare(a.offset, b.offset), cmp.Compare(a.order, b.order))
	})
	r := &rewrite{shifts: make([]shift, 0, len(insertions))}
	var out strings.Builder
	out.Grow(len(src) + 32*len(insertions))
	done := 0
	for _, in := range insertions {
		out.WriteString(src[done:in.offset])
		done = in.offset
		start := out.Len()
		if in.text == hideOpen || in.text == hideClose {
			out.WriteString(in.text)
		} else {
			out.WriteString(insertOpen)
			out.WriteString(in.text)
			out.WriteString(insertClose)
		}
		r.shifts = append(r.shifts, shift{start, out.Len(), in.offset})
	}
	out.WriteString(src[done:])
	r.text = out.String()
	r.lines = indexLines(r.text)
	return r
}

// original returns where an offset of the rewritten text was before the insertions.
func (r *rewrite) original(offset int) int {
	n, _ := slices.BinarySearchFunc(r.shifts, offset+1, func(s shift, target int) int {
		return cmp.Compare(s.start, target)
	})
	if n == 0 {
		return offset
	}
	last := r.shifts[n-1]
	return last.original + max(0, offset-last.end)
}

// insertionAt returns the inserted text that holds an offset, or "".
func (r *rewrite) insertionAt(offset int) string {
	if i := slices.IndexFunc(r.shifts, func(s shift) bool { return s.start <= offset && offset < s.end }); i >= 0 {
		return r.text[r.shifts[i].start:r.shifts[i].end]
	}
	return ""
}

// Strip returns a piece of prepared code, such as a function's text, as the user wrote it.
func Strip(code string) string {
	var out strings.Builder
	for code != "" {
		var kept string
		kept, code, _ = strings.Cut(code, insertOpen)
		out.WriteString(kept)
		_, code, _ = strings.Cut(code, insertClose)
	}
	return strings.ReplaceAll(strings.ReplaceAll(out.String(), hideOpen, ""), hideClose, "")
}
