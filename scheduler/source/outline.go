package source

// An outline is what a text's tokens say about its shape: where each
// statement, loop test and arrow body is. Expressions are walked only for the
// functions inside them, so syntax that is new to JavaScript needs no change
// here. On invalid text an outline is meaningless, but harmless.
type outline struct {
	*tokens
	marks              []mark
	asyncLoops         []asyncLoop
	asyncGeneratorEnds []int // the closing brace of each
	labelledLoops      []labelledLoop
	importCalls        []int
	outerThis          []int // each this that is in no function or class
	functionBodies     []span
	declarations       []declaration
	resources          []resourceScope
	linksEnd           int  // the token after the imports and the like that the text starts with
	interleavesLinks   bool // it has a later one, or exports a declaration
	isModule           bool // it uses import, export, import.meta or top-level await

	depth     int  // of the walk's own recursion
	functions int  // how many enclose the current token
	classes   int  // likewise
	loops     int  // likewise
	owner     int  // the brace of the innermost function, or -1
	scope     span // the innermost block
	withs     int  // how many with statements enclose it: their object would see a probe
}

// A place is a grammatical position, which decides the form of a probe.
type place uint8

const (
	inList      place = iota // before a statement among others
	inBranch                 // before the lone statement of an if, else or loop
	inArrow                  // before an arrow function's expression
	inTest                   // before a loop's condition, or a case's test
	inEmptyTest              // in place of the condition that for (;;) lacks
)

// A mark is where one probe goes. All of its positions are token indexes.
type mark struct {
	place       place
	kind        SiteKind
	before      int
	first, last int           // the tokens to highlight
	counting    *countingLoop // set on the test of a loop that only counts
}

// An asyncLoop is a for await statement, from its first label to its last token.
type asyncLoop struct {
	first, last    int
	of, closeParen int // the iterable lies between them
}

// A labelledLoop has several labels, from its first token up to its keyword.
type labelledLoop struct{ first, keyword, end int }

func outlineOf(ts *tokens) *outline {
	o := &outline{tokens: ts, owner: -1}
	o.statements(o.directives(0), len(ts.list)-1)
	return o
}

// mark records a probe and returns it, for the caller to finish before it walks on.
func (o *outline) mark(p place, kind SiteKind, before, first, last int) *mark {
	m := mark{place: p, kind: kind, before: before, first: first, last: max(first, last)}
	if o.withs > 0 {
		return &m
	}
	o.marks = append(o.marks, m)
	return &o.marks[len(o.marks)-1]
}

// directives skips "use strict" and its like, which must stay first.
func (o *outline) directives(i int) int {
	for o.at(i).kind == tokenString && o.endsExpression(i+1) {
		i = o.semicolon(i + 1)
	}
	return i
}

func (o *outline) semicolon(i int) int {
	if o.word(i) == ";" {
		return i + 1
	}
	return i
}

func (o *outline) statements(i, end int) {
	outer := o.scope
	o.scope = span{i, end}
	for i < end {
		i = max(o.statement(i, inList), i+1)
	}
	o.scope = outer
}

// block walks the braces at i and returns the token after them.
func (o *outline) block(i int) int {
	if o.word(i) != "{" {
		return i
	}
	o.statements(i+1, o.after(i)-1)
	return o.after(i)
}

// statement walks the statement at start and returns the token after it.
func (o *outline) statement(start int, p place) (next int) {
	if o.depth++; o.depth > maxWalkDepth {
		o.depth--
		return o.after(start)
	}
	defer func() { o.depth-- }()

	i := start
	for o.at(i).kind == tokenName && o.word(i+1) == ":" && o.word(i) != "default" {
		i += 2 // a probe goes before the labels, which must stay on their loop
	}
	if word := o.word(i); i > start+2 && (word == "for" || word == "while" || word == "do") {
		defer func() { o.labelledLoops = append(o.labelledLoops, labelledLoop{start, i, next}) }()
	}
	step := func(end int) { o.mark(p, Statement, start, i, end-1) }
	switch o.word(i) {
	case ";":
		return i + 1
	case "{":
		return o.block(i)
	case "case":
		return o.caseTest(i+1) + 1
	case "default":
		return i + 2
	case "if":
		step(o.after(i + 1))
		end := o.statement(o.group(i+1), inBranch)
		if o.word(end) == "else" {
			return o.statement(end+1, inBranch)
		}
		return end
	case "switch":
		step(o.after(i + 1))
		return o.block(o.group(i + 1))
	case "with":
		step(o.after(i + 1))
		body := o.group(i + 1)
		o.withs++
		defer func() { o.withs-- }()
		return o.statement(body, inBranch)
	case "try":
		return o.try(i)
	case "while":
		return o.while(i)
	case "do":
		return o.doWhile(i)
	case "for":
		end := o.forLoop(start, i, p)
		o.usingInLoop(start, i, end)
		return end
	}
	return o.simpleStatement(start, i, p)
}

