package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/model"
)

// QuickJS lacks using declarations. Each becomes a const whose value is added to a list, and a
// finally block around its scope disposes of the list. The engine's js/using.js is that list.

// A usingDeclaration runs from its using, or the await before that, up to end.
type usingDeclaration struct{ first, keyword, end int }

func (d usingDeclaration) awaits() bool { return d.first < d.keyword }

// A resourceScope is the tokens at whose end some resources are disposed of.
type resourceScope struct {
	span
	kind         scopeKind
	declarations []usingDeclaration
}

type scopeKind uint8

const (
	blockScope scopeKind = iota // the statements of a block, a function or a file
	loopScope                   // a whole for (;;)
	turnScope                   // the body of a for-of
)

// usingAt returns the keyword of the using declaration that starts at i, if one does.
func (ts *tokens) usingAt(i int) (keyword int, ok bool) {
	if ts.word(i) == "await" && !ts.at(i+1).newline {
		i++
	}
	return i, ts.word(i) == "using" && ts.at(i+1).kind == tokenName && ts.mustStartOperand(i+1)
}

func (o *outline) usingStatement(first, keyword int) (end int) {
	d := usingDeclaration{first, keyword, o.declarators(keyword)}
	o.isModule = o.isModule || d.awaits() && o.functions == 0
	at := slices.IndexFunc(o.resources, func(s resourceScope) bool { return s.span == o.scope })
	if at < 0 {
		at, o.resources = len(o.resources), append(o.resources, resourceScope{span: o.scope})
	}
	o.resources[at].declarations = append(o.resources[at].declarations, d)
	return d.end
}

// usingInLoop notes a using declaration in the head of the for loop that has just been walked.
func (o *outline) usingInLoop(start, keywordFor, end int) {
	paren := keywordFor + 1
	if o.word(paren) == "await" {
		paren++
	}
	keyword, ok := o.usingAt(paren + 1)
	if !ok {
		return
	}
	o.declare(keyword+1, span{paren, end})
	d := usingDeclaration{paren + 1, keyword, keyword + 2}
	s := resourceScope{span: span{o.after(paren), end}, kind: turnScope}
	if o.word(d.end) != "of" {
		s.span, s.kind, d.end = span{start, end}, loopScope, o.find(";", d.end, o.after(paren)-1)
	}
	s.declarations = []usingDeclaration{d}
	o.resources = append(o.resources, s)
}

const (
	resourcesName = ProbeName + "_resources"
	caughtName    = ProbeName + "_error"
	noteFailure   = "catch(" + caughtName + "){" + resourcesName + ".fail(" + caughtName + ")}"
	awaitsEach    = "for(const " + caughtName + " of " + resourcesName + ".disposals())try{await " + caughtName + "}" + noteFailure
)

// disposals returns the insertions for each using declaration that the language allows. The rest stay syntax errors.
func (o *outline) disposals(quirks Quirks, format Format) (list []insertion) {
	for _, s := range o.resources {
		isFile, word := s.kind == blockScope && s.to == len(o.list)-1, o.word(s.from)
		if quirks.LacksUsing || isFile && format == Script || word == "case" || word == "default" {
			continue
		}
		// No try block may hold an import or an export.
		isBare := isFile && o.interleavesLinks
		if isFile && !isBare {
			s.from = max(s.from, o.linksEnd)
		}
		begin := "const " + resourcesName + "=" + HelperName + ".resources(" +
			strconv.FormatBool(quirks.ChainsDisposals) + "," + strconv.FormatBool(isBare) + ");"
		end := resourcesName + ".dispose()"
		if slices.ContainsFunc(s.declarations, usingDeclaration.awaits) {
			end = awaitsEach
		}
		if isBare {
			end = ";" + end
		} else {
			begin, end = "{"+begin+"try{", "}"+noteFailure+"finally{"+end+"}}"
		}
		list = append(list, o.around(s, begin, end)...)
		for _, d := range s.declarations {
			list = append(list, o.declareResources(d)...)
		}
	}
	return list
}

func (o *outline) around(s resourceScope, begin, end string) []insertion {
	switch d := s.declarations[0]; s.kind {
	case turnScope:
		begin += d.adder() + o.text(d.keyword+1) + ");"
		return []insertion{{int(o.at(s.from - 1).end), endsEarlier, begin}, {o.endOf(s), endsFirst, end}}
	case loopScope:
		return []insertion{{int(o.at(s.from).start), wrapsLater, begin}, {o.endOf(s), endsFirst, end}}
	}
	return []insertion{{int(o.at(s.from).start), endsEarlier, ";" + begin}, {o.endOf(s), probes, end}}
}

// endOf returns the offset at which a scope's resources are disposed of.
func (o *outline) endOf(s resourceScope) int {
	if closer := o.at(s.to); s.kind == blockScope && closer.kind == tokenClose {
		return int(closer.start)
	}
	return int(o.at(s.to - 1).end)
}

func (d usingDeclaration) adder() string {
	if d.awaits() {
		return resourcesName + ".useAsync("
	}
	return resourcesName + ".use("
}

func (o *outline) declareResources(d usingDeclaration) (list []insertion) {
	for i := d.first; i <= d.keyword; i++ {
		list = append(list, hide(o.at(i))...)
	}
	list = append(list, insertion{int(o.at(d.keyword).end), probes, "const"})
	for name := d.keyword + 1; name < d.end && o.word(name+1) == "="; {
		end := o.find(",", name, d.end)
		list = append(list, insertion{int(o.at(name + 1).end), endsEarlier, d.adder()}, insertion{int(o.at(end - 1).end), endsFirst, ")"})
		name = end + 1
	}
	return list
}

// DisposalAt returns the first await using of the scope that awaits a disposal at a line and column
// of Probed, or the zero Span.
func (u *Unit) DisposalAt(line, col int) model.Span {
	if first, found := u.disposalAt(line, col); found {
		return u.span(first, first)
	}
	return model.Span{}
}

func (u *Unit) disposalAt(line, col int) (first int, found bool) {
	r := u.rewritten()
	offset := r.lines.offset(line, col)
	for _, s := range u.outline.resources {
		if u.outline.endOf(s) == r.original(offset) && strings.Contains(r.insertionAt(offset), awaitsEach) {
			return s.declarations[slices.IndexFunc(s.declarations, usingDeclaration.awaits)].first, true
		}
	}
	return 0, false
}