// caseTest walks the test of a case. One that awaits is a step, as the engine would not know where it had paused.
func (o *outline) caseTest(first int) int {
	end := o.expression(first, false)
	if o.mentions("await", span{first, end}) {
		o.mark(inTest, Statement, first, first-1, end-1)
	}
	return end
}

// simpleStatement walks a declaration, or a statement that holds no other.
func (o *outline) simpleStatement(start, first int, p place) int {
	i := first
	if end, ok := o.moduleLink(i); ok {
		o.isModule, o.interleavesLinks = true, o.interleavesLinks || i > max(o.linksEnd, o.scope.from)
		o.linksEnd = end
		return end
	}
	if o.word(i) == "export" {
		o.isModule, o.interleavesLinks = true, true
		if i++; o.word(i) == "default" {
			i++
		}
	}
	if body, ok := o.functionAt(i); ok {
		return o.functionBody(body) // hoisted: nothing happens here
	}
	if o.classAt(i) {
		o.declare(i+1, o.scope)
		body := o.classHead(i)
		o.mark(p, Statement, start, first, body-1)
		return o.classBody(body)
	}

	var end int
	keyword, isUsing := o.usingAt(i)
	switch word := o.word(i); {
	case isUsing && p == inList && i == start:
		end = o.usingStatement(i, keyword)
	case o.declarationAt(i):
		end = o.declarators(i)
	case word == "break" || word == "continue":
		if end = i + 1; o.at(end).kind == tokenName && !o.at(end).newline {
			end++
		}
	case word == "debugger" || word == "return" && o.at(i+1).newline:
		end = i + 1
	default:
		end = o.expression(i, false)
	}
	if end > i {
		o.mark(p, Statement, start, first, end-1)
	}
	return o.semicolon(end)
}

// moduleLink skips an import, or an export that only names things.
func (o *outline) moduleLink(i int) (end int, ok bool) {
	next := o.word(i + 1)
	switch word := o.word(i); {
	case word == "export" && next == "{":
		if end = o.after(i + 1); o.word(end) != "from" {
			return o.semicolon(end), true
		}
	case word == "export" && next == "*", word == "import" && next != "(" && next != ".":
		end = i + 1
	default:
		return i, false
	}
	for o.at(end).kind != tokenEnd && (o.at(end).kind != tokenString || o.word(end-1) == "as") {
		end = o.after(end)
	}
	if end++; o.word(end) == "with" && o.word(end+1) == "{" {
		end = o.after(end + 1)
	}
	return o.semicolon(end), true
}

func (o *outline) declarationAt(i int) bool {
	next := o.word(i + 1)
	return declares(o.word(i)) &&
		(next == "[" || next == "{" || o.at(i+1).kind == tokenName && next != "in" && next != "instanceof")
}

func (o *outline) declarators(keyword int) int {
	for i := keyword + 1; ; i++ {
		if o.word(keyword) != "var" {
			o.declare(i, o.scope)
		}
		if i = o.group(i); o.word(i) == "=" {
			i = o.expression(i+1, true)
		}
		if o.word(i) != "," {
			return i
		}
	}
}

func (o *outline) try(i int) int {
	i = o.block(i + 1)
	if o.word(i) == "catch" {
		if i++; o.word(i) == "(" {
			o.declare(i+1, span{i, o.after(o.after(i))})
			i = o.group(i)
		}
		i = o.block(i)
	}
	if o.word(i) == "finally" {
		i = o.block(i + 1)
	}
	return i
}
